"""The lists of pilots, aircraft and sorties: filtered, sorted, and short in a long campaign."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, TypeVar, get_args

from tracker.core.errors import Refused
from tracker.core.names import plain
from tracker.core.phrasing import listed
from tracker.core.state import State
from tracker.squadron.aircraft.condition import hit_points, needs_repair
from tracker.squadron.model import aircraft as aircraft_model
from tracker.squadron.model import pilot as pilot_model
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sides import side_key
from tracker.squadron.model.sortie import Sortie
from tracker.squadron.present import present_aircraft, present_pilots

T = TypeVar("T")
SortKeys = Mapping[str, Callable[[State, T], Any]]

PILOT_STATUSES = (*get_args(pilot_model.Status), "wounded")
AIRCRAFT_STATUSES = get_args(aircraft_model.Status)


def _share_of_hp(state: State, aircraft: Aircraft) -> float:
    left, full = hit_points(state, aircraft) or (1, 1)
    return left / full


# Each puts first what one would look for: the most victories, the worst damage.
PILOT_SORT_KEYS: SortKeys[Pilot] = {
    "joined": lambda _, pilot: pilot.id,
    "name": lambda _, pilot: plain(pilot.name).split()[::-1],
    "side": lambda _, pilot: plain(pilot.side),
    "status": lambda _, pilot: pilot.standing,
    "hp": lambda _, pilot: pilot.hp - pilot.profile.hp,
    "sorties": lambda _, pilot: -pilot.record.sorties,
    "victories": lambda _, pilot: -pilot.victories,
}
AIRCRAFT_SORT_KEYS: SortKeys[Aircraft] = {
    "joined": lambda _, aircraft: aircraft.id,
    "name": lambda _, aircraft: plain(aircraft.name),
    "type": lambda _, aircraft: plain(aircraft.type),
    "side": lambda _, aircraft: plain(aircraft.side),
    "status": lambda _, aircraft: aircraft.status,
    "hp": _share_of_hp,
    "sorties": lambda _, aircraft: -aircraft.sorties,
}
SORTIE_SORT_KEYS: SortKeys[Sortie] = {
    "number": lambda _, sortie: sortie.number,
    "date": lambda _, sortie: (sortie.date, sortie.briefing.time),
    "name": lambda _, sortie: plain(sortie.briefing.name),
    "rounds": lambda _, sortie: -sortie.rounds,
    "downed": lambda _, sortie: -sum(flight.status == "downed" for flight in sortie.flights),
}


def list_pilots(
    state: State,
    *,
    everyone: bool = False,
    side: str | None,
    statuses: Collection[str] = (),
    matching: str = "",
    sort: str = "joined",
) -> list[Pilot]:
    """Those present, unless `everyone` is wanted or a status or a name is looked for."""
    pilots = state.all(Pilot) if everyone or statuses or matching else present_pilots(state)
    chosen = [
        pilot
        for pilot in pilots
        if _is_of(side, pilot)
        and (not statuses or pilot.standing in statuses)
        and _matches(matching, *pilot.known_as, pilot.profile.player, pilot.profile.squadron)
    ]
    return _sorted(state, chosen, PILOT_SORT_KEYS, sort)


def list_aircraft(
    state: State,
    *,
    everyone: bool = False,
    side: str | None,
    statuses: Collection[str] = (),
    matching: str = "",
    damaged: bool = False,
    sort: str = "joined",
) -> list[Aircraft]:
    """Those present, unless `everyone` is wanted or a status or a name is looked for."""
    fleet = state.all(Aircraft) if everyone or statuses or matching else present_aircraft(state)
    chosen = [
        aircraft
        for aircraft in fleet
        if _is_of(side, aircraft)
        and (not statuses or aircraft.status in statuses)
        and _matches(matching, *aircraft.known_as, aircraft.type)
        and (not damaged or needs_repair(state, aircraft))
    ]
    return _sorted(state, chosen, AIRCRAFT_SORT_KEYS, sort)


def list_sorties(
    state: State,
    *,
    since: str = "",
    flown_by: Collection[int] = (),
    matching: str = "",
    sort: str | None = None,
) -> list[Sortie]:
    """`flown_by` are pilots and aircraft, all of which took part. `since` is a date."""
    chosen = [
        sortie
        for sortie in state.all(Sortie)
        if sortie.date >= since
        and all(map(sortie.flight_of, flown_by))
        and _matches(matching, sortie.briefing.name, sortie.briefing.duty, sortie.briefing.place)
    ]
    return _sorted(state, chosen, SORTIE_SORT_KEYS, sort) if sort else chosen


def _is_of(side: str | None, member: Pilot | Aircraft) -> bool:
    return side is None or side_key(member.side) == side_key(side)


def _matches(wanted: str, *texts: str) -> bool:
    return not wanted or any(plain(wanted) in plain(text) for text in texts)


def _sorted(state: State, chosen: list[T], keys: SortKeys[T], sort: str) -> list[T]:
    if sort not in keys:
        raise Refused(f"This cannot be sorted by {sort[:40]!r}: choose {listed(keys, 'or')}.")
    return sorted(chosen, key=lambda each: keys[sort](state, each))
