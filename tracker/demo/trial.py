"""Trying a theatre: many whole wars in memory, to see how long they last and who wins."""

import statistics
from collections.abc import Callable, Iterator, Sequence
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from tracker.core.commands.beginning import BeginCampaign, preset
from tracker.core.log.line import FORMAT
from tracker.core.sandbox import Sandbox
from tracker.core.state import State
from tracker.demo.war import one_mission
from tracker.squadron.pilots.quality import Quality
from tracker.squadron.pilots.recruits import unused_names
from tracker.squadron.pilots.successors import NamePilot, lost_pilot
from tracker.war.beginning import PRESET, BeginWar
from tracker.war.epilogue import sorties_of_the_war
from tracker.war.model import War, the_theatre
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


def play_to_the_end(begin: BeginWar, seed: int, postings: Sequence[BeginWar] = ()) -> State:
    """The war, and then each of those to which the squadron is posted."""
    sandbox = war_in_memory(begin, seed)
    state = sandbox.state
    for posting in (None, *postings):
        if posting:
            sandbox.execute(posting)
        while not state.get(War).ending:
            for command in chain(one_mission(state), _new_pilots(state, begin)):
                sandbox.execute_unchecked(command)
    return state


def _new_pilots(state: State, begin: BeginWar) -> Iterator[NamePilot]:
    """Each player who has lost her pilot names a recruit."""
    for player in begin.players:
        if lost_pilot(state, player):
            yield NamePilot(player, next(unused_names(state, nation_of(the_theatre(state).home))))


def _seats_filled(state: State) -> int:
    """Over all missions, how many different players flew each."""
    return sum(len({f.player for f in s.flights if f.player}) for s in sorties_of_the_war(state))


def trial(
    begin: BeginWar,
    seeds: int,
    progress: Callable[[int, int], None] | None = None,
    postings: Sequence[BeginWar] = (),
) -> Trial:
    """Play the seeds from 1 up. With `postings`, only the last war of each is counted."""
    wars = []
    for seed in range(1, seeds + 1):
        state = play_to_the_end(begin, seed, postings)
        war, filled = state.get(War), _seats_filled(state)
        assert war.ending
        missions = len(war.mission_numbers)
        wars.append(
            WarPlayed(seed, war.ending.result, war.ending.title, missions, war.score, filled)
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
