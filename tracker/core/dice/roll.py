"""A roll of the dice, with every face and every modifier."""

from collections.abc import Iterator
from functools import cache
from typing import Annotated, Literal

from msgspec import Meta, field

from tracker.core import limits
from tracker.core.dice.kept import drop_faces
from tracker.core.dice.notation import Notation
from tracker.core.dice.purpose import Purpose, RollsDice
from tracker.core.dice.seal import Seal
from tracker.core.dice.success import Outcome
from tracker.core.event import Event, PilotId
from tracker.core.names import surname_of
from tracker.core.phrasing import figure, spaced, titled
from tracker.core.registry import Registry, all_contents
from tracker.core.rulebook import Modifier
from tracker.core.state import State, Subject

GM: Literal["gm"] = "gm"
Who = PilotId | Literal["gm"]
FREE_ROLL = "roll"

_SECRET_ROLLS: Registry[str, object] = Registry(
    "secret rolls", lambda: ((p.key, p) for each in all_contents() for p in each.secret_rolls)
)


def _all_purposes() -> Iterator[tuple[str, Purpose]]:
    for contents in all_contents():
        for roller in contents.classes(RollsDice):
            yield from ((purpose.key, purpose) for purpose in roller.purposes)


@cache
def _private_rolls() -> frozenset[str]:
    listed = (purpose.key for each in all_contents() for purpose in each.private_rolls)
    return frozenset((*listed, *(key for key, purpose in _all_purposes() if purpose.fate)))


def is_secret_roll(who: Who, purpose: str) -> bool:
    """Whether its faces, or its being made at all, would give a hidden figure away."""
    return purpose in (_SECRET_ROLLS if who == GM else _private_rolls())


@cache
def has_fixed_dice(purpose: str) -> bool:
    """Whether everyone rolls the same dice for it, so that they tell nothing of the roller."""
    return all(each.dice for key, each in _all_purposes() if key == purpose)


class FreeRoller(Subject):
    """The pilot who made a free roll, and whose side alone reads its note. Its id is the roll's."""

    kind = "free-roller"
    outlasts_undo = True

    pilot: int


class DiceRolled(Event, frozen=True, omit_defaults=True):
    """One roll, with every face and modifier.

    On a success roll the modifiers take `base` to `target`; otherwise they add to the result.
    """

    owned_by = "who"
    category = "roll"

    who: Who
    purpose: str
    dice: Annotated[int, Meta(ge=1, le=limits.DICE_COUNT)]
    sides: Annotated[int, Meta(ge=2, le=limits.DICE_SIDES)]
    add: int
    times: int
    faces: tuple[int, ...] | None
    total: int
    source: Literal["table", "sealed", "carried"]
    modifiers: tuple[Modifier, ...]
    n: int | None = None
    carried_from: int | None = field(default=None, name="from")
    base: int | None = None
    target: int | None = None
    margin: int | None = None
    outcome: Outcome | None = None
    cause: int | None = None

    @property
    def notation(self) -> Notation:
        return Notation(self.dice, self.sides, self.add, self.times)

    @property
    def result(self) -> int:
        extra = sum(each.value for each in self.modifiers) if self.target is None else 0
        return (self.total + self.add) * self.times + extra

    def fold(self, state: State) -> None:
        if self.n is not None:
            state.get(Seal).drawn[f"{self.who}:{self.purpose}"] = self.n + 1
        elif self.carried_from is not None:
            drop_faces(state, (self.carried_from,))
        if self.purpose == FREE_ROLL and isinstance(self.who, int):
            state.add(FreeRoller(state.seq, self.who))

    def words(self, state: State) -> str:
        terms = "".join(f" {modifier}" for modifier in self.modifiers)
        if self.base is None or self.target is None:
            result = f", making {figure(self.result)}" if self.result != self.total else ""
            return f"{self._title(state)} {self.notation}{terms}, {self._shown()}{result}"
        target = f" = {figure(self.target)}" if terms else ""
        skill = f"{figure(self.base)}{terms}{target}"
        return f"{self._title(state)} {skill}, {self._shown()}, {self._verdict()}"

    def enemy_words(self, state: State) -> str | None:
        return None if self._is_secret else f"{self._title(state)}, {self._shown()}"

    def _title(self, state: State) -> str:
        return f"{surname_of(state, self.who)} {titled(self.purpose)}"

    def _shown(self) -> str:
        faces = "·".join(map(str, self.faces)) + " = " if self.faces and self.dice > 1 else ""
        source = {
            "sealed": "",
            "table": " at the table",
            "carried": f" (carried from #{self.carried_from})",
        }
        return f"rolled {faces}{self.total}{source[self.source]}"

    def _verdict(self) -> str:
        margin = self.margin or 0
        verdict = f"made by {margin}" if margin >= 0 else f"failed by {-margin}"
        critical = self.outcome in ("critical-success", "critical-failure")
        return f"{verdict}: a {spaced(str(self.outcome))}" if critical else verdict

    def is_public(self) -> bool:
        return self.who == GM and not self._is_secret

    @property
    def _is_secret(self) -> bool:
        return is_secret_roll(self.who, self.purpose)


class RollNoted(Event, frozen=True):
    category = "note"
    public = True

    note: str
    cause: int

    def words(self, state: State) -> str:
        return f"#{self.cause} was for: {self.note}"
