"""The figures of a Fire and Dice aircraft that `correct` can change."""

from collections.abc import Iterable
from typing import Any, cast, get_args

from msgspec.structs import replace

from tracker.core.command import Events
from tracker.core.errors import Refused
from tracker.core.limits import DICE_SIDES, checked
from tracker.games.fire_and_dice.rules.corrections import (
    MOST_DAMAGE,
    set_card,
    set_damage,
    set_station,
)
from tracker.games.fire_and_dice.rules.damage import Carded
from tracker.games.fire_and_dice.rules.raid import Altitude, has_acted, station_of
from tracker.games.fire_and_dice.rules.rulebook import NAME
from tracker.squadron.corrections.fields import (
    YES_OR_NO,
    CorrectableField,
    Locator,
    Value,
    Why,
    yes_or_no,
)


def _carded(spot: Locator) -> Carded:
    return spot.state.get(Carded, spot.id)


class _OfACard(CorrectableField):
    of = "aircraft"
    system = NAME


class _Damage(_OfACard):
    carries = "added"

    def read(self, spot: Locator) -> Value:
        return _carded(spot).damage

    def allowed(self, spot: Locator) -> range:
        return range(MOST_DAMAGE + 1)

    def correct(self, spot: Locator, value: Value, why: Why) -> Events:
        return set_damage(_carded(spot), int(value), why.reason)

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

    def __init__(self, key: str, allowed: range | str) -> None:
        super().__init__(key)
        self._allowed = allowed

    def read(self, spot: Locator) -> Value:
        value: Value = getattr(_carded(spot).card, self.key)
        return value

    def allowed(self, spot: Locator) -> range | str:
        return self._allowed

    def parse(self, spot: Locator, text: str) -> Value:
        return super().parse(spot, text.lower())

    def correct(self, spot: Locator, value: Value, why: Why) -> Events:
        change: dict[str, Any] = {self.key: value}
        card = checked(replace(_carded(spot).card, **change), spot.name)
        return set_card(_carded(spot), card, why.reason)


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

    def allowed(self, spot: Locator) -> tuple[str, ...]:
        return YES_OR_NO


class _Altitude(_OfAStation):
    def read(self, spot: Locator) -> Value:
        return station_of(spot.state, spot.id).altitude

    def allowed(self, spot: Locator) -> tuple[str, ...]:
        return get_args(Altitude)

    def correct(self, spot: Locator, value: Value, why: Why) -> Events:
        return set_station(spot.state, spot.flight, why.reason, altitude=cast(Altitude, value))


class _Patrolling(_OfAStation):
    def read(self, spot: Locator) -> Value:
        return yes_or_no(station_of(spot.state, spot.id).patrolling)

    def correct(self, spot: Locator, value: Value, why: Why) -> Events:
        return set_station(spot.state, spot.flight, why.reason, patrolling=value == "yes")


class _Acted(_OfAStation):
    def read(self, spot: Locator) -> Value:
        return yes_or_no(has_acted(spot.state, spot.flight))

    def correct(self, spot: Locator, value: Value, why: Why) -> Events:
        return set_station(spot.state, spot.flight, why.reason, acted=value == "yes")


FIELDS = (
    _Damage("damage"),
    _Printed("weapons", "dice such as 2d6+1d8"),
    _Duck("duck", range(2, DICE_SIDES + 1)),
    _Printed("engines", range(1, 13)),
    _Altitude("altitude"),
    _Patrolling("patrolling"),
    _Acted("acted"),
)
