"""What the first release wrote is a whole campaign still, on both databases."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.audit.forgery import judged, parsed, rehashed
from tests.frozen.campaigns import differences, frozen_campaigns, lines_of, state_of, thaw
from tests.frozen.playing import ask
from tests.store.campaigns import PRIVATE_TABLES, READ_TABLES, connect, contents, sql
from tracker import api
from tracker.store import schema
from tracker.store.location import database_at

FIRST = frozen_campaigns()[0]
LINES = lines_of(FIRST)


def as_the_first_release_left_it(place, folder):
    """On a server, that is the first revision's tables with the frozen file's rows."""
    file = thaw(FIRST, folder)
    if "://" not in place:
        file.rename(place)
        return
    with closing(database_at(place)) as database:
        schema.migrate(database, "0001")
    with closing(sqlite3.connect(file)) as old, closing(connect(place)) as new, new.transaction():
        for table in "events", "subjects", "subject_states", *PRIVATE_TABLES:
            if rows := old.execute(f"SELECT * FROM {table} ORDER BY rowid").fetchall():
                marks = ", ".join(["%s"] * len(rows[0]))
                new.cursor().executemany(f"INSERT INTO {table} VALUES ({marks})", rows)


def verify_wholly(campaign):
    given = sum(json.loads(line)["type"] == "CommandGiven" for line in campaign.lines())
    verdict = api.verify_campaign(
        campaign, [api.parse_checkpoint(state_of(FIRST)["checkpoint"]["checkpoint"])]
    )
    assert (verdict.fault, verdict.commands) == (None, given)
    reworded = [note.seq for note in verdict.notes if note.kind == "wording"]
    assert all("RuleOverridden" not in LINES[seq - 1] for seq in reworded)


@pytest.mark.parametrize("source", ["campaign", "log"])
def test_a_campaign_and_a_log_of_the_first_release_open_migrate_verify_wholly_and_play_on(
    place, source, tmp_path
):
    if source == "campaign":
        as_the_first_release_left_it(place, tmp_path)
        assert sql(place, "SELECT * FROM alembic_version") == [("0001",)]
    else:
        api.import_log(FIRST / "log.jsonl", place)
    with api.Campaign.open(place) as campaign:
        assert sql(place, "SELECT * FROM alembic_version") == [schema.REVISIONS[-1:]]
        assert bool(campaign.backup_before_upgrade) == (source == "campaign")
        assert list(campaign.lines()) == LINES
        for line in "status", "pilot list", "aircraft list", "sortie list":
            assert list(differences(state_of(FIRST)[line], ask(place, line))) == []
        verify_wholly(campaign)

        assert ask(place, "answer --dice bell.roll=4,3,2")["result"]["margin"] == 12 - 9
        for line in (
            "pilot set bell --no-table-dice",
            "sortie end",
            "sortie start Again --fly bell:K9942 --enemy 1xbf-109e",
            "auto --rounds 2",
            "sortie end",
        ):
            assert ask(place, line)["events"]
        tables = contents(place, READ_TABLES)
        ask(place, "pilot add Mistake --side RAF")
        assert contents(place, READ_TABLES) != tables
        ask(place, "undo")
        assert contents(place, READ_TABLES) == tables
        assert len(tables["sorties"]) == len(state_of(FIRST)["sortie list"]) + 1
        assert list(campaign.lines())[: len(LINES)] == LINES
        verify_wholly(campaign)


def test_waiting_orders_run_as_declared_though_their_command_has_gained_an_argument(tmp_path):
    *_, given, declared = events = parsed(LINES)
    del given["data"]["args"]["orders"]["args"]["note"], declared["data"]["orders"]["args"]["note"]
    with api.Campaign.from_lines(path := tmp_path / "older.db", rehashed(events)) as campaign:
        ask(path, "answer --dice bell.roll=4,3,2")
        assert judged(list(campaign.lines())).ok
