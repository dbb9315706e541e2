"""What waits for the GM: claims, honours, disputes, the hangar and the missing."""

from collections.abc import Iterable

from msgspec import Struct

from tracker.campaign.campaign import Campaign
from tracker.core.names import name_of
from tracker.core.phrasing import counted, listed
from tracker.core.state import State
from tracker.squadron.aircraft.hangar import RepairQueue
from tracker.squadron.calendar.readiness import readiness
from tracker.squadron.corrections.dispute import Dispute, speaker
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.claim import Claim, claim_in_words
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sortie import Sortie
from tracker.squadron.pilots.honours import proposals
from tracker.squadron.present import pilots_of_late
from tracker.squadron.secrecy import as_heard
from tracker.store.read_tables import counts


class Matter(Struct, frozen=True):
    """`id` is that of the claim, dispute, pilot or aircraft. `sortie` is a claim's, by number."""

    id: int
    words: str
    sortie: int | None = None


class Awaiting(Struct, frozen=True, kw_only=True):
    """`hangar` holds the damaged aircraft that are not in the repair queue."""

    claims: list[Matter]
    honours: list[Matter]
    disputes: list[Matter]
    hangar: list[Matter]
    missing: list[Matter]


def awaiting(campaign: Campaign, state: State, side: str | None) -> Awaiting:
    """A `side` is told only of its own hangar and missing, and of no honour before it is given."""
    claims = filter(None, (state.find(Claim, id) for id in counts.open_claims(campaign.database)))
    return _awaiting(state, side, claims)


def awaiting_in_brief(campaign: Campaign, state: State) -> str:
    """Only counts, so that it costs no more in a long campaign. Empty if nothing waits."""
    waits = _awaiting(state, None, ())
    claims = counts.count_open_claims(campaign.database)
    phrases = {
        counted(claims, "open claim"): claims,
        counted(len(waits.honours), "honour"): waits.honours,
        counted(len(waits.disputes), "dispute"): waits.disputes,
        f"{len(waits.hangar):,} aircraft to queue for repair": waits.hangar,
        f"{len(waits.missing):,} missing": waits.missing,
    }
    return listed(phrase for phrase, some in phrases.items() if some)


def _awaiting(state: State, side: str | None, claims: Iterable[Claim]) -> Awaiting:
    sides, queue = readiness(state, side), state.get(RepairQueue)
    deserving = [each for each in pilots_of_late(state) if each.stock_seen is None and not side]
    return Awaiting(
        claims=[
            Matter(claim.id, claim_in_words(state, claim), state.get(Sortie, claim.sortie).number)
            for claim in claims
        ],
        honours=[
            Matter(each.pilot, f"{name_of(state, each.pilot)}: {each.title}, for {each.grounds}")
            for each in proposals(state, deserving)
        ],
        disputes=[
            Matter(
                each.id,
                f"{speaker(each.by)} disputes #{each.event}" + (each.reason and f": {each.reason}"),
            )
            for each in (as_heard(state, dispute, side) for dispute in state.all(Dispute))
            if each.status(state) == "open"
        ],
        hangar=[
            Matter(each.id, f"{each.name}: {each.why}")
            for ready in sides
            for each in ready.unserviceable
            if not queue.job_for(each.id) and state.get(Aircraft, each.id).stock_seen is None
        ],
        missing=[
            Matter(each.id, f"{each.name}: {each.outlook}")
            for ready in sides
            for each in ready.unfit
            if (pilot := state.get(Pilot, each.id)).status == "missing" and pilot.stock_seen is None
        ],
    )
