"""What is asked at a terminal, and only there."""

import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.audit.forgery import lines_of
from tracker.cli import screen
from tracker.cli.main import tracker
from tracker.squadron.life.free_roll import FreeRoll


@pytest.fixture
def answer(monkeypatch):
    monkeypatch.setattr(screen, "is_interactive", lambda: True)
    return lambda line, reply: CliRunner().invoke(tracker, shlex.split(line), input=reply)


@pytest.mark.parametrize(("reply", "hp"), [("y", 60), ("n", 55), ("", 55)])
def test_a_correction_is_shown_and_then_asked_about(holed, answer, reply, hp):
    shown = answer("correct W4.hp=60 --reason slip", f"{reply}\n").stdout
    assert shown.index("55 → 60") < shown.index("Apply it?")
    assert holed.json("aircraft show W4")["hp"] == hp


def test_a_correction_is_not_applied_if_play_moves_on_while_it_is_read(holed, answer, monkeypatch):
    def someone_else_plays(_):
        with holed.campaign() as campaign:
            return campaign.execute(FreeRoll("3d6"))

    monkeypatch.setattr("click.confirm", someone_else_plays)
    assert "moved on" in answer("correct W4.hp=60 --reason slip", "").stderr
    assert holed.json("aircraft show W4")["hp"] == 55


def test_salvage_is_offered(shell, answer, log):
    Path("log.jsonl").write_bytes("\n".join(log[:-1]).encode())
    assert answer("import log.jsonl", "n\n").exit_code == 1
    assert not Path("campaign.db").exists()
    assert "Salvaged" in answer("import log.jsonl", "y\n").stdout
    assert lines_of(shell) == log[:-2]
