"""Backups by themselves, and restoring one."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.store.campaigns import contents, recruit
from tracker.campaign import Campaign, backups, outbox
from tracker.campaign.backups import Backup, outdated
from tracker.reports.posting.webhook import remove_webhook, set_webhook
from tracker.web import links


def kept(shell):
    return [each["path"] for each in shell.json("backups")["kept"]]


def test_a_sortie_ends_with_a_backup_that_can_be_restored_under_an_open_campaign(airborne):
    airborne.run("sortie end")
    (backup,), then = kept(airborne), airborne.run("checkpoint")
    assert Path(backup).parent == Path("campaign.db.backups").absolute()
    with airborne.campaign() as campaign:
        campaign.execute(recruit("Tom Mistake"))
        link, before = links.issue(campaign, "gm"), contents("campaign.db")
        previous = airborne.json(f"restore {backup}")["previous"]
        assert str(campaign.checkpoint()) in then
        assert links.all_links(campaign) == [link]
        campaign.execute(recruit("New Boy"))
    assert contents(previous) == before
    assert "after a backup was restored" in airborne.run("verify")


@pytest.mark.parametrize("size", [None, 0, 50, 8192], ids="size {}".format)
def test_a_backup_is_restored_over_a_wreck_which_is_kept(squadron, size):
    squadron.run("backup july.db")
    os.truncate("campaign.db", size or 0)
    if size is None:
        Path("campaign.db").unlink()
    previous = squadron.json("restore july.db")["previous"]
    assert "Ann Bell" in squadron.run("pilot list")
    assert previous is None if size is None else Path(previous).stat().st_size >= size


def test_going_back_leaves_the_webhook_and_the_served_address_as_they_are_now(squadron):
    with squadron.campaign() as campaign:
        set_webhook(campaign, "http://localhost:1/api/webhooks/1/old", "RAF")
        assert "holds the Discord webhook" in squadron.run("backup july.db")
        july = campaign.checkpoint().seq
        remove_webhook(campaign)
        campaign.execute(recruit("Tom Mistake"))
        set_webhook(campaign, "http://localhost:1/api/webhooks/1/new", "RAF")
        links.keep_address(campaign, "http://club.example")
        squadron.run("restore july.db")
        posts = outbox.outbox_of(campaign)
        assert (posts.address[-3:], posts.written, posts.messages) == ("new", july, [])
        assert links.address_of(campaign) == "http://club.example"
        remove_webhook(campaign)
        squadron.run("restore july.db")
        assert outbox.outbox_of(campaign) is None


def test_a_damaged_backup_is_not_restored(squadron):
    Path("bad.db").write_bytes(Path("campaign.db").read_bytes().replace(b"Ann Bell", b"Ann Ball"))
    assert "of bad.db is damaged" in squadron.refused("restore bad.db")
    assert "There is no backup at" in squadron.refused("restore nothing.db")
    squadron.run("export log all.jsonl")
    assert "is not a backup" in squadron.refused("restore all.jsonl")


def test_a_campaign_that_has_been_emptied_still_lists_its_backups(airborne):
    airborne.run("sortie end")
    os.truncate("campaign.db", 0)
    assert "an empty file: restore a backup" in airborne.refused("status")
    assert len(kept(airborne)) == 1


def test_a_failed_backup_is_told_and_does_not_fail_the_sortie(airborne):
    Path("stick").mkdir()
    airborne.run("backups --folder stick/tracker")
    shutil.rmtree("stick")
    assert "No backup was made" in airborne.run("sortie end")
    assert "cannot be made" in airborne.json("backups")["trouble"]
    Path("stick").mkdir()
    airborne.script("sortie start Again --fly bell:K9942\nsortie end")
    assert airborne.json("backups")["trouble"] is None
    assert len(list(Path("stick/tracker").iterdir())) == 1


def test_they_can_be_turned_off(airborne):
    airborne.script("backups --off\nsortie end")
    assert [path.name for path in Path().iterdir()] == ["campaign.db"]


def test_a_long_campaign_is_copied_by_another_process(airborne, monkeypatch):
    started, popen = [], subprocess.Popen
    monkeypatch.setattr(backups, "_FEW_EVENTS", 0)
    monkeypatch.setattr(Campaign, "backup", lambda *_: pytest.fail("the table waited"))
    monkeypatch.setattr(
        subprocess, "Popen", lambda *a, **k: started.append(popen(*a, **k)) or started[-1]
    )
    airborne.run("sortie end")
    assert started[0].wait() == 0
    assert len(kept(airborne)) == 1


def test_only_this_campaigns_own_old_backups_are_dropped(airborne):
    airborne.run("sortie end")
    first = Path(kept(airborne)[0])
    mark = first.name.split(".")[-2]
    others = ["notes.db", "2020-01-01.100000.sortie-1.00000000.db"]
    ours = [f"2020-01-01.10000{n}.sortie-1.{mark}.db" for n in range(6)]
    for name in *others, *ours:
        first.with_name(name).touch()
    airborne.script("sortie start Again --fly bell:K9942\nsortie end")
    gone = [name for name in (*others, *ours) if not first.with_name(name).exists()]
    assert gone == ours[:3]


def test_a_year_of_weekly_play_keeps_the_last_evenings_and_each_month():
    days = [f"2026-{month:02}-{day:02}" for month in range(1, 13) for day in (1, 8, 15, 22)]
    made = [Backup(f"{day}T{hour}:00:00Z", 0, "") for day in days for hour in (19, 20, 21)]
    left = sorted({each.at[5:13] for each in set(made) - set(outdated(made))})
    months = [f"{month:02}-22T21" for month in range(1, 11)]
    evenings = ["11-08T21", "11-15T21", "11-22T21", "12-01T21", "12-08T21"]
    latest = ["12-15T20", "12-15T21", "12-22T19", "12-22T20", "12-22T21"]
    assert left == [*months, *evenings, *latest]
