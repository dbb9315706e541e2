"""The tables of the log, the cache and what is private. Only the migrations create them."""

from typing import Any

import sqlalchemy
from sqlalchemy import BigInteger, Column, Index, Integer, Text
from sqlmodel import Field, SQLModel

metadata = SQLModel.metadata
# In SQLite only a key declared INTEGER is the row id, and it holds 64 bits anyway.
_WHOLE = BigInteger().with_variant(Integer(), "sqlite")


class Table(SQLModel):
    # No everyday command validates a row, and building the validators slows every start.
    model_config = SQLModel.model_config | {"defer_build": True}


def table_of(model: type[SQLModel]) -> sqlalchemy.Table:
    return metadata.tables[str(model.__tablename__)]


def whole_column(*, key: bool = False, optional: bool = False) -> Any:
    return Field(sa_column=Column(_WHOLE, primary_key=key, nullable=optional, autoincrement=False))


def text_column(*, key: bool = False) -> Any:
    return Field(sa_type=Text, primary_key=key)


class EventRow(Table, table=True):
    """One line of the log in the database.

    `body` is the event. The other columns are indexes over it.
    """

    __tablename__ = "events"
    __table_args__ = (Index("events_by_type", "type", "seq"),)

    seq: int = whole_column(key=True)
    command: int = whole_column()
    type: str = text_column()
    hash: str = text_column()
    body: str = text_column()


class SubjectRow(Table, table=True):
    """Every subject that has existed, so that a kind can be listed without reading its history.

    `last` is the latest command that changed it, by which the loss of that row is noticed.
    """

    __tablename__ = "subjects"

    kind: str = text_column(key=True)
    id: int = whole_column(key=True)
    last: int = whole_column()


class StateRow(Table, table=True):
    """A subject as the command that begins at `seq` left it. Without `state`, it is gone.

    `checksum` covers the other columns.
    """

    __tablename__ = "subject_states"
    __table_args__ = (Index("subject_states_by_command", "seq"),)

    kind: str = text_column(key=True)
    id: int = whole_column(key=True)
    seq: int = whole_column(key=True)
    state: str | None = text_column()
    checksum: int = whole_column()


class Setting(Table, table=True):
    __tablename__ = "settings"

    key: str = text_column(key=True)
    value: str = text_column()


class DiceSecret(Table, table=True):
    __tablename__ = "dice_secrets"

    commitment: str = text_column(key=True)
    secret: str = text_column()


class WebToken(Table, table=True):
    """A link to the web page. `role` is "gm" or "player", and `holder` is a player's name."""

    __tablename__ = "web_tokens"

    token: str = text_column(key=True)
    holder: str = text_column()
    role: str = text_column()
    issued: str = text_column()


class PrivateNote(Table, table=True):
    """The GM's own note about a pilot, an aircraft or a sortie, or with 0 the campaign."""

    __tablename__ = "private_notes"

    id: int | None = Field(default=None, sa_column=Column(_WHOLE, primary_key=True))
    about: int = whole_column()
    at: str = text_column()
    text: str = text_column()
