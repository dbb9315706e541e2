"""One playing of a match-up, by standing orders."""

from collections.abc import Iterable
from dataclasses import dataclass

from tracker.core.command import Command
from tracker.core.decide import declared_order, play
from tracker.core.dice.faces import SimulatedFaces
from tracker.core.errors import Refused
from tracker.core.sandbox import RecallingSandbox, Sandbox
from tracker.core.state import State
from tracker.odds.matchup import MatchUp
from tracker.squadron.game import game_called
from tracker.squadron.model.pilot import Pilot, Status
from tracker.squadron.model.raid import raids_in
from tracker.squadron.model.sortie import Camp, Sortie, flight_of, sortie_under_way
from tracker.squadron.pilots.luck import advised_luck
from tracker.squadron.sorties.flying import EndSortie


@dataclass(frozen=True)
class Fate:
    """What became of one flight. It `escaped` if it left the fight without being brought down.

    `lost_to` is a key of `LOSS_CAUSES`, and empty unless it was downed.
    """

    camp: Camp
    downed: bool
    escaped: bool
    crew: tuple[Status, ...]
    lost_to: str


@dataclass(frozen=True)
class Run:
    """The outcome of one simulated sortie.

    `rounds` are those played in this run. `raids` says whether a camp's bombers got through.
    """

    fates: tuple[Fate, ...]
    rounds: int
    met: bool
    first_attacker: Camp | None
    raids: dict[Camp, bool]

    def losses(self, camp: Camp) -> int:
        return sum(fate.downed for fate in self.fates if fate.camp == camp)

    @property
    def winner(self) -> Camp | None:
        """The side that lost fewer aircraft."""
        home, enemy = self.losses("home"), self.losses("enemy")
        return None if home == enemy else "home" if home < enemy else "enemy"


class Trial:
    """A copy of the campaign to play on, in which the `crews` call on Luck as `auto` would.

    Luck puts subjects back as they were, so one that was read before a command may be out of date.
    """

    def __init__(self, state: State, crews: Iterable[int], seed: str) -> None:
        self._lucky = any(state.get(Pilot, member).luck != "none" for member in crews)
        self._sandbox = (RecallingSandbox if self._lucky else Sandbox)(state, seed)
        self.state = self._sandbox.state

    def carry_out(self, command: Command) -> None:
        self._sandbox.execute_unchecked(command)
        while self._lucky and (luck := advised_luck(self.state)):
            self._sandbox.execute_unchecked(luck)


def play_once(start: MatchUp, seed: str) -> Run:
    crews = (member for flight in start.sortie.flights for member in flight.crew)
    trial = Trial(start.state, crews, seed)
    state = trial.state
    if start.take_off:
        trial.carry_out(start.take_off)
    sortie = sortie_under_way(state)
    system, rounds_before = game_called(sortie.system), sortie.rounds
    if declared := declared_order(state):
        play(state, declared, SimulatedFaces(f"{seed}:declared"))
    first: Camp | None = None
    while True:
        if first is None and (pairings := system.engagements(state)):
            first = flight_of(state, pairings[0].attacker).camp
        if not (command := system.by_standing_orders(state)):
            break
        trial.carry_out(command)
    if any(option.kind == "result" for option in system.options(state)):
        raise Refused(
            f"The {system.name} rules leave results to the GM, so they have no odds: choose"
            " aircraft of other rules."
        )
    statuses = [flight.status for flight in sortie_under_way(state).flights]
    # Some who came down alive are only found to be dead at the debrief.
    trial.carry_out(EndSortie())
    sortie = state.get(Sortie, sortie.id)
    fates = tuple(
        Fate(
            camp=flight.camp,
            downed=flight.status == "downed",
            escaped=status == "left" and flight.status != "downed",
            crew=tuple(state.get(Pilot, member).status for member in flight.crew),
            lost_to=system.loss_cause(flight) if flight.status == "downed" else "",
        )
        for flight, status in zip(sortie.flights, statuses, strict=True)
    )
    met = bool(first or sortie.rounds or any(fate.downed for fate in fates))
    camps = {flight.side: flight.camp for flight in sortie.flights}
    raids = {camps[raid.side]: raid.got_through for raid in raids_in(state, sortie.id)}
    return Run(fates, sortie.rounds - rounds_before, met, first, raids)
