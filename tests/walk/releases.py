"""Campaigns that each release has made, opened and played on by today's code.

`python -m tests.walk.releases` installs each released commit in a folder of its own.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import click

from tests.store.campaigns import sql
from tests.walk.__main__ import each_seed, scratch
from tests.walk.walking import game_of, walk
from tracker import api

RELEASES = {"ea3e824": ["dogfight", "dirtside", "fire-and-dice"], "0a8af08": None}
ROOT = Path(__file__).parents[2]
# It runs on the release's code, which comes before this checkout's on its path.
_MAKER = """
import os, sys
sys.path.append(sys.argv[1])
from tests.walk.moves import MOVES, step
from tests.walk.table import Table
for folder, seed, game in zip(*[iter(sys.argv[2:])] * 3):
    os.makedirs(folder)
    os.chdir(folder)
    table = Table(seed, game).begin()
    for _ in range(70):
        step(table, MOVES)
    table.must("export log released.jsonl")
"""


def installed(commit, folder):
    """The Python of a new environment that holds that commit."""
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    python = next(folder.glob("*/python*"))
    subprocess.run(
        [python, "-m", "pip", "install", "-qq", f"git+{ROOT.as_uri()}@{commit}"], check=True
    )
    return python


def play_on(folder, seed):
    lines = (folder / "released.jsonl").read_text(encoding="utf-8").split("\n")[:-1]
    notes = sql(folder / "campaign.db", "SELECT * FROM private_notes")
    assert api.import_log(folder / "released.jsonl", folder / "imported.sqlite").ok
    with api.Campaign.open(folder / "campaign.db") as campaign:
        assert list(campaign.lines()) == lines
        verdict = api.verify_campaign(campaign)
        assert verdict.ok, verdict.words
    assert sql(folder / "campaign.db", "SELECT * FROM private_notes") == notes
    return walk(folder, seed, steps=25)


@click.command()
@click.option("--campaigns", default=40, show_default=True, help="How many seeds for each release.")
def main(campaigns):
    failures = 0
    for commit, games in RELEASES.items():
        seeds = [seed for seed in range(campaigns) if game_of(seed) in (games or [game_of(seed)])]
        with scratch() as folder, tempfile.TemporaryDirectory() as environment:
            wanted = [str(part) for n in seeds for part in (folder / str(n), n, game_of(n))]
            python = installed(commit, Path(environment))
            subprocess.run([python, "-I", "-c", _MAKER, ROOT, *wanted], check=True)
            click.echo(f"{commit} has made {len(seeds)} campaigns.")
            failures += each_seed(play_on, folder, seeds)
    sys.exit(bool(failures))


if __name__ == "__main__":
    main()
