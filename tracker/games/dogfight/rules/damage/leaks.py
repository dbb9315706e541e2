"""The fuel and oil counters, and the throttle."""

from collections.abc import Mapping
from typing import Annotated

from tracker.core.ask import Ask, Flyer, in_words
from tracker.core.command import Command, Events
from tracker.core.dice.purpose import Purpose
from tracker.core.dice.rolling import Dice
from tracker.core.errors import NothingToDo
from tracker.core.names import name_of, surname_of
from tracker.core.phrasing import counted
from tracker.core.revision import revised, since
from tracker.core.rulebook import Modifier
from tracker.core.state import State
from tracker.gamelib.events import AircraftEvent, FlightEvent
from tracker.games.dogfight.rules import rulebook
from tracker.games.dogfight.rules.airframe import Defect, EngineChanged, OilCounted
from tracker.games.dogfight.rules.damage.loss import Blame, abandon, come_down
from tracker.games.dogfight.rules.fight import the_fight
from tracker.games.dogfight.rules.home.journey import CourseChosen
from tracker.games.dogfight.rules.home.route import Course
from tracker.games.dogfight.rules.plane import AircraftView, FlightView, plane_aloft
from tracker.squadron.model.sortie import sortie_under_way


class FuelCounted(AircraftEvent, frozen=True):
    category = "routine"

    rounds_left: int
    cause: int

    def fold(self, state: State) -> None:
        the_fight(state).enter(self.aircraft).fuel_rounds_left = self.rounds_left

    def words(self, state: State) -> str:
        name = name_of(state, self.aircraft)
        if not self.rounds_left:
            return f"{name} is out of fuel to fight with, and leaves as the next round begins"
        return f"{name} has fuel for {counted(self.rounds_left, 'more round')}"


class ThrottleSet(FlightEvent, frozen=True):
    category = "action"

    half: bool

    def fold(self, state: State) -> None:
        the_fight(state).enter(self.aircraft).throttled = self.half

    def words(self, state: State) -> str:
        move = "throttles back to half speed" if self.half else "opens the throttle"
        return f"{surname_of(state, self.pilot)} {move}"


class Throttle(Command, frozen=True):
    """Throttle back to spare a leaking engine, or open up."""

    verb = "throttle"
    title = "Throttle"
    noun = "throttle"
    button = "Set"
    shown_on = ("board",)
    conduct = "play"

    pilot: Flyer
    half: Annotated[bool, in_words({"half": True, "full": False}), Ask(label="Half throttle")]

    def decide(self, state: State, dice: Dice) -> Events:
        plane = plane_aloft(state, self.pilot)
        if not plane.flight.flying:
            yield from self._on_the_way_home(plane)
            return
        if plane.flyer.throttled == self.half:
            raise NothingToDo(
                f"{plane.name} is already at {'half' if self.half else 'full'} throttle."
            )
        yield ThrottleSet(plane.pilot.id, plane.id, self.half)

    def _on_the_way_home(self, plane: FlightView) -> Events:
        """There the throttle is part of the course."""
        before = plane.flyer.course
        course = Course("nurse" if self.half else "race", bool(before and before.divert))
        if course != before:
            yield CourseChosen(plane.pilot.id, plane.id, course)


def start_losing_fuel(dice: Dice, plane: FlightView, leak: int) -> Events:
    """A second leak keeps the lower counter."""
    roll = dice.roll(plane.pilot.id, rulebook.FUEL, cause=leak)
    rounds, before = max(roll.result, 0), _running_counter(plane.state, plane)
    yield FuelCounted(plane.id, rounds if before is None else min(rounds, before), roll.seq)


@revised(2, was=f"{rulebook.REVISION_1}:running_counter")
def _running_counter(state: State, plane: FlightView) -> int | None:
    """The counter of an earlier leak that is still open."""
    return plane.flyer.fuel_rounds_left if len(plane.airframe.having("fuel-leak")) > 1 else None


@since(2, before=None)
def bar_to_return(state: State, plane: FlightView) -> str | None:
    """One who has no fuel left to fight with must return to base."""
    flyer = the_fight(state).flyers.get(plane.id)
    if flyer and flyer.fuel_rounds_left == 0 and plane.airframe.having("fuel-leak"):
        return f"{plane.name} is short of fuel, and must return to base"
    return f"{plane.name} is already on the way home" if plane.journey else None


def fuel_rounds_left(machine: AircraftView) -> int | None:
    return machine.flyer.fuel_rounds_left if machine.airframe.having("fuel-leak") else None


def oil_leaks(machine: AircraftView) -> list[tuple[int, int, Defect]]:
    """Each running engine that leaks: its index, its counter and the leak."""
    engines = machine.airframe.engines
    return [
        (leak.part, engines[leak.part].oil_rounds or 0, leak)
        for leak in machine.airframe.having("oil-leak")
        if leak.part is not None and engines[leak.part].state == "running"
    ]


def overheating(rounds: int, leak: int | None = None) -> Modifier:
    return rulebook.OVERHEATING(-(rounds // 2), leak)


def tick_counters(plane: FlightView) -> Events:
    if left := fuel_rounds_left(plane):
        yield FuelCounted(plane.id, left - 1, plane.airframe.having("fuel-leak")[0].id)
    yield from count_oil(plane)


def count_oil(plane: FlightView) -> Events:
    for engine, rounds, leak in oil_leaks(plane):
        yield OilCounted(plane.id, engine, rounds + 1, leak.id)


def strain_engines(state: State, dice: Dice, plane: FlightView, oil: Purpose) -> Events:
    """At full throttle a leaking engine may overheat, more likely every second round."""
    for engine, rounds, leak in [] if plane.flyer.throttled else oil_leaks(plane):
        heat = overheating(rounds, leak.id)
        roll = dice.check(plane.pilot.id, oil, plane.design.ht, heat, cause=leak.id)
        if roll.critical_failure:
            yield EngineChanged(plane.id, engine, "burning", roll.seq)
            blame = Blame("oil", state.seq, who_holed(plane, [leak]))
            yield from abandon(state, dice, plane, "engine fire", blame)
            return
        if roll.failure:
            yield EngineChanged(plane.id, engine, "stalled", roll.seq)
    if not plane.engines_running:
        harm = who_holed(plane, plane.airframe.having("oil-leak"))
        yield from come_down(state, dice, plane, Blame("oil", state.seq, harm))


def who_holed(plane: FlightView, leaks: list[Defect]) -> Mapping[int, int]:
    """R: a leak from an earlier sortie earns nobody a victory."""
    sortie = sortie_under_way(plane.state).id
    shooters = (leak.shooter for leak in leaks if leak.sortie == sortie)
    return {shooter: plane.flyer.harm.get(shooter, 0) for shooter in shooters if shooter}
