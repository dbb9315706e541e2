"""dice call."""

import click

from tracker.cli.decorators import writes
from tracker.cli.parameters import asks
from tracker.cli.root import dice
from tracker.core.commands.declarations import open_declaration
from tracker.core.commands.witnessing import (
    CallWitnesses,
)
from tracker.core.state import State
from tracker.core.witness import Pledge


@dice.command()
@asks(CallWitnesses)
@click.argument("pledges", metavar="NAME=PLEDGE...", nargs=-1, required=True)
@writes
def call(state: State, pledges: tuple[str, ...]) -> CallWitnesses:
    pairs = (text.rpartition("=") for text in pledges)
    called = tuple(Pledge(name, pledge.lower()) for name, _, pledge in pairs)
    return CallWitnesses(open_declaration(state), called)
