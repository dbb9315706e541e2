"""A file past a limit is refused before anything lays it out in memory."""

import struct

import pytest

from tests.importers.files import ROWS, ods, ods_cell, ods_row, roster, unzipped, xlsx, zipped
from tracker.core.errors import Refused

SHEET = "xl/worksheets/sheet1.xml"


@pytest.fixture(autouse=True)
def no_reader(monkeypatch):
    """Without the reader, only the measuring can give these refusals."""
    monkeypatch.setattr("tracker.importers.workbook.calamine.CalamineWorkbook", None)


def workbook(cells="", **parts):
    saved = unzipped(xlsx(Sheet=ROWS))
    saved[SHEET] = saved[SHEET].replace(b"</sheetData>", f"{cells}</sheetData>".encode())
    return zipped(saved | {f"xl/{name}.xml": content for name, content in parts.items()})


def test_a_file_over_ten_megabytes():
    with pytest.raises(Refused, match="over 10 MB"):
        roster(b"x" * 10_000_001)


def test_ten_thousand_rows_and_no_more():
    with pytest.raises(Refused, match="over 10,000 rows"):
        roster("name,side\n" + "Ann,RAF\n" * 10_001)
    assert len(roster("name,side\n" + "Ann,RAF\n" * 10_000).entries) == 1


def test_a_row_of_too_many_columns():
    with pytest.raises(Refused, match="row 2: it has over 256 columns"):
        roster("name,side\nAnn,RAF" + ",x" * 255)


def test_a_zip_bomb():
    with pytest.raises(Refused, match="unpacks to over 30 MB"):
        roster(workbook(padding=b" " * 31_000_000))


def test_a_zip_bomb_whose_index_understates_its_size():
    size = 31_000_001
    saved = workbook(padding=b" " * size).replace(struct.pack("<I", size), struct.pack("<I", 10))
    with pytest.raises(Refused, match="damaged"):
        roster(saved)


def test_one_cell_in_the_far_corner():
    with pytest.raises(Refused, match="over 1,000,000 cells"):
        roster(workbook('<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'))


def test_one_cell_repeated_over_a_whole_sheet():
    with pytest.raises(Refused, match="over 1,000,000 cells"):
        roster(ods(more=ods_row(ods_cell("x", 16_000), 1_000_000)))


def test_one_long_text_used_by_many_cells():
    strings = f"<sst><si><t>{'x' * 100_000}</t></si></sst>"
    cells = "<row>" + '<c t="s"><v>0</v></c>' * 400 + "</row>"
    for saved in (
        workbook(cells, sharedStrings=strings),
        ods(more=ods_row(ods_cell("x" * 100_000, 400))),
    ):
        with pytest.raises(Refused, match="over 30 MB of text"):
            roster(saved)
