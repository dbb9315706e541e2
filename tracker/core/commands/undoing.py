"""Undo voids the latest standing command, whole. It is no free re-roll."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Self

from msgspec.structs import replace

from tracker.core.ask import Ask, Reason
from tracker.core.campaign_info import CampaignInfo, Moment
from tracker.core.command import Command, Events, Run
from tracker.core.commands.declarations import Withdraw
from tracker.core.dice.kept import FacesDiscarded, FacesLapsed, Kept
from tracker.core.dice.roll import DiceRolled
from tracker.core.dice.rolling import Dice
from tracker.core.errors import Refused, Stale
from tracker.core.event import Entry, Event, entries_of
from tracker.core.orders import CommandGiven, Pending
from tracker.core.remedy import Give
from tracker.core.state import State
from tracker.core.undo import CommandUndone, Latest


class Undo(Command, frozen=True):
    """Void the latest command. Its sealed dice are kept."""

    verb = "undo"
    title = "Undo and re-roll"
    noun = "undo"
    hint = (
        "A plain undo keeps the sealed dice for the next try. This discards them, so the log"
        " shows your reason."
    )
    undoable = False

    command: Annotated[int | None, Ask(flag=None)] = None
    reroll: Annotated[bool, Ask("Discard the undone dice. Needs --reason.")] = False
    reason: Reason = None

    def resolved(self, state: State) -> Self:
        return self if self.command else replace(self, command=state.get(Latest).command)

    def decide(self, state: State, dice: Dice) -> Events:
        if declaration := state.get(Pending).declaration:
            raise Refused(
                f"The orders of #{declaration} are waiting",
                Run("take them back", Withdraw(declaration)),
            )
        if self.command is None:
            raise Refused("There is nothing left to undo.")
        if self.command != state.get(Latest).command:
            raise Stale(f"#{self.command} is not the latest standing command: look again.")
        if self.reroll and not self.reason:
            raise Refused(
                "A re-roll needs a reason, which the log will show", Give("reason", words="add {}")
            )
        entries = entries_of(state, self.command)
        given = entries[0].event
        assert isinstance(given, CommandGiven)
        rolled = tuple(_faces_rolled(entries, given.name, state.get(CampaignInfo).moment))
        # Faces that this command let lapse stand again, or playing on and undoing would shed them.
        lapsed = [k for e in entries if isinstance(e.event, FacesLapsed) for k in e.event.kept]
        yield CommandUndone(self.command, given.name, (*lapsed, *rolled), self.reason)
        if self.reroll and self.reason and rolled:
            yield FacesDiscarded(tuple(kept.roll for kept in rolled), self.reason)

    def result(self, state: State, events: Sequence[Event]) -> dict[str, Any]:
        return {"undone": self.command}


def _faces_rolled(entries: list[Entry], name: str, until: Moment) -> Iterator[Kept]:
    for entry in entries:
        roll = entry.event
        if isinstance(roll, DiceRolled) and roll.source != "table" and roll.faces:
            yield Kept(
                roll=entry.seq,
                name=name,
                who=roll.who,
                purpose=roll.purpose,
                sides=roll.sides,
                faces=roll.faces,
                until=until,
            )
