"""Losses: an aircraft is brought down, and those who did it get the credit. For every game."""

from collections.abc import Mapping

from tracker.core.command import Events
from tracker.core.event import AircraftId, Event
from tracker.core.names import name_of
from tracker.core.phrasing import counted
from tracker.core.rulebook import Switch
from tracker.core.state import State
from tracker.squadron.model.claim import Claim, ClaimJudged, ClaimMade
from tracker.squadron.model.sortie import (
    Flight,
    Ground,
    Sortie,
    flight_of,
    ground_words,
    sortie_under_way,
)
from tracker.squadron.model.sortie_events import AircraftDowned

SHARING = Switch(
    "shared-victories",
    ("fractions", "whole"),
    "H",
    "Shooters share a victory equally, or it goes whole to the one who did the most harm.",
)

# What a loss can be put down to, by its lasting key. One that no game traced counts as gunfire.
LOSS_CAUSES = {
    "gunfire": "gunfire",
    "airframe": "damage to the airframe",
    "wing": "a lost wing",
    "fire": "fire",
    "pilot": "the pilot's wounds or exhaustion",
    "oil": "an oil leak",
    "fuel": "a fuel leak",
    "flak": "flak",
    "dive": "a dive",
    "straggler": "straggling",
    "landing": "a bad landing",
    "abandoned": "the pilot's own choice",
}


class LossTraced(Event, frozen=True):
    """A loss is put down to one of the `LOSS_CAUSES`."""

    owned_by = "aircraft"
    category = "routine"

    aircraft: AircraftId
    lost_to: str
    cause: int | None

    def fold(self, state: State) -> None:
        flight_of(state, self.aircraft).lost_to = self.lost_to

    def words(self, state: State) -> str:
        why = LOSS_CAUSES.get(self.lost_to, self.lost_to)
        return f"{name_of(state, self.aircraft)}'s loss is put down to {why}"


class CameDown(Event, frozen=True):
    """Where an aircraft was lost. It has `miles_from_base` if that was on the way home."""

    owned_by = "aircraft"
    category = "fate"

    aircraft: AircraftId
    over: Ground
    miles_from_base: int | None
    ditched: bool
    cause: int | None

    def fold(self, state: State) -> None:
        flight = flight_of(state, self.aircraft)
        flight.came_down_on = None if self.miles_from_base is None else self.over
        flight.ditched = self.ditched

    def words(self, state: State) -> str:
        place = f"{'in' if self.over == 'sea' else 'on'} {ground_words(self.over)}"
        miles = self.miles_from_base
        short = f", {counted(miles, 'mile')} from base" if miles else ""
        dinghy = ", with time to launch the dinghy" if self.ditched else ""
        return f"{name_of(state, self.aircraft)} comes down {place}{short}{dinghy}"


def bring_down(
    state: State,
    flight: Flight,
    how: str,
    *,
    harm: Mapping[int, int],
    cause: int | None,
    wrecked: bool = True,
    seen: bool = True,
) -> Events:
    """`harm` maps each shooter who caused the loss to how much damage that shooter did.

    A loss that they have not `seen` is only a probable, until the GM judges it.
    """
    sortie = sortie_under_way(state)
    yield AircraftDowned(flight.aircraft, flight.pilot, how, wrecked, tuple(harm), cause)
    if not (pilots := claimants(state, sortie, flight, harm)):
        return
    victim, downed = flight.aircraft, state.seq
    earlier = claim_against(state, sortie, victim)
    if not seen:
        if not earlier:
            yield ClaimMade(pilots, victim, sortie.id, "probable", "open", downed)
    elif earlier:
        yield ClaimJudged(
            pilots=pilots,
            victim=victim,
            claim=earlier.id,
            result="destroyed",
            verdict="confirmed",
            reason=None,
            cause=downed,
        )
    else:
        yield ClaimMade(pilots, victim, sortie.id, "destroyed", "confirmed", downed)


def claimants(
    state: State, sortie: Sortie, victim: Flight, harm: Mapping[int, int]
) -> tuple[int, ...]:
    foes = [id for id in harm if (theirs := sortie.flight_of(id)) and theirs.camp != victim.camp]
    if foes and SHARING.of(state) == "whole":
        return (max(foes, key=harm.__getitem__),)
    return tuple(foes)


def claim_against(state: State, sortie: Sortie, victim: int) -> Claim | None:
    claims = (state.get(Claim, id) for id in sortie.claims)
    return next((claim for claim in claims if claim.victim == victim), None)
