"""What can be corrected about the campaign itself, and about a sortie's briefing."""

import datetime
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tracker.core.campaign_info import CampaignInfo
from tracker.core.command import Events
from tracker.core.errors import Refused
from tracker.core.limits import Name, checked
from tracker.squadron.corrections.fields import CorrectableField, Locator, Value, Why
from tracker.squadron.sorties.weather import is_listed, penalty_of


class _Title(Struct):
    name: Name


class _Name(CorrectableField):
    of = "campaign"

    def read(self, spot: Locator) -> Value:
        return spot.state.get(CampaignInfo).name

    def allowed(self, spot: Locator) -> str:
        return "text"

    def correct(self, spot: Locator, value: Value, why: Why) -> Events:
        yield from super().correct(spot, checked(_Title(str(value)), spot.name).name, why)

    def write(self, spot: Locator, value: Value) -> None:
        spot.state.get(CampaignInfo).name = str(value)


class _Date(CorrectableField):
    """The campaign's date. Only the calendar moves: nobody heals, and nothing is repaired."""

    of = "campaign"
    carries = "derived"

    def read(self, spot: Locator) -> Value:
        return spot.state.get(CampaignInfo).date

    def allowed(self, spot: Locator) -> str:
        return "a date such as 1940-07-10"

    def correct(self, spot: Locator, value: Value, why: Why) -> Events:
        try:
            date = datetime.date.fromisoformat(str(value)).isoformat()
        except ValueError:
            raise Refused(f"{value!r} is not {self.allowed(spot)}.") from None
        yield from super().correct(spot, date, why)

    def write(self, spot: Locator, value: Value) -> None:
        info = spot.state.get(CampaignInfo)
        info.date, info.began = str(value), min(info.began, str(value))


class _Briefing(CorrectableField):
    of = "sortie"
    scope = "flown"

    def __init__(self, key: str, allowed: range | tuple[str, ...] | str = "text") -> None:
        super().__init__(key)
        self._allowed = allowed

    def read(self, spot: Locator) -> Value:
        value: Value = getattr(spot.sortie.briefing, self.key)
        return value

    def allowed(self, spot: Locator) -> range | tuple[str, ...] | str:
        return self._allowed

    def correct(self, spot: Locator, value: Value, why: Why) -> Events:
        checked(replace(spot.sortie.briefing, **self._change(value)), spot.name)
        yield from super().correct(spot, value, why)

    def write(self, spot: Locator, value: Value) -> None:
        spot.sortie.briefing = replace(spot.sortie.briefing, **self._change(value))

    def _change(self, value: Value) -> dict[str, Any]:
        return {self.key: value}


class _Weather(_Briefing):
    """The penalty to spot follows the weather, unless it was given by hand."""

    def correct(self, spot: Locator, value: Value, why: Why) -> Events:
        before = spot.sortie.briefing
        yield from super().correct(spot, value, why)
        follows = before.visibility == penalty_of(before.weather) != penalty_of(str(value))
        if spot.state.revision >= 3 and follows and is_listed(str(value)):
            yield from _VISIBILITY.correct(spot, penalty_of(str(value)), why)


class _Miles(_Briefing):
    """One of the briefing's distances, which may have been left to the usual."""

    def __init__(self, key: str) -> None:
        super().__init__(key, range(3_001))
        self._name = key.replace("-", "_")

    def read(self, spot: Locator) -> Value:
        miles: int | None = getattr(spot.sortie.briefing, self._name)
        return "none" if miles is None else miles

    def _change(self, value: Value) -> dict[str, Any]:
        return {self._name: value}


_VISIBILITY = _Briefing("visibility", range(-10, 1))
FIELDS = (
    _Name("name"),
    _Date("date"),
    *(_Briefing(key) for key in ("name", "duty", "place")),
    _Weather("weather"),
    _Briefing("time", "a time such as 14:30"),
    _Briefing("over", ("home", "enemy", "sea")),
    _Briefing("height", range(50, 100_001)),
    _VISIBILITY,
    *(_Miles(key) for key in ("distance", "enemy-distance", "sea")),
)
