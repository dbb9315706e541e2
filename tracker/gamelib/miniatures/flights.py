"""The aircraft over the table, their going home and their repair."""

from tracker.core.command import Events, unless_overridden
from tracker.core.errors import Refused
from tracker.core.names import surname_of
from tracker.core.state import State
from tracker.gamelib.miniatures.ground import GroundUnit
from tracker.squadron.aircraft.hangar import check_in_service, repairs_wait
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.sortie import (
    Camp,
    Flight,
    current_flight,
    flight_in_the_air,
    sortie_under_way,
)
from tracker.squadron.model.sortie_events import FlightLeft


def flying(state: State, camp: Camp | None = None) -> list[Flight]:
    flights = sortie_under_way(state).flights
    return [flight for flight in flights if flight.flying and camp in (None, flight.camp)]


def airborne(state: State, aircraft: int) -> Flight | None:
    flight = current_flight(state, aircraft)
    return flight if flight and flight.flying else None


def foe_of(state: State, flight: Flight, other: int) -> Flight:
    """The flight of `other`, which must be in the air and on the other side."""
    foe = flight_in_the_air(state, other)
    if foe.camp == flight.camp:
        name, friend = surname_of(state, flight.pilot), surname_of(state, foe.pilot)
        raise Refused(f"{name} and {friend} are on the same side: choose an enemy.")
    return foe


def check_hostile(state: State, flight: Flight, unit: GroundUnit) -> None:
    if unit.camp == flight.camp:
        name = surname_of(state, flight.pilot)
        raise Refused(f"{name} and {unit.name} are on the same side: choose an enemy.")


def gone_home(flight: Flight, reason: str | None) -> FlightLeft:
    return FlightLeft(flight.pilot, flight.aircraft, reason or "heads for home", None)


def in_the_workshop(state: State, id: int, reason: str | None) -> Events:
    """Refuse to repair an aircraft that is lost or in the air."""
    aircraft = state.get(Aircraft, id)
    check_in_service(aircraft)
    if airborne(state, id):
        yield from unless_overridden(repairs_wait(aircraft.name), reason)
