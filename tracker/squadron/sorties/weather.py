"""How the weather of a briefing becomes its penalty to spot."""

from msgspec.structs import replace

from tracker.core.names import plain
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


def with_weather(briefing: Briefing, weather: str, visibility: int | None = None) -> Briefing:
    """The briefing in this weather, whose worst word sets `visibility` unless that is given."""
    if visibility is None:
        words = plain(weather).replace(",", " ").split()
        reported = (kind for kind in VISIBILITY if any(word.startswith(kind) for word in words))
        visibility = min((VISIBILITY[kind] for kind in reported), default=0)
    return replace(briefing, weather=weather, visibility=visibility)
