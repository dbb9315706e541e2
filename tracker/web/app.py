"""The Flask application: its guards, its error pages and what its templates may call."""

import secrets
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import PurePath
from typing import Any

from flask import Flask, Response, abort, g, render_template, request
from jinja2 import StrictUndefined
from msgspec.structs import asdict
from werkzeug.exceptions import HTTPException

from tracker.campaign import Campaign
from tracker.campaign.backups.replaced_file import follower_of
from tracker.core import names, phrasing
from tracker.core.campaign_info import CampaignInfo
from tracker.core.command_names import order_name
from tracker.core.errors import Refused, Stale
from tracker.core.remedy import Advice
from tracker.importers.catalogue import load_catalogue
from tracker.reports.audience import played_sides
from tracker.service.permissions import Forbidden
from tracker.squadron.game import Catalogue, game_called
from tracker.squadron.model.sides import sides_of
from tracker.squadron.model.sortie import sortie_numbers
from tracker.views.blocks import Slot, filled
from tracker.war.options import possible_answer
from tracker.war.situation import may_see_the_war
from tracker.web import (
    guard,
    pages,  # noqa: F401 (it adds the routes to `site`)
)
from tracker.web.choices import choices_of, likely_choices
from tracker.web.hosting import Hosting
from tracker.web.remedies import controls_for, in_page_words
from tracker.web.request_context import RequestContext, site, way_back
from tracker.web.submit import receipt

LARGEST_REQUEST = 10_000_000
LARGEST_FORM = 200_000

_STATIC_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}
_SENTENCES = {
    404: "There is no such page.",
    405: "That address cannot be used that way: go back to the board.",
    413: f"That is too large: a file may be at most {LARGEST_REQUEST // 10**6} MB.",
    500: "That failed through a fault in tracker: the terminal that serves it has the details.",
}


def create_app(
    campaign: Campaign,
    catalogue: Callable[[], Catalogue] = load_catalogue,
    hosting: Hosting | None = None,
) -> Flask:
    """The pages of one campaign."""
    app = bare_app(hosting or Hosting())
    app.register_blueprint(site)
    # The routes can be listed without a campaign.
    follower = follower_of(campaign) if campaign else None
    app.jinja_env.globals["fork"] = lambda: follower and follower.fork

    @app.url_value_preprocessor
    def take_key(endpoint: str | None, values: dict[str, Any] | None) -> None:
        g.key = (values or {}).pop("key", "")

    @app.url_defaults
    def give_seat(endpoint: str, values: dict[str, Any]) -> None:
        if endpoint != "static":
            values["key"] = g.context.link.seat

    @app.before_request
    def admit() -> None:
        if request.endpoint != "static" and (request.endpoint or request.path == "/"):
            if follower:
                follower.follow()
            g.context = RequestContext(campaign, catalogue, guard.admit(campaign, g.key))
            if request.method == "GET":
                g.setdefault("reading", ExitStack()).enter_context(campaign.database.held())
        if not request.files and (request.content_length or 0) > LARGEST_FORM:
            abort(413)

    @app.teardown_request
    def let_go(error: BaseException | None) -> None:
        g.pop("reading", ExitStack()).close()

    @app.after_request
    def finish(response: Response) -> Response:
        if "context" in g and g.key == g.context.link.token:
            guard.remember(response, g.context.link)
        return response

    return app


def bare_app(hosting: Hosting) -> Flask:
    """An application with no pages yet: only the guard on its Host, and its error pages."""
    app = _App(__name__)
    app.config.update(
        HOSTING=hosting,
        MAX_CONTENT_LENGTH=LARGEST_REQUEST,
        MAX_FORM_MEMORY_SIZE=LARGEST_FORM,
        # The session holds only the receipt of a form, for the page that follows it.
        SECRET_KEY=secrets.token_bytes(),
        SESSION_COOKIE_NAME="tracker-receipt",
        SESSION_COOKIE_SAMESITE="Lax",
    )
    _furnish_templates(app)
    app.before_request(guard.check_host)
    app.after_request(guard.harden)

    @app.errorhandler(Refused)
    def refuse(refusal: Refused) -> tuple[str, int]:
        return _refusal(refusal.advice, 409 if isinstance(refusal, Stale) else 422)

    @app.errorhandler(Forbidden)
    def forbid(refusal: Forbidden) -> tuple[str, int]:
        return _refusal(str(refusal), 403)

    @app.errorhandler(HTTPException)
    def turn_away(error: HTTPException) -> tuple[str, int]:
        status = error.code or 500
        return _refusal(_SENTENCES.get(status) or str(error.description), status)

    return app


class _App(Flask):
    def send_static_file(self, filename: str) -> Response:
        """Windows may take a script for plain text, which a browser then refuses to run."""
        response = super().send_static_file(filename)
        response.content_type = _STATIC_TYPES.get(PurePath(filename).suffix, response.content_type)
        return response


def _refusal(sentence: str, status: int) -> tuple[str, int]:
    return render_template("refusal.html", sentence=sentence, admitted="context" in g), status


def _furnish_templates(app: Flask) -> None:
    templates = app.jinja_env
    templates.undefined = StrictUndefined
    templates.trim_blocks = templates.lstrip_blocks = True
    for phrase in ("counted", "figure", "listed", "spaced"):
        templates.filters[phrase] = getattr(phrasing, phrase)
    templates.filters.update(
        order_name=order_name,
        in_page_words=in_page_words,
        filled=filled,
        kind=lambda block: type(block).__name__,
    )
    templates.globals.update(
        name_of=names.name_of,
        game_called=game_called,
        args_of=asdict,
        surname_of=names.surname_of,
        info_of=lambda state: state.get(CampaignInfo),
        sortie_numbers=sortie_numbers,
        choices_of=choices_of,
        likely_choices=likely_choices,
        sides_of=sides_of,
        played_sides=played_sides,
        possible_answer=possible_answer,
        has_war_page=lambda state, viewer: viewer.is_gm or may_see_the_war(state, viewer.side),
        receipt=receipt,
        way_back=way_back,
        controls_for=controls_for,
        advice=Advice,
        title_slot=Slot("title"),
    )
