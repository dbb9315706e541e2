"""Salvaging seeded damaged files: `python -m tests.store.wrecks [COUNT]`.

What ought to be recovered is worked out from where each line lay before the damage.
"""

import json
import random
import sys
import tempfile
from collections import Counter
from pathlib import Path

from tests.store.campaigns import play_at, sql
from tracker.campaign.backups.salvage import salvage
from tracker.core.commands.seals import MixPhrase
from tracker.core.errors import Refused

PAGE = 4096
# SQLite keeps at least so much of a row on the row's own page.
LOCAL = 300


def cut(data, rng):
    del data[rng.randrange(len(data)) :]


def zeroed(data, rng):
    size = rng.choice([16, 512, PAGE, 4 * PAGE])
    start = rng.randrange(len(data) // size) * size
    data[start : start + size] = bytes(size)


def flipped(data, rng):
    for _ in range(rng.choice([1, 3, 20])):
        data[rng.randrange(len(data))] ^= 1 << rng.randrange(8)


def swapped(data, rng):
    for _ in range(rng.choice([1, 2])):
        a, b = (slice(n * PAGE, (n + 1) * PAGE) for n in rng.sample(range(len(data) // PAGE), 2))
        data[a], data[b] = data[b], data[a]


KINDS = (cut, zeroed, flipped, swapped)


class Original:
    """A sound campaign, some of whose lines run over several pages."""

    def __init__(self, folder):
        self.path = folder / "original.db"
        with play_at(self.path) as campaign:
            campaign.execute(MixPhrase(" ".join(f"word{n}" for n in range(1_200))))
            campaign.execute(MixPhrase("the last word"))
            self.lines = list(campaign.lines())
        self.data = self.path.read_bytes()
        self.hashes = [
            each.encode() for (each,) in sql(self.path, "SELECT hash FROM events ORDER BY seq")
        ]
        self.pieces = [self._pieces(line.encode()) for line in self.lines]

    def _pieces(self, line):
        """The stretches in which the file holds a line: one for each page."""
        pieces = []
        while line not in self.data:
            size = LOCAL
            while line[: size + 1] in self.data:
                size += 1
            pieces.append(line[:size])
            line = line[size:]
        return [*pieces, line]

    def recoverable(self, data):
        """The end of the last whole command before a line's text, or each hash of it, is gone."""
        there = 0
        for pieces, digest in zip(self.pieces, self.hashes, strict=True):
            if not all(piece in data for piece in pieces) or digest not in data:
                break
            there += 1
        lines = [json.loads(line) for line in self.lines]
        # These are stored in one transaction with the seal that follows them.
        owing = {
            n["seq"] for n in lines if n["command"] == 1 or n["data"].get("name") == "sortie end"
        }
        ends = {n["command"]: n["seq"] for n in lines if n["command"] not in owing}
        return max((end for end in ends.values() if end <= there), default=0)


def wreck_and_salvage(original, seed, folder):
    """Returns the kind of damage, and how many events were recovered."""
    data, kind = bytearray(original.data), KINDS[seed % len(KINDS)]
    kind(data, random.Random(seed))
    damaged, new = folder / "damaged.db", folder / "new.db"
    damaged.write_bytes(data)
    new.unlink(missing_ok=True)
    try:
        events = salvage(damaged, new).events
    except Refused:
        events, lines = 0, []
    else:
        lines = [body for (body,) in sql(new, "SELECT body FROM events ORDER BY seq")]
    assert damaged.read_bytes() == data, seed
    assert lines == original.lines[:events], seed
    assert events >= original.recoverable(data), seed
    return kind.__name__, events


def main(count):
    outcomes = Counter()
    with tempfile.TemporaryDirectory() as folder:
        original = Original(Path(folder))
        for seed in range(count):
            kind, events = wreck_and_salvage(original, seed, Path(folder))
            whole = events == len(original.lines)
            outcomes[kind, "all" if whole else "part" if events else "nothing"] += 1
    print(f"{len(original.lines)} events in {len(original.data):,} bytes")
    for (kind, recovered), files in sorted(outcomes.items()):
        print(f"{kind:8} {recovered:8} {files}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1_000)
