"""The standard-library check, docs/check_log.py, run as a player would run it."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.audit.forgery import checkpoint_of, first, parsed, rehashed

SCRIPT = Path(__file__).parents[2] / "docs" / "check_log.py"


@pytest.fixture
def check(tmp_path):
    def run(lines, *checkpoints):
        path = tmp_path / "log.jsonl"
        path.write_bytes(("\ufeff" + "\r\n".join(lines) + "\n\n").encode())
        # Isolated and without site-packages, it cannot import tracker.
        words = [sys.executable, "-I", "-S", SCRIPT, path, *map(str, checkpoints)]
        ran = subprocess.run(words, capture_output=True, text=True)
        return ran.returncode, (ran.stdout + ran.stderr).strip()

    return run


def test_it_passes_an_honest_log(check, log):
    passed = f"{len(log)} events are chained, and 4 sealed rolls fit their secrets."
    assert check(log, checkpoint_of(log), checkpoint_of(log, 7)) == (0, passed)


def test_it_sees_an_edit_and_a_cut_tail(check, log):
    assert check([line.replace("Ann", "Nan") for line in log])[1].endswith("the chain breaks here")
    assert check(log[:-2], checkpoint_of(log))[1].endswith("not the log of this checkpoint")


@pytest.mark.parametrize(
    ("type", "change", "complaint"),
    [
        ("DiceRolled", {"faces": [0, 0, 0]}, "not the secret's faces"),
        ("DiceRolled", {"n": 1}, "a roll was skipped"),
        ("DiceRevealed", {"secret": "00" * 32}, "not the sealed secret"),
    ],
)
def test_it_sees_forged_dice_though_every_hash_is_recomputed(check, log, type, change, complaint):
    events = parsed(log)
    event = first(events, type)
    event["data"].update(change)
    assert check(rehashed(events)) == (1, f"#{event['seq']}: {complaint}")
