"""A sortie's report and the play-by-post post, each as one string."""

from tracker.campaign import Campaign
from tracker.errors import Refused
from tracker.model.chronicle import Chronicle
from tracker.model.phrasing import listed
from tracker.reports.dossier import Dossier
from tracker.reports.forum import forum_report
from tracker.reports.markup import DIALECTS, Dialect
from tracker.reports.pages import page
from tracker.reports.post import latest_round
from tracker.reports.report import Report


def sortie_report(
    campaign: Campaign, number: int, format: str = "html", side: str | None = None
) -> str:
    """As "html", "md" or "bbcode". With a `side`, the enemy's figures are left out."""
    report = Report(Dossier(campaign, number, side))
    if format == "html":
        return page("sortie.html", report=report, book=None)
    return forum_report(report, _dialect(format, "html"))


def round_post(campaign: Campaign, format: str = "md", side: str | None = None) -> str:
    """The latest round of the latest sortie, as "md" or "bbcode"."""
    state = campaign.state()
    if not (number := state.get(Chronicle).sorties):
        raise Refused("No sortie has been flown: begin one with `tracker sortie start`.")
    return latest_round(Dossier(campaign, number, side, state), _dialect(format))


def _dialect(format: str, *others: str) -> Dialect:
    if format not in DIALECTS:
        known = listed([*others, *DIALECTS], "or")
        raise Refused(f"There is no format {format[:40]!r}: choose {known}.")
    return DIALECTS[format]
