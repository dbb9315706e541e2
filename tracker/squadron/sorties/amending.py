"""What follows when a sortie's record is amended: its claims' shares, its falls and its raids."""

from collections.abc import Collection
from copy import copy

from tracker.core.command import Events
from tracker.core.revision import since
from tracker.core.state import State
from tracker.squadron.calendar.backdrop import with_consequences
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.claim import Claim
from tracker.squadron.model.sortie import Flight, Flown, Sortie
from tracker.squadron.sorties.paper.events import ClaimShared, FallReconsidered
from tracker.squadron.sorties.raids import judge_raids_again


def amending(state: State, sorties: Collection[int], events: Events) -> Events:
    """The `events` that amend these sorties, and then all that follows from them."""
    return with_consequences(state, sorties, _kept_whole(state, sorties, events))


@since(3, before=False)
def fall_follows_claim(state: State, sortie: Sortie, flight: Flight) -> bool:
    """Whether only a paper claim says that it fell or not, and it has not flown since."""
    last = state.get(Flown, state.get(Aircraft, flight.aircraft).last_flown or 0)
    return flight.by_claim and last.sortie == sortie.id


def _kept_whole(state: State, sorties: Collection[int], events: Events) -> Events:
    amended = [state.get(Sortie, id) for id in sorties]
    before = {id: copy(state.get(Claim, id)) for sortie in amended for id in sortie.claims}
    yield from events
    for sortie in amended:
        yield from _follow_amendment(state, sortie, before)


@since(3)
def _follow_amendment(state: State, sortie: Sortie, before: dict[int, Claim]) -> Events:
    for claim in (state.get(Claim, id) for id in sortie.claims):
        if claim != before.get(claim.id):
            yield from _follow_claim(state, sortie, before.get(claim.id, claim), claim)
    yield from judge_raids_again(state, sortie)


def _follow_claim(state: State, sortie: Sortie, before: Claim, claim: Claim) -> Events:
    """A pilot who is newly named takes a share that was held for someone of another unit."""
    named = len(claim.pilots) - len(before.pilots)
    if claim.outsiders and named > 0:
        yield ClaimShared(claim.id, max(claim.outsiders - named, 0))
    victim, fell = sortie.flight_of(claim.victim), claim.tells_of_a_fall
    if victim and fall_follows_claim(state, sortie, victim) and fell != (victim.status == "downed"):
        yield FallReconsidered(victim.aircraft, sortie.id, fell, claim.id)
