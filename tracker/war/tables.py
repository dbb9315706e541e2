"""Rolling on the war's tables, so that each result can be traced to its die."""

from collections.abc import Generator, Sequence
from itertools import accumulate
from typing import TypeVar

from tracker.core.dice.notation import Notation
from tracker.core.dice.purpose import Purpose
from tracker.core.dice.roll import GM
from tracker.core.dice.rolling import Dice
from tracker.core.event import Event
from tracker.core.phrasing import titled
from tracker.core.state import State
from tracker.war.rulebook import SECRET_ROLLS

T = TypeVar("T")
# A rule that yields events, and then gives a value.
Deciding = Generator[Event, None, T]


class TableRead(Event, frozen=True):
    """A roll for `purpose` came to the `row` that takes `low` to `high` of the die's `sides`."""

    purpose: str
    row: str
    low: int
    high: int
    sides: int
    secret: bool
    cause: int

    category = "roll"

    def is_public(self) -> bool:
        return not self.secret

    def words(self, state: State) -> str:
        faces = f"{self.low} to {self.high}" if self.low < self.high else str(self.low)
        return f"{titled(self.purpose)}: {self.row}, on {faces} of 1d{self.sides}"


class Tables:
    """The rolls of one command. Each is put down to the one before, so that they form a chain."""

    def __init__(self, state: State, dice: Dice) -> None:
        self.state = state
        self.dice = dice
        self.cause: int | None = None

    def choose(self, purpose: Purpose, rows: Sequence[tuple[T, str, int]]) -> Deciding[T]:
        """Each row is a value, its name and its weight. A table of one row needs no roll."""
        if len(rows) == 1:
            return rows[0][0]
        highs = list(accumulate(weight for _, _, weight in rows))
        roll = self.dice.roll(GM, purpose, dice=Notation(1, highs[-1]), cause=self.cause)
        index = next((n for n, high in enumerate(highs) if roll.result <= high), -1)
        (value, name, weight), high = rows[index], highs[index]
        yield TableRead(
            purpose=purpose.key,
            row=name,
            low=high - weight + 1,
            high=high,
            sides=highs[-1],
            secret=purpose in SECRET_ROLLS,
            cause=roll.seq,
        )
        self.cause = self.state.seq
        return value

    def one_of(self, purpose: Purpose, names: Sequence[str]) -> Deciding[str]:
        return self.choose(purpose, [(name, name, 1) for name in names])
