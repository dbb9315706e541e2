"""Points that go to a GCS sheet, and the sheet that comes back."""

import json
from pathlib import Path

import pytest

FIRST = {"when": "2024-01-07T23:24:50-08:00", "points": 150, "reason": "Initial points"}


def write(name="bell.gcs", tactics=12, **more):
    sheet = {
        "version": 5,
        "total_points": 150,
        "points_record": [FIRST],
        "profile": {"name": "Ann Bell", "player_name": "Alice"},
        "attributes": [{"attr_id": "dx", "calc": {"value": 12}}],
        "skills": [{"name": "Tactics", "calc": {"level": tactics}}],
        "unheard_of": {"weight": 1.5},
    }
    text = json.dumps(sheet | more, indent="\t") + "\n"
    Path(name).write_text(text.replace("1.5", "1.50"), encoding="utf-8")


def read(name):
    return json.loads(Path(name).read_text(encoding="utf-8"))


@pytest.fixture
def bell(shell):
    write(third_party={"foundry": {"id": 7}})
    shell.script("init Club\npilot import bell.gcs --side RAF\npilot award bell 9")
    return shell


def points(shell):
    found = shell.json("pilot show bell")["points"]
    return found["earned"], found["spent"]


def test_the_copy_gains_the_unspent_points_and_every_other_line_is_as_it_was(bell):
    bell.script("pilot improve bell gunner --spend\npilot export bell bell.gcs -o new.gcs")
    new = read("new.gcs")
    assert (new["total_points"], points(bell)) == (150 + 9 - 4, (9, 9))
    assert [each["points"] for each in new["points_record"]] == [5, 150]
    assert new["third_party"]["foundry"] == {"id": 7}
    before, after = (Path(name).read_text().splitlines() for name in ("bell.gcs", "new.gcs"))
    lost = [line for line in before if line not in after and f"{line}," not in after]
    assert lost == ['\t"total_points": 150,']


def test_no_point_is_added_twice_or_spent_in_both_places_even_after_an_undo(bell):
    bell.script("pilot export bell bell.gcs -o one.gcs\npilot award bell 2\nundo")
    assert "has 0 to spend" in bell.refused("pilot improve bell gunner --spend")
    bell.script("pilot export bell one.gcs -o two.gcs\npilot award bell 3")
    assert Path("two.gcs").read_bytes() == Path("one.gcs").read_bytes()
    bell.script("pilot export bell two.gcs -o three.gcs\npilot export bell bell.gcs -o again.gcs")
    assert [read(name)["total_points"] for name in ("three.gcs", "again.gcs")] == [162, 162]
    assert bell.json("verify")["ok"]


def test_a_correction_says_that_it_would_take_back_points_that_are_spent(bell):
    bell.run("pilot improve bell gunner --levels 2 --spend")
    said = bell.run("correct bell.points=6 --reason miscounted --dry-run")
    assert "takes back 2 character points that Ann Bell has spent" in " ".join(said.split())


def test_the_improved_sheet_updates_its_pilot_who_keeps_what_she_gained_here(bell):
    bell.script("pilot improve bell tactics --spend\npilot export bell bell.gcs -o new.gcs")
    profile = {"name": "Annie B.", "player_name": "Mallory"}
    write("new.gcs", tactics=13, third_party=read("new.gcs")["third_party"], profile=profile)
    for _ in range(2):
        bell.run("pilot import new.gcs")
        (ann,) = bell.json("pilot list")
        assert (ann["name"], ann["player"], ann["tactics"]) == ("Ann Bell", "Alice", 12 + 1 + 1)
    assert points(bell) == (9, 9)


@pytest.mark.parametrize(
    ("sheet", "output", "why"),
    [
        ({"version": 2}, "new.gcs", "open it in GCS 5 or later"),
        ({"total_points": "many"}, "new.gcs", "is damaged"),
        ({"profile": {"name": "Bo Birch"}}, "new.gcs", "is the sheet of Bo Birch"),
        ({}, ".", "is a folder"),
    ],
)
def test_a_refused_export_spends_nothing(bell, sheet, output, why):
    write("other.gcs", **sheet)
    bell.run('pilot add "Bo Birch" --side RAF')
    assert why in bell.refused(f"pilot export bell other.gcs -o {output}")
    assert (points(bell), Path("new.gcs").exists()) == ((9, 0), False)


def test_a_strangers_sheet_is_refused_and_his_own_is_known_however_it_writes_his_name(bell):
    write("other.gcs", profile={"name": "Xing La"})
    assert "is the sheet of Xing La" in bell.refused("pilot export bell other.gcs -o new.gcs")
    write("other.gcs", profile={"name": "P/O A. Bell"})
    assert bell.json("pilot export bell other.gcs -o new.gcs")["points"] == 9


def test_levels_that_were_bought_here_outlast_an_update_from_the_old_sheet(bell):
    bell.script("pilot improve bell tactics --levels 2 --spend")
    bell.run("pilot import bell.gcs --side RAF --update")
    assert bell.json("pilot show bell")["tactics"] == 12 + 2


def test_an_export_never_writes_over_another_characters_sheet(bell):
    write("other.gcs", profile={"name": "Xing La"})
    assert "is the sheet of Xing La" in bell.refused("pilot export bell bell.gcs -o other.gcs")
    assert (read("other.gcs")["profile"]["name"], points(bell)) == ("Xing La", (9, 0))
