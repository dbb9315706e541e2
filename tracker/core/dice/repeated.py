"""The rolls that stand when Luck has a command run again."""

from collections.abc import Iterable

from msgspec import Struct

from tracker.core.dice.faces import Wanted
from tracker.core.dice.roll import Who
from tracker.core.dice.typed import OrderToRoll
from tracker.core.state import Implicit, State


class RepeatedRoll(Struct, frozen=True, forbid_unknown_fields=True):
    """A roll that the command has to repeat. `roll` is the event that first showed these dice."""

    roll: int
    who: Who
    purpose: str
    dice: int
    sides: int
    faces: tuple[int, ...] | None
    total: int

    def serves(self, wanted: Wanted) -> bool:
        kind = wanted.who, wanted.purpose, wanted.dice, wanted.sides
        return kind == (self.who, self.purpose, self.dice, self.sides)


class Reopened(Implicit):
    """The rolls that stand for the orders of one `declaration`."""

    kind = "reopened"
    outlasts_undo = True

    declaration: int | None = None
    rolls: tuple[RepeatedRoll, ...] = ()


def standing_rolls(state: State, order: OrderToRoll) -> Iterable[RepeatedRoll]:
    """The rolls that an order has to repeat, if it is that of a reopened command."""
    return state.get(Reopened).rolls if is_rerun(state, order.declaration) else ()


def is_rerun(state: State, declaration: int | None) -> bool:
    return declaration is not None and declaration == state.get(Reopened).declaration
