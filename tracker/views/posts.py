"""A layout as text to post, in Markdown, BBCode or Discord's dialect."""

import re
from collections.abc import Iterable, Iterator

from tracker.views import blocks
from tracker.views.blocks import Block, Link, Slot, Table, Tag, Text, Toned, joined, strong
from tracker.views.markup import Dialect, inert


def as_post(layout: Iterable[Block], dialect: Dialect) -> str:
    """A post has no pages to link to, so a link is only its words."""
    return "\n\n".join(_marked(layout, dialect, level=2)) + "\n"


def numbered(seq: int, words: str, void: str = "") -> Text:
    """An event of the log. It is struck out if `void` says why it no longer counts."""
    return (f"#{seq} ", Toned(words, "void"), f" ({void})") if void else f"#{seq} {words}"


def _marked(layout: Iterable[Block], dialect: Dialect, level: int) -> Iterator[str]:
    def line(text: Text) -> str:
        return dialect.line(_text(text, dialect).strip())

    def bullets(texts: Iterable[Text]) -> str:
        return dialect.bullets.around(map(line, texts))

    for block in blocks.filled(layout):
        match block:
            case blocks.Title(title, about):
                yield dialect.heading(_text(title, dialect), 1)
                yield from [line(about)] if about else []
            case blocks.Section(_, rows) if all(isinstance(each, Slot) for each in rows):
                continue
            case blocks.Section(heading, rows, folded=True):
                inside = "\n\n".join(_marked(rows, dialect, level + 1))
                yield dialect.folded.format(_text(heading, dialect), inside)
            case blocks.Section(heading, rows):
                yield from [dialect.heading(_text(heading, dialect), level)] if heading else []
                yield from _marked(rows, dialect, level + 1)
            case blocks.Abreast(rows) | blocks.Stack(rows):
                yield from _marked(rows, dialect, level)
            case blocks.Paragraph(words, "quiet"):
                yield dialect.italic.format(line(words))
            case blocks.Paragraph(words, tone):
                yield line(Toned(words, tone))
            case blocks.Quote(rows):
                yield dialect.quote.around(map(line, rows))
            case blocks.Code(code):
                yield dialect.code.format(code)
            case blocks.Items(rows):
                yield bullets(joined([item.text, item.details], " ") for item in rows)
            case blocks.Events(rows):
                yield bullets(numbered(e.seq, e.words, "undone" if e.undone else "") for e in rows)
            case Table() if dialect.has_tables:
                yield _table(block, dialect)
            case Table():
                yield bullets(_listed(block, dialect))
            case blocks.Figures(rows):
                yield line(joined(((label, " ", value) for label, value in rows), " · "))
            case blocks.Facts(rows):
                yield bullets(joined([label and strong(label), text], ": ") for label, text in rows)
            case blocks.Gauges(rows):
                yield bullets(f"{gauge.label} {gauge.text}" for gauge in rows)
            case blocks.Bars(rows):
                yield bullets(f"{label}: {count:,} ({remark})" for label, count, remark in rows)
            case blocks.Faces(faces, words):
                yield line((joined(faces, "·"), " ", words))
            case blocks.More(words):
                yield line(f"{words}.")
            case blocks.Next(step):
                yield line(f"Next: {step.words}.")


def _table(table: Table, dialect: Dialect) -> str:
    """Without the columns that have nothing in them."""
    headings = [_text(column.heading, dialect) for column in table.columns]
    cells = [[_text(cell, dialect) for cell in row] for row in table.rows]
    kept = [n for n in range(len(headings)) if any(row[n] for row in cells)]
    rows = [headings, ["---"] * len(headings), *cells]
    return "\n".join(f"| {' | '.join(row[n] for n in kept)} |" for row in rows)


def _listed(table: Table, dialect: Dialect) -> Iterator[Text]:
    """Where there are no tables, a row is a line that names its columns."""
    for first, *rest in table.rows:
        cells = zip(table.columns[1:], rest, strict=True)
        named = ((f"{c.heading}: ", cell) for c, cell in cells if _text(cell, dialect))
        yield joined([strong(first), *named], " · ")


def _text(text: Text, dialect: Dialect) -> str:
    match text:
        case tuple():
            return "".join(_text(part, dialect) for part in text)
        case Toned(words, "strong" | "alarm"):
            return dialect.bold.format(_text(words, dialect).strip())
        case Toned(words, "void"):
            return dialect.struck.format(_text(words, dialect).strip())
        case Toned(words) | Link(words) | Slot(otherwise=words):
            return _text(words, dialect)
        case Tag(words):
            return _text(f"({words})", dialect)
    return dialect.escape(inert(re.sub(r"\s+", " ", str(text))))
