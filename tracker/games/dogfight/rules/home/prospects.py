"""The exact odds of each way home, and the one that standing orders take. It follows `legs`."""

from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import Literal, NamedTuple

from tracker.core.dice.odds import chances
from tracker.games.dogfight.rules import rulebook
from tracker.games.dogfight.rules.damage.coming_down import (
    HOME,
    Prospect,
    by_airfield_landing,
    by_forced_landing,
    by_parachute,
    coming_down,
    mixed,
)
from tracker.games.dogfight.rules.damage.leaks import fuel_rounds_left, oil_leaks, overheating
from tracker.games.dogfight.rules.damage.wounds import chance_to_stay_conscious
from tracker.games.dogfight.rules.home.route import Course, Pace
from tracker.games.dogfight.rules.home.trouble import (
    BOUNCED,
    FUEL_FOR_A_SLOW_LEG,
    found_on,
    is_lame,
    journey_ahead,
    needs_a_landing_roll,
    wingman_of,
)
from tracker.games.dogfight.rules.plane import FlightView
from tracker.games.dogfight.rules.standing.orders import BailOutOrder, orders_of
from tracker.squadron.model.sortie import sortie_under_way

Way = Course | Literal["put-down", "bail-out"]
# What an aircraft at the nearer field is worth less than one at base, as in `Prospect.worth`.
_COST_OF_DIVERTING = 0.02

_WAYS_DOWN: dict[BailOutOrder, list[Way]] = {
    "best": ["put-down", "bail-out"],
    "always": ["bail-out"],
    "never": ["put-down"],
}


class _Stage(NamedTuple):
    """How things stand before a leg. `leaks` are the oil counters of the engines that run."""

    flown: int
    engines: int
    leaks: tuple[int, ...]
    reserve: int | None


def courses_open(plane: FlightView) -> list[Course]:
    """Only an oil leak is a reason to fly slowly."""
    journey = journey_ahead(plane)
    paces: tuple[Pace, ...] = ("race", "nurse") if oil_leaks(plane) else ("race",)
    field_ahead = journey.flown < journey.route.field < journey.route.miles
    goals = (False, True) if field_ahead else (False,)
    return [Course(pace, divert) for divert in goals for pace in paces]


def prospect_of(plane: FlightView, way: Way, wingman: FlightView | None = None) -> Prospect:
    """The chances if it keeps to one way throughout, with its present wingman or another."""
    if isinstance(way, Course):
        return _Flying(plane, way, wingman or wingman_of(plane)).from_here()
    return (by_parachute if way == "bail-out" else by_forced_landing)(plane, plane.ground_below)


def way_taken(plane: FlightView) -> Way:
    """The pilot's own choice, or else the best that standing orders allow, chosen leg by leg."""
    open_courses = courses_open(plane)
    if chosen := plane.flyer.course:
        can_divert = any(course.divert for course in open_courses)
        return Course(chosen.pace, chosen.divert and can_divert)
    orders = orders_of(plane.state, plane.pilot.id)
    pace = "race" if orders.way_home == "best" and not orders.throttle_back else orders.way_home
    ways: list[Way] = [*([c for c in open_courses if pace in ("best", c.pace)] or open_courses)]
    ways += _WAYS_DOWN[orders.bail_out]

    def worth(way: Way) -> float:
        prospect, diverts = prospect_of(plane, way), isinstance(way, Course) and way.divert
        return round(prospect.worth - (_COST_OF_DIVERTING * prospect.home if diverts else 0), 9)

    return max(ways, key=worth)


class _Flying:
    def __init__(self, plane: FlightView, course: Course, wingman: FlightView | None) -> None:
        self._plane, self._nursed = plane, course.pace == "nurse"
        self._journey = journey_ahead(plane)
        route = self._route = self._journey.route
        self._goal = route.field if course.divert else route.miles
        self._shot_down = _fails_to_evade(plane) * (_fails_to_evade(wingman) if wingman else 1)
        self._from = cache(self._leg)
        self._by_parachute = cache(lambda ground: by_parachute(plane, ground))
        self._coming_down = cache(lambda ground: coming_down(plane, ground))
        self._glide_in = cache(lambda: by_airfield_landing(plane, glide=True))

    def from_here(self) -> Prospect:
        plane = self._plane
        leaks = tuple(rounds for _, rounds, _ in oil_leaks(plane))
        stage = _Stage(self._journey.flown, plane.engines_running, leaks, fuel_rounds_left(plane))
        return self._from(stage)

    def _leg(self, stage: _Stage) -> Prospect:
        plane, camp = self._plane, self._plane.flight.camp
        if stage.flown >= self._goal:
            return by_airfield_landing(plane, glide=False) if needs_a_landing_roll(plane) else HOME
        halvings = self._nursed + is_lame(plane, stage.engines)
        flown = min(stage.flown + self._route.leg(halvings), self._goal)
        reserve = stage.reserve
        if halvings and reserve is not None:
            reserve -= FUEL_FOR_A_SLOW_LEG
            if reserve < 0:
                return self._gliding(flown)
        found = found_on(plane, self._route.ground_at(stage.flown, camp)) if halvings else None
        weather = sortie_under_way(plane.state).briefing.penalty
        caught = 0.0 if found is None else chances(found + weather).success * self._shot_down
        jump = self._by_parachute(self._route.ground_at(flown, camp))
        leaks = tuple(rounds + 1 for rounds in stage.leaks)
        onward = mixed(*self._engines(_Stage(flown, stage.engines, leaks, reserve), jump))
        return mixed((caught, jump), (1 - caught, onward))

    def _engines(self, stage: _Stage, fire: Prospect) -> Iterator[tuple[float, Prospect]]:
        """Each way in which the oil rolls can fall."""
        if self._nursed or not stage.leaks:
            yield 1.0, self._holding_on(stage)
            return
        plane = self._plane
        rolls = [plane.chances(rulebook.OIL, plane.design.ht, overheating(n)) for n in stage.leaks]
        unburnt = 0.0
        for running in product((True, False), repeat=len(rolls)):
            chance = 1.0
            for runs, roll in zip(running, rolls, strict=True):
                chance *= roll.success if runs else roll.failure
            leaks = tuple(rounds for runs, rounds in zip(running, stage.leaks, strict=True) if runs)
            after = stage._replace(engines=stage.engines - running.count(False), leaks=leaks)
            yield chance, self._holding_on(after)
            unburnt += chance
        yield 1 - unburnt, fire

    def _holding_on(self, stage: _Stage) -> Prospect:
        """The airframe's roll at 0 HP, and then the pilot's."""
        if not stage.engines:
            return self._gliding(stage.flown)
        plane = self._plane
        holds = awake = 1.0
        if plane.airframe.hp <= 0:
            holds = plane.chances(rulebook.AIRFRAME, plane.design.ht).success
        if plane.pilot.hp <= 0:
            awake = chance_to_stay_conscious(plane)
        return mixed((holds * awake, self._from(stage)), (1 - holds, self._gliding(stage.flown)))

    def _gliding(self, flown: int) -> Prospect:
        if flown == self._goal:
            return self._glide_in()
        return self._coming_down(self._route.ground_at(flown, self._plane.flight.camp))


def _fails_to_evade(plane: FlightView) -> float:
    skill = plane.pilot.profile.piloting + BOUNCED
    return 1 - plane.chances(rulebook.ESCAPE, skill, *plane.on_piloting()).success
