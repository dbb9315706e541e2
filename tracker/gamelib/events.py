"""Bases for the games' events, by whose they are. That one's id is the event's first field."""

from tracker.core.event import AircraftId, Event, PilotId


class AircraftEvent(Event, frozen=True):
    """Something that happens to an aircraft."""

    aircraft: AircraftId

    abstract = True
    owned_by = "aircraft"


class PilotEvent(Event, frozen=True):
    """Something that a pilot does or suffers."""

    pilot: PilotId

    abstract = True
    owned_by = "pilot"


class FlightEvent(PilotEvent, frozen=True):
    """Something that a pilot does or suffers, in the `aircraft` that it concerns too."""

    aircraft: AircraftId

    abstract = True
