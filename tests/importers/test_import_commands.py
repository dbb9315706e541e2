from pathlib import Path

import msgspec
import pytest

from tests.importers.files import delimited, xlsx
from tracker.core.errors import Refused
from tracker.core.sandbox import Sandbox
from tracker.squadron.importing import Delivery, ImportAircraft

HANGAR = "Serial,Aircraft,Side,Handling,Top speed,Pilot\nP1,Hurricane I,RAF,−1,300 mph,Bell\n"


def save(content, name="roster.csv"):
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)


def names(shell, kind="pilot"):
    return [each["name"] for each in shell.json(f"{kind} list")]


def test_an_import_is_one_command_that_records_its_rows_and_one_undo_takes_back(squadron):
    save(delimited())
    given, *joined = squadron.json("pilot import roster.csv")["events"]
    assert [each["piloting"] for each in given["data"]["args"]["added"]] == [15, 16, 11]
    assert "roster.csv" not in str(given)
    assert {event["command"] for event in joined} == {given["seq"]}
    assert squadron.json("pilot show frantisek")["gunner"] == 14
    squadron.run("undo")
    assert names(squadron) == ["Ann Bell", "Max Keller"]
    assert len(squadron.json("pilot import roster.csv")["result"]["added"]) == 3


def test_a_row_that_the_rules_refuse_stops_every_file(squadron):
    save(delimited(), "good.csv")
    save("name,side\nTom,RAF\nGM,RAF\n")
    for option in "", "--dry-run":
        assert "roster.csv, row 3" in squadron.refused(f"pilot import good.csv roster.csv {option}")
    assert "cannot be read" in squadron.refused("pilot import good.csv missing.csv")


def test_a_dry_run_reports_the_same_and_writes_nothing(squadron):
    save("name,piloting,hobby\n坂井,15,tea\nTom,,\n")
    before = Path("campaign.db").read_bytes()
    told = squadron.run("pilot import roster.csv --side IJN --dry-run")
    dry = squadron.json("pilot import roster.csv --side IJN --dry-run")
    assert Path("campaign.db").read_bytes() == before
    assert "坂井 joins IJN: Piloting 15" in told
    assert "Ignored columns: hobby." in told
    assert "Defaults for Tom: piloting 12." in told
    real = squadron.json("pilot import roster.csv --side IJN")
    assert dry == {"events": [], "result": real["result"] | {"dry_run": True}}


def test_a_second_run_adds_nobody_even_after_a_rename(squadron):
    save(delimited())
    squadron.run("pilot import roster.csv")
    squadron.run('pilot set molders --name "Vati"')
    again = squadron.json("pilot import roster.csv")
    assert again["events"] == []
    assert again["result"]["unchanged"] == ["Josef František", "Vati", "Pat O'Brien"]


def test_a_row_that_differs_is_reported_and_taken_only_on_request(squadron):
    save("name,side,piloting\nann bell,RAF,15\n")
    told = squadron.run("pilot import roster.csv")
    assert "Ann Bell differs and is not changed: piloting 15 in the file, 13 in the" in told
    assert squadron.json("pilot show bell")["piloting"] == 13
    squadron.run("pilot import roster.csv --update")
    bell = squadron.json("pilot show bell")
    assert (bell["name"], bell["piloting"], bell["gunner"]) == ("Ann Bell", 15, 13)


def test_a_quality_gives_the_skills_that_the_row_leaves_out(squadron):
    save(
        b"Name,Side,Quality,Gunner\nVet,RAF,Veteran,\nNew,RAF,green,14\nTop,RAF,ace,\nOdd,RAF,orange,"
    )
    squadron.run("pilot import roster.csv")
    sheets = [squadron.json(f"pilot show {name}") for name in ("Vet", "New", "Top", "Odd")]
    assert [(each["piloting"], each["gunner"], each["quality"]) for each in sheets] == [
        (13, 12, "orange"),
        (11, 14, "green"),
        (13, 14, "orange"),
        (12, 12, "orange"),
    ]


def test_a_side_keeps_the_spelling_that_the_campaign_has(squadron):
    save("name,side\nTom,R.A.F.\n")
    assert "R.A.F. is taken to be RAF" in squadron.run("pilot import roster.csv")
    assert squadron.json("pilot show tom")["side"] == "RAF"


def test_an_imported_aircraft_has_its_types_figures_under_those_of_the_file(squadron):
    save(HANGAR)
    assert squadron.json("aircraft import roster.csv")["result"]["ignored_columns"] == ["Pilot"]
    sheet = squadron.json("aircraft show P1")
    assert (sheet["hp"], sheet["handling"], sheet["speed"]) == (67, -1, 300)
    squadron.run("undo")
    assert names(squadron, "aircraft") == ["K9942", "W4"]


def test_damage_is_no_difference_from_the_file_but_another_figure_is(squadron):
    save(HANGAR)
    squadron.run("aircraft import roster.csv")
    squadron.run("damage P1 controls --reason flak")
    assert squadron.json("aircraft import roster.csv")["result"]["unchanged"] == ["P1"]
    save(HANGAR.replace("300", "310"))
    assert "speed 310 in the file, 300 in" in squadron.run("aircraft import roster.csv")
    assert squadron.json("aircraft show P1")["speed"] == 300


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        (HANGAR.replace("Hurricane I", "Camel"), "row 2: There is no aircraft type 'Camel'"),
        (HANGAR.replace("−1", "poor"), "handling must be a whole number, not 'poor'"),
        (HANGAR.replace("300 mph", "1.000"), "could be 1 or 1000"),
        (HANGAR.replace("Top speed", "Speed (km/h)"), "convert that column to mph"),
        ("name,side\nP1,RAF\n", "row 2: No type is named"),
    ],
    ids=range(5),
)
def test_an_aircraft_that_cannot_be_read_says_why(squadron, saved, message):
    save(saved)
    assert message in squadron.refused("aircraft import roster.csv")


def test_each_import_finds_its_own_sheet_of_one_workbook(squadron):
    pilots, aircraft = [["name", "side"], ["Tom", "RAF"]], [["name", "side"], [7, "RAF"]]
    save(xlsx(Aircraft=aircraft, Pilots=pilots), "wing.xlsx")
    squadron.script("pilot import wing.xlsx\naircraft import wing.xlsx --type hurricane")
    assert (names(squadron)[2:], names(squadron, "aircraft")[2:]) == (["Tom"], ["7"])


def test_only_a_command_that_adds_an_aircraft_can_be_a_row():
    with pytest.raises(Refused, match="adds no aircraft"):
        Sandbox().execute(ImportAircraft((Delivery("sortie end", msgspec.Raw(b"{}")),)))


MIXED = """name,side,system,type,ecm,weapons,duck,engines,handling
Hawk,Blue,Dirtside,Interceptor,Enhanced,,,,
F1,Red,Fire & Dice,,,2d6+1d8,d12,1,3
P1,Blue,,hurricane-1,,,,,-1
"""


def test_aircraft_of_every_game_system_come_in_together(squadron):
    save(MIXED)
    result = squadron.json("aircraft import roster.csv")["result"]
    assert result["ignored_columns"] == ["handling (for fire-and-dice)"]
    hawk, fighter, hurricane = squadron.json("aircraft list")[2:]
    assert (hawk["system"], hawk["ecm"]) == ("dirtside", "enhanced")
    assert (fighter["system"], fighter["duck"]) == ("fire-and-dice", "d12")
    assert (hurricane["system"], hurricane["handling"]) == ("dogfight", -1)
    assert squadron.json("aircraft import roster.csv")["result"]["unchanged"] == [
        "Hawk",
        "F1",
        "P1",
    ]


def test_any_name_works_and_two_pilots_may_share_a_surname(squadron):
    save("name\nStanisław Skalski\nWerner Mölders\nVictor Mölders\nPat O’Brien\n坂井\n")
    squadron.run("pilot import roster.csv --side Guests")
    typed = ["stanislaw", '"victor molders"', '"o\'brien"', "坂井"]
    found = [squadron.json(f"pilot show {name}")["name"] for name in typed]
    assert found == ["Stanisław Skalski", "Victor Mölders", "Pat O’Brien", "坂井"]


def test_an_export_gives_another_campaign_the_same_sheets_with_or_without_the_damage(squadron):
    save(MIXED)
    squadron.script(
        """
        aircraft import roster.csv
        aircraft add '=B1' --side @Red --system fire-and-dice --type wellington-1a
        aircraft add Z --side IJN --type a6m2 --set speed=300
        pilot add "'=1+1" --side +Red --tactics -2 --hp 13 --combat-reflexes --callsign "a, b"
        """
    )

    def sheets(prefix):
        every = squadron.json(f"{prefix} pilot list") + squadron.json(f"{prefix} aircraft list")
        return [{key: value for key, value in each.items() if key != "id"} for each in every]

    as_new = sheets("")
    squadron.script(
        """
        damage K9942 hp --points 20 --reason flak
        damage K9942 controls --reason flak
        export pilots pilots.csv
        export aircraft aircraft.csv
        --campaign next.db init Next
        --campaign next.db pilot import pilots.csv
        --campaign next.db aircraft import aircraft.csv
        --campaign same.db init Same
        --campaign same.db aircraft import aircraft.csv --record
        """
    )
    assert sheets("--campaign next.db") == as_new
    damaged = squadron.json("--campaign same.db aircraft show K9942")
    assert (damaged["hp"], [each["kind"] for each in damaged["defects"]]) == (46, ["controls"])
    for kind, file in ("pilot", "pilots.csv"), ("aircraft", "aircraft.csv"):
        assert squadron.json(f"{kind} import {file}")["result"]["differing"] == []
