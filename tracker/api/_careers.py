"""A pilot's sheet to print, and his way to GCS and back."""

from pathlib import Path

from tracker.api._paper import ImportPreview
from tracker.campaign import Campaign
from tracker.core.state import State
from tracker.importers.pilots import plan_pilots, read_pilots
from tracker.importers.upload import Upload
from tracker.reports.files import write_atomically
from tracker.reports.pilot_sheet import printed_sheet
from tracker.service.exporting import export_points
from tracker.service.viewer import THE_GM


def pilot_report(
    campaign: Campaign, pilot: int, side: str | None = None, *, gm: bool = False
) -> str:
    """The page that `report pilot` writes. Its view is as in `sortie_report`."""
    return printed_sheet(campaign.state(), pilot, side, gm=gm)


def export_pilot(campaign: Campaign, pilot: int, sheet: str | Path, output: str | Path) -> int:
    """Copy a GCS sheet as `pilot export` does, and return how many points were added to it."""

    def keep(text: str) -> None:
        write_atomically(Path(output), text)

    return export_points(campaign, THE_GM, pilot, Upload.from_path(Path(sheet)), keep).added


def preview_pilots(
    state: State, *files: str | Path, side: str | None = None, update: bool = False
) -> ImportPreview:
    """Read rosters or GCS sheets as `pilot import` does, and write nothing."""
    roster = read_pilots((Upload.from_path(Path(file)) for file in files), side=side, state=state)
    plan = plan_pilots(state, roster, update=update)
    return ImportPreview(plan.command, plan.lines, plan.remarks())
