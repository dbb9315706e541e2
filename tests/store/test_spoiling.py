"""Neither legal play nor a flipped bit spoils a campaign, and no rescue throws play away."""

import gzip
import json
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest

from tests.store.campaigns import contents, sql
from tests.store.test_damage import flip
from tracker.audit.log_file import read_lines
from tracker.audit.verify import verify
from tracker.campaign.backups.salvage import salvage_campaign
from tracker.store import projections

WAYS_TO_WAIT = {
    "a phrase": "luck bell --await-phrase",
    "real dice": "pilot set bell --table-dice\nroll --for bell --against 9 --dice bell.roll=17"
    "\nluck bell --declare",
    "a witness": "dice witness on\nluck bell",
    "a phrase, after an undo": "roll d6\nroll d6\nundo\nundo\nluck bell --await-phrase",
}


@pytest.mark.parametrize("luck", WAYS_TO_WAIT.values(), ids=WAYS_TO_WAIT)
def test_luck_that_waits_and_is_withdrawn_leaves_a_sound_log(airborne, luck):
    airborne.script(f"pilot luck bell lucky\nround --dice bell.piloting=17\n{luck}\nwithdraw")
    airborne.script("pilot set bell --no-table-dice --per 9\nbackup safe.db\nexport log all.jsonl")
    last = airborne.json("checkpoint")["seq"]
    assert airborne.json("verify")["ok"]
    assert airborne.json("--campaign new.db import all.jsonl")["seq"] == last
    assert airborne.json("restore safe.db")["misjudged"] is None


def test_such_a_campaign_of_the_second_release_verifies(shell):
    packed = Path(__file__).with_name("luck-withdrawn.db.gz")
    Path("campaign.db").write_bytes(gzip.decompress(packed.read_bytes()))
    assert sql("campaign.db", "SELECT * FROM alembic_version") == [("0002",)]
    assert [note["kind"] for note in shell.json("verify")["notes"]][-1] == "withdrawal"
    shell.run("round")
    assert shell.json("verify")["ok"]


def test_a_flipped_bit_in_a_pilot_is_mended_before_it_is_played_on(airborne):
    ((state,),) = sql("campaign.db", "SELECT state FROM subject_states WHERE kind = 'pilot'"
                      " AND state LIKE '%Ann Bell%' ORDER BY seq DESC LIMIT 1")  # fmt: skip
    # The 3 of Piloting 13 becomes a 7.
    flip(state, 0b100, state.index("13") + 1)
    result = airborne.invoke("round --json")
    rolls = [event["data"] for event in json.loads(result.stdout)["events"]]
    assert [roll["base"] for roll in rolls if roll.get("purpose") == "piloting"] == [13, 12]
    assert "pilot #7 was damaged, and is mended from the log" in result.stderr
    assert airborne.json("verify")["ok"]
    assert "mended" not in airborne.run("round")


@pytest.mark.parametrize(
    "harm",
    [
        "DELETE FROM subject_states WHERE kind = 'pilot' AND seq > 10",
        "DELETE FROM subject_states WHERE kind = 'pilot'",
        "UPDATE subject_states SET seq = seq + 1 WHERE kind = 'pilot'",
        "UPDATE subject_states SET state = NULL WHERE kind = 'pilot'",
        "UPDATE subject_states SET state = CAST(x'ff' AS TEXT) WHERE kind = 'pilot'",
        "UPDATE subject_states SET checksum = 'no number' WHERE kind = 'present'",
        "DELETE FROM subjects WHERE kind = 'pilot'",
        "UPDATE pilots SET status = 'actiwe'",
    ],
)
def test_play_rests_on_no_row_that_is_lost_or_changed(squadron, harm):
    squadron.script("pilot wound bell 3 --reason bicycle\npilot set keller --per 9")
    sound = squadron.json("readiness")
    sql("campaign.db", harm)
    assert squadron.json("readiness") == sound
    squadron.script("advance 9\nrebuild")
    assert squadron.json("verify")["ok"]


def test_a_projection_is_not_mended_from_a_damaged_log(squadron):
    sql("campaign.db", "UPDATE subject_states SET checksum = 0 WHERE kind = 'pilot'")
    ((body,),) = sql("campaign.db", "SELECT body FROM events WHERE seq = 7")
    flip(body, 1, body.index("Ann"))
    assert "Event #7 " in squadron.refused("pilot list")


@pytest.fixture
def misjudged(airborne):
    """Bell flew a round on a Piloting that the log never gave her. Gives that roll's event."""
    query = "SELECT id, seq, state FROM subject_states WHERE kind = 'pilot' AND id = 7"
    for id, seq, state in sql("campaign.db", query):
        wrong = state.replace("13", "17", 1)
        fitting = projections.checksum("pilot", id, seq, wrong)
        values = f"state = '{wrong}', checksum = {fitting}"
        where = f"kind = 'pilot' AND id = {id} AND seq = {seq}"
        sql("campaign.db", f"UPDATE subject_states SET {values} WHERE {where}")
    events = airborne.json("round")["events"]
    airborne.script("round\nsortie end\nnote add Home")
    return next(event["seq"] for event in events if event["data"].get("base") == 17)


@pytest.mark.parametrize(
    "rescue",
    [
        "backup safe.db\n--campaign new.db restore safe.db",
        "salvage campaign.db new.db",
        "export log all.jsonl\n--campaign new.db import --salvage all.jsonl",
    ],
)
def test_a_misjudged_command_is_kept_with_all_that_follows_and_is_still_named(
    shell, misjudged, rescue
):
    assert f"Event #{misjudged} " in shell.script(rescue)
    assert contents("new.db", ["events"]) == contents("campaign.db", ["events"])
    assert shell.json("--campaign new.db pilot show bell")["piloting"] == 13
    shell.run("--campaign new.db advance 1")
    said = shell.invoke("--campaign new.db verify").output
    assert said.startswith(f"Event #{misjudged} ") and "salvage" not in said


def test_a_salvage_leaves_the_locks_of_its_own_process_alone(squadron):
    other = "import sqlite3; sqlite3.connect('campaign.db', 0).execute('BEGIN IMMEDIATE')"
    with squadron.campaign() as campaign, campaign.transaction():
        salvage_campaign(campaign)
        locked_out = subprocess.run([sys.executable, "-c", other], capture_output=True, text=True)
    assert f"{sqlite3.OperationalError.__name__}: database is locked" in locked_out.stderr


@pytest.mark.parametrize("filler", [b"\n", b" \r\n"])
def test_ten_million_blank_lines_are_read_in_runs(shell, filler):
    Path("log.jsonl").write_bytes(filler * 10_000_000 + b"junk\n")
    assert sum(1 for _ in read_lines(Path("log.jsonl"))) < 10_000
    assert "(line 10,000,001)" in shell.refused("verify log.jsonl")


def test_a_log_of_scraps_is_not_read_to_its_end():
    read = []

    def scraps():
        while len(read) < 10_000:
            read.append(1)
            yield "{}"

    assert verify(scraps).fault.seq == 1
    assert len(read) < 2_000
