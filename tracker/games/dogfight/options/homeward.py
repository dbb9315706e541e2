"""The choices of the way home, each with its odds, and that way as the board draws it."""

from collections.abc import Iterator

from tracker.core.command import Command
from tracker.core.dice.odds import percent
from tracker.core.phrasing import counted
from tracker.core.state import State
from tracker.games.dogfight.rules import rulebook
from tracker.games.dogfight.rules.damage.coming_down import Prospect
from tracker.games.dogfight.rules.fight import is_fought_on
from tracker.games.dogfight.rules.home.choices import (
    BailOut,
    PutDown,
    SetCourse,
    StayWith,
    bar_to_staying,
)
from tracker.games.dogfight.rules.home.legs import FlyLeg
from tracker.games.dogfight.rules.home.prospects import Way, courses_open, prospect_of, way_taken
from tracker.games.dogfight.rules.home.route import Course
from tracker.games.dogfight.rules.home.trouble import journey_ahead, limping, trouble_of
from tracker.games.dogfight.rules.plane import FlightView
from tracker.squadron.model.sortie import Flight, ground_words
from tracker.squadron.option import Option, OptionKind
from tracker.squadron.pilots.players import played_pilots
from tracker.squadron.readings import WayHome
from tracker.squadron.sorties.flying import EndSortie

# A gain in the odds that is worth a button.
_NOTICEABLE = 0.005
_MOST_STRAGGLERS_OFFERED = 3


def after_the_fight(state: State) -> list[Option]:
    """The choices of those at the table, and the ways onward. Others' legs need no command."""
    planes, end = limping(state), Option("End the sortie", EndSortie())
    played = played_pilots(state) if planes else set()
    own = [plane for plane in planes if plane.pilot.id in played]
    leg = [Option("Fly the next leg home", FlyLeg())] if planes else []
    choices = [option for plane in own for option in _ways(plane, "choice")]
    return [*choices, *leg, end] if own else [end, *leg]


def ways_out(state: State, plane: FlightView) -> Iterator[Option]:
    """One in trouble can always jump. Once clear of the fight, he can plan the way home."""
    has_legs = rulebook.WAY_HOME.is_on(state)
    if not (plane.journey or trouble_of(plane)):
        if has_legs and not is_fought_on(state):
            yield from _staying(state, plane)
        if 2 * plane.airframe.hp <= plane.design.hp and plane.pursuers():
            yield _option(plane, "bail-out", "spare")
        return
    if has_legs and not (plane.flight.flying and is_fought_on(state)):
        yield from _ways(plane, "spare")
    if not plane.pursuers():
        yield _option(plane, "put-down", "spare")
    yield _option(plane, "bail-out", "spare")


def way_home(state: State, flight: Flight) -> WayHome | None:
    plane = FlightView(state, flight)
    fighting = flight.flying and is_fought_on(state)
    due = plane.airborne and not fighting and trouble_of(plane) and rulebook.WAY_HOME.is_on(state)
    journey = plane.journey or (journey_ahead(plane) if due else None)
    if journey is None or not journey.route.miles:
        return None
    route, outlook = journey.route, ""
    if plane.airborne:
        way = way_taken(plane)
        where = (
            f"{counted(journey.miles_left, 'mile')} to go, over {ground_words(plane.ground_below)}"
        )
        outlook = f"{_deed(plane, way)[0]}: {_odds(way, prospect_of(plane, way))}"
    elif journey.landed:
        where = "down safely at the nearer field" if journey.diverted else "home"
    else:
        short = route.miles - journey.flown
        where = f"down {counted(short, 'mile')} short" if short else "down at base"
    return WayHome(
        pilot=flight.pilot,
        hostile=route.hostile,
        sea=route.sea,
        own=route.own,
        field=route.field,
        flown=journey.flown,
        lost=flight.status == "downed",
        where=where,
        outlook=outlook,
    )


def _ways(plane: FlightView, kind: OptionKind) -> Iterator[Option]:
    """Every course that is of any use, and whatever else standing orders would do."""
    taken = way_taken(plane)
    homes = {course: prospect_of(plane, course).home for course in courses_open(plane)}
    for course, home in homes.items():
        gain = home - homes[Course(course.pace)]
        if course == taken or not course.divert or gain >= _NOTICEABLE:
            yield _option(plane, course, kind, taken=course == taken)
    if not isinstance(taken, Course):
        yield _option(plane, taken, kind, taken=True)


def _option(plane: FlightView, way: Way, kind: OptionKind, *, taken: bool = False) -> Option:
    """Taking the course that the pilot has chosen hands it back to standing orders."""
    pilot, (does, label) = plane.pilot.id, _deed(plane, way)
    chosen = taken and plane.flyer.course is not None
    command: Command
    if isinstance(way, Course):
        command = SetCourse(pilot) if chosen else SetCourse(pilot, way.pace, way.divert)
    else:
        command = BailOut(pilot) if way == "bail-out" else PutDown(pilot)
    remark = " (chosen: take it back)" if chosen else " (by standing orders)" if taken else ""
    return Option(
        words=f"{plane.name} {does}{remark}",
        command=command,
        kind=kind,
        pilot=pilot,
        # A course needs no command to be followed.
        advised=taken and kind == "choice" and not isinstance(way, Course),
        odds=_odds(way, prospect_of(plane, way)),
        odds_are_own=True,
        label=label,
        chosen=chosen if isinstance(way, Course) else None,
    )


def _deed(plane: FlightView, way: Way) -> tuple[str, str]:
    """What the pilot does, in a sentence and on a button."""
    if way == "bail-out":
        return "bails out", "Bail out"
    if way == "put-down":
        at_sea = plane.ground_below == "sea"
        return ("ditches", "Ditch") if at_sea else ("puts it down", "Put it down")
    to = "to the nearer field" if way.divert else "home"
    if way.pace == "race":
        return f"races {to}", f"Race {to}"
    return f"nurses it {to}", f"Nurse it {to}"


def _odds(way: Way, prospect: Prospect) -> str:
    pilot = f"{percent(round(prospect.returns, 6))} that the pilot returns"
    home = f"{percent(round(prospect.home, 6))} to get home"
    return f"{home}, {pilot}" if isinstance(way, Course) else pilot


def _staying(state: State, plane: FlightView) -> Iterator[Option]:
    stragglers = [each for each in limping(state) if not bar_to_staying(plane, each)]
    for straggler in stragglers[:_MOST_STRAGGLERS_OFFERED]:
        way = way_taken(straggler)
        alone, covered = (prospect_of(straggler, way, each).home for each in (None, plane))
        if covered - alone >= _NOTICEABLE:
            yield Option(
                words=f"{plane.name} stays with {straggler.name}",
                command=StayWith(plane.pilot.id, straggler.pilot.id),
                kind="spare",
                pilot=plane.pilot.id,
                odds=f"{percent(covered)} to get home, not {percent(alone)}",
                odds_are_own=True,
                label=f"Stay with {straggler.name}",
            )
