"""An Attacker's shots and a bomber's runs, with their odds."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.core.dice.odds import percent, success_odds
from tracker.core.dice.rollers import standing_bonus
from tracker.core.names import surname_of
from tracker.core.phrasing import figure, listed
from tracker.core.state import State
from tracker.games.dogfight.rules import rulebook
from tracker.games.dogfight.rules.design import Location
from tracker.games.dogfight.rules.fight import Pairing
from tracker.games.dogfight.rules.guns.bombing import (
    GUNNERS,
    Bomb,
    carries_bombs,
    on_the_aim,
    on_the_gunners,
)
from tracker.games.dogfight.rules.guns.firing import Fire, bar_to_firing
from tracker.games.dogfight.rules.plane import FlightView
from tracker.games.dogfight.rules.standing.moves import bomb_run, is_at_the_target, planned_shot
from tracker.games.dogfight.rules.standing.orders import orders_of
from tracker.squadron.model.sortie import sortie_under_way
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
    near = (pairing for pairing in plane.attacks() if plane.reaches(pairing.range))
    return [pairing for pairing in near if not bar_to_firing(state, plane, pairing)]


def _option(state: State, plane: FlightView, pairing: Pairing, fire: Fire) -> Option:
    bonus = standing_bonus(state, plane.pilot.id, rulebook.ATTACK)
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


def bombing_choices(state: State, plane: FlightView) -> Iterator[Option]:
    if not (carries_bombs(plane) and is_at_the_target(state)):
        return
    briefing, pilot, advised = sortie_under_way(state).briefing, plane.pilot, bomb_run(state, plane)
    for weave in (False, True) if briefing.flak else (False,):
        aim = plane.chances(rulebook.BOMBING, pilot.profile.gunner, *on_the_aim(plane, weave=weave))
        odds = f"{percent(aim.success)} to hit"
        if briefing.flak:
            terms = on_the_gunners(briefing, weave=weave)
            flak = GUNNERS[briefing.flak] + sum(term.value for term in terms)
            odds += f", {percent(success_odds(flak))} to be hit by flak"
        command = Bomb(pilot.id, weave)
        yield Option(
            words=f"{plane.name} {'weaves in and bombs' if weave else 'bombs straight and level'}",
            command=command,
            kind="choice",
            pilot=pilot.id,
            advised=command == advised,
            odds=odds,
            odds_are_own=True,
        )
