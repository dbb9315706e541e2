"""The list of sorties, and who flew in one and what became of them."""

from collections.abc import Iterable

from tracker.core.names import name_of, surname_of
from tracker.core.phrasing import capitalised, counted, listed
from tracker.core.state import State
from tracker.service.board import final_fate
from tracker.squadron.game import game_called
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.claim import Claim, claim_in_words
from tracker.squadron.model.pilot import GONE
from tracker.squadron.model.sortie import Flight, Sortie
from tracker.squadron.sorties.record import SortieRecord, record_of
from tracker.squadron.sorties.weather import weather_in_words
from tracker.views.blocks import (
    Column,
    Layout,
    Link,
    Paragraph,
    Slot,
    Table,
    Tag,
    Text,
    Title,
    Toned,
    joined,
    number,
    quiet,
)


def sorties_table(sorties: Iterable[Sortie]) -> Table:
    sizes = number("Aircraft", minor=True), number("Length", minor=True)
    return Table(
        ["Sortie", "Date", *sizes, Column("Brought down", minor=True), ""],
        [
            (
                (
                    Link(f"{each.number}. {each.briefing.name}", "sortie", each.number),
                    *(() if each.ended else (" ", Tag("under way"))),
                ),
                each.date,
                len(each.flights),
                _length(each) if each.rounds else "",
                losses_in_words(each),
                Slot("report", each.number),
            )
            for each in sorties
        ],
    )


def _length(sortie: Sortie) -> str:
    return counted(sortie.rounds, game_called(sortie.system).round_name)


def losses_in_words(sortie: Sortie) -> str:
    """Such as "1 RAF and 2 Luftwaffe", or nothing."""
    sides = [flight.side for flight in sortie.flights if flight.status == "downed"]
    return listed(f"{sides.count(side)} {side}" for side in dict.fromkeys(sides))


def sortie_title(sortie: Sortie) -> Title:
    brief = sortie.briefing
    about = [
        f"Sortie {sortie.number}",
        f"{sortie.date} {brief.time}".strip(),
        brief.duty,
        brief.place,
        f"{brief.height:,} ft, {weather_in_words(brief.weather, brief.penalty)}",
        "recorded from paper, as testimony" if sortie.recorded else _length(sortie),
    ]
    return Title(brief.name, joined(about, " · "))


def sortie_layout(state: State, sortie: Sortie) -> Layout:
    """What became of each flight, then the claims and the raids."""
    record = record_of(state, sortie)
    yield fates_table(state, record)
    yield from (claim_line(state, claim) for claim in record.claims)
    yield from (Paragraph(f"{raid.words}.") for raid in record.raids)


def fates_table(state: State, record: SortieRecord) -> Table:
    columns: list[str | Column] = ["Crew", "Aircraft", Column("Side", minor=True), "Fate"]
    return Table(columns, [_flight(state, record, flight) for flight in record.flights])


def _flight(state: State, record: SortieRecord, flight: Flight) -> tuple[Text, ...]:
    aircraft, fate = state.get(Aircraft, flight.aircraft), final_fate(state, flight)
    for member in flight.crew:
        if (gone := record.fate_of(member)) in GONE:
            fate += f"; {surname_of(state, member)} {gone}"
    return (
        joined(Link(name_of(state, id), "pilot", id) for id in flight.crew),
        (Link(aircraft.name, "aircraft", aircraft.id), " ", quiet(aircraft.type)),
        flight.side,
        Toned(capitalised(fate), "alarm" if flight.status == "downed" else ""),
    )


def claim_line(state: State, claim: Claim) -> Paragraph:
    words = Toned(claim_in_words(state, claim), "alarm" if claim.verdict == "denied" else "strong")
    return Paragraph((quiet(f"#{claim.id}"), " ", words), slot=Slot("claim", claim))
