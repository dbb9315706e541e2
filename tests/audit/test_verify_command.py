"""`tracker verify`: the stored campaign, the verdict, and what a player would want to know."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from freezegun import freeze_time

from tests.audit.forgery import fault_in, first, judged, lines_of, parsed, rehashed, renumbered

pytestmark = pytest.mark.upkeep


def meddle(*statements):
    with closing(sqlite3.connect("campaign.db")) as connection, connection:
        triggers = connection.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'")
        for (name,) in triggers.fetchall():
            connection.execute(f'DROP TRIGGER "{name}"')
        for statement in statements:
            assert connection.execute(statement).rowcount


def fault(shell):
    result = shell.invoke("verify --json")
    assert result.exit_code == 1
    return json.loads(result.stdout)["fault"]


def noted(shell):
    return [note["kind"] for note in shell.json("verify")["notes"]]


def test_the_verdict_keeps_apart_what_is_proved_testified_and_unrevealed(sealed):
    checkpoint = sealed.run("checkpoint").strip()
    proved, rest = sealed.run(f"verify --checkpoint {checkpoint}").split("Only testimony")
    testimony, unrevealed = rest.split("Not revealed yet")
    assert "4 sealed rolls came from 1 revealed secret" in proved
    assert "Ann Bell 1 and Max Keller 1" in testimony
    assert "2 sealed rolls under seal" in unrevealed
    sealed.run("dice reveal")
    assert sealed.json("verify")["rolls"]["proved"] == 6


def test_seeded_dice_are_no_evidence(burnt):
    verdict = burnt.json("verify")
    assert verdict["rolls"]["proved"] == 0
    assert "no evidence" in verdict["unproved"][0]


def test_a_changed_projection_row_is_named_and_a_rebuild_mends_it(holed):
    burst = holed.json("log --last 1")[0]["command"]
    meddle("""UPDATE subject_states SET state = replace(state, '"hp":55', '"hp":65')""")
    found = fault(holed)
    assert (found["seq"], found["check"]) == (burst, "projections")
    assert "airframe" in found["problem"]
    holed.run("rebuild")
    assert holed.json("verify")["ok"]


@pytest.mark.parametrize(
    "statement",
    [
        "DELETE FROM subject_states WHERE kind = 'airframe'",
        "DELETE FROM subjects WHERE kind = 'pilot'",
        "INSERT INTO subjects VALUES ('pilot', 999, 7)",
        "INSERT INTO subject_states VALUES ('pilot', 999, 7, '{}', 0)",
        "INSERT INTO subject_states VALUES ('pilot', 7, 9999, '{}', 0)",
        "INSERT INTO subject_states VALUES ('pilot', 7, -1, '{}', 0)",
    ],
)
def test_a_missing_or_planted_row(holed, statement):
    meddle(statement)
    assert fault(holed)["check"] == "projections"


@pytest.mark.parametrize(
    "change",
    [
        "type = 'RollNoted'",
        "command = 1",
        "hash = 'f'",
        "body = body || ' '",
        "body = x'ff00'",
    ],
)
def test_a_changed_row_of_the_log(holed, change):
    meddle(f"UPDATE events SET {change} WHERE seq = 9")
    assert fault(holed)["seq"] == 9


def test_a_deleted_row_of_the_log(holed):
    meddle("DELETE FROM events WHERE seq = 9")
    assert holed.refused("verify").startswith("Event #9 ")


def test_an_outdated_campaign_is_checked_and_left_as_it_is(holed):
    meddle("UPDATE settings SET value = '0' WHERE key = 'projection-version'")
    before = Path("campaign.db").read_bytes()
    holed.script("verify\nexport log log.jsonl\nbackup copy.db")
    assert Path("campaign.db").read_bytes() == before
    meddle("UPDATE events SET body = '{}' WHERE seq = 9")
    assert fault(holed)["seq"] == 9


def test_a_file_is_checked_without_a_campaign_and_without_sqlmodel(sealed):
    sealed.run("export log log.jsonl")
    Path("campaign.db").unlink()
    program = (
        "import sys; from tracker.cli.main import tracker;"
        " tracker(['verify', 'log.jsonl'], standalone_mode=False);"
        " assert 'sqlmodel' not in sys.modules"
    )
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, encoding="utf-8")
    assert ran.returncode == 0, ran.stderr
    assert "The log is consistent" in ran.stdout


def test_bad_input_gets_one_sentence(sealed):
    assert "SEQ:HASH" in sealed.refused("verify --checkpoint 12")
    assert "nothing.jsonl" in sealed.refused("verify nothing.jsonl")
    Path("wide.jsonl").write_text("{}", encoding="utf-16")
    assert "UTF-16" in sealed.refused("verify wide.jsonl")


@pytest.mark.parametrize(
    ("script", "kinds"),
    [
        ("roll\nundo", ["undo"]),
        ("roll\nundo --reroll --reason cocked", ["undo", "re-roll"]),
        ("roll\nundo\nsortie end", ["undo", "lapsed-faces"]),
        ("roll --await-phrase\nwithdraw", ["withdrawal"]),
        ("repair W4 all --reason x", ["by-hand", "override"]),
        ("roll --mod gm.roll=2:wind", ["modifier"]),
        ("correct W4.hp=60 --reason x --yes", ["correction"]),
        ("pilot set keller --piloting 18", ["by-hand"]),
        ("dice mix one\ndice mix two", ["loose-phrase", "replaced-phrase"]),
        ("dice mix one\nsortie end\ndice mix two", ["loose-phrase", "loose-phrase"]),
        ("dice reveal", ["early-reveal"]),
        ("roll\nroll --dice gm.roll=3", ["typed-dice"]),
        ("roll --dice gm.roll=3", []),
        ("dispute open 9 --reason why", ["open-dispute"]),
    ],
)
def test_it_lists_what_a_player_would_want_to_know(holed, script, kinds):
    holed.script(script)
    assert noted(holed) == kinds


def test_a_table_dice_pilots_typed_rolls_are_testimony_and_no_surprise(holed):
    holed.script(
        """
        pilot add Vega --side RAF --table-dice
        roll 2d6 --for vega
        roll --for vega --against 10 --dice vega.roll=9
        """
    )
    assert noted(holed) == ["by-hand"]


def test_a_clock_that_runs_backwards_is_listed(holed):
    with freeze_time("2001-01-01"):
        holed.run("roll")
    assert noted(holed) == ["clock"]


def test_a_seal_that_is_abandoned_to_escape_its_reveal_is_listed(log):
    events = parsed(log)
    reveal = first(events, "DiceRevealed")
    events[reveal["command"] - 1]["data"]["args"]["secret"] = None
    reveal.update(type="SealAbandoned", data={"seal": reveal["data"]["seal"]})
    verdict = judged(rehashed(events))
    assert (verdict.rolls.proved, verdict.rolls.abandoned) == (0, 4)
    assert "though its secret was at hand" in verdict.notes[-1].words


def test_an_override_is_listed_by_the_rule_that_it_set_aside_whatever_the_log_calls_it(holed):
    holed.run("repair W4 all --reason mistake")
    events = parsed(lines_of(holed))
    override = first(events, "RuleOverridden")
    override["data"]["rule"] = "An older sentence"
    notes = [note.words for note in judged(rehashed(events)).notes if note.seq == override["seq"]]
    assert notes == ["The GM overrides “W4 is in the air”: mistake"]
    override["data"]["reason"] = "another reason"
    assert fault_in(rehashed(events)).seq == override["seq"]


def test_orders_cannot_run_before_the_phrase_that_they_wait_for(holed):
    holed.script("roll --await-phrase\ndice mix tally-ho")
    events = parsed(lines_of(holed))
    mixed = first(events, "PhraseMixed")["command"]
    found = fault_in(renumbered([event for event in events if event["command"] != mixed]))
    assert (found.seq, "phrase" in found.problem) == (mixed, True)


def test_a_ruling_of_corrected_needs_its_correction(holed):
    holed.script("dispute open 9 --reason x\ndispute rule 9 --correct W4.hp=60 --reason x --yes")
    lines = lines_of(holed)
    correction = first(parsed(lines), "CorrectionMade")["command"]
    assert fault_in(lines[: correction - 1]).seq == correction


def test_a_line_break_in_a_reason_cannot_pass_for_a_verdict(holed):
    holed.run(["undo", "--reason", "oops\nProved"])
    assert holed.run("verify").splitlines().count("Proved") == 1
