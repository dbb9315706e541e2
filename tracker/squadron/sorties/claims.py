"""Making and judging claims. A sortie holds one claim at most for each victim."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta

from tracker.core.ask import Ask, Override
from tracker.core.command import Command, Events, Run, unless_overridden
from tracker.core.dice.rolling import Dice
from tracker.core.errors import NothingToDo, Refused
from tracker.core.event import AircraftId, PilotId
from tracker.core.remedy import Draft, Give
from tracker.core.state import State
from tracker.squadron.aircraft.condition import is_down_to
from tracker.squadron.calendar.house_rules import house_rules
from tracker.squadron.game import game_called
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.claim import Claim, ClaimJudged, ClaimMade, Result, Verdict
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sortie import Flight, Sortie, SortieId
from tracker.squadron.sorties.amending import amending, fall_follows_claim
from tracker.squadron.sorties.losses import SHARING, claim_against, claimants

Claimants = Annotated[tuple[PilotId, ...], Meta(min_length=1, max_length=100)]


class MakeClaim(Command, frozen=True):
    """Claim an enemy aircraft, for one pilot or several.

    The claim stays open until the GM judges it.
    """

    verb = "claim add"
    title = "Add a claim"
    noun = "new claim"
    button = "Add"
    conduct = "play"

    sortie: Annotated[SortieId, Ask(flag="--sortie")]
    pilots: Annotated[Claimants, Ask(label="Claimed by", flag="WHO")]
    victim: AircraftId
    outcome: Annotated[Result, Ask("As claimed.", flag="--result")] = "destroyed"
    reason: Override = None

    @classmethod
    def sortie_concerned(cls, state: State, settled: Mapping[str, Any]) -> int:
        return state.get(Sortie, settled.get("sortie", 0)).id

    def decide(self, state: State, dice: Dice) -> Events:
        sortie = state.get(Sortie, self.sortie)
        victim = _victim(state, sortie, self.victim)
        if earlier := claim_against(state, sortie, self.victim):
            raise Refused(
                f"Claim #{earlier.id} is against that aircraft already",
                Run("share or change it", Draft(JudgeClaim.verb, {"claim": earlier.id})),
            )
        yield from check_claimants(state, sortie, self.pilots, victim, self.reason)
        made = ClaimMade(self.pilots, self.victim, sortie.id, self.outcome, "open", None)
        yield from _with_what_follows(state, sortie, made)


class JudgeClaim(Command, frozen=True):
    verb = "claim judge"
    line = "claim confirm"
    title = "Judge the claim"
    noun = "verdict on a claim"
    button = "Judge"
    conduct = "play"

    claim: int
    pilots: Annotated[Claimants, Ask(label="Shared by")]
    outcome: Result
    verdict: Verdict
    reason: Override = None

    @classmethod
    def prefilled(cls, state: State, settled: Mapping[str, Any]) -> Mapping[str, Any]:
        claim = state.get(Claim, settled.get("claim", 0))
        return {"pilots": claim.pilots, "outcome": claim.result, "verdict": claim.verdict}

    @classmethod
    def sortie_concerned(cls, state: State, settled: Mapping[str, Any]) -> int:
        return state.get(Claim, settled.get("claim", 0)).sortie

    def decide(self, state: State, dice: Dice) -> Events:
        claim = state.get(Claim, self.claim)
        sortie = state.get(Sortie, claim.sortie)
        victim = _victim(state, sortie, claim.victim)
        if (self.pilots, self.outcome, self.verdict) == (claim.pilots, claim.result, claim.verdict):
            raise NothingToDo(f"Claim #{claim.id} is {claim.verdict} already.")
        if self.pilots != claim.pilots:
            yield from check_claimants(state, sortie, self.pilots, victim, self.reason)
        fell = victim.status == "downed" or fall_follows_claim(state, sortie, victim)
        if (self.outcome, self.verdict) == ("destroyed", "confirmed") and not fell:
            name = state.get(Aircraft, claim.victim).name
            yield from unless_overridden(f"The log does not show {name} going down", self.reason)
        judged = ClaimJudged(
            pilots=self.pilots,
            victim=claim.victim,
            claim=claim.id,
            result=self.outcome,
            verdict=self.verdict,
            reason=self.reason,
            cause=None,
        )
        yield from _with_what_follows(state, sortie, judged)


def _with_what_follows(state: State, sortie: Sortie, word: ClaimMade | ClaimJudged) -> Events:
    """Only on paper does anything else rest on a claim."""
    return amending(state, [sortie.id] if sortie.recorded else [], iter([word]))


def claim_the_rest(state: State, sortie: Sortie) -> Events:
    """H: an enemy that was hit, and is not claimed yet, gives an open claim."""
    for id, harm in game_called(sortie.system).harm_done(state, sortie).items():
        flight = _victim(state, sortie, id)
        pilots = claimants(state, sortie, flight, harm)
        if pilots and not claim_against(state, sortie, id):
            yield ClaimMade(pilots, id, sortie.id, _looks(state, flight), "open", flight.out_event)


def _looks(state: State, flight: Flight) -> Result:
    if flight.status == "downed":
        return "probable" if flight.came_down_on else "destroyed"
    aircraft, limit = state.get(Aircraft, flight.aircraft), house_rules(state).probable_at
    return "probable" if is_down_to(state, aircraft, limit) else "damaged"


def _victim(state: State, sortie: Sortie, id: int) -> Flight:
    aircraft, flight = state.get(Aircraft, id), sortie.flight_of(id)
    if flight is None:
        raise Refused(
            f"{aircraft.name} did not fly in sortie {sortie.number}",
            Give("sortie", words="check {}"),
        )
    return flight


def check_claimants(
    state: State, sortie: Sortie, pilots: tuple[int, ...], victim: Flight, reason: str | None
) -> Events:
    for pilot in (state.get(Pilot, id) for id in pilots):
        flight = sortie.flight_of(pilot.id)
        if flight is None:
            raise Refused(
                f"{pilot.name} did not fly in sortie {sortie.number}",
                Give("sortie", words="check {}"),
            )
        if flight.camp == victim.camp:
            raise Refused(f"{pilot.name} flew on the victim's own side: choose one of its enemies.")
        if pilots.count(pilot.id) > 1:
            raise Refused(f"{pilot.name} is named twice: name each pilot once.")
    if len(pilots) > 1 and SHARING.of(state) == "whole":
        yield from unless_overridden("A claim goes whole to one pilot", reason)
