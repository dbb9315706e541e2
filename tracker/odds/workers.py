"""Sharing runs out among the processor's cores.

Each run has a seed of its own, so the figures do not depend on who plays it.
"""

import signal
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from dataclasses import replace

from tracker.core.errors import Refused
from tracker.odds.matchup import MatchUp
from tracker.odds.run import Run, play_once

# The most that Windows can wait for at once.
MOST_JOBS = 60
# A process takes most of a second to start, so there is no gain on less work than this.
_WORTH_SHARING_SECONDS = 3.0
_TRIAL_RUNS = 10
_RUNS_IN_A_BATCH = 20
# A worker whose parent was killed ends after so long.
_IDLE_SECONDS = 30

_workers_own: list[MatchUp] = []


def play_all(start: MatchUp, seeds: Sequence[str], jobs: int | None) -> Iterator[Run]:
    """One run for each seed, in order. Without `jobs`, every core plays if that is quicker."""
    began = time.process_time()
    done = min(_TRIAL_RUNS, len(seeds))
    yield from (play_once(start, seed) for seed in seeds[:done])
    seconds_left = (time.process_time() - began) / done * (len(seeds) - done)
    if jobs is None:
        jobs = _cores() if seconds_left > _WORTH_SHARING_SECONDS else 1
    if jobs > 1 and seeds[done:]:
        # Where processes cannot be had, or one dies, the rest is played here.
        with suppress(OSError, NotImplementedError, BrokenExecutor):
            for run in _shared_out(start, seeds[done:], jobs):
                done += 1
                yield run
    yield from (play_once(start, seed) for seed in seeds[done:])


def _cores() -> int:
    import loky

    return min(int(loky.cpu_count()), MOST_JOBS)


def _shared_out(start: MatchUp, seeds: Sequence[str], jobs: int) -> Iterator[Run]:
    # The standard library's spawned processes run the caller's script again, and its forked ones
    # inherit the web server's locks. Loky's do neither, on any platform.
    import loky

    batches = [seeds[n : n + _RUNS_IN_A_BATCH] for n in range(0, len(seeds), _RUNS_IN_A_BATCH)]
    pool = loky.ProcessPoolExecutor(
        max_workers=min(jobs, len(batches)),
        timeout=_IDLE_SECONDS,
        initializer=_begin_work,
        initargs=(replace(start, state=start.state.snapshot()),),
    )
    try:
        for future in [pool.submit(_play_batch, batch) for batch in batches]:
            if (runs := future.result()) is None:
                return
            yield from runs
    finally:
        pool.shutdown(kill_workers=True)
        # Loky leaves this thread to free a semaphore. If the program ends in the middle of that,
        # the user is warned of a leak.
        for thread in threading.enumerate():
            if thread.name == "QueueFeederThread":
                thread.join(timeout=1)


def _begin_work(start: MatchUp) -> None:
    # Ctrl-C reaches every process, and is the parent's to answer.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _workers_own.append(start)


def _play_batch(seeds: Sequence[str]) -> list[Run] | None:
    """None after a refusal, which the parent then meets itself, with its remedies."""
    try:
        return [play_once(_workers_own[0], seed) for seed in seeds]
    except Refused:
        return None
