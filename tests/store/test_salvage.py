"""Making a new campaign of a damaged one."""

import json
import shutil
from pathlib import Path

import pytest

from tests.shell import transplant
from tests.store.campaigns import begun, contents, played, recruit, sql, unguard
from tests.store.wrecks import PAGE, Original, wreck_and_salvage
from tracker.api import set_webhook
from tracker.campaign import Campaign, outbox
from tracker.campaign.auditing import verify_campaign
from tracker.campaign.backups.making import back_up
from tracker.campaign.backups.salvage import salvage
from tracker.campaign.backups.settings import list_backups, set_backup_folder
from tracker.campaign.transfer import export_log
from tracker.core.errors import Refused
from tracker.store import private
from tracker.store.tables import PrivateNote
from tracker.web import links


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    return Original(tmp_path_factory.mktemp("original"))


@pytest.fixture
def file(original, shell):
    return Path(transplant(original.path, "campaign.db"))


def lose(path, line):
    path.write_bytes(path.read_bytes().replace(line.encode()[:200], bytes(200)))


def lines_of(path):
    with Campaign.open(path) as campaign:
        return list(campaign.lines())


@pytest.mark.parametrize("seed", range(12))
def test_all_is_recovered_up_to_the_first_line_that_is_gone(original, seed, tmp_path):
    wreck_and_salvage(original, seed, tmp_path)


def test_a_long_line_is_put_together_though_its_pages_have_changed_places(original, file):
    pieces = max(original.pieces, key=len)
    a, b = (original.data.index(piece) // PAGE * PAGE for piece in pieces[1:3])
    data = bytearray(original.data)
    data[a : a + PAGE], data[b : b + PAGE] = data[b : b + PAGE], data[a : a + PAGE]
    file.write_bytes(data)
    assert salvage(file).events == len(original.lines)


def test_without_its_first_page_it_keeps_the_secret_links_and_notes(original, file, shell):
    with Campaign.open(file) as campaign:
        links.issue(campaign, "gm")
        links.revoke(campaign, "gm")
        links.issue(campaign, "gm")
        for text in "A spy", "Long. " * 1_500:
            note = PrivateNote(about=0, at="2026-01-01T10:00:00Z", text=text)
            private.keep(campaign.database, note)
    before = contents(file, ["web_tokens", "private_notes"])
    file.write_bytes(bytes(PAGE) + file.read_bytes()[PAGE:])
    assert "`tracker salvage`" in shell.refused("status")
    saved = json.loads(shell.run("salvage campaign.db new.db --json"))
    assert (saved["events"], saved["lost"], saved["secret_kept"]) == (len(original.lines), 0, True)
    assert contents("new.db", before) == before
    with Campaign.open("new.db") as campaign:
        campaign.execute(recruit("New Boy"))
        verdict = verify_campaign(campaign)
    assert verdict.ok
    assert not verdict.rolls.abandoned


@pytest.mark.parametrize("kind", ["backup", "log"])
def test_a_gap_is_filled_from_an_older_copy_even_one_that_played_on(original, file, shell, kind):
    shutil.copy(file, "fork.db")
    with Campaign.open(file) as campaign, Campaign.open("fork.db") as fork:
        campaign.execute(recruit("Ours"))
        for name in "Theirs", "More Of Theirs":
            fork.execute(recruit(name))
        fork.backup("older") if kind == "backup" else export_log(fork, Path("older"))
        ours = list(campaign.lines())
    lose(file, ours[30])
    short = salvage(file, "short.db")
    assert short.events < 31
    assert short.events + short.lost == len(ours)
    assert "1 of them from the other files" in shell.run("salvage --fill older")
    assert lines_of("campaign.salvaged.db") == ours


def test_an_export_may_hold_more_than_the_damaged_file(original, file):
    with Campaign.open(file) as campaign:
        export_log(campaign, Path("all.jsonl"))
    file.write_bytes(original.data[: len(original.data) // 2])
    salvage(file, "new.db", fill=["all.jsonl"])
    assert lines_of("new.db") == original.lines


def test_a_wreck_still_names_its_backups_and_the_advice_to_fill_it_can_be_followed(
    original, file, shell
):
    with Campaign.open(file) as campaign:
        set_backup_folder(campaign, "stick")
        back_up(campaign.stored)
    (backup,) = Path("stick").absolute().iterdir()
    lose(file, original.lines[30])
    file.write_bytes(bytes(PAGE) + file.read_bytes()[PAGE:])
    assert [each["path"] for each in shell.json("backups")["kept"]] == [str(backup)]
    assert f"salvage again with --fill {backup}" in shell.run("salvage")
    again = shell.run(f"salvage --fill {backup}")
    shell.run(again.rpartition("place: tracker ")[2])
    assert lines_of(file) == original.lines
    with Campaign.open(file) as campaign:
        assert list_backups(campaign).folder == str(backup.parent)


@pytest.mark.parametrize(("host", "kept"), [(b"localhost", True), (b"lncalhost", False)])
def test_the_webhook_is_kept_unless_damage_has_changed_its_host(original, file, host, kept):
    with Campaign.open(file) as campaign:
        set_webhook(campaign, "http://localhost:1/api/webhooks/1/token", "RAF")
    lose(file, original.lines[30])
    file.write_bytes(file.read_bytes().replace(b"localhost", host))
    saved = salvage(file)
    with Campaign.open(saved.path) as campaign:
        posts = outbox.outbox_of(campaign)
    assert saved.webhook_kept == kept
    assert (posts.written, posts.messages) == (saved.events, []) if kept else posts is None


def test_files_past_the_limit_are_not_read(file, monkeypatch):
    monkeypatch.setattr("tracker.campaign.backups.salvage.LARGEST_FILES", file.stat().st_size)
    with pytest.raises(Refused, match="bytes of files together"):
        salvage(file, fill=[file])


def test_another_campaign_fills_no_gap(original, file):
    begun("other.db").close()
    lose(file, original.lines[0])
    with pytest.raises(Refused, match="holds no campaign's beginning"):
        salvage(file, "new.db")
    with pytest.raises(Refused, match="do not lead up"):
        salvage(file, "new.db", fill=["other.db"])
    assert not Path("new.db").exists()


def test_nothing_is_overwritten(file, shell):
    before = file.read_bytes()
    assert "never overwritten" in shell.refused("salvage campaign.db campaign.db")
    assert "There is no campaign" in shell.refused("salvage nothing.db")
    assert file.read_bytes() == before


def test_either_database_is_salvaged_into_a_new_one(places):
    place, new = places(), places()
    with played(place) as campaign:
        last, lines = campaign.checkpoint().seq, list(campaign.lines())
    unguard(place)
    sql(place, f"UPDATE events SET body = replace(body, 'end', 'End') WHERE seq = {last}")
    assert salvage(place, new).lost == 2
    assert lines_of(new) == lines[:-2]
