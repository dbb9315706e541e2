"""The sheets of an XLSX or ODS workbook.

The reader lays a sheet out in full, so a few hundred bytes can ask it for gigabytes, and it ends
the process when it cannot have them. Every workbook is therefore measured before it is read.
"""

import io
import zipfile
import zlib
from collections import Counter
from typing import NamedTuple
from xml.etree.ElementTree import ParseError
from xml.parsers import expat

import python_calamine as calamine

from tracker.core.errors import Refused
from tracker.importers.appearance import Appearance, appearances, is_ods, position, repeats
from tracker.importers.upload import Upload

LARGEST_UNPACKED = 30_000_000
MOST_PARTS = 1_000
MOST_CELLS = 1_000_000
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, expat.ExpatError, ParseError, calamine.CalamineError),
    *(ArithmeticError, EOFError, LookupError, OSError, RuntimeError, ValueError),
)


class Sheet(NamedTuple):
    """`rows` begin at cell A1."""

    rows: list[list[object]]
    look: Appearance


def read_workbook(upload: Upload) -> dict[str, Sheet]:
    """The visible sheets by name."""
    try:
        measured = _measured_copy(upload)
        with zipfile.ZipFile(measured) as archive:
            looks, xlsx = appearances(archive), not is_ods(archive)
        measured.seek(0)
        book = calamine.CalamineWorkbook.from_filelike(measured)
        sheets = {}
        for index, about in enumerate(book.sheets_metadata):
            is_shown = about.visible == calamine.SheetVisibleEnum.Visible
            if is_shown and about.typ == calamine.SheetTypeEnum.WorkSheet:
                sheet = book.get_sheet_by_index(index, load_merged_cells=xlsx)
                look = looks.get(about.name, Appearance())
                look.merges += sheet.merged_cell_ranges if xlsx else []
                sheets[about.name] = _as_shown(sheet, look)
        return sheets
    except BaseException as error:
        # A panic in the reader's Rust arrives as a BaseException that cannot be imported.
        if isinstance(error, _DAMAGE) or type(error).__name__ == "PanicException":
            raise upload.unreadable() from None
        raise


def _as_shown(sheet: calamine.CalamineSheet, look: Appearance) -> Sheet:
    # An error that was read as an empty cell would take a default.
    rows: list[list[object]] = [
        [cell.value if isinstance(cell, calamine.CellError) else cell for cell in row]
        for row in sheet.to_python(skip_empty_area=False, preserve_errors=True)
    ]
    # A cell that the reader takes for empty may lie outside of its rows.
    height = max([len(rows), *(row + 1 for row, _ in look.shown)])
    width = max([*map(len, rows[:1]), *(column + 1 for _, column in look.shown)], default=0)
    rows += [[] for _ in range(height - len(rows))]
    for cells in rows:
        cells += [""] * (width - len(cells))
    for (row, column), text in look.shown.items():
        rows[row][column] = text
    return Sheet(rows, look)


def _measured_copy(upload: Upload) -> io.BytesIO:
    """The reader gets only the bytes that were measured, whatever the archive's index claims."""
    copy, survey = io.BytesIO(), _Survey(upload)
    with zipfile.ZipFile(io.BytesIO(upload.content)) as book, zipfile.ZipFile(copy, "w") as out:
        parts = {part.filename: part for part in book.infolist()}
        if len(parts) > MOST_PARTS:
            raise _too_large(upload, f"has over {MOST_PARTS:,} parts")
        if sum(part.file_size for part in parts.values()) > LARGEST_UNPACKED:
            raise _too_large(upload, f"unpacks to over {LARGEST_UNPACKED // 1_000_000} MB")
        for name, part in parts.items():
            if name != "mimetype" and not name.lower().endswith((".xml", ".rels")):
                continue
            # Other methods are unpacked without regard to the size that is asked for.
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise upload.unreadable()
            with book.open(part) as file:
                content = file.read(part.file_size)
            if content and name != "mimetype":
                survey.measure(content)
            out.writestr(name, content)
    survey.check_shared_text()
    copy.seek(0)
    return copy


class _Survey:
    """Adds up the cells and the text that the sheets would take when laid out."""

    def __init__(self, upload: Upload) -> None:
        self._upload = upload
        self._elements = self._earlier_cells = self._text = 0
        self._row = self._column = self._height = self._width = 0
        self._rows = self._columns = 1
        self._shared_lengths: list[int] = []
        self._shared_uses: Counter[str] = Counter()
        self._cell_type = self._value = self._reading = ""

    def measure(self, content: bytes) -> None:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self._open
        parser.EndElementHandler = self._close
        parser.CharacterDataHandler = self._characters
        parser.EntityDeclHandler = self._entity
        self._reading = ""
        self._next_sheet()
        parser.Parse(content, True)

    def check_shared_text(self) -> None:
        for index, uses in self._shared_uses.items():
            if index.isdecimal() and len(index) < 9 and int(index) < len(self._shared_lengths):
                self._add_text(uses * self._shared_lengths[int(index)])

    def _open(self, tag: str, attributes: dict[str, str]) -> None:
        self._elements += 1
        if self._elements > MOST_CELLS:
            raise self._too_many_cells()
        match tag.rpartition(":")[2]:
            case "c":
                self._cell_type, self._value = attributes.get("t", ""), ""
                self._move_to(attributes.get("r", ""))
            case "v" | "is":
                self._reading = "value"
                self._occupy(self._row, self._column)
            case "f":
                self._occupy(self._row, self._column)
            case "row":
                self._row, self._column = int(attributes.get("r", self._row + 1)), 0
            case "si":
                self._reading = "shared"
                self._shared_lengths.append(0)
            case "sst" if int(attributes.get("uniqueCount") or 0) > MOST_CELLS:
                raise self._too_many_cells()
            case "sheetData":
                self._next_sheet()
            case name if ":" in tag:
                self._open_in_ods(name, {k.rpartition(":")[2]: v for k, v in attributes.items()})

    def _open_in_ods(self, name: str, attributes: dict[str, str]) -> None:
        if name == "table":
            self._next_sheet()
        elif name == "table-row":
            self._rows = repeats(attributes, "number-rows-repeated")
            self._row, self._column = self._row + self._rows, 0
        elif name in ("table-cell", "covered-table-cell"):
            self._columns = repeats(attributes, "number-columns-repeated")
            self._column += self._columns
            held = [text for key, text in attributes.items() if "value" in key or key == "formula"]
            if held:
                self._reading = "repeated"
                self._occupy(self._row, self._column)
                self._characters("".join(held))
        elif name == "s" and self._reading == "repeated":
            self._add_text(repeats(attributes, "c") * self._rows * self._columns)

    def _close(self, tag: str) -> None:
        name = tag.rpartition(":")[2]
        if name in ("v", "is", "si", "table-row"):
            self._reading = ""
        elif name == "c" and self._cell_type == "s":
            self._shared_uses[self._value.strip()] += 1

    def _characters(self, text: str) -> None:
        if self._reading == "value":
            self._value = (self._value + text)[:100]
        elif self._reading == "shared":
            self._shared_lengths[-1] += len(text)
        elif self._reading == "repeated":
            self._add_text(len(text) * self._rows * self._columns)

    def _entity(self, *_: object) -> None:
        raise self._upload.unreadable()

    def _move_to(self, reference: str) -> None:
        if reference:
            self._row, self._column = (each + 1 for each in position(reference))
        else:
            self._column += 1

    def _occupy(self, row: int, column: int) -> None:
        self._height, self._width = max(self._height, row), max(self._width, column)
        if self._earlier_cells + self._height * self._width > MOST_CELLS:
            raise self._too_many_cells()

    def _next_sheet(self) -> None:
        self._earlier_cells += self._height * self._width
        self._row = self._column = self._height = self._width = 0

    def _add_text(self, length: int) -> None:
        self._text += length
        if self._text > LARGEST_UNPACKED:
            raise _too_large(self._upload, f"holds over {LARGEST_UNPACKED // 1_000_000} MB of text")

    def _too_many_cells(self) -> Refused:
        return _too_large(self._upload, f"spans over {MOST_CELLS:,} cells")


def _too_large(upload: Upload, how: str) -> Refused:
    return Refused(f"{upload.name} {how}, the limit for a workbook: save the table alone as CSV.")
