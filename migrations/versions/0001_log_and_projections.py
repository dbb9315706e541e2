"""The append-only log, its projections, and what must stay out of the log."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

# INSERT OR REPLACE fires neither an UPDATE nor a DELETE trigger, so inserts are guarded too.
SQLITE_GUARDS = {
    "events_no_update": "BEFORE UPDATE ON events",
    "events_no_delete": "BEFORE DELETE ON events",
    "events_only_at_the_end": (
        "BEFORE INSERT ON events WHEN NEW.seq IS NOT (SELECT coalesce(max(seq), 0) + 1 FROM events)"
    ),
}

# TRUNCATE fires no row trigger. An upsert or a MERGE fires the statement trigger for UPDATE.
POSTGRES_GUARDS = {
    "events_no_update": "BEFORE UPDATE ON events",
    "events_no_delete": "BEFORE DELETE ON events",
    "events_no_truncate": "BEFORE TRUNCATE ON events",
    "events_only_at_the_end": "BEFORE INSERT ON events FOR EACH ROW",
}
POSTGRES_GUARD = """
CREATE FUNCTION guard_the_log() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'INSERT' THEN
        IF NEW.seq = (SELECT coalesce(max(seq), 0) + 1 FROM events) THEN
            RETURN NEW;
        END IF;
    END IF;
    RAISE integrity_constraint_violation USING MESSAGE = 'the log is append-only';
END $$
"""


def upgrade() -> None:
    whole = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
    op.create_table(
        "events",
        sa.Column("seq", whole, primary_key=True, autoincrement=False),
        sa.Column("command", whole, nullable=False),
        sa.Column("type", sa.Text(), nullable=False),
        sa.Column("hash", sa.Text(), nullable=False),
        sa.Column("body", sa.Text(), nullable=False),
    )
    op.create_index("events_by_type", "events", ["type", "seq"])
    op.create_table(
        "subjects",
        sa.Column("kind", sa.Text(), primary_key=True),
        sa.Column("id", whole, primary_key=True, autoincrement=False),
    )
    op.create_table(
        "subject_states",
        sa.Column("kind", sa.Text(), primary_key=True),
        sa.Column("id", whole, primary_key=True, autoincrement=False),
        sa.Column("seq", whole, primary_key=True, autoincrement=False),
        sa.Column("state", sa.Text(), nullable=True),
    )
    op.create_index("subject_states_by_command", "subject_states", ["seq"])
    op.create_table(
        "settings",
        sa.Column("key", sa.Text(), primary_key=True),
        sa.Column("value", sa.Text(), nullable=False),
    )
    op.create_table(
        "dice_secrets",
        sa.Column("commitment", sa.Text(), primary_key=True),
        sa.Column("secret", sa.Text(), nullable=False),
    )
    op.create_table(
        "web_tokens",
        sa.Column("token", sa.Text(), primary_key=True),
        sa.Column("holder", sa.Text(), nullable=False),
        sa.Column("role", sa.Text(), nullable=False),
        sa.Column("issued", sa.Text(), nullable=False),
    )
    op.create_table(
        "private_notes",
        sa.Column("id", whole, primary_key=True),
        sa.Column("about", whole, nullable=False),
        sa.Column("at", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
    )
    if op.get_bind().dialect.name == "sqlite":
        _guard_sqlite()
    else:
        _guard_postgres()


def _guard_postgres() -> None:
    op.execute(POSTGRES_GUARD)
    for name, when in POSTGRES_GUARDS.items():
        op.execute(f"CREATE TRIGGER {name} {when} EXECUTE FUNCTION guard_the_log()")
        # Otherwise a session that calls itself a replica would skip them.
        op.execute(f"ALTER TABLE events ENABLE ALWAYS TRIGGER {name}")


def _guard_sqlite() -> None:
    for name, when in SQLITE_GUARDS.items():
        op.execute(
            f"CREATE TRIGGER {name} {when} BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END"
        )
