"""Every legal move in a dogfight, with its odds."""

from collections.abc import Iterator
from math import prod

from tracker.core.command import Command
from tracker.core.dice.odds import outcome_odds, percent
from tracker.core.dice.rollers import standing_bonus
from tracker.core.names import surname_of
from tracker.core.state import State
from tracker.games.dogfight import home_options
from tracker.games.dogfight.bomber_options import bombing_choices
from tracker.games.dogfight.manoeuvre_options import approaches, manoeuvres
from tracker.games.dogfight.rules.approach import Spot
from tracker.games.dogfight.rules.contest_odds import defenders_odds
from tracker.games.dogfight.rules.fight import is_fought_on, the_fight
from tracker.games.dogfight.rules.home.choices import BailOut
from tracker.games.dogfight.rules.intents import (
    Intend,
    intent_of,
)
from tracker.games.dogfight.rules.leaks import Throttle, oil_leaks, overheating
from tracker.games.dogfight.rules.orders import orders_of
from tracker.games.dogfight.rules.pairings import (
    Engage,
    Leave,
    attacks_by,
    foes_in_reach,
    on_the_tail_of,
)
from tracker.games.dogfight.rules.plane import FlightView, plane_of, planes_flying
from tracker.games.dogfight.rules.rulebook import OIL, WAY_HOME
from tracker.games.dogfight.rules.standing_orders import (
    as_led,
    fresh_attack,
    jumps,
    next_round,
    opening_move,
    throttles_back,
    wants_out,
)
from tracker.games.dogfight.shot_options import other_shots, shots
from tracker.squadron.model.player import player_flying
from tracker.squadron.model.sortie import sortie_under_way
from tracker.squadron.option import Option
from tracker.squadron.sorties.flying import EndSortie

_OPENINGS = {
    "position": "Roll where the enemy is",
    "spot": "Roll who sees whom",
    "initiative": "Roll who attacks",
}


def called_for(state: State) -> list[Option]:
    planes = planes_flying(state)
    choices = [option for plane in planes for option in _choices(state, plane)]
    end = Option("End the sortie", EndSortie())
    # The manoeuvres of the GM's own pilots go with the step, and so cost him no tap.
    own = [p for p in planes if not player_flying(state, p.pilot.id) and not wants_out(p)]
    if opening := opening_move(state):
        step = as_led(own) if isinstance(opening, Spot) else opening
        return [*choices, Option(_OPENINGS[opening.verb], step)]
    if is_fought_on(state):
        number = sortie_under_way(state).rounds + 1
        return [*choices, Option(f"Fly round {number}", next_round(state, own))]
    homeward = any(flyer.journey for flyer in the_fight(state).flyers.values())
    unmet = the_fight(state).contact == "none" and not homeward
    if unmet and len({plane.flight.camp for plane in planes}) > 1:
        return [
            *choices,
            Option("Allow another pass", Spot()),
            *home_options.after_the_fight(state, end),
        ]
    return [*choices, *home_options.after_the_fight(state, end)]


def spare(state: State, plane: FlightView, *, for_gm: bool) -> Iterator[Option]:
    """In a pairing a pilot may manoeuvre, and out of one attack anyone or head for home."""
    if plane.flight.flying:
        yield from _in_the_fight(state, plane, for_gm=for_gm)
    yield from home_options.spare(state, plane)


def _in_the_fight(state: State, plane: FlightView, *, for_gm: bool) -> Iterator[Option]:
    pilot = plane.pilot.id
    approaching = the_fight(state).contact == "unsought"
    if approaching:
        yield from approaches(state, plane)
    if (
        attacks_by(state, plane)
        or on_the_tail_of(state, plane)
        or (intent_of(plane) and not approaching)
    ):
        yield from other_shots(state, plane)
        yield from manoeuvres(state, plane, for_gm=for_gm)
    else:
        for foe in foes_in_reach(plane) if fresh_attack(state, plane) else []:
            attack = Engage(pilot, foe.pilot.id)
            yield _spare(plane, f"attacks {foe.name}", f"Attack {foe.name}", attack)
        yield _spare(plane, "heads for home", "Head home", Leave(pilot))
    if plane.flyer.throttled and _is_fighting(state):
        yield _spare(plane, "opens the throttle", "Open up", Throttle(pilot, half=False))


def _spare(plane: FlightView, does: str, label: str, command: Command) -> Option:
    return Option(f"{plane.name} {does}", command, "spare", plane.pilot.id, label=label)


def oil_warning(plane: FlightView) -> str | None:
    """The odds of the next round's worst oil roll, if one is coming."""
    leaks = [] if plane.flyer.throttled else oil_leaks(plane)
    if not leaks:
        return None
    heat = min(overheating(rounds + 1, leak).value for _, rounds, leak in leaks)
    odds = outcome_odds(plane.design.ht + heat + standing_bonus(plane.state, plane.pilot.id, OIL))
    stall, fire = percent(odds["failure"]), percent(odds["critical-failure"])
    return f"at full throttle next round, {stall} to stall and {fire} to catch fire"


def _choices(state: State, plane: FlightView) -> Iterator[Option]:
    pilot = plane.pilot.id
    # What a player is advised must not rest on the enemy's figures.
    for_gm = not player_flying(state, pilot)
    if jumps(state, plane):
        yield _advised(plane, "bails out before passing out", BailOut(pilot))
    if (warning := oil_warning(plane)) and _is_fighting(state):
        spares = throttles_back(state, plane) if for_gm else orders_of(state, pilot).throttle_back
        yield Option(
            words=f"{plane.name} throttles back",
            command=Throttle(pilot, half=True),
            kind="choice",
            pilot=pilot,
            advised=spares,
            odds=warning,
            odds_are_own=True,
        )
    yield from shots(state, plane)
    yield from bombing_choices(state, plane)
    if attack := fresh_attack(state, plane):
        yield _advised(plane, f"attacks {surname_of(state, attack.defender)}", attack)
    if is_fought_on(state) and wants_out(plane):
        if not (chasers := on_the_tail_of(state, plane)):
            yield _advised(plane, "heads for home", Leave(pilot))
        elif not intent_of(plane):
            chance = percent(
                prod(
                    defenders_odds(plane_of(state, each.attacker), plane, "break-off")
                    for each in chasers
                )
            )
            odds = f"{chance} to get away next round"
            yield _advised(plane, "tries to break off", Intend(pilot, "break-off"), odds)


def _is_fighting(state: State) -> bool:
    """Afterwards the throttle is part of the course home."""
    return not WAY_HOME.is_on(state) or bool(is_fought_on(state) or opening_move(state))


def _advised(plane: FlightView, does: str, command: Command, odds: str = "") -> Option:
    words = f"{plane.name} {does}"
    return Option(words, command, "choice", plane.pilot.id, advised=True, odds=odds)
