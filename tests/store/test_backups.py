"""Backups by themselves, and restoring one."""

import datetime
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.store.campaigns import contents, recruit, sql
from tracker.api import Briefing, line_up, remove_webhook, set_webhook
from tracker.api.commands import EndSortie, StartSortie
from tracker.campaign import detached, outbox
from tracker.campaign.backups import making
from tracker.campaign.backups.folder import Backup, outdated
from tracker.store import opening
from tracker.web import links


def kept(shell):
    return [each["path"] for each in shell.json("backups")["kept"]]


def test_a_sortie_ends_with_a_backup_that_can_be_restored_under_an_open_campaign(airborne):
    airborne.run("sortie end")
    backup, then = kept(airborne)[0], airborne.run("checkpoint")
    assert Path(backup).parent == Path("campaign.db.backups").absolute()
    with airborne.campaign() as campaign:
        campaign.execute(recruit("Tom Mistake"))
        link, before = links.issue(campaign, "gm"), contents("campaign.db")
        previous = airborne.json(f"restore {backup} --yes")["previous"]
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
        squadron.run("backup july.db")
        july = campaign.checkpoint().seq
        remove_webhook(campaign)
        campaign.execute(recruit("Tom Mistake"))
        set_webhook(campaign, "http://localhost:1/api/webhooks/1/new", "RAF")
        links.keep_address(campaign, "http://club.example")
        squadron.run("restore july.db --yes")
        posts = outbox.outbox_of(campaign)
        assert (posts.address[-3:], posts.written, posts.messages) == ("new", july, [])
        assert links.address_of(campaign) == "http://club.example"
        remove_webhook(campaign)
        squadron.run("restore july.db --yes")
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
    assert ".sortie-1." in kept(airborne)[0]


def test_a_failed_backup_is_told_and_does_not_fail_the_sortie(airborne):
    Path("stick").mkdir()
    airborne.run("backups --folder stick/tracker")
    shutil.rmtree("stick")
    assert "No backup was made" in airborne.run("sortie end")
    assert "cannot be made" in airborne.json("backups")["trouble"]
    Path("stick").mkdir()
    airborne.script("sortie start Again --fly bell:K9942\nsortie end")
    assert airborne.json("backups")["trouble"] is None
    assert len(list(Path("stick/tracker").iterdir())) == 2


def test_they_can_be_turned_off(airborne):
    airborne.script("backups --off\nsortie end")
    assert not list(Path().rglob("*.sortie-1.*"))


def test_a_long_campaign_is_copied_by_another_process(airborne, monkeypatch):
    started, popen = [], subprocess.Popen
    monkeypatch.setattr(making, "_FEW_EVENTS", 0)
    monkeypatch.setattr(opening, "copy", lambda *_, **__: pytest.fail("the table waited"))
    monkeypatch.setattr(
        subprocess, "Popen", lambda *a, **k: started.append(popen(*a, **k)) or started[-1]
    )
    airborne.run("sortie end")
    assert started[0].wait() == 0
    assert ".sortie-1." in kept(airborne)[0]


def test_of_backups_that_wait_for_another_only_the_last_is_made(squadron, monkeypatch):
    started = []
    monkeypatch.setattr(making, "_FEW_EVENTS", 0)
    monkeypatch.setattr(detached, "run_detached", lambda *given, then: started.append(given[2:]))
    with squadron.campaign() as campaign:
        for _ in range(5):
            campaign.execute(StartSortie(Briefing("Again"), line_up(campaign.state(), "RAF", 1)))
            campaign.execute(EndSortie())
        assert len(started) == 1
    assert [len(take_off) for take_off in started] == [1, 0]


@pytest.mark.parametrize("line", ["sortie record Paper --fly bell:K9942", "sortie import log.csv"])
def test_a_sortie_from_paper_is_backed_up(squadron, line):
    Path("log.csv").write_text("date,sortie,pilot,aircraft\n1940-07-10,Paper,Ann Bell,K9942\n")
    squadron.run(line)
    (backup,) = kept(squadron)
    assert squadron.json(f"--campaign {backup} checkpoint") == squadron.json("checkpoint")


@pytest.fixture
def second_sortie(airborne):
    """The first sortie has been debriefed, and the second flown."""
    airborne.script(
        """
        note add "Bell is tired" --pilot bell --private
        sortie end
        claim add bell W4 --reason seen
        honours grant bell "Channel Star"
        """
    )
    airborne.debriefed = airborne.json("checkpoint")
    airborne.script(
        """
        sortie start Sweep --fly bell:K9942 --enemy bf-109e
        note add "An ambush" --sortie 2 --private
        sortie end
        """
    )
    return airborne


def test_a_restore_first_says_what_would_go(second_sortie):
    first_landing = next(path for path in kept(second_sortie) if ".sortie-1." in path)
    said = second_sortie.refused(f"restore {first_landing}")
    assert "drops sortie 2 (Sweep), with 5 commands" in said
    assert "claim" in said and "honour" in said and "--yes" in said
    assert not list(Path().glob("*before-restore*"))


@pytest.mark.parametrize("by_file", [True, False])
def test_the_gm_goes_back_to_a_take_off_and_keeps_the_debrief_and_his_notes(second_sortie, by_file):
    shell = second_sortie
    which = kept(shell)[1] if by_file else "--before-sortie 2"
    assert shell.json(f"restore {which} --yes")["checkpoint"] == shell.debriefed["checkpoint"]
    notes = sql("campaign.db", "SELECT text, about FROM private_notes")
    assert notes == [("Bell is tired", 7), ("An ambush", 0)]
    assert "Channel Star" in shell.run("pilot show bell")
    assert shell.json("salvage")["events"] == shell.debriefed["seq"]
    shell.script("advance 1\nadvance 1\nundo")
    assert shell.json("status")["date"] == "1940-07-11"
    assert shell.json("verify")["ok"]


def test_going_back_to_a_take_off_that_waited_for_a_phrase_leaves_no_orders_waiting(shell):
    shell.script("init War --theatre britain-1940 --seed waiting\nmission next")
    briefed = shell.json("checkpoint")["checkpoint"]
    shell.script("mission fly --await-phrase\ndice mix scramble")
    assert shell.json(f"restore {kept(shell)[0]} --yes")["checkpoint"] == briefed


def test_only_this_campaigns_own_old_backups_are_dropped(airborne):
    airborne.run("sortie end")
    first = Path(kept(airborne)[0])
    mark = first.name.split(".")[-2]
    others = ["notes.db", "2020-01-01.100000.sortie-1.00000000.db"]
    ours = [f"2020-01-0{n}.100000.sortie-1.{mark}.db" for n in range(1, 10)]
    for name in *others, *ours:
        shutil.copy(first, first.with_name(name))
    airborne.script("sortie start Again --fly bell:K9942\nsortie end")
    assert all(first.with_name(name).exists() for name in others)
    sizes = [Path(path).stat().st_size for path in kept(airborne)]
    assert len(sizes) >= 8
    assert sum(sizes) <= 8 * Path("campaign.db").stat().st_size


def test_four_years_of_weekly_play_fit_their_room_and_still_reach_back():
    first, kept = datetime.datetime(2026, 1, 1, 19, tzinfo=datetime.UTC), []
    for week in range(200):
        for hours in 0, 3:
            at = first + datetime.timedelta(weeks=week, hours=hours)
            kept.append(Backup(f"{at:%FT%TZ}", week + bool(hours), ""))
            # The campaign grows by as much with each sortie.
            dropped = outdated(kept, lambda each: 1 + each.sorties)
            kept = [each for each in kept if each not in dropped]
            assert sum(1 + each.sorties for each in kept) <= 8 * (1 + kept[-1].sorties)
    weeks_ago = [200 - each.sorties for each in reversed(kept)]
    assert weeks_ago[:3] == [0, 1, 1]
    for least, most in (2, 8), (9, 30), (31, 120), (121, 200):
        assert any(least <= weeks <= most for weeks in weeks_ago), weeks_ago


def test_an_open_campaign_forgets_how_long_a_dropped_command_was(squadron):
    squadron.run("backup early.db")
    with squadron.campaign() as campaign:
        commands = set()
        for line in "pilot add Tom --side RAF", "sortie record Paper --fly bell:K9942":
            squadron.script(f"restore early.db --yes\n{line}")
            last = campaign.checkpoint().seq
            commands.add(command := campaign.command_at(last)[0].seq)
            assert campaign.states_around(command)[1].seq == last
        assert len(commands) == 1
