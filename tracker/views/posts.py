"""A layout as text to post, in Markdown, BBCode or Discord's dialect."""

from collections.abc import Iterable, Iterator

from tracker.service.feed import ShownLine
from tracker.views import blocks
from tracker.views.blocks import Block, Link, Slot, Tag, Text, Toned
from tracker.views.markup import Dialect, Marked


def as_post(layout: Iterable[Block], dialect: Dialect) -> str:
    """A post has no pages to link to, so a link is only its words."""
    return "\n\n".join(_marked(layout, dialect, level=2)) + "\n"


def _marked(layout: Iterable[Block], dialect: Dialect, level: int) -> Iterator[str]:
    def text(*parts: Text) -> Marked:
        return _text(parts, dialect)

    for block in blocks.filled(layout):
        match block:
            case blocks.Title(title, about):
                yield dialect.heading(text(title), 1)
                yield from [dialect.paragraph(text(about))] if about else []
            case blocks.Section(_, rows) if all(isinstance(each, Slot) for each in rows):
                continue
            case blocks.Section(heading, rows, folded=True):
                inside = "\n\n".join(_marked(rows, dialect, level + 1))
                yield dialect.folded(text(heading), Marked(inside))
            case blocks.Section(heading, rows):
                yield from [dialect.heading(text(heading), level)] if heading else []
                yield from _marked(rows, dialect, level + 1)
            case blocks.Abreast(rows) | blocks.Stack(rows):
                yield from _marked(rows, dialect, level)
            case blocks.Paragraph(words, tone):
                yield dialect.paragraph(text(Toned(words, tone)))
            case blocks.Items(rows):
                yield dialect.bullets(text(blocks.joined([i.text, i.details], " ")) for i in rows)
            case blocks.Events(rows):
                yield dialect.bullets(_event(line, dialect) for line in rows)
            case blocks.Table(_, rows):
                cells = [[text(cell) for cell in row] for row in rows]
                kept = [n for n in range(len(block.columns)) if any(row[n] for row in cells)]
                headings = [block.columns[n].heading for n in kept]
                yield dialect.table(headings, ([row[n] for n in kept] for row in cells))
            case blocks.Figures(rows):
                yield dialect.paragraph(text(blocks.joined(((k, " ", v) for k, v in rows), " · ")))
            case blocks.Facts(rows):
                yield dialect.bullets(text(k and blocks.strong(k), " ", v) for k, v in rows)
            case blocks.Gauges(rows):
                yield dialect.bullets(f"{gauge.label} {gauge.text}" for gauge in rows)
            case blocks.Bars(rows):
                yield dialect.bullets(f"{label}: {n:,} ({remark})" for label, n, remark in rows)
            case blocks.Faces(faces, words):
                yield dialect.paragraph(text(blocks.joined(faces, "·"), " ", words))
            case blocks.More(words):
                yield dialect.paragraph(f"{words}.")
            case blocks.Next(step):
                yield dialect.paragraph(f"Next: {step.words}.")


def _event(line: ShownLine, dialect: Dialect) -> Marked:
    words = (dialect.struck(line.words), " (undone)") if line.undone else (line.words,)
    return dialect.text(f"#{line.seq} ", *words)


def _text(text: Text, dialect: Dialect) -> Marked:
    match text:
        case tuple():
            return dialect.text(*(_text(part, dialect) for part in text))
        case Toned(words, "strong" | "alarm"):
            return dialect.bold(_text(words, dialect))
        case Toned(words):
            return _text(words, dialect)
        case Link(words):
            return dialect.text(words)
        case Tag(words):
            return dialect.text(f"({words})")
        case Slot(otherwise=otherwise):
            return _text(otherwise, dialect)
    return dialect.text(str(text))
