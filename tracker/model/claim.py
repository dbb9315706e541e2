"""Claims against enemy aircraft. Only a confirmed claim of one destroyed counts as a victory."""

from fractions import Fraction
from typing import Literal

from tracker.model.event import AircraftId, Event, PilotId
from tracker.model.names import name_of, surname_of
from tracker.model.phrasing import because, listed
from tracker.model.pilot import Pilot
from tracker.model.sortie import Sortie
from tracker.model.state import State, Subject

Result = Literal["destroyed", "probable", "damaged"]
Verdict = Literal["open", "confirmed", "denied"]


class Claim(Subject):
    """The pilots share it equally, so one victim never yields more than 1."""

    kind = "claim"

    sortie: int
    victim: int
    pilots: tuple[int, ...]
    result: Result
    verdict: Verdict
    cause: int | None

    @property
    def share(self) -> Fraction:
        """What it adds to each of its pilots' victories."""
        counts = self.pilots and self.result == "destroyed" and self.verdict == "confirmed"
        return Fraction(1, len(self.pilots)) if counts else Fraction()


def _credit(state: State, claim: Claim, sign: int) -> None:
    for id in claim.pilots:
        pilot = state.get(Pilot, id)
        pilot.record.victories = str(pilot.victories + sign * claim.share)


def claim_in_words(state: State, claim: "Claim | ClaimMade | ClaimJudged") -> str:
    pilots = listed(surname_of(state, id) for id in claim.pilots)
    shared = f", 1/{len(claim.pilots)} each" * (
        len(claim.pilots) > 1 and claim.result == "destroyed"
    )
    return f"{name_of(state, claim.victim)} {claim.result} by {pilots}{shared}: {claim.verdict}"


class ClaimMade(Event, frozen=True):
    pilots: tuple[PilotId, ...]
    victim: AircraftId
    sortie: int
    result: Result
    verdict: Verdict
    cause: int | None

    public = True

    def fold(self, state: State) -> None:
        claim = Claim(
            state.seq, self.sortie, self.victim, self.pilots, self.result, self.verdict, self.cause
        )
        state.add(claim)
        state.get(Sortie, self.sortie).claims.append(claim.id)
        _credit(state, claim, +1)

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

    public = True

    def fold(self, state: State) -> None:
        claim = state.get(Claim, self.claim)
        _credit(state, claim, -1)
        claim.pilots, claim.result, claim.verdict = self.pilots, self.result, self.verdict
        _credit(state, claim, +1)

    def words(self, state: State) -> str:
        return f"Claim #{self.claim} is now {claim_in_words(state, self)}{because(self.reason)}"
