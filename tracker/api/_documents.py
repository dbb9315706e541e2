"""Reports, sheets, tables and posts to hand on, with the defaults that the API promises."""

from pathlib import Path

from tracker.campaign import Campaign
from tracker.importers.upload import Upload
from tracker.reports import documents, tables
from tracker.reports.files import write_atomically
from tracker.reports.pilot_sheet import printed_sheet
from tracker.reports.posting import webhook
from tracker.service.exporting import export_points
from tracker.service.viewer import THE_GM


def sortie_report(
    campaign: Campaign,
    number: int,
    format: str = "html",
    side: str | None = None,
    *,
    short: bool = False,
    gm: bool = False,
) -> str:
    """As "html", "md", "bbcode" or "discord". A `short` one fits one page or one forum post.

    It is the players' view, unless it is for another `side`, or for the `gm`, who sees everything.
    """
    return documents.sortie_report(campaign, number, format, side, short=short, gm=gm)


def round_post(
    campaign: Campaign, format: str = "md", side: str | None = None, *, gm: bool = False
) -> str:
    """The latest round, as "md", "bbcode" or "discord". Its view is as in `sortie_report`."""
    return documents.round_post(campaign, format, side, gm=gm)


def csv_text(campaign: Campaign, table: str, side: str | None = None) -> str:
    """The table "pilots", "aircraft", "sorties", "victories" or "rolls", as `export` writes it."""
    return "".join(tables.csv_lines(campaign, table, side))


def set_webhook(campaign: Campaign, address: str, side: str | None = None) -> None:
    """Post from now on, for the eyes of `side`, or else of the players' side.

    A new address for the same side takes over the posts that are waiting.
    """
    webhook.set_webhook(campaign, address, side)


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
