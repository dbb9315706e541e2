"""Commands as the log records them, and declared orders that wait for real dice."""

import re

from msgspec import Raw, Struct
from msgspec.structs import replace

from tracker.core.dice.roll import Who, is_secret_roll
from tracker.core.dice.seal import Seal
from tracker.core.dice.typed import TypedDice, TypedModifier
from tracker.core.event import Event
from tracker.core.limits import Name, Note
from tracker.core.names import surname_of
from tracker.core.phrasing import because, spaced
from tracker.core.state import Implicit, State
from tracker.core.undo import Latest, TakenBack


class Declared(Struct, frozen=True, forbid_unknown_fields=True):
    """A command that is committed to, but has not run."""

    name: str
    args: Raw
    by: Name
    dice: tuple[TypedDice, ...]
    mods: tuple[TypedModifier, ...]
    reroll: Note | None
    awaits_phrase: bool


class Pending(Implicit):
    kind = "pending"
    outlasts_undo = True

    declaration: int | None = None
    orders: Declared | None = None
    # How many of the orders' dice, at the end, came as answers.
    answered: int = 0

    @property
    def answers(self) -> tuple[TypedDice, ...]:
        return self.orders.dice[-self.answered :] if self.orders and self.answered else ()

    def release(self) -> None:
        """For folds: the orders wait for a phrase no longer."""
        if self.orders:
            self.orders = replace(self.orders, awaits_phrase=False)


class CommandGiven(Event, frozen=True):
    category = "bookkeeping"
    public = True

    name: str
    args: Raw
    by: str
    rules: int
    events: int
    undoable: bool
    dice: tuple[TypedDice, ...]
    mods: tuple[TypedModifier, ...]
    reroll: str | None
    declaration: int | None

    def fold(self, state: State) -> None:
        if self.undoable:
            state.add(Latest(0, state.seq, self.name))
        if self.declaration is not None:
            state.add(Pending(0))

    def words(self, state: State) -> str:
        declared = f", as declared in #{self.declaration}" if self.declaration else ""
        return f"{'The GM' if self.by == 'gm' else self.by} orders: {self.name}{declared}"


class OrdersDeclared(Event, frozen=True):
    category = "bookkeeping"
    public = True

    orders: Declared

    def fold(self, state: State) -> None:
        state.add(Pending(0, state.seq, self.orders))

    def words(self, state: State) -> str:
        awaited = "a player's phrase" if self.orders.awaits_phrase else "real dice"
        return f"Declared: {self.orders.name}, which waits for {awaited}"


class DiceGiven(Event, frozen=True):
    who: Who
    purpose: str
    numbers: tuple[int, ...]
    declaration: int

    owned_by = "who"
    category = "bookkeeping"

    def is_public(self) -> bool:
        return not is_secret_roll(self.who, self.purpose)

    def fold(self, state: State) -> None:
        pending = state.get(Pending)
        if pending.orders:
            dice = TypedDice(self.who, self.purpose, self.numbers)
            pending.orders = replace(pending.orders, dice=(*pending.orders.dice, dice))
            pending.answered += 1

    def words(self, state: State) -> str:
        numbers = "·".join(map(str, self.numbers))
        return f"{surname_of(state, self.who)} gives {numbers} for {spaced(self.purpose)}"


class DiceRetyped(Event, frozen=True):
    """A declaration's `answer`, counted from 1, was mistyped, and is put right."""

    owned_by = "who"
    category = "action"

    who: Who
    purpose: str
    before: tuple[int, ...]
    numbers: tuple[int, ...]
    declaration: int
    answer: int

    def fold(self, state: State) -> None:
        pending = state.get(Pending)
        if pending.orders and 1 <= self.answer <= pending.answered:
            dice = list(pending.orders.dice)
            dice[self.answer - 1 - pending.answered] = TypedDice(
                self.who, self.purpose, self.numbers
            )
            pending.orders = replace(pending.orders, dice=tuple(dice))

    def words(self, state: State) -> str:
        before, numbers = ("·".join(map(str, each)) for each in (self.before, self.numbers))
        whose = f"{surname_of(state, self.who)}'s {spaced(self.purpose)}"
        return f"{whose} dice are put right before the orders run: {numbers}, not {before}"

    def is_public(self) -> bool:
        return not is_secret_roll(self.who, self.purpose)


class PhraseMixed(Event, frozen=True):
    """A player's phrase is mixed into the dice.

    It changes the sealed dice from here on, and releases orders that were waiting for it.
    """

    category = "bookkeeping"
    public = True

    phrase: str

    def fold(self, state: State) -> None:
        state.get(Seal).phrase = self.phrase
        state.get(Pending).release()

    @property
    def is_digits(self) -> bool:
        """Whether it has the form of witnesses' answers, which nobody wants to read."""
        return re.fullmatch("[0-9a-f]{32}( [0-9a-f]{32})*", self.phrase) is not None

    def words(self, state: State) -> str:
        return f"The phrase “{self.phrase}” is mixed into the dice"


class OrdersWithdrawn(Event, frozen=True):
    category = "bookkeeping"
    public = True

    declaration: int
    reason: str | None

    def fold(self, state: State) -> None:
        state.add(Pending(0))
        state.add(TakenBack(0, state.seq))

    def words(self, state: State) -> str:
        return f"The orders of #{self.declaration} are withdrawn{because(self.reason)}"
