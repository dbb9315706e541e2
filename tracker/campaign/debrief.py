"""The debrief: each claim of a sortie beside what the log shows of it."""

from msgspec import Struct

from tracker.campaign.campaign import Campaign
from tracker.core.event import Entry
from tracker.core.names import name_of, surname_of
from tracker.core.phrasing import because, counted, listed
from tracker.core.state import State
from tracker.core.undo import is_undone
from tracker.squadron.game import Game, game_called
from tracker.squadron.model.claim import Claim
from tracker.squadron.model.raid import RaidJudged, raids_in
from tracker.squadron.model.sortie import Flight, Sortie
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


class Debrief(Struct, frozen=True):
    sortie: Sortie
    claims: list[ClaimReview]
    raids: list[RaidJudged]


def debrief(campaign: Campaign, state: State, sortie: Sortie) -> Debrief:
    """Review a sortie's claims, as they stand judged in `state`."""
    entries = [
        entry
        for entry in campaign.events(sortie.id, sortie.ended or state.seq)
        if not is_undone(state, entry.command)
    ]
    game = game_called(sortie.system)
    reviews = [
        ClaimReview(claim, [_TESTIMONY], [], [])
        if sortie.recorded
        else _review(state, game, claim, victim, entries)
        for claim in (state.get(Claim, id) for id in sortie.claims)
        if (victim := sortie.flight_of(claim.victim))
    ]
    return Debrief(sortie, reviews, raids_in(state, sortie.id))


def _review(
    state: State, game: Game, claim: Claim, victim: Flight, entries: list[Entry]
) -> ClaimReview:
    evidence, shots = [], {}
    for entry in entries:
        shot = game.gunfire(entry.event)
        if shot and shot.target == victim.aircraft:
            shots[entry.seq] = shot
        if entry.seq in shots or (not shot and _befell(entry, victim)):
            evidence.append(entry)
    also_hit = (shot.shooter for shot in shots.values() if shot.kind == "hit" and shot.shooter)
    shooters = dict.fromkeys([*claim.pilots, *also_hit])
    findings = [*(_shooting(state, shots, pilot) for pilot in shooters), _fate(state, victim)]
    added_up = {seq for seq, shot in shots.items() if shot.kind in ("burst", "hit")}
    key_evidence = [entry for entry in evidence if entry.seq not in added_up]
    return ClaimReview(claim, list(filter(None, findings)), evidence, key_evidence)


def _befell(entry: Entry, victim: Flight) -> bool:
    """Whether it is harm to the victim or its crew, or their way out of the fight."""
    event = entry.event
    harm = event.grave and event.category != "upkeep"
    theirs = entry.owner in (victim.aircraft, *victim.crew)
    return theirs and (harm or isinstance(event, BailedOut | FlightLeft))


def _shooting(state: State, shots: dict[int, Gunfire], pilot: int) -> str | None:
    own = {seq: shot for seq, shot in shots.items() if shot.shooter == pilot}
    ranges = [shot.range or 0 for shot in own.values() if shot.kind == "burst"]
    hits = [seq for seq, shot in own.items() if shot.kind == "hit"]
    name = surname_of(state, pilot)
    if not ranges:
        return None if own else f"The log shows no shot at it by {name}"
    return (
        f"{name} fired {counted(len(ranges), 'burst')}, the closest from {min(ranges):,} yards,"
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
