"""The exact odds of a pairing's next round, and what standing orders make of them (H)."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from tracker.core.dice.odds import chances, total_odds
from tracker.core.dice.rollers import standing_bonus
from tracker.core.dice.rolling import Check
from tracker.core.dice.success import judge
from tracker.gamelib import ranged
from tracker.games.dogfight.rules import rulebook
from tracker.games.dogfight.rules.damage.leaks import oil_leaks, overheating
from tracker.games.dogfight.rules.fight import Attack, Manoeuvre, Pairing, this_round
from tracker.games.dogfight.rules.guns.aiming import POINT_BLANK, AimedBurst
from tracker.games.dogfight.rules.manoeuvring.attacks import (
    DIVING_AIM,
    DIVING_RANGE,
    LOOSE_AIM,
    on_the_burst,
)
from tracker.games.dogfight.rules.manoeuvring.contest import (
    Tries,
    Upshot,
    aim_spoiled,
    judge_contest,
    piloting_target,
    range_after,
    upshot_of,
    yards_moved,
)
from tracker.games.dogfight.rules.manoeuvring.pairings import speed_points
from tracker.games.dogfight.rules.plane import FlightView
from tracker.games.dogfight.rules.standing.orders import Orders

# What being behind is worth, apart from this round's shot, in hits.
_POSITION = 0.25
# How much better a manoeuvre has to look than flying on, before standing orders try it.
_CLEARLY = 0.03
# How often a burst that is on target is reckoned to be the end.
_DEADLINESS = 0.5
_CLOSE = 400
# What an Attacker gains by each yard closed, and by a dive's burst, which nobody follows up.
_CLOSENESS, _ONE_PASS = 0.001, 0.6
# The chance of winning initiative, with a bonus of 0 and up.
_INITIATIVE = (0.5, 0.68, 0.81, 0.91, 0.97)
_USUAL_RANGE = Orders().fire_within


class _Skills(NamedTuple):
    """The targets of one pilot's two rolls. Piloting has yet to take the Tactics margin."""

    tactics: int
    piloting: int


class _Ending(NamedTuple):
    """How a round can end. `yards` are negative when the range closes."""

    yards: int
    upshot: Upshot
    spoiled: int


def defenders_odds(attacker: FlightView, defender: FlightView, declared: Manoeuvre | None) -> float:
    """The chance that the Defender wins the next round, leaving out shock and G-forces."""
    endings = _endings(attacker, defender, Tries(None, declared))
    return sum(chance for ending, chance in endings.items() if ending.yards > 0)


def best_manoeuvre(
    attacker: FlightView, defender: FlightView, pairing: Pairing
) -> Manoeuvre | None:
    """The Barrel Roll or Wing Over that clearly does more for a Defender than flying on."""
    # With hazards, so hard a roll mostly ends in a dive.
    if defender.is_bomber or rulebook.HAZARDS.is_on(defender.state):
        return None
    theirs, ours = HitOdds(attacker, defender), HitOdds(defender, attacker)

    def worth(declared: Manoeuvre | None) -> float:
        total = 0.0
        endings = _endings(attacker, defender, Tries(None, declared))
        for (yards, upshot, spoiled), chance in endings.items():
            new_range = max(pairing.range + yards, 0)
            if upshot == "wing-over":
                total += chance * (_POSITION + ours.at(pairing.range))
            elif upshot != "forced-past" and new_range <= pairing.start:
                total -= chance * (_POSITION + theirs.at(new_range, spoiled))
        return round(total + (_CLEARLY if declared is None else 0), 9)

    ways: list[Manoeuvre | None] = [None, "wing-over"]
    # From farther off, a Barrel Roll only drags the fight out.
    if pairing.range <= _CLOSE:
        ways.append("barrel-roll")
    return max(ways, key=worth)


def attackers_odds(
    plane: FlightView, foe: FlightView, attack: Attack | None
) -> tuple[float, float]:
    """The chances that the Attacker wins the next round and that he loses it."""
    endings = _endings(plane, foe, Tries(attack)).items()
    won = sum(chance for ending, chance in endings if ending.yards < 0)
    return won, sum(chance for ending, chance in endings if ending.yards > 0)


def best_attack(
    plane: FlightView, foe: FlightView, pairing: Pairing, ways: Iterable[Attack]
) -> Attack | None:
    """Which of these does clearly more for an Attacker than flying steadily, if any."""
    ours, theirs = HitOdds(plane, foe), HitOdds(foe, plane)
    behind = 0 if foe.is_bomber else _POSITION
    # New initiative is a toss-up against a fighter, and a certainty against a bomber.
    afresh = _POSITION - behind

    def closeness(yards: int) -> float:
        return _CLOSENESS * (pairing.start - yards)

    def worth(attack: Attack | None) -> float:
        if attack == "dive-through":
            back_on_top = _INITIATIVE[max(speed_points(plane, foe), 0)]
            shot = _ONE_PASS * ours.at(DIVING_RANGE, DIVING_AIM)
            return shot + back_on_top * _POSITION + (1 - back_on_top) * (afresh - behind)
        tries, total = Tries(attack), 0.0 if attack else _CLEARLY
        for (yards, upshot, _), chance in _endings(plane, foe, tries).items():
            after = range_after(pairing, yards, tries)
            if upshot == "flew-past" and not foe.is_bomber:
                total -= chance * (behind + closeness(pairing.range) + theirs.at(pairing.range))
            elif upshot == "flew-past" or after > pairing.start:
                total += chance * afresh
            else:
                shot = ours.at(after, LOOSE_AIM if attack == "hang-back" else 0)
                total += chance * (_POSITION + closeness(after) + shot)
        return round(total, 9)

    return max([None, *ways], key=worth)


def getaway_odds(
    attacker: FlightView, defender: FlightView, pairing: Pairing, *, half: bool
) -> float:
    """Roughly, the chance that one with an oil leak breaks off before engine or enemy stop him."""
    plane = defender.at_throttle(half=half)
    escapes = defenders_odds(attacker, plane, "break-off")
    shot_down = _DEADLINESS * HitOdds(attacker, plane).at(min(pairing.range, _USUAL_RANGE))
    runs, leaks = 1.0, oil_leaks(plane)
    for _, rounds, _ in [] if half else leaks:
        roll = plane.chances(rulebook.OIL, plane.design.ht, overheating(rounds + 1))
        runs *= 1 - roll.critical_failure if plane.engines_running > len(leaks) else roll.success
    again = runs * (1 - escapes) * (1 - shot_down)
    return round(runs * escapes / (1 - again), 9) if again < 1 else 0.0


class HitOdds:
    """A pilot's chance to hit with his best fixed guns, at any range inside the usual one."""

    def __init__(self, plane: FlightView, target: FlightView) -> None:
        self._speed = target.yards_per_second
        self._converging = rulebook.CONVERGENCE.is_on(plane.state)
        close = Pairing(0, plane.pilot.id, target.pilot.id, 0, 0)
        shots = (
            AimedBurst(plane, plane.pilot, target, close, group) for group in plane.fixed_guns()
        )
        best = max((shot.target_number for shot in shots), default=None)
        # This round's manoeuvre will be over by the next shot.
        passing = sum(term.value for term in on_the_burst(plane, own=True))
        self._skill = None if best is None else best - passing - self._for_range(0)

    def at(self, yards: int, modifier: int = 0) -> float:
        if self._skill is None or yards > _USUAL_RANGE:
            return 0.0
        return chances(self._skill + self._for_range(yards) + modifier).success

    def _for_range(self, yards: int) -> int:
        spread = yards // 100 if self._converging else 0
        return _speed_range((yards or POINT_BLANK) + self._speed) - spread


@lru_cache(maxsize=1_024)
def _speed_range(yards: int) -> int:
    return ranged.speed_range(yards).value


def _endings(attacker: FlightView, defender: FlightView, tries: Tries) -> dict[_Ending, float]:
    state = attacker.state
    return _endings_between(
        _skills(attacker, defender, tries, defending=False),
        _skills(defender, attacker, tries, defending=True),
        tries=tries,
        half_tactics=rulebook.TACTICS_MARGIN.of(state) == "half",
        whole_defence=rulebook.DEFENDER_MARGIN.of(state) == "whole",
    )


def _skills(plane: FlightView, foe: FlightView, tries: Tries, *, defending: bool) -> _Skills:
    state, pilot = plane.state, plane.pilot
    piloting = piloting_target(plane, foe, 0, tries, defending=defending)
    coming = this_round(state) + 1
    piloting -= sum(term.value for term in plane.in_the_contest())
    piloting += sum(term.value for term in plane.after_a_long_burst(coming))
    return _Skills(
        pilot.profile.tactics + standing_bonus(state, pilot.id, rulebook.TACTICS),
        piloting + standing_bonus(state, pilot.id, rulebook.PILOTING),
    )


@lru_cache(maxsize=4_096)
def _endings_between(
    attacker: _Skills, defender: _Skills, *, tries: Tries, half_tactics: bool, whole_defence: bool
) -> dict[_Ending, float]:
    attacks, defences = (_piloting_odds(each, half_tactics) for each in (attacker, defender))
    endings: dict[_Ending, float] = defaultdict(float)
    for (attack, first), (defence, second) in product(attacks.items(), defences.items()):
        endings[_ending(attack, defence, tries, whole_defence)] += first * second
    return endings


@lru_cache(maxsize=32_768)
def _ending(attack: Check, defence: Check, tries: Tries, whole_defence: bool) -> _Ending:
    win = judge_contest(attack, defence, whole_defence=whole_defence)
    return _Ending(
        yards=yards_moved(win, tries) if win else 0,
        upshot=upshot_of(tries, win, defence),
        spoiled=aim_spoiled(attack, defence) if tries.defence == "barrel-roll" else 0,
    )


@lru_cache(maxsize=1_024)
def _piloting_odds(skills: _Skills, half_tactics: bool) -> dict[Check, float]:
    """The chance of each margin and outcome of a Piloting roll, with the Tactics roll before it."""
    totals = {total: float(chance) for total, chance in total_odds(3, 6).items()}
    odds: dict[Check, float] = defaultdict(float)
    for tactics, first in totals.items():
        margin, _ = judge(tactics, skills.tactics)
        target = skills.piloting + (margin // 2 if half_tactics else margin)
        for total, second in totals.items():
            odds[Check(0, 0, 0, *judge(total, target))] += first * second
    return odds
