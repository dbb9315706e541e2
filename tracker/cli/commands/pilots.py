"""pilot rename, show, assign, logbook and export."""

from functools import partial
from pathlib import Path

import click
from msgspec.structs import replace

from tracker.cli.decorators import by_option, giver, reads, writes
from tracker.cli.options import reason_option
from tracker.cli.parameters import asks
from tracker.cli.root import location, opened
from tracker.cli.root import pilot as group
from tracker.cli.showing import json_option, show_view
from tracker.core.names import plain
from tracker.core.phrasing import counted
from tracker.core.state import State
from tracker.service.viewer import THE_GM
from tracker.squadron.lookup import find_aircraft, find_pilot
from tracker.squadron.pilots.logbook import logbook
from tracker.squadron.pilots.postings import AssignPilot, Posting, posting_of
from tracker.squadron.pilots.profiles import ChangePilot
from tracker.views.notes import notes_section, public_notes
from tracker.views.pilots import logbook_with_totals, pilot_layout
from tracker.views.sheets import logbook_sheet, pilot_sheet

_NONE = ("", "none")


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
    pilot = find_pilot(state, who)
    notes = notes_section(public_notes(state, pilot.id))
    show_view(pilot_sheet(state, pilot), [*pilot_layout(state, THE_GM, pilot), notes])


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


@group.command("logbook")
@click.argument("who")
@reads
def show_logbook(state: State, who: str) -> None:
    """Show a pilot's sorties, hours, claims and honours."""
    book = logbook(state, find_pilot(state, who).id)
    show_view(logbook_sheet(state, book), logbook_with_totals(book))


@group.command("export")
@click.argument("who")
@click.argument("sheet", metavar="SHEET.gcs", type=click.Path(path_type=Path))
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    metavar="NEW.gcs",
    help="Where to write the copy. Default: in exports/ beside the campaign.",
)
@json_option
@by_option
def export(who: str, sheet: Path, output: Path | None) -> None:
    """Copy a GCS sheet, adding the pilot's unspent character points.

    They then count as spent here, and no undo brings them back.
    """
    from tracker.importers.gcs_points import check_replaceable
    from tracker.importers.upload import Upload
    from tracker.reports.files import exports_beside, write_atomically
    from tracker.service.exporting import export_points

    path = output or exports_beside(location()) / sheet.name
    with opened() as campaign:
        pilot, upload = find_pilot(campaign.state(), who), Upload.from_path(sheet)
        if path.is_file():
            check_replaceable(Upload.from_path(path), upload)
        keep = partial(write_atomically, path)
        added = export_points(campaign, giver(), pilot.id, upload, keep).added
    said = f"with {counted(added, 'point')} added" if added else "which needed no more points"
    show_view({"path": str(path), "points": added}, [f"The sheet, {said}, is written to {path}"])
