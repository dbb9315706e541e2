"""An everyday command reads no more in a long campaign than in a short one.

The measure is the number of steps that SQLite's virtual machine takes, which no load changes.
"""

import pytest

from tests.benchmarks.campaigns import against_stock, grown, mid_fight, on
from tests.benchmarks.disk import COURSES, bytes_each
from tests.benchmarks.everyday import everyday_lines
from tracker.store import soundness
from tracker.store.sqlite import SQLiteDatabase

pytestmark = pytest.mark.slow


@pytest.fixture
def steps_of(monkeypatch):
    connect, steps = SQLiteDatabase._connect, []

    def counting(database):
        connection = connect(database)
        connection.set_progress_handler(lambda: steps.append(None), 1)
        return connection

    def steps_of(path, line):
        steps.clear()
        with monkeypatch.context() as patch:
            patch.setattr(SQLiteDatabase, "_connect", counting)
            # The glance for damage reads all of a short log. test_damage.py holds its bound.
            patch.setattr(soundness, "glance", lambda database: None)
            on(path, line)
        return len(steps)

    return steps_of


def test_only_a_command_that_lists_everything_grows_with_the_log(tmp_path, steps_of):
    costs = []
    for path in grown(tmp_path, [1, 10]).values():
        with mid_fight(path) as fight:
            lines = everyday_lines(fight, tmp_path / f"{path.stem}.html") | {"all": "sortie list"}
            costs.append({what: steps_of(fight, line) for what, line in lines.items()})
    short, long = costs
    assert [what for what in short if long[what] > 1.15 * short[what]] == ["all"], costs


def test_the_screens_on_the_ground_do_not_read_old_stock_enemies(tmp_path, steps_of):
    short, long = against_stock(tmp_path, [8, 40]).values()
    for line in "readiness", "readiness --side RAF":
        assert steps_of(long, line) <= 1.15 * steps_of(short, line)
    assert steps_of(long, "readiness --all") > 2 * steps_of(short, "readiness --all")


@pytest.mark.parametrize("course", COURSES.values(), ids=COURSES)
def test_the_file_grows_in_proportion(tmp_path, course):
    assert bytes_each(tmp_path, course, 400) < 1.2 * bytes_each(tmp_path, course, 100)
