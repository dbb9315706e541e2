"""Whatever a release stored, took, printed or exported still holds."""

import shutil

import click
import pytest

from tests.frozen import snapshot
from tests.frozen.campaigns import frozen_campaigns
from tests.frozen.cli_facts import every_command
from tests.frozen.freeze import FACTS, HERE, freeze
from tracker.cli.main import tracker

# They run until they are stopped, and print no one JSON value.
ENDLESS = {"play", "serve"}


@pytest.mark.parametrize("name", FACTS)
def test_what_is_frozen_still_holds(name, played):
    broken = snapshot.broken(snapshot.read(name), FACTS[name](played))
    assert broken == [], "Put these back: see 'Keeping the promise' in docs/python-api.md"


@pytest.mark.parametrize("name", FACTS)
def test_what_is_new_has_been_frozen(name, played):
    new = FACTS[name](played) - snapshot.read(name)
    assert sorted(new) == [], "If these are to stay for good, run: python -m tests.frozen.freeze"


def test_the_script_runs_every_command(played):
    commands = {path for path, each in every_command() if not isinstance(each, click.Group)}
    run = {each.command for each in played.printed} | ENDLESS
    assert commands - {f"tracker {each}" for each in run} == set()


@pytest.fixture
def root(tmp_path):
    for name in ("snapshots", "campaigns"):
        shutil.copytree(HERE / name, tmp_path / name)
    return tmp_path


def contents(root):
    return {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}


def test_freezing_adds_what_is_new_and_touches_nothing_else(root, played, monkeypatch):
    freeze(played, root)
    before, facts = contents(root), snapshot.read("cli", root / "snapshots")
    monkeypatch.setitem(tracker.commands, "scramble", click.Command("scramble"))
    assert freeze(played, root) == ["Added 1 facts to cli.txt."]
    assert snapshot.read("cli", root / "snapshots") == facts | {"tracker scramble: requires"}
    changed = [path.name for path, content in contents(root).items() if before[path] != content]
    assert changed == ["cli.txt"]


def test_freezing_drops_nothing_unless_it_is_done_afresh(root, played, monkeypatch):
    before = contents(root)
    monkeypatch.delitem(tracker.commands, "throttle")
    with pytest.raises(click.ClickException, match="tracker throttle #1"):
        freeze(played, root)
    assert contents(root) == before
    freeze(played, root, afresh=True)
    assert "tracker throttle" not in (root / "snapshots" / "cli.txt").read_text(encoding="utf-8")
    assert len(frozen_campaigns(root / "campaigns")) == 1


def test_freezing_adds_a_campaign_when_an_event_is_in_none(root, played):
    old = frozen_campaigns(root / "campaigns")
    for frozen in old:
        log = frozen / "log.jsonl"
        log.write_bytes(log.read_bytes().replace(b'"GunJammed"', b'"Dived"'))
    before = contents(root / "campaigns")
    freeze(played, root)
    assert frozen_campaigns(root / "campaigns")[:-1] == old
    assert before.items() < contents(root / "campaigns").items()
