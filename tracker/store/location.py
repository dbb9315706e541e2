"""What `--campaign` names: a file, or a database on a PostgreSQL server.

A mistyped address may hold a password anywhere, so no refusal here repeats any of it.
"""

import re
from pathlib import Path

from tracker.core.errors import Refused
from tracker.store.database import Database
from tracker.store.sqlite import SQLiteDatabase

FORM = "postgresql://USER:PASSWORD@HOST:PORT/DATABASE"

_POSTGRES = re.compile(r"\s*postgres(?:ql)?(?:\+\w+)?://", re.IGNORECASE)
_MEANT_AS_AN_ADDRESS = re.compile(r"://|^postgres\w*:|:.*@|password\s*=", re.IGNORECASE)


def database_at(location: str | Path) -> Database:
    text = str(location)
    if scheme := _POSTGRES.match(text):
        return _on_a_server(f"postgresql://{text[scheme.end() :].rstrip()}")
    path = Path(location)
    if _MEANT_AS_AN_ADDRESS.search(path.name if path.parent.is_dir() else text):
        raise Refused(f"A campaign is a file's path, or an address of the form {FORM}.")
    return SQLiteDatabase(path)


def own_folder() -> Path:
    """Where this user's tracker keeps what belongs beside no campaign's file."""
    import platformdirs

    return platformdirs.user_data_path("dogfight-tracker", appauthor=False)


def _on_a_server(url: str) -> Database:
    try:
        import psycopg  # noqa: F401
    except ImportError:
        raise Refused(
            "A campaign on PostgreSQL needs psycopg: install dogfight-tracker with its extra"
            " “postgres”, or install psycopg[binary] with pip."
        ) from None
    from tracker.store.postgres import PostgresDatabase

    return PostgresDatabase(url)
