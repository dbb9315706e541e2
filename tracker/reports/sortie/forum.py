"""A sortie's report as a forum post."""

from collections.abc import Iterable, Iterator

from tracker.core.log.checkpoint import Checkpoint
from tracker.core.phrasing import listed
from tracker.reports.plan import Plan
from tracker.reports.prose import Sentence, gathered, opening, stopped
from tracker.reports.sortie.appendix import AppendixRow
from tracker.reports.sortie.report import Report
from tracker.views.markup import Dialect, Marked


def forum_report(report: Report, dialect: Dialect) -> str:
    sections = _head, _story, _figures, _evidence
    return joined(block for section in sections for block in section(report, dialect))


def joined(blocks: Iterable[Marked]) -> str:
    return "\n\n".join(filter(None, blocks)) + "\n"


def checkpoint_blocks(dialect: Dialect, checkpoint: Checkpoint) -> Iterator[Marked]:
    yield dialect.paragraph("Checkpoint, to keep for tracker verify:")
    yield dialect.code(str(checkpoint))


def numbered(dialect: Dialect, lines: Iterable[AppendixRow]) -> Marked:
    return dialect.bullets(
        dialect.text(f"#{line.seq} ", dialect.struck(line.words), f" ({line.void})")
        if line.void
        else f"#{line.seq} {line.words}"
        for line in lines
    )


def lead_blocks(report: Report, lead: str, dialect: Dialect) -> Iterator[Marked]:
    """The news, and then whose report it is."""
    side = report.data.side
    yield dialect.paragraph(dialect.bold(stopped(report.headline)), f" {lead}".rstrip())
    yield dialect.italic(f"{report.campaign}.{f' For {side} eyes.' if side else ''}")


def _head(report: Report, dialect: Dialect) -> Iterator[Marked]:
    yield dialect.heading(f"{report.forms.report.capitalize()}. {report.title}", 1)
    yield from lead_blocks(report, report.lead, dialect)
    yield dialect.bullets(
        dialect.text(dialect.bold(label), ": ", value) for label, value in report.entries
    )
    yield from amended(report, dialect)
    for title, rows in ("Our aircraft", report.ours), ("Enemy aircraft", report.theirs):
        if rows:
            yield dialect.heading(title, 2)
            yield dialect.table(
                ("Crew", "Aircraft", "Up", "Down", "Remarks"),
                [
                    (
                        listed(n for _, n in r.crew),
                        f"{r.type} {r.aircraft}",
                        r.up,
                        r.down,
                        r.remarks,
                    )
                    for r in rows
                ],
            )
    if report.claims:
        yield dialect.heading("Claims", 2)
        yield dialect.bullets(
            f"{row.victim}, by {row.pilots}. {row.standing}"
            + (f" ({row.note})" if row.note else "")
            for row in report.claims
        )
    if report.honours:
        yield dialect.heading("Honours", 2)
        yield dialect.bullets(map(stopped, report.honours))


def amended(report: Report, dialect: Dialect) -> Iterator[Marked]:
    if report.amendments:
        changes = " ".join(map(stopped, report.amendments))
        yield dialect.paragraph(dialect.bold("Amended."), " ", changes)


def _story(report: Report, dialect: Dialect) -> Iterator[Marked]:
    def told(sentence: Sentence) -> Marked:
        cited = ", ".join(f"#{seq}" for seq in report.cited(sentence))
        text = dialect.bold(sentence.text) if sentence.note else sentence.plain
        return dialect.text(text, f" ({cited}) " if cited and dialect.long_form else " ")

    yield dialect.heading("General report", 2)
    for chapter in report.story:
        if chapter.title:
            yield dialect.heading(", ".join(filter(None, (chapter.title, chapter.when))), 3)
        for paragraph in chapter.paragraphs:
            yield Marked(dialect.paragraph(*map(told, paragraph)).rstrip())
    for account in report.accounts:
        yield dialect.heading(f"In the words of {account.pilot}", 3)
        yield dialect.quote(account.paragraphs)


def _figures(report: Report, dialect: Dialect) -> Iterator[Marked]:
    name = report.data.name
    if damaged := [(plan, harm) for plan in report.plans if (harm := _harm(plan))]:
        yield dialect.heading("Damage", 2)
        yield dialect.bullets(
            dialect.text(dialect.bold(name(plan.flight.aircraft)), ": ", harm)
            for plan, harm in damaged
        )
    if report.luck:
        yield dialect.heading("The luck of the dice", 2)
        yield dialect.table(
            ("Pilot", "Rolls", "Expected", "Luck"),
            [
                (name(k.pilot), k.tally, f"{float(k.expected):.1f}", f"{k.verdict} ({k.rarity})")
                for k in report.luck
            ],
        )


def _harm(plan: Plan) -> str:
    parts = [strike.part for strike in plan.strikes]
    hits = listed(f"{parts.count(part)} in the {part}" for part in dict.fromkeys(parts))
    gauges = ", ".join(f"{gauge.label} {gauge.text}" for gauge in plan.gauges)
    flaws = "; ".join(gathered(flaw.words for flaw in plan.flaws))
    return " ".join(
        f"{opening(each)}." for each in (hits and f"hits: {hits}", flaws, gauges) if each
    )


def _evidence(report: Report, dialect: Dialect) -> Iterator[Marked]:
    if report.rulings:
        yield dialect.heading("Disputes, rulings and undos", 2)
        yield numbered(dialect, report.rulings)
    yield dialect.heading("The evidence", 2)
    yield dialect.paragraph(
        report.provenance,
        " Numbers are events of the log. Keep this checkpoint, ask the GM for the exported log,"
        " and run:",
    )
    yield dialect.code(report.verification)
    if not dialect.long_form:
        return
    cited = {seq for c in report.story for each in c.sentences for seq in report.cited(each)}
    rolls = [line for line in report.lines if line.kind == "roll" or line.seq in cited]
    yield dialect.folded(
        "The record" if report.sortie.recorded else "Every roll", numbered(dialect, rolls)
    )
