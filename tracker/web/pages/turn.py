"""Whose turn it is, for every page, and the GM's choice of a referee."""

from flask import request
from werkzeug import Response

from tracker.service.turn import Turn, turn_for
from tracker.squadron.sorties.turn import Referee, SetReferee, read_deadline, span_in_words
from tracker.web.request_context import context, gm_only, site
from tracker.web.submit import give


@site.app_template_global()
def whose_turn() -> Turn:
    now = context()
    return turn_for(now.campaign, now.state, now.viewer)


@site.app_template_global()
def refereeing() -> tuple[bool, str]:
    """Whether the referee is on, and its deadline as it could be typed."""
    referee = context().state.get(Referee)
    return referee.on, span_in_words(referee.deadline) if referee.deadline else ""


@site.post("/referee")
@gm_only
def set_referee() -> Response:
    on, typed = request.form.get("referee") == "on", request.form.get("deadline", "").strip()
    return give(lambda state: SetReferee(on, read_deadline(typed) if on and typed else None))
