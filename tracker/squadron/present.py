"""Who and what is still in the campaign, without reading all who ever were.

Left out are those who are gone for good, and stock enemies whom nobody has met lately.
"""

from tracker.core.state import State
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sortie import RecentSorties, Sortie
from tracker.squadron.model.strength import Present, Strengths


def present_pilots(state: State) -> list[Pilot]:
    """Those who serve or are missing, oldest first."""
    on_strength = {id for side in state.get(Strengths).sides.values() for id in side.pilots}
    pilots = (state.get(Pilot, id) for id in sorted(on_strength | _in_sight(state, Pilot.kind)))
    return [pilot for pilot in pilots if pilot.remains]


def present_aircraft(state: State) -> list[Aircraft]:
    """Those in service, oldest first."""
    on_strength = {id for side in state.get(Strengths).sides.values() for id in side.aircraft}
    ids = sorted(on_strength | _in_sight(state, Aircraft.kind))
    return [aircraft for aircraft in (state.get(Aircraft, id) for id in ids) if aircraft.remains]


def pilots_of_late(state: State) -> list[Pilot]:
    """Those present, and all who flew in the recent sorties, whatever became of them."""
    sorties = (state.get(Sortie, id) for id in state.get(RecentSorties).ids)
    ids = {id for sortie in sorties for flight in sortie.flights for id in flight.crew}
    ids.update(pilot.id for pilot in present_pilots(state))
    return [state.get(Pilot, id) for id in sorted(ids)]


def _in_sight(state: State, kind: str) -> set[int]:
    oldest_recent = min(state.get(RecentSorties).ids, default=0)
    listed = state.get(Present).ids.get(kind, {})
    return {id for id, seen in listed.items() if not 0 < seen < oldest_recent}
