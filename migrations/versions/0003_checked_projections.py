"""Checksums on the projections. They are made empty: opening the campaign fills them again."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

WHOLE = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.drop_index("pilots_by_status", "pilots")
    op.drop_index("aircraft_by_status", "aircraft")
    op.drop_table("subjects")
    op.drop_table("subject_states")
    op.create_table(
        "subjects",
        sa.Column("kind", sa.Text(), primary_key=True),
        sa.Column("id", WHOLE, primary_key=True, autoincrement=False),
        sa.Column("last", WHOLE, nullable=False),
    )
    op.create_table(
        "subject_states",
        sa.Column("kind", sa.Text(), primary_key=True),
        sa.Column("id", WHOLE, primary_key=True, autoincrement=False),
        sa.Column("seq", WHOLE, primary_key=True, autoincrement=False),
        sa.Column("state", sa.Text(), nullable=True),
        sa.Column("checksum", WHOLE, nullable=False),
    )
    op.create_index("subject_states_by_command", "subject_states", ["seq"])
