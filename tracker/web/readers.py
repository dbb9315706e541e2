"""For whose eyes a page is written that may be printed, saved or posted."""

from typing import Any

from flask import request, url_for

from tracker.reports.audience import audience, played_sides
from tracker.squadron.model.sides import own_side, sides_of
from tracker.web.request_context import context, side_shown

# In an address, the `side` that stands for the GM's own view.
EVERYTHING = "*"
_LOOKED_AT = ("site.report", "site.book", "site.stats")


def readers() -> str | None:
    """A player's own side. The GM gets the players' view, unless the address asks for another."""
    now = context()
    if not now.viewer.is_gm:
        return side_shown()
    side = (request.view_args or {}).get("side") or side_shown()
    if side == EVERYTHING:
        return None
    # With players on several sides, a page to look at says whose it is and offers the others.
    if not side and request.endpoint in _LOOKED_AT and len(played_sides(now.state)) > 1:
        side = own_side(now.state)
    return audience(now.state, side, gm=False)


def other_views() -> dict[str, str]:
    """For the GM, the addresses of this page in each view, by their words. The present has none."""
    now = context()
    if not now.viewer.is_gm:
        return {}
    views = {f"For {side}": side for side in sides_of(now.state)} | {"Everything": EVERYTHING}
    shown = readers() or EVERYTHING
    return {words: "" if side == shown else _address_for(side) for words, side in views.items()}


def _address_for(side: str) -> str:
    values: dict[str, Any] = {**request.args, **(request.view_args or {}), "side": side}
    return url_for(str(request.endpoint), **values)
