"""Where faces come from when nobody has typed them."""

import random

from msgspec import Struct

from tracker.core.dice.roll import Who
from tracker.core.dice.seal import sealed_faces


class Wanted(Struct, frozen=True):
    """A roll that a rule asks for. Only a success roll has a `target`."""

    who: Who
    purpose: str
    dice: int
    sides: int
    target: int | None = None


class Faces:
    """A source with no faces at all: each roll that was not typed is reported as needed."""

    # Whether typed dice that turn out not to fit, after a sealed roll, are set aside or refused.
    forgiving = True

    def sealed(self, wanted: Wanted, n: int, phrase: str) -> tuple[int, ...] | None:
        """The tool's roll."""
        return None

    def from_the_table(self, wanted: Wanted) -> tuple[int, ...] | None:
        """A table-dice pilot's roll. Only a simulation has one to offer."""
        return None


class SealedFaces(Faces):
    def __init__(self, secret: bytes) -> None:
        self._secret = secret

    def sealed(self, wanted: Wanted, n: int, phrase: str) -> tuple[int, ...]:
        who, purpose = wanted.who, wanted.purpose
        return sealed_faces(self._secret, who, purpose, n, phrase, wanted.dice, wanted.sides)


class SimulatedFaces(Faces):
    """Dice for what might happen. They have nothing to do with any campaign's secret."""

    forgiving = False

    def __init__(self, seed: int | str) -> None:
        self._random = random.Random(seed)

    def sealed(self, wanted: Wanted, n: int, phrase: str) -> tuple[int, ...]:
        return self.throw(wanted)

    def from_the_table(self, wanted: Wanted) -> tuple[int, ...]:
        return self.throw(wanted)

    def throw(self, wanted: Wanted) -> tuple[int, ...]:
        draw, sides = self._random.random, wanted.sides
        return tuple([int(draw() * sides) + 1 for _ in range(wanted.dice)])
