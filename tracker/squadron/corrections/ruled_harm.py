"""Who did the harm, once a ruling has changed a burst. Claims and shares of a victory follow it."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from tracker.core.command import Events
from tracker.core.event import AircraftId, Event, PilotId
from tracker.core.names import name_of, surname_of
from tracker.core.state import State
from tracker.squadron.corrections.fields import Why
from tracker.squadron.game import game_called
from tracker.squadron.model.claim import ClaimJudged
from tracker.squadron.model.sortie import Sortie
from tracker.squadron.sorties.claims import claim_the_rest
from tracker.squadron.sorties.losses import claim_against, claimants


class RuledHarm(Struct, frozen=True, forbid_unknown_fields=True):
    """So many more `points` of an aircraft's damage in a sortie are the shooter's, or fewer."""

    sortie: int
    aircraft: AircraftId
    shooter: PilotId
    points: int


class HarmReassessed(Event, frozen=True):
    sortie: int
    aircraft: AircraftId
    shooter: PilotId
    points: int
    cause: int

    owned_by = "aircraft"
    category = "routine"

    def fold(self, state: State) -> None:
        harm = _harm_to(state, self.sortie, self.aircraft)
        harm[self.shooter] = harm.get(self.shooter, 0) + self.points
        if harm[self.shooter] <= 0:
            del harm[self.shooter]

    def words(self, state: State) -> str:
        change = f"{abs(self.points)} {'more' if self.points > 0 else 'less'}"
        whose = f"{name_of(state, self.aircraft)}'s damage is {surname_of(state, self.shooter)}'s"
        return f"{change} of {whose}"


def harm_between(real: State, supposed: State, sortie: int | None) -> Iterator[RuledHarm]:
    """How one playing of a command differs from another."""
    for flight in real.get(Sortie, sortie).flights if sortie else ():
        assert sortie is not None
        was, now = (_harm_to(each, sortie, flight.aircraft) for each in (real, supposed))
        for shooter in was | now:
            if points := now.get(shooter, 0) - was.get(shooter, 0):
                yield RuledHarm(sortie, flight.aircraft, shooter, points)


def reassess(state: State, ruled: Iterable[RuledHarm], why: Why) -> Events:
    """After the landing, a claim on an aircraft that got home is made, shared anew or denied."""
    for each in ruled:
        yield HarmReassessed(each.sortie, each.aircraft, each.shooter, each.points, why.cause)
        sortie = state.get(Sortie, each.sortie)
        victim, claim = sortie.flight_of(each.aircraft), claim_against(state, sortie, each.aircraft)
        if not (sortie.ended and victim) or victim.status == "downed":
            continue
        pilots = claimants(state, sortie, victim, _harm_to(state, sortie.id, each.aircraft))
        if claim is None:
            yield from claim_the_rest(state, sortie)
        elif pilots and (pilots != claim.pilots or claim.verdict == "denied"):
            verdict = "open" if claim.verdict == "denied" else claim.verdict
            result = "damaged" if claim.result == "destroyed" else claim.result
            yield ClaimJudged(pilots, claim.victim, claim.id, result, verdict, *why)
        elif not pilots and claim.verdict != "denied":
            yield ClaimJudged(claim.pilots, claim.victim, claim.id, claim.result, "denied", *why)


def _harm_to(state: State, sortie: int, aircraft: int) -> dict[int, int]:
    flown = state.get(Sortie, sortie)
    return game_called(flown.system).harm_to(state, flown, aircraft)
