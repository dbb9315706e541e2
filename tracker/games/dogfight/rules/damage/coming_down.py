"""The risks of landing and of jumping, and which a pilot prefers (H)."""

from functools import cache
from typing import NamedTuple

from tracker.core.dice.odds import chances, total_odds
from tracker.core.rulebook import Modifier
from tracker.core.state import State
from tracker.games.dogfight.rules import rulebook
from tracker.games.dogfight.rules.damage.wounds import multiples_crossed
from tracker.games.dogfight.rules.plane import FlightView
from tracker.games.dogfight.rules.standing.orders import orders_of
from tracker.squadron.model.sortie import Ground
from tracker.squadron.pilots.survival import prospects_on

# What standing orders give for an aircraft, where its pilot is worth 1, or half as a prisoner.
AIRCRAFT_WORTH = 0.25


class Prospect(NamedTuple):
    """The chances that the aircraft gets `home`, and that its pilot `returns` or only `lives`."""

    home: float = 0.0
    returns: float = 0.0
    lives: float = 0.0

    @property
    def worth(self) -> float:
        """Rounded, so that no choice between equals hangs on a float's last digit."""
        return round((self.returns + self.lives) / 2 + AIRCRAFT_WORTH * self.home, 9)


HOME = Prospect(1.0, 1.0, 1.0)


def mixed(*ways: tuple[float, Prospect]) -> Prospect:
    """The prospect of several ways that things could go, each with its chance."""
    home = returns = lives = 0.0
    for chance, way in ways:
        home += chance * way.home
        returns += chance * way.returns
        lives += chance * way.lives
    return Prospect(home, returns, lives)


def is_ditching(state: State, ground: Ground) -> bool:
    return ground == "sea" and rulebook.WAY_HOME.is_on(state)


def on_forced_landing(plane: FlightView, ground: Ground) -> list[Modifier]:
    return [*plane.on_piloting(), rulebook.DITCHING(-4 if is_ditching(plane.state, ground) else 0)]


def on_airfield_landing(plane: FlightView, *, glide: bool) -> list[Modifier]:
    return [
        *plane.on_piloting(),
        rulebook.AIRFIELD(4),
        rulebook.GLIDING(-2 if glide else 0),
        rulebook.SHOT_UP(-2 if plane.airframe.hp <= 0 else 0, plane.airframe.last_hit),
        rulebook.WEAK(-2 if plane.pilot_is_badly_wounded else 0),
    ]


def rather_jumps(plane: FlightView, ground: Ground) -> bool:
    """Whether a pilot who has to come down takes to the parachute."""
    order = orders_of(plane.state, plane.pilot.id).bail_out
    if order != "best":
        return order == "always"
    return by_parachute(plane, ground).worth > by_forced_landing(plane, ground).worth


def coming_down(plane: FlightView, ground: Ground) -> Prospect:
    way = by_parachute if rather_jumps(plane, ground) else by_forced_landing
    return way(plane, ground)


def by_parachute(plane: FlightView, ground: Ground) -> Prospect:
    roll = plane.chances(rulebook.PARACHUTE, plane.pilot.profile.parachuting)
    return mixed(
        (roll.success, _on_foot(plane, ground)), (roll.failure, _on_foot(plane, ground, injury=1))
    )


def by_forced_landing(plane: FlightView, ground: Ground) -> Prospect:
    roll = plane.chances(
        rulebook.LANDING, plane.pilot.profile.piloting, *on_forced_landing(plane, ground)
    )
    ditching, deadly = is_ditching(plane.state, ground), rulebook.WAY_HOME.is_on(plane.state)
    return mixed(
        (roll.success, _on_foot(plane, ground, ditched=ditching)),
        (roll.failure, _on_foot(plane, ground, injury=1)),
        (roll.critical_failure, Prospect() if deadly else _on_foot(plane, ground, injury=3)),
    )


def by_airfield_landing(plane: FlightView, *, glide: bool) -> Prospect:
    terms = on_airfield_landing(plane, glide=glide)
    roll = plane.chances(rulebook.LANDING, plane.pilot.profile.piloting, *terms)
    own = plane.flight.camp
    return mixed(
        (roll.success, HOME),
        (roll.failure, _on_foot(plane, own, injury=1)),
        (roll.critical_failure, _on_foot(plane, own, injury=3)),
    )


def _on_foot(
    plane: FlightView, ground: Ground, *, injury: int = 0, ditched: bool = False
) -> Prospect:
    """The pilot is down, with so many dice of `injury`."""
    pilot = plane.pilot
    hurt = bool(injury or pilot.wounds)
    returns, lives = prospects_on(plane.state, plane.flight, ground, hurt=hurt, ditched=ditched)
    alive = _survives(pilot.hp, pilot.profile.hp, pilot.profile.ht, injury) if injury else 1.0
    return Prospect(0.0, alive * returns, alive * lives)


@cache
def _survives(hp: int, full: int, ht: int, dice: int) -> float:
    alive = 0.0
    for injury, chance in total_odds(dice, 6).items():
        spared = float(chance)
        for _ in multiples_crossed(hp, hp - injury, full):
            spared *= chances(ht).success
        alive += spared
    return alive
