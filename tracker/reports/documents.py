"""A sortie's report and the play-by-post post, each as one string."""

from collections.abc import Callable

from tracker.campaign import Campaign
from tracker.core.campaign_info import CampaignInfo
from tracker.core.command import Run
from tracker.core.errors import Refused
from tracker.core.phrasing import listed
from tracker.core.remedy import Draft
from tracker.reports.audience import audience
from tracker.reports.pages import page
from tracker.reports.sortie.forum import full_layout, short_layout
from tracker.reports.sortie.report import Report
from tracker.reports.sortie.round_post import latest_round
from tracker.reports.sortie.short import ShortReport
from tracker.reports.sortie_data import SortieData
from tracker.views.markup import DIALECTS, Dialect
from tracker.views.posts import as_post


def sortie_report(
    campaign: Campaign,
    number: int,
    format: str,
    side: str | None,
    *,
    short: bool = False,
    gm: bool = False,
    address_of: Callable[[int], str] | None = None,
) -> str:
    """As "html", "md", "bbcode" or "discord". A `short` one fits one page or one forum post.

    It is the players' view, unless it is for another `side`, or for the `gm`, who sees everything.
    A page links to an earlier sortie by the `address_of` its number, or else sums it up itself.
    """
    state = campaign.state()
    report = Report(SortieData(campaign, number, audience(state, side, gm=gm), state))
    if format == "html" and short:
        return page("short.html", short=ShortReport(report), book=None)
    if format == "html":
        return page("sortie.html", report=report, book=None, address_of=address_of)
    dialect = _dialect(format, "html")
    layout = short_layout(report) if short else full_layout(report, every_roll=dialect.long_form)
    return as_post(layout, dialect)


def round_post(campaign: Campaign, format: str, side: str | None, *, gm: bool = False) -> str:
    """The latest round, as "md", "bbcode" or "discord". Its view is as in `sortie_report`."""
    state = campaign.state()
    if not (number := state.get(CampaignInfo).sorties):
        raise Refused("No sortie has been flown", Run("begin one", Draft("sortie start")))
    data = SortieData(campaign, number, audience(state, side, gm=gm), state)
    return as_post(latest_round(data), _dialect(format))


def _dialect(format: str, *others: str) -> Dialect:
    if format not in DIALECTS:
        known = listed([*others, *DIALECTS], "or")
        raise Refused(f"There is no format {format[:40]!r}: choose {known}.")
    return DIALECTS[format]
