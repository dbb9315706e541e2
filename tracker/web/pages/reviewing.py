"""The recap and the statistics, each through the viewer's eyes."""

from flask import request, url_for

from tracker.campaign.recap import recap as recap_of
from tracker.importers.dates import parse_date
from tracker.reports.pages import with_links_back
from tracker.reports.stats import gather_stats, stats_page
from tracker.service.since import event_meant
from tracker.views.recap import recap_layout
from tracker.web.readers import other_views, readers
from tracker.web.request_context import context, page, side_shown, site

_MOST_LINES = 60


@site.get("/recap")
def recap() -> str:
    campaign, since = context().campaign, request.args.get("since", "").strip()
    found = recap_of(campaign, side_shown(), event_meant(campaign, since) if since else None)
    layout = recap_layout(
        found, f"Since {since}" if since else "The last evening", most=_MOST_LINES
    )
    return page("recap", layout=layout, since=since)


@site.get("/stats")
def stats() -> str:
    now, since = context(), request.args.get("since", "").strip()
    day = parse_date(since) if since else None
    found = gather_stats(now.campaign, readers(), day, request.args.get("war", type=int))
    back = {"The board": url_for("site.board"), "The sorties": url_for("site.sorties")}
    return with_links_back(stats_page(now.state, found), back, other_views())
