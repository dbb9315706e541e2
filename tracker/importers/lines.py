"""The rows of a text file or of a sheet, as lines of tidy cells."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from tracker.core.errors import Refused
from tracker.importers.cells import text_of
from tracker.importers.workbook import LARGEST_UNPACKED, MOST_CELLS, Sheet

MOST_COLUMNS = 256


@dataclass
class Line:
    """A row with something in it, numbered as a spreadsheet would.

    A merged cell's text is in all the columns that it covers. `from_left` and `from_above` are
    the columns that got theirs so.
    """

    number: int
    cells: list[str]
    from_left: set[int] = field(default_factory=set)
    from_above: set[int] = field(default_factory=set)
    hidden: bool = False

    @property
    def filled(self) -> list[str]:
        """What it shows, with each merged cell once."""
        return [c for index, c in enumerate(self.cells) if c and index not in self.from_left]


def lines_of_text(name: str, text: str, delimiter: str, *, whole: bool = False) -> Iterator[Line]:
    """Only the `whole` file, with its real delimiter, is held to its quotation marks."""
    return _lines(name, _split(name, text, delimiter, whole=whole))


def lines_of_sheet(name: str, sheet: Sheet) -> list[Line]:
    lines = {line.number - 1: line for line in _lines(name, sheet.rows)}
    cells_left, text_left = MOST_CELLS, LARGEST_UNPACKED
    for (top, left), (bottom, right) in sheet.look.merges:
        if top not in lines or left >= len(lines[top].cells):
            continue
        text = lines[top].cells[left]
        rows = range(top, min(bottom + 1, len(sheet.rows)))
        columns = range(left, min(right + 1, len(lines[top].cells)))
        cells_left -= len(rows) * len(columns)
        text_left -= len(rows) * len(columns) * len(text)
        if min(cells_left, text_left) < 0:
            raise Refused(f"{name} has too much in merged cells: unmerge them.")
        # A row with nothing of its own is only the lower half of a tall one.
        for line in (lines[row] for row in rows if row in lines):
            line.cells[columns.start : columns.stop] = [text] * len(columns)
            line.from_left.update(columns[1:])
            line.from_above.update(columns if line is not lines[top] else ())
    for run in sheet.look.hidden_rows:
        for row in lines.keys() & range(run.start, min(run.stop, len(sheet.rows))):
            lines[row].hidden = True
    return list(lines.values())


def _lines(name: str, rows: Iterable[Sequence[object]]) -> Iterator[Line]:
    for number, row in enumerate(rows, 1):
        if row.count("") == len(row):
            continue
        if len(beyond := row[MOST_COLUMNS:]) > beyond.count(""):
            raise Refused(
                f"{name}, row {number}: it has over {MOST_COLUMNS} columns, the limit: delete some."
            )
        if any(cells := [cell if cell == "" else text_of(cell) for cell in row[:MOST_COLUMNS]]):
            yield Line(number, list(map(str, cells)))


def _split(name: str, text: str, delimiter: str, *, whole: bool) -> Iterator[list[str]]:
    source = io.StringIO(text, newline="")
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True)
    number = start = 0
    try:
        for number, cells in enumerate(reader, 1):
            raw, start = text[start : source.tell()], source.tell()
            if whole and '"' in raw and _runs_on(raw, cells, delimiter):
                raise Refused(f"{name}, row {number}: a quotation mark is never closed: close it.")
            yield cells if whole else cells[:MOST_COLUMNS]
    except csv.Error:
        if whole:
            raise Refused(
                f"{name}, row {number + 1}: a cell is over {csv.field_size_limit():,} characters"
                " long: look for a quotation mark that is never closed."
            ) from None


def _runs_on(raw: str, cells: list[str], delimiter: str) -> bool:
    """Whether a stray quotation mark has swallowed the rows after it."""
    if not any("\n" in cell or "\r" in cell for cell in cells):
        return False
    tight = re.sub(r'(?<=") +', "", raw)
    try:
        source = io.StringIO(tight, newline="")
        list(csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return True
    return False
