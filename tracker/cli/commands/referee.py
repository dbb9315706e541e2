"""referee."""

import click

from tracker.cli.decorators import writes
from tracker.cli.parameters import asks
from tracker.cli.root import tracker
from tracker.core.state import State
from tracker.squadron.sorties.turn import SetReferee, read_deadline


@tracker.command()
@asks(SetReferee, "on")
@click.option("--deadline", metavar="24h", help="How long to wait for a player: 90s, 10m, 24h, 3d.")
@writes
def referee(state: State, on: str, deadline: str | None) -> list[SetReferee]:
    command = SetReferee(on == "on", None if deadline is None else read_deadline(deadline))
    # Given again, it still lets the referee see who is late.
    return [] if command.stands(state) else [command]
