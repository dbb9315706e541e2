"""A copy of a campaign never touches the live one's backups, channel or dice."""

import shutil
import stat
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.frozen.campaigns import frozen_campaigns, thaw
from tests.reports.stand_in import StandIn
from tests.store.campaigns import recruit
from tracker import api

A_SORTIE = ["sortie start Again --fly bell:K9942", "sortie end"]


@pytest.fixture
def live(shell):
    """An unseeded campaign on the ground, with a backup in a folder that the GM chose."""
    shell.script(
        """
        init Summer --date 1940-07-10
        pilot add "Ann Bell" --side RAF
        aircraft add K9942 --type spitfire-1 --side RAF
        backups --folder stick
        sortie start First --fly bell:K9942
        sortie end
        """
    )
    return shell


def by_backup(shell):
    shell.run("backup try.db")


def by_hand(shell):
    shutil.copy("campaign.db", "try.db")


def by_import(shell):
    shell.script("export log all.jsonl\n--campaign try.db import all.jsonl")


def dice_of(shell, campaign="campaign.db"):
    (roll,) = shell.rolls(f"--campaign {campaign} roll 20d20")
    return roll["faces"]


@pytest.mark.parametrize("copied", [by_backup, by_hand, by_import])
@pytest.mark.parametrize("same_folder", [False, True])
def test_a_copy_neither_lists_nor_thins_out_the_live_backups(live, copied, same_folder):
    kept = set(Path("stick").iterdir())
    copied(live)
    assert live.json("--campaign try.db backups")["kept"] == []
    if same_folder:
        live.run("--campaign try.db backups --folder stick")
    for line in A_SORTIE * 6:
        live.run(f"--campaign try.db {line}")
    own = {Path(each["path"]) for each in live.json("--campaign try.db backups")["kept"]}
    assert {path.parent.name for path in own} == {"stick" if same_folder else "try.db.backups"}
    assert {Path(each["path"]).name for each in live.json("backups")["kept"]} == {
        path.name for path in kept
    }


@pytest.mark.parametrize("copied", [by_backup, by_hand])
def test_a_copy_posts_nowhere_until_it_is_restored(live, copied):
    with closing(StandIn()) as discord, live.campaign() as campaign:
        api.set_webhook(campaign, discord.address)
        copied(live)
        with api.Campaign.open("try.db") as copy:
            assert api.send_posts(copy) == 0
            assert "try.db is a copy of" in copy.execute(recruit("Tom Reed")).notices[0]
            assert (api.send_posts(copy), api.webhook_status(copy)) == (0, None)
        api.restore_backup("try.db", "campaign.db")
        assert api.send_posts(campaign)
    assert len(live.json("backups")["kept"]) == 2


@pytest.mark.parametrize("copied", [by_backup, by_hand])
def test_a_copy_has_other_dice_and_the_secret_that_it_reveals_is_not_played_on(live, copied):
    copied(live)
    shutil.copy("campaign.db", "third.db")
    assert len({str(dice_of(live, file)) for file in ("try.db", "campaign.db", "third.db")}) == 3
    assert "copied, moved or put back" in live.run("verify")


def test_a_stale_file_that_is_put_back_does_not_roll_from_its_revealed_secret(live):
    shutil.copy("campaign.db", "stale.db")
    first = dice_of(live)
    live.run("dice reveal")
    shutil.copy("stale.db", "campaign.db")
    assert dice_of(live) != first
    assert "copied, moved or put back" in live.run("verify")


def test_a_campaign_that_is_moved_stays_the_live_one_and_posts_once_the_gm_says_so(live):
    with closing(StandIn()) as discord:
        with live.campaign() as campaign:
            api.set_webhook(campaign, discord.address)
        Path("campaign.db").rename("summer.db")
        with api.Campaign.open("summer.db") as campaign:
            assert api.send_posts(campaign) == 0
            assert campaign.execute(recruit("Tom Reed")).notices == []
            assert api.send_posts(campaign) == 0
            assert "has moved" in api.webhook_status(campaign).words
            assert len(api.list_backups(campaign).kept) == 2
            api.retry_posts(campaign)
            assert api.send_posts(campaign)


def test_a_restored_backup_is_the_live_one_wherever_it_is_put(live):
    live.script("backup july.db\n--campaign new.db restore july.db")
    assert "copy" not in live.run("--campaign new.db advance 1")
    assert len(live.json("--campaign new.db backups")["kept"]) == 2


def readable_by_others(folder):
    everything = folder.rglob("*")
    return [path.name for path in everything if stat.S_IMODE(path.stat().st_mode) & 0o077]


@pytest.mark.skipif(sys.platform == "win32", reason="It has no such permissions")
def test_only_their_owner_can_read_a_campaign_and_its_copies(live, tmp_path):
    live.script("backup july.db\nsalvage\nrestore july.db\nrestore --before-sortie 1 --yes")
    assert len(list(tmp_path.rglob("*.db"))) == 7
    assert readable_by_others(tmp_path) == []


@pytest.mark.skipif(sys.platform == "win32", reason="It has no such permissions")
def test_an_upgrade_shuts_others_out_of_what_an_older_tracker_left_open(shell, tmp_path):
    thaw(frozen_campaigns()[1], tmp_path).chmod(0o644)
    Path("campaign.db.backups").mkdir(0o755)
    Path("campaign.before-restore.1.db").touch(0o644)
    shell.run("status")
    assert readable_by_others(tmp_path) == []
