"""player list."""

from tracker.cli.decorators import reads
from tracker.cli.root import tracker
from tracker.cli.showing import show_view
from tracker.core.state import State


@tracker.group()
def player() -> None:
    """List the people at the table."""


@player.command("list")
@reads
def list_players(state: State) -> None:
    """List each player, with the pilots that she flies now and her earlier ones."""
    from tracker.service.viewer import THE_GM
    from tracker.views.players import players, players_layout

    found = players(state, THE_GM)
    nobody = "Nobody plays yet: `tracker pilot set WHO --player NAME` gives a pilot a player."
    show_view(found, players_layout(found) if found else [nobody])
