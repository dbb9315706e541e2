"""A pilot's logbook, from the state alone."""

from fractions import Fraction

from msgspec import Struct

from tracker.core.names import name_of
from tracker.core.phrasing import counted, tally
from tracker.core.state import State
from tracker.squadron.calendar.days import duration
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.career import Career, Honour, Milestone
from tracker.squadron.model.claim import Claim
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sortie import Flight, sorties_flown
from tracker.squadron.notes import PublicNote, notes_about
from tracker.squadron.sorties.record import SortieRecord, record_of


class LogbookLine(Struct, frozen=True):
    """One sortie, by its `id` and its number. `captain` flew the aircraft."""

    id: int
    sortie: int
    date: str
    name: str
    duty: str
    aircraft: int
    aircraft_name: str
    type: str
    captain: int
    minutes: int
    claims: list[Claim]
    remarks: list[str]

    @property
    def victories(self) -> Fraction:
        return sum((claim.share for claim in self.claims), Fraction())


class BroughtForward(Struct, frozen=True):
    """The part of a pilot's record that no line of the logbook accounts for."""

    sorties: int
    minutes: int
    victories: Fraction

    def __bool__(self) -> bool:
        return bool(self.sorties or self.minutes or self.victories)

    @property
    def words(self) -> str:
        parts = []
        if self.sorties:
            parts.append(counted(self.sorties, "sortie"))
        if self.minutes:
            parts.append(f"{'−' if self.minutes < 0 else ''}{duration(abs(self.minutes))} flown")
        if self.victories:
            parts.append(f"victories {tally(self.victories)}")
        return f"brought forward or corrected: {', '.join(parts)}"


class Logbook(Struct, frozen=True):
    pilot: Pilot
    lines: list[LogbookLine]
    honours: list[Honour]
    milestones: list[Milestone]
    notes: list[PublicNote]

    @property
    def minutes(self) -> int:
        return self.pilot.record.minutes

    @property
    def brought_forward(self) -> BroughtForward:
        return BroughtForward(
            sorties=self.pilot.record.sorties - len(self.lines),
            minutes=self.minutes - sum(line.minutes for line in self.lines),
            victories=self.pilot.victories - sum(line.victories for line in self.lines),
        )


def logbook(state: State, id: int) -> Logbook:
    pilot, career = state.get(Pilot, id), state.get(Career, id)
    lines = [
        _line(state, id, record_of(state, sortie), flight)
        for sortie, flight in sorties_flown(state, pilot)
    ]
    return Logbook(pilot, lines, career.honours, career.milestones, notes_about(state, id))


def _line(state: State, pilot: int, record: SortieRecord, flight: Flight) -> LogbookLine:
    sortie, aircraft = record.sortie, state.get(Aircraft, flight.aircraft)
    claims = record.claims_by([pilot])
    remarks = [_claimed(state, claim) for claim in claims]
    if flight.status == "downed":
        remarks.append(f"own aircraft down ({flight.out_how})")
    if pilot in flight.bailed_out:
        remarks.append("bailed out")
    remarks += [each.text for each in record.milestones(pilot)]
    if sortie.recorded:
        remarks.append("recorded from paper")
    return LogbookLine(
        id=sortie.id,
        sortie=sortie.number,
        date=sortie.date,
        name=sortie.briefing.name,
        duty=sortie.briefing.duty,
        aircraft=aircraft.id,
        aircraft_name=aircraft.name,
        type=aircraft.type,
        captain=flight.pilot,
        minutes=flight.minutes,
        claims=claims,
        remarks=remarks,
    )


def _claimed(state: State, claim: Claim) -> str:
    victim = f"{state.get(Aircraft, claim.victim).type} {name_of(state, claim.victim)}"
    notes = [f"1/{claim.shared_among} share"] if claim.shared_among > 1 else []
    notes += {"open": ["unconfirmed"], "denied": ["denied"], "confirmed": []}[claim.verdict]
    return f"{victim} {claim.result}" + (f" ({', '.join(notes)})" if notes else "")
