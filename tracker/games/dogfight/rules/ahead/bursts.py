"""The attack and Dodge rolls that gunfire could need. It follows `Fire` and `guns.bursts`."""

import math
from collections.abc import Iterable, Iterator
from itertools import combinations, combinations_with_replacement
from typing import NamedTuple

from tracker.core.dice.faces import Wanted
from tracker.core.dice.lookahead import Lookahead
from tracker.core.dice.rolling import Check
from tracker.games.dogfight.rules import rulebook
from tracker.games.dogfight.rules.fight import Pairing
from tracker.games.dogfight.rules.guns.aiming import AimedBurst
from tracker.games.dogfight.rules.guns.bursts import gunner_of, is_manned
from tracker.games.dogfight.rules.plane import FlightView, GunGroup
from tracker.squadron.model.pilot import Pilot

_GENTLE_WHEN_HIGH = {rulebook.ATTACK.key, rulebook.OCCUPANT.key, rulebook.CREWMAN.key}
_IN_THE_BODY = (3, 3, 4)
# The stations that fire. The first takes the nearest pursuer, and so on.
_Volley = tuple[GunGroup, ...]


def foresee_bursts(ahead: Lookahead, shots: list[AimedBurst]) -> None:
    """One burst after another, for as long as the target may be flying."""
    unhurt, surely_hit, most = True, False, None
    for number, shot in enumerate(shots):
        shooter, target = shot.shooter.id, shot.target
        if surely_hit:
            most = most or _most_bursts(ahead, shooter, len(shots))
            if number >= most:
                return
        attacks = ahead.check(shooter, rulebook.ATTACK, [shot.target_number], sure=unhurt)
        # The first burst alerts an aircraft that was unaware.
        if _may_dodge(target, attacks, alerted=number > 0):
            always = unhurt and all(map(_can_be_dodged, attacks))
            ahead.check(target.pilot.id, rulebook.DODGE, sure=always)
        surely_hit |= all(attack.success for attack in attacks)
        unhurt &= all(attack.failure for attack in attacks)


def _may_dodge(target: FlightView, attacks: Iterable[Check], *, alerted: bool) -> bool:
    """Whether any of these attacks would call for a Dodge."""
    caught = target.is_caught_unaware and not alerted
    return not (caught or target.marks("blackout")) and any(map(_can_be_dodged, attacks))


def _can_be_dodged(attack: Check) -> bool:
    return attack.success and not attack.critical_success


def _most_bursts(ahead: Lookahead, shooter: int, bursts: int) -> int:
    """A target that goes down when every die is at its gentlest goes down on any dice."""
    if ahead.modifier(shooter, rulebook.LOCATION):
        return bursts
    return sum(roll.purpose == rulebook.ATTACK.key for roll in ahead.rehearse(_gentlest))


def _gentlest(wanted: Wanted) -> tuple[int, ...]:
    """Attacks miss, hits do the least damage and find nobody, and every other roll succeeds."""
    if wanted.purpose == rulebook.LOCATION.key:
        return _IN_THE_BODY
    return (wanted.sides if wanted.purpose in _GENTLE_WHEN_HIGH else 1,) * wanted.dice


class Pursuit(NamedTuple):
    """A pursuer, the ranges that he could be at from the nearest on, and whether he must be."""

    plane: FlightView
    ranges: list[int]
    sure: bool

    @property
    def farthest(self) -> float:
        return self.ranges[-1] if self.sure else math.inf


def foresee_return_fire(
    ahead: Lookahead,
    plane: FlightView,
    pursuits: list[Pursuit],
    *,
    shot_at: set[int],
    may_aim_worse: bool,
) -> set[int]:
    """Follows `return_fire`, and returns whom the gunners may fire on.

    `shot_at` are those whom earlier gunners may have hit.
    """
    stations = [group for group in plane.gun_groups() if group.station and is_manned(plane, group)]
    if not stations or not pursuits:
        return set()
    hurt = plane.pilot.id in shot_at
    attacks: dict[int, set[Check]] = {}

    def follow(volley: _Volley) -> None:
        for rank, group in enumerate(volley):
            gunner = gunner_of(plane, group)
            totals = ahead.totals(gunner.id, rulebook.ATTACK)
            for index, pursuit in enumerate(pursuits):
                if _may_rank(pursuit, pursuits, rank):
                    targets = _targets(plane, gunner, group, pursuit, vague=may_aim_worse or hurt)
                    rolls = ahead.judged(gunner.id, rulebook.ATTACK, totals, targets)
                    attacks.setdefault(index, set()).update(rolls)

    # The empty volley stands for every way in which the aircraft could fail to fire at all.
    volleys: list[_Volley] = [()]
    for working in _some_of(stations) if hurt else [stations]:
        volleys += [each for each in _volleys(working, pursuits) if each not in volleys]
    ahead.either(volleys, follow)
    for index, rolls in attacks.items():
        target = pursuits[index].plane
        # To attack is to be alert, and every pursuer attacks.
        if _may_dodge(target, rolls, alerted=True):
            ahead.check(target.pilot.id, rulebook.DODGE, sure=False)
    return {pursuits[index].plane.pilot.id for index, rolls in attacks.items() if rolls}


def _some_of(stations: list[GunGroup]) -> Iterator[list[GunGroup]]:
    for size in range(len(stations), 0, -1):
        yield from map(list, combinations(stations, size))


def _volleys(stations: list[GunGroup], pursuits: list[Pursuit]) -> Iterator[_Volley]:
    """All that matters of a range is which guns reach it, so each band is tried at its start."""
    starts = sorted({0, *(group.weapon.half_damage for group in stations)})
    ends = dict(zip(starts, [*starts[1:], math.inf], strict=True))
    nearest = sorted(pursuit.ranges[0] for pursuit in pursuits)
    farthest = sorted(pursuit.farthest for pursuit in pursuits)
    for bands in combinations_with_replacement(starts, min(len(pursuits), len(stations))):
        if all(nearest[n] < ends[band] and band <= farthest[n] for n, band in enumerate(bands)):
            volley: list[GunGroup] = []
            for group in stations:
                if len(volley) < len(bands) and bands[len(volley)] < group.weapon.half_damage:
                    volley.append(group)
            yield tuple(volley)


def _may_rank(pursuit: Pursuit, pursuits: list[Pursuit], rank: int) -> bool:
    """Whether exactly `rank` others could come before this one. Ties go to the older pairing."""
    own = next(index for index, each in enumerate(pursuits) if each is pursuit)
    others = [(index, each) for index, each in enumerate(pursuits) if index != own]
    must = sum((each.farthest, index) < (pursuit.ranges[0], own) for index, each in others)
    may = sum((each.ranges[0], index) < (pursuit.ranges[-1], own) for index, each in others)
    return must <= rank <= may


def _targets(
    plane: FlightView, gunner: Pilot, group: GunGroup, pursuit: Pursuit, *, vague: bool
) -> set[int]:
    """What the gunner could need to roll. If that is `vague`, it may be any amount less."""
    pilots = pursuit.plane.pilot.id, plane.pilot.id
    targets = {
        AimedBurst(
            plane, gunner, pursuit.plane, Pairing(0, *pilots, yards, yards), group
        ).target_number
        for yards in pursuit.ranges
        if yards < group.weapon.half_damage
    }
    if targets and (vague or pursuit.plane.airframe.having("oil-leak")):
        # A roll of 5 or 6 that would have been a critical hit can then be dodged.
        targets.update(range(min(max(targets), 0), max(targets)))
    return targets
