"""Ground units, the passes that aircraft make at them, and their anti-aircraft fire."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Meta

from tracker.core.ask import Ask, Flyer, Override, Reason, Spelling
from tracker.core.command import Command, Events, Run, unless_overridden
from tracker.core.dice.roll import GM
from tracker.core.dice.rolling import Dice
from tracker.core.errors import Refused
from tracker.core.event import AircraftId, Event, PilotId
from tracker.core.limits import Name
from tracker.core.names import name_of, surname_of
from tracker.core.remedy import Advice, Draft
from tracker.core.state import State
from tracker.gamelib.miniatures.flights import check_hostile
from tracker.gamelib.miniatures.ground import camp_of, check_room_for
from tracker.gamelib.miniatures.handfuls import NO_DICE, parse_die, parse_handful, written
from tracker.games.fire_and_dice.rules.cards import Sides
from tracker.games.fire_and_dice.rules.damage import card_of, take_damage
from tracker.games.fire_and_dice.rules.raid import (
    NEXT_TURN,
    Altitude,
    Emplacement,
    Pass,
    UnitId,
    emplacement,
    raider,
    station_of,
    the_raid,
    turn_number,
)
from tracker.games.fire_and_dice.rules.rulebook import LOW_FLAK_RANGE
from tracker.games.fire_and_dice.rules.turns import AltitudeReached, ready_to_act, turn_under_way
from tracker.games.fire_and_dice.rules.volleys import ROLLS, roll_volley, told
from tracker.squadron.model.sortie import Camp, Flight, flight_of


class GroundUnitPlaced(Event, frozen=True):
    category = "action"
    public = True

    name: str
    side: str
    camp: Camp
    duck: int
    strength: int
    weapons: str
    reach: Altitude

    def fold(self, state: State) -> None:
        figures = (self.duck, self.strength, self.weapons, self.reach)
        unit = Emplacement(state.seq, self.name, self.side, self.camp, *figures)
        the_raid(state).units.append(unit)

    def words(self, state: State) -> str:
        guns = f", anti-aircraft {self.weapons} up to {self.reach} altitude"
        return (
            f"{self.name} ({self.side}) is on the table: Duck & Cover d{self.duck},"
            f" strength {self.strength}{'' if self.weapons == NO_DICE else guns}"
        )


class PassBegun(Event, frozen=True):
    pilot: PilotId
    aircraft: AircraftId
    unit: int | None
    name: str | None

    owned_by = "pilot"
    category = "action"
    public = True

    def fold(self, state: State) -> None:
        station = station_of(state, self.aircraft)
        station.run, station.acted = Pass(state.seq, self.unit), turn_number(state)
        station.patrolling, station.pursuing = False, None

    def words(self, state: State) -> str:
        return f"{surname_of(state, self.pilot)} begins a pass at {self.name or 'the ground'}"


class PassCompleted(Event, frozen=True):
    """An aircraft ends its ground attack.

    With no `duck` roll, the target is not one that is kept here, or was already destroyed.
    """

    pilot: PilotId
    aircraft: AircraftId
    unit: int | None
    name: str | None
    scores: tuple[int, ...]
    duck: int | None
    damage: int
    destroyed: bool
    cause: int

    owned_by = "pilot"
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


class FlakFired(Event, frozen=True):
    target: AircraftId
    unit: int
    name: str
    altitude: Altitude
    range: int | None
    scores: tuple[int, ...]
    duck: int
    damage: int
    cause: int

    owned_by = "target"
    category = "action"
    public = True

    def fold(self, state: State) -> None:
        emplacement(state, self.unit).fired = turn_number(state)

    def words(self, state: State) -> str:
        away = "" if self.range is None else f", {self.range:,} away"
        return (
            f"{self.name} fires at {name_of(state, self.target)} ({self.altitude}{away}):"
            f" {told(self.scores, self.duck, self.damage)}"
        )


_ONE_DIE = Spelling(
    read=lambda state, text: parse_die(text), write=lambda state, sides: f"d{sides}", as_text=True
)


class PlaceUnit(Command, frozen=True):
    """Place a ground target or an anti-aircraft unit."""

    verb = "fire-and-dice unit"
    title = "Place a ground unit"
    noun = "new ground unit"
    button = "Place"
    shown_on = ("board",)
    conduct = "play"

    name: Name
    side: Annotated[Name, Ask("Whose unit it is.", flag="--side")]
    duck: Annotated[
        Sides,
        _ONE_DIE,
        Ask("Its Duck & Cover.", label="Duck & Cover die, by its sides", metavar="DIE"),
    ] = 6
    strength: Annotated[
        int,
        Meta(ge=1, le=1000),
        Ask("The damage that destroys it.", label="Damage that destroys it"),
    ] = 3
    weapons: Annotated[
        Name,
        Ask(
            "Its anti-aircraft dice, like 2d8.",
            label="Anti-aircraft dice, like 2d6",
            metavar="DICE",
        ),
    ] = NO_DICE
    reach: Annotated[
        Altitude,
        Ask("How high those guns reach.", label="Highest altitude it reaches"),
    ] = "low"

    def decide(self, state: State, dice: Dice) -> Events:
        check_room_for(self.name, the_raid(state).units)
        camp, weapons = camp_of(state, self.side), written(parse_handful(self.weapons))
        yield GroundUnitPlaced(
            name=self.name,
            side=self.side,
            camp=camp,
            duck=self.duck,
            strength=self.strength,
            weapons=weapons,
            reach=self.reach,
        )

    def result(self, state: State, events: Sequence[Event]) -> dict[str, Any]:
        return {"id": the_raid(state).units[-1].id, "name": self.name}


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
        unit = None if self.unit is None else _standing(state, self.unit)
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
            volley = roll_volley(
                state=state,
                dice=dice,
                firer=flight.pilot,
                weapons=load,
                target=GM,
                duck=unit.duck,
                cause=run.id,
            )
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


class FireFlak(Command, frozen=True):
    """An anti-aircraft unit fires.

    It drives nobody off. Without a range, the GM vouches that the target is in reach. The rolls are
    gm.weapons and duck. With --json the result has damage and destroyed.
    """

    verb = "fire-and-dice flak"
    title = "Anti-aircraft fire"
    noun = "anti-aircraft fire"
    button = "Fire"
    shown_on = ("board",)
    conduct = "play"
    purposes = ROLLS

    unit: UnitId
    target: Flyer
    range: Annotated[
        Annotated[int, Meta(ge=0, le=100_000)] | None, Ask("At low altitude, it may be up to 36.")
    ] = None
    reason: Override = None

    def decide(self, state: State, dice: Dice) -> Events:
        flight, unit = raider(state, self.target), _standing(state, self.unit)
        check_hostile(state, flight, unit)
        if unit.weapons == NO_DICE:
            raise Refused(f"{unit.name} has no anti-aircraft weapons: choose another unit.")
        yield from turn_under_way(state)
        if bar := bar_to_flak(state, unit, flight, self.range):
            yield from unless_overridden(bar, self.reason)
        altitude, duck = station_of(state, flight.aircraft).altitude, card_of(state, flight).duck
        if volley := roll_volley(
            state=state,
            dice=dice,
            firer=GM,
            weapons=unit.weapons,
            target=flight.pilot,
            duck=duck,
            cause=None,
        ):
            yield FlakFired(
                target=flight.aircraft,
                unit=unit.id,
                name=unit.name,
                altitude=altitude,
                range=self.range,
                scores=volley.scores,
                duck=volley.duck,
                damage=volley.damage,
                cause=volley.cause,
            )
            yield from take_damage(state, flight, volley.damage, None, state.seq)

    def result(self, state: State, events: Sequence[Event]) -> dict[str, Any]:
        fired = next(event for event in events if isinstance(event, FlakFired))
        return {"damage": fired.damage, "destroyed": not flight_of(state, self.target).flying}


def can_attack_the_ground(state: State, flight: Flight) -> bool:
    card = card_of(state, flight)
    return bool(parse_handful(card.bombs or card.weapons))


def bar_to_flak(state: State, unit: Emplacement, target: Flight, range: int | None) -> str | None:
    high = station_of(state, target.aircraft).altitude == "high"
    if high and unit.reach == "low":
        return f"{unit.name} cannot reach high altitude"
    if not high and range is not None and range > LOW_FLAK_RANGE:
        return f"At low altitude, anti-aircraft fire reaches {LOW_FLAK_RANGE} and not {range:,}"
    if unit.fired == turn_number(state):
        return Advice(f"{unit.name} has fired", NEXT_TURN)
    return None


def _standing(state: State, id: int) -> Emplacement:
    unit = emplacement(state, id)
    if unit.destroyed:
        raise Refused(f"{unit.name} is destroyed: choose another unit.")
    return unit
