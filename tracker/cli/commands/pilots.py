"""pilot rename and show."""

import click
from msgspec.structs import replace

from tracker.cli.decorators import reads, reason_option, writes
from tracker.cli.root import pilot as group
from tracker.cli.showing import show_view
from tracker.core.state import State
from tracker.service.viewer import THE_GM
from tracker.squadron.lookup import find_pilot
from tracker.squadron.pilots.profiles import ChangePilot


@group.command()
@click.argument("who")
@click.argument("new_name")
@reason_option
@writes
def rename(state: State, who: str, new_name: str, reason: str | None) -> ChangePilot:
    """Rename a pilot. The record stays, and the old name still works."""
    pilot = find_pilot(state, who)
    return ChangePilot(pilot.id, replace(pilot.profile, name=new_name.strip()), reason)


@group.command()
@click.argument("who")
@reads
def show(state: State, who: str) -> None:
    """Show a pilot's sheet, wounds and record."""
    from tracker.views.notes import notes_section, public_notes
    from tracker.views.pilots import pilot_layout
    from tracker.views.sheets import pilot_sheet

    pilot = find_pilot(state, who)
    notes = notes_section(public_notes(state, pilot.id))
    show_view(pilot_sheet(state, pilot), [*pilot_layout(state, THE_GM, pilot), notes])
