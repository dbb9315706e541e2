"""Asking first, before a press gives up an aircraft."""

from flask import request

from tracker.core.command import Command
from tracker.core.state import State
from tracker.service.options import options_for
from tracker.squadron.sorties.turn import EndTurn
from tracker.web.request_context import context, page, site


class Unconfirmed(Exception):
    """Its arguments are sentences, each of an aircraft that would be given up."""


def check_confirmed(state: State, command: Command) -> None:
    """To end a turn is to give whatever standing orders advise."""
    if "confirmed" in request.form:
        return
    viewer, given = context().viewer, [command]
    if isinstance(command, EndTurn):
        own = (each for each in options_for(state, viewer) if each.pilot in command.pilots)
        given = [each.command for each in own if each.advised and isinstance(each.command, Command)]
    if losses := [loss for each in given if (loss := each.gives_up(state))]:
        raise Unconfirmed(*losses)


@site.errorhandler(Unconfirmed)
def ask_first(unconfirmed: Unconfirmed) -> str:
    return page("confirm", losses=unconfirmed.args)
