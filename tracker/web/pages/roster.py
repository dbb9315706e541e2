"""The roster, each pilot's page, and the strength that replacements keep a side up to."""

from typing import Any

from flask import abort, url_for
from werkzeug import Response

from tracker.reports.files import file_stem
from tracker.reports.pages import with_links_back
from tracker.reports.pilot_sheet import printed_sheet
from tracker.service.establishment import changed_establishment
from tracker.service.exporting import export_points
from tracker.service.lists import PILOT_SORT_KEYS, list_pilots
from tracker.service.permissions import check_sees
from tracker.squadron.calendar.replacements import Establishments
from tracker.squadron.game import GAMES, default_game
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.pilots.logbook import logbook
from tracker.views.honours import proposals_layout, proposed_for
from tracker.views.pilots import logbook_layout, pilot_layout, roster_table
from tracker.web.forms import forms_on
from tracker.web.game_pages import games_in_use, pages_of
from tracker.web.listing import asked_for, by_side
from tracker.web.request_context import (
    asked_number,
    asked_text,
    context,
    download,
    gm_only,
    page,
    site,
    uploaded,
)
from tracker.web.submit import give


@site.get("/roster")
def roster() -> str:
    pilots = list_pilots(context().state, side=context().viewer.side, **asked_for())
    layout = by_side(pilots, lambda own: roster_table(own, with_sides=False))
    return page("roster", layout=layout, sort_keys=PILOT_SORT_KEYS)


@site.get("/pilot/<int:id>")
def pilot(id: int) -> str:
    state, viewer = context().state, context().viewer
    found = state.find(Pilot, id) or abort(404)
    if not viewer.sees(state, id):
        abort(403, "That pilot flies for the other side, so that sheet is not for you.")
    games = map(pages_of, games_in_use(state))
    remarks = [each.about_pilot(state, found) for each in games if each.about_pilot]
    layout = [
        *pilot_layout(state, viewer, found, remarks),
        proposals_layout(proposed_for(state, viewer, [found])),
        *logbook_layout(logbook(state, id), latest_first=True),
    ]
    return page("pilot", pilot=found, layout=layout, game_forms=list(forms_on("pilot").items()))


@site.get("/pilot/<int:id>/sheet")
def sheet_to_print(id: int) -> str:
    state, viewer = context().state, context().viewer
    check_sees(state, viewer, (state.find(Pilot, id) or abort(404)).id)
    back = {"The pilot": url_for("site.pilot", id=id)}
    return with_links_back(printed_sheet(state, id, viewer.side, gm=viewer.is_gm), back, {})


@site.post("/pilot/<int:id>/gcs")
def export_to_gcs(id: int) -> Response:
    now = context()
    if not now.viewer.flies(id):
        abort(403)
    pilot = now.state.find(Pilot, id) or abort(404)
    copy = export_points(
        now.campaign, now.viewer, id, uploaded("choose the pilot's GCS sheet first")
    )
    return download(copy.text, f"{file_stem(pilot.name) or 'pilot'}.gcs", "application/json")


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
    book, side = context().catalogue(), asked_text("side")
    changes: dict[str, Any] = {key: asked_number(key) for key in ("pilots", "aircraft", "skill")}
    changes |= {key: asked_text(key) or None for key in ("rank", "squadron", "type")}
    changes["system"] = asked_text("system") or default_game().name
    return give(lambda state: changed_establishment(state, book, side, figures={}, **changes))
