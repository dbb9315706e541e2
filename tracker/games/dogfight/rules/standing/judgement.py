"""What standing orders make of the choices of an Attacker and of a leader (H).

A novice goes straight in and presses every attack. Anyone else weighs the odds, and an ace
also picks his spot.
"""

from collections.abc import Sequence
from typing import TypeVar
from zlib import crc32

from msgspec.structs import replace

from tracker.games.dogfight.rules import rulebook
from tracker.games.dogfight.rules.contact.approach import faces_bombers
from tracker.games.dogfight.rules.fight import Approach, Attack, Pairing
from tracker.games.dogfight.rules.guns.aiming import AimedBurst
from tracker.games.dogfight.rules.guns.firing import Fire
from tracker.games.dogfight.rules.manoeuvring.attacks import ATTACKS, has_the_height
from tracker.games.dogfight.rules.manoeuvring.intents import APPROACHES, bar_to_manoeuvre
from tracker.games.dogfight.rules.plane import FlightView, plane_of, planes_flying
from tracker.games.dogfight.rules.standing.contest_odds import best_attack
from tracker.games.dogfight.rules.standing.orders import orders_of

Way = TypeVar("Way", Attack, Approach)

# The Tactics below which a pilot is a novice.
SEASONED = 12
# The Gunner skill of an ace, and the least that a burst must need for him to call it.
MARKSMAN = 14


def attack_for(plane: FlightView) -> Attack | None:
    state = plane.state
    if not rulebook.ATTACKS.is_on(state) or not (ways := _open(plane, ATTACKS)):
        return None
    if (order := orders_of(state, plane.pilot.id).attack) != "best":
        return _as_ordered(plane, order, ways)
    if plane.pilot.profile.tactics < SEASONED:
        return "press-in"
    # To hang back round after round is safe, and makes a long and dull fight.
    ways = [way for way in ways if not (way == "hang-back" and plane.marks(way))]
    pairing = plane.attacks()[0]
    return best_attack(plane, plane_of(state, pairing.defender), pairing, ways)


def approach_for(plane: FlightView) -> Approach | None:
    state, ways = plane.state, _open(plane, APPROACHES)
    if (order := orders_of(state, plane.pilot.id).approach) != "best":
        return _as_ordered(plane, order, ways)
    if "climb" not in ways or plane.pilot.profile.tactics < SEASONED or faces_bombers(plane):
        return None
    # Two lone pilots who both stalked would too often miss each other.
    if len(planes_flying(state)) == 2:
        return None
    return "sun" if has_the_height(plane) else "climb"


def shot_for(plane: FlightView, pairing: Pairing, fire: Fire) -> Fire:
    """The last of the ammunition is made to go further, and an easy shot is called."""
    state, profile = plane.state, plane.pilot.profile
    judges = orders_of(state, plane.pilot.id).attack == "best" and profile.tactics >= SEASONED
    if not (judges and rulebook.ATTACKS.is_on(state)):
        return fire
    target, left = plane_of(state, pairing.defender), plane.airframe.ammunition
    bursts = [AimedBurst(plane, plane.pilot, target, pairing, g) for g in plane.fixed_guns()]
    guns = [(b.group.weapon.rof, rounds, left[gun]) for b in bursts for gun, rounds in b.spent]
    last = all(rof < rounds == remaining for rof, rounds, remaining in guns)
    easy = min([profile.gunner, *(burst.target_number for burst in bursts)]) >= MARKSMAN
    return replace(fire, half=fire.half or last, aim_at=fire.aim_at or ("vitals" if easy else None))


def _open(plane: FlightView, ways: Sequence[Way]) -> list[Way]:
    return [way for way in ways if not bar_to_manoeuvre(plane.state, plane, way)]


def _as_ordered(plane: FlightView, order: str, ways: list[Way]) -> Way | None:
    """A whim follows from the place in the log, so that the order can be judged again."""
    if order == "whim":
        whim = crc32(f"{plane.state.seq} {plane.id}".encode()) % (len(ways) + 1)
        return ways[whim] if whim < len(ways) else None
    return next((way for way in ways if way == order), None)
