"""The roster, and each pilot's page."""

from flask import abort

from tracker.service.lists import PILOT_SORT_KEYS, list_pilots
from tracker.squadron.game import GAMES
from tracker.squadron.honours import proposals
from tracker.squadron.logbook import logbook
from tracker.squadron.model.career import Career
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.pilot_form import form_in_full
from tracker.squadron.postings import posting_in_words
from tracker.web.forms import forms_on
from tracker.web.game_pages import every_games_pages
from tracker.web.listing import asked_for, by_side
from tracker.web.request_context import context, page, site


@site.get("/roster")
def roster() -> str:
    sides: dict[str, list[Pilot]] = {}
    for each in list_pilots(context().state, side=context().viewer.side, **asked_for()):
        sides.setdefault(each.side, []).append(each)
    return page("roster", sides=by_side(sides), sort_keys=PILOT_SORT_KEYS)


@site.get("/pilot/<int:id>")
def pilot(id: int) -> str:
    state, viewer = context().state, context().viewer
    found = state.find(Pilot, id) or abort(404)
    if not viewer.sees(state, id):
        abort(403, "That pilot flies for the other side, so that sheet is not for you.")
    return page(
        "pilot",
        pilot=found,
        posting=posting_in_words(state, found),
        form=form_in_full(state, found),
        particulars=[
            *(f"{line}." for game in GAMES.values() for line in game.pilot_particulars(state, id)),
            *(each.about_pilot(state, found) for each in every_games_pages() if each.about_pilot),
        ],
        game_forms=list(forms_on("pilot").items()),
        logbook=logbook(state, id),
        honours=state.get(Career, id).distinctions,
        proposals=proposals(state, [found]) if viewer.is_gm else [],
    )
