"""The commands that read the whole log: their time for each event, and their memory."""

from tests.benchmarks.campaigns import length
from tests.benchmarks.timing import Figure, seconds_and_megabytes

# Linear, with room for noise and for indexes that get deeper. A quadratic cost would give 10.
LINEAR = 1.3
MEGABYTES = 300


def figures(folder, paths):
    """The shortest campaign's time is the cost of starting, and is taken off the other two."""
    least, *_, middle, most = sorted(paths)
    runs = {size: _runs(folder, paths[size]) for size in (least, middle, most)}
    counts = {size: length(paths[size]) for size in runs}
    for what, (start, _) in runs[least].items():
        short, long = (
            (runs[size][what][0] - start) / (counts[size] - counts[least]) * 1e6
            for size in (middle, most)
        )
        time, megabytes = runs[most][what]
        title = f"`{what}`, {most:,} events"
        ours, beside = f"{time:.1f} s, {long:.1f} µs each", f"at {middle:,}: {short:.1f} µs each"
        yield Figure(title, ours, beside, long / short, LINEAR)
        beside = f"at {middle:,}: {runs[middle][what][1]:.0f} MB"
        yield Figure(title, "peak memory", beside, megabytes, MEGABYTES, unit=" MB")


def _runs(folder, path):
    log, imported = folder / "log.jsonl", folder / "imported.db"
    commands = {
        "rebuild": (path, "rebuild"),
        "verify": (path, "verify"),
        "export log": (path, "export", "log", log),
        "import": (imported, "import", log),
    }
    turns = []
    for _ in range(3 if length(path) < 500_000 else 1):
        try:
            turns.append(
                {
                    what: seconds_and_megabytes(folder, "--campaign", *words)
                    for what, words in commands.items()
                }
            )
        finally:
            log.unlink(missing_ok=True)
            imported.unlink(missing_ok=True)
    return {what: sorted(turn[what] for turn in turns)[len(turns) // 2] for what in commands}
