"""The read tables: the campaign as of its latest command, for anyone to query.

Ids are the log's, and dates are the campaign's, as ISO text. Only the migrations create them.
"""

from sqlalchemy import Double, Index
from sqlmodel import Field

from tracker.store.tables import Table, text_column, whole_column


class Pilot(Table, table=True):
    """A pilot or other aircrew.

    For a stock enemy, `stock_seen` is the id of the last sortie that he flew.
    """

    __tablename__ = "pilots"

    id: int = whole_column(key=True)
    name: str = text_column()
    side: str = text_column()
    rank: str = text_column()
    player: str = text_column()
    status: str = text_column()
    hp: int = whole_column()
    full_hp: int = whole_column()
    sorties: int = whole_column()
    minutes: int = whole_column()
    bursts: int = whole_column()
    hits: int = whole_column()
    losses: int = whole_column()
    victories: float = Field(sa_type=Double)
    joined: str = text_column()
    stock_seen: int | None = whole_column(optional=True)


class Aircraft(Table, table=True):
    """An aircraft of any game. One whose game keeps no hit points has no `hp`."""

    __tablename__ = "aircraft"

    id: int = whole_column(key=True)
    name: str = text_column()
    type: str = text_column()
    side: str = text_column()
    system: str = text_column()
    status: str = text_column()
    serviceable: bool
    hp: int | None = whole_column(optional=True)
    full_hp: int | None = whole_column(optional=True)
    sorties: int = whole_column()
    minutes: int = whole_column()
    joined: str = text_column()
    stock_seen: int | None = whole_column(optional=True)


class Engine(Table, table=True):
    """An aircraft's engines are numbered from 1. Only one that leaks has `oil_rounds`."""

    __tablename__ = "engines"

    aircraft_id: int = whole_column(key=True)
    number: int = whole_column(key=True)
    state: str = text_column()
    oil_rounds: int | None = whole_column(optional=True)


class Defect(Table, table=True):
    """A broken component, repaired or not. `part` is the number of its engine or gun."""

    __tablename__ = "defects"
    __table_args__ = (Index("defects_by_aircraft", "aircraft_id"),)

    id: int = whole_column(key=True)
    aircraft_id: int = whole_column()
    kind: str = text_column()
    part: int | None = whole_column(optional=True)
    sortie_id: int | None = whole_column(optional=True)
    shooter_id: int | None = whole_column(optional=True)
    date: str = text_column()
    repaired: bool
    repaired_seq: int | None = whole_column(optional=True)


class Sortie(Table, table=True):
    """Its events run from `id` to `end_seq`, which the sortie under way lacks."""

    __tablename__ = "sorties"

    id: int = whole_column(key=True)
    number: int = whole_column()
    name: str = text_column()
    date: str = text_column()
    system: str = text_column()
    duty: str = text_column()
    place: str = text_column()
    rounds: int = whole_column()
    minutes: int = whole_column()
    end_seq: int | None = whole_column(optional=True)


class Flight(Table, table=True):
    """One aircraft's part in a sortie, numbered in the order of taking off.

    `fuel_rounds_left` is a fuel leak's counter: as it stands, or as the flight left it.
    """

    __tablename__ = "flights"

    sortie_id: int = whole_column(key=True)
    number: int = whole_column(key=True)
    aircraft_id: int = whole_column()
    pilot_id: int = whole_column()
    side: str = text_column()
    camp: str = text_column()
    outcome: str = text_column()
    how: str | None = text_column()
    loss_cause: str | None = text_column()
    fuel_rounds_left: int | None = whole_column(optional=True)
    minutes: int = whole_column()


class Crew(Table, table=True):
    """Someone aboard the `flight` of that number. Its pilot has seat 1."""

    __tablename__ = "crews"

    sortie_id: int = whole_column(key=True)
    flight: int = whole_column(key=True)
    seat: int = whole_column(key=True)
    pilot_id: int = whole_column()


class Claim(Table, table=True):
    """One pilot's part in a claim. `share` is what it adds to that pilot's victories."""

    __tablename__ = "claims"
    __table_args__ = (Index("claims_by_status", "status"),)

    id: int = whole_column(key=True)
    pilot_id: int = whole_column(key=True)
    sortie_id: int = whole_column()
    victim_id: int = whole_column()
    result: str = text_column()
    status: str = text_column()
    share: float = Field(sa_type=Double)
