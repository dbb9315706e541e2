"""Launching a sortie, and bringing more aircraft into one."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from flask import request, url_for
from msgspec import structs
from werkzeug import Response

from tracker.core.command import Command
from tracker.core.errors import Refused
from tracker.core.limits import converted
from tracker.core.names import name_of
from tracker.core.phrasing import figure, spaced
from tracker.core.state import State
from tracker.importers.assemble_flights import add_allies, assemble_flights
from tracker.service.launching import Candidate, candidates_by_side, likely_enemy, types_by_side
from tracker.squadron.game import Game, default_game, game_called
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sides import own_side, side_called, side_key
from tracker.squadron.model.sortie import Briefing, current_sortie
from tracker.squadron.pilots.quality import QUALITIES
from tracker.squadron.readings import Gauge
from tracker.squadron.sorties.flying import Assignment, JoinSortie, StartSortie
from tracker.web.fields import Field, fields_of, filled, of_a_briefing
from tracker.web.game_pages import games_in_use, pages_of
from tracker.web.request_context import context, gm_only, page, site, whole_number
from tracker.web.submit import give


class OnOffer(NamedTuple):
    """An aircraft that could take off, and its condition."""

    aircraft: Aircraft
    label: str
    gauges: list[Gauge]
    faults: list[str]
    takes_a_crew: bool

    @property
    def needs_a_look(self) -> bool:
        amiss = (each.alarm or (each.full and each.value != each.full) for each in self.gauges)
        return not self.aircraft.stock_seen and (bool(self.faults) or any(amiss))


@site.get("/launch")
@gm_only
def launch_form() -> str:
    state = context().state
    sortie = current_sortie(state)
    systems = [game.name for game in games_in_use(state)]
    usual = systems[0] if systems else default_game().name
    game = game_called(sortie.system if sortie else request.args.get("system", usual))
    book = context().catalogue() if pages_of(game).has_stock else None
    sides = candidates_by_side(state, game)
    return page(
        "launch",
        sortie=sortie,
        system=game,
        systems=systems,
        sides=sides,
        home=sortie.flights[0].side if sortie and sortie.flights else own_side(state),
        fleet=_fleet(state, game, sides),
        types=types_by_side(game, book) if book else {},
        likely=likely_enemy(state, game, book, sides) if book and not sortie else None,
        qualities=QUALITIES,
        purposes=[purpose.key for purpose in game.take_off_rolls],
        briefing=[] if sortie else _briefing_fields(),
    )


@site.post("/launch")
@gm_only
def launch() -> Response:
    form = request.form
    enemy, friends = _stock_orders("enemy"), _stock_orders("ally")
    reason = form.get("reason", "").strip() or None

    def launched(state: State) -> Iterator[Command]:
        own, joining = _assignments(state), current_sortie(state)
        home = side_called(state, form["home"]) if form.get("home") else ""
        if not own and not enemy:
            raise Refused("Nobody is flying: tick at least one pilot.")
        if home and not joining:
            _check_both_camps_fly(state, own, home, has_stock=bool(enemy))
        enemy_side = form.get("enemy-side", "").strip() or None
        flights = yield from assemble_flights(
            state, own, context().catalogue, enemy, enemy_side, home=home
        )
        if joining:
            yield JoinSortie(flights, reason)
            return
        briefing = _briefing()
        if friends:
            flights, side = yield from add_allies(state, flights, context().catalogue(), friends)
            briefing = structs.replace(briefing, allies=(*briefing.allies, side))
        yield StartSortie(briefing, flights, form.get("system", default_game().name), reason)

    return give(launched, url_for("site.board"))


def _stock_orders(camp: str) -> list[str]:
    parts = (request.form.getlist(f"{camp}-{part}") for part in ("count", "type", "quality"))
    return [
        f"{(count or '').strip() or 1}x{type}@{quality or 'regular'}"
        for count, type, quality in zip_longest(*parts)
        if type
    ]


def _check_both_camps_fly(
    state: State, flights: list[Assignment], home: str, *, has_stock: bool
) -> None:
    """Without a flight of the home side, the rules would take the enemy for it."""
    sides = {side_key(state.get(Pilot, each.crew[0]).side) for each in flights}
    if side_key(home) not in sides:
        raise Refused(f"Nobody flies for {home}: tick a pilot, or choose another home side.")
    friends = {side_key(side) for side in (home, *_briefing().allies)}
    if sides <= friends and not has_stock and "unopposed" not in request.form:
        raise Refused(f"{home} would fly alone: add an enemy, or tick “No enemy in the air yet”.")


def _fleet(state: State, game: Game, sides: dict[str, list[Candidate]]) -> dict[int, OnOffer]:
    """Each aircraft that someone could fly, looked at once."""
    fleet: dict[int, OnOffer] = {}
    for seat in (seat for seats in sides.values() for seat in seats):
        for each in (each for each in seat.aircraft if each.id not in fleet):
            hp = game.hit_points(state, each)
            defects = [fault for fault in game.faults(state, each) if fault.repair != "hp"]
            kinds = dict.fromkeys(spaced(fault.repair) for fault in defects)
            health = [f"{figure(hp.left)}/{hp.full} HP"] if hp else []
            fleet[each.id] = OnOffer(
                aircraft=each,
                label=" · ".join([each.name, *health, *kinds, each.type]),
                gauges=[] if each.stock_seen else game.gauges(state, each),
                faults=[fault.text for fault in defects],
                takes_a_crew=game.seats(state, each) != 1,
            )
    return fleet


def _briefing_fields() -> list[Field]:
    return of_a_briefing(fields_of(Briefing, {"name": "Patrol"}))


def _briefing() -> Briefing:
    return converted(filled(_briefing_fields(), request.form), Briefing, "The briefing")


def _assignments(state: State) -> list[Assignment]:
    """A seat is an aircraft's id, or for its crew "+" too."""
    flown: dict[int, list[int]] = {}
    seats = [
        (whole_number(pilot, "A pilot"), request.form.get(f"seat-{pilot}", ""))
        for pilot in request.form.getlist("flies")
    ]
    for pilot, seat in sorted(seats, key=lambda each: each[1].startswith("+")):
        name = name_of(state, pilot)
        if not seat:
            raise Refused(f"{name} has no aircraft: choose one, or add one in the hangar.")
        aircraft = whole_number(seat, "An aircraft")
        if seat.startswith("+") and aircraft not in flown:
            raise Refused(f"Nobody flies {name_of(state, aircraft)}: give {name} a pilot.")
        if not seat.startswith("+") and aircraft in flown:
            raise Refused(
                f"{name_of(state, aircraft)} has two pilots: give {name} another aircraft, or a"
                " seat in its crew."
            )
        flown.setdefault(aircraft, []).append(pilot)
    return [Assignment(aircraft, tuple(crew)) for aircraft, crew in flown.items()]
