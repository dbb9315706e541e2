"""The war page, and the GM's forms for a theatre and its missions."""

from typing import Any

from flask import request, url_for
from msgspec.structs import replace
from werkzeug import Response

from tracker.core.errors import Refused
from tracker.core.limits import converted
from tracker.core.state import State
from tracker.importers.theatres import shipped
from tracker.odds.mission import mission_odds
from tracker.reports.war_drawings import charts_html, map_html
from tracker.squadron.aircraft.condition import faults_in_brief
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.strength import strength_of
from tracker.squadron.sorties.flying import Assignment
from tracker.views.odds import mission_odds_layout
from tracker.views.war import war_layout
from tracker.war.briefing import mission_sheet
from tracker.war.flying import FlyMission, proposed_flights
from tracker.war.mission import AIMS, Force, Tasking, open_mission, waiting_mission
from tracker.war.mission_edits import AdjustWar, EditMission, WriteMission
from tracker.war.model import War, in_war, the_theatre, the_war, theatre_in_play
from tracker.war.planning import sighting_of
from tracker.war.seating import orders_for
from tracker.war.situation import may_see_the_war, situation
from tracker.war.typed import tasking_from
from tracker.web.fields import Field, fields_of, filled, of_a_briefing
from tracker.web.request_context import (
    asked_number,
    asked_text,
    context,
    gm_only,
    page,
    site,
    whole_number,
)
from tracker.web.submit import give
from tracker.web.theatre_form import chosen_war

_PICKED = ("place", "target", "objective")
_SEATS = 2
# Few enough that the page comes in some seconds.
_RUNS = 60


@site.get("/war")
@site.get("/war/<int:number>")
def war(number: int | None = None) -> str:
    state, viewer = context().state, context().viewer
    state = state if number is None else in_war(state, number)
    theatre = theatre_in_play(state)
    if theatre is None or not may_see_the_war(state, viewer.side):
        choice = shipped(context().catalogue()) if viewer.is_gm else {}
        return page("theatres", theatres=choice)
    seen = situation(state, viewer.side)
    can_go_on = seen.ending and not state.get(War).followed
    return page(
        "war",
        war=seen,
        onward=shipped(context().catalogue(), after=seen.date) if can_go_on else None,
        layout=war_layout(seen),
        map=map_html(theatre, seen),
        charts=charts_html(theatre, seen),
    )


@site.post("/war/begin")
@gm_only
def begin_war() -> Response:
    name, file = request.form.get("theatre"), request.files.get("file")
    beginning = chosen_war(name, file, context().catalogue())
    return give(beginning, url_for("site.war"))


@site.get("/war/odds")
@gm_only
def odds_of_mission() -> str:
    state = context().state
    odds = mission_odds(state, runs=_RUNS)
    return page("mission_odds", layout=mission_odds_layout(odds, waiting_mission(state).id))


@site.get("/war/fly")
@gm_only
def line_up_form() -> str:
    state = context().state
    has, proposed = strength_of(state, the_theatre(state).home.name), proposed_flights(state)
    pilots = (state.get(Pilot, id) for id in has.pilots)
    fleet = (state.get(Aircraft, id) for id in has.aircraft)
    mission = mission_sheet(state, waiting_mission(state), None)
    blank = max(mission.tasking.ours - len(proposed), 0) + _SEATS
    return page(
        "line_up",
        mission=mission,
        seats=[(flight.crew[0], flight.aircraft) for flight in proposed] + [(None, None)] * blank,
        pilots=[pilot for pilot in pilots if pilot.status == "active"],
        fleet=[(aircraft, faults_in_brief(state, aircraft)) for aircraft in fleet],
    )


@site.post("/war/fly")
@gm_only
def fly_mission() -> Response:
    """Without a line-up, the proposed one flies."""
    seats = list(zip(request.form.getlist("pilot"), request.form.getlist("aircraft"), strict=False))
    if any(pilot and not aircraft for pilot, aircraft in seats):
        raise Refused("A pilot has no aircraft", "choose one for each")
    flights = tuple(
        Assignment(whole_number(aircraft, "An aircraft"), (whole_number(pilot, "A pilot"),))
        for pilot, aircraft in seats
        if pilot
    )
    if seats and not flights:
        raise Refused("Nobody is flying", "choose at least one pilot")
    return give(FlyMission(flights), url_for("site.board"))


@site.get("/war/mission")
@gm_only
def mission_form() -> str:
    state = context().state
    the_war(state)
    mission = waiting_mission(state) if open_mission(state) else None
    orders = orders_for(state, mission) if mission else None
    forces = (*orders.tasking.allies, *orders.enemy) if orders else ()
    return page(
        "mission",
        mission=mission,
        theatre=the_theatre(state),
        aims=AIMS,
        fields=[f for f in _fields(orders.tasking if orders else None) if f.name not in _PICKED],
        forces={force.unit: force for force in forces},
        units=situation(state, None).units,
    )


@site.post("/war/mission")
@gm_only
def write_mission() -> Response:
    def written(state: State) -> WriteMission | EditMission:
        figures = filled(_fields(None), request.form) | {"allies": _forces(state, "allies")}
        tasking, enemy = tasking_from(state, figures), _forces(state, "enemy")
        if open_mission(state) is None:
            return WriteMission(tasking, enemy)
        before = orders_for(state, waiting_mission(state))
        tasking = replace(tasking, grown_from=before.tasking.grown_from)
        truth = tuple(sighting_of(state, force) for force in enemy)
        believed = truth if "tell" in request.form else before.believed
        return EditMission(tasking, enemy, believed)

    return give(written)


@site.get("/war/adjust")
@gm_only
def adjustment_form() -> str:
    return page("war_adjustment", war=situation(context().state, None))


@site.post("/war/adjust")
@gm_only
def adjust_war() -> Response:
    def adjusted(state: State) -> AdjustWar:
        theatre = the_theatre(state)
        figures: dict[str, Any] = {
            "reason": asked_text("reason"),
            "points": asked_number("points") or 0,
            "spare_pilots": asked_number("spare-pilots"),
            "spare_aircraft": asked_number("spare-aircraft"),
            "damage": _numbers("damage", [target.name for target in theatre.targets]),
            "strength": _numbers("strength", list(state.get(War).units)),
        }
        return converted(figures, AdjustWar, "The change")

    return give(adjusted)


def _fields(tasking: Tasking | None) -> list[Field]:
    fields = fields_of(Tasking, tasking or {"name": "Patrol"})
    return of_a_briefing(each for each in fields if each.name != "grown_from")


def _numbers(prefix: str, names: list[str]) -> dict[str, int]:
    """The form's fields go by each name's place in the list. Empty ones are left out."""
    texts = ((name, request.form.get(f"{prefix}-{n}", "")) for n, name in enumerate(names))
    return {name: whole_number(text, name) for name, text in texts if text.strip()}


def _forces(state: State, side: str) -> tuple[Force, ...]:
    units = the_theatre(state).units
    counts = _numbers("count", [unit.name for unit in units])
    return tuple(
        Force(unit.name, counts[unit.name], f"led-{n}" in request.form)
        for n, unit in enumerate(units)
        if unit.side == side and counts.get(unit.name)
    )
