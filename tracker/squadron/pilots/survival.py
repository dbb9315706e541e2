"""Coming down on enemy ground or in the sea, and whether the missing come back (H)."""

from typing import Literal

from tracker.core.command import Events
from tracker.core.dice.odds import chances
from tracker.core.dice.purpose import Purpose
from tracker.core.dice.rolling import Dice
from tracker.core.event import Event, PilotId
from tracker.core.names import surname_of
from tracker.core.rulebook import Rule
from tracker.core.state import State
from tracker.squadron.calendar.days import days_after, days_between, today
from tracker.squadron.calendar.house_rules import house_rules
from tracker.squadron.model.aircraft import Aircraft, AircraftStatusChanged
from tracker.squadron.model.career import Career, remember
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.pilot_events import PilotStatusChanged
from tracker.squadron.model.sortie import Flight, Ground, Sortie
from tracker.squadron.model.strength import Absence, Absences

EVASION = Purpose(
    "evasion", "H", "On enemy ground: on the run and missing, or else captured.", fate=True
)
RESCUE = Purpose(
    "rescue", "H", "In the sea: picked up, or else missing. A critical failure drowns.", fate=True
)
NEWS = Purpose("news", "H", "Whether a missing pilot comes back.", fate=True)
HURT = Rule("wounded", "H", "−2 for a wounded pilot to evade capture or to last in the sea.")
DINGHY = Rule("dinghy", "H", "+2 to be picked up after a good ditching.")
RESCUED = "picked up from the sea"
_FOR_WOUNDS = -2
_FOR_A_DINGHY = 2

Peril = Literal["enemy", "sea"]


class PilotAwaited(Event, frozen=True):
    """A pilot is away, and a day is set for news.

    On `due` the pilot comes back from leave, or has one of so many `chances` to turn up.
    """

    owned_by = "pilot"
    category = "fate"

    pilot: PilotId
    where: Literal["leave"] | Peril
    due: str
    chances: int

    def fold(self, state: State) -> None:
        state.get(Absences).pilots[self.pilot] = Absence(self.where, self.due, self.chances)

    def words(self, state: State) -> str:
        name = surname_of(state, self.pilot)
        if self.where == "leave":
            return f"{name} is due back on {self.due}"
        return f"There may be news of {name} on {self.due}"


class PilotRescued(Event, frozen=True):
    pilot: PilotId
    cause: int

    owned_by = "pilot"
    category = "fate"
    public = True

    def fold(self, state: State) -> None:
        remember(state, self.pilot, "status", RESCUED)

    def words(self, state: State) -> str:
        return f"{surname_of(state, self.pilot)} is {RESCUED}"


def fate_of_the_downed(state: State, dice: Dice, sortie: Sortie, flight: Flight) -> Events:
    """What becomes of a downed flight. On friendly ground, its survivors simply fly again."""
    peril = _peril(state, flight, flight.came_down_on or sortie.briefing.over)
    if peril is None:
        return
    if state.get(Aircraft, flight.aircraft).status == "in-service":
        why = "sank after ditching" if peril == "sea" else "fell into hostile hands"
        yield AircraftStatusChanged(flight.aircraft, "lost", why, flight.out_event)
    for pilot in (state.get(Pilot, member) for member in flight.crew):
        if pilot.status == "active":
            ordeal = {"sea": _swim, "enemy": _evade, "home": _surrender}[peril]
            yield from ordeal(state, dice, pilot, flight)


def await_news(state: State, pilot: int) -> Events:
    """For one whom a paper sortie left missing, unless the time for news has gone by."""
    house = house_rules(state)
    fate = next(each for each in reversed(state.get(Career, pilot).milestones) if each.status)
    is_recent = days_between(fate.date, today(state)) < house.news_days * house.news_rolls
    if fate.status == "missing" and fate.sortie and is_recent:
        sortie = state.get(Sortie, fate.sortie)
        camp = next(flight.camp for flight in sortie.flights if pilot in flight.crew)
        # Had he come down on his own ground, he would have been found.
        peril: Peril = "sea" if sortie.briefing.over in ("sea", camp) else "enemy"
        yield _awaited(state, pilot, peril, house.news_rolls)


def come_back(state: State, dice: Dice, pilot: int, absence: Absence) -> Events:
    """The day has come on which someone is awaited."""
    if absence.where == "leave":
        yield PilotStatusChanged(pilot, "active", None, None)
        return
    at_sea = absence.where == "sea"
    roll = dice.check(pilot, NEWS, house_rules(state).news)
    if roll.success:
        how = "landed by a passing ship" if at_sea else "got back through the lines"
        yield PilotStatusChanged(pilot, "active", how, roll.seq)
    elif absence.chances > 1 and not roll.critical_failure:
        yield _awaited(state, pilot, absence.where, absence.chances - 1)
    elif at_sea:
        yield PilotStatusChanged(pilot, "killed", "presumed lost at sea", roll.seq)
    else:
        yield PilotStatusChanged(pilot, "captured", "caught on the run", roll.seq)


def prospects_on(
    state: State, flight: Flight, ground: Ground, *, hurt: bool, ditched: bool
) -> tuple[float, float]:
    """For a pilot who is down alive there, the chances of coming back and of staying alive."""
    peril = _peril(state, flight, ground)
    if peril is None or peril == "home":
        return float(peril is None), 1.0
    house, turns_up = house_rules(state), 0.0
    news = chances(house.news)
    for _ in range(house.news_rolls):
        turns_up = news.success + news.failure * turns_up
    wounds = _FOR_WOUNDS if hurt else 0
    if peril == "enemy":
        return chances(house.evasion + wounds).success * turns_up, 1.0
    rescue = chances(house.rescue + wounds + (_FOR_A_DINGHY if ditched else 0))
    saved = rescue.success + rescue.failure * turns_up
    return saved, saved


def _peril(state: State, flight: Flight, over: Ground) -> Ground | None:
    spared = over == flight.camp or (over == "home" and not house_rules(state).take_prisoners)
    return None if spared else over


def _surrender(state: State, dice: Dice, pilot: Pilot, flight: Flight) -> Events:
    yield PilotStatusChanged(pilot.id, "captured", None, flight.out_event)


def _evade(state: State, dice: Dice, pilot: Pilot, flight: Flight) -> Events:
    house = house_rules(state)
    hurt = [HURT(_FOR_WOUNDS, wound.id) for wound in pilot.wounds[-1:]]
    roll = dice.check(pilot.id, EVASION, house.evasion, *hurt, cause=flight.out_event)
    if roll.success:
        yield PilotStatusChanged(pilot.id, "missing", "on the run behind the lines", roll.seq)
        yield _awaited(state, pilot.id, "enemy", house.news_rolls)
    else:
        yield PilotStatusChanged(pilot.id, "captured", "came down on enemy ground", roll.seq)


def _swim(state: State, dice: Dice, pilot: Pilot, flight: Flight) -> Events:
    house = house_rules(state)
    hurt = [HURT(_FOR_WOUNDS, wound.id) for wound in pilot.wounds[-1:]]
    dinghy = DINGHY(_FOR_A_DINGHY if flight.ditched else 0, flight.out_event)
    roll = dice.check(pilot.id, RESCUE, house.rescue, *hurt, dinghy, cause=flight.out_event)
    if roll.success:
        yield PilotRescued(pilot.id, roll.seq)
    elif roll.critical_failure:
        yield PilotStatusChanged(pilot.id, "killed", "drowned", roll.seq)
    else:
        yield PilotStatusChanged(pilot.id, "missing", "came down in the sea", roll.seq)
        yield _awaited(state, pilot.id, "sea", house.news_rolls)


def _awaited(state: State, pilot: int, peril: Peril, rolls: int) -> PilotAwaited:
    due = days_after(today(state), house_rules(state).news_days)
    return PilotAwaited(pilot, peril, due, rolls)
