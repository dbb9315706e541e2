"""What happens on the way home, as events."""

from tracker.core.command import Events
from tracker.core.event import PilotId
from tracker.core.names import name_of, surname_of
from tracker.core.phrasing import counted
from tracker.core.state import State
from tracker.gamelib.events import AircraftEvent, FlightEvent
from tracker.games.dogfight.rules.fight import the_fight
from tracker.games.dogfight.rules.home.route import Course, Journey, Route
from tracker.games.dogfight.rules.plane import FlightView
from tracker.squadron.calendar.days import days_after, today
from tracker.squadron.model.aircraft import AircraftDiverted
from tracker.squadron.model.sortie import Ground, flight_of, ground_words
from tracker.squadron.model.turn import ask_everyone

DAYS_AWAY = 3


def course_words(course: Course) -> str:
    to = "to the nearer field" if course.divert else "home"
    return f"race {to}" if course.pace == "race" else f"nurse it {to}"


def goal_words(*, diverted: bool) -> str:
    return "the nearer field" if diverted else "base"


def _journey(state: State, aircraft: int) -> Journey:
    """For folds. One that had no legs to fly begins at the airfield."""
    flyer = the_fight(state).enter(aircraft)
    if flyer.journey is None or flyer.journey.id < flight_of(state, aircraft).returned:
        flyer.journey = Journey(state.seq, Route(0, 0, 0))
    return flyer.journey


class CourseChosen(FlightEvent, frozen=True):
    """A pilot's own choice for the way home. None leaves it to standing orders."""

    category = "action"

    course: Course | None

    def fold(self, state: State) -> None:
        the_fight(state).enter(self.aircraft).course = self.course

    def words(self, state: State) -> str:
        plan = course_words(self.course) if self.course else "fly home by standing orders"
        return f"{surname_of(state, self.pilot)} means to {plan}"


class WingmanStayed(FlightEvent, frozen=True):
    category = "action"

    straggler: PilotId

    def fold(self, state: State) -> None:
        fight, theirs = the_fight(state), flight_of(state, self.straggler).aircraft
        fight.enter(self.aircraft).stays_with = theirs
        fight.enter(theirs).wingman = self.aircraft

    def words(self, state: State) -> str:
        return f"{surname_of(state, self.pilot)} stays with {surname_of(state, self.straggler)}"


class TurnedForHome(FlightEvent, frozen=True):
    """An aircraft in trouble begins the way home."""

    category = "action"

    route: Route
    cause: int | None

    def fold(self, state: State) -> None:
        the_fight(state).enter(self.aircraft).journey = Journey(state.seq, self.route)

    def words(self, state: State) -> str:
        miles = counted(self.route.miles, "mile")
        sea = f", {self.route.sea} of them over the sea" if self.route.sea else ""
        return f"{surname_of(state, self.pilot)} has {miles} to fly home{sea}"


class LegFlown(FlightEvent, frozen=True):
    """One leg, which ends `over` some ground with so many `miles_left` to base or to the field."""

    category = "action"

    number: int
    miles: int
    miles_left: int
    over: Ground
    course: Course

    def fold(self, state: State) -> None:
        journey = _journey(state, self.aircraft)
        journey.flown += self.miles
        journey.legs, journey.diverted = self.number, self.course.divert
        ask_everyone(state)

    def words(self, state: State) -> str:
        name, goal = surname_of(state, self.pilot), goal_words(diverted=self.course.divert)
        throttle = "half" if self.course.pace == "nurse" else "full"
        flown = counted(self.miles, "mile")
        end = (
            f"is over {ground_words(self.over)}, {counted(self.miles_left, 'mile')} from {goal}"
            if self.miles_left
            else f"reaches {goal}"
        )
        return f"Leg {self.number}: {name} flies {flown} at {throttle} throttle, and {end}"


class ReserveSpent(AircraftEvent, frozen=True):
    """A slow leg spends some of a leaking aircraft's fuel."""

    category = "routine"

    rounds_left: int
    cause: int

    def fold(self, state: State) -> None:
        the_fight(state).enter(self.aircraft).fuel_rounds_left = self.rounds_left

    def words(self, state: State) -> str:
        return f"{name_of(state, self.aircraft)}'s fuel reserve is down to {self.rounds_left}"


class TanksRanDry(AircraftEvent, frozen=True):
    category = "damage"
    grave = True

    cause: int

    def words(self, state: State) -> str:
        return f"{name_of(state, self.aircraft)} runs out of fuel"


class StragglerFound(AircraftEvent, frozen=True):
    """Enemy fighters, which are on nobody's roster, come upon a slow aircraft."""

    category = "action"
    grave = True

    cause: int

    def words(self, state: State) -> str:
        return f"Enemy fighters find {name_of(state, self.aircraft)} straggling"


class StragglerEscaped(AircraftEvent, frozen=True):
    """A straggler gets away from the enemy. `by` is the pilot whose flying saved it."""

    category = "action"

    pilot: PilotId
    by: PilotId
    cause: int

    def words(self, state: State) -> str:
        deed = "gives them the slip" if self.by == self.pilot else "drives them off"
        return f"{surname_of(state, self.by)} {deed}"


class CameInToLand(FlightEvent, frozen=True):
    """A landing needs a roll. With `glide`, there is no power to go round again."""

    category = "action"

    glide: bool
    cause: int | None

    def fold(self, state: State) -> None:
        _journey(state, self.aircraft)

    def words(self, state: State) -> str:
        how = "glides" if self.glide else "brings a damaged aircraft"
        return f"{surname_of(state, self.pilot)} {how} in to land"


class GotHome(FlightEvent, frozen=True):
    category = "action"

    diverted: bool
    cause: int | None

    def fold(self, state: State) -> None:
        _journey(state, self.aircraft).landed = True

    def words(self, state: State) -> str:
        place = goal_words(diverted=self.diverted)
        return f"{surname_of(state, self.pilot)} is safely down at {place}"


def arrive(state: State, plane: FlightView, cause: int | None) -> Events:
    """From the nearer field the crew are back that night, and the aircraft in some days."""
    diverted = bool(plane.journey and plane.journey.diverted)
    yield GotHome(plane.pilot.id, plane.id, diverted, cause)
    if diverted:
        yield AircraftDiverted(plane.id, days_after(today(state), DAYS_AWAY), state.seq)
