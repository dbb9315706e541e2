import hashlib
import hmac

from hypothesis import given
from hypothesis import strategies as st

from tracker.core.dice.seal import sealed_faces


def by_the_specification(secret, who, purpose, n, phrase, count, sides):
    faces, k = [], 0
    while len(faces) < count:
        message = f"{who}:{purpose}:{n}:{k}:{phrase}".encode()
        for b in hmac.new(secret, message, hashlib.sha256).digest():
            if b >= 256 - 256 % sides:
                continue
            faces.append(b % sides + 1)
        k += 1
    return tuple(faces[:count])


@given(
    st.binary(min_size=32, max_size=32),
    st.integers(1, 999) | st.just("gm"),
    st.sampled_from(["attack", "g-force"]),
    st.integers(0, 99),
    st.text(),
    st.integers(1, 100),
    st.sampled_from([2, 6, 10, 129, 256]),
)
def test_sealed_faces_follow_the_specification(secret, who, purpose, n, phrase, count, sides):
    roll = (secret, who, purpose, n, phrase, count, sides)
    assert sealed_faces(*roll) == by_the_specification(*roll)
