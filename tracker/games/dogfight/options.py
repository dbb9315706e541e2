"""Every legal move in a dogfight, with its odds."""

from collections.abc import Iterator
from math import prod

from msgspec.structs import replace

from tracker.core.command import Command
from tracker.core.dice.odds import outcome_odds, percent, success_odds
from tracker.core.dice.rollers import standing_bonus
from tracker.core.names import surname_of
from tracker.core.phrasing import figure, listed
from tracker.core.state import State
from tracker.games.dogfight import home_options
from tracker.games.dogfight.bomber_options import bombing_choices
from tracker.games.dogfight.rules.approach import Spot
from tracker.games.dogfight.rules.contest_odds import defenders_odds
from tracker.games.dogfight.rules.fight import Manoeuvre, live_pairings, the_fight
from tracker.games.dogfight.rules.gunnery import Fire, bar_to_firing
from tracker.games.dogfight.rules.home.choices import BailOut
from tracker.games.dogfight.rules.leaks import Throttle, oil_leaks, overheating
from tracker.games.dogfight.rules.orders import orders_of
from tracker.games.dogfight.rules.pairings import Engage, Leave, attacks_by, on_the_tail_of
from tracker.games.dogfight.rules.plane import FlightView, plane_of, planes_flying
from tracker.games.dogfight.rules.rounds import (
    MANOEUVRES,
    Intend,
    Round,
    bar_to_manoeuvre,
    intent_of,
)
from tracker.games.dogfight.rules.rulebook import ATTACK, OIL, WAY_HOME
from tracker.games.dogfight.rules.standing_orders import (
    fresh_attack,
    jumps,
    manoeuvre_for,
    opening_move,
    planned_shot,
    throttles_back,
    wants_out,
)
from tracker.squadron.model.player import player_flying
from tracker.squadron.model.sortie import sortie_under_way
from tracker.squadron.option import Option
from tracker.squadron.sorties.flying import EndSortie

_OPENINGS = {
    "position": "Roll where the enemy is",
    "spot": "Roll who sees whom",
    "initiative": "Roll who attacks",
}
_LABELS: dict[Manoeuvre, str] = {
    "barrel-roll": "Barrel Roll",
    "wing-over": "Wing Over",
    "break-off": "Break off",
}
_HINTS: dict[Manoeuvre, str] = {
    "barrel-roll": "−6 to both, and may spoil his aim",
    "wing-over": "−4, and a win puts you on his tail",
    "break-off": "leave the fight once you are clear",
}


def called_for(state: State) -> list[Option]:
    planes = planes_flying(state)
    choices = [option for plane in planes for option in _choices(state, plane)]
    end = Option("End the sortie", EndSortie())
    if opening := opening_move(state):
        return [*choices, Option(_OPENINGS[opening.verb], opening)]
    if live_pairings(state):
        number = sortie_under_way(state).rounds + 1
        return [*choices, Option(f"Fly round {number}", Round())]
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
    if attacks_by(state, plane) or on_the_tail_of(state, plane) or intent_of(plane):
        yield from _manoeuvres(state, plane, with_odds=for_gm)
    else:
        for foe in planes_flying(state) if fresh_attack(state, plane) else []:
            if foe.flight.camp != plane.flight.camp:
                attack = Engage(pilot, foe.pilot.id)
                yield _spare(plane, f"attacks {foe.name}", f"Attack {foe.name}", attack)
        yield _spare(plane, "heads for home", "Head home", Leave(pilot))
    if plane.flyer.throttled and _is_fighting(state):
        yield _spare(plane, "opens the throttle", "Open up", Throttle(pilot, half=False))


def _spare(plane: FlightView, does: str, label: str, command: Command) -> Option:
    return Option(f"{plane.name} {does}", command, "spare", plane.pilot.id, label=label)


def _manoeuvres(state: State, plane: FlightView, *, with_odds: bool) -> Iterator[Option]:
    """The odds are those of winning the round, against each Attacker."""
    chasers = on_the_tail_of(state, plane) if with_odds else []
    for name, label in _LABELS.items():
        chosen = name == intent_of(plane)
        if chosen or not bar_to_manoeuvre(state, plane, name):
            does = f"{'no longer plans' if chosen else 'plans'} to {MANOEUVRES[name]}"
            option = _spare(plane, does, label, Intend(plane.pilot.id, None if chosen else name))
            odds = "/".join(
                percent(defenders_odds(plane_of(state, each.attacker), plane, name))
                for each in chasers
            )
            yield replace(option, odds=odds, hint=_HINTS[name], chosen=chosen)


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
    yield from _shots(state, plane)
    yield from bombing_choices(state, plane)
    if attack := fresh_attack(state, plane):
        yield _advised(plane, f"attacks {surname_of(state, attack.defender)}", attack)
    if live_pairings(state) and wants_out(plane):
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
    elif for_gm and not intent_of(plane):
        yield from _advised_manoeuvre(state, plane)


def _advised_manoeuvre(state: State, plane: FlightView) -> Iterator[Option]:
    chases = on_the_tail_of(state, plane)
    if chases and (name := manoeuvre_for(plane, chases)):
        chance = percent(defenders_odds(plane_of(state, chases[0].attacker), plane, name))
        does, command = f"plans to {MANOEUVRES[name]}", Intend(plane.pilot.id, name)
        option = _advised(plane, does, command, f"{chance} to win the round")
        yield replace(option, tells_figures=True)


def _is_fighting(state: State) -> bool:
    """Afterwards the throttle is part of the course home."""
    return not WAY_HOME.is_on(state) or bool(live_pairings(state) or opening_move(state))


def _advised(plane: FlightView, does: str, command: Command, odds: str = "") -> Option:
    words = f"{plane.name} {does}"
    return Option(words, command, "choice", plane.pilot.id, advised=True, odds=odds)


def _shots(state: State, plane: FlightView) -> Iterator[Option]:
    attacks, pilot = attacks_by(state, plane), plane.pilot.id
    orders = orders_of(state, pilot)
    for pairing in attacks:
        reaches = any(pairing.range <= group.weapon.max_range for group in plane.fixed_guns())
        if not reaches or bar_to_firing(state, plane, pairing):
            continue
        planned = planned_shot(state, pilot, pairing)
        fire = planned or Fire(pilot, pairing.defender, orders.half_rate)
        bonus = standing_bonus(state, pilot, ATTACK)
        skills = [shot.target_number + bonus for shot in fire.shots(state, plane, pairing)]
        odds = listed(
            f"{percent(success_odds(skill))} at skill {figure(skill)}" for skill in skills
        )
        yield Option(
            words=f"{plane.name} fires at {surname_of(state, pairing.defender)}",
            command=fire,
            kind="choice",
            pilot=pilot,
            advised=planned is not None,
            odds=odds,
            odds_are_own=True,
            range=pairing.range,
        )
