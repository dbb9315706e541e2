"""The repair queue, and taking aircraft out of service. For every game system."""

from typing import Annotated

from msgspec import Meta, Struct

from tracker.core.ask import Ask, Override
from tracker.core.command import END_SORTIE, Command, Events, unless_overridden
from tracker.core.dice.rolling import Dice
from tracker.core.errors import NothingToDo, Refused
from tracker.core.event import AircraftId, Event
from tracker.core.names import name_of
from tracker.core.phrasing import spaced
from tracker.core.remedy import Advice
from tracker.core.state import Implicit, State
from tracker.squadron.aircraft.condition import faults_of
from tracker.squadron.calendar.backdrop import is_mended_overnight
from tracker.squadron.calendar.days import duration
from tracker.squadron.calendar.house_rules import house_rules
from tracker.squadron.game import game_called
from tracker.squadron.model.aircraft import Aircraft, AircraftStatusChanged, Status
from tracker.squadron.model.sortie import current_flight

Mechanic = Annotated[int, Meta(ge=5, le=40)]


class Job(Struct, omit_defaults=True):
    """An aircraft in the repair queue.

    Without a `mechanic` it takes the house's. `banked` are minutes towards the next roll.
    """

    id: int
    aircraft: int
    mechanic: int | None = None
    banked: int = 0


class RepairQueue(Implicit):
    kind = "repair-queue"

    jobs: list[Job] = []

    def job_for(self, aircraft: int) -> Job | None:
        return next((job for job in self.jobs if job.aircraft == aircraft), None)


class RepairsQueued(Event, frozen=True):
    """An aircraft that is queued again keeps its place, unless it goes `first`."""

    owned_by = "aircraft"
    category = "upkeep"

    aircraft: AircraftId
    mechanic: int | None
    first: bool

    def fold(self, state: State) -> None:
        queue = state.get(RepairQueue)
        job = queue.job_for(self.aircraft)
        if job is None:
            queue.jobs.append(job := Job(state.seq, self.aircraft))
        job.mechanic = self.mechanic or job.mechanic
        if self.first:
            queue.jobs.sort(key=lambda each: each is not job)

    def words(self, state: State) -> str:
        place = "goes to the head of" if self.first else "joins"
        skill = f", for a crew with Mechanic {self.mechanic}" if self.mechanic else ""
        return f"{name_of(state, self.aircraft)} {place} the repair queue{skill}"


class AircraftWorkedOn(Event, frozen=True):
    """A day's work. `banked` of its minutes, or of earlier ones, count towards the next roll."""

    owned_by = "aircraft"
    category = "routine"

    aircraft: AircraftId
    minutes: int
    banked: int

    def fold(self, state: State) -> None:
        if job := state.get(RepairQueue).job_for(self.aircraft):
            job.banked = self.banked

    def words(self, state: State) -> str:
        return f"{name_of(state, self.aircraft)} had {duration(self.minutes)} of work"


class RepairsEnded(Event, frozen=True):
    owned_by = "aircraft"
    category = "upkeep"

    aircraft: AircraftId
    finished: bool

    def fold(self, state: State) -> None:
        queue = state.get(RepairQueue)
        queue.jobs = [job for job in queue.jobs if job.aircraft != self.aircraft]

    def words(self, state: State) -> str:
        end = "is serviceable again" if self.finished else "leaves the repair queue"
        return f"{name_of(state, self.aircraft)} {end}"


class QueueRepairs(Command, frozen=True):
    """Put aircraft in the repair queue."""

    verb = "hangar queue"
    title = "Queue for repairs"
    noun = "queueing for repairs"
    button = "Queue"
    conduct = "ground"

    aircraft: tuple[AircraftId, ...]
    mechanic: Annotated[
        Mechanic | None,
        Ask(
            "The crew's skill. Default: the house rule's.", label="Mechanic skill, if not the usual"
        ),
    ] = None
    first: Annotated[bool, Ask("Go to the head of the queue.", label="Before all others")] = False

    def decide(self, state: State, dice: Dice) -> Events:
        for id in reversed(self.aircraft) if self.first else self.aircraft:
            aircraft = state.get(Aircraft, id)
            check_in_service(aircraft)
            if not faults_of(state, aircraft):
                raise Refused(f"{aircraft.name} has nothing to repair: leave it out.")
            if self.first or self.mechanic or not state.get(RepairQueue).job_for(id):
                yield RepairsQueued(id, self.mechanic, self.first)


class DropRepairs(Command, frozen=True):
    """Take an aircraft out of the repair queue."""

    verb = "hangar drop"
    noun = "removal from the repair queue"
    conduct = "ground"

    aircraft: AircraftId

    def decide(self, state: State, dice: Dice) -> Events:
        aircraft = state.get(Aircraft, self.aircraft)
        if not state.get(RepairQueue).job_for(aircraft.id):
            raise NothingToDo(f"{aircraft.name} is not in the repair queue.")
        yield RepairsEnded(aircraft.id, finished=False)


class SetAircraftStatus(Command, frozen=True):
    """Lose or transfer an aircraft, or bring one back into service."""

    verb = "aircraft status"
    title = "Change status"
    noun = "aircraft's status"
    button = "Change"

    aircraft: AircraftId
    status: Status
    reason: Override = None

    def decide(self, state: State, dice: Dice) -> Events:
        aircraft = state.get(Aircraft, self.aircraft)
        if current_flight(state, aircraft.id):
            raise Refused(f"{aircraft.name} is on this sortie", END_SORTIE)
        standing = f"{aircraft.name} is {spaced(aircraft.status)}"
        if self.status == aircraft.status:
            raise NothingToDo(f"{standing} already.")
        if self.status == "in-service":
            yield from unless_overridden(standing, self.reason)
        else:
            yield from leave_the_queue(state, aircraft.id)
        yield AircraftStatusChanged(aircraft.id, self.status, self.reason, None)


def queue_if_damaged(state: State, id: int) -> Events:
    """Where the house rule has damaged aircraft join the queue by themselves."""
    if house_rules(state).queue_on_landing and not is_mended_overnight(state, id):
        aircraft = state.get(Aircraft, id)
        if faults_of(state, aircraft) and not state.get(RepairQueue).job_for(aircraft.id):
            yield RepairsQueued(aircraft.id, None, first=False)


def leave_the_queue(state: State, id: int, *, finished: bool = False) -> Events:
    if state.get(RepairQueue).job_for(id):
        yield RepairsEnded(id, finished)


def mend_at_once(state: State, dice: Dice, aircraft: Aircraft) -> Events:
    """Repair everything, with no rolls."""
    yield from game_called(aircraft.system).repair(state, aircraft, "all").decide(state, dice)
    yield from leave_the_queue(state, aircraft.id, finished=True)


def check_in_service(aircraft: Aircraft) -> None:
    if aircraft.status != "in-service":
        status = spaced(aircraft.status)
        raise Refused(f"{aircraft.name} is {status}: choose one that is in service.")


def repairs_wait(aircraft_name: str) -> Advice:
    """No aircraft is repaired in the air."""
    return Advice(f"{aircraft_name} is in the air", END_SORTIE)
