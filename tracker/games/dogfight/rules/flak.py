"""Flak over a target (H)."""

from tracker.core.command import Events
from tracker.core.dice.notation import Notation
from tracker.core.dice.roll import GM
from tracker.core.dice.rolling import Dice
from tracker.core.event import AircraftId, Event
from tracker.core.names import name_of
from tracker.core.phrasing import figure
from tracker.core.rulebook import Modifier
from tracker.core.state import State
from tracker.games.dogfight.rules import rulebook
from tracker.games.dogfight.rules.airframe import Condition
from tracker.games.dogfight.rules.components import roll_component
from tracker.games.dogfight.rules.hits import hold_together
from tracker.games.dogfight.rules.loss import abandon
from tracker.games.dogfight.rules.plane import FlightView
from tracker.squadron.model.sortie import Briefing
from tracker.squadron.model.turn import ask_again

FEET_PER_PENALTY = 10_000
# The gunners' skill at light, heavy and intense flak.
GUNNERS = {1: 8, 2: 10, 3: 12}
_SPLINTERS = 6


class FlakStruck(Event, frozen=True):
    """A shell bursts close to an aircraft. `injury` is `damage` less `dr`."""

    aircraft: AircraftId
    damage: int
    dr: int
    injury: int
    hp: int
    cause: int

    owned_by = "aircraft"
    category = "hit"
    grave = True

    def fold(self, state: State) -> None:
        condition = state.get(Condition, self.aircraft)
        condition.hp = self.hp
        ask_again(state, self.aircraft, hit=True)
        if self.injury:
            condition.last_hit = state.seq

    def words(self, state: State) -> str:
        return (
            f"{self.enemy_words(state)}: {self.damage} − DR {self.dr} = {self.injury} injury,"
            f" {figure(self.hp)} HP left"
        )

    def enemy_words(self, state: State) -> str:
        return f"Flak strikes {name_of(state, self.aircraft)}"


def on_the_gunners(briefing: Briefing, *, weave: bool) -> list[Modifier]:
    return [
        rulebook.BOMBING_HEIGHT(-(briefing.height // FEET_PER_PENALTY)),
        rulebook.WEAVING(-2 if weave else 0),
    ]


def run_the_flak(
    state: State, dice: Dice, plane: FlightView, briefing: Briefing, *, weave: bool, cause: int
) -> Events:
    """A hit does 6d, and that again per full 2 of its margin. A critical hit is the end."""
    if not briefing.flak:
        return
    terms = on_the_gunners(briefing, weave=weave)
    aim = dice.check(GM, rulebook.FLAK, GUNNERS[briefing.flak], *terms, cause=cause)
    if aim.critical_success:
        yield from abandon(
            state, dice, plane, "direct hit by flak", why="flak", harm={}, cause=aim.seq
        )
    elif aim.success:
        burst = Notation(_SPLINTERS, times=1 + aim.margin // 2)
        roll = dice.roll(GM, rulebook.DAMAGE, dice=burst, cause=aim.seq)
        before, injury = plane.airframe.hp, max(roll.result - plane.design.dr, 0)
        yield FlakStruck(plane.id, roll.result, plane.design.dr, injury, before - injury, roll.seq)
        if injury:
            hit = state.seq
            yield from roll_component(state, dice, None, plane, wing=False, injury=injury, hit=hit)
            yield from hold_together(state, dice, plane, before, hit)
