"""Campaigns of real play, of a chosen length, that all end in the same fight."""

import shutil
import sys
import time
from contextlib import contextmanager

from tests.shell import Shell
from tracker.campaign import Campaign
from tracker.demo.playing import begin, fly_sorties

PAIRS = (("Quill", "Zander"), ("Yeats", "Xaver"), ("Usborne", "Ypsen"))


def grown(folder, sizes):
    """A file for each size: the demo's sorties, flown until the log is about that long.

    Files from an earlier run in the same folder are used again.
    """
    paths = {size: folder / f"{size}.db" for size in sizes}
    if all(path.exists() for path in paths.values()):
        return paths
    growing = folder / "growing.db"
    growing.unlink(missing_ok=True)
    start = time.perf_counter()
    with begin(growing, "benchmark") as campaign:
        sorties = fly_sorties(campaign, sys.maxsize)
        for size in sorted(sizes):
            while campaign.checkpoint().seq < size:
                next(sorties)
            shutil.copy(growing, paths[size])
            print(f"Played {size:,} events in {time.perf_counter() - start:.0f} s", file=sys.stderr)
    growing.unlink()
    return paths


@contextmanager
def mid_fight(path):
    """A copy in which three pairs have flown one sortie, and are a round into the next."""
    copy = path.with_suffix(".fight.db")
    shutil.copy(path, copy)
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
    lines += [*fight, *[f"round{dice}"] * 10, "sortie end", *fight, f"round{dice}"]
    try:
        for line in lines:
            on(copy, line)
        yield copy
    finally:
        copy.unlink()


def on(path, line):
    """Run a command line in this process."""
    return Shell().run(f"--campaign '{path}' {line}")


def length(path):
    with Campaign.open(path) as campaign:
        return campaign.checkpoint().seq
