"""One request: the campaign, who asks, and what they may ask for."""

import functools
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, ParamSpec, TypeVar

from flask import Blueprint, Response, abort, g, render_template, request, url_for

from tracker.campaign import Campaign
from tracker.core.dice.roll import GM
from tracker.core.errors import Refused
from tracker.core.state import State
from tracker.importers.upload import Upload
from tracker.service.permissions import Forbidden
from tracker.service.viewer import THE_GM, Viewer, player_viewer
from tracker.squadron.game import Catalogue
from tracker.web.links import Link

site = Blueprint("site", __name__, url_prefix="/<key>")

P = ParamSpec("P")
T = TypeVar("T")


@dataclass
class RequestContext:
    campaign: Campaign
    catalogue: Callable[[], Catalogue]
    link: Link

    @functools.cached_property
    def state(self) -> State:
        """One state for the whole page, so that its forms name the position that it shows."""
        return self.campaign.state()

    @functools.cached_property
    def viewer(self) -> Viewer:
        return THE_GM if self.link.role == GM else player_viewer(self.state, self.link.holder)


def context() -> RequestContext:
    current: RequestContext = g.context
    return current


def page(template: str, **values: Any) -> str:
    now = context()
    shared = {"state": now.state, "viewer": now.viewer, "link": now.link}
    return render_template(f"{template}.html", **shared | values)


def way_back() -> str:
    """The page named by `back`, if it is one of the viewer's own."""
    board, back = url_for("site.board"), request.values.get("back", "")
    return back if back.startswith(board) and re.fullmatch(r"[!-\[\]-~]+", back) else board


def side_shown() -> str | None:
    """The GM may borrow any side's eyes. A player has only his or her own."""
    viewer = context().viewer
    if viewer.is_gm:
        return request.args.get("side") or None
    if not viewer.pilots:
        abort(403, "This page is written for a side, and you have no pilot: ask the GM for one.")
    return viewer.side


def gm_only(view: Callable[P, T]) -> Callable[P, T]:
    @functools.wraps(view)
    def guarded(*args: P.args, **kwargs: P.kwargs) -> T:
        if not context().viewer.is_gm:
            raise Forbidden
        return view(*args, **kwargs)

    return guarded


def whole_number(text: str, what: str) -> int:
    digits = text.strip().replace("−", "-").removeprefix("#")
    if not re.fullmatch("[+-]?[0-9]{1,15}", digits):
        raise Refused(f"{what} must be a whole number, not {text[:40]!r}.")
    return int(digits)


def asked_text(name: str) -> str:
    """A text in the address or the form. It is empty if there is none."""
    return request.values.get(name, "").strip().replace("\r\n", "\n")


def asked_number(name: str) -> int | None:
    """A number in the address or the form, if there is one."""
    return whole_number(text, name.capitalize()) if (text := asked_text(name)) else None


def uploaded(way_out: str = "choose one first") -> Upload:
    """The form's file. It stays in memory, so its name is never taken for a path."""
    file = request.files.get("file")
    if not (file and file.filename):
        raise Refused(f"No file was chosen: {way_out}.")
    return Upload(file.filename, file.read())


def download(content: str | bytes | Iterator[str], name: str, mimetype: str) -> Response:
    response = Response(content, mimetype=mimetype)
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response
