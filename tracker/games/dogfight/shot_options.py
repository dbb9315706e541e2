"""An Attacker's shots, with their odds: the usual one, at half rate, and at a chosen part."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.core.dice.odds import percent, success_odds
from tracker.core.dice.rollers import standing_bonus
from tracker.core.names import surname_of
from tracker.core.phrasing import figure, listed
from tracker.core.state import State
from tracker.games.dogfight.rules.design import Location
from tracker.games.dogfight.rules.fight import Pairing
from tracker.games.dogfight.rules.gunnery import Fire, bar_to_firing
from tracker.games.dogfight.rules.orders import orders_of
from tracker.games.dogfight.rules.pairings import attacks_by
from tracker.games.dogfight.rules.plane import FlightView
from tracker.games.dogfight.rules.rulebook import ATTACK
from tracker.games.dogfight.rules.standing_orders import planned_shot
from tracker.squadron.option import Option

_CALLED: dict[Location, str] = {
    "vitals": "Each hit does far more damage",
    "canopy": "Half the armour, and the pilot behind it",
    "wing": "One heavy hit takes it off",
}


def shots(state: State, plane: FlightView) -> Iterator[Option]:
    """The shot that standing orders would take, or else the plain one."""
    for pairing in _in_his_sights(state, plane):
        usual = Fire(plane.pilot.id, pairing.defender, orders_of(state, plane.pilot.id).half_rate)
        planned = planned_shot(state, plane.pilot.id, pairing)
        option = _option(state, plane, pairing, planned or usual)
        yield replace(option, kind="choice", advised=planned is not None, range=pairing.range)


def other_shots(state: State, plane: FlightView) -> Iterator[Option]:
    for pairing in _in_his_sights(state, plane)[:1]:
        plain = Fire(plane.pilot.id, pairing.defender)
        ways = [
            ("Full rate", "The best chance of a hit", plain),
            ("Half rate", "Spends half the ammunition", replace(plain, half=True)),
            *((f"At the {at}", hint, replace(plain, aim_at=at)) for at, hint in _CALLED.items()),
        ]
        for label, hint, fire in ways:
            option = _option(state, plane, pairing, fire)
            yield replace(option, label=label, heading="Fire another way", hint=hint)


def _in_his_sights(state: State, plane: FlightView) -> list[Pairing]:
    near = (pairing for pairing in attacks_by(state, plane) if plane.reaches(pairing.range))
    return [pairing for pairing in near if not bar_to_firing(state, plane, pairing)]


def _option(state: State, plane: FlightView, pairing: Pairing, fire: Fire) -> Option:
    bonus = standing_bonus(state, plane.pilot.id, ATTACK)
    skills = [shot.target_number + bonus for shot in fire.shots(state, plane, pairing)]
    part = f"'s {fire.aim_at}" if fire.aim_at else ""
    rate = ", at half rate" if fire.half else ""
    return Option(
        words=f"{plane.name} fires at {surname_of(state, pairing.defender)}{part}{rate}",
        command=fire,
        kind="spare",
        pilot=plane.pilot.id,
        odds=listed(f"{percent(success_odds(skill))} at skill {figure(skill)}" for skill in skills),
        odds_are_own=True,
    )
