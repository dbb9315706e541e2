"""Turns, and the moves that roll no dice: patrolling, changing altitude and going home."""

from typing import Literal

from tracker.core.ask import Flyer, Reason
from tracker.core.command import Command, Events, Run, unless_overridden
from tracker.core.dice.rolling import Dice
from tracker.core.errors import NothingToDo
from tracker.core.names import name_of, surname_of
from tracker.core.remedy import Advice, Draft
from tracker.core.state import State
from tracker.gamelib.events import AircraftEvent, FlightEvent
from tracker.gamelib.miniatures.flights import airborne, flying, gone_home
from tracker.games.fire_and_dice.rules.damage import card_of
from tracker.games.fire_and_dice.rules.raid import (
    NEXT_TURN,
    Altitude,
    Station,
    has_acted,
    raider,
    station_of,
    the_raid,
    turn_number,
)
from tracker.squadron.model.sortie import Flight
from tracker.squadron.model.sortie_events import RoundBegan


class StationTaken(AircraftEvent, frozen=True):
    altitude: Altitude

    category = "action"
    public = True

    def fold(self, state: State) -> None:
        the_raid(state).stations[self.aircraft] = Station(self.altitude)

    def words(self, state: State) -> str:
        return f"{name_of(state, self.aircraft)} arrives at {self.altitude} altitude"


class AltitudeReached(FlightEvent, frozen=True):
    """An aircraft changes altitude. Only a move by `choice` takes the aircraft's action."""

    altitude: Altitude
    why: Literal["choice", "pursuit", "attack"]

    category = "action"
    public = True

    def fold(self, state: State) -> None:
        station = station_of(state, self.aircraft)
        station.altitude, station.pursuing = self.altitude, None
        if self.why == "choice":
            station.acted, station.patrolling = turn_number(state), False

    def words(self, state: State) -> str:
        move = "climbs" if self.altitude == "high" else "comes down"
        why = {"choice": "", "pursuit": " in pursuit", "attack": " to attack"}[self.why]
        return f"{surname_of(state, self.pilot)} {move} to {self.altitude} altitude{why}"


class PatrolBegun(FlightEvent, frozen=True):
    category = "action"
    public = True

    def fold(self, state: State) -> None:
        station = station_of(state, self.aircraft)
        station.acted, station.patrolling = turn_number(state), True

    def words(self, state: State) -> str:
        return f"{surname_of(state, self.pilot)} goes on patrol, ready to intercept"


class PassLost(FlightEvent, frozen=True):
    cause: int

    category = "action"
    public = True

    def fold(self, state: State) -> None:
        station_of(state, self.aircraft).run = None

    def words(self, state: State) -> str:
        return f"{surname_of(state, self.pilot)} loses the pass: no ground attack this turn"


class BeginRaidTurn(Command, frozen=True):
    """Begin the next turn. Pursuers climb after their quarry."""

    verb = "fire-and-dice turn"
    noun = "new turn"
    conduct = "play"

    reason: Reason = None

    def decide(self, state: State, dice: Dice) -> Events:
        the_raid(state)
        for flight in flying(state):
            yield from _unless_committed(state, flight, self.reason)
        yield from _new_turn(state)


class BeginPatrol(Command, frozen=True):
    """A fighter loiters, ready to intercept."""

    verb = "fire-and-dice patrol"
    title = "Patrol"
    noun = "patrol"
    conduct = "play"

    pilot: Flyer
    reason: Reason = None

    def decide(self, state: State, dice: Dice) -> Events:
        flight = raider(state, self.pilot)
        if card_of(state, flight).role != "fighter":
            yield from unless_overridden("Only a fighter flies a patrol", self.reason)
        if station_of(state, flight.aircraft).patrolling:
            raise NothingToDo(f"{surname_of(state, flight.pilot)} is already on patrol.")
        yield from ready_to_act(state, flight, self.reason)
        yield PatrolBegun(flight.pilot, flight.aircraft)


class ChangeAltitude(Command, frozen=True):
    """Climb off the table, or come down over it."""

    verb = "fire-and-dice altitude"
    title = "Change altitude"
    noun = "change of altitude"
    conduct = "play"

    pilot: Flyer
    altitude: Altitude
    reason: Reason = None

    def decide(self, state: State, dice: Dice) -> Events:
        flight = raider(state, self.pilot)
        station = station_of(state, flight.aircraft)
        if station.altitude == self.altitude:
            raise NothingToDo(f"{surname_of(state, flight.pilot)} is already {self.altitude}.")
        yield from _unless_committed(state, flight, self.reason)
        yield from ready_to_act(state, flight, self.reason)
        if station.altitude != self.altitude:
            yield AltitudeReached(flight.pilot, flight.aircraft, self.altitude, "choice")


class LeaveRaid(Command, frozen=True):
    """Head for home."""

    verb = "fire-and-dice leave"
    noun = "leaving the fight"
    conduct = "play"

    pilot: Flyer
    reason: Reason = None

    def decide(self, state: State, dice: Dice) -> Events:
        flight = raider(state, self.pilot)
        yield from _unless_committed(state, flight, self.reason)
        yield gone_home(flight, self.reason)


def on_a_pass(state: State) -> list[Flight]:
    return [flight for flight in flying(state) if station_of(state, flight.aircraft).run]


def turn_under_way(state: State) -> Events:
    if not turn_number(state):
        yield from _new_turn(state)


def ready_to_act(state: State, flight: Flight, reason: str | None) -> Events:
    """R: each aircraft acts once a turn. Once all have, the next action begins a new turn."""
    all_done = all(has_acted(state, each) for each in flying(state)) and not on_a_pass(state)
    if not turn_number(state) or (all_done and reason is None):
        yield from _new_turn(state)
    if has_acted(state, flight):
        name = surname_of(state, flight.pilot)
        bar = Advice(f"{name} has acted", NEXT_TURN)
        yield from unless_overridden(bar, reason)


def _unless_committed(state: State, flight: Flight, reason: str | None) -> Events:
    if station_of(state, flight.aircraft).run:
        name = surname_of(state, flight.pilot)
        strike = Draft("fire-and-dice strike", {"pilot": flight.pilot})
        bar = Advice(f"{name} is committed to a pass", Run("complete it", strike))
        yield from unless_overridden(bar, reason)
        yield PassLost(flight.pilot, flight.aircraft, state.seq)


def _new_turn(state: State) -> Events:
    yield RoundBegan(turn_number(state) + 1, "turn")
    for flight in flying(state):
        station = station_of(state, flight.aircraft)
        if station.pursuing and station.altitude == "low" and airborne(state, station.pursuing):
            yield AltitudeReached(flight.pilot, flight.aircraft, "high", "pursuit")
