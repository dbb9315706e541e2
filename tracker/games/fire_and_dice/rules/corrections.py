"""The GM's word on an aircraft or a ground unit, with a reason."""

from collections.abc import Iterable
from typing import Annotated, Any, cast, get_args

from msgspec import Meta
from msgspec.structs import replace

from tracker.core.command import Command, Events
from tracker.core.dice.rolling import Dice
from tracker.core.errors import Refused
from tracker.core.event import AircraftId
from tracker.core.limits import DICE_SIDES, Note, checked
from tracker.core.names import name_of
from tracker.core.state import State
from tracker.gamelib.events import AircraftEvent
from tracker.gamelib.miniatures.flights import airborne
from tracker.gamelib.miniatures.ground import UnitEvent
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
from tracker.games.fire_and_dice.rules.rulebook import NAME
from tracker.games.fire_and_dice.rules.turns import turn_under_way
from tracker.squadron.corrections.fields import (
    YES_OR_NO,
    CorrectableField,
    Locator,
    Value,
    Why,
    yes_or_no,
)
from tracker.squadron.model.sortie import Flight
from tracker.squadron.sorties.losses import bring_down

MOST_DAMAGE = 1_000
Damage = Annotated[int, Meta(ge=0, le=MOST_DAMAGE)]


class StationCorrected(AircraftEvent, frozen=True):
    altitude: Altitude
    patrolling: bool
    acted: bool
    reason: str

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


class GroundDamageSet(UnitEvent, frozen=True):
    category = "action"

    before: int
    damage: int
    reason: str

    def fold(self, state: State) -> None:
        emplacement(state, self.unit).damage = self.damage

    def words(self, state: State) -> str:
        return f"{self.name}'s damage: {self.before} → {self.damage} ({self.reason})"


def _set_card(carded: Carded, card: Card, reason: str) -> Events:
    if card != carded.card:
        card.check()
        yield UnitCardWritten(carded.id, card, reason)


def _set_damage(carded: Carded, damage: int, reason: str) -> Events:
    if damage != carded.damage:
        yield CardDamageSet(carded.id, carded.damage, damage, reason)


def _set_station(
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
            yield from _set_station(
                state,
                raider(state, self.aircraft),
                self.reason,
                altitude=self.altitude,
                patrolling=self.patrolling,
                acted=self.acted,
            )
        if self.card:
            yield from _set_card(carded, self.card, self.reason)
        if self.damage is not None:
            yield from _set_damage(carded, self.damage, self.reason)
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


def _carded(spot: Locator) -> Carded:
    return spot.state.get(Carded, spot.id)


class _OfACard(CorrectableField):
    of = "aircraft"
    system = NAME


class _Damage(_OfACard):
    carries = "added"

    def read(self, spot: Locator) -> Value:
        return _carded(spot).damage

    def correct(self, spot: Locator, value: Value, why: Why) -> Events:
        return _set_damage(_carded(spot), int(value), why.reason)

    def check(self, spot: Locator) -> None:
        carded = _carded(spot)
        if not carded.left and spot.aircraft.status == "in-service":
            raise Refused(
                f"{spot.name} would be in service with damage that destroys it",
                spot.amend("status", "lost"),
                spot.amend("damage", carded.card.engines),
            )


class _Printed(_OfACard):
    """A figure on the unit card."""

    def read(self, spot: Locator) -> Value:
        value: Value = getattr(_carded(spot).card, self.key)
        return value

    def parse(self, spot: Locator, text: str) -> Value:
        return super().parse(spot, text.lower())

    def correct(self, spot: Locator, value: Value, why: Why) -> Events:
        change: dict[str, Any] = {self.key: value}
        card = checked(replace(_carded(spot).card, **change), spot.name)
        return _set_card(_carded(spot), card, why.reason)


class _Duck(_Printed):
    """The Duck & Cover die, which may be typed as 8 or d8."""

    def parse(self, spot: Locator, text: str) -> Value:
        return super().parse(spot, text.lower().removeprefix("d"))


class _OfAStation(_OfACard):
    """A figure that an aircraft has only while it is in the air."""

    scope = "flying"
    carries = "derived"

    def parts(self, spot: Locator) -> Iterable[None]:
        return [None] if spot.flight.flying else []


class _Altitude(_OfAStation):
    def read(self, spot: Locator) -> Value:
        return station_of(spot.state, spot.id).altitude

    def correct(self, spot: Locator, value: Value, why: Why) -> Events:
        return _set_station(spot.state, spot.flight, why.reason, altitude=cast(Altitude, value))


class _Patrolling(_OfAStation):
    def read(self, spot: Locator) -> Value:
        return yes_or_no(station_of(spot.state, spot.id).patrolling)

    def correct(self, spot: Locator, value: Value, why: Why) -> Events:
        return _set_station(spot.state, spot.flight, why.reason, patrolling=value == "yes")


class _Acted(_OfAStation):
    def read(self, spot: Locator) -> Value:
        return yes_or_no(has_acted(spot.state, spot.flight))

    def correct(self, spot: Locator, value: Value, why: Why) -> Events:
        return _set_station(spot.state, spot.flight, why.reason, acted=value == "yes")


FIELDS = (
    _Damage("damage", range(MOST_DAMAGE + 1)),
    _Printed("weapons", "dice such as 2d6+1d8"),
    _Duck("duck", range(2, DICE_SIDES + 1)),
    _Printed("engines", range(1, 13)),
    _Altitude("altitude", get_args(Altitude)),
    _Patrolling("patrolling", YES_OR_NO),
    _Acted("acted", YES_OR_NO),
)
