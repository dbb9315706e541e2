"""The strength that replacements keep a side up to."""

from typing import Any

from flask import request
from msgspec.structs import replace
from werkzeug import Response

from tracker.core.state import State
from tracker.importers.stock import nation_for, pattern_for
from tracker.squadron.calendar.replacements import (
    Establishment,
    Establishments,
    SetEstablishment,
    establishment_of,
)
from tracker.squadron.game import GAMES, default_game
from tracker.squadron.model.pilot import Profile
from tracker.squadron.model.sides import side_called
from tracker.web.request_context import asked_number, context, gm_only, page, site
from tracker.web.submit import give


@site.get("/establishment")
@gm_only
def establishment_form() -> str:
    return page(
        "establishment",
        standing=context().state.get(Establishments).sides.values(),
        systems=list(GAMES),
        types=context().catalogue()["type"],
    )


@site.post("/establishment")
@gm_only
def set_establishment() -> Response:
    """What is left empty stays as it was."""
    book, form = context().catalogue(), request.form
    side = side_called(context().state, form.get("side", "").strip())
    type = form.get("type", "").strip() or None
    places = {key: n for key in ("pilots", "aircraft") if (n := asked_number(key)) is not None}
    sheet: dict[str, Any] = {
        key: text for key in ("rank", "squadron") if (text := form.get(key, "").strip())
    }
    if (skill := asked_number("skill")) is not None:
        sheet |= {"piloting": skill, "tactics": skill, "gunner": skill}

    def established(state: State) -> SetEstablishment:
        wanted = establishment_of(state, side) or Establishment(
            side, 0, 0, Profile("Recruit", side), nation_for(book, side, type)
        )
        if type:
            pattern = pattern_for(book, form.get("system", default_game().name), side, type, {})
            wanted = replace(wanted, pattern=pattern)
        return SetEstablishment(replace(wanted, recruit=replace(wanted.recruit, **sheet), **places))

    return give(established)
