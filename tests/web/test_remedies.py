"""A refusal on a page has a button that works, or names a field that the form has."""

import io
import sqlite3
from contextlib import closing

import pytest

from tracker.web.remedies import LABELS

pytestmark = pytest.mark.upkeep

FORMS = {
    "site.import_roster": "import/pilots import/sorties",
    "site.record": "record",
    "site.launch": "launch",
    "site.add_aircraft": "hangar/add",
    "site.set_establishment": "establishment",
    "site.what_if": "event/3/what-if",
    "site.correct": "correct?about=roll",
}


def test_a_whole_command_is_a_button_that_gives_it(fight):
    keller, bell = fight.id("keller"), fight.id("bell")
    refused = fight.gm.post("order/fire", {"pilot": keller, "target": bell})
    assert refused.refusal == "Keller is not attacking Bell: set up the attack first."
    refused.press("Set up the attack first")
    assert fight.gm.post("order/fire", {"pilot": keller, "target": bell}).status == 200


def test_a_command_to_fill_in_is_a_link_to_its_form(fight):
    refused = fight.gm.post("order/advance", {"days": 1})
    assert refused.refusal == "Sortie 1 is still under way: end the sortie first."
    refused.follow("End the sortie first").press("End the sortie")
    assert fight.gm.post("order/advance", {"days": 1}).status == 200


def test_a_draft_keeps_what_is_settled(fight):
    refused = fight.gm.post("order/leave", {"pilot": fight.id("keller")})
    refused.follow("Try to break off").press("Fly a round")
    assert fight.logged("CommandGiven")[-1]["args"]["break_off"] == [fight.id("keller")]


def test_a_field_that_a_button_did_not_send_is_one_link_away(fight):
    refused = fight.gm.post("order/leave", {"pilot": fight.id("keller")})
    refused.follow("Open the form").press("Leave", {"reason": "into cloud"})
    assert [each["reason"] for each in fight.logged("RuleOverridden")] == ["into cloud"]


def test_a_command_with_a_page_of_its_own_leads_there(club):
    refused = club.gm.post("order/sortie.end")
    assert refused.refusal == "No sortie is under way: begin one."
    assert "Take off" in refused.follow("Begin one").buttons


def test_an_argument_is_called_by_its_label(club):
    roster = (io.BytesIO(b"name,piloting\nJo Ash,12\n"), "roster.csv")
    refused = club.gm.post("import/pilots", {"files": roster})
    assert refused.refusal == "roster.csv has no Side column: add one, or give “Side”."
    shot = {"shot.skill": 12, "shot.range": 10, "shot.aim": 1, "term": "pop-up"}
    assert "leave out “Aim”, or choose “Homing rounds try for a lock: no”." in (
        club.gm.post("shoot", shot).refusal
    )


@pytest.mark.parametrize("endpoint", LABELS)
def test_each_label_is_on_its_form(club, endpoint):
    pages = [club.gm.get(path) for path in FORMS[endpoint].split()]
    labels = [tag.text for page in pages for tag in page.root.all("label")]
    for wanted in LABELS[endpoint].values():
        assert any(label.startswith(wanted) for label in labels), wanted


def test_another_figure_to_correct_is_said_in_words_and_linked(fight):
    keller = {"about": fight.id("keller"), "figure-status": "killed", "reason": "flak"}
    refused = fight.gm.post("correct", keller)
    assert "still flying: set W4's flight to downed, or" in refused.refusal
    assert "Correct: W4" in refused.follow("Correct W4").text


def test_a_player_is_offered_nothing_that_only_the_gm_can_do(fight):
    bell = {"pilot": fight.id("bell")}
    fight.shell.run("fire bell --dice bell.attack=17")
    refused = fight.alice.post("order/fire", bell)
    assert refused.refusal == "Bell has already fired this round."
    assert refused.buttons == []


def test_a_damaged_cache_is_rebuilt_by_a_button(club):
    with closing(sqlite3.connect("campaign.db")) as database, database:
        database.execute("UPDATE subject_states SET state = '[]' WHERE kind = 'airframe'")
    assert "rebuilt" in club.gm.get("verify").press("Rebuild from the log").text
    assert "Ann Bell" in club.gm.get("roster").text
    assert club.alice.post("rebuild").status == 403


def test_a_users_own_dashes_and_quotes_are_left_alone(club):
    refused = club.gm.post("order/advance", {"days": "a --b `c`"})
    assert "'a --b `c`'" in refused.refusal
