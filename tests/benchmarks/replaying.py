"""Replay and `rebuild`, beside the `eventsourcing` library on the same events.

Each is timed in a process of its own, which runs this module, so that no side works in the other's
heap. They take turns, and each turn gives one ratio.
"""

import json
import sqlite3
import sys
import time
from contextlib import closing
from itertools import islice
from statistics import median

from tests.benchmarks import timing
from tests.benchmarks.timing import Figure, python

# The library is quicker on many short aggregates than on one long one, so it is given those.
EVENTS_EACH = 1_000
# A process repeats a short log until it has read so many events, and gives the median.
_EVENTS_TIMED = 100_000
_TARGETS = {"replay": 8, "rebuild": 3}


def figures(folder, paths):
    from tests.benchmarks.peer import fill
    from tracker.campaign import Campaign

    for path in paths.values():
        with Campaign.open(path) as campaign:
            count = campaign.checkpoint().seq
            fill(peer := folder / "peer.db", _batches(map(json.loads, campaign.lines())))
        yield from _compared(folder, path, peer, count)
        for file in folder.glob("peer.db*"):
            file.unlink()


def _batches(lines):
    while batch := list(islice(lines, EVENTS_EACH)):
        yield batch


def _compared(folder, path, peer, count):
    places = {"library": peer} | dict.fromkeys(_TARGETS, path)
    clock = "process_time" if timing.clock is timing.processor_time else "perf_counter"
    turns = [
        {
            work: float(python(folder, "-m", __name__, work, place, count, clock))
            for work, place in places.items()
        }
        for _ in range(7 if count < 500_000 else 3)
    ]
    theirs = count / median(turn["library"] for turn in turns)
    sizes = _mean_bytes(path, "body", "events"), _mean_bytes(peer, "state", "stored_events")
    for work, target in _TARGETS.items():
        ours = count / median(turn[work] for turn in turns)
        ratios = sorted(turn["library"] / turn[work] for turn in turns)
        yield Figure(
            f"{work}, {count:,} events, from {ratios[0]:.2f}× to {ratios[-1]:.2f}×",
            f"{ours:,.0f} a second, {sizes[0]} B each",
            f"library: {theirs:,.0f} a second, {sizes[1]} B each",
            median(ratios),
            target,
            at_least=True,
        )


def _mean_bytes(path, column, table):
    with closing(sqlite3.connect(path)) as connection:
        query = f"SELECT avg(length(CAST({column} AS BLOB))) FROM {table}"
        return round(connection.execute(query).fetchone()[0])


def _ready(work, path):
    """The work as a function that returns how many events it read. Only its side is imported."""
    if work == "library":
        from tests.benchmarks.peer import replayer

        return replayer(path)
    from tracker.campaign import Campaign

    campaign = Campaign.open(path)
    return campaign.rebuild if work == "rebuild" else lambda: campaign.replay().seq


def _time(work, path, count, clock):
    run, taken = _ready(work, path), []
    for _ in range(min(max(_EVENTS_TIMED // count, 1), 25)):
        start = clock()
        assert run() == count
        taken.append(clock() - start)
    return median(taken)


if __name__ == "__main__":
    print(_time(sys.argv[1], sys.argv[2], int(sys.argv[3]), getattr(time, sys.argv[4])))
