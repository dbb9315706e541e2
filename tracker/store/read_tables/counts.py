"""What `status` asks of the read tables. It is plain SQL, since their models are slow to load."""

from sqlalchemy import text

from tracker.store.database import Database


def open_claims(database: Database) -> list[int]:
    query = text("SELECT DISTINCT id FROM claims WHERE status = 'open' ORDER BY id")
    return [id for (id,) in database.fetch(query)]


def count_open_claims(database: Database) -> int:
    query = text("SELECT count(DISTINCT id) FROM claims WHERE status = 'open'")
    return int(database.fetch(query)[0][0])


def count_sorties_after(database: Database, seq: int) -> int:
    query = text("SELECT count(*) FROM sorties WHERE id > :seq")
    return int(database.fetch(query, seq=seq)[0][0])
