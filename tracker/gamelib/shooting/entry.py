"""The shape of one line in the table of modifiers."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

from tracker.core.phrasing import signed
from tracker.core.remedy import Give
from tracker.core.rulebook import Origin, Rule, Switch
from tracker.gamelib.shooting.shot import Attempt, RollKind

Worth = int | Callable[[Attempt], int]

EVERY: tuple[RollKind, ...] = ("shooting", "lock", "homing")
SHOOTER: tuple[RollKind, ...] = ("shooting", "lock")
FIRED: tuple[RollKind, ...] = ("shooting", "homing")
SHOOTING: tuple[RollKind, ...] = ("shooting",)
HOMING: tuple[RollKind, ...] = ("homing",)


class Amount(NamedTuple):
    """The number that goes with an entry. Without a `usual` one it has to be given."""

    least: int
    most: int
    usual: int | None = None


_ANY = Amount(1, 100)


@dataclass(frozen=True)
class ModifierEntry:
    """A modifier, or a circumstance that changes others.

    It is chosen by name, unless it `follows` from arguments of the shot. `lifts` is how much
    darkness it takes away. It `needs` the sights or Aim to count. `pool` names the caps that it
    falls under: the sights' is within the aim's. Of one `group`, only one can be chosen.
    """

    name: str
    rolls: tuple[RollKind, ...]
    worth: Worth
    text: str
    shown: str = ""
    amount: Amount | None = None
    follows: tuple[Give, ...] = ()
    needs: Literal["", "sights", "aim"] = ""
    pool: Literal["", "aim", "sights", "visibility"] = ""
    lifts: Worth = 0
    group: str = ""
    starred: bool = False
    switch: Switch | None = None
    origin: Origin = "T"
    shares: Rule | None = None
    # Filled in from its place in the table.
    section: str = ""

    @cached_property
    def rule(self) -> Rule:
        """Its own, or the one that it `shares` with the dogfight."""
        return self.shares or Rule(self.name, self.origin, self.text)

    @property
    def usage(self) -> str:
        if self.amount is None:
            return self.name
        return f"{self.name}=N" if self.amount.usual is None else f"{self.name}[=N]"

    @property
    def value_in_words(self) -> str:
        fixed = signed(self.worth) if isinstance(self.worth, int) and self.worth else ""
        return (self.shown or fixed) + ("*" if self.starred else "")

    def applies_to(self, attempt: Attempt) -> bool:
        chosen = bool(self.follows) or attempt.shot.has(self.name)
        return chosen and attempt.roll in self.rolls

    def value(self, attempt: Attempt) -> int:
        able = {"": True, "sights": attempt.sighted, "aim": attempt.aim > 0}[self.needs]
        return _worked_out(self.worth, attempt) if able else 0

    def darkness_lifted(self, attempt: Attempt) -> int:
        """A sight helps the shooter who looks through it, and never the round."""
        if self.needs:
            helps = attempt.shot.has(self.name) and attempt.sighted and attempt.roll != "homing"
        else:
            helps = self.applies_to(attempt)
        return _worked_out(self.lifts, attempt) if helps else 0


def amount_of(name: str) -> Worth:
    return lambda attempt: attempt.shot.amount(name)


def penalty(
    name: str,
    rolls: tuple[RollKind, ...],
    text: str,
    amount: Amount = _ANY,
    *,
    each: int = 1,
    worst: int | None = None,
    shown: str = "−N",
    **more: Any,
) -> ModifierEntry:
    """An entry that takes `each` off for every point of its amount, but no more than `worst`."""

    def worth(attempt: Attempt) -> int:
        points = each * attempt.shot.amount(name)
        return -min(points, worst or points)

    return ModifierEntry(name, rolls, worth, text, shown, amount, **more)


def _worked_out(worth: Worth, attempt: Attempt) -> int:
    return worth if isinstance(worth, int) else worth(attempt)
