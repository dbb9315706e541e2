"""`python -m tests.benchmarks`: measures every speed target of docs/speed.md."""

import os
import platform
import sqlite3
import tempfile
from contextlib import nullcontext
from pathlib import Path

import click

from tests.benchmarks import (
    campaigns,
    checking,
    crowds,
    disk,
    everyday,
    idle,
    on_the_ground,
    one_more_sortie,
    postgres,
    replaying,
    timing,
    wars,
    whole_log,
)

PARTS = {
    "everyday": everyday,
    "postgres": postgres,
    "ground": on_the_ground,
    "wars": wars,
    "disk": disk,
    "crowds": crowds,
    "idle": idle,
    "one-more": one_more_sortie,
    "replay": replaying,
    "whole-log": whole_log,
    "checker": checking,
}
# The fewest sorties that make 1,000 events, the length at which the targets begin.
_SHORTEST = 3


@click.command()
@click.option(
    "--sorties",
    type=click.IntRange(_SHORTEST + 1),
    default=campaigns.USUAL_SORTIES,
    help="The middle campaign's length. The longest has ten times as many.",
)
@click.option("--only", type=click.Choice(list(PARTS)), multiple=True, help="Run these parts.")
@click.option("--cpu", is_flag=True, help="Count processor time, as on a busy machine.")
@click.option(
    "--keep",
    type=click.Path(file_okay=False, path_type=Path),
    help="Keep the campaigns in this folder, and use those that it already holds.",
)
def benchmark(sorties, only, cpu, keep):
    """Measure every speed target. The exit status is 1 if one is missed."""
    if cpu:
        timing.clock = timing.processor_time
    click.echo(
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version},"
        f" {platform.system()} {platform.machine()}, {os.cpu_count()} cores,"
        f" {'processor' if cpu else 'wall-clock'} time\n"
    )
    met = True
    with nullcontext(keep) if keep else tempfile.TemporaryDirectory() as place:
        folder = Path(place).absolute()
        folder.mkdir(parents=True, exist_ok=True)
        paths = campaigns.grown(folder, [_SHORTEST, sorties, 10 * sorties])
        click.echo("| What | Tracker | Beside it | Reached | Target | Met |\n" + "|---" * 6 + "|")
        for name in only or PARTS:
            for figure in PARTS[name].figures(folder, paths):
                click.echo(figure)
                met &= figure.met
    raise SystemExit(0 if met else 1)


benchmark()
