"""Finding the table in a CSV, TSV, XLSX or ODS file, as people save them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice

from tracker.core.errors import Refused
from tracker.core.names import plain, squeezed
from tracker.core.phrasing import listed, some, spaced
from tracker.core.remedy import Advice, Give, Omit, prefixed
from tracker.importers.cells import error_in, is_blank, quoted
from tracker.importers.headings import Columns
from tracker.importers.lines import Line, lines_of_sheet, lines_of_text
from tracker.importers.upload import Upload
from tracker.importers.workbook import read_workbook
from tracker.squadron.importing import MOST_ROWS

HEADING_WITHIN = 30

_DELIMITERS = ",;\t|"
_MOST_LINES = 1_100_000
_TOTAL = re.compile(
    r"(?:\w+ ){0,2}(?:sub|grand)?totals?|sum|average|mean"
    r"|totals? (?:victories|kills|claims|hours|sorties|for .*|this .*|[0-9].*)"
)
_UNIT = re.compile(r"\W*\w+\W* (?:flight|section|staffel|schwarm|squadron)\W*")
_DITTO = re.compile(r"[\"“”„〃]|''|ditto|do\.|-do-|same", re.IGNORECASE)


@dataclass(frozen=True)
class Row:
    """`cells` holds each field that is not empty. `place` is for messages.

    `unread` holds its other cells, by heading. The fields in `merged` share one cell with the
    row above.
    """

    place: str
    cells: dict[str, str]
    unread: dict[str, str] = field(default_factory=dict)
    merged: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Spreadsheet:
    """`headings` has each field's heading as the file spells it."""

    headings: dict[str, str]
    rows: list[Row]
    ignored: list[str]
    notes: list[str]


@dataclass(frozen=True)
class _Header:
    line: Line
    columns: Columns
    fields: dict[str, list[int]]


def read_table(
    upload: Upload, columns: Columns, sheet: str | None = None, encoding: str | None = None
) -> Spreadsheet:
    """The content says which format it is, since a file's ending often lies."""
    if upload.content.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _from_workbook(upload, columns, sheet)
    text, guess = upload.text(encoding)
    if sheet is not None:
        raise Refused(f"{upload.name} is not a workbook, so it has no sheets", Omit("sheet"))
    return _from_text(upload, columns, text, guess)


def _from_text(upload: Upload, columns: Columns, text: str, guess: str | None) -> Spreadsheet:
    if not text.strip():
        raise Refused(f"{upload.name} is empty: it needs a row of headings and a row for each.")
    if max(text.count("\n"), text.count("\r")) > _MOST_LINES:
        raise _too_long(upload.name)
    start = text[:100_000]
    headers = {
        delimiter: _header(lines_of_text(upload.name, start, delimiter), columns)
        for delimiter in _DELIMITERS
    }
    found = {delimiter: header for delimiter, header in headers.items() if header}
    if not found:
        refusal = _no_header(upload.name, columns)
        raise Refused(prefixed(f"{refusal} ", guess)) if guess else refusal
    delimiter = max(found, key=lambda d: (len(found[d].fields), len(found[d].line.cells)))
    lines = lines_of_text(upload.name, f"{text}\n", delimiter, whole=True)
    header = found[delimiter]
    return _table(upload.name, header, _within(upload.name, lines, header), guess)


def _within(name: str, lines: Iterable[Line], header: _Header) -> Iterator[Line]:
    """In text, a cell past the last heading means that the cells before it may have shifted."""
    for line in lines:
        below = line.number > header.line.number and not _is_comment(line)
        if below and any(line.cells[len(header.line.cells) :]):
            raise Refused(
                f"{name}, row {line.number}: it has more cells than there are headings: put"
                " quotation marks round any text that holds the separator."
            )
        yield line


def _from_workbook(upload: Upload, columns: Columns, wanted: str | None) -> Spreadsheet:
    grids = read_workbook(upload)
    titles = [title for title in grids if wanted is None or plain(title) == plain(wanted)]
    if wanted is not None and not titles:
        choices = listed(map(quoted, grids), "or")
        raise Refused(f"{upload.name} has no sheet {quoted(wanted)}: choose {choices}.")
    lines = {title: lines_of_sheet(upload.name, grids[title]) for title in titles}
    headers = {title: header for title in titles if (header := _header(lines[title], columns))}
    if not headers:
        raise _no_header(upload.name, columns)
    fit = {
        title: (squeezed(title).removesuffix("s") == columns.noun, len(header.fields))
        for title, header in headers.items()
    }
    best, *rivals = [title for title in fit if fit[title] == max(fit.values())]
    if rivals:
        choices = listed(map(quoted, [best, *rivals]), "or")
        choose = Give("sheet", words=f"give {{}} {choices}")
        raise Refused(f"{upload.name} has such a table on several sheets", choose)
    others = listed(quoted(title) for title in headers if title != best)
    note = others and Advice(
        f"Read the sheet {quoted(best)} and not {others}", Give("sheet", words="{} chooses")
    )
    name = upload.name if len(grids) == 1 else f"{upload.name}, sheet {quoted(best)}"
    return _table(name, headers[best], lines[best], note)


def _header(lines: Iterable[Line], columns: Columns) -> _Header | None:
    """The row with the most headings that we know, which passes over any title above it."""
    first = islice(lines, HEADING_WITHIN)
    headers = (_Header(line, columns, columns.match(line.cells)) for line in first)
    return max((each for each in headers if each.fields), key=lambda h: len(h.fields), default=None)


def _table(name: str, header: _Header, lines: Iterable[Line], note: str | None) -> Spreadsheet:
    headings = header.line.cells
    body = list(islice((each for each in lines if each.number > header.line.number), MOST_ROWS + 1))
    if len(body) > MOST_ROWS:
        raise _too_long(name)
    rows, hidden, notes = [], [], [note] if note else []
    used = {index for indexes in header.fields.values() for index in indexes}
    unused = {index for index, heading in enumerate(headings) if heading} - used
    footer = _footer(body)
    for line in body:
        place = f"{name}, row {line.number}"
        if why := "a footnote" if line.number >= footer else _aside(line, header):
            notes.append(f"{place} was passed over as {why}: {quoted(''.join(line.filled[:1]))}.")
            continue
        unread = {index for index, cell in enumerate(line.cells) if cell} - used
        unused |= unread - line.from_left
        if line.hidden:
            hidden.append(str(line.number))
        rows.append(
            Row(
                place=place,
                cells=dict(_fields(place, line, header)),
                unread={_heading(headings, index): line.cells[index] for index in sorted(unread)},
                merged=frozenset(k for k, at in header.fields.items() if at[0] in line.from_above),
            )
        )
    if not rows:
        raise Refused(f"{name} has headings and no rows under them: add some.")
    if hidden:
        notes.append(f"{name} has hidden rows, which were read all the same: {some(hidden)}.")
    ignored = list(dict.fromkeys(_heading(headings, index) for index in sorted(unused)))
    notes += header.columns.near_misses(ignored, header.fields)
    spelled = {key: headings[indexes[0]] for key, indexes in header.fields.items()}
    return Spreadsheet(spelled, rows, ignored, notes)


def _fields(place: str, line: Line, header: _Header) -> Iterator[tuple[str, str]]:
    for key, indexes in header.fields.items():
        cells = (line.cells[index] for index in indexes if index < len(line.cells))
        # Na and Nan are names.
        values = [c for c in cells if not is_blank(c) or ("name" in key and c.isalpha())]
        if len(set(values)) > 1:
            both = listed(map(quoted, values))
            raise Refused(
                f"{place}: two columns give {spaced(key)}, as {both}: delete one of them."
            )
        if values and (error := error_in(values[0])):
            raise Refused(f"{place}: {spaced(key)} is {error}.")
        if values:
            yield key, values[0]


def with_dittos_filled(cells: dict[str, str], above: dict[str, str]) -> dict[str, str]:
    return {
        key: above.get(key, text) if _DITTO.fullmatch(text) else text for key, text in cells.items()
    }


def _aside(line: Line, header: _Header) -> str | None:
    """What a row is, if it is no part of the table."""
    filled = line.filled
    if _is_comment(line):
        return "a comment"
    if list(map(squeezed, filled)) == list(map(squeezed, header.line.filled)):
        return "the headings again"
    if all(re.fullmatch(r"[-=_:*~+]+|```[a-z]*", cell) for cell in filled):
        return "a ruled line"
    under = {heading for heading, cell in zip(header.line.cells, line.cells, strict=False) if cell}
    if len(filled) == 1 and (len(under - {""}) > 1 or _UNIT.fullmatch(plain(filled[0]))):
        return "a heading across the table"
    words = " ".join(re.findall(r"[^\W_]+", plain(filled[0])))
    return "a total" if _TOTAL.fullmatch(words) else None


def _footer(body: list[Line]) -> float:
    """Where remarks under the table begin: lone cells, after a gap, below rows of several."""
    full = [line for line in body if len(line.filled) > 1]
    rest = [line for line in body if full and line.number > full[-1].number]
    if rest and rest[0].number > full[-1].number + 1:
        spaced_out = len(full) > 1 and full[-1].number > full[-2].number + 1
        if not spaced_out:
            return rest[0].number
    return float("inf")


def _is_comment(line: Line) -> bool:
    return line.cells[0].startswith("# ")


def _heading(headings: list[str], index: int) -> str:
    if any(headings[index : index + 1]):
        return headings[index]
    letters = "" if index < 26 else chr(ord("A") + index // 26 - 1)
    return f"column {letters}{chr(ord('A') + index % 26)} (no heading)"


def _no_header(name: str, columns: Columns) -> Refused:
    examples = ", ".join(list(columns.synonyms)[:3])
    return Refused(
        f"{name} has no column headed {columns.naming[0].capitalize()} in its first"
        f" {HEADING_WITHIN} rows: begin it with headings such as {examples}."
    )


def _too_long(name: str) -> Refused:
    return Refused(f"{name} has over {MOST_ROWS:,} rows, the limit for an import: split it.")
