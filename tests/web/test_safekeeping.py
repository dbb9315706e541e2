"""Restoring and salvaging from the page, and a file that is replaced under the server."""

import shutil
from pathlib import Path

import pytest

from tests.store.campaigns import sql, unguard
from tracker.campaign.backups import replaced_file

pytestmark = pytest.mark.upkeep

GO_BACK = "Drop that, and go back"


def add_pilot(shell, name, campaign="campaign.db"):
    shell.run(["--campaign", campaign, "pilot", "add", name, "--side", "RAF"])


def test_the_gm_restores_a_backup_with_a_button(club):
    club.shell.script("sortie start Patrol --fly bell:K9942\nsortie end")
    add_pilot(club.shell, "Tom Mistake")
    assert club.alice.get("backups").status == 403
    assert club.gm.post("backups/restore", {"path": "campaign.db"}).status == 422
    question = club.gm.get("log").follow("Backups").press("Restore")
    assert "drops 1 command (“new pilot”)" in question.text
    add_pilot(club.shell, "Jan Meanwhile")
    assert "Restored" in question.press(GO_BACK).press(GO_BACK).text
    roster = club.gm.get("roster").text
    assert "Mistake" not in roster
    assert "Another program" not in roster
    club.gm.get("backups").press("Restore this")
    assert "Mistake" in club.gm.get("roster").text


def test_the_gm_goes_back_to_before_any_take_off(club):
    club.shell.script("sortie start Patrol --fly bell:K9942\nsortie end\n" * 2)
    question = club.gm.get("backups").press("Go back", {"before-sortie": "1"})
    assert "drops sortie 1 (Patrol) and sortie 2 (Patrol)" in question.text
    assert "No sortie has been flown" in question.press(GO_BACK).follow("Sorties").text


def test_a_failed_backup_is_told_on_every_page_of_the_gms(club):
    Path("stick").mkdir()
    club.shell.run("backups --folder stick/tracker")
    shutil.rmtree("stick")
    club.shell.run("sortie start Patrol --fly bell:K9942")
    assert "The last backup failed" in club.gm.get("roster").text
    assert "backup" not in club.alice.get("roster").text


def test_a_failed_check_offers_to_salvage(club):
    unguard("campaign.db")
    sql("campaign.db", "UPDATE events SET body = replace(body, '\"W4\"', '\"W5\"')")
    assert club.alice.post("salvage").status == 403
    assert "is damaged" in club.gm.get("export/log.jsonl").text
    saved = club.gm.get("verify").press("Save what it still holds")
    assert "Lost: at least" in saved.text
    assert "Restored" in saved.press("Put it in the damaged one's place").press(GO_BACK).text
    assert "passes its check" in club.gm.get("verify").text
    assert "K9942" in club.gm.get("hangar").text


def test_a_file_that_continues_the_log_is_followed(club):
    club.gm.get("roster")
    add_pilot(club.shell, "Jan Nowak", shutil.copy("campaign.db", "synced.db"))
    Path("synced.db").replace("campaign.db")
    page = club.gm.get("roster").text
    assert "Nowak" in page
    assert "has replaced" not in page
    assert club.gm.post("reveal").status == 200
    assert club.shell.json("verify")["ok"]


def test_a_fork_is_told_and_the_replaced_side_is_saved(club, prepared):
    shared = club.campaign.checkpoint().seq
    shutil.copy(prepared / "club.db", "synced.db")
    club.shell.run("--campaign synced.db roll 3d6")
    add_pilot(club.shell, "Jan Nowak")
    Path("synced.db").replace("campaign.db")
    page = club.gm.get("roster").text
    assert f"agree up to #{shared}" in page
    assert "holds 1 command (“free roll”). The old one holds 1 command (“new pilot”)" in page
    (saved,) = Path().glob("campaign.replaced.*.db")
    assert "Nowak" in club.shell.run(f"--campaign {saved} pilot list")
    saved.unlink()
    assert "has replaced" not in club.gm.get("roster").text


def test_restoring_the_replaced_side_settles_the_fork(club, prepared):
    shutil.copy(prepared / "club.db", "synced.db")
    add_pilot(club.shell, "Jan Nowak")
    Path("synced.db").replace("campaign.db")
    assert "has replaced" not in club.gm.get("backups").press("Restore this").text
    assert "Nowak" in club.gm.get("roster").text


def test_a_fork_that_is_copied_over_the_file_is_told_and_saved_too(club):
    shared = club.campaign.checkpoint().seq
    shutil.copy("campaign.db", "synced.db")
    add_pilot(club.shell, "Tom Ours")
    add_pilot(club.shell, "Tom Otto", "synced.db")
    assert "Tom Ours" in club.gm.get("roster").text
    shutil.copyfile("synced.db", "campaign.db")
    page = club.gm.get("roster").text
    assert "Tom Otto" in page
    assert f"agree up to #{shared}" in page
    assert "The old one holds 1 command (“new pilot”)" in page
    assert "has replaced" not in club.gm.get("backups").press("Restore this").press(GO_BACK).text
    assert "Tom Ours" in club.gm.get("roster").text
    assert club.shell.json("verify")["ok"]


def test_a_later_copy_that_is_copied_over_the_file_is_no_fork(club):
    club.gm.get("roster")
    shutil.copy("campaign.db", "synced.db")
    add_pilot(club.shell, "Tom Otto", "synced.db")
    shutil.copyfile("synced.db", "campaign.db")
    page = club.gm.get("roster").text
    assert "Tom Otto" in page
    assert "Another program" not in page


@pytest.mark.skipif(not Path("/proc/self/fd").is_dir(), reason="It lists the open files.")
def test_on_windows_the_file_is_let_go_so_that_it_can_be_replaced(squadron, monkeypatch):
    monkeypatch.setattr(replaced_file, "OPEN_FILES_ARE_PINNED", True)
    shutil.copy("campaign.db", "synced.db")
    add_pilot(squadron, "Jan Nowak")
    with squadron.campaign() as campaign:
        follower = replaced_file.follower_of(campaign)
        follower.follow()
        campaign.state()
        opened = [each.resolve() for each in Path("/proc/self/fd").iterdir()]
        assert Path("campaign.db").resolve() not in opened
        Path("synced.db").replace("campaign.db")
        follower.follow()
        assert "Nowak" in squadron.run(f"--campaign {follower.fork.saved} pilot list")


def test_a_fork_from_longer_ago_than_is_remembered_is_still_told(squadron, monkeypatch):
    monkeypatch.setattr(replaced_file, "REMEMBERED", 2)
    shutil.copy("campaign.db", "synced.db")
    squadron.script("roll 3d6\nroll 3d6")
    with squadron.campaign() as campaign:
        follower, last = replaced_file.follower_of(campaign), campaign.checkpoint().seq
        shutil.copyfile("synced.db", "campaign.db")
        follower.follow()
        assert f"ended at #{last}, and the two part before #{last - 1}" in follower.fork.words
