"""A sortie's report as a forum post, in full or in short."""

from collections.abc import Iterable

from tracker.core.log.checkpoint import Checkpoint
from tracker.core.phrasing import because, capitalised, listed
from tracker.reports.plan import Plan
from tracker.reports.prose import Sentence, gathered, stopped
from tracker.reports.sortie.appendix import AppendixRow
from tracker.reports.sortie.form import FlightRow
from tracker.reports.sortie.report import Report
from tracker.reports.sortie.short import ShortReport
from tracker.views.blocks import (
    Code,
    Facts,
    Items,
    Layout,
    Paragraph,
    Quote,
    Table,
    Text,
    Title,
    items,
    joined,
    section,
    strong,
)
from tracker.views.posts import numbered


def full_layout(report: Report, *, every_roll: bool) -> Layout:
    """Only with `every_roll` does the story cite events by their numbers."""
    yield Title(f"{report.forms.report.capitalize()}. {report.title}")
    yield from _lead(report, report.lead)
    yield Facts(report.entries)
    if report.amendments:
        yield Paragraph((strong("Amended."), " ", " ".join(map(stopped, report.amendments))))
    yield section("Our aircraft", [_flights(report.ours)])
    yield section("Enemy aircraft", [_flights(report.theirs)])
    claims = (f"{c.victim}, by {c.pilots}. {c.standing}{because(c.note)}" for c in report.claims)
    yield section("Claims", [items(claims)])
    yield section("Honours", [items(map(stopped, report.honours))])
    yield section("General report", _story(report, citing=every_roll))
    harm = ((report.data.name(plan.flight.aircraft), _harm(plan)) for plan in report.plans)
    yield section("Damage", [Facts([(name, words) for name, words in harm if words])])
    yield section("The luck of the dice", [_luck(report)])
    yield section("Disputes, rulings and undos", [log_items(report.rulings)])
    yield section("The evidence", _evidence(report, every_roll))


def short_layout(report: Report) -> Layout:
    short = ShortReport(report)
    yield Title(report.title)
    yield from _lead(report, report.news)
    yield Paragraph(short.preface)
    yield Facts(short.entries)
    crews = ((strong(row.pilot), f", {row.aircraft}. {row.remarks}") for row in short.rows)
    yield section("Our crews", [items(crews), Paragraph(short.unlisted)])
    for title, text in (*short.passages, *short.summaries):
        yield Paragraph((strong(f"{title}."), " ", text))
    yield from checkpoint_layout(report.data.checkpoint)


def checkpoint_layout(checkpoint: Checkpoint) -> Layout:
    yield Paragraph("Checkpoint, to keep for tracker verify:")
    yield Code(str(checkpoint))


def log_items(lines: Iterable[AppendixRow]) -> Items:
    return items(numbered(line.seq, line.words, line.void) for line in lines)


def _lead(report: Report, lead: str) -> Layout:
    """The news, and then whose report it is."""
    side = report.data.side
    yield Paragraph((strong(stopped(report.headline)), " ", lead))
    yield Paragraph(f"{report.campaign}.{f' For {side} eyes.' if side else ''}", "quiet")


def _flights(rows: list[FlightRow]) -> Table:
    cells = [
        (listed(name for _, name in r.crew), f"{r.type} {r.aircraft}", r.up, r.down, r.remarks)
        for r in rows
    ]
    return Table(["Crew", "Aircraft", "Up", "Down", "Remarks"], cells)


def _story(report: Report, *, citing: bool) -> Layout:
    def told(sentence: Sentence) -> Text:
        cited = ", ".join(f"#{seq}" for seq in report.cited(sentence)) if citing else ""
        return strong(sentence.text) if sentence.note else sentence.plain, because(cited)

    for chapter in report.story:
        paragraphs = (Paragraph(joined(map(told, each), " ")) for each in chapter.paragraphs)
        yield section(chapter.title and joined([chapter.title, chapter.when]), paragraphs)
    for account in report.accounts:
        yield section(f"In the words of {account.pilot}", [Quote(account.paragraphs)])


def _harm(plan: Plan) -> str:
    parts = [strike.part for strike in plan.strikes]
    hits = listed(f"{parts.count(part)} in the {part}" for part in dict.fromkeys(parts))
    gauges = ", ".join(f"{gauge.label} {gauge.text}" for gauge in plan.gauges)
    flaws = "; ".join(gathered(flaw.words for flaw in plan.flaws))
    return " ".join(
        f"{capitalised(each)}." for each in (hits and f"hits: {hits}", flaws, gauges) if each
    )


def _luck(report: Report) -> Table:
    name = report.data.name
    rows = [
        (name(k.pilot), k.tally, f"{float(k.expected):.1f}", f"{k.verdict} ({k.rarity})")
        for k in report.luck
    ]
    return Table(["Pilot", "Rolls", "Expected", "Luck"], rows)


def _evidence(report: Report, every_roll: bool) -> Layout:
    yield Paragraph(
        f"{report.provenance} Numbers are events of the log. Keep this checkpoint, ask the GM for"
        " the exported log, and run:"
    )
    yield Code(report.verification)
    if every_roll:
        cited = {seq for c in report.story for each in c.sentences for seq in report.cited(each)}
        rolls = log_items(line for line in report.lines if line.kind == "roll" or line.seq in cited)
        heading = "The record" if report.sortie.recorded else "Every roll"
        yield section(heading, [rolls], folded=True)
