"""The hangar, each aircraft's page, and adding an aircraft."""

from collections.abc import Mapping

from flask import abort, request
from werkzeug import Response

from tracker.campaign.biography import biography
from tracker.core.command import Command
from tracker.core.errors import Refused
from tracker.core.state import State
from tracker.service.lists import AIRCRAFT_SORT_KEYS, list_aircraft
from tracker.service.typed import settings
from tracker.squadron.aircraft import condition
from tracker.squadron.aircraft.hangar import RepairQueue
from tracker.squadron.game import GAMES, Game, default_game, game_called
from tracker.squadron.model.aircraft import Aircraft
from tracker.views.aircraft import aircraft_layout, hangar_table, life_layout, life_of
from tracker.web.forms import forms_on
from tracker.web.game_pages import pages_of
from tracker.web.listing import asked_for, by_side
from tracker.web.request_context import asked_number, context, gm_only, page, site
from tracker.web.submit import give


@site.app_template_global()
def needs_repair(aircraft: Aircraft) -> bool:
    return condition.needs_repair(context().state, aircraft)


@site.app_template_global()
def is_queued(aircraft: Aircraft) -> bool:
    return context().state.get(RepairQueue).job_for(aircraft.id) is not None


@site.get("/hangar")
def hangar() -> str:
    state, side = context().state, context().viewer.side
    fleet = list_aircraft(state, side=side, **asked_for())
    layout = by_side(fleet, lambda own: hangar_table(state, own, own[0].side, with_sides=False))
    return page("hangar", layout=layout, sort_keys=AIRCRAFT_SORT_KEYS)


@site.get("/aircraft/<int:id>")
def aircraft(id: int) -> str:
    now = context()
    state, found = now.state, now.state.find(Aircraft, id) or abort(404)
    if not now.viewer.sees(state, id):
        abort(403, "That aircraft belongs to the other side, so its figures are not for you.")
    life = life_of(state, now.viewer, biography(now.campaign, state, found))
    return page(
        "aircraft",
        aircraft=found,
        layout=[*aircraft_layout(state, now.viewer, found), *life_layout(state, life)],
        game_forms=forms_on("aircraft", game_called(found.system)),
    )


@site.post("/aircraft/<int:id>/repair")
@gm_only
def repair(id: int) -> Response:
    def repaired(state: State) -> Command:
        found = state.get(Aircraft, id)
        what, defect = request.form.get("what", "all"), asked_number("defect")
        return game_called(found.system).repair(state, found, what, defect)

    return give(repaired)


@site.get("/hangar/add")
@gm_only
def aircraft_form() -> str:
    system = game_called(request.args.get("system", default_game().name))
    return page(
        "new_aircraft",
        system=system.name,
        systems=list(GAMES),
        types=context().catalogue()["type"] if pages_of(system).has_stock else {},
        figures=_figures(system),
        cards=pages_of(system).usual_types,
    )


@site.post("/hangar/add")
@gm_only
def add_aircraft() -> Response:
    """Several names, with commas between them, give several like aircraft."""
    form = {name: text.strip() for name, text in request.form.items()}
    system = game_called(form.get("system", ""))
    figures = {k: form[k] for k in _figures(system) if form.get(k)}
    figures |= settings(filter(str.strip, form.get("figures", "").split(";")), "handling=1")
    names = [name.strip() for name in form.get("name", "").split(",") if name.strip()]
    if not names:
        raise Refused("“Name” is empty: fill it in.")

    def added(state: State) -> list[Command]:
        side, type, book = form.get("side", ""), form.get("type") or None, context().catalogue()
        return [system.new_aircraft(name, side, type, figures, book) for name in names]

    return give(added)


def _figures(game: Game) -> Mapping[str, str]:
    return pages_of(game).figures or dict.fromkeys(game.figures, "")
