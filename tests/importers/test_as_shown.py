"""A cell of a workbook is read as the sheet shows it."""

import datetime
import io
import warnings

import openpyxl
import pytest

from tests.importers.files import ods, ods_cell, ods_row, profiles, roster, upload, zipped
from tracker.core.errors import Refused
from tracker.importers import workbook
from tracker.importers.headings import Columns
from tracker.importers.pilots import read_pilots
from tracker.importers.spreadsheet import read_table


def sheet(rows, merged="", formats=None, hidden=()):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for cells in merged.split():
        book.active.merge_cells(cells)
    for cell, code in (formats or {}).items():
        book.active[cell].number_format = code
    for row in hidden:
        book.active.row_dimensions[row].hidden = True
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def ods_as_shown(value_type, value, shown):
    return (
        f'<table:table-cell office:value-type="{value_type}" {value}>'
        f"<text:p>{shown}</text:p></table:table-cell>"
    )


def cell_read(content):
    return read_table(upload(content), Columns("pilot", {"name": (), "x": ()})).rows[0].cells["x"]


def test_a_warning_from_the_reader_is_not_taken_for_damage(monkeypatch):
    monkeypatch.setattr(workbook, "_as_shown", lambda *_: warnings.warn("old", FutureWarning, 1))
    with warnings.catch_warnings(action="error"), pytest.raises(FutureWarning):
        roster(ods())


def test_a_side_merged_over_two_rows_is_the_side_of_both():
    tall = ods_cell("Luftwaffe").replace(" office:", ' table:number-rows-spanned="2" office:', 1)
    rows = ods_row(ods_cell("Max") + tall) + ods_row(
        f"{ods_cell('Otto')}<table:covered-table-cell/>"
    )
    for saved in (
        sheet([["Name", "Side"], ["Max", "Luftwaffe"], ["Otto"]], "B2:B3"),
        ods([["Name", "Side"]], rows),
    ):
        assert [each.side for each in profiles(saved, side="RAF")] == ["Luftwaffe", "Luftwaffe"]


def test_merged_headings_banners_and_tall_rows_add_nobody():
    rows = [
        ["Name", "Side", "Skills"],
        [None, None, "Piloting", "Gunner"],
        ["A Flight"],
        ["Ann Bell", "RAF", 13, 14],
        [],
        ["Tom Reed", "RAF", 11],
    ]
    saved = sheet(rows, "A1:A2 B1:B2 C1:D1 A3:D3 A4:A5 B4:B5 C6:D6")
    read = [(each.name, each.piloting, each.gunner) for each in profiles(saved)]
    assert read == [("Ann Bell", 13, 14), ("Tom Reed", 11, 11)]
    assert "row 3 was passed over as a heading across the table" in roster(saved).notes[0]


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (42, "0000", "0042"),
        (42, '"K"0000', "K0042"),
        (12.5, "0", "13"),
        (367, '0" mph"', "367"),
        (1200, "#,##0", "1200"),
        (1, "0%", "100%"),
        (1.25, "General", "1.25"),
        (datetime.timedelta(hours=26, minutes=30), "[h]:mm", "26:30"),
    ],
)
def test_a_number_in_xlsx(value, code, shown):
    assert cell_read(sheet([["name", "x"], ["Ann", value]], formats={"B2": code})) == shown


@pytest.mark.parametrize(
    ("value_type", "value", "shown"),
    [
        ("float", 'office:value="42"', "K0042"),
        ("float", 'office:value="12.5"', "13"),
        ("percentage", 'office:value="1"', "100%"),
        ("time", 'office:time-value="PT26H30M00S"', "26:30"),
    ],
)
def test_a_number_in_ods(value_type, value, shown):
    row = ods_row(ods_cell("Ann") + ods_as_shown(value_type, value, shown))
    assert cell_read(ods([["name", "x"]], row)) == shown


def test_a_formula_that_was_never_worked_out_takes_no_default():
    with pytest.raises(Refused, match="row 2: piloting is a formula with no saved value"):
        roster(sheet([["name", "side", "piloting"], ["Ann", "RAF", "=10+3"]]))


def test_an_error_is_no_name():
    with pytest.raises(Refused, match="row 2: side is '#REF!'"):
        roster("name,side\nAnn,#REF!\n")


def test_an_error_in_ods_is_not_the_zero_that_is_saved_with_it():
    marked = 'office:value="0" xmlns:calcext="calcext" calcext:value-type="error"'
    row = ods_row(ods_cell("Ann") + ods_as_shown("float", marked, "#DIV/0!"))
    with pytest.raises(Refused, match="row 2: x is '#DIV/0!'"):
        cell_read(ods([["name", "x"]], row))


def test_hidden_rows_are_read_and_reported():
    read = roster(sheet([["name", "side"], ["Ann", "RAF"], ["Tom", "RAF"]], hidden=[3]))
    assert len(read.entries) == 2
    assert "hidden rows, which were read all the same: 3" in read.notes[0]


OTHER_FORMATS = {
    "ann.gca5": '<?xml version="1.0"?>\n<gca5 xmlns="gca5"><character>',
    "old.gcs": '<?xml version="1.0"?><!-- x --><character version="3">'.encode("utf-16"),
    "pilots.xml": "<roster>\n<pilot>\nAnn\n</pilot>\n</roster>",
    "page.xls": "<!DOCTYPE html>\n<html>",
    "pilots.json": '[{"name": "Ann"}]',
    "pilots.rtf": "{\\rtf1\nName\nAnn}",
    "pilots.pdf": "%PDF-1.7\n",
    "pilots.docx": zipped({"word/document.xml": "<a/>"}),
    "pilots.zip": zipped({"pilots.csv": "name"}),
}


@pytest.mark.parametrize("name", OTHER_FORMATS)
def test_a_file_of_another_format_is_refused_with_those_that_are_read(name):
    with pytest.raises(Refused, match=f"{name} .* CSV, TSV, XLSX or ODS, or .* a recent GCS"):
        read_pilots([upload(OTHER_FORMATS[name], name)], side="RAF")


def test_a_title_in_angle_brackets_is_no_markup():
    assert profiles("<Draft> roster\nname,side\nAnn,RAF\n")[0].name == "Ann"
