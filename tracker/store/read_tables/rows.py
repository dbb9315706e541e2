"""What the read tables hold, as a function of the state alone.

The tables go by name here, since every command writes to them and their models are slow to load.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from tracker.core.campaign_info import CampaignInfo
from tracker.core.state import State, Subject, subjects_in
from tracker.squadron.game import GAMES, game_called
from tracker.squadron.model.aircraft import Aircraft, DefectRecord
from tracker.squadron.model.amended import Overturned, is_overturned
from tracker.squadron.model.claim import Claim
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sortie import Sortie, sortie_at
from tracker.squadron.sorties.record import record_of

Values = dict[str, Any]


class Projection(NamedTuple):
    """How a table follows one kind of subject, whose id is in the table's column `key`."""

    table: str
    key: str
    subject: type[Subject]
    rows: Callable[[State, Any], Iterable[Values]]


def _pilots(state: State, pilot: Pilot) -> Iterator[Values]:
    yield {
        "id": pilot.id,
        "name": pilot.name,
        "side": pilot.side,
        "rank": pilot.profile.rank,
        "player": pilot.profile.player,
        "status": pilot.standing,
        "hp": pilot.hp,
        "full_hp": pilot.profile.hp,
        "sorties": pilot.record.sorties,
        "minutes": pilot.record.minutes,
        "bursts": pilot.record.bursts,
        "hits": pilot.record.hits,
        "losses": pilot.record.losses,
        "victories": float(pilot.victories),
        "joined": pilot.joined,
        "stock_seen": pilot.stock_seen or None,
    }


def _aircraft(state: State, aircraft: Aircraft) -> Iterator[Values]:
    game = game_called(aircraft.system)
    hp, full_hp = game.hit_points(state, aircraft) or (None, None)
    yield {
        "id": aircraft.id,
        "name": aircraft.name,
        "type": aircraft.type,
        "side": aircraft.side,
        "system": aircraft.system,
        "status": aircraft.status,
        "serviceable": aircraft.status == "in-service" and not game.faults(state, aircraft),
        "hp": hp,
        "full_hp": full_hp,
        "sorties": aircraft.sorties,
        "minutes": aircraft.minutes,
        "joined": aircraft.joined,
        "stock_seen": aircraft.stock_seen or None,
    }


def _engines(state: State, aircraft: Aircraft) -> Iterator[Values]:
    for number, engine in enumerate(game_called(aircraft.system).engines(state, aircraft), 1):
        yield {
            "aircraft_id": aircraft.id,
            "number": number,
            "state": engine.state,
            "oil_rounds": engine.oil_rounds,
        }


def _defects(state: State, defect: DefectRecord) -> Iterator[Values]:
    if is_overturned(state, defect.id):
        return
    yield {
        "id": defect.id,
        "aircraft_id": defect.aircraft,
        "kind": defect.what,
        "part": defect.part,
        "sortie_id": defect.sortie,
        "shooter_id": defect.shooter,
        "date": defect.date,
        "repaired": defect.repaired is not None,
        "repaired_seq": defect.repaired,
    }


def _sorties(state: State, sortie: Sortie) -> Iterator[Values]:
    yield {
        "id": sortie.id,
        "number": sortie.number,
        "name": sortie.briefing.name,
        "date": sortie.date,
        "system": sortie.system,
        "duty": sortie.briefing.duty,
        "place": sortie.briefing.place,
        "rounds": sortie.rounds,
        "minutes": sortie.minutes,
        "end_seq": sortie.ended,
    }


def _flights(state: State, sortie: Sortie) -> Iterator[Values]:
    record = record_of(state, sortie)
    for number, flight in enumerate(record.flights, 1):
        yield {
            "sortie_id": sortie.id,
            "number": number,
            "aircraft_id": flight.aircraft,
            "pilot_id": flight.pilot,
            "side": flight.side,
            "camp": flight.camp,
            "outcome": flight.status,
            "how": flight.out_how or None,
            "loss_cause": record.loss_cause(flight),
            "fuel_rounds_left": record.fuel_counter(flight),
            "minutes": flight.minutes,
        }


def _crews(state: State, sortie: Sortie) -> Iterator[Values]:
    for number, flight in enumerate(sortie.flights, 1):
        for seat, pilot in enumerate(flight.crew, 1):
            yield {"sortie_id": sortie.id, "flight": number, "seat": seat, "pilot_id": pilot}


def _claims(state: State, claim: Claim) -> Iterator[Values]:
    for pilot, times in Counter(claim.pilots).items():
        yield {
            "id": claim.id,
            "pilot_id": pilot,
            "sortie_id": claim.sortie,
            "victim_id": claim.victim,
            "result": claim.result,
            "status": claim.verdict,
            "share": float(claim.share * times),
        }


PROJECTIONS = (
    Projection("pilots", "id", Pilot, _pilots),
    Projection("aircraft", "id", Aircraft, _aircraft),
    Projection("engines", "aircraft_id", Aircraft, _engines),
    Projection("defects", "id", DefectRecord, _defects),
    Projection("sorties", "id", Sortie, _sorties),
    Projection("flights", "sortie_id", Sortie, _flights),
    Projection("crews", "sortie_id", Sortie, _crews),
    Projection("claims", "id", Claim, _claims),
)


def affected(state: State, changed: Iterable[tuple[str, int]]) -> dict[type[Subject], set[int]]:
    """The subjects whose rows may differ, given the kind and id of each that has changed.

    A game's own subject about an aircraft or a sortie has the id of that aircraft or sortie.
    """
    found: dict[type[Subject], set[int]] = {each.subject: set() for each in PROJECTIONS}
    by_kind = {subject.kind: ids for subject, ids in found.items()}
    of_games = {subject.kind for game in GAMES.values() for subject in subjects_in(game.contents)}
    for kind, id in changed:
        if kind in by_kind:
            by_kind[kind].add(id)
        elif kind == Overturned.kind:
            found[DefectRecord].add(id)
            found[Sortie].update(each.id for each in [sortie_at(state, id)] if each)
        elif kind in of_games and (owner := state.find(Aircraft, id) or state.find(Sortie, id)):
            found[type(owner)].add(id)
    # A flight in the air shows its aircraft's leak.
    if found[Aircraft] and (under_way := state.get(CampaignInfo).sortie):
        found[Sortie].add(under_way)
    return found
