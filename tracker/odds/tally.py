"""Adding many runs up into odds."""

import statistics
from collections import Counter
from collections.abc import Callable, Sequence

from msgspec import Struct

from tracker.core.commands.beginning import PRESETS
from tracker.core.errors import Refused
from tracker.core.names import name_of
from tracker.core.phrasing import listed
from tracker.core.rulebook import SWITCHES
from tracker.core.state import State
from tracker.odds.estimate import Estimate, chance, mean
from tracker.odds.matchup import MatchUp
from tracker.odds.run import Run
from tracker.odds.workers import MOST_JOBS, play_all
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.sortie import Camp, Flight
from tracker.squadron.sorties.losses import LOSS_CAUSES

RUNS = 1_000
MOST_RUNS = 100_000


class FlightOdds(Struct, frozen=True):
    """One flight's chances.

    `killed` and `missing`, which includes capture, are the chances for the one who flies it.
    """

    pilot: str
    aircraft: str
    type: str
    downed: Estimate
    escapes: Estimate
    killed: Estimate
    missing: Estimate


class SideOdds(Struct, frozen=True):
    """One side's chances.

    `any_death` is the chance that anyone aboard dies. `losses` is a mean number of aircraft.
    `quality` and `orders` are what was supposed of its pilots, if anything.
    """

    side: str
    wins: Estimate
    any_death: Estimate
    losses: Estimate | None
    raid_gets_through: Estimate | None
    flights: list[FlightOdds]
    loss_causes: dict[str, float]
    quality: str | None
    orders: dict[str, str]


class Odds(Struct, frozen=True):
    """The two sides' wins, `even`, `escapes` and `no_contact` add up to 1.

    The length is that of the runs with contact, and `first_attacker_wins` is a share of the runs
    that someone won. `preset` is None when the switches fit none. `loss_causes` has each
    cause's share of the `losses_counted` in all the runs.
    """

    runs: int
    seed: str
    preset: str | None
    switches: dict[str, str]
    under_way: bool
    home: SideOdds
    enemy: SideOdds
    even: Estimate
    escapes: Estimate
    no_contact: Estimate
    first_attacker_wins: Estimate | None
    mean_rounds: Estimate | None
    median_rounds: float | None
    over: str
    distance: int | None
    enemy_distance: int | None
    losses_counted: int
    loss_causes: dict[str, float]


def odds_of(
    start: MatchUp,
    runs: int = RUNS,
    seed: str = "0",
    progress: Callable[[int, int], None] | None = None,
    *,
    jobs: int | None = None,
) -> Odds:
    """The same match-up and seed give the same odds, however many processes (`jobs`) play them.

    `progress` is called with (done, total).
    """
    if not 1 <= runs <= MOST_RUNS:
        raise Refused(f"The odds take from 1 to {MOST_RUNS:,} runs: choose a number in between.")
    if jobs is not None and not 1 <= jobs <= MOST_JOBS:
        raise Refused(f"The odds take from 1 to {MOST_JOBS} processes: choose a number in between.")
    seed = seed.encode(errors="replace").decode()
    played = []
    for run in play_all(start, [f"{seed}:{number}" for number in range(1, runs + 1)], jobs):
        played.append(run)
        if progress:
            progress(len(played), runs)
    switches = {name: switch.of(start.state) for name, switch in SWITCHES.items()}
    lengths = [run.rounds for run in played if run.met]
    pounces = [r.winner == r.first_attacker for r in played if r.winner and r.first_attacker]
    return Odds(
        runs=runs,
        seed=seed,
        preset=_preset_of(switches),
        switches=switches,
        under_way=start.take_off is None,
        home=_side(start, played, "home"),
        enemy=_side(start, played, "enemy"),
        even=chance(run.losses("home") and not run.winner for run in played),
        escapes=chance(run.met and not any(f.downed for f in run.fates) for run in played),
        no_contact=chance(not run.met for run in played),
        first_attacker_wins=chance(pounces) if pounces else None,
        mean_rounds=mean(lengths),
        median_rounds=float(statistics.median(lengths)) if lengths else None,
        over=start.sortie.briefing.over,
        distance=start.sortie.briefing.distance,
        enemy_distance=start.sortie.briefing.enemy_distance,
        losses_counted=sum(fate.downed for run in played for fate in run.fates),
        loss_causes=_loss_causes(played, "home", "enemy"),
    )


def _preset_of(switches: dict[str, str]) -> str | None:
    return next((name for name, each in PRESETS.items() if each.items() <= switches.items()), None)


def _loss_causes(played: Sequence[Run], *camps: Camp) -> dict[str, float]:
    """Every cause is there, so that a script need not ask whether it is."""
    lost = Counter(f.lost_to for run in played for f in run.fates if f.downed and f.camp in camps)
    return {cause: round(lost[cause] / max(lost.total(), 1), 4) for cause in LOSS_CAUSES}


def _side(start: MatchUp, played: Sequence[Run], camp: Camp) -> SideOdds:
    flights = {n: f for n, f in enumerate(start.sortie.flights) if f.camp == camp}
    raids = [run.raids[camp] for run in played if camp in run.raids]
    return SideOdds(
        side=listed(dict.fromkeys(flight.side for flight in flights.values())),
        wins=chance(run.winner == camp for run in played),
        any_death=chance(any("killed" in run.fates[n].crew for n in flights) for run in played),
        losses=mean([run.losses(camp) for run in played]),
        raid_gets_through=chance(raids) if raids else None,
        flights=[_flight(start.state, flight, played, n) for n, flight in flights.items()],
        loss_causes=_loss_causes(played, camp),
        quality=start.supposed[camp].quality,
        orders=dict(start.supposed[camp].orders),
    )


def _flight(state: State, flight: Flight, played: Sequence[Run], index: int) -> FlightOdds:
    aircraft, fates = state.get(Aircraft, flight.aircraft), [run.fates[index] for run in played]
    return FlightOdds(
        pilot=name_of(state, flight.pilot),
        aircraft=aircraft.name,
        type=aircraft.type,
        downed=chance(fate.downed for fate in fates),
        escapes=chance(fate.escaped for fate in fates),
        killed=chance(fate.crew[0] == "killed" for fate in fates),
        missing=chance(fate.crew[0] in ("missing", "captured") for fate in fates),
    )
