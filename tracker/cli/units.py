"""Names that may be of someone in the air or of a unit on the ground."""

from collections.abc import Callable, Sequence

from tracker.core.errors import Refused
from tracker.core.names import plain
from tracker.core.state import State
from tracker.gamelib.miniatures.ground import Unit, find_unit
from tracker.squadron.lookup import UnknownName, find_aircraft, find_flyer
from tracker.squadron.model.sortie import current_sortie, flight_of


def pilot_or_unit(state: State, text: str, units: Sequence[Unit]) -> int | Unit:
    """A pilot's id, or a unit."""
    return _either(text, units, lambda: find_flyer(state, text).id)


def aircraft_or_unit(
    state: State, text: str, system: str, units: Callable[[], Sequence[Unit]]
) -> int | Unit:
    """The id of an aircraft of that `system`, which answers to its pilot's name too, or a unit."""
    sortie = current_sortie(state)
    playing = sortie is not None and sortie.system == system

    def aircraft() -> int:
        try:
            found = find_aircraft(state, text)
        except UnknownName:
            if not playing:
                raise
            return flight_of(state, find_flyer(state, text).id).aircraft
        if found.system != system:
            raise Refused(f"{found.name} flies by the {found.system} rules: choose another.")
        return found.id

    return _either(text, units() if playing else (), aircraft)


def _either(text: str, units: Sequence[Unit], in_the_air: Callable[[], int]) -> int | Unit:
    """A unit's whole name comes first, then those in the air, then a part of a unit's name."""
    for unit in units:
        if plain(unit.name) == plain(text):
            return unit
    try:
        return in_the_air()
    except UnknownName as unknown:
        try:
            return find_unit(units, text, "unit")
        except UnknownName:
            raise unknown from None
