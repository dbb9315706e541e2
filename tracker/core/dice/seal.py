"""The seal: the tool's dice are drawn from a secret, which is committed to and later revealed."""

import hashlib
import hmac
from itertools import count as counting

from tracker.core.event import Event
from tracker.core.state import Implicit, State

SECRET_BYTES = 32


def commitment_to(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


def seeded_secret(seed: str, number: int) -> bytes:
    """The secret of a seeded campaign's `number`-th seal. Whoever knows the seed knows it."""
    return hashlib.sha256(f"tracker:{seed}:{number}".encode(errors="replace")).digest()


def sealed_faces(
    secret: bytes, who: int | str, purpose: str, n: int, phrase: str, count: int, sides: int
) -> tuple[int, ...]:
    """The faces of one roller's `n`-th roll for one purpose."""
    # Bytes from here up would favour the low faces.
    unbiased = 256 - 256 % sides
    faces: list[int] = []
    for k in counting():
        block = hmac.digest(secret, f"{who}:{purpose}:{n}:{k}:{phrase}".encode(), "sha256")
        faces += [byte % sides + 1 for byte in block if byte < unbiased]
        if len(faces) >= count:
            break
    return tuple(faces[:count])


class Seal(Implicit):
    kind = "seal"
    outlasts_undo = True

    number: int = 0
    seq: int = 0
    commitment: str = ""
    phrase: str = ""
    # How many rolls each "who:purpose" has drawn under this seal.
    drawn: dict[str, int] = {}


class DiceSealed(Event, frozen=True):
    category = "bookkeeping"
    public = True

    commitment: str

    def fold(self, state: State) -> None:
        state.add(Seal(0, state.get(Seal).number + 1, state.seq, self.commitment))

    def words(self, state: State) -> str:
        return f"The dice are sealed under {self.commitment[:16]}…"


class DiceRevealed(Event, frozen=True):
    category = "bookkeeping"
    public = True

    secret: str
    seal: int

    def words(self, state: State) -> str:
        return f"The secret of seal #{self.seal} is revealed, so its rolls can be checked"


class SealAbandoned(Event, frozen=True):
    category = "bookkeeping"
    public = True

    seal: int

    def words(self, state: State) -> str:
        return f"The secret of seal #{self.seal} is not here, so any rolls under it stay unproved"
