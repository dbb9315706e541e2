"""What the roster and the hangar share: the choices in their address, and their order."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from flask import request

from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sides import sides_of
from tracker.views.blocks import Section, Table, section
from tracker.web.request_context import context

T = TypeVar("T", Pilot, Aircraft)


def asked_for() -> dict[str, Any]:
    """As the keywords of the service's lists."""
    return {
        "everyone": "all" in request.args,
        "matching": request.args.get("match", "").strip(),
        "sort": request.args.get("sort") or "joined",
    }


def by_side(members: Iterable[T], table_of: Callable[[list[T]], Table]) -> list[Section]:
    """A table for each side that the viewer may see. The campaign's own comes first."""
    state, viewer = context().state, context().viewer
    sides: dict[str, list[T]] = {side: [] for side in sides_of(state)}
    for each in members:
        if viewer.sees(state, each.id):
            sides.setdefault(each.side, []).append(each)
    return [section(side, [table_of(own)]) for side, own in sides.items() if own]
