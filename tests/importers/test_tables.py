"""However a roster was saved, it gives the same pilots, or a message with the row and the cause."""

import pytest

from tests.importers.files import ROWS, delimited, ods, profiles, roster, xlsx
from tracker.core.errors import Refused
from tracker.squadron.model.pilot import Profile

PILOTS = [
    Profile("Josef František", "RAF", piloting=15, gunner=14),
    Profile("Werner Mölders", "Luftwaffe", piloting=16, gunner=13),
    Profile("Pat O'Brien", "RAF", piloting=11, gunner=10),
]
HEADINGS, *BODY = ROWS
CLEAN = delimited()


def each_cell(change):
    return [[change(cell) for cell in row] for row in ROWS]


def each_number(form):
    return each_cell(lambda cell: form.format(cell) if isinstance(cell, int) else cell)


SAVED = {
    "clean": CLEAN,
    "semicolons": delimited(delimiter=";"),
    "tabs": delimited(delimiter="\t"),
    "Excel's sep line": "sep=;\r\n" + delimited(delimiter=";"),
    "CRLF": delimited(ending="\r\n"),
    "CR": delimited(ending="\r"),
    "no last line ending": CLEAN.rstrip(),
    "Ctrl-Z": CLEAN + "\x1a",
    "Windows-1252 with Ctrl-Z": f"{CLEAN}\x1a\x1a".encode("cp1252"),
    "UTF-16 with Ctrl-Z": f"{CLEAN}\x1a".encode("utf-16"),
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": delimited(delimiter="\t").encode("utf-16"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-be"),
    "UTF-32": CLEAN.encode("utf-32"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "decomposed accents": CLEAN.replace("ö", "o\u0308"),
    "another order": delimited([row[::-1] for row in ROWS]),
    "synonyms": delimited([["PILOT", "Faction", "Piloting (Light Airplane)", "gunnery:"], *BODY]),
    "wordy headings": delimited(
        [["Pilot’s Name", "Side of the pilot", "Piloting Level", "Gunner score"], *BODY]
    ),
    "a title": "Pilots\nSummer 1940, by side\n\n" + CLEAN,
    "a title with commas": "Name, rank, and so on\n" + delimited(delimiter=";"),
    "empty rows": delimited(ending="\n,,,\n\n"),
    "empty columns": delimited([["", *row, "", ""] for row in ROWS]),
    "spaces": delimited(each_cell(lambda cell: f" \xa0{cell} \u200b")),
    "quotes": delimited(each_cell(lambda cell: f'"{cell}"'), ", "),
    "12.0": delimited(each_number("{}.0")),
    "12,00": delimited(each_number("{},00"), ";"),
    "+12": delimited(each_number("+{}")),
    "headings again": delimited([HEADINGS, BODY[0], HEADINGS, *BODY[1:]]),
    "a row twice": delimited([*ROWS, BODY[0]]),
    "a total": CLEAN + "Total,,42,37\n",
    "a footnote": CLEAN + "\nAs of July\n",
    "Markdown": "```\n" + delimited([HEADINGS, ["---"] * 4, *BODY], " | ") + "```\n",
    "split names": delimited(
        [["First name", "Surname", *HEADINGS[1:]], *([*n.split(), *rest] for n, *rest in BODY)]
    ),
    "XLSX": xlsx(Sheet=ROWS),
    "XLSX with a title and text": xlsx(Sheet=[["Roster"], [], *each_number("{}.0")]),
    "XLSX with other sheets": xlsx(Notes=[["Hello"]], Hangar=[["name"], ["K1"]], Crew=ROWS),
    "ODS": ods(),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_roster_gives_the_same_pilots_however_it_was_saved(way):
    assert profiles(SAVED[way]) == PILOTS


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Stanisław Skalski", "cp1250"),
        ("Björn Åström-O’Neill", "cp1252"),
        ("João Conceição", "cp1252"),
        ("Jiří Maňák", "cp1250"),
        ("Werner Mölders", "mac-roman"),
        ("坂井 三郎", "cp932"),
        ("坂井", "utf-8"),
        ("Иван Кожедуб", "cp1251"),
    ],
)
def test_names_survive_their_own_code_pages(name, encoding):
    assert profiles(f"name,side\n{name},Red\n".encode(encoding))[0].name == name


def test_a_guessed_encoding_is_reported_and_can_be_overruled():
    saved = "name,side\nWerner Mölders,Luftwaffe\n".encode("cp1252")
    assert "was read as Windows-1252, which gives 'Mölders'" in roster(saved).notes[0]
    overruled = roster(saved, encoding="windows-1251")
    assert [each.name for each in overruled.entries.values()] == ["Werner M\u0446lders"]
    assert overruled.notes == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
def test_unicode_is_no_guess(encoding):
    assert roster(CLEAN.encode(encoding)).notes == []


def test_a_dash_saved_by_windows_is_an_empty_cell():
    saved = "name,side,rank\nAnn,RAF,–\nTom,RAF,—\n".encode("cp1252")
    assert profiles(saved) == [Profile("Ann", "RAF"), Profile("Tom", "RAF")]


def test_the_only_accent_may_come_late_in_a_long_file():
    saved = "name,side\n" + ",\n" * 150_000 + "René Mouchotte,RAF\n"
    assert profiles(saved.encode("cp1252"))[0].name == "René Mouchotte"


def test_a_file_in_two_encodings_shows_a_garbled_word_and_can_be_held_to_one():
    saved = CLEAN.encode() + b"Ren\xe9,RAF\n"
    assert "which gives 'FrantiÅ¡ek'" in roster(saved).notes[0]
    with pytest.raises(Refused, match="line 5, is not utf-8"):
        roster(saved, encoding="utf-8")


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        (CLEAN.replace("16", "good"), "row 3: piloting is 'good'"),
        (CLEAN.replace("16", "12.5"), "row 3: piloting is '12.5'"),
        (CLEAN.replace("16", "99"), "row 3: .*piloting must be at most 40"),
        ("Title\n\n" + CLEAN.replace("Werner Mölders", ""), "row 5: the name is empty"),
        (CLEAN.replace("Luftwaffe", ""), "row 3: 'Werner Mölders' has no side"),
        (CLEAN.replace("Werner Mölders", "Mölders, Werner"), "row 3: it has more cells"),
        (CLEAN.replace("Werner", '"Werner'), "row 3: a quotation mark is never closed"),
        (CLEAN.replace("Pat", '"Pat').rstrip(), "row 4: a quotation mark is never closed"),
        (CLEAN + "PAT O’BRIEN,RAF,12,12\n", "row 5: .* also in roster.csv, row 4"),
        (CLEAN.replace("gunner", "Piloting"), "row 2: two columns give piloting"),
        (CLEAN.replace("RAF", ""), "row 2: .* Also at fault: row 4"),
        (CLEAN.encode("utf-8-sig") + b"Ren\xe9,RAF\n", "no column headed Name .* is not UTF-8"),
        ("name,side,combat reflexes\nAnn,RAF,maybe", "row 2: combat reflexes is 'maybe'"),
        (xlsx(S=[HEADINGS, ["Ann", "RAF", "#REF!"]]), "row 2: piloting is '#REF!'"),
        (xlsx(S=[[], [], HEADINGS, ["Ann", "RAF", 12.5]]), "row 4: piloting is '12.5'"),
        (xlsx(RAF=ROWS, USAAF=ROWS), "several sheets: .* 'RAF' or 'USAAF'"),
        (delimited(BODY), "no column headed Name"),
        (delimited([HEADINGS]), "no rows under them"),
        ("name\nAnn", "no Side column"),
        ("", "is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "a format that cannot be imported"),
        (b"\xd0\xcf\x11\xe0" + bytes(100), "has a password"),
        (xlsx(Sheet=ROWS)[:-200], "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_a_roster_that_cannot_be_read_says_where_and_why(saved, message):
    with pytest.raises(Refused, match=message):
        roster(saved)


def test_a_cell_may_hold_the_separator_and_a_line_break():
    read = roster('name,side,notes\n"Bell, Ann",RAF,"calm,\ncareful"\nMax,Luftwaffe,\n')
    assert [each.name for each in read.entries.values()] == ["Bell, Ann", "Max"]
    assert read.ignored == ["notes"]


def test_a_sheet_can_be_chosen():
    saved = xlsx(RAF=ROWS[:2], Luftwaffe=[HEADINGS, BODY[1]])
    assert profiles(saved, sheet="luftwaffe") == [PILOTS[1]]


def test_the_side_that_is_given_fills_only_the_gaps():
    sides = [each.side for each in profiles(CLEAN.replace("RAF", ""), side="Allies")]
    assert sides == ["Allies", "Luftwaffe", "Allies"]


def test_the_guard_against_formulas_is_taken_off_and_full_hp_is_preferred():
    saved = "name,side,hp,full_hp,tactics,rank\n'=Ace,'@home,'-3,12,'-1,'Tis\n''+X,RAF,1,9,2,\n"
    assert profiles(saved) == [
        Profile("=Ace", "@home", hp=12, tactics=-1, rank="'Tis"),
        Profile("'+X", "RAF", hp=9, tactics=2),
    ]


def test_a_misspelt_heading_is_pointed_out():
    assert "if it means piloting" in roster("name,side,Pilotting\nAnn,RAF,15\n").notes[0]
