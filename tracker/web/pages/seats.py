"""What a page needs to offer a player her seat, and the upload of her own character."""

from typing import NamedTuple

from flask import request
from werkzeug import Response

from tracker.core.state import State
from tracker.importers.pilots import offer_from
from tracker.service.permissions import Forbidden
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.player import excuse_of, player_named
from tracker.squadron.pilots.attendance import all_players
from tracker.squadron.pilots.successors import (
    character_in_words,
    free_pilots,
    lost_pilot,
    skills_in_words,
)
from tracker.web.request_context import context, site, uploaded
from tracker.web.submit import give


class PlayersSeat(NamedTuple):
    """`away` and `offer` are words, if she is away or has brought a character.

    If her pilot is `lost`, `free` has the id and the description of each that she could take over.
    """

    player: str
    away: str
    lost: Pilot | None
    free: list[tuple[int, str]]
    offer: str


@site.app_template_global()
def seats_in_view() -> list[PlayersSeat]:
    """A player's own seat, or for the GM everyone's."""
    state, viewer = context().state, context().viewer
    return [
        _seat(state, name) for name in all_players(state) if viewer.is_gm or name == viewer.name
    ]


def _seat(state: State, player: str) -> PlayersSeat:
    excuse, lost = excuse_of(state, player), lost_pilot(state, player)
    free = free_pilots(state, lost) if lost else []
    offer = player_named(state, player).offer if lost else None
    return PlayersSeat(
        player=player,
        away=excuse.words if excuse else "",
        lost=lost,
        free=[(each.id, f"{each.name}: {skills_in_words(each.profile)}") for each in free],
        offer=character_in_words(offer) if offer else "",
    )


@site.post("/character")
def offer_character() -> Response:
    viewer, player = context().viewer, request.form.get("player", "")
    if not (viewer.is_gm or player == viewer.name):
        raise Forbidden
    return give(offer_from(context().state, player, uploaded()))
