"""How a war ended and why, and what became of those who flew in it."""

from collections import Counter, defaultdict
from fractions import Fraction

from msgspec import Struct

from tracker.core.phrasing import counted, tally
from tracker.core.state import State
from tracker.squadron.model.career import Career, Milestone
from tracker.squadron.model.claim import Claim
from tracker.squadron.model.pilot import GONE, Pilot
from tracker.squadron.model.sides import is_same_side
from tracker.squadron.model.sortie import Sortie
from tracker.squadron.pilots.prisoners import Captivity, captivities
from tracker.war.ending import conditions_in_words
from tracker.war.mission import Mission, in_points
from tracker.war.model import War, the_theatre
from tracker.war.theatre import Ending

_MOST_ACES, _LEAST_VICTORIES = 5, 2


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
    return [sortie for sortie in state.all(Sortie) if war.was_fought_on(sortie.date)]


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
        return war.was_fought_on(pilot.joined)
    before = [each.status for each in milestones if each.status and each.date < war.began]
    came_back = any(m.status == "active" and war.was_fought_on(m.date) for m in milestones)
    return came_back or not before or before[-1] in ("active", "on-leave")


def _service(state: State, pilot: Pilot, sorties: int, won: Fraction, *, ours: bool) -> Service:
    war, career = state.get(War), state.get(Career, pilot.id)
    last = _fate_in(war, career)
    flown_later = (state.get(Sortie, id) for id in career.earned_in.values())
    later = {sortie.id for sortie in flown_later if sortie.date > (war.ended or sortie.date)}
    honours = (each for each in career.distinctions if career.earned_in.get(each.seq) not in later)
    return Service(
        id=pilot.id,
        name=pilot.name,
        rank=war.ranks.get(pilot.id, pilot.profile.rank),
        player=pilot.profile.player,
        ours=ours,
        sorties=sorties,
        victories=float(won),
        exact_victories=str(won),
        honours=[each.title for each in honours if war.covers(each.date)],
        status=last.status if last else "active",
        fate=last.text if last else "",
        fate_date=last.date if last else None,
    )


def _fate_in(war: War, career: Career) -> Milestone | None:
    """What took him from the squadron, if anything. News of it may come after the ending."""
    fate = None
    for each in (each for each in career.milestones if each.status):
        awaited = fate and fate.status in ("missing", "captured") and war.covers(each.date)
        if awaited or war.was_fought_on(each.date):
            fate = None if each.status in ("active", "on-leave") else each
    return fate


class Afterword(Struct, frozen=True):
    """`why` and `account` are sentences. The roll of honour is in the order of the losses."""

    why: str
    account: str
    players: list[Service]
    roll_of_honour: list[Service]
    prisoners: list[Captivity]
    enemy_aces: list[Service]


def afterword(state: State) -> Afterword | None:
    """None while the war goes on."""
    war = state.get(War)
    if (ending := war.ending) is None:
        return None
    everyone = services(state)
    ours = [each for each in everyone if each.ours]
    enemy = the_theatre(state).enemy.name
    theirs = (each for each in everyone if state.get(Pilot, each.id).side == enemy)
    prisoners = captivities(state, (each.id for each in ours))
    return Afterword(
        why=_why(state, ending),
        account=_account(state, ours),
        players=sorted((each for each in ours if each.player), key=lambda e: (e.player, e.id)),
        roll_of_honour=sorted((e for e in ours if e.is_lost), key=lambda e: e.fate_date or ""),
        prisoners=[each for each in prisoners if war.was_fought_on(each.taken)],
        enemy_aces=[each for each in theirs if each.victories >= _LEAST_VICTORIES][:_MOST_ACES],
    )


def _why(state: State, ending: Ending) -> str:
    war, goal = state.get(War), the_theatre(state).goal
    why = f"It ended on {war.ended}, at a score of {in_points(war.score)}."
    if ending != Ending(ending.result, ending.title, ending.text, ending.after):
        why += f" This ending comes with {conditions_in_words(ending)}."
    else:
        why += " Time had run out."
    if ending.result != "victory" and goal is not None:
        why += f" Victory took a score of {in_points(goal)}."
    return why


def _account(state: State, ours: list[Service]) -> str:
    war = state.get(War)
    verdicts = [state.get(Mission, number).verdict for number in war.mission_numbers]
    flown = counted(len(verdicts) - verdicts.count("declined"), "mission")
    victories = sum((each.score for each in ours), Fraction())
    best = ours[0] if victories else None
    lead = f" {best.name} led with {tally(best.score)}." if best else ""
    founders = [each for each in ours if state.get(Pilot, each.id).joined <= war.began]
    left = sum(not each.fate for each in founders)
    stayed = "all" if left == len(founders) > 1 else left or "none"
    return (
        f"{the_theatre(state).squadron.name} flew {flown} and achieved"
        f" {verdicts.count('achieved') or 'none'}. Its pilots' confirmed victories came to"
        f" {tally(victories)}.{lead} Of the {counted(len(founders), 'pilot')} who began the war,"
        f" {stayed} {'were' if left > 1 else 'was'} with the squadron at the end."
    )
