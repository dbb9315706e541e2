"""The browser's own SHA-256 and HMAC, against hashlib."""

import hashlib
import hmac
import random

import pytest

from tests.checker.bridge import call
from tracker.core.dice.seal import sealed_faces


def test_sha256_at_every_length_around_its_blocks():
    chance = random.Random(1)
    for length in [*range(200), 8191, 8192, 100_000]:
        data = chance.randbytes(length)
        assert call("sha256", data.hex()) == hashlib.sha256(data).hexdigest(), length


@pytest.mark.parametrize("key_length", [0, 1, 32, 63, 64, 65, 131])
def test_hmac_with_short_and_long_keys(key_length):
    chance = random.Random(key_length)
    for length in 0, 1, 55, 56, 64, 300:
        key, message = chance.randbytes(key_length), chance.randbytes(length)
        assert call("hmac", key.hex(), message.hex()) == hmac.digest(key, message, "sha256").hex()


@pytest.mark.parametrize(("dice", "sides"), [(3, 6), (1, 2), (100, 129), (100, 256)])
def test_sealed_faces(dice, sides):
    secret = random.Random(sides).randbytes(32)
    roll = {"who": 7, "purpose": "attack", "n": 12, "dice": dice, "sides": sides}
    due = sealed_faces(secret, 7, "attack", 12, "größer ✈", dice, sides)
    assert call("faces", secret.hex(), roll, "größer ✈") == list(due)
