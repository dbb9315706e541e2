"""What an injury does to a person (B419-420)."""

from tracker.core.command import Events
from tracker.core.dice.rolling import Dice
from tracker.core.event import PilotId
from tracker.core.names import surname_of
from tracker.core.phrasing import signed
from tracker.core.rulebook import Modifier
from tracker.core.state import State
from tracker.gamelib.events import FlightEvent
from tracker.games.dogfight.rules import rulebook
from tracker.games.dogfight.rules.fight import mark, the_fight
from tracker.games.dogfight.rules.plane import WORST_SHOCK, FlightView
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.pilot_events import PilotStatusChanged, PilotWounded
from tracker.squadron.model.sortie_events import PassedOut

FATAL_MULTIPLE = 5


class ShockFelt(FlightEvent, frozen=True):
    category = "damage"

    shooter: PilotId | None
    injury: int
    shock: int
    cause: int

    def fold(self, state: State) -> None:
        mark(state, self.pilot, "shock", self.shock, later=1)
        if self.shooter:
            wounders = the_fight(state).enter(self.aircraft).wounders
            wounders[self.shooter] = wounders.get(self.shooter, 0) + self.injury

    def words(self, state: State) -> str:
        return f"{surname_of(state, self.pilot)} is at {signed(-self.shock)} from shock next round"


def multiples_crossed(before: int, after: int, full: int) -> range:
    """Each multiple of full HP below 0 that a fall from `before` to `after` reaches."""
    return range(_multiples_below_zero(before, full) + 1, _multiples_below_zero(after, full) + 1)


def _multiples_below_zero(hp: int, full: int) -> int:
    return abs(hp) // full if hp < 0 else 0


def wound(
    state: State,
    dice: Dice,
    plane: FlightView,
    person: Pilot,
    injury: int,
    place: str,
    *,
    shooter: int | None = None,
    cause: int,
) -> Events:
    """Shock and the risk of passing out matter only while the aircraft flies."""
    before, profile = person.hp, person.profile
    yield PilotWounded(person.id, place, injury, before - injury, shooter, cause)
    wounded = state.seq
    crossed = multiples_crossed(before, person.hp, profile.hp)
    if person.hp <= -FATAL_MULTIPLE * profile.hp:
        yield PilotStatusChanged(person.id, "killed", "wounds", wounded)
        return
    for _ in crossed:
        roll = dice.check(person.id, rulebook.DEATH, profile.ht, cause=wounded)
        if roll.failure:
            yield PilotStatusChanged(person.id, "killed", "wounds", roll.seq)
            return
    if plane.airborne and plane.is_awake(person):
        yield ShockFelt(person.id, plane.id, shooter, injury, min(injury, WORST_SHOCK), wounded)
        if 2 * injury > profile.hp:
            roll = dice.check(person.id, rulebook.KNOCKDOWN, profile.ht, cause=wounded)
            if roll.margin <= -5 or roll.critical_failure:
                yield PassedOut(person.id, roll.seq)


def blood_loss(person: Pilot) -> Modifier:
    multiples = _multiples_below_zero(person.hp, person.profile.hp)
    return rulebook.BLOOD_LOSS(-multiples, person.wounds[-1].id)


def stay_conscious(dice: Dice, person: Pilot) -> Events:
    """The roll that someone at 0 HP or less makes each round."""
    latest, sinking = person.wounds[-1].id, blood_loss(person)
    roll = dice.check(person.id, rulebook.CONSCIOUSNESS, person.profile.ht, sinking, cause=latest)
    if roll.failure:
        yield PassedOut(person.id, roll.seq)


def chance_to_stay_conscious(plane: FlightView) -> float:
    pilot = plane.pilot
    return plane.chances(rulebook.CONSCIOUSNESS, pilot.profile.ht, blood_loss(pilot)).success
