"""Claims against enemy aircraft. Only a confirmed claim of one destroyed counts as a victory."""

from fractions import Fraction
from functools import lru_cache
from typing import Literal

from tracker.core.event import AircraftId, Event, PilotId
from tracker.core.names import name_of, surname_of
from tracker.core.phrasing import because, listed
from tracker.core.state import Implicit, State, Subject
from tracker.squadron.model.amended import Amended
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sortie import Sortie

Result = Literal["destroyed", "probable", "damaged"]
Verdict = Literal["open", "confirmed", "denied"]
_FIRST_KEPT, _LATEST_KEPT = 20, 20


class Claim(Subject):
    """The pilots share it equally, so one victim never yields more than 1."""

    kind = "claim"

    sortie: int
    victim: int
    pilots: tuple[int, ...]
    result: Result
    verdict: Verdict
    cause: int | None
    # Pilots of other units who share it, as a paper sortie may record.
    outsiders: int = 0

    @property
    def shared_among(self) -> int:
        return len(self.pilots) + self.outsiders

    @property
    def tells_of_a_fall(self) -> bool:
        """Whether its pilots' word that the victim went down stands, confirmed or not."""
        return self.result == "destroyed" and self.verdict != "denied"

    @property
    def share(self) -> Fraction:
        """What it adds to each of its pilots' victories."""
        counts = self.pilots and self.result == "destroyed" and self.verdict == "confirmed"
        return Fraction(1, self.shared_among) if counts else Fraction()


class Victims(Implicit):
    """The captain of each aircraft that a pilot has shot down, by claim. Its id is the pilot's.

    A long career keeps only its first and its latest. `claimed` is the score from all its claims.
    """

    kind = "victims"

    by_claim: dict[int, int] = {}
    claimed: str = "0"

    @property
    def first(self) -> list[int]:
        return list(self.by_claim)[:_FIRST_KEPT]

    def note(self, claim: int, captain: int) -> None:
        self.by_claim = dict(sorted({**self.by_claim, claim: captain}.items()))
        if len(self.by_claim) > _FIRST_KEPT + _LATEST_KEPT:
            del self.by_claim[list(self.by_claim)[_FIRST_KEPT]]


@lru_cache(maxsize=1024)
def _added(victories: str, shares: int, among: int) -> str:
    """Fractions are slow, and a replay does the same few sums over and over."""
    return str(Fraction(victories) + Fraction(shares, among))


def credit(state: State, claim: Claim, sign: int) -> None:
    """For folds: add a claim to its pilots' victories, or with −1 take it off."""
    for id in claim.pilots if claim.share else ():
        pilot = state.get(Pilot, id)
        pilot.record.victories = _added(pilot.record.victories, sign, claim.shared_among)
        victims = state.get(Victims, id)
        victims.claimed = _added(victims.claimed, sign, claim.shared_among)
        if sign < 0:
            victims.by_claim.pop(claim.id, None)
        elif victim := state.get(Sortie, claim.sortie).flight_of(claim.victim):
            victims.note(claim.id, victim.pilot)


def claim_in_words(state: State, claim: "Claim | ClaimMade | ClaimJudged") -> str:
    pilots = listed(surname_of(state, id) for id in claim.pilots)
    among = claim.shared_among if isinstance(claim, Claim) else len(claim.pilots)
    shared = f", 1/{among} each" if among > 1 and claim.result == "destroyed" else ""
    return f"{name_of(state, claim.victim)} {claim.result} by {pilots}{shared}: {claim.verdict}"


class ClaimMade(Event, frozen=True):
    pilots: tuple[PilotId, ...]
    victim: AircraftId
    sortie: int
    result: Result
    verdict: Verdict
    cause: int | None

    owned_by = "pilots"
    category = "claim"
    public = True

    def fold(self, state: State) -> None:
        claim = Claim(
            id=state.seq,
            sortie=self.sortie,
            victim=self.victim,
            pilots=self.pilots,
            result=self.result,
            verdict=self.verdict,
            cause=self.cause,
        )
        state.add(claim)
        state.get(Sortie, self.sortie).claims.append(claim.id)
        credit(state, claim, +1)

    def words(self, state: State) -> str:
        return f"Claim of {claim_in_words(state, self)}"


class ClaimJudged(Event, frozen=True):
    pilots: tuple[PilotId, ...]
    victim: AircraftId
    claim: int
    result: Result
    verdict: Verdict
    reason: str | None
    cause: int | None

    owned_by = "pilots"
    category = "claim"
    public = True

    def fold(self, state: State) -> None:
        claim = state.get(Claim, self.claim)
        credit(state, claim, -1)
        claim.pilots, claim.result, claim.verdict = self.pilots, self.result, self.verdict
        credit(state, claim, +1)
        state.get(Amended, claim.sortie).judgements.append(state.seq)

    def words(self, state: State) -> str:
        return f"Claim #{self.claim} is now {claim_in_words(state, self)}{because(self.reason)}"
