"""The odds of the mission that waits, from flying it many times against its true enemy."""

from collections.abc import Callable

from msgspec import Struct

from tracker.core.errors import Refused
from tracker.core.state import State
from tracker.odds.estimate import Estimate, chance, mean
from tracker.odds.run import Trial
from tracker.squadron.game import game_called
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sortie import Sortie, sortie_under_way
from tracker.squadron.sorties.flying import EndSortie
from tracker.war.flying import FlyMission
from tracker.war.mission import Mission, waiting_mission

RUNS = 100
MOST_RUNS = 10_000


class MissionOdds(Struct, frozen=True):
    """`pilot_lost` is the chance that one of the squadron is killed, captured or missing."""

    runs: int
    achieved: Estimate
    pilot_lost: Estimate
    our_losses: Estimate | None
    enemy_losses: Estimate | None

    @property
    def rows(self) -> list[tuple[str, str, str]]:
        """Each figure's name, its estimate and its 95% interval."""
        chances = {"The objective is achieved": self.achieved, "A pilot is lost": self.pilot_lost}
        means = {"Our aircraft down": self.our_losses, "Enemy aircraft down": self.enemy_losses}
        return [
            *((k, f"{e.value:.0%}", f"{e.low:.0%} to {e.high:.0%}") for k, e in chances.items()),
            *((k, f"{e.value:.1f}", f"{e.low:.1f} to {e.high:.1f}") for k, e in means.items() if e),
        ]


def mission_odds(
    state: State,
    take_off: FlyMission | None = None,
    runs: int = RUNS,
    progress: Callable[[int, int], None] | None = None,
) -> MissionOdds:
    """By standing orders, with the proposed flights unless `take_off` names others."""
    if not 1 <= runs <= MOST_RUNS:
        raise Refused(f"The odds take 1 to {MOST_RUNS:,} runs, not {runs:,}.")
    number, take_off = waiting_mission(state).id, (take_off or FlyMission()).resolved(state)
    crews = [id for flight in take_off.flights for id in flight.crew]
    achieved, pilot_lost, ours, theirs = [], [], [], []
    for run in range(runs):
        trial = Trial(state, crews, f"mission:{run}")
        trial.carry_out(take_off)
        after, sortie = trial.state, sortie_under_way(trial.state)
        while command := game_called(sortie.system).by_standing_orders(after):
            trial.carry_out(command)
        trial.carry_out(EndSortie())
        flights = after.get(Sortie, sortie.id).flights
        downed = [flight for flight in flights if flight.status == "downed"]
        achieved.append(after.get(Mission, number).verdict == "achieved")
        pilot_lost.append(any(not after.get(Pilot, id).serving for id in crews))
        ours.append(sum(flight.pilot in crews for flight in downed))
        theirs.append(sum(flight.camp == "enemy" for flight in downed))
        if progress:
            progress(run + 1, runs)
    return MissionOdds(runs, chance(achieved), chance(pilot_lost), mean(ours), mean(theirs))
