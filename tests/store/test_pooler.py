"""A campaign behind PgBouncer, which gives each transaction whichever session is free."""

import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.store.campaigns import play_at, recruit, sql
from tests.store.pooler import pooled
from tests.store.server import NoServer
from tracker.campaign import Campaign
from tracker.campaign.auditing import verify_campaign


@pytest.fixture
def url(server):
    name = server.new_url().rpartition("/")[2]
    server.run(f"ALTER DATABASE {name} SET synchronous_commit = off")
    with ExitStack() as stack:
        try:
            yield stack.enter_context(pooled(server)).url(name)
        except NoServer as reason:
            (pytest.fail if "CI" in os.environ else pytest.skip)(str(reason))


def test_a_campaign_is_played_behind_a_pooler_and_leaves_its_sessions_as_they_were(url, tmp_path):
    def enlist(number):
        with Campaign.open(url) as campaign:
            campaign.execute(recruit(f"Pilot {number}"))

    play_at(url).close()
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(enlist, range(8)))
    with Campaign.open(url) as campaign:
        with campaign.database.writing() as connection:
            assert connection.exec_driver_sql("SHOW synchronous_commit").scalar() == "on"
            assert connection.exec_driver_sql("SHOW lock_timeout").scalar() == "30s"
        campaign.backup(tmp_path / "backup.db")
        assert verify_campaign(campaign).ok
    assert sql(url, "SELECT count(*) FROM pilots WHERE name LIKE 'Pilot %'") == [(8,)]
    assert [sql(url, "SHOW lock_timeout") for _ in range(3)] == [[("0",)]] * 3
