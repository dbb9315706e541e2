"""What the statistics and the reports ask of the read tables.

`days` are the part of the campaign that is asked about.
"""

from collections.abc import Collection
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Select, case, func, or_, select, true
from sqlalchemy.orm import aliased
from sqlmodel import col

from tracker.store.database import Database
from tracker.store.read_tables.models import Aircraft, Claim, Crew, Defect, Flight, Pilot, Sortie
from tracker.store.tables import StateRow

Query = Select[*tuple[Any, ...]]

_DOWNED = col(Flight.outcome) == "downed"


class Days(NamedTuple):
    """From the day `since` to the day `before`, as ISO text. Either may be "" for no limit."""

    since: str = ""
    before: str = ""

    def hold(self, date: Any) -> ColumnElement[bool]:
        return (col(date) >= self.since) & (col(date) < self.before if self.before else true())


class Service(NamedTuple):
    """A pilot's part in some sorties."""

    pilot: int
    name: str
    side: str
    sorties: int
    victories: float


class TypeRecord(NamedTuple):
    side: str
    type: str
    flights: int
    losses: int
    victories: float


class Loss(NamedTuple):
    sortie: int
    aircraft: int
    cause: str


class Leak(NamedTuple):
    """A defect, and the flights that its aircraft made while it had it."""

    side: str
    kind: str
    repaired: bool
    in_service: bool
    flown_again: bool
    loss: Loss | None


class Tenure(NamedTuple):
    """An aircraft of a side's own. If it has left the service, that was by event `until`."""

    aircraft: int
    side: str
    until: int | None


def sorties(database: Database, days: Days) -> list[tuple[int, str, int | None]]:
    """The id, date and last event of each, in the log's order."""
    query = select(col(Sortie.id), col(Sortie.date), col(Sortie.end_seq))
    found = database.fetch(query.where(days.hold(Sortie.date)).order_by(col(Sortie.id)))
    return [(id, date, end) for id, date, end in found]


def services(database: Database, days: Days) -> list[Service]:
    """Of everyone who flew."""
    shares = select(col(Claim.pilot_id), func.sum(Claim.share)).group_by(col(Claim.pilot_id))
    victories = dict(database.fetch(_within(shares, Claim, days)))
    who = (col(Pilot.id), col(Pilot.name), col(Pilot.side))
    flown = select(*who, func.count()).select_from(Crew).join(Pilot, who[0] == Crew.pilot_id)
    return [
        Service(id, name, side, count, victories.get(id, 0.0))
        for id, name, side, count in database.fetch(_within(flown, Crew, days).group_by(*who))
    ]


def type_records(database: Database, days: Days) -> list[TypeRecord]:
    """A victory goes to the type that its claimant was aboard."""
    kind = (col(Flight.side), col(Aircraft.type))

    def by_type(*figures: Any) -> Query:
        query = select(*kind, *figures).select_from(Flight)
        query = query.join(Aircraft, col(Aircraft.id) == Flight.aircraft_id)
        return _within(query, Flight, days).group_by(*kind)

    aboard = (col(Crew.sortie_id) == Flight.sortie_id) & (col(Crew.flight) == Flight.number)
    claimed = (col(Claim.sortie_id) == Crew.sortie_id) & (col(Claim.pilot_id) == Crew.pilot_id)
    scored = by_type(func.sum(Claim.share)).join(Crew, aboard).join(Claim, claimed)
    victories = {(side, type): total for side, type, total in database.fetch(scored)}
    flown = by_type(func.count(), func.count(case((_DOWNED, 1))))
    return [
        TypeRecord(side, type, flights, losses, victories.get((side, type), 0.0))
        for side, type, flights, losses in database.fetch(flown)
    ]


def loss_causes(database: Database, days: Days) -> list[tuple[str, str, int]]:
    """How many aircraft each side lost to each cause."""
    kind = (col(Flight.side), col(Flight.loss_cause))
    query = select(*kind, func.count()).select_from(Flight).where(_DOWNED).group_by(*kind)
    found = database.fetch(_within(query, Flight, days))
    return [(side, cause, count) for side, cause, count in found]


def leaks(database: Database, kinds: Collection[str], days: Days) -> list[Leak]:
    chosen = (col(Defect.kind).in_(kinds), days.hold(Defect.date))
    meanwhile = (
        select(col(Defect.id), col(Sortie.id), col(Flight.aircraft_id), col(Flight.loss_cause))
        .select_from(Flight)
        .join(Sortie, col(Sortie.id) == Flight.sortie_id)
        .join(Defect, col(Defect.aircraft_id) == Flight.aircraft_id)
        .where(
            *chosen,
            or_(col(Sortie.end_seq).is_(None), col(Sortie.end_seq) > Defect.id),
            or_(col(Defect.repaired_seq).is_(None), col(Defect.repaired_seq) > Sortie.id),
        )
        .order_by(col(Sortie.id).desc())
    )
    flights = database.fetch(meanwhile)
    flown_again = {defect for defect, sortie, *_ in flights if sortie > defect}
    # The newest come first, so the first loss is the one that stays.
    losses = {defect: Loss(sortie, id, cause) for defect, sortie, id, cause in flights if cause}
    defects = select(
        col(Defect.id), col(Aircraft.side), col(Defect.kind), col(Defect.repaired)
    ).add_columns(col(Aircraft.status) == "in-service")
    defects = defects.join(Aircraft, col(Aircraft.id) == Defect.aircraft_id).where(*chosen)
    return [
        Leak(side, kind, repaired, serving, id in flown_again, losses.get(id))
        for id, side, kind, repaired, serving in database.fetch(defects)
    ]


def defects_before(
    database: Database, aircraft: int, kinds: Collection[str], sortie: int, date: str, most: int
) -> list[int | None]:
    """The sortie, if any, of each defect that an aircraft had before this one, newest first."""
    query = select(col(Defect.sortie_id)).where(
        col(Defect.aircraft_id) == aircraft,
        col(Defect.kind).in_(kinds),
        func.coalesce(Defect.sortie_id, Defect.id) < sortie,
        or_(col(Defect.id) > sortie, col(Defect.date) <= date),
    )
    return [id for (id,) in database.fetch(query.order_by(col(Defect.id).desc()).limit(most))]


def tenures(database: Database) -> list[Tenure]:
    """Stock enemies are left out: they belong to no hangar."""
    history = aliased(StateRow)
    last_change = select(func.max(history.seq)).where(
        col(history.kind) == "aircraft", col(history.id) == Aircraft.id
    )
    until = case((col(Aircraft.status) != "in-service", last_change.scalar_subquery()))
    query = select(col(Aircraft.id), col(Aircraft.side), until)
    return list(map(Tenure._make, database.fetch(query.where(col(Aircraft.stock_seen).is_(None)))))


def _within(query: Query, part: type[Claim | Crew | Flight], days: Days) -> Query:
    dated = select(col(Sortie.id)).where(days.hold(Sortie.date)).correlate(None)
    return query.where(col(part.sortie_id).in_(dated)) if any(days) else query
