"""Every legal move in a Fire and Dice sortie, and what standing orders would do."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.core.command import Command
from tracker.core.names import surname_of
from tracker.core.state import State
from tracker.gamelib.miniatures.choices import LAST_TURN_BY_ORDERS, choice, in_order
from tracker.gamelib.miniatures.flights import flying
from tracker.gamelib.miniatures.handfuls import NO_DICE
from tracker.games.fire_and_dice.rules.combat import EngageAircraft, InterceptFromPatrol
from tracker.games.fire_and_dice.rules.damage import Carded, card_of
from tracker.games.fire_and_dice.rules.flak import FireFlak, bar_to_flak
from tracker.games.fire_and_dice.rules.passes import BeginPass, CompletePass, can_attack_the_ground
from tracker.games.fire_and_dice.rules.raid import (
    Altitude,
    Emplacement,
    has_acted,
    station_of,
    the_raid,
    turn_number,
)
from tracker.games.fire_and_dice.rules.turns import (
    BeginPatrol,
    BeginRaidTurn,
    ChangeAltitude,
    LeaveRaid,
    on_a_pass,
)
from tracker.squadron.model.sortie import Flight, opposing
from tracker.squadron.model.turn import Call
from tracker.squadron.option import Option


def called_for(state: State) -> list[Option]:
    """While a pass is under way, the moves are those that interrupt it or complete it."""
    orders = by_standing_orders(state)
    if passing := on_a_pass(state):
        strikes = [_strike(state, flight) for flight in passing]
        return in_order(_interruptions(state, passing), orders, *strikes)
    flights = flying(state)
    ready = [flight for flight in flights if not has_acted(state, flight)]
    moves = [
        *(move for flight in ready for move in _attacks(state, flight)),
        *_interruptions(state, flights),
        *(move for flight in ready for move in _manoeuvres(state, flight)),
        *(choice(state, f, "goes home", LeaveRaid(f.pilot)) for f in flights),
    ]
    turn = Option(f"Begin turn {turn_number(state) + 1}", BeginRaidTurn())
    return in_order(moves, orders, turn)


def calls(state: State) -> list[Call]:
    """The patrols that could intercept a pass, or else every aircraft that has yet to act."""
    if passing := on_a_pass(state):
        began = max(run.id for f in passing if (run := station_of(state, f.aircraft).run))
        patrols = dict.fromkeys(option.pilot for option in _interruptions(state, passing))
        return [Call(pilot, "a chance to intercept", began) for pilot in patrols if pilot]
    what = f"orders for turn {turn_number(state) or 1}"
    return [Call(flight.pilot, what) for flight in flying(state) if not has_acted(state, flight)]


def by_standing_orders(state: State) -> Command | None:
    """H: pursuers attack, bombers make one pass each, and patrols and guns take every chance."""
    if passing := on_a_pass(state):
        interruptions = (option.command for option in _interruptions(state, passing))
        first = next(interruptions, None)
        return first if isinstance(first, Command) else CompletePass(passing[0].pilot)
    flights = sorted(flying(state), key=lambda flight: _precedence(state, flight))
    orders = [(flight, order) for flight in flights if (order := _orders_for(state, flight))]
    if not orders or turn_number(state) > LAST_TURN_BY_ORDERS:
        return None
    ready = [order for flight, order in orders if not has_acted(state, flight)]
    if not ready:
        return BeginRaidTurn()
    # A fighter that is up against a bomber's pass has to be on patrol before it begins.
    return next((order for order in ready if isinstance(order, BeginPatrol)), ready[0])


def _orders_for(state: State, flight: Flight) -> Command | None:
    """What it would do with its next action."""
    station, carded = station_of(state, flight.aircraft), state.get(Carded, flight.aircraft)
    foes = flying(state, opposing(flight.camp))
    targets = _targets(state, flight) if can_attack_the_ground(state, flight) else []
    if not _is_fighter(state, flight):
        if station.passes or not can_attack_the_ground(state, flight):
            return LeaveRaid(flight.pilot)
        return BeginPass(flight.pilot, targets[0].id if targets else None)
    if foes and (carded.card.weapons == NO_DICE or (carded.damage and carded.left == 1)):
        return LeaveRaid(flight.pilot)
    raiders = [f for f in foes if not _is_fighter(state, f) and not has_acted(state, f)]
    due = any(isinstance(_orders_for(state, foe), BeginPass) for foe in raiders)
    if due and station.altitude == "low":
        return None if station.patrolling else BeginPatrol(flight.pilot)
    if foes:
        # What is left of an enemy's strength is hidden, and the choice would give it away.
        weakest = max(foes, key=lambda foe: sum(station_of(state, foe.aircraft).harm.values()))
        kind = InterceptFromPatrol if station.patrolling else EngageAircraft
        return kind(flight.pilot, weakest.pilot)
    return BeginPass(flight.pilot, targets[0].id) if targets and not station.passes else None


def _precedence(state: State, flight: Flight) -> int:
    """Fighters that have pursued to high altitude, then bombers, then the other fighters."""
    if not _is_fighter(state, flight):
        return 1
    return 0 if station_of(state, flight.aircraft).altitude == "high" else 2


def _is_fighter(state: State, flight: Flight) -> bool:
    return card_of(state, flight).role == "fighter"


def _targets(state: State, flight: Flight) -> list[Emplacement]:
    return [u for u in the_raid(state).units if u.camp != flight.camp and not u.destroyed]


def _strike(state: State, flight: Flight) -> Option:
    words = f"{surname_of(state, flight.pilot)} completes the pass"
    return Option(words, CompletePass(flight.pilot), "onward", flight.pilot)


def _fights(state: State, flight: Flight, foe: Flight, verb: str) -> Iterator[Option]:
    kind = EngageAircraft if verb == "engage" else InterceptFromPatrol
    does = f"{verb}s {surname_of(state, foe.pilot)}"
    yield choice(state, flight, does, kind(flight.pilot, foe.pilot))
    if not _is_fighter(state, foe):
        # It speaks for the enemy too, so it is not the attacker's to choose.
        evading = kind(flight.pilot, foe.pilot, evade=True)
        yield replace(choice(state, flight, f"{does}, who evades", evading), gm_only=True)


def _interruptions(state: State, targets: list[Flight]) -> Iterator[Option]:
    for flight in flying(state):
        if station_of(state, flight.aircraft).patrolling:
            for foe in (target for target in targets if target.camp != flight.camp):
                yield from _fights(state, flight, foe, "intercept")
    yield from _flak(state, targets)


def _attacks(state: State, flight: Flight) -> Iterator[Option]:
    armed = card_of(state, flight).weapons != NO_DICE
    if armed and not station_of(state, flight.aircraft).patrolling:
        for foe in flying(state, opposing(flight.camp)):
            yield from _fights(state, flight, foe, "engage")
    if can_attack_the_ground(state, flight):
        targets = _targets(state, flight)
        for unit in targets:
            does = f"begins a pass at {unit.name}"
            yield choice(state, flight, does, BeginPass(flight.pilot, unit.id))
        if not targets:
            yield choice(state, flight, "begins a pass", BeginPass(flight.pilot))


def _manoeuvres(state: State, flight: Flight) -> Iterator[Option]:
    station = station_of(state, flight.aircraft)
    if _is_fighter(state, flight) and not station.patrolling:
        yield choice(state, flight, "goes on patrol", BeginPatrol(flight.pilot))
    other: Altitude = "high" if station.altitude == "low" else "low"
    move = ChangeAltitude(flight.pilot, other)
    yield choice(state, flight, f"goes to {other} altitude", move)


def _flak(state: State, targets: list[Flight]) -> Iterator[Option]:
    for flight in targets:
        for unit in _targets(state, flight):
            if unit.weapons != NO_DICE and not bar_to_flak(state, unit, flight, None):
                words = f"{unit.name} fires at {surname_of(state, flight.pilot)}"
                yield Option(words, FireFlak(unit.id, flight.pilot), "choice")
