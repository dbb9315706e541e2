import subprocess
import sys
import threading
from concurrent.futures import BrokenExecutor

import loky
import pytest

from tracker.api import simulate_odds
from tracker.odds import workers

pytestmark = pytest.mark.slow

DUEL = {"fly": ["spitfire-1"], "enemy": ["bf-109e"], "runs": 35}


def test_other_processes_give_the_same_figures_for_a_campaigns_own_pilots(airborne, monkeypatch):
    airborne.script("pilot luck bell\npilot trait keller Fever --modifier -3 --rolls piloting")
    alone = airborne.json("odds --runs 55 --jobs 1")
    played_here, play_once = [], workers.play_once
    monkeypatch.setattr(workers, "play_once", lambda *a: played_here.append(a) or play_once(*a))
    threads = set(threading.enumerate())
    assert airborne.json("odds --runs 55 --jobs 2") == alone
    assert set(threading.enumerate()) <= threads
    assert len(played_here) < 55


def test_a_script_with_no_main_guard_is_not_run_again_by_its_workers(tmp_path):
    script = tmp_path / "ask.py"
    script.write_text(
        "from tracker.api import simulate_odds\n"
        "print('began', flush=True)\n"
        f"print(simulate_odds(**{DUEL}, jobs=2).home.wins.value)\n"
    )
    ran = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True)
    wins = simulate_odds(**DUEL, jobs=1).home.wins.value
    assert (ran.stdout.split(), ran.stderr) == (["began", str(wins)], "")


@pytest.mark.parametrize("failure", [OSError, BrokenExecutor])
def test_where_no_process_can_be_started_one_plays_them_all(monkeypatch, failure):
    def refuse(**options):
        raise failure

    monkeypatch.setattr(loky, "ProcessPoolExecutor", refuse)
    assert simulate_odds(**DUEL, jobs=2) == simulate_odds(**DUEL, jobs=1)
