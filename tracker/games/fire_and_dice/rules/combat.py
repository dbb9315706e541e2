"""Aircraft against aircraft: both fire at once, and the one that is hurt more is driven off."""

from collections.abc import Generator, Sequence
from typing import Annotated, Any, ClassVar

from tracker.core.ask import Ask, Flyer, Override
from tracker.core.command import Command, Events, Page, Run, unless_overridden
from tracker.core.dice.rolling import Dice
from tracker.core.event import AircraftId, Event, PilotId
from tracker.core.names import name_of, surname_of
from tracker.core.remedy import Advice
from tracker.core.state import State
from tracker.gamelib.events import FlightEvent
from tracker.gamelib.miniatures.flights import foe_of
from tracker.games.fire_and_dice.rules.damage import DamageMarked, card_of, take_damage
from tracker.games.fire_and_dice.rules.raid import has_acted, raider, station_of, turn_number
from tracker.games.fire_and_dice.rules.turns import (
    AltitudeReached,
    BeginPatrol,
    PassLost,
    ready_to_act,
    turn_under_way,
)
from tracker.games.fire_and_dice.rules.volleys import ROLLS, roll_volley, told
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sortie import Flight, flight_of


class AircraftEngaged(Event, frozen=True):
    """One aircraft attacks another.

    R: fighting takes the turn's action of both, and ends a patrol. Evading does not.
    """

    attacker: PilotId
    defender: PilotId
    intercepted: bool
    evading: bool

    owned_by = "attacker"
    category = "action"
    public = True

    def fold(self, state: State) -> None:
        for pilot in (self.attacker,) if self.evading else (self.attacker, self.defender):
            station = station_of(state, flight_of(state, pilot).aircraft)
            station.acted, station.patrolling, station.pursuing = turn_number(state), False, None

    def words(self, state: State) -> str:
        return (
            f"{surname_of(state, self.attacker)} {'intercepts' if self.intercepted else 'engages'}"
            f" {surname_of(state, self.defender)}{', who evades' if self.evading else ''}"
        )


class VolleyFired(Event, frozen=True):
    shooter: PilotId
    target: AircraftId
    scores: tuple[int, ...]
    duck: int
    hits: int
    damage: int
    cause: int

    owned_by = "shooter"
    category = "action"
    public = True

    def fold(self, state: State) -> None:
        record = state.get(Pilot, self.shooter).record
        record.bursts += 1
        record.hits += self.hits

    def words(self, state: State) -> str:
        return (
            f"{surname_of(state, self.shooter)} fires at {name_of(state, self.target)}:"
            f" {told(self.scores, self.duck, self.damage)}"
        )


class DrivenOff(FlightEvent, frozen=True):
    """The loser of a combat is driven off.

    If it is `pursued`, the victor follows it up at the start of the next turn.
    """

    victor: PilotId
    pursued: bool
    cause: int

    category = "action"
    public = True
    grave = True

    def fold(self, state: State) -> None:
        station = station_of(state, self.aircraft)
        station.altitude, station.pursuing = "high", None
        if self.pursued:
            station_of(state, flight_of(state, self.victor).aircraft).pursuing = self.pilot

    def words(self, state: State) -> str:
        return (
            f"{surname_of(state, self.pilot)} is driven off to high altitude by"
            f" {surname_of(state, self.victor)}"
            f"{', who will pursue next turn' if self.pursued else ''}"
        )


class EngageAircraft(Command, frozen=True):
    """Two aircraft fire at each other at once.

    An attacker on patrol intercepts, which it can do even though it has acted. Each rolls weapons
    and duck. With --json the result has damage, driven_off, destroyed and pass_lost.
    """

    verb = "fire-and-dice engage"
    title = "Engage"
    noun = "engagement"
    shown_on: ClassVar[tuple[Page, ...]] = ("board",)
    conduct = "play"
    purposes = ROLLS

    attacker: Flyer
    defender: Flyer
    evade: Annotated[
        bool,
        Ask(
            "A bomber that is attacked holds its fire and keeps its pass.",
            label="The defender evades",
        ),
    ] = False
    reason: Override = None

    def decide(self, state: State, dice: Dice) -> Events:
        attacker = raider(state, self.attacker)
        defender = foe_of(state, attacker, self.defender)
        if self.evade and card_of(state, defender).role == "fighter":
            rule = f"{name_of(state, defender.aircraft)} is a fighter, and fighters must engage"
            yield from unless_overridden(rule, self.reason)
        intercepted = yield from self._set_out(state, attacker)
        altitude = station_of(state, defender.aircraft).altitude
        if station_of(state, attacker.aircraft).altitude != altitude:
            yield AltitudeReached(attacker.pilot, attacker.aircraft, altitude, "attack")
        fighting = [attacker] if self.evade else [attacker, defender]
        spoiled = [flight for flight in fighting if _has_a_pass(state, flight)]
        yield AircraftEngaged(attacker.pilot, defender.pilot, intercepted, self.evade)
        met = state.seq
        # Both volleys are rolled before either does its damage, since they are simultaneous.
        dealt, first = yield from _fire(state, dice, attacker, defender, met)
        taken, second = 0, met
        if not self.evade:
            taken, second = yield from _fire(state, dice, defender, attacker, met)
        yield from take_damage(state, defender, dealt, attacker.pilot, first)
        yield from take_damage(state, attacker, taken, defender.pilot, second)
        if dealt > taken and not self.evade:
            yield from _drive_off(state, defender, attacker, first)
        elif taken > dealt:
            yield from _drive_off(state, attacker, defender, second)
        yield from (PassLost(each.pilot, each.aircraft, met) for each in spoiled if each.flying)

    def result(self, state: State, events: Sequence[Event]) -> dict[str, Any]:
        flights = [flight_of(state, self.attacker), flight_of(state, self.defender)]
        taken = {each.aircraft: each.points for each in events if isinstance(each, DamageMarked)}
        driven = [name_of(state, each.pilot) for each in events if isinstance(each, DrivenOff)]
        return {
            "damage": {name_of(state, each.pilot): taken.get(each.aircraft, 0) for each in flights},
            "driven_off": driven[0] if driven else None,
            "destroyed": [name_of(state, each.pilot) for each in flights if not each.flying],
            "pass_lost": [name_of(state, e.pilot) for e in events if isinstance(e, PassLost)],
        }

    def _set_out(self, state: State, attacker: Flight) -> Generator[Event, None, bool]:
        """Returns whether it is an interception."""
        if station_of(state, attacker.aircraft).patrolling:
            return True
        yield from ready_to_act(state, attacker, self.reason)
        return False


class InterceptFromPatrol(EngageAircraft, frozen=True):
    """A fighter on patrol interrupts an enemy, and engages it.

    It may do so even though it has acted. The rolls and the result are those of `engage`.
    """

    verb = "fire-and-dice intercept"
    title = "Intercept"
    noun = "interception"
    shown_on = ()

    def _set_out(self, state: State, attacker: Flight) -> Generator[Event, None, bool]:
        if not station_of(state, attacker.aircraft).patrolling:
            name = surname_of(state, attacker.pilot)
            bar = Advice(
                f"{name} can intercept only from a patrol",
                Run("begin one", BeginPatrol(attacker.pilot)),
            )
            yield from unless_overridden(bar, self.reason)
        yield from turn_under_way(state)
        return True


def _has_a_pass(state: State, flight: Flight) -> bool:
    """It has begun one, or is a bomber over the table that has yet to act this turn."""
    station = station_of(state, flight.aircraft)
    bomber = card_of(state, flight).role != "fighter"
    waiting = bomber and station.altitude == "low" and not has_acted(state, flight)
    return bool(station.run) or waiting


def _fire(
    state: State, dice: Dice, firer: Flight, target: Flight, cause: int
) -> Generator[Event, None, tuple[int, int]]:
    """Returns the damage, and the event that tells of it."""
    weapons, duck = card_of(state, firer).weapons, card_of(state, target).duck
    volley = roll_volley(state, dice, firer.pilot, weapons, target.pilot, duck, cause)
    if volley:
        yield VolleyFired(firer.pilot, target.aircraft, *volley)
    return volley.damage if volley else 0, state.seq


def _drive_off(state: State, loser: Flight, victor: Flight, cause: int) -> Events:
    """R: only a fighter pursues."""
    if loser.flying:
        low = station_of(state, victor.aircraft).altitude == "low"
        pursued = victor.flying and low and card_of(state, victor).role == "fighter"
        yield DrivenOff(loser.pilot, loser.aircraft, victor.pilot, pursued, cause)
