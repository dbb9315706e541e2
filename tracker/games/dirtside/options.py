"""Every legal move in a Dirtside sortie, and what standing orders would do."""

from collections.abc import Iterator
from typing import get_args

from tracker.core.command import Command
from tracker.core.names import name_of, surname_of
from tracker.core.phrasing import spaced
from tracker.core.state import State
from tracker.gamelib.miniatures.choices import LAST_TURN_BY_ORDERS, choice, in_order
from tracker.gamelib.miniatures.flights import flying
from tracker.games.dirtside.rules.artillery import FireBattery, Scoot, StrikeBattery, bar_to_firing
from tracker.games.dirtside.rules.battle import (
    COVER_WORDS,
    Opening,
    craft_counts,
    live_openings,
    spent_on,
    the_battle,
    this_turn,
)
from tracker.games.dirtside.rules.contests import (
    AttackCraft,
    InterceptCraft,
    InterceptTroops,
    bar_to_intercepting,
)
from tracker.games.dirtside.rules.craft import CraftState
from tracker.games.dirtside.rules.drops import DropTroops
from tracker.games.dirtside.rules.rulebook import threat_level
from tracker.games.dirtside.rules.shots import HITS, Armour, Result, TakeShot
from tracker.games.dirtside.rules.turns import ActivateCraft, BeginBattleTurn, LeaveBattle
from tracker.games.dirtside.rules.units import ground_unit
from tracker.squadron.model.sortie import Flight, opposing
from tracker.squadron.model.turn import Call
from tracker.squadron.option import Option


def called_for(state: State) -> list[Option]:
    """A shot that is owed comes before any other move."""
    turn = Option(f"Begin turn {this_turn(state) + 1}", BeginBattleTurn())
    if openings := live_openings(state):
        announced = [each for each in flying(state) if each.pilot == the_battle(state).announced]
        forgo = Option("End the turn without the shot", BeginBattleTurn(), "choice")
        # Nothing here is advised, and nothing leads onward, since only the GM knows the result.
        return [*_results(state, openings[0]), *_interceptions(state, announced), forgo]
    moves = [*_attacks(state), *_on_the_ground(state), *_other_moves(state)]
    return in_order(moves, by_standing_orders(state), turn)


def calls(state: State) -> list[Call]:
    """The GM while a shot is owed, and otherwise every craft that has yet to act."""
    if live_openings(state):
        return [Call(None, "the result of the shot")]
    return [Call(each.pilot, f"orders for turn {this_turn(state) or 1}") for each in _ready(state)]


def by_standing_orders(state: State) -> Command | None:
    """H: the damaged go home, troops jump, spotted guns scoot, and every craft attacks.

    Orders stop at each shot, since only the GM can say what it did.
    """
    if live_openings(state) or this_turn(state) > LAST_TURN_BY_ORDERS:
        return None
    for flight in flying(state):
        if state.get(CraftState, flight.aircraft).damaged:
            return LeaveBattle(flight.pilot)
    for command in (option.command for option in (*_on_the_ground(state), *_attacks(state))):
        if isinstance(command, Command) and not isinstance(command, FireBattery):
            return command
    return BeginBattleTurn() if _has_a_future(state) else None


def target_name(state: State, opening: Opening) -> str:
    if opening.aircraft:
        return name_of(state, opening.aircraft)
    return ground_unit(state, opening.unit or 0).name


def _has_a_future(state: State) -> bool:
    unsettled = ("aboard", "descending", "spotted", "moving")
    contested = len({flight.camp for flight in flying(state)}) > 1
    return contested or any(unit.position in unsettled for unit in the_battle(state).units)


def _ready(state: State) -> list[Flight]:
    return [flight for flight in flying(state) if not spent_on(state, flight.pilot)]


def _results(state: State, opening: Opening) -> Iterator[Option]:
    pilot = opening.shooter
    shot = f"{surname_of(state, pilot)}'s shot at {target_name(state, opening)}"
    for result in get_args(Result):
        struck = opening.aircraft and result in HITS
        for armour in reversed(get_args(Armour)) if struck else (None,):
            did = f"{spaced(result)}, on the {armour} armour" if armour else spaced(result)
            yield Option(
                words=f"{shot}: {did}",
                command=TakeShot(pilot, result, opening.id, armour),
                kind="result",
                pilot=pilot,
                label=did.capitalize(),
                heading=shot,
            )


def _attacks(state: State) -> Iterator[Option]:
    battle = the_battle(state)
    for flight in _ready(state):
        for troops in battle.troops:
            if troops.camp != flight.camp and troops.position == "descending":
                does = f"intercepts {troops.name}"
                yield choice(state, flight, does, InterceptTroops(flight.pilot, troops.id))
        for foe in flying(state, opposing(flight.camp)):
            does = f"attacks {surname_of(state, foe.pilot)}"
            yield choice(state, flight, does, AttackCraft(flight.pilot, foe.pilot))
        for battery in battle.batteries:
            if battery.camp != flight.camp and battery.position in ("spotted", "moving"):
                does = f"strikes {battery.name}, {COVER_WORDS[battery.cover]}"
                yield choice(state, flight, does, StrikeBattery(flight.pilot, battery.id))


def _interceptions(state: State, targets: list[Flight]) -> Iterator[Option]:
    ready = _ready(state)
    for target in targets:
        if not bar_to_intercepting(state, target):
            does = f"intercepts {surname_of(state, target.pilot)}'s activation"
            for flight in (each for each in ready if each.camp != target.camp):
                yield choice(state, flight, does, InterceptCraft(flight.pilot, target.pilot))


def _on_the_ground(state: State) -> Iterator[Option]:
    battle = the_battle(state)
    for troops in battle.troops:
        if troops.position == "aboard" and troops.balked != this_turn(state):
            threat = threat_level(*craft_counts(state, troops.camp))
            risk = "with no roll" if threat is None else f"at threat level {threat}"
            yield Option(f"{troops.name} jump, {risk}", DropTroops(troops.id), "choice")
            yield Option(
                f"{troops.name} drop from orbit", DropTroops(troops.id, orbital=True), "choice"
            )
    for battery in battle.batteries:
        if battery.position != "destroyed" and not bar_to_firing(state, battery):
            yield Option(f"{battery.name} fires", FireBattery(battery.id), "choice")
        if battery.position == "spotted":
            yield Option(f"{battery.name} scoots", Scoot(battery.id), "choice")


def _other_moves(state: State) -> Iterator[Option]:
    yield from _interceptions(state, flying(state))
    ready = _ready(state)
    for flight in ready:
        pilot, name = flight.pilot, surname_of(state, flight.pilot)
        for foe in (each.pilot for each in ready if each.camp != flight.camp):
            # It speaks for the enemy too, so it is not the attacker's to choose.
            words = f"{name} attacks {surname_of(state, foe)}, who ignores it"
            yield Option(words, AttackCraft(pilot, foe, ignore=True), "choice", pilot, gm_only=True)
        yield choice(state, flight, "flies another mission", ActivateCraft(pilot))
    for flight in flying(state):
        yield choice(state, flight, "goes home", LeaveBattle(flight.pilot))
