"""Which sorties of a log are in the campaign already, and how they differ from it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from tracker.core.names import name_of, plain
from tracker.core.state import State
from tracker.importers.paper.log_sorties import TOGETHER, LoggedSortie
from tracker.importers.paper.times import clock
from tracker.importers.plan import Difference, ImportPlan
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.sortie import Briefing, Sortie
from tracker.squadron.sorties.paper.outcome import Stranger
from tracker.squadron.sorties.paper.recording import RecordSortie
from tracker.squadron.sorties.record import record_of

_USUAL = Briefing("")


def title_of(record: RecordSortie) -> str:
    return f"Sortie {record.number}, {record.date}, {record.briefing.name}"


def not_there(state: State, sorties: list[LoggedSortie], plan: ImportPlan) -> list[LoggedSortie]:
    """The `plan` is told of the others. A sortie that is there has the day and one of the crews."""
    known: defaultdict[str | None, list[Sortie]] = defaultdict(list)
    for sortie in state.all(Sortie):
        known[sortie.date].append(sortie)
    rest = []
    for each in sorties:
        rivals = known[each.record.date]
        alike = (s for s in _flown(rivals, each) if _has_its_name(s, each) and _is_near(s, each))
        if there := next(alike, None):
            rivals.remove(there)
            _tell(plan, there, each.record, _differences(state, there, each.record))
        else:
            rest.append(each)
    new, taken = [], set[tuple[int, int]]()
    for each in rest:
        crews = [id for flight in each.record.flights for id in flight.crew]
        free = (s for s in _flown(known[each.record.date], each) if (s.id, crews[0]) not in taken)
        if there := next((s for s in free if _is_filled_in(state, s, each, crews)), None):
            taken |= {(there.id, id) for id in crews}
            _tell(plan, there, each.record, [])
            plan.notes.append(f"{plan.unchanged[-1]} is taken to be the one that is there.")
        else:
            new.append(each)
    return new


def _flown(sorties: list[Sortie], logged: LoggedSortie) -> list[Sortie]:
    return [s for s in sorties if any(s.flight_of(f.crew[0]) for f in logged.record.flights)]


def _tell(plan: ImportPlan, there: Sortie, filed: RecordSortie, found: list[Difference]) -> None:
    title = title_of(replace(filed, number=there.number))
    if found:
        plan.differing[title] = found
    else:
        plan.unchanged.append(title)


def _has_its_name(sortie: Sortie, logged: LoggedSortie) -> bool:
    return plain(sortie.briefing.name) == plain(logged.record.briefing.name)


def _is_near(sortie: Sortie, logged: LoggedSortie) -> bool:
    apart = abs(clock(sortie.briefing.time) - clock(logged.record.briefing.time))
    return apart <= TOGETHER or not logged.timed


def _is_filled_in(state: State, sortie: Sortie, logged: LoggedSortie, crews: list[int]) -> bool:
    """Whether these crews fared just the same, and the log has since gained its time or its name.

    Under another name, only the same claims tell it from a second sortie of that day.
    """
    timed = _has_its_name(sortie, logged) and sortie.briefing.time == _USUAL.time
    named = sortie.briefing.name == _USUAL.duty and _is_near(sortie, logged)
    if not (sortie.recorded and (timed or (named and logged.record.claims))):
        return False
    return not _differences(state, sortie, logged.record, crews)


def _differences(
    state: State, sortie: Sortie, filed: RecordSortie, among: Sequence[int] = ()
) -> list[Difference]:
    """In the whole sortie, or `among` some of its crews."""

    def type_of(victim: int | Stranger) -> str:
        return state.get(Aircraft, victim).type if isinstance(victim, int) else victim.pattern.title

    def told(
        flights: Sequence[Any],
        claims: Sequence[Any],
        lost: Sequence[Any],
        fates: Iterable[tuple[int, str]],
    ) -> dict[str, object]:
        shares = ((claim, name_of(state, id)) for claim in claims for id in claim.pilots)
        lists = {
            "flights": (name_of(state, id) for f in flights for id in (*f.crew, f.aircraft)),
            "claims": (f"{type_of(c.victim)} {c.result} by {name}" for c, name in shares),
            "losses": (name_of(state, each.aircraft) for each in lost),
            "casualties": (f"{name_of(state, id)} {fate}" for id, fate in fates if fate),
        }
        return {key: ", ".join(sorted(items)) for key, items in lists.items()}

    record = record_of(state, sortie)
    own = [f for f in sortie.flights if not state.get(Aircraft, f.aircraft).stranger]
    own = [f for f in own if f.pilot in among] if among else own
    fates = ((id, record.fate_of(id)) for flight in own for id in flight.crew)
    claims = record.claims_by(among) if among else record.claims
    ours = told(own, claims, [f for f in own if f.status == "downed"], fates)
    claimed = [claim.victim for claim in filed.claims if claim.brings_down]
    downed = [f for f in filed.flights if f.down or f.aircraft in claimed]
    hurt = ((c.pilot, c.fate or ("wounded" if c.wound else "")) for c in filed.casualties)
    return Difference.between(ours, told(filed.flights, filed.claims, downed, hurt))
