"""The campaigns that are measured: the demo's, and one against stock enemies."""

import sys
import time
from contextlib import contextmanager
from math import log

from tests.shell import Shell, transplant
from tracker import api
from tracker.api import commands
from tracker.campaign import Campaign
from tracker.demo.playing import begin, fly_sorties

PAIRS = (("Quill", "Zander"), ("Yeats", "Xaver"), ("Usborne", "Ypsen"))
USUAL_SORTIES = 250


def grown(folder, sizes):
    """For each number of sorties, a file of the demo played that far.

    Files from an earlier run in the same folder are used again.
    """

    def play(path):
        with begin(path, "benchmark") as campaign:
            yield from fly_sorties(campaign, max(sizes))

    return _copied_on_the_way(folder, "demo", sizes, play)


def against_stock(folder, sizes):
    """The same, where each sortie meets two new enemies and all come home, so that none is gone."""

    def play(path):
        on(path, "init Stock --date 1940-07-10 --seed benchmark")
        for name, _ in PAIRS:
            on(path, f"pilot add {name} --side RAF")
            on(path, f"aircraft add {name}-1 --type spitfire-1 --side RAF")
        with Campaign.open(path) as campaign:
            state, catalogue = campaign.state(), api.Catalogue()
            ours = [
                api.Assignment(api.aircraft_id(state, f"{name}-1"), (api.pilot_id(state, name),))
                for name, _ in PAIRS[:2]
            ]
            for number in range(1, max(sizes) + 1):
                with campaign.transaction() as table:
                    enemy = commands.AddFlights(catalogue.flights(table.state, "2xbf-109e"))
                    table.execute(enemy)
                    flights = (*ours, *enemy.assignments(table.state))
                    table.execute(commands.StartSortie(api.Briefing("Patrol"), flights))
                    table.execute(commands.EndSortie())
                yield number

    return _copied_on_the_way(folder, "stock", sizes, play)


def _copied_on_the_way(folder, name, sizes, play):
    paths = {size: folder / f"{name}-{size}.db" for size in sorted(sizes)}
    if all(path.exists() for path in paths.values()):
        return paths
    growing, start = folder / "growing.db", time.perf_counter()
    growing.unlink(missing_ok=True)
    for number in play(growing):
        if number in paths:
            transplant(growing, paths[number])
            taken = time.perf_counter() - start
            print(f"Played {number:,} {name} sorties in {taken:.0f} s", file=sys.stderr)
    growing.unlink()
    return paths


def usual(paths):
    """The size that is nearest to a long real campaign's."""
    return min(paths, key=lambda size: abs(log(size / USUAL_SORTIES)))


@contextmanager
def copy_of(path):
    copy = path.with_suffix(".copy.db")
    transplant(path, copy)
    try:
        yield copy
    finally:
        copy.unlink()


@contextmanager
def mid_fight(path):
    with copy_of(path) as copy:
        start_a_fight(copy)
        yield copy


def start_a_fight(place):
    """Three pairs fly one sortie, and a round of the next."""
    fly = "".join(f" --fly {name}:{name}-1" for pair in PAIRS for name in pair)
    lines = []
    for pair in PAIRS:
        for name, side, type in zip(
            pair, ("RAF", "Luftwaffe"), ("spitfire-1", "bf-109e"), strict=True
        ):
            lines.append(f"pilot add {name} --side {side}")
            lines.append(f"aircraft add {name}-1 --type {type} --side {side}")
    # The same dice in every campaign, so that each has the same events to tell.
    dice = "".join(
        f" --dice {name}.piloting=10 --dice {name}.tactics=10" for pair in PAIRS for name in pair
    )
    fight = [f"sortie start Trial{fly}", *(f"engage {one} {other}" for one, other in PAIRS)]
    for line in *lines, *fight, *[f"round{dice}"] * 10, "sortie end", *fight, f"round{dice}":
        on(place, line)


def on(place, line):
    """Run a command line in this process."""
    return Shell().run(f"--campaign '{place}' {line}")


def length(place):
    with Campaign.open(place) as campaign:
        return campaign.checkpoint().seq
