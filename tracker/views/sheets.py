"""The sheets of pilots, aircraft and sorties as plain values, to which each game adds keys."""

from collections.abc import Iterator
from typing import Any

import msgspec

from tracker.core.campaign_info import CampaignInfo
from tracker.core.names import name_of
from tracker.core.orders import Pending
from tracker.core.state import State
from tracker.squadron.game import GAMES, game_called
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.career import Career
from tracker.squadron.model.claim import Claim
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.points import points_of
from tracker.squadron.model.sortie import Sortie, current_sortie
from tracker.squadron.pilots.logbook import Logbook
from tracker.squadron.pilots.luck_and_strain import luck_and_strain_sheet
from tracker.squadron.pilots.postings import posting_of, sorties_to_miss
from tracker.squadron.sorties.record import RaidRecord, record_of
from tracker.views.value import View, json_of


class ClaimSheet(View, frozen=True):
    """`share` is each pilot's, as a fraction."""

    id: int
    pilots: list[str]
    victim: str
    result: str
    verdict: str
    share: str


class RaidSheet(View, frozen=True, kw_only=True):
    """The lists are of aircraft, by name."""

    side: str
    target: str
    got_through: bool
    bombed: list[str]
    turned_back: list[str]
    downed: list[str]
    escorts: list[str]
    on_target: list[str]


def pilot_sheet(state: State, pilot: Pilot) -> dict[str, Any]:
    victories, posting = pilot.victories, posting_of(state, pilot.id)
    points = points_of(state, pilot.id)
    return {
        "id": pilot.id,
        **msgspec.structs.asdict(pilot.profile),
        "status": pilot.standing,
        "hp": pilot.hp,
        "full_hp": pilot.profile.hp,
        **msgspec.structs.asdict(pilot.record),
        "victories": int(victories) if victories.denominator == 1 else float(victories),
        "exact_victories": str(victories),
        "wounds": msgspec.to_builtins(pilot.wounds),
        "former_names": pilot.former_names,
        "joined": pilot.joined,
        **luck_and_strain_sheet(state, pilot),
        "points": points._asdict() | {"unspent": points.unspent},
        "own_aircraft": name_of(state, posting.aircraft) if posting.aircraft else None,
        "section": posting.section,
        "position": posting.position,
        "sorties_to_miss": sorties_to_miss(state, pilot),
        "honours": [honour.title for honour in state.get(Career, pilot.id).distinctions],
        **{k: v for game in GAMES.values() for k, v in game.pilot_sheet(state, pilot.id).items()},
    }


def aircraft_sheet(state: State, aircraft: Aircraft) -> dict[str, Any]:
    figures = game_called(aircraft.system).sheet(state, aircraft)
    own = msgspec.structs.asdict(aircraft)
    del own["last_flown"], own["stock_seen"], own["left_service"], own["stranger"]
    return own | figures


def sortie_sheet(state: State, sortie: Sortie) -> dict[str, Any]:
    record = record_of(state, sortie)
    return {
        "id": sortie.id,
        "number": sortie.number,
        "system": sortie.system,
        "date": sortie.date,
        **msgspec.to_builtins(sortie.briefing),
        "on_paper": sortie.recorded,
        "rounds": sortie.rounds,
        "minutes": sortie.minutes,
        "end_seq": sortie.ended,
        "flights": [
            {
                "pilot": name_of(state, flight.pilot),
                "player": flight.player or None,
                "crew": [name_of(state, member) for member in flight.crew],
                "aircraft": name_of(state, flight.aircraft),
                "side": flight.side,
                "status": flight.status,
                "how": flight.out_how or None,
            }
            for flight in record.flights
        ],
        "claims": json_of([claim_sheet(state, claim) for claim in record.claims]),
        "raids": json_of([raid_sheet(state, raid) for raid in record.raids]),
    }


def status_sheet(state: State) -> dict[str, Any]:
    info, sortie = state.get(CampaignInfo), current_sortie(state)
    return {
        "seq": state.seq,
        "campaign": info.name,
        "date": info.date,
        "sortie": sortie and sortie_sheet(state, sortie),
        "round": info.round,
        "pairings": [
            {
                "attacker": name_of(state, each.attacker),
                "defender": name_of(state, each.defender),
                "range": each.range,
            }
            for each in (game_called(sortie.system).engagements(state) if sortie else [])
        ],
        "situation": game_called(sortie.system).sortie_sheet(state) if sortie else None,
        "way_home": list(_ways_home(state, sortie)) if sortie else [],
        "declaration": state.get(Pending).declaration,
    }


def _ways_home(state: State, sortie: Sortie) -> Iterator[dict[str, Any]]:
    for flight in sortie.flights:
        if way := game_called(sortie.system).way_home(state, flight):
            yield {
                "pilot": name_of(state, flight.pilot),
                "aircraft": name_of(state, flight.aircraft),
                "miles": way.miles,
                "flown": way.flown,
                "lost": way.lost,
                "where": way.where,
                "outlook": way.outlook,
            }


def claim_sheet(state: State, claim: Claim) -> ClaimSheet:
    pilots, victim = [name_of(state, id) for id in claim.pilots], name_of(state, claim.victim)
    return ClaimSheet(claim.id, pilots, victim, claim.result, claim.verdict, str(claim.share))


def raid_sheet(state: State, raid: RaidRecord) -> RaidSheet:
    groups = ("bombed", "turned_back", "downed", "escorts", "on_target")
    named = {key: [name_of(state, id) for id in getattr(raid, key)] for key in groups}
    return RaidSheet(side=raid.side, target=raid.target, got_through=raid.got_through, **named)


def logbook_sheet(state: State, book: Logbook) -> dict[str, Any]:
    return {
        "id": book.pilot.id,
        "name": book.pilot.name,
        "minutes": book.minutes,
        "total_sorties": book.pilot.record.sorties,
        "brought_forward": {
            "sorties": book.brought_forward.sorties,
            "minutes": book.brought_forward.minutes,
            "exact_victories": str(book.brought_forward.victories),
        },
        "exact_victories": str(book.pilot.victories),
        "sorties": [
            {
                "sortie": line.sortie,
                "date": line.date,
                "name": line.name,
                "duty": line.duty,
                "aircraft": line.aircraft_name,
                "type": line.type,
                "captain": name_of(state, line.captain),
                "minutes": line.minutes,
                "claims": json_of([claim_sheet(state, claim) for claim in line.claims]),
                "remarks": line.remarks,
            }
            for line in book.lines
        ],
        "honours": msgspec.to_builtins(book.honours),
        "milestones": [
            {"seq": each.seq, "date": each.date, "kind": each.kind, "text": each.text}
            for each in book.milestones
        ],
    }
