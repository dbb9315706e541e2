"""The debrief: each claim of a sortie beside what the log shows of it."""

from msgspec import Struct

from tracker.campaign.sortie_history import SortieHistory
from tracker.core.event import Entry
from tracker.core.names import name_of, surname_of
from tracker.core.phrasing import because, counted, listed
from tracker.core.state import State
from tracker.squadron.game import Game, game_called
from tracker.squadron.model.claim import Claim
from tracker.squadron.model.sortie import Flight
from tracker.squadron.model.sortie_events import BailedOut, FlightLeft
from tracker.squadron.readings import Gunfire

_TESTIMONY = "It was played on paper, so the log has only the GM's word for it"


class ClaimReview(Struct, frozen=True):
    """A claim beside the events that bear on it.

    `findings` sum up the `evidence`, and hold nothing that a witness could not have seen.
    `key_evidence` leaves out each single burst and hit.
    """

    claim: Claim
    findings: list[str]
    evidence: list[Entry]
    key_evidence: list[Entry]


def review_claims(state: State, history: SortieHistory) -> list[ClaimReview]:
    """Each claim as it stands judged, beside the events as rulings have left them."""
    sortie = history.record.sortie
    return [
        ClaimReview(claim, [_TESTIMONY], [], [])
        if sortie.recorded
        else _review(state, game_called(sortie.system), claim, victim, history)
        for claim in history.record.claims
        if (victim := sortie.flight_of(claim.victim))
    ]


def _review(
    state: State, game: Game, claim: Claim, victim: Flight, history: SortieHistory
) -> ClaimReview:
    evidence, key_evidence, shots = [], [], []
    for entry in history.standing:
        shot = game.gunfire(entry.event)
        if shot and shot.target == victim.aircraft:
            shots.append((entry.seq, shot))
        elif shot or not _befell(entry, victim):
            continue
        if history.is_overturned(entry.seq, entry.command, entry.event):
            continue
        evidence.append(entry)
        if not shot or shot.kind == "attack":
            key_evidence.append(entry)
    also_hit = (shot.shooter for _, shot in shots if shot.kind == "hit" and shot.shooter)
    shooters = dict.fromkeys([*claim.pilots, *also_hit])
    findings = [*(_shooting(state, shots, pilot) for pilot in shooters), _fate(state, victim)]
    return ClaimReview(claim, list(filter(None, findings)), evidence, key_evidence)


def _befell(entry: Entry, victim: Flight) -> bool:
    """Whether it is harm to the victim or its crew, or their way out of the fight."""
    event = entry.event
    harm = event.grave and event.category != "upkeep"
    theirs = entry.owner in (victim.aircraft, *victim.crew)
    return theirs and (harm or isinstance(event, BailedOut | FlightLeft))


def _shooting(state: State, shots: list[tuple[int, Gunfire]], pilot: int) -> str | None:
    own = [(seq, shot) for seq, shot in shots if shot.shooter == pilot]
    ranges = [shot.range or 0 for _, shot in own if shot.kind == "burst"]
    hits = [seq for seq, shot in own if shot.kind == "hit"]
    name = surname_of(state, pilot)
    if not ranges:
        return None if own else f"The log shows no shot at it by {name}"
    closest = f"{min(ranges):,} yards" if min(ranges) else "point-blank range"
    return (
        f"{name} fired {counted(len(ranges), 'burst')}, the closest from {closest},"
        f" for {counted(len(hits), 'hit')}{because(_span(hits))}"
    )


def _span(seqs: list[int]) -> str:
    return " to ".join(f"#{seq}" for seq in dict.fromkeys(seqs[:1] + seqs[-1:]))


def _fate(state: State, victim: Flight) -> str:
    name = name_of(state, victim.aircraft)
    if victim.status == "downed":
        jumped = listed(surname_of(state, id) for id in victim.bailed_out)
        return f"{name} went down: {victim.out_how}" + (f"; {jumped} bailed out" if jumped else "")
    return f"{name} got home" if victim.status == "landed" else f"{name} is still in the air"
