"""Campaigns to test the store on, and looking at them without the store."""

import datetime
import sqlite3
from contextlib import closing
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import insert, select

from tracker.campaign import Campaign
from tracker.core.commands.seals import MixPhrase
from tracker.core.commands.undoing import Undo
from tracker.demo.playing import begin, fly_sorties
from tracker.squadron.model.pilot import Profile
from tracker.squadron.notes import AddNote
from tracker.squadron.pilots.profiles import AddPilot
from tracker.store import copies, schema
from tracker.store.location import database_at
from tracker.store.tables import metadata

READ_TABLES = ("pilots", "aircraft", "engines", "defects", "sorties", "flights", "crews", "claims")
PRIVATE_TABLES = ("settings", "dice_secrets", "web_tokens", "private_notes")
TABLES = ("events", "subjects", "subject_states", *READ_TABLES, *PRIVATE_TABLES, "alembic_version")
AWKWARD = 'Zażółć 🛩 e\u0301 \u2028 "quoted" \\u0000 \\ %s ? :x\r\n\t  end '


def begun(place):
    return Campaign.create(place, "Summer 1940", datetime.date(1940, 7, 10), seed="store")


def played(place):
    """A campaign that holds the rows which `play_at` leaves, and is far quicker to make."""
    with (home := database_at(place)).being_created() as database:
        schema.migrate(database)
        for table, rows in _played_rows().items():
            database.execute(insert(table), rows)
        copies.make_live(database, home)
    return Campaign.open(place)


@cache
def _played_rows():
    with TemporaryDirectory() as folder, play_at(Path(folder, "campaign.db")) as campaign:
        return {
            table: [row._asdict() for row in campaign.database.fetch(select(table))]
            for table in metadata.sorted_tables
        }


def play_at(place):
    """A campaign with a sortie, an undo and awkward text."""
    campaign = begin(place, "store4")
    list(fly_sorties(campaign, 1))
    campaign.execute(recruit("Tom Mistake"))
    campaign.execute(Undo())
    campaign.execute(MixPhrase("a phrase"))
    campaign.execute(AddNote(0, AWKWARD))
    return campaign


def recruit(name):
    return AddPilot(Profile(name, "RAF"))


def connect(place):
    if "://" not in str(place):
        return sqlite3.connect(place, isolation_level=None)
    import psycopg

    return psycopg.connect(place, autocommit=True)


def sql(place, *statements):
    """Run statements as another program would, and return the rows of the last."""
    with closing(connect(place)) as connection:
        for statement in statements:
            cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else None


def contents(place, tables=TABLES):
    with closing(connect(place)) as connection:
        return {table: set(connection.execute(f"SELECT * FROM {table}")) for table in tables}


def guards(place):
    if "://" not in str(place):
        return set(sql(place, "SELECT name, sql FROM sqlite_master WHERE type = 'trigger'"))
    return set(sql(place, "SELECT tgname, tgenabled, pg_get_triggerdef(oid) FROM pg_trigger"))


def unguard(place):
    """What someone who means to change the log would do first."""
    on_table = " ON events" if "://" in str(place) else ""
    sql(place, *(f"DROP TRIGGER {name}{on_table}" for name, *_ in guards(place)))
