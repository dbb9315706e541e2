"""Sparing the tests and the walks what the product does once in a process, and they would often."""

from contextlib import contextmanager
from functools import wraps
from unittest.mock import patch

from sqlalchemy import Engine
from werkzeug.routing import Rule

from tracker.store import schema, sqlite


@contextmanager
def compiled_once():
    """SQLAlchemy compiles each statement for each engine, and Werkzeug each route for each app."""
    first, options = sqlite.create_engine("sqlite://"), {"compiled_cache": {}}
    first.connect().close()
    compile_builder, builders = Rule._compile_builder, {}

    def create_engine(url, poolclass, **how):
        pool = poolclass(dialect=first.dialect, **how)
        return Engine(pool, first.dialect, first.url, execution_options=options)

    def builder(rule, append_unknown=True):
        key = rule.rule, repr(rule.defaults), append_unknown
        if key not in builders:
            builders[key] = compile_builder(rule, append_unknown)
        return builders[key]

    with (
        patch.object(sqlite, "create_engine", create_engine),
        patch.object(Rule, "_compile_builder", builder),
    ):
        yield


@contextmanager
def migrated_once():
    """Alembic fills the first empty SQLite file, and later ones get a dump of what it made."""
    migrate, dumps = schema.migrate, {}

    @wraps(migrate)
    def migrate_or_load(database, *revision):
        if revision or not isinstance(database, sqlite.SQLiteDatabase):
            return migrate(database, *revision)
        with database.writing() as connection:
            file = connection.connection.driver_connection
            if file.execute("SELECT count(*) FROM sqlite_master").fetchall() != [(0,)]:
                return migrate(database)
            if dump := dumps.get(schema.REVISIONS):
                for statement in dump:
                    connection.exec_driver_sql(statement)
            else:
                migrate(database)
                _begin, *dumps[schema.REVISIONS], _commit = file.iterdump()
        return None

    with patch.object(schema, "migrate", migrate_or_load):
        yield
