"""Reports, the campaign book and tables, each for the viewer's eyes."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from flask import Response, abort, current_app, request, url_for

from tracker.core.campaign_info import CampaignInfo
from tracker.reports import checker
from tracker.reports.book_text import Book
from tracker.reports.discord import messages
from tracker.reports.documents import round_post, sortie_report
from tracker.reports.edition import Edition
from tracker.reports.pages import with_links_back
from tracker.reports.tables import csv_text
from tracker.squadron.secrecy import side_called
from tracker.web.request_context import (
    context,
    download,
    gm_only,
    not_for_players,
    page,
    side_shown,
    site,
)


@site.get("/sortie/<int:number>/report")
def report(number: int) -> str:
    html = sortie_report(context().campaign, number, "html", side_shown(), short=_is_short())
    debrief = url_for("site.debrief", number=number)
    return with_links_back(html, {"The board": url_for("site.board"), "The debrief": debrief})


@site.get("/sortie/<int:number>/share")
def report_file(number: int) -> Response:
    """HTML is a file to keep. A forum's text is shown as it is."""
    format = request.args.get("format", "html")
    text = sortie_report(context().campaign, number, format, side_shown(), short=_is_short())
    if format == "html":
        return download(text, f"sortie-{number}.html", "text/html")
    return Response(text, mimetype="text/plain")


@site.get("/sortie/<int:number>/post")
def post_to_copy(number: int) -> str:
    """The sortie's report, or for the GM its latest `round`, with a button to copy each part."""
    campaign, format = context().campaign, request.args.get("round")
    if format and not context().viewer.is_gm:
        not_for_players()
    if format:
        number, text = (
            context().state.get(CampaignInfo).sorties,
            round_post(campaign, format, side_shown()),
        )
    else:
        format = request.args.get("format", "md")
        text = sortie_report(campaign, number, format, side_shown(), short=_is_short())
    return page("post", number=number, texts=messages(text) if format == "discord" else [text])


@site.get("/post")
@gm_only
def post() -> Response:
    text = round_post(context().campaign, request.args.get("format", "md"), side_shown())
    return Response(text, mimetype="text/plain")


@site.get("/book/<name>")
def book(name: str) -> Response:
    if name == checker.FILE_NAME:
        # It runs only as a file, since these pages' policy allows no script but their own.
        return download(checker.checker_page(), name, "text/html")
    with _book_now() as now:
        text = now.page(name) or abort(404)
    if name.endswith(".css"):
        return Response(text, mimetype="text/css")
    back = {"The board": url_for("site.board"), "The sorties": url_for("site.sorties")}
    return Response(with_links_back(text, back), mimetype="text/html")


@site.get("/book.zip")
def book_archive() -> Response:
    content = io.BytesIO()
    with _book_now() as now, zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in now.pages():
            archive.writestr(f"campaign/{name}", text)
    return download(content.getvalue(), "campaign.zip", "application/zip")


@site.get("/export/<table>.csv")
def csv(table: str) -> Response:
    return download(csv_text(context().campaign, table, side_shown()), f"{table}.csv", "text/csv")


def _is_short() -> bool:
    return "short" in request.args


@contextmanager
def _book_now() -> Iterator[Book]:
    """What one request works out for a side is kept for the next."""
    campaign = context().campaign
    editions: dict[str | None, Edition] = current_app.extensions.setdefault("editions", {})
    side = side_called(context().state, side_shown())
    with campaign.database.held():
        book = Book(campaign, side, editions.get(side))
        yield book
        editions[side] = book.edition()
