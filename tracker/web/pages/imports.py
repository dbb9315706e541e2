"""Importing pilots, aircraft or sorties from a file, with a look at what that would do."""

from typing import Any, get_args

from flask import request
from werkzeug import Response

from tracker.core.errors import Refused
from tracker.core.state import State
from tracker.importers.aircraft import plan_aircraft, read_aircraft
from tracker.importers.dates import DateOrder
from tracker.importers.paper.log import plan_log, read_log
from tracker.importers.paper.times import HourStyle
from tracker.importers.pilots import plan_pilots, read_pilots
from tracker.importers.plan import ImportPlan
from tracker.importers.upload import Upload
from tracker.squadron.game import GAMES
from tracker.web.request_context import asked_text, context, gm_only, page, site
from tracker.web.submit import done, submitted


@site.get("/import/<any(pilots, aircraft, sorties):what>")
@gm_only
def import_form(what: str) -> str:
    return page("import", what=what, systems=list(GAMES), plan=None)


@site.post("/import/<any(pilots, aircraft, sorties):what>")
@gm_only
def import_roster(what: str) -> Response | str:
    # The files are read before the lock is taken, and the log position shows that nothing moved.
    plan = _plan(what, context().state)
    if "preview" in request.form:
        return page("import", what=what, systems=list(GAMES), plan=plan)
    outcomes = submitted(lambda state: plan.command or ())
    return done(outcomes, notices=[plan.headline(), *plan.remarks()], with_events=False)


def _plan(what: str, state: State) -> ImportPlan:
    files = request.files.getlist("files")
    uploads = [Upload(file.filename, file.read()) for file in files if file.filename]
    if not uploads:
        raise Refused("No file was chosen: choose one first.")
    how: dict[str, Any] = {"sheet": _text("sheet"), "encoding": _text("encoding")}
    how["hours"] = next((each for each in get_args(HourStyle) if each == _text("hours")), None)
    book = context().catalogue
    if what == "sorties":
        order = next((each for each in get_args(DateOrder) if each == _text("dates")), None)
        log = read_log(uploads, dates=order, **how)
        return plan_log(state, log, book(), enemy_side=_text("enemy-side"), reason=_text("reason"))
    how |= {"side": _text("side"), "record": {"yes": True, "no": False}.get(_text("record") or "")}
    if what == "pilots":
        return plan_pilots(
            state, read_pilots(uploads, state=state, **how), update="update" in request.form
        )
    return plan_aircraft(state, read_aircraft(uploads, book(), system=_text("system"), **how))


def _text(name: str) -> str | None:
    return asked_text(name) or None
