"""Rosters and a squadron's log, read from spreadsheets."""

from pathlib import Path
from typing import Literal

from msgspec import Struct

from tracker.api._catalogue import Catalogue
from tracker.core.command import Command
from tracker.core.state import State
from tracker.importers.paper.log import plan_log, read_log
from tracker.importers.pilots import plan_pilots, read_pilots
from tracker.importers.upload import Upload


class ImportPreview(Struct, frozen=True):
    """What an import would add, a line for each sortie, and the `command` that does it, if any."""

    command: Command | None
    lines: list[str]
    remarks: list[str]


def preview_sorties(
    state: State,
    *files: str | Path,
    catalogue: Catalogue | None = None,
    dates: Literal["day-first", "month-first"] | None = None,
    hours: Literal["decimal", "hours-minutes"] | None = None,
    enemy_side: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    reason: str | None = None,
) -> ImportPreview:
    """Read a squadron's log as `sortie import` does, and write nothing."""
    uploads = (Upload.from_path(Path(file)) for file in files)
    log = read_log(uploads, dates=dates, hours=hours, sheet=sheet, encoding=encoding)
    book = (catalogue or Catalogue())._book
    plan = plan_log(state, log, book, enemy_side=enemy_side, reason=reason)
    return ImportPreview(plan.command, plan.lines, plan.remarks())


def preview_pilots(
    state: State, *files: str | Path, side: str | None = None, update: bool = False
) -> ImportPreview:
    """Read rosters or GCS sheets as `pilot import` does, and write nothing."""
    roster = read_pilots((Upload.from_path(Path(file)) for file in files), side=side, state=state)
    plan = plan_pilots(state, roster, update=update)
    return ImportPreview(plan.command, plan.lines, plan.remarks())
