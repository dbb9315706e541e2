"""Making the rolls that a ruling calls for, such as the damage of a miss that becomes a hit."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict

from tracker.core import limits
from tracker.core.campaign_info import CampaignInfo
from tracker.core.command import Command, Events, Run, recorded_order
from tracker.core.dice.faces import Wanted
from tracker.core.dice.purpose import Purpose
from tracker.core.dice.rolling import Dice
from tracker.core.dice.typed import TypedDice, TypedModifier
from tracker.core.errors import Refused
from tracker.core.orders import Pending
from tracker.core.remedy import Draft
from tracker.core.state import Revisited, State
from tracker.squadron.corrections.dispute import Dispute
from tracker.squadron.corrections.rereading import Rereadings, relabelled
from tracker.squadron.corrections.ruling_dice import (
    RULING,
    KeptForRuling,
    Place,
    RulingDiceKept,
    kept_for,
)
from tracker.squadron.corrections.second_run import Supposition, run_again

_Dice = Annotated[tuple[TypedDice, ...], Meta(max_length=limits.DICE_COUNT)]


class RollForRuling(Command, frozen=True):
    """Make every roll that these changes to a disputed command call for, and keep the dice.

    It changes no figure, and cannot be undone. Rolls that are kept already are not made again.
    """

    verb = "dispute roll"
    line = None
    noun = "dice for a ruling"
    has_form = False
    conduct = "correction"
    undoable = False
    purposes = (RULING,)

    dispute: int
    dice: _Dice = ()
    mods: Annotated[tuple[TypedModifier, ...], Meta(max_length=limits.DICE_COUNT)] = ()
    extra: _Dice = ()

    def purposes_in(self, state: State) -> Sequence[Purpose]:
        entries, before = self._disputed(state)
        return (RULING, *recorded_order(entries[0].event).command.purposes_in(before))

    def takes_faces_of(self, verb: str) -> bool:
        return False

    def in_brief(self, state: State) -> str:
        return f"Dice are rolled for a ruling on dispute #{self.dispute}"

    def supposition(self, state: State, command: int) -> Supposition:
        """The changes, on top of what earlier rulings have made of that `command`."""
        earlier = state.get(Rereadings).of(command)
        seq, mods = state.get(Dispute, self.dispute).event, relabelled(earlier.mods, self.mods)
        return Supposition(seq, self.dice, mods, self.extra, earlier.dice)

    def decide(self, state: State, dice: Dice) -> Events:
        if waiting := state.get(Pending).declaration:
            raise Refused(
                f"The orders that were declared in #{waiting} are still waiting",
                Run("go on", Draft("answer")),
            )
        past, made = self._disputed(state), []
        command, moment = past.entries[0].seq, past.before.get(CampaignInfo).moment
        purposes = {each.key: each for each in self.purposes_in(state)}

        def roll(wanted: Wanted, place: Place) -> KeptForRuling:
            purpose = purposes.get(wanted.purpose, RULING)
            rolled = dice.stand_in(wanted, purpose, RULING, self.dispute)
            numbers = rolled.faces or (rolled.total,)
            made.append(KeptForRuling(place, numbers, state.seq, rolled.source == "table"))
            return made[-1]

        try:
            run_again(past, self.supposition(state, command), kept_for(state, past), roll)
        except Refused:
            # To refuse now would tell how the dice had fallen, and leave no trace of it.
            if not made:
                raise
        for each in made:
            place = asdict(each.place)
            yield RulingDiceKept(
                command, moment, **place, numbers=each.numbers, real=each.real, cause=each.roll
            )

    def _disputed(self, state: State) -> Revisited:
        return state.revisit(state.get(Dispute, self.dispute).event)
