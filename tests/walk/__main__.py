"""Many random walks across the features: `python -m tests.walk`."""

import gc
import os
import sys
import tempfile
import traceback
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

import click

from tests.compiling import compiled_once
from tests.walk.walking import walk


@contextmanager
def scratch():
    """A folder for the walks, which also takes what tracker keeps for the user."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_DATA_HOME"] = str(Path(folder) / "home")
        yield Path(folder)


def each_seed(take_walk, folder, seeds):
    """Tells of every failure, and of what the walks did. Returns how many failed."""
    failures, done = 0, Counter()
    for seed in seeds:
        (own := folder / str(seed)).mkdir(exist_ok=True)
        try:
            typed = take_walk(own, seed)
        except Exception:
            failures += 1
            click.echo(traceback.format_exc())
        else:
            done.update(line.split()[0] for line in typed if "#" not in line)
    click.echo(f"Commands taken: {', '.join(f'{n:,} {verb}' for verb, n in done.most_common())}")
    click.echo(f"{len(seeds) - failures} passed, {failures} failed")
    return failures


@click.command()
@click.option("--walks", default=300, show_default=True)
@click.option("--first", default=0, show_default=True, help="The first seed.")
def main(walks, first):
    gc.set_threshold(200_000, 10, 10)
    with scratch() as folder, compiled_once():
        sys.exit(bool(each_seed(walk, folder, range(first, first + walks))))


if __name__ == "__main__":
    main()
