"""Any command as a form. A value in the address is fixed, and is not asked for."""

from dataclasses import replace
from typing import Any

from flask import abort, request
from werkzeug import Response

from tracker.core.command import COMMANDS
from tracker.core.commands.undoing import Undo
from tracker.core.limits import converted
from tracker.core.names import name_of
from tracker.core.state import State
from tracker.service.permissions import check_known, may_fill_in
from tracker.service.undoing import undo_action
from tracker.squadron.model.sortie import Sortie
from tracker.web.choices import likely_choices
from tracker.web.fields import Field, filled
from tracker.web.forms import fields_for, form_for
from tracker.web.game_pages import Form
from tracker.web.request_context import asked_number, context, not_for_players, page, site
from tracker.web.stale_forms import brought_up_to_date, completed
from tracker.web.submit import give


@site.get("/order/<verb>")
def order_form(verb: str) -> str:
    state, (verb, form) = context().state, _form(verb)
    settled = [each for each in _open(verb, fields_for(verb, form)) if each.name in request.args]
    fixed = _as_allowed(settled, filled(settled, request.args))
    fields = _open(verb, fields_for(verb, form, form.start(state, fixed) if form.start else None))
    asked = [f for f in fields if f.name not in request.args and f.leaf not in form.omitted]
    if form.sortie:
        asked = [_among(state, form.sortie(state, fixed), each) for each in asked]
    asked = [_with_own_pilots(_with_names(form, fixed.get("pilot"), each)) for each in asked]
    named = [f for f in settled if f.kind in ("pilot", "aircraft") and not f.several]
    return page(
        "order",
        form=form,
        about=[name_of(state, id) for f in named if isinstance(id := fixed.get(f.name), int)],
        fixed=[(each.name, text) for each in settled for text in request.args.getlist(each.name)],
        fields=[each for each in asked if each.leaf not in form.folded],
        folded=[each for each in asked if each.leaf in form.folded],
        purposes=list(dict.fromkeys(purpose.key for purpose in COMMANDS[verb].purposes)),
    )


@site.post("/order/<verb>")
def order(verb: str) -> Response:
    verb, form = _form(verb)
    everything = fields_for(verb, form)
    fields = _open(verb, everything)
    if any(request.form.get(each.name) for each in everything if each not in fields):
        not_for_players()
    values = _as_allowed(fields, filled(fields, request.form))
    # The page moves an open form's `expect` on, so what the form shows may be older than that.
    if form.start and (opened := asked_number("opened")):
        then, now = (
            _open(verb, fields_for(verb, form, form.start(state, values)))
            for state in (context().campaign.state(opened), context().state)
        )
        values = filled(fields, brought_up_to_date(request.form, then, now))
    elif form.start and form.optional:
        now = fields_for(verb, form, form.start(context().state, values))
        optional = [each for each in now if each.leaf in form.optional]
        values = filled(fields, completed(request.form, optional))
    if "by" in COMMANDS[verb].__struct_fields__:
        values["by"] = values.get("by") or context().viewer.name
    command = converted(values, COMMANDS[verb], form.title)
    if isinstance(command, Undo):
        return give(lambda state: undo_action(context().campaign, state, command))
    return give(lambda state: command)


def _form(slug: str) -> tuple[str, Form]:
    verb = slug.replace(".", " ")
    form = form_for(verb)
    if not context().viewer.is_gm and not (form and COMMANDS[verb].for_players):
        not_for_players()
    return verb, form or abort(404)


def _open(verb: str, fields: list[Field]) -> list[Field]:
    """The fields that this viewer may fill in. A player's `by` is always the player."""
    viewer = context().viewer
    asked = (each for each in fields if viewer.is_gm or each.name != "by")
    return [each for each in asked if may_fill_in(viewer, COMMANDS[verb], each.name)]


def _as_allowed(fields: list[Field], values: dict[str, Any]) -> dict[str, Any]:
    """A form starts from its pilot's own figures, so a player's is only ever for her own."""
    now = context()
    named = (values.get(each.name) for each in fields if each.kind in ("pilot", "aircraft"))
    check_known(now.state, now.viewer, (id for id in named if isinstance(id, int)))
    if "pilot" in values and not now.viewer.flies(values["pilot"]):
        not_for_players()
    return values


def _with_own_pilots(field: Field) -> Field:
    state, viewer = context().state, context().viewer
    if viewer.is_gm or field.name != "pilot":
        return field
    return replace(field, among=tuple((id, name_of(state, id)) for id in sorted(viewer.pilots)))


def _with_names(form: Form, pilot: int | None, field: Field) -> Field:
    if field.leaf not in form.names:
        return field
    state, viewer = context().state, context().viewer
    pilots = [pilot] if pilot else [id for id, _ in likely_choices(state, "pilot", viewer)]
    names = form.names[field.leaf](state, [id for id in pilots if viewer.flies(id)])
    return replace(field, kind="choice", among=tuple((name, name) for name in dict.fromkeys(names)))


def _among(state: State, sortie: Sortie, field: Field) -> Field:
    flown = {
        "pilot": [id for flight in sortie.flights for id in flight.crew],
        "aircraft": [flight.aircraft for flight in sortie.flights],
    }
    return replace(field, among=tuple((id, name_of(state, id)) for id in flown.get(field.kind, ())))
