"""pilot assign."""

import click

from tracker.cli.decorators import writes
from tracker.cli.parameters import asks
from tracker.cli.root import pilot as group
from tracker.core.names import plain
from tracker.core.state import State
from tracker.squadron.lookup import find_aircraft, find_pilot
from tracker.squadron.pilots.postings import AssignPilot, Posting, posting_of

_NONE = ("", "none")


@group.command()
@click.argument("who")
@asks(AssignPilot, "aircraft", "section", "position")
@writes
def assign(
    state: State, who: str, aircraft: str | None, section: str | None, position: int | None
) -> AssignPilot:
    if (aircraft, section, position) == (None, None, None):
        raise click.UsageError("Give --aircraft, --section or --position.")
    pilot = find_pilot(state, who)
    now = posting_of(state, pilot.id)
    own = now.aircraft
    if aircraft is not None:
        own = None if plain(aircraft) in _NONE else find_aircraft(state, aircraft).id
    if section is None:
        section = now.section
    elif plain(section) in _NONE:
        section = ""
    return AssignPilot(pilot.id, Posting(own, section.strip(), position))
