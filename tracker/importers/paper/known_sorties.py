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
    new = dict(enumerate(sorties))
    for is_same in _has_its_name_and_time, _is_since_filled_in:
        for at, each in list(new.items()):
            record, rivals = each.record, known[each.record.date]
            flown = (s for s in rivals if any(s.flight_of(f.crew[0]) for f in record.flights))
            if there := next((sortie for sortie in flown if is_same(state, sortie, each)), None):
                rivals.remove(there)
                del new[at]
                title = title_of(replace(record, number=there.number))
                if is_same is _is_since_filled_in:
                    plan.notes.append(f"{title} is taken to be the one that is there.")
                if found := _differences(state, there, record):
                    plan.differing[title] = found
                else:
                    plan.unchanged.append(title)
    return list(new.values())


def _has_its_name_and_time(state: State, sortie: Sortie, logged: LoggedSortie) -> bool:
    return _is_namesake(sortie, logged) and _is_at_its_time(sortie, logged)


def _is_since_filled_in(state: State, sortie: Sortie, logged: LoggedSortie) -> bool:
    """It is the same in all but a name or a time, which the log did not give at first."""
    named = _is_namesake(sortie, logged) or sortie.briefing.name == _USUAL.duty
    timed = _is_at_its_time(sortie, logged) or sortie.briefing.time == _USUAL.time
    return sortie.recorded and named and timed and not _differences(state, sortie, logged.record)


def _is_namesake(sortie: Sortie, logged: LoggedSortie) -> bool:
    return plain(sortie.briefing.name) == plain(logged.record.briefing.name)


def _is_at_its_time(sortie: Sortie, logged: LoggedSortie) -> bool:
    apart = abs(clock(sortie.briefing.time) - clock(logged.record.briefing.time))
    return apart <= TOGETHER or not logged.timed


def _differences(state: State, sortie: Sortie, filed: RecordSortie) -> list[Difference]:
    def told(
        flights: Sequence[Any],
        claims: Sequence[Any],
        lost: Sequence[Any],
        fates: Iterable[tuple[int, str]],
    ) -> dict[str, object]:
        lists = {
            "flights": (name_of(state, id) for f in flights for id in (*f.crew, f.aircraft)),
            "claims": (f"{name_of(state, id)} {c.result}" for c in claims for id in c.pilots),
            "losses": (name_of(state, each.aircraft) for each in lost),
            "casualties": (f"{name_of(state, id)} {fate}" for id, fate in fates if fate),
        }
        return {key: ", ".join(sorted(items)) for key, items in lists.items()}

    record = record_of(state, sortie)
    own = [f for f in sortie.flights if not state.get(Aircraft, f.aircraft).stranger]
    fates = ((id, record.fate_of(id)) for flight in own for id in flight.crew)
    ours = told(own, record.claims, [f for f in own if f.status == "downed"], fates)
    claimed = [claim.victim for claim in filed.claims if claim.brings_down]
    downed = [f for f in filed.flights if f.down or f.aircraft in claimed]
    hurt = ((c.pilot, c.fate or ("wounded" if c.wound else "")) for c in filed.casualties)
    return Difference.between(ours, told(filed.flights, filed.claims, downed, hurt))
