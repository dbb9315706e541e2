"""How the sheets of a workbook look, which the reader of their values leaves out.

That is their hidden rows, the cells that show something other than the number behind them, and
in ODS their merged cells. The workbook must have been measured first.
"""

import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal
from itertools import product
from xml.etree.ElementTree import Element, fromstring

UNSAVED = "#UNSAVED!"

# The formats of ECMA-376 that a workbook uses without defining them, as far as they matter here.
_BUILT_IN = {"1": "0", "2": "0.00", "3": "#,##0", "9": "0%", "10": "0.00%"}
_WHOLE_FORMAT = re.compile(r'(?P<before>(?:"[^"]*"|\\.)*)(?P<digits>[#,]*0+)(?:"[^"]*"|\\.|_.)*')
_WORTH_SHOWING = re.compile(r"(?:[^\W\d][^\d]*)?[0-9]+|-?[0-9.,]+\s?%|[0-9]*[.,][1-5]0")

# The first and the last cell, each as its row and column from 0.
Merge = tuple[tuple[int, int], tuple[int, int]]


@dataclass
class Appearance:
    """`shown` has the text of each cell, by row and column, whose value would mislead."""

    merges: list[Merge] = field(default_factory=list)
    hidden_rows: list[range] = field(default_factory=list)
    shown: dict[tuple[int, int], str] = field(default_factory=dict)


def appearances(book: zipfile.ZipFile) -> dict[str, Appearance]:
    """By the name of the sheet."""
    if is_ods(book):
        tables = _part(book, "content.xml").iterfind(".//{*}spreadsheet/{*}table")
        return {_attributes(table).get("name", ""): _of_ods(table) for table in tables}
    links = _part(book, "xl/_rels/workbook.xml.rels")
    parts = {link.get("Id"): link.get("Target", "") for link in links}
    formats = _number_formats(_part(book, "xl/styles.xml"))
    found = {}
    for sheet in map(_attributes, _part(book, "xl/workbook.xml").iterfind(".//{*}sheet")):
        target = parts.get(sheet.get("id"), "").lstrip("/").removeprefix("xl/")
        found[sheet.get("name", "")] = _of_xlsx(_part(book, f"xl/{target}"), formats)
    return found


def is_ods(book: zipfile.ZipFile) -> bool:
    return "content.xml" in book.namelist()


def position(reference: str) -> tuple[int, int]:
    """The row and the column, from 0, of a cell such as B7."""
    match = re.fullmatch(r"\$?([A-Z]{1,3})\$?([0-9]{1,7})", reference.upper())
    if not match:
        raise ValueError(reference)
    column = 0
    for letter in match[1]:
        column = 26 * column + ord(letter) - ord("A") + 1
    return int(match[2]) - 1, column - 1


def repeats(attributes: dict[str, str], key: str) -> int:
    """ODS writes a run of like rows, cells or spaces once."""
    return max(int(attributes.get(key, 1)), 1)


def _part(book: zipfile.ZipFile, name: str) -> Element:
    content = book.read(name) if name in book.namelist() else b""
    return fromstring(content) if content else Element("missing")


def _attributes(element: Element) -> dict[str, str]:
    return {key.rpartition("}")[2]: value for key, value in element.items()}


def _number_formats(styles: Element) -> list[str]:
    """The format of each cell style, in order."""
    own = {e.get("numFmtId"): e.get("formatCode", "") for e in styles.iterfind("{*}numFmts/*")}
    ids = (style.get("numFmtId", "") for style in styles.iterfind("{*}cellXfs/*"))
    return [own.get(id, _BUILT_IN.get(id, ""))[:100] for id in ids]


def _of_xlsx(sheet: Element, formats: list[str]) -> Appearance:
    look, row = Appearance(), -1
    for line in sheet.iterfind("{*}sheetData/{*}row"):
        row, column = int(line.get("r", row + 2)) - 1, -1
        if line.get("hidden") in ("1", "true"):
            look.hidden_rows.append(range(row, row + 1))
        for cell in line.iterfind("{*}c"):
            row, column = position(cell.attrib["r"]) if cell.get("r") else (row, column + 1)
            if shown := _shown_in_xlsx(cell, formats):
                look.shown[row, column] = shown
    return look


def _shown_in_xlsx(cell: Element, formats: list[str]) -> str | None:
    if cell.get("t", "n") != "n":
        return None
    value, style = cell.findtext("{*}v"), int(cell.get("s", 0))
    if not value:
        return None if cell.find("{*}f") is None else UNSAVED
    code = formats[style].partition(";")[0] if style < len(formats) else ""
    if not re.fullmatch(r"[0-9]{1,15}(\.[0-9]+)?", value):
        return None
    if re.fullmatch(r"[#0,.]+ ?%", code):
        return f"{(100 * Decimal(value)).normalize():f}%"
    # Only its last digit shows that 1.30 may be hours and minutes.
    if re.fullmatch(r"[#0,]*\.00", code) and re.fullmatch(r"[0-9]+\.[1-5]", f"{float(value):.15g}"):
        return f"{float(value):.2f}"
    if match := _WHOLE_FORMAT.fullmatch(code):
        whole = Decimal(value).to_integral_value(ROUND_HALF_UP)
        before = re.sub(r'["\\]', "", match["before"])
        shown = before + f"{whole:f}".zfill(match["digits"].count("0"))
        return shown if _WORTH_SHOWING.fullmatch(shown) else None
    return None


def _of_ods(table: Element) -> Appearance:
    look = Appearance()
    for rows, line in _runs(table.iterfind(".//{*}table-row"), "number-rows-repeated"):
        if _attributes(line).get("visibility", "visible") != "visible":
            look.hidden_rows.append(rows)
        cells = (each for each in line if each.tag.endswith("table-cell"))
        for columns, cell in _runs(cells, "number-columns-repeated"):
            said = _attributes(cell)
            height, width = (int(said.get(f"number-{s}-spanned", 1)) for s in ("rows", "columns"))
            # A cell without a value was not measured, and may be repeated without end.
            if "value-type" not in said:
                continue
            if height > 1 or width > 1:
                look.merges += [
                    ((row, column), (row + height - 1, column + width - 1))
                    for row, column in product(rows, columns)
                ]
            if shown := _shown_in_ods(cell, said):
                look.shown |= dict.fromkeys(product(rows, columns), shown)
    return look


def _runs(elements: Iterator[Element], key: str) -> Iterator[tuple[range, Element]]:
    start = 0
    for element in elements:
        count = repeats(_attributes(element), key)
        yield range(start, start + count), element
        start += count


def _shown_in_ods(cell: Element, said: dict[str, str]) -> str | None:
    text = " ".join("".join(paragraph.itertext()) for paragraph in cell.iterfind("{*}p"))[:100]
    if said["value-type"] == "error":
        return text
    if span := re.fullmatch(r"PT([0-9]{1,6})H([0-9]{2})M.*", said.get("time-value", "")):
        return f"{int(span[1])}:{span[2]}"
    numeric = said["value-type"] in ("float", "percentage") and not text.startswith("-")
    return text if numeric and _WORTH_SHOWING.fullmatch(text) else None
