"""luck, whose roll can be named by its purpose."""

import click

from tracker.cli.decorators import rolls
from tracker.cli.parameters import asks
from tracker.cli.root import tracker
from tracker.core.errors import Refused
from tracker.core.names import plain
from tracker.core.phrasing import listed
from tracker.core.state import State
from tracker.squadron.lookup import find_pilot
from tracker.squadron.pilots.luck import UseLuck, open_chances


@tracker.command()
@asks(UseLuck)
@click.argument("who")
@click.argument("roll", required=False)
@rolls
def luck(state: State, who: str, roll: str | None, reason: str | None) -> UseLuck:
    pilot = find_pilot(state, who).id
    return UseLuck(pilot, _roll_meant(state, pilot, roll.removeprefix("#")) if roll else None)


def _roll_meant(state: State, pilot: int, text: str) -> int:
    chances = open_chances(state, pilot)
    for chance in chances:
        if plain(text) in (str(chance.seq), plain(chance.roll.purpose)):
            return chance.seq
    rolls = listed((f"{each.seq} ({each.roll.purpose})" for each in chances), "or")
    raise Refused(f"Luck cannot change the roll {text[:40]!r}: choose {rolls}.")
