"""How the weather of a briefing becomes its penalty to spot."""

import re

from msgspec.structs import replace

from tracker.core.errors import Refused
from tracker.core.names import plain
from tracker.core.phrasing import listed, signed
from tracker.core.remedy import Give
from tracker.squadron.model.sortie import Briefing

# H: how hard each kind of weather makes it to spot an aircraft.
VISIBILITY = {
    "clear": 0,
    "haze": -1,
    "cloud": -2,
    "overcast": -2,
    "rain": -3,
    "dusk": -3,
    "snow": -4,
    "storm": -5,
    "fog": -6,
    "night": -7,
}
_LISTED = re.compile(f"({'|'.join(VISIBILITY)})(s|y|gy|ing)?")


def penalty_of(weather: str) -> int:
    """That of its worst word, or none if no word of it is in the list."""
    reported = (kind for kind in VISIBILITY for word in _words(weather) if word.startswith(kind))
    return min((VISIBILITY[kind] for kind in reported), default=0)


def is_listed(weather: str) -> bool:
    """Whether the list gives it a penalty, as it does "heavy rain" and "cloudy"."""
    return any(map(_LISTED.fullmatch, _words(weather)))


def check_weather(weather: str, visibility: int | None) -> None:
    if visibility is None and not is_listed(weather):
        raise Refused(
            f"The rules have no penalty to spot for the weather {weather[:60]!r}",
            f"choose {listed(VISIBILITY, 'or')}",
            Give("visibility", words="give its penalty, from −10 to 0, with {}"),
        )


def with_weather(briefing: Briefing, weather: str, visibility: int | None = None) -> Briefing:
    """The briefing in this weather, which must be in the list unless `visibility` is given."""
    check_weather(weather, visibility)
    penalty = penalty_of(weather) if visibility is None else visibility
    return replace(briefing, weather=weather, visibility=penalty)


def as_remembered(briefing: Briefing) -> Briefing:
    """With its penalty, for a sortie from paper. That rolls nothing, and so takes any weather."""
    known = briefing.visibility
    return replace(briefing, visibility=penalty_of(briefing.weather) if known is None else known)


def weather_in_words(weather: str, visibility: int) -> str:
    return f"{weather} ({signed(visibility)} to spot)" if visibility else weather


def _words(weather: str) -> list[str]:
    return plain(weather).replace(",", " ").split()
