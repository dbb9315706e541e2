"""What a pilot in trouble can choose: a course, to put the aircraft down, or to jump."""

from tracker.core.command import Command, Events
from tracker.core.errors import Refused
from tracker.core.event import PilotId
from tracker.core.remedy import Draft, Run
from tracker.core.rolling import Dice
from tracker.core.state import State
from tracker.games.dogfight.rules import rulebook
from tracker.games.dogfight.rules.home.journey import CourseChosen, WingmanStayed
from tracker.games.dogfight.rules.home.legs import check_way_home_is_played, give_up
from tracker.games.dogfight.rules.home.prospects import courses_open
from tracker.games.dogfight.rules.home.route import Course, Pace
from tracker.games.dogfight.rules.home.trouble import trouble_of, wingman_of
from tracker.games.dogfight.rules.pairings import on_the_tail_of
from tracker.games.dogfight.rules.plane import FlightView, plane_aloft
from tracker.squadron.model.sortie_events import FlightLeft


class SetCourse(Command, frozen=True):
    """A pilot's way home, which holds until it is changed. No `pace` means by standing orders."""

    verb = "course"
    conduct = "play"

    pilot: PilotId
    pace: Pace | None = None
    divert: bool = False

    def decide(self, state: State, dice: Dice) -> Events:
        plane = _in_trouble(state, self.pilot)
        if self.divert and self.pace is None:
            raise Refused("Say whether to race to the nearer field, or to nurse it there.")
        if self.divert and not any(course.divert for course in courses_open(plane)):
            raise Refused(f"No field lies between {plane.name} and base.")
        course = Course(self.pace, self.divert) if self.pace else None
        if course != plane.flyer.course:
            yield CourseChosen(plane.pilot.id, plane.id, course)


class BailOut(Command, frozen=True):
    """Everyone aboard takes to the parachute, in the fight or on the way home."""

    verb = "bail-out"
    conduct = "play"
    purposes = (rulebook.PARACHUTE, rulebook.CRASH, rulebook.DEATH)

    pilot: PilotId

    def decide(self, state: State, dice: Dice) -> Events:
        yield from give_up(state, dice, plane_aloft(state, self.pilot), jump=True)


class PutDown(Command, frozen=True):
    """A forced landing, or a ditching, by choice."""

    verb = "put-down"
    conduct = "play"
    purposes = (rulebook.LANDING, rulebook.CRASH, rulebook.DEATH)

    pilot: PilotId

    def decide(self, state: State, dice: Dice) -> Events:
        plane = plane_aloft(state, self.pilot)
        if on_the_tail_of(state, plane):
            raise Refused(
                f"{plane.name} cannot land while being chased",
                Run("try to break off", Draft("round", {"break_off": (plane.pilot.id,)})),
                Run("bail out", BailOut(plane.pilot.id)),
            )
        yield from give_up(state, dice, plane, jump=False)


class StayWith(Command, frozen=True):
    """A sound fighter leaves the fight to see a straggler home."""

    verb = "stay-with"
    conduct = "play"

    pilot: PilotId
    straggler: PilotId

    def decide(self, state: State, dice: Dice) -> Events:
        straggler, wingman = _in_trouble(state, self.straggler), plane_aloft(state, self.pilot)
        if bar := bar_to_staying(wingman, straggler):
            raise Refused(bar)
        if on_the_tail_of(state, wingman):
            raise Refused(f"{wingman.name} is being chased, and must break off first.")
        if wingman.flight.flying:
            yield FlightLeft(wingman.pilot.id, wingman.id, "stays with a straggler", None)
        yield WingmanStayed(wingman.pilot.id, wingman.id, straggler.pilot.id)


def bar_to_staying(wingman: FlightView, straggler: FlightView) -> str | None:
    if wingman.flight.camp != straggler.flight.camp:
        return f"{wingman.name} is {straggler.name}'s enemy."
    if wingman.journey or trouble_of(wingman):
        return f"{wingman.name} is in trouble too: choose a sound aircraft."
    if wingman.is_bomber or not wingman.fixed_guns():
        return f"{wingman.name} cannot fight anyone off: choose a fighter with ammunition."
    if other := wingman_of(straggler):
        return f"{other.name} is with {straggler.name} already."
    return None


def _in_trouble(state: State, pilot: int) -> FlightView:
    check_way_home_is_played(state)
    plane = plane_aloft(state, pilot)
    if not (plane.journey or trouble_of(plane)):
        raise Refused(f"{plane.name} is in no trouble, and simply gets home.")
    return plane
