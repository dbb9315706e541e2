import json
import os
from pathlib import Path

import pytest

from tests.importers.files import character, profiles, roster, skill
from tracker.core.errors import Refused
from tracker.squadron.model.pilot import Profile


def pilot(document):
    (profile,) = profiles(document, side="RAF")
    return profile


def notes(document):
    return " ".join(roster(document, side="RAF").notes)


def test_missing_skills_take_their_defaults_from_the_attributes():
    assert pilot(character()) == Profile(
        "Ann Bell", "RAF", piloting=5, tactics=5, gunner=9, parachuting=9,
        dx=13, iq=11, per=12, ht=12, hp=9, fp=12,
    )  # fmt: skip
    assert "Gunner 9 by default (DX−4)" in notes(character())


def test_light_airplanes_and_machine_guns_are_preferred_to_better_skills():
    flying = [skill("Piloting", "Glider", 17), skill("Piloting", "Light Airplane", 13)]
    guns = [skill("Gunner", "Machine Gun", 11), skill("Gunner", "Rockets", 15)]
    sheet = character(skills=[{"name": "Piloting", "children": [{"children": flying}]}, *guns])
    assert (pilot(sheet).piloting, pilot(sheet).gunner) == (13, 11)
    assert "Piloting (Light Airplane) 13" in notes(sheet)


def test_without_the_preferred_specialty_the_best_other_is_taken():
    sheet = character(skills=[skill("Gunner", "Beams", 12), skill("Gunner", "Rockets", 15)])
    assert pilot(sheet).gunner == 15


@pytest.mark.parametrize(("points", "level"), [(1, 12), (2, 13), (3, 13), (4, 14), (8, 15)])
def test_a_skill_with_no_saved_level_is_worked_out_from_its_points(points, level):
    sheet = character(skills=[{"name": "Piloting", "difficulty": "dx/a", "points": points}])
    assert pilot(sheet).piloting == level
    assert "no saved value for Piloting" in notes(sheet)


def test_attributes_with_no_saved_value_are_worked_out_from_what_was_bought():
    bought = {"st": 1, "iq": 2, "per": 1, "hp": 2, "ht": -1}
    sheet = character() | {"attributes": [{"attr_id": k, "adj": v} for k, v in bought.items()]}
    read = pilot(sheet)
    assert (read.dx, read.iq, read.per, read.hp, read.ht, read.fp) == (10, 12, 13, 13, 9, 9)


def test_acute_vision_is_counted_once():
    traits = [{"name": "Acute Vision", "levels": "2"}]
    read = pilot(character(2, attributes={"vision": 14}, advantages=traits))
    assert (read.per, read.acute_vision) == (12, 2)


@pytest.mark.parametrize(
    ("trait", "quick"),
    [
        ({"name": "Combat Reflexes"}, True),
        ({"name": "Combat Reflexes", "disabled": True}, False),
        ({"children": [{"name": "Combat Reflexes"}]}, True),
        ({"children": [{"name": "Combat Reflexes"}], "disabled": True}, False),
    ],
)
def test_a_disabled_trait_or_container_does_not_count(trait, quick):
    assert pilot(character(traits=[trait])).combat_reflexes is quick


def test_a_nameless_character_is_called_after_the_file():
    assert pilot(character(name=None)).name == "ann bell"
    assert "gives no name" in notes(character(name=None))


@pytest.mark.parametrize(
    ("document", "message"),
    [
        (character(1), "version 1 GCS file, which is too old: open it in a newer GCS"),
        (character(6), "version 6 GCS file.*upgrade tracker"),
        ({"version": 5, "rows": []}, "not a character"),
        ({"name": "Ann"}, "not a GCS character file"),
        (character(attributes={"ht": "tough"}), "value of ht is no number"),
        (character(attributes={"ht": 400}), "ht must be at most 40"),
        ('{"version": 5, "a": ' + "[" * 100_000, "not a GCS character file"),
    ],
    ids=range(7),
)
def test_a_file_that_cannot_be_read_says_what_to_do(document, message):
    with pytest.raises(Refused, match=message):
        pilot(document)


def samples():
    """Real files are under another licence, so they are not kept in this repository."""
    beside = Path(__file__).parents[3].glob("*/samples/gcs")
    folder = os.environ.get("TRACKER_GCS_SAMPLES") or next(beside, None)
    if not folder:
        pytest.skip("Set TRACKER_GCS_SAMPLES to a folder of GCS files with their expected.json.")
    expected = json.loads(Path(folder, "expected.json").read_text(encoding="utf-8"))
    return {Path(folder, name): values for name, values in expected.items()}


def test_real_files_give_the_values_that_gcs_saved_in_them(shell):
    shell.run("init Samples")
    for path, saved in samples().items():
        line = ["pilot", "import", path, "--side", "RAF"]
        if saved["version"] == 1:
            assert "too old" in shell.refused(line)
            continue
        shell.run(line)
        (sheet,) = shell.json("pilot list")
        shell.run("undo")
        for key in "name", "dx", "iq", "ht", "per", "hp", "fp":
            assert sheet[key] == saved[key], (path.name, key)
        assert sheet["per"] + sheet["acute_vision"] == saved["vision"]
        assert sheet["combat_reflexes"] == any(t[0] == "Combat Reflexes" for t in saved["traits"])
        iq, dx = saved["iq"], saved["dx"]
        defaults = {"Piloting": iq - 6, "Tactics": iq - 6, "Gunner": dx - 4, "Parachuting": dx - 4}
        for name, default in defaults.items():
            levels = {
                specialty: level for each, specialty, level in saved["skills"] if each == name
            }
            preferred = levels.get("Light Airplane") or levels.get("Machine Gun")
            assert sheet[name.lower()] == (preferred or max(levels.values(), default=default))


@pytest.mark.parametrize("specialty", ["Air-to-Air", "Aerial Combat", "Dogfighting", ""])
def test_tactics_in_the_air_come_before_better_tactics_on_land(specialty):
    sheet = character(skills=[skill("Tactics", specialty, 11), skill("Tactics", "Land", 16)])
    assert pilot(sheet).tactics == 11


def test_a_specialty_that_is_no_pilots_is_pointed_out():
    sheet = character(skills=[skill("Tactics", "Land", 16)])
    assert "Tactics (Land) is not the specialty of air combat" in notes(sheet)


def test_placeholders_are_filled_in_as_gcs_shows_them():
    skills = [
        skill("Piloting", "@Type@", 12) | {"replacements": {"Type": "Light Airplane"}},
        skill("Piloting", "@Aircraft@", 17) | {"replacements": {"Aircraft": "Glider"}},
        skill("@Skill|*|Gunner@", "", 14) | {"replacements": {"Skill|Gunner|*": "Gunner"}},
    ]
    traits = [{"name": "Acute @Sense@", "levels": 1, "replacements": {"Sense": "Vision"}}]
    read = pilot(character(skills=skills, traits=traits))
    assert (read.piloting, read.gunner, read.acute_vision) == (12, 14, 1)


def test_a_newer_sheet_gives_an_optional_specialty_and_a_traits_present_level():
    skills = [
        skill("Tactics", "", 12) | {"optional_specialization": "Air Combat"},
        skill("Tactics", "", 16) | {"optional_specialization": "Infantry"},
    ]
    traits = [{"name": "Acute Vision", "levels": 1, "calc": {"current_level": 3}}]
    read = pilot(character(skills=skills, traits=traits))
    assert (read.tactics, read.acute_vision) == (12, 3)
