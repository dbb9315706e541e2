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
from tracker.squadron.model.sortie import Briefing
from tracker.squadron.sorties.weather import is_listed, penalty_of


class _Title(Struct):
    name: Name


class _Name(CorrectableField):
    of = "campaign"

    def read(self, spot: Locator) -> Value:
        return spot.state.get(CampaignInfo).name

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
    """A field of a sortie's briefing. A distance that was left to the usual reads "none"."""

    of = "sortie"
    scope = "flown"

    def read(self, spot: Locator) -> Value:
        value: Value | None = getattr(spot.sortie.briefing, self.key.replace("-", "_"))
        return "none" if value is None else value

    def correct(self, spot: Locator, value: Value, why: Why) -> Events:
        checked(self._changed(spot, value), spot.name)
        yield from super().correct(spot, value, why)

    def write(self, spot: Locator, value: Value) -> None:
        spot.sortie.briefing = self._changed(spot, value)

    def _changed(self, spot: Locator, value: Value) -> Briefing:
        change: dict[str, Any] = {self.key.replace("-", "_"): value}
        return replace(spot.sortie.briefing, **change)


class _Weather(_Briefing):
    """The penalty to spot follows the weather, unless it was given by hand."""

    def correct(self, spot: Locator, value: Value, why: Why) -> Events:
        before = spot.sortie.briefing
        yield from super().correct(spot, value, why)
        follows = before.visibility == penalty_of(before.weather) != penalty_of(str(value))
        if spot.state.revision >= 3 and follows and is_listed(str(value)):
            yield from _VISIBILITY.correct(spot, penalty_of(str(value)), why)


_VISIBILITY = _Briefing("visibility", range(-10, 1))
FIELDS = (
    _Name("name", "text"),
    _Date("date", "a date such as 1940-07-10"),
    *(_Briefing(key, "text") for key in ("name", "duty", "place")),
    _Weather("weather", "text"),
    _Briefing("time", "a time such as 14:30"),
    _Briefing("over", ("home", "enemy", "sea")),
    _Briefing("height", range(50, 100_001)),
    _VISIBILITY,
    *(_Briefing(key, range(3_001)) for key in ("distance", "enemy-distance", "sea")),
)
