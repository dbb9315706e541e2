"""Writing off the squadron's aircraft that would take longer to mend than to replace (H)."""

from tracker.core.command import Events
from tracker.core.event import AircraftId, Event
from tracker.core.names import name_of
from tracker.core.phrasing import counted
from tracker.core.revision import since
from tracker.core.state import State, Subject
from tracker.squadron.aircraft.condition import faults_of
from tracker.squadron.aircraft.hangar import leave_the_queue, queue_if_damaged
from tracker.squadron.aircraft.mechanics import days_of_work
from tracker.squadron.calendar.days import days_between, today
from tracker.squadron.calendar.replacements import aircraft_to_spare, replacements_due
from tracker.squadron.model.aircraft import Aircraft, AircraftStatusChanged, set_status
from tracker.squadron.model.sortie import Sortie
from tracker.squadron.model.strength import strength_of
from tracker.war.model import the_theatre


class Wreck(Subject):
    """Why the aircraft of this id was written off, when it had flown so many `sorties`."""

    kind = "wreck"

    sorties: int
    replace_days: int


class WreckWrittenOff(Event, frozen=True):
    """An aircraft needs `mend_days` of work, and another can come in `replace_days`."""

    aircraft: AircraftId
    mend_days: int
    replace_days: int

    owned_by = "aircraft"
    category = "roster"
    grave = True

    def fold(self, state: State) -> None:
        set_status(state, self.aircraft, "written-off", "quicker to replace than to mend")
        state.add(
            Wreck(self.aircraft, state.get(Aircraft, self.aircraft).sorties, self.replace_days)
        )

    def words(self, state: State) -> str:
        return (
            f"{name_of(state, self.aircraft)} is written off: it would take {self.mend_days} days"
            f" to mend, and another can come in {counted(self.replace_days, 'day')}"
        )


@since(3)
def write_off_wrecks(state: State) -> Events:
    """The worst go first, while there are spares. One that the GM has brought back is kept."""
    side = the_theatre(state).home.name
    fleet = (state.get(Aircraft, id) for id in strength_of(state, side).aircraft)
    work = {
        a.id: days_of_work(state, a)
        for a in fleet
        if faults_of(state, a) and not _as_wreck(state, a)
    }
    wait = days_between(today(state), replacements_due(state, side))
    for id in sorted(work, key=lambda id: -work[id]):
        if work[id] > wait and aircraft_to_spare(state, side):
            yield from leave_the_queue(state, id)
            yield WreckWrittenOff(id, work[id], wait)


def reprieve_wrecks(state: State, sortie: Sortie) -> Events:
    """An aircraft comes back if a correction has taken away the damage that wrote it off."""
    for flight in sortie.flights:
        aircraft = state.get(Aircraft, flight.aircraft)
        wreck = _as_wreck(state, aircraft) if aircraft.status == "written-off" else None
        if wreck and days_of_work(state, aircraft) <= wreck.replace_days:
            yield AircraftStatusChanged(aircraft.id, "in-service", "worth mending after all", None)
            yield from queue_if_damaged(state, flight.aircraft)


def _as_wreck(state: State, aircraft: Aircraft) -> Wreck | None:
    """How it was written off, unless it has flown since."""
    wreck = state.find(Wreck, aircraft.id)
    return wreck if wreck and wreck.sorties == aircraft.sorties else None
