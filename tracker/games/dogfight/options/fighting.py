"""Every legal move in a dogfight, with its odds, and who has something to decide."""

from collections.abc import Iterator
from math import prod

from tracker.core.command import Command
from tracker.core.dice.odds import percent
from tracker.core.names import surname_of
from tracker.core.state import State
from tracker.games.dogfight.options.homeward import after_the_fight, ways_out
from tracker.games.dogfight.options.manoeuvres import approaches, manoeuvres
from tracker.games.dogfight.options.shots import bombing_choices, other_shots, shots
from tracker.games.dogfight.rules.contact.approach import Spot
from tracker.games.dogfight.rules.damage.leaks import Throttle, oil_leaks, overheating
from tracker.games.dogfight.rules.fight import is_fought_on, the_fight
from tracker.games.dogfight.rules.guns.bombing import carries_bombs
from tracker.games.dogfight.rules.home.choices import BailOut
from tracker.games.dogfight.rules.home.trouble import limping
from tracker.games.dogfight.rules.manoeuvring.intents import Intend, intent_of
from tracker.games.dogfight.rules.manoeuvring.pairings import Engage, Leave, foes_in_reach
from tracker.games.dogfight.rules.plane import FlightView, plane_of, planes_flying
from tracker.games.dogfight.rules.rulebook import OIL, WAY_HOME
from tracker.games.dogfight.rules.standing.contest_odds import defenders_odds
from tracker.games.dogfight.rules.standing.moves import (
    as_led,
    fresh_attack,
    jumps,
    next_round,
    opening_move,
    throttles_back,
    wants_out,
)
from tracker.games.dogfight.rules.standing.orders import orders_of
from tracker.squadron.model.player import player_flying
from tracker.squadron.model.sortie import sortie_under_way
from tracker.squadron.model.turn import Call
from tracker.squadron.option import Option
from tracker.squadron.pilots.players import players_are_rivals

_OPENINGS = {
    "position": "Roll where the enemy is",
    "spot": "Roll who sees whom",
    "initiative": "Roll who attacks",
}


def called_for(state: State) -> list[Option]:
    planes = planes_flying(state)
    choices = [option for plane in planes for option in _choices(state, plane)]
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
        choices.append(Option("Allow another pass", Spot()))
    return [*choices, *after_the_fight(state)]


def spare(state: State, plane: FlightView, *, for_gm: bool) -> Iterator[Option]:
    """In a pairing a pilot may manoeuvre, and out of one attack anyone or head for home."""
    if plane.flight.flying:
        yield from _in_the_fight(state, plane, for_gm=for_gm)
    yield from ways_out(state, plane)


def calls(state: State) -> Iterator[Call]:
    """All who are in the fight. Once it is over, those who have bombs or a hard way home."""
    sortie, planes = sortie_under_way(state), planes_flying(state)
    if (paired := is_fought_on(state)) or opening_move(state):
        what = f"orders for round {sortie.rounds + 1}" if paired else "take-off"
        for plane in planes:
            yield Call(plane.pilot.id, "bailing out or flying on" if jumps(state, plane) else what)
        return
    since = max(flight.out_event or 0 for flight in sortie.flights)
    contested = len({plane.flight.camp for plane in planes}) > 1
    fighting = {plane.pilot.id for plane in planes if contested or carries_bombs(plane)}
    in_trouble = {plane.pilot.id for plane in limping(state)}
    # To wait only for those in trouble would tell their rivals who is.
    everyone = players_are_rivals(state)
    for flight in sortie.flights:
        if flight.pilot in fighting:
            yield Call(flight.pilot, "orders", since)
        elif flight.pilot in in_trouble or (everyone and flight.status != "downed"):
            yield Call(flight.pilot, "the way home", since)


def _in_the_fight(state: State, plane: FlightView, *, for_gm: bool) -> Iterator[Option]:
    pilot = plane.pilot.id
    approaching = the_fight(state).contact == "unsought"
    if approaching:
        yield from approaches(state, plane)
    if plane.is_paired or (intent_of(plane) and not approaching):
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


def _oil_warning(plane: FlightView) -> str | None:
    """The odds of the next round's worst oil roll, if one is coming."""
    counters = [] if plane.flyer.throttled else [rounds for _, rounds, _ in oil_leaks(plane)]
    if not counters:
        return None
    roll = plane.chances(OIL, plane.design.ht, overheating(max(counters) + 1))
    stall, fire = percent(roll.failure), percent(roll.critical_failure)
    return f"at full throttle next round, {stall} to stall and {fire} to catch fire"


def _choices(state: State, plane: FlightView) -> Iterator[Option]:
    pilot = plane.pilot.id
    # What a player is advised must not rest on the enemy's figures.
    for_gm = not player_flying(state, pilot)
    if jumps(state, plane):
        yield _advised(plane, "bails out before passing out", BailOut(pilot))
    if (warning := _oil_warning(plane)) and _is_fighting(state):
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
        if not (chasers := plane.pursuers()):
            yield _advised(plane, "heads for home", Leave(pilot))
        elif not intent_of(plane):
            foes = (plane_of(state, each.attacker) for each in chasers)
            chance = prod(defenders_odds(foe, plane, "break-off") for foe in foes)
            odds = f"{percent(chance)} to get away next round"
            yield _advised(plane, "tries to break off", Intend(pilot, "break-off"), odds)


def _is_fighting(state: State) -> bool:
    """Afterwards the throttle is part of the course home."""
    return not WAY_HOME.is_on(state) or bool(is_fought_on(state) or opening_move(state))


def _advised(plane: FlightView, does: str, command: Command, odds: str = "") -> Option:
    words = f"{plane.name} {does}"
    return Option(words, command, "choice", plane.pilot.id, advised=True, odds=odds)
