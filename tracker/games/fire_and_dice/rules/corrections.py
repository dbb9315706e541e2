"""The GM's word on an aircraft or a ground unit, with a reason."""

from typing import Annotated

from msgspec import Meta

from tracker.core.command import Command, Events
from tracker.core.dice.rolling import Dice
from tracker.core.errors import Refused
from tracker.core.event import AircraftId, Event
from tracker.core.limits import Note
from tracker.core.names import name_of
from tracker.core.state import State
from tracker.gamelib.miniatures.flights import airborne
from tracker.games.fire_and_dice.rules.cards import Card
from tracker.games.fire_and_dice.rules.damage import CardDamageSet, Carded, UnitCardWritten
from tracker.games.fire_and_dice.rules.raid import (
    Altitude,
    UnitId,
    emplacement,
    has_acted,
    raider,
    station_of,
    turn_number,
)
from tracker.games.fire_and_dice.rules.turns import turn_under_way
from tracker.squadron.model.sortie import Flight
from tracker.squadron.sorties.losses import bring_down

MOST_DAMAGE = 1_000
Damage = Annotated[int, Meta(ge=0, le=MOST_DAMAGE)]


class StationCorrected(Event, frozen=True):
    aircraft: AircraftId
    altitude: Altitude
    patrolling: bool
    acted: bool
    reason: str

    owned_by = "aircraft"
    category = "action"
    public = True

    def fold(self, state: State) -> None:
        station = station_of(state, self.aircraft)
        station.altitude, station.patrolling = self.altitude, self.patrolling
        station.acted = turn_number(state) if self.acted else None
        station.run, station.pursuing = None, None

    def words(self, state: State) -> str:
        return (
            f"By the GM's word, {name_of(state, self.aircraft)} is at {self.altitude} altitude"
            f"{' on patrol' if self.patrolling else ''},"
            f" and has {'acted' if self.acted else 'yet to act'}"
            f" ({self.reason})"
        )


class GroundDamageSet(Event, frozen=True):
    category = "action"
    public = True

    unit: int
    name: str
    before: int
    damage: int
    reason: str

    def fold(self, state: State) -> None:
        emplacement(state, self.unit).damage = self.damage

    def words(self, state: State) -> str:
        return f"{self.name}'s damage: {self.before} → {self.damage} ({self.reason})"


def set_card(carded: Carded, card: Card, reason: str) -> Events:
    if card != carded.card:
        card.check()
        yield UnitCardWritten(carded.id, card, reason)


def set_damage(carded: Carded, damage: int, reason: str) -> Events:
    if damage != carded.damage:
        yield CardDamageSet(carded.id, carded.damage, damage, reason)


def set_station(
    state: State,
    flight: Flight,
    reason: str,
    *,
    altitude: Altitude | None = None,
    patrolling: bool | None = None,
    acted: bool | None = None,
) -> Events:
    """Change what is given and keep the rest. Any change also ends a pass or a pursuit."""
    station, has = station_of(state, flight.aircraft), has_acted(state, flight)
    after = (
        altitude or station.altitude,
        station.patrolling if patrolling is None else patrolling,
        has if acted is None else acted,
    )
    if after != (station.altitude, station.patrolling, has):
        yield from turn_under_way(state)
        yield StationCorrected(flight.aircraft, *after, reason)


class CorrectCardedAircraft(Command, frozen=True):
    """Set several figures of an aircraft at once, by the same steps that `correct` takes."""

    verb = "fire-and-dice correct aircraft"
    title = "Correct an aircraft"
    line = "fire-and-dice correct"
    noun = "correction of an aircraft"
    conduct = "correction"

    aircraft: AircraftId
    reason: Note
    card: Card | None = None
    damage: Damage | None = None
    altitude: Altitude | None = None
    patrolling: bool | None = None
    acted: bool | None = None

    def decide(self, state: State, dice: Dice) -> Events:
        carded = state.get(Carded, self.aircraft)
        left = carded.left
        if (self.altitude, self.patrolling, self.acted) != (None, None, None):
            yield from set_station(
                state,
                raider(state, self.aircraft),
                self.reason,
                altitude=self.altitude,
                patrolling=self.patrolling,
                acted=self.acted,
            )
        if self.card:
            yield from set_card(carded, self.card, self.reason)
        if self.damage is not None:
            yield from set_damage(carded, self.damage, self.reason)
        if left and not carded.left:
            flight = airborne(state, carded.id)
            if flight is None:
                raise Refused(
                    f"That would destroy {name_of(state, carded.id)}, which is not in the air:"
                    f" keep its damage under {carded.card.strength}."
                )
            yield from bring_down(state, flight, "destroyed", harm={}, cause=state.seq)


class CorrectGroundUnit(Command, frozen=True):
    verb = "fire-and-dice correct unit"
    line = "fire-and-dice correct"
    title = "Correct a ground unit"
    noun = "correction of a ground unit"
    button = "Correct"
    shown_on = ("board",)
    conduct = "correction"

    unit: UnitId
    damage: Damage
    reason: Note

    def decide(self, state: State, dice: Dice) -> Events:
        unit = emplacement(state, self.unit)
        if unit.damage != self.damage:
            yield GroundDamageSet(unit.id, unit.name, unit.damage, self.damage, self.reason)
