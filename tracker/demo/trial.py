"""Trying a theatre: many whole wars in memory, to see how long they last and who wins."""

import statistics
from collections.abc import Callable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from tracker.core.commands.beginning import BeginCampaign, preset
from tracker.core.log.line import FORMAT
from tracker.core.sandbox import Sandbox
from tracker.core.state import State
from tracker.demo.war import one_mission
from tracker.squadron.model.sortie import Sortie
from tracker.squadron.pilots.quality import Quality
from tracker.squadron.pilots.recruits import unused_names
from tracker.squadron.pilots.successors import NamePilot, lost_pilot
from tracker.war.beginning import PRESET, BeginWar
from tracker.war.mission import Mission
from tracker.war.model import War
from tracker.war.people import nation_of
from tracker.war.theatre import Result


class WarPlayed(Struct, frozen=True):
    seed: int
    ending: Result
    title: str
    missions: int
    score: int
    seats_filled: int


class Trial(Struct, frozen=True):
    """How many wars came to each result, and each war. Each mission owes each player a seat."""

    victory: int
    draw: int
    defeat: int
    fewest_missions: int
    most_missions: int
    median_score: int
    players: int
    seats: int
    seats_filled: int
    wars: list[WarPlayed]


def with_pilots(begin: BeginWar, quality: Quality | None) -> BeginWar:
    """The same war for a squadron whose pilots, and their replacements, are all of one quality."""
    if quality is None:
        return begin
    squadron = begin.theatre.squadron
    alike = replace(squadron, pilots={quality: sum(squadron.pilots.values())}, recruits=quality)
    return replace(begin, theatre=replace(begin.theatre, squadron=alike))


def with_players(begin: BeginWar, count: int) -> BeginWar:
    """The same war for so many players, who are never away."""
    return replace(begin, players=tuple(f"Player {n + 1}" for n in range(count)))


def war_in_memory(begin: BeginWar, seed: int | str) -> Sandbox:
    """A new campaign that has taken on the theatre, with simulated dice."""
    sandbox, theatre = Sandbox(seed=seed), begin.theatre
    day = theatre.first_day
    sandbox.execute_unchecked(
        BeginCampaign(FORMAT, "trial", theatre.title, day, seeded=True, switches=preset(PRESET))
    )
    sandbox.execute_unchecked(begin)
    return sandbox


def play_to_the_end(begin: BeginWar, seed: int) -> State:
    sandbox = war_in_memory(begin, seed)
    while not sandbox.state.get(War).ending:
        for command in one_mission(sandbox.state):
            sandbox.execute_unchecked(command)
        for command in _new_pilots(sandbox.state, begin):
            sandbox.execute_unchecked(command)
    return sandbox.state


def _new_pilots(state: State, begin: BeginWar) -> Iterator[NamePilot]:
    """Each player who has lost her pilot names a recruit."""
    for player in begin.players:
        if lost_pilot(state, player):
            yield NamePilot(player, next(unused_names(state, nation_of(begin.theatre.home))))


def _seats_filled(state: State) -> int:
    """Over all missions, how many different players flew each."""
    sorties = (state.get(Sortie, each.sortie) for each in state.all(Mission) if each.sortie)
    return sum(len({f.player for f in sortie.flights if f.player}) for sortie in sorties)


def trial(begin: BeginWar, seeds: int, progress: Callable[[int, int], None] | None = None) -> Trial:
    """Play the seeds from 1 up."""
    wars = []
    for seed in range(1, seeds + 1):
        state = play_to_the_end(begin, seed)
        war, filled = state.get(War), _seats_filled(state)
        assert war.ending
        wars.append(
            WarPlayed(seed, war.ending.result, war.ending.title, war.missions, war.score, filled)
        )
        if progress:
            progress(seed, seeds)
    endings, lengths = [each.ending for each in wars], [each.missions for each in wars]
    return Trial(
        victory=endings.count("victory"),
        draw=endings.count("draw"),
        defeat=endings.count("defeat"),
        fewest_missions=min(lengths),
        most_missions=max(lengths),
        median_score=statistics.median_low(each.score for each in wars),
        players=len(begin.players),
        seats=len(begin.players) * sum(lengths),
        seats_filled=sum(each.seats_filled for each in wars),
        wars=wars,
    )
