"""Reports, the campaign book, tables, the recap and the statistics, each for the viewer's eyes."""

import io
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from flask import Response, abort, current_app, redirect, request, url_for
from flask.typing import ResponseReturnValue

from tracker.campaign.recap import recap as recap_of
from tracker.core.campaign_info import CampaignInfo
from tracker.importers.dates import parse_date
from tracker.reports import checker
from tracker.reports.book.edition import Edition
from tracker.reports.book.text import Book
from tracker.reports.discord import messages
from tracker.reports.documents import round_post, sortie_report
from tracker.reports.pages import with_links_back
from tracker.reports.stats import gather_stats, stats_page
from tracker.reports.tables import csv_lines
from tracker.service.typed import event_meant
from tracker.squadron.secrecy import existing_side
from tracker.views.recap import recap_layout
from tracker.web.readers import other_views, readers
from tracker.web.request_context import (
    asked_text,
    context,
    download,
    gm_only,
    page,
    side_shown,
    site,
)

_MOST_LINES = 60


@site.get("/sortie/<int:number>/report")
def report(number: int) -> str:
    debrief = url_for("site.debrief", number=number)
    back = {"The board": url_for("site.board"), "The debrief": debrief}
    side = request.args.get("side")
    html = _report(number, "html", lambda n: url_for("site.report", number=n, side=side))
    return with_links_back(html, back, other_views())


@site.get("/sortie/<int:number>/share")
def report_file(number: int) -> Response:
    """HTML is a file to keep. A forum's text is shown as it is."""
    format = request.args.get("format", "html")
    if format == "html":
        return download(_report(number, format), f"sortie-{number}.html", "text/html")
    return Response(_report(number, format), mimetype="text/plain")


@site.get("/sortie/<int:number>/post")
def post_to_copy(number: int) -> str:
    """The sortie's report, or for the GM its latest `round`, with a button to copy each part."""
    if format := request.args.get("round"):
        number, text = context().state.get(CampaignInfo).sorties, _round(format)
    else:
        text = _report(number, format := request.args.get("format", "md"))
    return page("post", number=number, texts=messages(text) if format == "discord" else [text])


@site.get("/post")
def post() -> Response:
    return Response(_round(request.args.get("format", "md")), mimetype="text/plain")


@site.get("/book/<name>")
@site.get("/book/<path:side>/<name>")
def book(name: str, side: str | None = None) -> ResponseReturnValue:
    """Its pages link to each other by name, so the view that the GM has chosen is in the path."""
    if name == checker.FILE_NAME:
        # It runs only as a file, since these pages' policy allows no script but their own.
        return download(checker.checker_page(), name, "text/html")
    with _book_now() as now:
        text = now.page(name)
    if not text:
        # Another side's book may lack the page that was open, such as the war's.
        if side and name.startswith("war"):
            return redirect(url_for("site.book", side=side, name="index.html"))
        abort(404)
    if name.endswith(".css"):
        return Response(text, mimetype="text/css")
    return Response(_with_way_back(text), mimetype="text/html")


@site.get("/book.zip")
def book_archive() -> Response:
    content = io.BytesIO()
    with _book_now() as now, zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in now.pages():
            archive.writestr(f"campaign/{name}", text)
    return download(content.getvalue(), "campaign.zip", "application/zip")


@site.get("/export/<table>.csv")
def csv(table: str) -> Response:
    return download(
        "".join(csv_lines(context().campaign, table, side_shown())), f"{table}.csv", "text/csv"
    )


@site.get("/recap")
def recap() -> str:
    campaign, since = context().campaign, asked_text("since")
    found = recap_of(campaign, side_shown(), event_meant(campaign, since) if since else None)
    layout = recap_layout(
        found, f"Since {since}" if since else "The last evening", most=_MOST_LINES
    )
    return page("recap", layout=layout, since=since)


@site.get("/stats")
def stats() -> str:
    now, since = context(), asked_text("since")
    day = parse_date(since) if since else None
    found = gather_stats(now.campaign, readers(), day, request.args.get("war", type=int))
    return _with_way_back(stats_page(now.state, found))


def _with_way_back(html: str) -> str:
    back = {"The board": url_for("site.board"), "The sorties": url_for("site.sorties")}
    return with_links_back(html, back, other_views())


def _report(number: int, format: str, address_of: Callable[[int], str] | None = None) -> str:
    campaign, side, short = context().campaign, readers(), "short" in request.args
    return sortie_report(
        campaign, number, format, side, short=short, gm=side is None, address_of=address_of
    )


@gm_only
def _round(format: str) -> str:
    side = readers()
    return round_post(context().campaign, format, side, gm=side is None)


@contextmanager
def _book_now() -> Iterator[Book]:
    """What one request works out for a side is kept for the next."""
    campaign, side = context().campaign, existing_side(context().state, readers())
    editions: dict[str | None, Edition] = current_app.extensions.setdefault("editions", {})
    book = Book(campaign, side, editions.get(side))
    yield book
    editions[side] = book.edition()
