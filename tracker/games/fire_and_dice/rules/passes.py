"""An aircraft's pass at the ground, and the strike that completes it."""

from collections.abc import Sequence
from typing import Annotated, Any

from tracker.core.ask import Ask, Flyer, Reason
from tracker.core.command import Command, Events, Run
from tracker.core.dice.roll import GM
from tracker.core.dice.rolling import Dice
from tracker.core.errors import Refused
from tracker.core.event import Event
from tracker.core.names import name_of, surname_of
from tracker.core.remedy import Draft
from tracker.core.state import State
from tracker.gamelib.events import FlightEvent
from tracker.gamelib.miniatures.flights import check_hostile
from tracker.gamelib.miniatures.handfuls import parse_handful
from tracker.games.fire_and_dice.rules.damage import card_of
from tracker.games.fire_and_dice.rules.ground_units import standing_unit
from tracker.games.fire_and_dice.rules.raid import (
    Pass,
    UnitId,
    emplacement,
    raider,
    station_of,
    turn_number,
)
from tracker.games.fire_and_dice.rules.turns import AltitudeReached, ready_to_act
from tracker.games.fire_and_dice.rules.volleys import ROLLS, roll_volley, told
from tracker.squadron.model.sortie import Flight


class PassBegun(FlightEvent, frozen=True):
    unit: int | None
    name: str | None

    category = "action"
    public = True

    def fold(self, state: State) -> None:
        station = station_of(state, self.aircraft)
        station.run, station.acted = Pass(state.seq, self.unit), turn_number(state)
        station.patrolling, station.pursuing = False, None

    def words(self, state: State) -> str:
        return f"{surname_of(state, self.pilot)} begins a pass at {self.name or 'the ground'}"


class PassCompleted(FlightEvent, frozen=True):
    """An aircraft ends its ground attack.

    With no `duck` roll, the target is not one that is kept here, or was already destroyed.
    """

    unit: int | None
    name: str | None
    scores: tuple[int, ...]
    duck: int | None
    damage: int
    destroyed: bool
    cause: int

    category = "action"
    public = True

    def fold(self, state: State) -> None:
        station = station_of(state, self.aircraft)
        station.run, station.passes = None, station.passes + 1
        if self.unit:
            emplacement(state, self.unit).damage += self.damage

    def words(self, state: State) -> str:
        done = f"{surname_of(state, self.pilot)} completes the pass at {self.name or 'the ground'}"
        if self.duck is None:
            return done
        end = ", which destroys it" if self.destroyed else ""
        return f"{done}: {told(self.scores, self.duck, self.damage)}{end}"


class BeginPass(Command, frozen=True):
    """Begin a ground attack, which the enemy can interrupt.

    Patrols and guns have their chance before the strike.
    """

    verb = "fire-and-dice pass"
    noun = "pass"
    conduct = "play"

    pilot: Flyer
    unit: Annotated[
        UnitId | None,
        Ask("Without one, you resolve the attack yourself.", flag="--target", metavar="UNIT"),
    ] = None
    reason: Reason = None

    def decide(self, state: State, dice: Dice) -> Events:
        flight = raider(state, self.pilot)
        unit = None if self.unit is None else standing_unit(state, self.unit)
        if unit:
            check_hostile(state, flight, unit)
        if not can_attack_the_ground(state, flight):
            raise Refused(f"{name_of(state, flight.aircraft)} is unarmed: choose another aircraft.")
        yield from ready_to_act(state, flight, self.reason)
        if station_of(state, flight.aircraft).altitude == "high":
            yield AltitudeReached(flight.pilot, flight.aircraft, "low", "attack")
        yield PassBegun(flight.pilot, flight.aircraft, self.unit, unit.name if unit else None)


class CompletePass(Command, frozen=True):
    """Complete a pass: bomb or strafe its target.

    The rolls are weapons and gm.duck. With --json the result has damage and destroyed.
    """

    verb = "fire-and-dice strike"
    noun = "strike"
    conduct = "play"
    purposes = ROLLS

    pilot: Flyer

    def decide(self, state: State, dice: Dice) -> Events:
        flight = raider(state, self.pilot)
        run, card = station_of(state, flight.aircraft).run, card_of(state, flight)
        if run is None:
            name = surname_of(state, flight.pilot)
            begin = Draft(BeginPass.verb, {"pilot": flight.pilot})
            raise Refused(f"{name} is not on a pass", Run("begin one", begin))
        unit = emplacement(state, run.unit) if run.unit else None
        done = (flight.pilot, flight.aircraft, run.unit, unit.name if unit else None)
        load, volley = card.bombs or card.weapons, None
        if unit and not unit.destroyed:
            volley = roll_volley(state, dice, flight.pilot, load, GM, unit.duck, run.id)
        if unit and volley:
            razed = unit.damage + volley.damage >= unit.strength
            yield PassCompleted(
                *done, volley.scores, volley.duck, volley.damage, razed, volley.cause
            )
        else:
            yield PassCompleted(*done, (), None, 0, False, run.id)

    def result(self, state: State, events: Sequence[Event]) -> dict[str, Any]:
        done = next(event for event in events if isinstance(event, PassCompleted))
        return {"damage": done.damage, "destroyed": done.destroyed}


def can_attack_the_ground(state: State, flight: Flight) -> bool:
    card = card_of(state, flight)
    return bool(parse_handful(card.bombs or card.weapons))
