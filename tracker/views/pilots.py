"""The roster, a pilot's sheet and a pilot's logbook."""

from collections.abc import Iterable, Sequence

from tracker.core.phrasing import figure, listed, spaced, tally
from tracker.core.state import State
from tracker.service.permissions import check_sees
from tracker.service.viewer import Viewer
from tracker.squadron.calendar.days import duration
from tracker.squadron.game import GAMES
from tracker.squadron.model.career import Career
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.points import points_of
from tracker.squadron.pilots.logbook import Logbook
from tracker.squadron.pilots.luck_and_strain import luck_and_strain_in_full
from tracker.squadron.pilots.postings import posting_in_words
from tracker.views.blocks import (
    Abreast,
    Block,
    Column,
    Figures,
    Layout,
    Link,
    Paragraph,
    Slot,
    Table,
    Tag,
    Title,
    Toned,
    event,
    items,
    joined,
    number,
    quiet,
    section,
    strong,
)


def roster_table(pilots: Iterable[Pilot], *, with_sides: bool) -> Table:
    skills = {"Piloting": "Pil", "Tactics": "Tac", "Gunner": "Gun", "HP": "HP"}
    return Table(
        [
            number("#", minor=True),
            "Pilot",
            *["Side"] * with_sides,
            "Status",
            Column("Player", minor=True),
            *(number(skill, minor=True, short=short) for skill, short in skills.items()),
            number("Sorties"),
            number("Victories"),
        ],
        [
            (
                p.id,
                (Link(p.name, "pilot", p.id), quiet(p.profile.rank and f", {p.profile.rank}")),
                *[p.side] * with_sides,
                Toned(spaced(p.standing), "" if p.standing == "active" else "alarm"),
                joined([p.profile.player, quiet("real dice") if p.profile.table_dice else ""], " "),
                p.profile.piloting,
                p.profile.tactics,
                p.profile.gunner,
                _hit_points(p),
                p.record.sorties,
                tally(p.victories),
            )
            for p in pilots
        ],
    )


def pilot_title(pilot: Pilot) -> Title:
    sheet = pilot.profile
    about = [
        f"#{pilot.id}",
        sheet.squadron,
        sheet.side,
        sheet.player and f"played by {sheet.player}",
        f"formerly {listed(pilot.former_names)}" if pilot.former_names else "",
    ]
    return Title(
        joined([sheet.rank, sheet.name, sheet.callsign and f"“{sheet.callsign}”"], " "),
        (joined(about, " · "), " ", Tag(spaced(pilot.standing), pilot.standing != "active")),
    )


def pilot_layout(state: State, viewer: Viewer, pilot: Pilot, remarks: Sequence[str] = ()) -> Layout:
    """`remarks` are more sentences for the sheet."""
    check_sees(state, viewer, pilot.id)
    yield pilot_title(pilot)
    honours = state.get(Career, pilot.id).distinctions
    record: list[Block] = [
        totals(pilot),
        *(Paragraph(strong(each.title), slot=Slot("honour", each)) for each in honours),
        Slot("record"),
    ]
    yield Abreast([section("Sheet", _sheet(state, pilot, remarks)), section("Record", record)])


def _sheet(state: State, pilot: Pilot, remarks: Sequence[str]) -> Layout:
    sheet = pilot.profile
    skills = "piloting", "tactics", "gunner", "parachuting"
    yield Figures([(skill.capitalize(), getattr(sheet, skill)) for skill in skills])
    attributes = [("DX", sheet.dx), ("IQ", sheet.iq), ("Per", sheet.per), ("HT", sheet.ht)]
    yield Figures([*attributes, ("HP", _hit_points(pilot)), ("FP", sheet.fp)])
    yield Paragraph(joined(traits_in_words(state, pilot), " · "))
    yield Paragraph(posting_in_words(state, pilot))
    if points := points_in_words(state, pilot):
        yield Paragraph(f"Character points, {points}")
    by_games = [line for game in GAMES.values() for line in game.pilot_particulars(state, pilot.id)]
    yield from (Paragraph(line, "quiet") for line in (*by_games, *remarks))
    yield items(
        ((event(w.id), f" Wound ({w.place}) of {w.date}: {w.injury} HP") for w in pilot.wounds),
        "alarm",
    )


def traits_in_words(state: State, pilot: Pilot) -> list[str]:
    sheet = pilot.profile
    traits = [
        "Combat Reflexes" if sheet.combat_reflexes else "",
        f"Acute Vision {sheet.acute_vision}" if sheet.acute_vision else "",
        "Rolls real dice" if sheet.table_dice else "",
        *luck_and_strain_in_full(state, pilot),
    ]
    return list(filter(None, traits))


def points_in_words(state: State, pilot: Pilot) -> str:
    """Nothing for a pilot who has no player and has never had a point."""
    points = points_of(state, pilot.id)
    if not (pilot.profile.player or any(points)):
        return ""
    left = f"{points.unspent} to spend" if points.unspent >= 0 else f"{-points.unspent} owed"
    exported = f", of which {points.exported} went to GCS" if points.exported else ""
    return f"{left}: {points.earned} earned and {points.spent} spent{exported}"


def totals(pilot: Pilot) -> Figures:
    record = pilot.record
    return Figures(
        [
            ("Sorties", record.sorties),
            ("Hours", duration(record.minutes)),
            ("Victories", tally(pilot.victories)),
            ("Bursts", record.bursts),
            ("Hits", record.hits),
            ("Losses", record.losses),
        ]
    )


def logbook_layout(book: Logbook, *, latest_first: bool = False) -> Layout:
    rows = [
        (
            line.date,
            Link(f"{line.sortie}. {line.name}", "sortie", line.sortie),
            (Link(line.aircraft_name, "aircraft", line.aircraft), " ", quiet(line.type)),
            duration(line.minutes),
            "; ".join(line.remarks),
        )
        for line in (book.lines[::-1] if latest_first else book.lines)
    ]
    date, time = Column("Date", minor=True), number("Time", minor=True)
    earlier = f"Also {book.brought_forward.words}." if book.brought_forward else ""
    table = Table([date, "Sortie", "Aircraft", time, "Remarks"], rows)
    yield section("Logbook", [table, Paragraph(earlier, "quiet")])
    milestones = ((quiet(m.date), f" {m.text} ", event(m.seq)) for m in book.milestones)
    yield section("Milestones", [items([(quiet(book.pilot.joined), " joined"), *milestones])])


def logbook_with_totals(book: Logbook) -> Layout:
    yield pilot_title(book.pilot)
    yield from logbook_layout(book)
    yield totals(book.pilot)


def _hit_points(pilot: Pilot) -> str:
    return f"{figure(pilot.hp)}/{pilot.profile.hp}"
