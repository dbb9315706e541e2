"""Any roll that the rules do not cover, with bare dice or on a table."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Meta

from tracker.core import limits
from tracker.core.ask import Ask
from tracker.core.command import Command, Events
from tracker.core.dice.notation import parse_notation
from tracker.core.dice.purpose import Purpose
from tracker.core.dice.roll import FREE_ROLL, GM, DiceRolled, RollNoted, Who
from tracker.core.dice.rollers import check_roller
from tracker.core.dice.rolling import Dice
from tracker.core.errors import Refused
from tracker.core.event import Event
from tracker.core.limits import Name, Note
from tracker.core.remedy import Omit
from tracker.core.state import State
from tracker.squadron.life.happenings import roll_on
from tracker.squadron.life.interlude import Happened

ROLL = Purpose(FREE_ROLL, "H", "A roll that the GM called for.", dice=None)
_USUAL = "3d6"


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
    section = "A sortie"
    conduct = "play"
    purposes = (ROLL,)

    dice: Annotated[str, Ask(flag="DICE")] = _USUAL
    who: Annotated[Who, Ask("Whose roll it is.", label="For", flag="--for")] = GM
    against: Annotated[
        Annotated[int, Meta(ge=-limits.MODIFIER, le=limits.MODIFIER)] | None,
        Ask("Make it a success roll.", label="Against skill", metavar="SKILL"),
    ] = None
    note: Annotated[Note | None, Ask(label="What it is for")] = None
    table: Annotated[
        Name | None,
        Ask(
            "Roll on this table, with its own dice.", label="Or on the table called", metavar="NAME"
        ),
    ] = None

    def decide(self, state: State, dice: Dice) -> Events:
        notation = parse_notation(self.dice)
        check_roller(state, self.who)
        first = state.seq + 1
        if self.table:
            if self.dice != _USUAL or self.against is not None:
                extra = "dice" if self.against is None else "against"
                raise Refused("A table has its own dice, and no skill to roll against", Omit(extra))
            yield from roll_on(state, dice, self.table, self.who, ROLL)
        elif self.against is None:
            dice.roll(self.who, ROLL, dice=notation)
        else:
            dice.check(self.who, ROLL, self.against, dice=notation)
        if self.note:
            yield RollNoted(self.note, first if self.table else state.seq)

    def result(self, state: State, events: Sequence[Event]) -> dict[str, Any]:
        roll = next((event for event in events if isinstance(event, DiceRolled)), None)
        summary = {
            "total": roll and roll.result,
            "margin": roll and roll.margin,
            "outcome": roll and roll.outcome,
        }
        happened = next((event for event in events if isinstance(event, Happened)), None)
        return summary | ({"row": happened.row, "text": happened.text} if happened else {})
