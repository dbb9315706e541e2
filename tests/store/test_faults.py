"""Every acknowledged command is there, none is there in part or twice, and `verify` passes."""

import random
import resource
import signal
from pathlib import Path

import pytest

from tests.store import faults
from tests.store.campaigns import begun, contents, guards, played, recruit, sql
from tests.store.relay import COMMIT, Relay
from tests.store.writers import PROCESSES, UNKNOWN
from tracker.campaign import Campaign
from tracker.core.errors import Refused
from tracker.squadron.model.pilot import Pilot
from tracker.store.read_tables import upkeep

pytestmark = pytest.mark.slow


@pytest.fixture
def dice():
    return random.Random(1940)


@pytest.fixture
def writers(place, tmp_path):
    with faults.writers_at(place, tmp_path) as writers:
        yield writers


def exit_of(work):
    process = PROCESSES.Process(target=work)
    process.start()
    process.join()
    return process.exitcode


def die(*_):
    signal.raise_signal(signal.SIGKILL)


def test_kills_at_random_moments(writers, dice):
    faults.kills(writers, dice, 10)
    assert writers.check()["acknowledged"] >= 10


def test_eight_racing_writers(writers):
    faults.race(writers, 5)
    assert writers.check() == {"acknowledged": 40}


def test_a_disk_with_no_more_room(tmp_path, dice):
    with faults.writers_at(tmp_path / "campaign.db", tmp_path) as writers:
        faults.file_size_limit(writers, dice, 3)
        assert writers.check()["refused"] == 3


def test_dropped_connections_and_a_crash_of_the_server(server, tmp_path, dice):
    with faults.writers_at(server.new_url(), tmp_path) as writers:
        faults.cut_lines(writers, dice, 6, server)
        assert "stored whole but unacknowledged" not in writers.check()
        faults.server_crashes(writers, 1, server)
        assert writers.check()["refused"] >= 2


def test_the_check_notices_a_wrong_row_in_a_read_table(writers):
    writers.finish(writers.start(2))
    sql(writers.place, "UPDATE aircraft SET hp = hp - 1")
    with pytest.raises(AssertionError, match="aircraft"):
        writers.check()


def test_the_check_notices_a_lost_command(tmp_path):
    with faults.writers_at(tmp_path / "campaign.db", tmp_path) as writers:
        writers.finish(writers.start(2))
        earlier = Path(writers.place).read_bytes()
        writers.finish(writers.start(1))
        Path(writers.place).write_bytes(earlier)
        with pytest.raises(AssertionError, match="is lost"):
            writers.check()


@pytest.mark.parametrize("delivered", [False, True])
def test_a_commit_that_gets_no_answer_is_looked_up(server, delivered):
    url = server.new_url()
    begun(url).close()
    with (
        Relay(server, COMMIT, 1, delivered=delivered) as relay,
        Campaign.open(relay.url(url)) as campaign,
    ):
        if delivered:
            campaign.execute(recruit("Ann Bell"))
        else:
            with pytest.raises(Refused, match="nothing was written"):
                campaign.execute(recruit("Ann Bell"))
        campaign.execute(recruit("Jan Nowak"))
        assert len(campaign.state().all(Pilot)) == 1 + delivered
        assert relay.left < 0


def test_a_commit_that_cannot_be_looked_up_is_not_called_lost(server):
    url = server.new_url()
    begun(url).close()
    with (
        Relay(server, COMMIT, 1, delivered=True, for_good=True) as relay,
        Campaign.open(relay.url(url)) as campaign,
        pytest.raises(Refused, match=UNKNOWN),
    ):
        campaign.execute(recruit("Ann Bell"))


def test_an_open_campaign_outlives_its_idle_connection(server):
    url = server.new_url()
    with begun(url) as campaign:
        ended = sql(
            url,
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE pid !="
            " pg_backend_pid() AND datname = current_database() AND usename = current_user",
        )
        assert ended
        campaign.execute(recruit("Ann Bell"))
        assert len(campaign.state().all(Pilot)) == 1


def test_a_kill_in_the_middle_of_a_migration(place, next_release):
    played(place).close()
    before = contents(place), guards(place)
    next_release(
        "op.drop_table('dice_secrets')",
        # More than SQLite's cache holds, so that the file itself has been written to.
        "op.execute(sa.text('UPDATE settings SET value = :much').params(much='x' * 4_000_000))",
        "os.kill(os.getpid(), 9)",
    )
    assert exit_of(lambda: Campaign.open(place)) == -signal.SIGKILL
    before[0]["alembic_version"] = {(next_release("pass"),)}
    Campaign.open(place).close()
    assert (contents(place), guards(place)) == before


def test_a_kill_in_the_middle_of_a_rebuild_or_an_import(places, monkeypatch):
    source, target = places(), places()
    with played(source) as campaign:
        lines = list(campaign.lines())
    before = contents(source)
    monkeypatch.setattr(upkeep, "refill", die)
    assert exit_of(lambda: Campaign.open(source).rebuild()) == -signal.SIGKILL
    assert exit_of(lambda: Campaign.from_lines(target, lines)) == -signal.SIGKILL
    assert contents(source) == before
    with pytest.raises(Refused, match="There is no campaign"):
        Campaign.open(target)


def test_a_backup_without_room_leaves_no_file(place, tmp_path):
    def back_up():
        with Campaign.open(place) as campaign, pytest.raises(Refused, match="room"):
            resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))
            campaign.backup(tmp_path / "backups" / "campaign.db")

    played(place).close()
    (tmp_path / "backups").mkdir()
    assert exit_of(back_up) == 0
    assert not list((tmp_path / "backups").iterdir())
