"""Recording a sortie that was played on paper."""

from itertools import zip_longest

from flask import request, url_for
from werkzeug import Response

from tracker.core.errors import Refused
from tracker.core.limits import converted
from tracker.core.state import State
from tracker.importers.assemble_flights import parse_crew
from tracker.importers.dates import parse_date
from tracker.importers.paper.claims import claims_in
from tracker.importers.paper.enemies import Enemies
from tracker.importers.paper.fates import ending_in, wound_in
from tracker.importers.paper.typed import raid_in
from tracker.importers.paper.worksheet import Worksheet
from tracker.importers.plan import blaming
from tracker.squadron.aircraft.type_names import type_titles
from tracker.squadron.calendar.days import today
from tracker.squadron.lookup import find_aircraft
from tracker.squadron.model.sides import side_called
from tracker.squadron.model.sortie import Briefing
from tracker.squadron.present import pilots_of_late, present_aircraft
from tracker.squadron.sorties.flying import Assignment
from tracker.squadron.sorties.numbering import next_sortie_number
from tracker.squadron.sorties.paper.recording import USUAL_MINUTES, RecordSortie
from tracker.squadron.sorties.paper.summary import rehearsed_in_words
from tracker.web.fields import Field, fields_of, filled, of_a_briefing
from tracker.web.request_context import asked_number, asked_text, context, gm_only, page, site
from tracker.web.submit import done, submitted

_ROWS = 16
_CELLS = ("pilot", "aircraft", "outcome", "claims", "damage", "wound")
_BRIEFED = ("name", "duty", "place", "over", "height", "weather", "time", "allies", "target")
_OUTCOMES = (
    "Landed",
    "Forced down",
    "Shot down",
    "Shot down, bailed out",
    "Shot down, missing",
    "Shot down, captured",
    "Shot down, killed",
    "Killed",
)


@site.get("/record")
@gm_only
def record_form() -> str:
    return _form([])


@site.post("/record")
@gm_only
def record() -> Response | str:
    state = context().state
    side = side_called(state, typed) if (typed := asked_text("enemy-side")) else None
    enemies = Enemies(state, context().catalogue(), side)
    command = _command(state, enemies).resolved(state)
    told = [*rehearsed_in_words(state, command), *enemies.notes]
    if "preview" in request.form:
        return _form(told)
    outcomes = submitted(lambda state: command)
    return done(outcomes, url_for("site.debrief", number=command.number), told, with_events=False)


def _form(preview: list[str]) -> str:
    state = context().state
    return page(
        "record",
        rows=_ROWS,
        pilots=[each for each in pilots_of_late(state) if not each.stranger],
        fleet=present_aircraft(state),
        types=type_titles(context().catalogue()).values(),
        outcomes=_OUTCOMES,
        briefing=_briefing_fields(),
        today=today(state),
        number=next_sortie_number(state),
        minutes=USUAL_MINUTES,
        preview=preview,
    )


def _briefing_fields() -> list[Field]:
    fields = (each for each in fields_of(Briefing, {"name": "Patrol"}) if each.name in _BRIEFED)
    return of_a_briefing(fields)


def _command(state: State, enemies: Enemies) -> RecordSortie:
    sheet, rows = Worksheet(state, enemies), _flights()
    if not rows:
        raise Refused("Nobody flew: fill in at least one flight.")
    pilots = {}
    for number, row in rows.items():
        with blaming(f"Flight {number}"):
            if not (row["pilot"] and row["aircraft"]):
                raise Refused("it needs a pilot and an aircraft: fill in both.")
            crew = parse_crew(state, row["pilot"])
            sheet.fly(Assignment(find_aircraft(state, row["aircraft"]).id, crew))
            pilots[number] = crew[0]
    for met in claims_in(asked_text("enemy") or "0"):
        sheet.meet(met)
    for number, row in rows.items():
        with blaming(f"Flight {number}"):
            _enter(sheet, pilots[number], row)
    briefing = converted(filled(_briefing_fields(), request.form), Briefing, "The briefing")
    minutes = asked_number("minutes")
    return sheet.command(
        briefing,
        date=parse_date(date).isoformat() if (date := asked_text("date")) else None,
        number=asked_number("number"),
        minutes=USUAL_MINUTES if minutes is None else minutes,
        raid=raid_in(f"{asked_text('raid-side')}={raid}") if (raid := asked_text("raid")) else None,
        account=asked_text("account") or None,
        reason=asked_text("reason") or None,
    )


def _flights() -> dict[int, dict[str, str]]:
    """The rows that are in use, by their number on the form."""
    columns = zip_longest(*(request.form.getlist(name) for name in _CELLS), fillvalue="")
    rows = (dict(zip(_CELLS, map(str.strip, row), strict=True)) for row in columns)
    return {number: row for number, row in enumerate(rows, 1) if any(row.values())}


def _enter(sheet: Worksheet, pilot: int, row: dict[str, str]) -> None:
    for claim in claims_in(row["claims"] or "0"):
        sheet.claim([pilot], claim)
    sheet.damage(pilot, row["damage"])
    points, place = wound_in(row["wound"])
    if points is None:
        raise Refused("a wound needs its HP: write it like 2, or 2 (left arm).")
    if points:
        sheet.wound(pilot, points, place)
    sheet.end(pilot, ending_in(row["outcome"]))
