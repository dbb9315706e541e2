"""Any roll that the rules do not cover."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Meta

from tracker.core import limits
from tracker.core.ask import Ask
from tracker.core.command import Command, Events
from tracker.core.dice.notation import parse_notation
from tracker.core.dice.purpose import Purpose
from tracker.core.dice.roll import FREE_ROLL, GM, DiceRolled, Who
from tracker.core.dice.rollers import check_roller
from tracker.core.dice.rolling import Dice
from tracker.core.event import Event
from tracker.core.limits import Note
from tracker.core.state import State

ROLL = Purpose(FREE_ROLL, "H", "A roll that the GM called for.", dice=None)


class FreeRoll(Command, frozen=True):
    """Roll any dice onto the log, like 3d6, 2d+1 or 6dx2.

    It takes one kind of die, as GURPS or a chat bot writes it: `d%`, `1d6 + -1` or `/roll
    (1d6+2)*3`. It adds before it multiplies, and cannot keep the highest, explode or mix dice. A
    real d10's 0 is 10, and percentile dice may be typed as 70,3 or 00.
    """

    verb = "roll"
    title = "Roll any dice"
    noun = "free roll"
    button = "Roll"
    hint = (
        "Every player sees the dice. The note of a pilot's roll is for that pilot's side alone,"
        " and that of the GM's is for everyone."
    )
    shown_on = ("board",)
    conduct = "play"
    purposes = (ROLL,)

    dice: Annotated[str, Ask(flag="DICE")] = "3d6"
    who: Annotated[Who, Ask("Whose roll it is.", label="For", flag="--for")] = GM
    against: Annotated[
        Annotated[int, Meta(ge=-limits.MODIFIER, le=limits.MODIFIER)] | None,
        Ask("Make it a success roll.", label="Against skill", metavar="SKILL"),
    ] = None
    note: Annotated[Note | None, Ask(label="What it is for")] = None

    def decide(self, state: State, dice: Dice) -> Events:
        notation = parse_notation(self.dice)
        check_roller(state, self.who)
        if self.against is None:
            dice.roll(self.who, ROLL, dice=notation)
        else:
            dice.check(self.who, ROLL, self.against, dice=notation)
        if self.note:
            yield RollNoted(self.note, state.seq)

    def result(self, state: State, events: Sequence[Event]) -> dict[str, Any]:
        roll = next(event for event in events if isinstance(event, DiceRolled))
        return {"total": roll.result, "margin": roll.margin, "outcome": roll.outcome}


class RollNoted(Event, frozen=True):
    category = "note"
    public = True

    note: str
    cause: int

    def words(self, state: State) -> str:
        return f"#{self.cause} was for: {self.note}"
