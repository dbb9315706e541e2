"""The odds of the sortie under way, or of any match-up."""

from dataclasses import replace
from typing import Annotated, Any, Literal

from flask import request
from msgspec import Meta, Struct

from tracker import odds as simulation
from tracker.core.ask import Ask
from tracker.core.commands.beginning import PRESETS
from tracker.core.limits import OptionalName, converted
from tracker.odds import Supposition
from tracker.service.typed import given, settings
from tracker.squadron.model.sortie import Briefing, Miles, Visibility, current_sortie
from tracker.squadron.pilots.quality import Quality
from tracker.views.odds import odds_layout
from tracker.web.fields import Field, fields_of, filled, of_a_briefing
from tracker.web.request_context import context, gm_only, page, site

# Aircraft times runs: what can be played while the table waits.
_FLIGHTS_PLAYED = 500
# More would hold one of the server's threads for minutes.
_MOST_RUNS = 5_000


class _Question(Struct, frozen=True):
    fly: Annotated[tuple[str, ...], Ask(label="Flights, like 2xspitfire-1")] = ()
    enemy: Annotated[tuple[str, ...], Ask(label="Enemy flights")] = ()
    quality: Quality | None = None
    enemy_quality: Quality | None = None
    orders: Annotated[tuple[str, ...], Ask(label="Orders, like fire-within=200")] = ()
    enemy_orders: tuple[str, ...] = ()
    preset: Annotated[OptionalName, Ask(label="Rules, if not the campaign's")] = ""
    weather: OptionalName = ""
    visibility: Visibility | None = None
    distance: Miles | None = None
    enemy_distance: Miles | None = None
    over: Literal["home", "enemy", "sea"] | None = None
    runs: Annotated[int, Meta(ge=1, le=_MOST_RUNS)] | None = None


@site.get("/odds")
@gm_only
def odds() -> str:
    values = filled(_fields({}), request.args)
    asked = converted(values, _Question, "The match-up")
    answerable = asked.fly or asked.enemy or current_sortie(context().state)
    found = _answer(asked) if answerable else None
    layout = odds_layout(found) if found else ()
    return page("odds", live=False, fields=_fields(values), layout=layout, odds=found)


def _fields(values: dict[str, Any]) -> list[Field]:
    fields = of_a_briefing(fields_of(_Question, values))
    return [replace(f, choices=tuple(PRESETS)) if f.name == "preset" else f for f in fields]


def _answer(asked: _Question) -> simulation.Odds:
    start = simulation.match_up(
        context().state,
        context().catalogue(),
        asked.fly,
        asked.enemy,
        preset=asked.preset or None,
        briefing=_briefing(asked),
        of_home=Supposition(asked.quality, settings(asked.orders, "leave-at=0")),
        of_enemy=Supposition(asked.enemy_quality, settings(asked.enemy_orders, "leave-at=0")),
    )
    quick = max(_FLIGHTS_PLAYED // len(start.sortie.flights), 2)
    return simulation.odds_of(start, asked.runs or quick)


def _briefing(asked: _Question) -> Briefing | None:
    chosen = given(
        over=asked.over,
        weather=asked.weather or None,
        visibility=asked.visibility,
        distance=asked.distance,
        enemy_distance=asked.enemy_distance,
    )
    return Briefing("Odds", **chosen) if chosen else None
