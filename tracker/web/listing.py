"""What the roster and the hangar share: the choices in their address, and their order."""

from typing import Any, TypeVar

from flask import request

from tracker.squadron.model.sides import sides_of
from tracker.web.request_context import context

T = TypeVar("T")


def asked_for() -> dict[str, Any]:
    """As the keywords of the service's lists."""
    return {
        "everyone": "all" in request.args,
        "matching": request.args.get("match", "").strip(),
        "sort": request.args.get("sort") or "joined",
    }


def by_side(rows: dict[str, T]) -> dict[str, T]:
    """The campaign's own side first, however the rows are sorted."""
    return {side: rows[side] for side in (*sides_of(context().state), *rows) if side in rows}
