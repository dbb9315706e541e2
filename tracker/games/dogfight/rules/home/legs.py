"""Flying home in legs. Each is a round for an aircraft's counters and survival rolls."""

from collections.abc import Sequence
from typing import Any

from tracker.core.command import Command, Events, Run
from tracker.core.dice.rolling import Check, Dice
from tracker.core.errors import NothingToDo, Refused
from tracker.core.event import Event
from tracker.core.names import name_of
from tracker.core.remedy import Draft
from tracker.core.state import State
from tracker.games.dogfight.rules import rulebook
from tracker.games.dogfight.rules.damage.leaks import ThrottleSet, count_oil, fuel_rounds_left
from tracker.games.dogfight.rules.damage.loss import (
    Blame,
    abandon,
    come_down,
    force_land,
    land_at_airfield,
)
from tracker.games.dogfight.rules.damage.staying_up import stay_up
from tracker.games.dogfight.rules.fight import is_fought_on
from tracker.games.dogfight.rules.home.journey import (
    LegFlown,
    ReserveSpent,
    StragglerEscaped,
    StragglerFound,
    TanksRanDry,
    TurnedForHome,
    arrive,
)
from tracker.games.dogfight.rules.home.prospects import way_taken
from tracker.games.dogfight.rules.home.route import Course
from tracker.games.dogfight.rules.home.trouble import (
    BOUNCED,
    FUEL_FOR_A_SLOW_LEG,
    found_on,
    is_lame,
    journey_ahead,
    leak_of,
    limping,
    needs_a_landing_roll,
    planes_aloft,
    trouble_of,
    wingman_of,
)
from tracker.games.dogfight.rules.plane import FlightView
from tracker.squadron.model.sortie import Ground, sortie_under_way
from tracker.squadron.model.sortie_events import FlightLeft

# A wingman who fails by this much is shot down himself.
WINGMAN_LOST_AT = -5


class FlyLeg(Command, frozen=True):
    """Fly a leg of the way home, for everyone in trouble.

    Each flies its pilot's course, or by standing orders.
    """

    verb = "leg"
    noun = "leg of the way home"
    conduct = "play"
    purposes = rulebook.WAY_HOME_ROLLS

    def decide(self, state: State, dice: Dice) -> Events:
        check_way_home_is_played(state)
        if is_fought_on(state):
            raise Refused("The fight is still on", Run("fly its next round", Draft("round")))
        if not limping(state):
            raise NothingToDo("Nobody has a leg to fly: a sound aircraft simply gets home.")
        for plane in limping(state):
            yield from fly_leg(state, dice, plane)

    def result(self, state: State, events: Sequence[Event]) -> dict[str, Any]:
        miles = {name_of(state, p.pilot.id): journey_ahead(p).miles_left for p in limping(state)}
        return {"miles_left": miles}


def check_way_home_is_played(state: State) -> None:
    sortie_under_way(state, rulebook.NAME)
    if not rulebook.WAY_HOME.is_on(state):
        raise Refused("The way-home switch is off, so whoever leaves the fight is safe.")


def fly_everyone_home(state: State, dice: Dice) -> Events:
    """All the legs that are left, and then the landings of those that needed no legs."""
    if not rulebook.WAY_HOME.is_on(state):
        return
    while planes := limping(state):
        for plane in planes:
            yield from fly_leg(state, dice, plane)
    for plane in planes_aloft(state):
        if needs_a_landing_roll(plane):
            yield from _land(state, dice, plane)


def fly_leg(state: State, dice: Dice, plane: FlightView) -> Events:
    if plane.journey is None:
        yield from _turn_for_home(plane)
    if not journey_ahead(plane).miles_left:
        yield from _land(state, dice, plane)
    elif isinstance(way := way_taken(plane), Course):
        yield from _fly(state, dice, plane, way)
    else:
        yield from give_up(state, dice, plane, jump=way == "bail-out")


def give_up(state: State, dice: Dice, plane: FlightView, *, jump: bool) -> Events:
    """The pilot chooses to come down here. Whoever caused the trouble gets the credit."""
    blame = trouble_of(plane) or Blame("abandoned", plane.airframe.last_hit, plane.flyer.harm)
    if jump:
        yield from abandon(state, dice, plane, "abandoned", blame)
    else:
        yield from force_land(state, dice, plane, blame)


def _turn_for_home(plane: FlightView) -> Events:
    trouble = trouble_of(plane)
    if plane.flight.flying:
        yield FlightLeft(plane.pilot.id, plane.id, "heads for home", None)
    route = journey_ahead(plane).route
    yield TurnedForHome(plane.pilot.id, plane.id, route, trouble.cause if trouble else None)


def _fly(state: State, dice: Dice, plane: FlightView, course: Course) -> Events:
    """The miles are flown first, so an engine that stops on the last leg leaves a glide in."""
    journey, nursed, began_over = journey_ahead(plane), course.pace == "nurse", plane.ground_below
    if plane.flyer.throttled != nursed:
        yield ThrottleSet(plane.pilot.id, plane.id, nursed)
    route = journey.route
    halvings = nursed + is_lame(plane, plane.engines_running)
    to_go = (route.field if course.divert else route.miles) - journey.flown
    miles = min(route.leg(halvings), to_go)
    yield LegFlown(
        pilot=plane.pilot.id,
        aircraft=plane.id,
        number=journey.legs + 1,
        miles=miles,
        miles_left=to_go - miles,
        over=route.ground_at(journey.flown + miles, plane.flight.camp),
        course=course,
    )
    yield from count_oil(plane)
    if halvings:
        yield from _spend_reserve(state, dice, plane)
    if halvings and plane.airborne:
        yield from _straggle(state, dice, plane, began_over)
    if plane.airborne:
        yield from stay_up(state, dice, plane, oil=rulebook.OIL_ON_THE_WAY)
    if plane.airborne and miles == to_go:
        yield from _land(state, dice, plane)


def _spend_reserve(state: State, dice: Dice, plane: FlightView) -> Events:
    """There is just enough to get home at full speed. Every slower leg spends the reserve."""
    reserve, leak = fuel_rounds_left(plane), leak_of(plane, "fuel")
    if reserve is None or leak is None or leak.cause is None:
        return
    if reserve >= FUEL_FOR_A_SLOW_LEG:
        yield ReserveSpent(plane.id, reserve - FUEL_FOR_A_SLOW_LEG, leak.cause)
    else:
        yield TanksRanDry(plane.id, leak.cause)
        yield from come_down(state, dice, plane, leak._replace(cause=state.seq))


def _straggle(state: State, dice: Dice, plane: FlightView, ground: Ground) -> Events:
    if (target := found_on(plane, ground)) is None:
        return
    sortie = sortie_under_way(state)
    blame = _what_slows(plane)
    weather = rulebook.WEATHER(sortie.briefing.penalty, sortie.id)
    search = dice.check("gm", rulebook.STRAGGLER, target, weather, cause=blame.cause)
    if search.failure:
        return
    yield StragglerFound(plane.id, search.seq)
    found = state.seq
    if wingman := wingman_of(plane):
        roll = _evade(dice, wingman, found)
        if roll.success:
            yield StragglerEscaped(plane.id, plane.pilot.id, wingman.pilot.id, roll.seq)
            return
        if roll.margin <= WINGMAN_LOST_AT:
            how = "shot down covering a straggler"
            yield from abandon(state, dice, wingman, how, Blame("straggler", roll.seq, {}))
    roll = _evade(dice, plane, found)
    if roll.success:
        yield StragglerEscaped(plane.id, plane.pilot.id, plane.pilot.id, roll.seq)
    else:
        how = "shot down as a straggler"
        yield from abandon(state, dice, plane, how, blame._replace(cause=roll.seq))


def _what_slows(plane: FlightView) -> Blame:
    """A straggler is lost to its oil leak if that is what holds it back."""
    by_its_engines = plane.flyer.throttled or 2 * plane.engines_running <= plane.design.engines
    leak = leak_of(plane, "oil") if by_its_engines else None
    return leak or Blame("straggler", plane.airframe.last_hit, plane.flyer.harm)


def _evade(dice: Dice, plane: FlightView, found: int) -> Check:
    pilot, terms = plane.pilot, [*plane.on_piloting(), rulebook.BOUNCED(BOUNCED, found)]
    return dice.check(pilot.id, rulebook.ESCAPE, pilot.profile.piloting, *terms, cause=found)


def _land(state: State, dice: Dice, plane: FlightView) -> Events:
    if not needs_a_landing_roll(plane):
        yield from arrive(state, plane, None)
        return
    controls = plane.airframe.having("controls")
    trouble = trouble_of(plane)
    cause = controls[0].id if controls else trouble.cause if trouble else None
    blame = Blame("landing", cause, plane.flyer.harm)
    yield from land_at_airfield(state, dice, plane, blame, glide=False)
