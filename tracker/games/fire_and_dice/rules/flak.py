"""Anti-aircraft fire."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Meta

from tracker.core.ask import Ask, Flyer, Override
from tracker.core.command import Command, Events, unless_overridden
from tracker.core.dice.roll import GM
from tracker.core.dice.rolling import Dice
from tracker.core.errors import Refused
from tracker.core.event import AircraftId, Event
from tracker.core.names import name_of
from tracker.core.remedy import Advice
from tracker.core.state import State
from tracker.gamelib.miniatures.flights import check_hostile
from tracker.gamelib.miniatures.handfuls import NO_DICE
from tracker.games.fire_and_dice.rules.damage import card_of, take_damage
from tracker.games.fire_and_dice.rules.ground_units import standing_unit
from tracker.games.fire_and_dice.rules.raid import (
    NEXT_TURN,
    Altitude,
    Emplacement,
    UnitId,
    emplacement,
    raider,
    station_of,
    turn_number,
)
from tracker.games.fire_and_dice.rules.rulebook import LOW_FLAK_RANGE
from tracker.games.fire_and_dice.rules.turns import turn_under_way
from tracker.games.fire_and_dice.rules.volleys import ROLLS, roll_volley, told
from tracker.squadron.model.sortie import Flight, flight_of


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
        flight, unit = raider(state, self.target), standing_unit(state, self.unit)
        check_hostile(state, flight, unit)
        if unit.weapons == NO_DICE:
            raise Refused(f"{unit.name} has no anti-aircraft weapons: choose another unit.")
        yield from turn_under_way(state)
        if bar := bar_to_flak(state, unit, flight, self.range):
            yield from unless_overridden(bar, self.reason)
        altitude, duck = station_of(state, flight.aircraft).altitude, card_of(state, flight).duck
        if volley := roll_volley(state, dice, GM, unit.weapons, flight.pilot, duck, cause=None):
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


def bar_to_flak(state: State, unit: Emplacement, target: Flight, range: int | None) -> str | None:
    high = station_of(state, target.aircraft).altitude == "high"
    if high and unit.reach == "low":
        return f"{unit.name} cannot reach high altitude"
    if not high and range is not None and range > LOW_FLAK_RANGE:
        return f"At low altitude, anti-aircraft fire reaches {LOW_FLAK_RANGE} and not {range:,}"
    if unit.fired == turn_number(state):
        return Advice(f"{unit.name} has fired", NEXT_TURN)
    return None
