"""Any command as a form. A value in the address is fixed, and is not asked for."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from flask import abort, request
from werkzeug import Response

from tracker.core.arguments import players_fields
from tracker.core.command import COMMANDS, Command
from tracker.core.command_names import title_of
from tracker.core.commands.undoing import Undo
from tracker.core.limits import converted
from tracker.core.names import name_of
from tracker.core.state import State
from tracker.service.permissions import Forbidden, check_known, may_fill_in
from tracker.service.undoing import undo_action
from tracker.squadron.model.sortie import Sortie
from tracker.web.choices import likely_choices
from tracker.web.fields import Field, filled
from tracker.web.forms import fields_for, has_form
from tracker.web.request_context import context, page, site
from tracker.web.submit import give


@site.get("/order/<verb>")
def order_form(verb: str) -> str:
    state, shape = context().state, _command_called(verb)
    settled = [each for each in _open(shape) if each.name in request.args]
    fixed = _as_allowed(settled, filled(settled, request.args))
    start = shape.prefilled(state, fixed)
    asked = [f for f in _open(shape, start) if f.name not in request.args and not f.ask.omitted]
    if sortie := shape.sortie_concerned(state, fixed):
        asked = [_among(state, state.get(Sortie, sortie), each) for each in asked]
    asked = [_with_own_pilots(_with_names(fixed.get("pilot"), each)) for each in asked]
    named = [f for f in settled if f.kind in ("pilot", "aircraft") and not f.several]
    return page(
        "order",
        command=shape,
        title=title_of(shape),
        about=[name_of(state, id) for f in named if isinstance(id := fixed.get(f.name), int)],
        fixed=[(each.name, text) for each in settled for text in request.args.getlist(each.name)],
        fields=[each for each in asked if not each.ask.folded],
        folded=[each for each in asked if each.ask.folded],
        purposes=list(dict.fromkeys(purpose.key for purpose in shape.purposes)),
    )


@site.post("/order/<verb>")
def order(verb: str) -> Response:
    shape = _command_called(verb)
    fields = _open(shape)
    if any(request.form.get(each.name) for each in fields_for(shape) if each not in fields):
        raise Forbidden
    values = _as_allowed(fields, filled(fields, request.form))
    if "by" in shape.__struct_fields__:
        values["by"] = values.get("by") or context().viewer.name
    command = converted(values, shape, title_of(shape))
    if isinstance(command, Undo):
        return give(lambda state: undo_action(context().campaign, state, command))
    return give(command)


def _command_called(slug: str) -> type[Command]:
    verb = slug.replace(".", " ")
    if not context().viewer.is_gm and not (has_form(verb) and players_fields(COMMANDS[verb])):
        raise Forbidden
    return COMMANDS[verb] if has_form(verb) else abort(404)


def _open(shape: type[Command], start: Mapping[str, Any] | None = None) -> list[Field]:
    """The fields that this viewer may fill in. A player's `by` is always the player."""
    viewer = context().viewer
    asked = (each for each in fields_for(shape, start) if viewer.is_gm or each.name != "by")
    return [each for each in asked if may_fill_in(viewer, shape, each.name)]


def _as_allowed(fields: list[Field], values: dict[str, Any]) -> dict[str, Any]:
    """A form starts from its pilot's own figures, so a player's is only ever for her own."""
    now = context()
    named = (values.get(each.name) for each in fields if each.kind in ("pilot", "aircraft"))
    check_known(now.state, now.viewer, (id for id in named if isinstance(id, int)))
    if "pilot" in values and not now.viewer.flies(values["pilot"]):
        raise Forbidden
    return values


def _with_own_pilots(field: Field) -> Field:
    state, viewer = context().state, context().viewer
    if viewer.is_gm or field.name != "pilot":
        return field
    return replace(field, among=tuple((id, name_of(state, id)) for id in sorted(viewer.pilots)))


def _with_names(pilot: int | None, field: Field) -> Field:
    if field.ask.names is None:
        return field
    state, viewer = context().state, context().viewer
    pilots = [pilot] if pilot else [id for id, _ in likely_choices(state, "pilot", viewer)]
    names = field.ask.names(state, [id for id in pilots if viewer.flies(id)])
    return replace(field, kind="choice", among=tuple((name, name) for name in dict.fromkeys(names)))


def _among(state: State, sortie: Sortie, field: Field) -> Field:
    flown: dict[str | None, list[int]] = {
        "pilot": [id for flight in sortie.flights for id in flight.crew],
        "aircraft": [flight.aircraft for flight in sortie.flights],
    }
    return replace(field, among=tuple((id, name_of(state, id)) for id in flown.get(field.kind, ())))
