"""What a pilot in trouble can choose: a course, to put the aircraft down, or to jump."""

from typing import Annotated, get_args

from tracker.core.ask import Ask, Flyer, in_words
from tracker.core.command import Command, Events, Run
from tracker.core.dice.rolling import Dice
from tracker.core.errors import Refused
from tracker.core.names import name_of
from tracker.core.remedy import Draft
from tracker.core.state import State
from tracker.games.dogfight.rules import rulebook
from tracker.games.dogfight.rules.home.journey import CourseChosen, WingmanStayed
from tracker.games.dogfight.rules.home.legs import check_way_home_is_played, give_up
from tracker.games.dogfight.rules.home.prospects import courses_open
from tracker.games.dogfight.rules.home.route import Course, Pace
from tracker.games.dogfight.rules.home.trouble import trouble_of, wingman_of
from tracker.games.dogfight.rules.plane import FlightView, plane_aloft
from tracker.squadron.model.sortie_events import FlightLeft

_PACES = in_words({pace: pace for pace in get_args(Pace)} | {"orders": None})


class SetCourse(Command, frozen=True):
    """Race home, nurse it home, or leave it to standing orders.

    The choice holds until it is changed.
    """

    verb = "course"
    title = "Choose the way home"
    noun = "course home"
    conduct = "play"

    pilot: Flyer
    pace: Annotated[Pace | None, _PACES, Ask(flag="PACE")] = None
    divert: Annotated[bool, Ask("To the nearer field. The aircraft is away 3 days.")] = False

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
    """Abandon the aircraft, in the fight or on the way home.

    Everyone aboard takes to the parachute.
    """

    verb = "bail-out"
    title = "Bail out"
    noun = "bailing out"
    hint = "The aircraft is lost."
    shown_on = ("board",)
    conduct = "play"
    purposes = (rulebook.PARACHUTE, rulebook.CRASH, rulebook.DEATH)

    pilot: Flyer

    def gives_up(self, state: State) -> str:
        plane = plane_aloft(state, self.pilot)
        return f"{plane.name} bails out, and {name_of(state, plane.id)} is lost."

    def decide(self, state: State, dice: Dice) -> Events:
        yield from give_up(state, dice, plane_aloft(state, self.pilot), jump=True)


class PutDown(Command, frozen=True):
    """Force-land or ditch, by choice."""

    verb = "put-down"
    title = "Put it down"
    noun = "forced landing"
    hint = "A forced landing, or a ditching."
    shown_on = ("board",)
    conduct = "play"
    purposes = (rulebook.LANDING, rulebook.CRASH, rulebook.DEATH)

    pilot: Flyer

    def gives_up(self, state: State) -> str:
        plane = plane_aloft(state, self.pilot)
        return f"{plane.name} puts {name_of(state, plane.id)} down here, and may well lose it."

    def decide(self, state: State, dice: Dice) -> Events:
        plane = plane_aloft(state, self.pilot)
        if plane.pursuers():
            raise Refused(
                f"{plane.name} cannot land while being chased",
                Run("try to break off", Draft("round", {"break_off": (plane.pilot.id,)})),
                Run("bail out", BailOut(plane.pilot.id)),
            )
        yield from give_up(state, dice, plane, jump=False)


class StayWith(Command, frozen=True):
    """A wingman sees a straggler home.

    It takes a sound fighter, which leaves the fight.
    """

    verb = "stay-with"
    noun = "escort home"
    conduct = "play"

    pilot: Flyer
    straggler: Flyer

    def decide(self, state: State, dice: Dice) -> Events:
        straggler, wingman = _in_trouble(state, self.straggler), plane_aloft(state, self.pilot)
        if bar := bar_to_staying(wingman, straggler):
            raise Refused(bar)
        if wingman.pursuers():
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
