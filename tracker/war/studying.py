"""What comes of a pilot's downtime with the intelligence officer (H)."""

from tracker.core.dice.roll import GM
from tracker.core.dice.rolling import Dice
from tracker.core.event import Event, PilotId
from tracker.core.names import plain, surname_of
from tracker.core.state import State
from tracker.squadron.life.downtime import Downtimes
from tracker.squadron.life.interlude import Tiding, this_interlude
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.pilots.traits import TraitGained
from tracker.war import rulebook
from tracker.war.model import the_theatre
from tracker.war.tables import Deciding


class ReportsStudied(Event, frozen=True):
    """A pilot has studied for this briefing. If he is `sure` of the enemy, it tells the truth."""

    pilot: PilotId
    sure: bool
    cause: int

    category = "action"
    owned_by = "pilot"

    def fold(self, state: State) -> None:
        began, interlude = state.get(Downtimes).studying.pop(self.pilot, 0), this_interlude(state)
        interlude.tidings = [each for each in interlude.tidings if each.seq != began]
        interlude.hear(Tiding(state.seq, "downtime", self.pilot, f"{self.words(state)}."))

    def words(self, state: State) -> str:
        name = surname_of(state, self.pilot)
        if self.sure:
            return (
                f"{name} pieces the reports together: the briefing is true, and is worth +1 to spot"
            )
        return f"{name} can make no more of the reports than anyone else"


def study_the_reports(state: State, dice: Dice) -> Deciding[bool]:
    """Whether anyone is sure of the enemy. The GM rolls, so nobody waits for real dice."""
    found = False
    for id, began in list(state.get(Downtimes).studying.items()):
        pilot = state.get(Pilot, id)
        if pilot.status == "active" and plain(pilot.side) == plain(the_theatre(state).home.name):
            roll = dice.check(GM, rulebook.STUDY, pilot.profile.iq, cause=began)
            yield ReportsStudied(id, roll.success, roll.seq)
            if roll.success:
                found = True
                yield TraitGained(id, "Well briefed", 1, ("spot",), None, None, once=True)
    return found
