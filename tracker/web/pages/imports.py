"""Importing pilots or aircraft from a file, with a look at what that would do."""

from flask import request
from werkzeug import Response

from tracker.errors import Refused
from tracker.model.state import State
from tracker.rosters.aircraft import plan_aircraft, read_aircraft
from tracker.rosters.pilots import plan_pilots, read_pilots
from tracker.rosters.plan import Plan
from tracker.rosters.upload import Upload
from tracker.rules.system import SYSTEMS
from tracker.web.giving import as_seen, done
from tracker.web.visit import gm_only, page, site, visit


@site.get("/import/<any(pilots, aircraft):what>")
@gm_only
def import_form(what: str) -> str:
    return page("import", what=what, systems=list(SYSTEMS), plan=None)


@site.post("/import/<any(pilots, aircraft):what>")
@gm_only
def import_roster(what: str) -> Response | str:
    if "preview" in request.form:
        return page("import", what=what, systems=list(SYSTEMS), plan=_plan(what, visit().state))
    # The files are read before the lock is taken, and the log position shows that nothing moved.
    plan = _plan(what, visit().state)
    with as_seen() as transaction:
        outcomes = [transaction.execute(plan.command)] if plan.command else []
    return done(outcomes, notices=[plan.headline(), *plan.remarks()])


def _plan(what: str, state: State) -> Plan:
    files = request.files.getlist("files")
    uploads = [Upload(file.filename, file.read()) for file in files if file.filename]
    if not uploads:
        raise Refused("No file was chosen: choose a roster first.")
    options = {k: request.form.get(k, "").strip() or None for k in ("side", "sheet", "encoding")}
    if what == "pilots":
        return plan_pilots(state, read_pilots(uploads, **options), update="update" in request.form)
    system = request.form.get("system")
    return plan_aircraft(
        state, read_aircraft(uploads, visit().catalogue(), system=system, **options)
    )
