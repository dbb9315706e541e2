"""The rolls that keep an aircraft in the air, each round and each leg of the way home."""

from tracker.core.command import Events
from tracker.core.dice.purpose import Purpose
from tracker.core.dice.rolling import Dice
from tracker.core.state import State
from tracker.games.dogfight.rules import rulebook
from tracker.games.dogfight.rules.damage.leaks import strain_engines
from tracker.games.dogfight.rules.damage.loss import disable, without_its_pilot
from tracker.games.dogfight.rules.damage.wounds import stay_conscious
from tracker.games.dogfight.rules.plane import FlightView


def stay_up(state: State, dice: Dice, plane: FlightView, oil: Purpose = rulebook.OIL) -> Events:
    """Leaking engines, then an airframe at 0 HP, then anyone aboard at 0 HP."""
    yield from strain_engines(state, dice, plane, oil)
    if plane.airframe.hp <= 0 and plane.airborne:
        hit = plane.airframe.last_hit
        roll = dice.check(plane.pilot.id, rulebook.AIRFRAME, plane.design.ht, cause=hit)
        if roll.failure:
            yield from disable(state, dice, plane, roll.seq)
    for person in plane.crew():
        if person.hp <= 0 and plane.airborne and plane.is_awake(person):
            yield from stay_conscious(dice, person)
            yield from without_its_pilot(state, dice, plane, plane.flyer.wounders)
