"""player list and offer."""

from pathlib import Path

import click

from tracker.cli.decorators import reads, writes
from tracker.cli.parameters import asks
from tracker.cli.root import tracker
from tracker.cli.showing import show_view
from tracker.core.state import State
from tracker.importers.pilots import offer_from
from tracker.importers.upload import Upload
from tracker.service.viewer import THE_GM
from tracker.squadron.pilots.successors import OfferCharacter
from tracker.views.players import players, players_layout


@tracker.group()
def player() -> None:
    """List the people at the table, say who is away, and replace a lost pilot."""


@player.command("list")
@reads
def list_players(state: State) -> None:
    """List each player, with the pilots that she flies now and her earlier ones."""
    found = players(state, THE_GM)
    nobody = "Nobody plays yet: `tracker pilot set WHO --player NAME` gives a pilot a player."
    show_view(found, players_layout(found) if found else [nobody])


@player.command()
@asks(OfferCharacter)
@click.argument("who", metavar="PLAYER")
@click.argument("file", type=click.Path(path_type=Path))
@writes
def offer(state: State, who: str, file: Path) -> OfferCharacter:
    return offer_from(state, who, Upload.from_path(file))
