"""A paper sortie's outcome in a few phrases, for a preview or a receipt."""

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from tracker.core.names import name_of, surname_of
from tracker.core.phrasing import because, listed, spaced
from tracker.core.sandbox import Sandbox
from tracker.core.state import State
from tracker.squadron.calendar.days import today
from tracker.squadron.sorties.paper.game_rules import Harm
from tracker.squadron.sorties.paper.outcome import (
    RecordedCasualty,
    RecordedClaim,
    RecordedFlight,
    Stranger,
)

if TYPE_CHECKING:
    from tracker.squadron.sorties.paper.recording import RecordSortie


def rehearsed_in_words(state: State, record: "RecordSortie") -> list[str]:
    """What recording it does, under a title, or the refusal that it meets."""
    record, rehearsal = record.resolved(state), Sandbox(state)
    rehearsal.execute(record)
    title = f"Sortie {record.number}, {record.briefing.name}, {record.date}, as testimony"
    moved = [] if today(rehearsal.state) == today(state) else [calendar_moved(rehearsal.state)]
    return [title, *outcome_in_words(state, record), *moved]


def outcome_in_words(state: State, record: "RecordSortie") -> Iterator[str]:
    yield listed(_flight(state, flight) for flight in record.flights)
    for words, count in Counter(_claim(state, claim) for claim in record.claims).items():
        yield words if count == 1 else f"{words} ×{count}"
    for flight in record.flights:
        name = name_of(state, flight.aircraft)
        if flight.damage:
            since = ", since repaired" if flight.repaired else ""
            yield f"{name} damaged ({', '.join(map(_harm, flight.damage))}){since}"
        if flight.down:
            yield f"{name} {'down' if flight.recovered else 'lost'}: {flight.down}"
    for casualty in record.casualties:
        yield f"{surname_of(state, casualty.pilot)} {listed(_lot(casualty))}"
    if raid := record.raid:
        whose = f"{raid.side} " if raid.side else ""
        yield f"The {whose}raid {'got through' if raid.got_through else 'was beaten off'}"


def calendar_moved(state: State) -> str:
    return f"The calendar moves on to {today(state)}, with no rolls for the days between."


def _flight(state: State, flight: RecordedFlight) -> str:
    crew = "+".join(surname_of(state, id) for id in flight.crew)
    return f"{crew} in {name_of(state, flight.aircraft)}"


def _claim(state: State, claim: RecordedClaim) -> str:
    victim = claim.victim
    what = victim.pattern.title if isinstance(victim, Stranger) else name_of(state, victim)
    pilots = listed(surname_of(state, id) for id in claim.pilots)
    among = len(claim.pilots) + claim.outsiders
    notes = [f"1/{among} share"] if among > 1 and claim.result == "destroyed" else []
    notes += [] if claim.verdict == "confirmed" else [claim.verdict]
    return f"{what} {claim.result} by {pilots}{because(', '.join(notes))}"


def _harm(harm: Harm) -> str:
    engine = f" in engine {harm.engine}" if harm.engine else ""
    if harm.kind == "hp":
        return f"{harm.amount} HP"
    return f"{spaced(harm.kind)}{'' if harm.amount is None else f' {harm.amount}'}{engine}"


def _lot(casualty: RecordedCasualty) -> Iterator[str]:
    if casualty.wound:
        yield f"wounded for {casualty.wound}{', since healed' if casualty.healed else ''}"
    if casualty.bailed_out:
        yield "bailed out"
    if casualty.fate:
        yield casualty.fate
