"""Add what is new to the snapshots and the frozen campaigns: `python -m tests.frozen.freeze`."""

import shutil
import tempfile
from pathlib import Path

import click

from tests.frozen import campaigns, snapshot
from tests.frozen.api_facts import api_facts
from tests.frozen.cli_facts import cli_facts, json_facts, route_facts
from tests.frozen.log_facts import log_facts
from tests.frozen.playing import play

HERE = Path(__file__).parent
# Each snapshot, and how its present facts are found once the script has been played.
FACTS = {
    "log": lambda played: log_facts(),
    "cli": lambda played: cli_facts(),
    "json": lambda played: json_facts(played.printed),
    "routes": lambda played: route_facts(),
    "api": lambda played: api_facts(),
}


def freeze(played, root=HERE, *, afresh=False):
    """Returns what it did. If anything is wrong, it writes nothing."""
    snapshots, kept = root / snapshot.FOLDER.name, root / campaigns.FOLDER.name
    current = {name: facts(played) for name, facts in FACTS.items()}
    frozen = {name: set() if afresh else snapshot.read(name, snapshots) for name in FACTS}
    if broken := [fact for name in FACTS for fact in snapshot.broken(frozen[name], current[name])]:
        raise click.ClickException("\n  ".join(["These are frozen, and no longer hold:", *broken]))
    with tempfile.TemporaryDirectory() as draft:
        if missing := campaigns.not_frozen([campaigns.keep(played, Path(draft))]):
            raise click.ClickException(f"Make script.txt play {', '.join(missing)}.")
    done = []
    if afresh:
        for old in campaigns.frozen_campaigns(kept):
            shutil.rmtree(old)
    if campaigns.not_frozen(campaigns.frozen_campaigns(kept)):
        done.append(f"Froze the campaign {campaigns.keep(played, kept).name}.")
    for name in FACTS:
        if added := current[name] - frozen[name]:
            snapshot.write(name, frozen[name] | added, snapshots)
            done.append(f"Added {len(added):,} facts to {name}.txt.")
    return done


@click.command()
@click.option(
    "--afresh",
    is_flag=True,
    help="Throw away all that is frozen, and write it anew. Never do that after a release.",
)
def main(afresh):
    """Freeze what is new. Nothing that is frozen already is altered or dropped."""
    with tempfile.TemporaryDirectory() as folder:
        click.echo("\n".join(freeze(play(Path(folder)), afresh=afresh)) or "Nothing is new.")


if __name__ == "__main__":
    main()
