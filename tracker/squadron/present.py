"""Who and what is still in the campaign, without reading all who ever were.

Left out are those who are gone for good, and stock enemies whom nobody has met lately.
"""

from tracker.core.state import State
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sortie import RecentSorties, Sortie
from tracker.squadron.model.strength import Strengths

PRESENT_PILOTS = ("active", "wounded", "on-leave", "missing")
PRESENT_AIRCRAFT = ("in-service",)


def present_pilots(state: State) -> list[Pilot]:
    """Those who serve or are missing, oldest first."""
    since = _lately(state)
    on_strength = {id for side in state.get(Strengths).sides.values() for id in side.pilots}
    shortlist = state.shortlist(Pilot, since, also=on_strength)
    return [
        pilot
        for pilot in shortlist
        if pilot.standing in PRESENT_PILOTS and _in_sight(pilot, since, on_strength)
    ]


def present_aircraft(state: State) -> list[Aircraft]:
    """Those in service, oldest first."""
    since = _lately(state)
    on_strength = {id for side in state.get(Strengths).sides.values() for id in side.aircraft}
    shortlist = state.shortlist(Aircraft, since, also=on_strength)
    return [
        aircraft
        for aircraft in shortlist
        if aircraft.status in PRESENT_AIRCRAFT and _in_sight(aircraft, since, on_strength)
    ]


def pilots_of_late(state: State) -> list[Pilot]:
    """Those present, and all who flew in the recent sorties, whatever became of them."""
    sorties = (state.get(Sortie, id) for id in state.get(RecentSorties).ids)
    ids = {id for sortie in sorties for flight in sortie.flights for id in flight.crew}
    ids.update(pilot.id for pilot in present_pilots(state))
    return [state.get(Pilot, id) for id in sorted(ids)]


def _lately(state: State) -> int:
    """The id of the oldest sortie that counts as recent."""
    return min(state.get(RecentSorties).ids, default=0)


def _in_sight(member: Pilot | Aircraft, since: int, on_strength: set[int]) -> bool:
    return not member.stock_seen or member.stock_seen >= since or member.id in on_strength
