"""Reading what a GM types about a war: places, targets, units and forces."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from msgspec import to_builtins

from tracker.core.errors import Refused
from tracker.core.limits import converted
from tracker.core.mistakes import choice_among
from tracker.core.names import plain
from tracker.core.phrasing import listed
from tracker.core.state import State
from tracker.war.mission import Force, Tasking
from tracker.war.model import War, the_theatre
from tracker.war.units import in_the_line


def name_among(text: str, names: Iterable[str], what: str) -> str:
    """The name that is `text`, or else the only one that holds it, whatever the case."""
    known, typed = list(names), plain(text)
    matches = [name for name in known if plain(name) == typed] or [
        name for name in known if typed and typed in plain(name)
    ]
    if not matches:
        raise Refused(f"There is no {what} called {text[:100]!r}: {choice_among(text, known)}")
    if len(matches) > 1:
        raise Refused(f"The {what} {text!r} could be {listed(matches, 'or')}", "type more of it")
    return matches[0]


def parse_force(state: State, side: str, text: str) -> Force:
    """Such as "3xJG 90", with "+leader" after it if he flies. A role or a type finds a unit too."""
    match = re.fullmatch(
        r"(?:([0-9]{1,6})\s*[x×*]\s*)?(.*?)(\s*\+\s*leader)?", text.strip(), re.I | re.S
    )
    assert match, "every part of the pattern is optional"
    alike = (
        unit.name
        for unit in in_the_line(state, side)
        if plain(match[2]) in (plain(unit.role), plain(state.get(War).units[unit.name].type))
    )
    units = (unit.name for unit in the_theatre(state).units if unit.side == side)
    unit = next(alike, None) or name_among(match[2], units, f"unit of the {side}")
    figures = {"unit": unit, "count": int(match[1] or 1), "led": bool(match[3])}
    return converted(figures, Force, f"The force of {unit}")


def tasking_from(
    state: State, changes: Mapping[str, Any], before: Tasking | None = None
) -> Tasking:
    """A tasking with these fields changed.

    A target brings its place, a new place no target, and new weather its own penalty.
    """
    theatre, figures = the_theatre(state), dict(changes)
    if "place" in figures:
        places = (place.name for place in theatre.places)
        figures["place"] = name_among(figures["place"], places, "place")
        if before and figures["place"] != before.place:
            figures.setdefault("target", "")
    if before and figures.get("weather", before.weather) != before.weather:
        figures.setdefault("visibility", None)
    if figures.get("target"):
        name = name_among(figures["target"], (each.name for each in theatre.targets), "target")
        place = next(each.place for each in theatre.targets if each.name == name)
        figures |= {"target": name, "place": place}
    return converted(to_builtins(before or {}) | to_builtins(figures), Tasking, "The mission")
