"""Disputes, what-ifs, corrections and checks."""

import pytest
from playwright.sync_api import expect

from tests.web.browser import served

HIT = "--dice keller.dodge=18 --dice bell.location=10 --dice bell.damage=20"


@pytest.fixture
def disputed(fight):
    """Bell needed 13 + 3 + 5 − 14 + 7, and hit once for 6 injury. It is in dispute."""
    attack = fight.shell.rolls(f"fire bell --dice bell.attack=14 {HIT}")[0]
    assert attack["target"] == 14
    fight.roll = fight.logged("DiceRolled")[0]["seq"]
    fight.gm.get(f"event/{fight.roll}").follow("Dispute it").press("Open", {"reason": "A 15"})
    return fight


def hp(club):
    return club.shell.json("aircraft show W4")["hp"]


def test_a_what_if_shows_the_difference_and_writes_nothing(disputed):
    before, form = disputed.seq, disputed.gm.get(f"event/{disputed.roll}").follow("What if")
    assert "W4 hp: 59 → 65" in form.press("Play it again", {"dice": "15"}).text
    assert disputed.seq == before


def test_a_roll_stands(disputed):
    page = disputed.gm.get("roster").follow("Disputes 1")
    assert "Disputes 1" not in page.press("It stands", {"reason": "We all saw it"}).text
    assert "rules that it stands" in disputed.alice.get("disputes").text
    assert hp(disputed) == 59


def test_a_roll_is_corrected_after_a_preview(disputed):
    form, typed = disputed.gm.get("disputes").follow("Correct the roll"), {"reason": "Misread"}
    assert "Correct" not in form.buttons
    previewed = form.press("Preview", typed | {"dice": "15"})
    assert "59 → 65" in previewed.part("preview").text
    assert hp(disputed) == 59
    previewed.press("Correct")
    assert (hp(disputed), disputed.logged("DisputeRuled")[0]["ruling"]) == (65, "corrected")


def test_a_miss_becomes_a_hit_with_a_real_die_asked_for_in_the_preview(fight):
    fight.shell.script("fire bell --dice bell.attack=15\npilot set keller --table-dice")
    fight.shell.run(f"dispute open {fight.logged('DiceRolled')[0]['seq']} --reason misread")
    form = fight.gm.get("disputes").follow("Correct the roll")
    asked = form.press("Preview", {"reason": "Misread", "dice": "9"})
    assert "Keller Dodge, 3d6 against" in asked.part("preview").text
    keller = fight.shell.json("pilot show keller")["id"]
    previewed = asked.press("Go on", {f"die:{keller}:dodge:0": "18"})
    assert "Bell Location" in previewed.part("preview").text
    assert "W4 goes from 65 to" in previewed.press("Correct").part("receipt").text
    assert f"65 → {hp(fight)}" in previewed.part("preview").text
    assert "The log passes its check" in fight.gm.get("log").follow("Verify").text


def test_a_figure_is_corrected_and_the_log_still_verifies(disputed):
    form = disputed.gm.get("disputes").follow("Correct a figure")
    form = form.press("Show the figures", {"about": disputed.shell.json("aircraft show W4")["id"]})
    assert "Nothing is filled in" in form.attempt("Preview", {"reason": "Armour"}).refusal
    form.press("Preview", {"figure-hp": "62", "reason": "Armour"}).press("Correct")
    assert hp(disputed) == 62
    assert "The log passes its check" in disputed.gm.get("log").follow("Verify").text


def test_a_wrong_checkpoint_fails_the_check(fight):
    verdict = fight.gm.get("verify").press("Check against it", {"checkpoint": f"5:{'0' * 64}"})
    assert "The log fails its check" in verdict.text


def test_the_exported_log_is_the_command_lines(fight, tmp_path):
    fight.shell.run("export log log.jsonl")
    assert (
        fight.gm.get("log").follow("Export").html.encode() == (tmp_path / "log.jsonl").read_bytes()
    )


def test_a_backup_from_the_page_is_a_whole_campaign(fight, tmp_path):
    link = next(a for a in fight.gm.get("log").root.all("a") if a.text == "Back up")
    (tmp_path / "copy.db").write_bytes(fight.gm.client.get(link["href"]).data)
    assert fight.shell.run("--campaign copy.db checkpoint") == fight.shell.run("checkpoint")
    assert fight.alice.get("backup.db").status == 403


def test_a_value_that_was_changed_after_its_preview_is_previewed_and_not_written(disputed):
    form = disputed.gm.get("disputes").follow("Correct a figure")
    form = form.press("Show the figures", {"about": disputed.shell.json("aircraft show W4")["id"]})
    previewed = form.press("Preview", {"figure-hp": "62", "reason": "Armour"})
    again = previewed.press("Correct", {"figure-hp": "6"})
    assert ("59 → 6 " in again.part("preview").text, hp(disputed)) == (True, 59)
    again.press("Correct")
    assert hp(disputed) == 6


def test_a_dispute_shows_the_right_faces_and_a_ruling_that_was_undone(disputed):
    form = disputed.gm.get("disputes").follow("Correct the roll")
    form.press("Preview", {"reason": "Misread", "dice": "654"}).press("Correct")
    shown = disputed.alice.get("disputes").text
    assert "[corrected to 6·5·4 = 15]" in shown
    assert f"#{disputed.roll} is corrected to 6·5·4 = 15" in shown
    disputed.shell.run("undo")
    assert (
        "undone The GM rules that it is corrected: Misread" in disputed.alice.get("disputes").text
    )


def test_editing_a_value_takes_its_preview_off_the_screen(chromium, disputed):
    with served(chromium, disputed.campaign) as browse:
        gm = browse("gm")
        gm.get_by_role("link", name="Disputes 1").click()
        gm.get_by_role("link", name="Correct the roll").click()
        gm.locator("dialog [name=dice]").fill("15")
        gm.get_by_label("Reason").fill("Misread")
        gm.get_by_role("button", name="Preview").click()
        expect(gm.locator("#preview")).to_contain_text("59 → 65")
        gm.locator("dialog [name=dice]").fill("16")
        expect(gm.locator("#preview")).to_have_count(0)
