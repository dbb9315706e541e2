"""The page for a folder with no campaign: begin one, bring one in, or look at the demo."""

import hmac
import secrets
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from flask import Flask, abort, redirect, render_template, request
from werkzeug import Response

from tracker.campaign import Campaign
from tracker.campaign.transfer import Unverified, bring_in
from tracker.core.errors import Refused
from tracker.core.limits import Name, converted
from tracker.demo.folder import open_demo
from tracker.importers.dates import parse_date
from tracker.importers.theatres import SHIPPED, shipped
from tracker.service.founding import create_war
from tracker.service.submit import submit
from tracker.service.viewer import THE_GM
from tracker.squadron.game import Catalogue
from tracker.squadron.sides import SetOwnSide
from tracker.war.planning import NextMission
from tracker.web import guard
from tracker.web.app import bare_app
from tracker.web.hosting import Hosting
from tracker.web.links import Link
from tracker.web.theatre_form import chosen_war

LARGEST_CAMPAIGN = 2_000_000_000


def create_start_app(
    path: Path,
    catalogue: Callable[[], Catalogue],
    hosting: Hosting,
    gm: Link,
    serve: Callable[[Campaign, bool], Link],
) -> Flask:
    """Only the holder of `gm` is admitted.

    `serve` is handed the campaign, and whether it is the demo. It returns the GM's link to it.
    """
    app = bare_app(hosting)
    app.config.update(MAX_CONTENT_LENGTH=LARGEST_CAMPAIGN)
    one_at_a_time = threading.Lock()

    @app.url_value_preprocessor
    def admit(endpoint: str | None, values: dict[str, Any] | None) -> None:
        key = (values or {}).pop("key", "").encode(errors="replace")
        if endpoint not in (None, "static") and not hmac.compare_digest(key, gm.token.encode()):
            abort(403, "This page needs the link that the terminal shows.")

    @app.get("/<key>/")
    def start() -> str:
        return render_template("start.html", theatres=shipped(catalogue()), link=gm, path=path)

    @app.post("/<key>/")
    def begin() -> Response:
        guard.check_form(gm, [gm])
        way = request.form.get("way", "")
        with one_at_a_time:
            # The second click of two finds the campaign there, and so may the first.
            if path.exists():
                link = serve(Campaign.open(path), False)
            else:
                link = serve(_begun(way, path, catalogue()), way == "demo")
        return redirect(link.url(request.script_root), 303)

    return app


def _begun(way: str, path: Path, book: Catalogue) -> Campaign:
    match way:
        case "demo":
            return open_demo(path.parent / "demo" / "campaign.db", str(secrets.randbelow(10**6)))
        case "empty":
            return _empty(path)
        case "file":
            return _brought_in(path)
        case _:
            return _at_war(way, path, book)


def _at_war(theatre: str, path: Path, book: Catalogue) -> Campaign:
    file = None if theatre in SHIPPED else request.files.get("theatre")
    beginning = chosen_war(theatre, file, book)
    campaign = create_war(path, beginning.theatre.squadron.name, beginning)
    submit(campaign, THE_GM, NextMission())
    return campaign


def _empty(path: Path) -> Campaign:
    name, side, date = (request.form.get(field, "").strip() for field in ("name", "side", "date"))
    own_side = SetOwnSide(converted(side, Name, "Your side"))
    campaign = Campaign.create(path, name, parse_date(date), rules="war")
    submit(campaign, THE_GM, own_side)
    return campaign


def _brought_in(path: Path) -> Campaign:
    file = request.files.get("file")
    if not (file and file.filename):
        raise Refused("No file is chosen", "pick an exported log or a backup")
    with tempfile.TemporaryDirectory(prefix="tracker-") as folder:
        upload = Path(folder) / "upload"
        file.save(upload)
        try:
            bring_in(upload, path, salvage="salvage" in request.form)
        except Refused as refusal:
            reason = refusal.reason.replace(str(upload), file.filename[:100])
            salvable = isinstance(refusal, Unverified) and refusal.verdict.head.seq
            ways = ["tick “Keep what comes before any damage”"] if salvable else refusal.advice.ways
            raise Refused(reason, *ways) from None
    return Campaign.open(path)
