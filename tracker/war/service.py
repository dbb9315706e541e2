"""What each pilot did in one war, and what had become of him when it was over."""

from collections import Counter, defaultdict
from fractions import Fraction

from msgspec import Struct

from tracker.core.state import State
from tracker.squadron.model.career import Career
from tracker.squadron.model.claim import Claim
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sides import is_same_side
from tracker.squadron.model.sortie import Sortie
from tracker.squadron.sorties.record import GONE
from tracker.war.model import War, the_theatre


class Service(Struct, frozen=True, kw_only=True):
    """One pilot's war. The figures and `honours` are of that war alone.

    `status` is the last that he had in it, and `fate` says it in words if he no longer served.
    """

    id: int
    name: str
    rank: str
    player: str
    ours: bool
    sorties: int
    victories: float
    exact_victories: str
    honours: list[str]
    status: str
    fate: str
    fate_date: str | None

    @property
    def score(self) -> Fraction:
        return Fraction(self.exact_victories)

    @property
    def is_lost(self) -> bool:
        return self.status in GONE


def sorties_of_the_war(state: State) -> list[Sortie]:
    war = state.get(War)
    return [sortie for sortie in state.all(Sortie) if war.covers(sortie.date)]


def services(state: State) -> list[Service]:
    """Of all who flew in the war in play or served with the squadron, the highest scorers first."""
    flown: Counter[int] = Counter()
    won: defaultdict[int, Fraction] = defaultdict(Fraction)
    for sortie in sorties_of_the_war(state):
        flown.update(id for flight in sortie.flights for id in flight.crew)
        for claim in (state.get(Claim, id) for id in sortie.claims):
            for id in claim.pilots:
                won[id] += claim.share
    home = the_theatre(state).home.name
    found = [
        _service(state, pilot, flown[pilot.id], won[pilot.id], ours=ours)
        for pilot in state.all(Pilot)
        for ours in [is_same_side(state, pilot.side, home)]
        if pilot.id in flown or (ours and _served(state, pilot))
    ]
    return sorted(found, key=lambda each: (-each.victories, -each.sorties))


def _served(state: State, pilot: Pilot) -> bool:
    war, milestones = state.get(War), state.get(Career, pilot.id).milestones
    if pilot.joined >= war.began:
        return war.covers(pilot.joined)
    before = [each.status for each in milestones if each.status and each.date < war.began]
    came_back = any(each.status == "active" and war.covers(each.date) for each in milestones)
    return came_back or not before or before[-1] in ("active", "on-leave")


def _service(state: State, pilot: Pilot, sorties: int, won: Fraction, *, ours: bool) -> Service:
    war, career = state.get(War), state.get(Career, pilot.id)
    changes = [each for each in career.milestones if each.status and war.covers(each.date)]
    last = changes[-1] if changes and changes[-1].status not in ("active", "on-leave") else None
    return Service(
        id=pilot.id,
        name=pilot.name,
        rank=pilot.profile.rank,
        player=pilot.profile.player,
        ours=ours,
        sorties=sorties,
        victories=float(won),
        exact_victories=str(won),
        honours=[each.title for each in career.distinctions if war.covers(each.date)],
        status=last.status if last else "active",
        fate=last.text if last else "",
        fate_date=last.date if last else None,
    )
