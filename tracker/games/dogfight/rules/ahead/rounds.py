"""The success rolls that a `round` could need. It follows `Round.decide`, phase by phase."""

from collections.abc import Iterable, Mapping
from itertools import count, product
from typing import NamedTuple

from tracker.core.dice.lookahead import Lookahead
from tracker.core.dice.purpose import Purpose
from tracker.core.dice.rolling import Check
from tracker.core.rulebook import Modifier
from tracker.games.dogfight.rules import rulebook
from tracker.games.dogfight.rules.ahead.bursts import Pursuit, foresee_return_fire
from tracker.games.dogfight.rules.airframe import EngineChanged
from tracker.games.dogfight.rules.damage.leaks import oil_leaks, overheating, tick_counters
from tracker.games.dogfight.rules.damage.wounds import blood_loss
from tracker.games.dogfight.rules.fight import Manoeuvre, Pairing, live_pairings
from tracker.games.dogfight.rules.manoeuvring.attacks import attack_of
from tracker.games.dogfight.rules.manoeuvring.contest import (
    Tries,
    piloting_target,
    range_after,
    upshot_of,
    winner_of,
    yards_moved,
)
from tracker.games.dogfight.rules.manoeuvring.hazards import (
    BlackedOut,
    ControlSlipped,
    Dived,
    feet_left_after,
    fp_lost,
    jumps_from_a_dive,
    only_skids,
)
from tracker.games.dogfight.rules.plane import FlightView, plane_of, planes_flying


class _Chase(NamedTuple):
    """How a pairing can end its manoeuvring, if anyone in it may fire."""

    attacker: int
    defender: int
    range: int


class RoundAhead:
    """Follows a round that has begun in `ahead.state`, and in which no die has been rolled.

    What is certain is folded into the state. What may happen is kept in sets of pilots.
    """

    def __init__(self, ahead: Lookahead, declared: Mapping[int, Manoeuvre]) -> None:
        self.ahead, self.state, self.declared = ahead, ahead.state, declared
        self.may_black_out: set[int] = set()
        self.may_aim_worse: set[int] = set()
        self.may_be_down: set[int] = set()
        self.down: set[int] = set()
        # Those who are either down or blacked out, and so roll in no further contest.
        self.out_of_it: set[int] = set()

    def follow(self) -> None:
        planes = planes_flying(self.state)
        if rulebook.G_FORCES.is_on(self.state):
            for plane in planes:
                if plane.is_paired:
                    self._pull_g(plane)
        endings = [
            self._manoeuvre(pairing)
            for pairing in live_pairings(self.state)
            if not {pairing.attacker, pairing.defender} & self.down
        ]
        for plane in planes:
            if plane.pilot.id not in self.down:
                self.ahead.suppose(tick_counters(plane))
                self._strain_engines(plane)
                self._stay_up(plane)
        shot_at: set[int] = set()
        for plane in planes:
            if plane.pilot.id not in self.down and not plane.marks("dive"):
                pursuits = self._pursuits(plane.pilot.id, endings, shot_at)
                worse = plane.pilot.id in self.may_aim_worse
                shot_at |= foresee_return_fire(
                    self.ahead, plane, pursuits, shot_at=shot_at, may_aim_worse=worse
                )

    def _pull_g(self, plane: FlightView) -> None:
        pilot = plane.pilot
        pairings = [*plane.attacks(), *plane.pursuers()]
        sure = any(not {p.attacker, p.defender} & self.may_be_down for p in pairings)
        rolls = self.ahead.check(pilot.id, rulebook.G_FORCE, [pilot.profile.ht + 2], sure=sure)
        if all(roll.critical_failure for roll in rolls):
            self.ahead.suppose([BlackedOut(pilot.id, 0)])
        elif any(roll.critical_failure for roll in rolls):
            self.may_black_out.add(pilot.id)
        lowest = plane.fp_left - max((fp_lost(r) for r in rolls if r.failure), default=0)
        if lowest < min(plane.fp_left, 0):
            self.may_be_down.add(pilot.id)
        if lowest <= 0 and not plane.marks("blackout"):
            wills = self.ahead.check(pilot.id, rulebook.WILL, [pilot.profile.iq], sure=False)
            if any(roll.failure for roll in wills):
                self.may_black_out.add(pilot.id)

    def _manoeuvre(self, pairing: Pairing) -> set[_Chase | None]:
        attacker = plane_of(self.state, pairing.attacker)
        defender = plane_of(self.state, pairing.defender)
        sure = not {pairing.attacker, pairing.defender} & self.may_be_down
        tries = self._tries(pairing)
        if tries.attack == "dive-through":
            return {_Chase(pairing.attacker, pairing.defender, pairing.range)}
        tactics = [self._tactics(plane, sure=sure) for plane in (attacker, defender)]
        attacks = self._piloting(attacker, defender, tactics[0], pairing, sure=sure)
        defences = self._piloting(defender, attacker, tactics[1], pairing, sure=sure)
        endings: set[_Chase | None] = set()
        # Where a pairing ends up matters only to gunners.
        if any(group.station for plane in (attacker, defender) for group in plane.gun_groups()):
            hazards = rulebook.HAZARDS.is_on(self.state)
            for attack, defence in product(attacks, defences):
                chase = self._chase(pairing, tries, attack, defence)
                if chase and hazards:
                    holding = chase.defender == pairing.defender
                    if _dives(defender, defence) if holding else _dives(attacker, attack):
                        chase = None
                endings.add(chase)
        if rulebook.HAZARDS.is_on(self.state):
            self._lose_control(attacker, attacks, sure=sure)
            self._lose_control(defender, defences, sure=sure)
        return endings

    def _tries(self, pairing: Pairing) -> Tries:
        attack = attack_of(plane_of(self.state, pairing.attacker))
        return Tries(attack, self.declared.get(pairing.defender))

    def _tactics(self, plane: FlightView, *, sure: bool) -> set[Check]:
        if plane.marks("blackout") or plane.pilot.id in self.out_of_it:
            return set()
        pilot = plane.pilot
        target = _total(pilot.profile.tactics, plane.shock())
        sure = sure and pilot.id not in self.may_black_out
        return self.ahead.check(pilot.id, rulebook.TACTICS, [target], sure=sure)

    def _piloting(
        self,
        plane: FlightView,
        foe: FlightView,
        tactics: set[Check],
        pairing: Pairing,
        *,
        sure: bool,
    ) -> set[Check | None]:
        """Each margin and outcome, and None for a pilot who has blacked out."""
        if not tactics:
            return {None}
        pilot, tries = plane.pilot.id, self._tries(pairing)
        targets = [
            piloting_target(plane, foe, margin, tries, defending=pilot == pairing.defender)
            for margin in {roll.margin for roll in tactics}
        ]
        awake = pilot not in self.may_black_out
        rolls = self.ahead.check(pilot, rulebook.PILOTING, targets, sure=sure and awake)
        results: set[Check | None] = {Check(0, 0, 0, roll.margin, roll.outcome) for roll in rolls}
        return results if awake else results | {None}

    def _chase(
        self, pairing: Pairing, tries: Tries, attack: Check | None, defence: Check | None
    ) -> _Chase | None:
        win = winner_of(self.state, attack, defence)
        upshot = upshot_of(tries, win, defence)
        if upshot in ("wing-over", "flew-past"):
            turns = not plane_of(self.state, pairing.defender).is_bomber
            return _Chase(pairing.defender, pairing.attacker, pairing.range) if turns else None
        yards = range_after(pairing, yards_moved(win, tries), tries) if win else pairing.range
        if upshot != "moved" or (win and not win.by_attacker and yards > pairing.start):
            return None
        return _Chase(pairing.attacker, pairing.defender, yards)

    def _lose_control(self, plane: FlightView, rolls: set[Check | None], *, sure: bool) -> None:
        pilot = plane.pilot.id
        failures = [roll for roll in rolls if roll and roll.failure]
        skids = [roll.margin for roll in failures if only_skids(plane, roll)]
        if len(skids) < len(failures):
            self.may_be_down.add(pilot)
        dives_if_awake = sure and failures and not skids and len(failures) == len(rolls - {None})
        if dives_if_awake and jumps_from_a_dive(self.state, plane, 0):
            self.out_of_it.add(pilot)
        if sure and len(failures) == len(rolls):
            if skids:
                self.ahead.suppose([ControlSlipped(pilot, max(skids), 0)])
                if len(set(skids)) == 1:
                    return
            else:
                self._dive(plane)
        if skids:
            self.may_aim_worse.add(pilot)

    def _dive(self, plane: FlightView) -> None:
        pilot = plane.pilot
        self.ahead.suppose([Dived(pilot.id, 0)])
        target = _total(pilot.profile.piloting - 5, plane.on_piloting())
        for falls in count(1):
            if jumps_from_a_dive(self.state, plane, falls - 1):
                self.down.add(pilot.id)
                return
            if any(r.success for r in self.ahead.check(pilot.id, rulebook.RECOVERY, [target])):
                return
            if not feet_left_after(plane, falls * max(plane.yards_per_second, 1)):
                self.down.add(pilot.id)
                return

    def _strain_engines(self, plane: FlightView) -> None:
        pilot = plane.pilot.id
        most = fewest = plane.engines_running
        for engine, rounds, _ in [] if plane.flyer.throttled else oil_leaks(plane):
            target = plane.design.ht + overheating(rounds).value
            rolls = self._check_to_fly_on(pilot, rulebook.OIL, target)
            if all(roll.critical_failure for roll in rolls):
                self.down.add(pilot)
                return
            if any(roll.critical_failure for roll in rolls):
                self.may_be_down.add(pilot)
            most -= all(roll.failure for roll in rolls)
            if any(roll.failure for roll in rolls):
                fewest -= 1
                if plane.engines_running > 1:
                    # It is at its slowest that an aircraft is easiest to hit.
                    self.ahead.suppose([EngineChanged(plane.id, engine, "stalled", 0)])
        if not fewest:
            self.may_be_down.add(pilot)
        if not most:
            self.down.add(pilot)

    def _stay_up(self, plane: FlightView) -> None:
        pilot = plane.pilot
        checks = []
        if plane.airframe.hp <= 0:
            checks.append((rulebook.AIRFRAME, plane.design.ht))
        if pilot.hp <= 0:
            checks.append((rulebook.CONSCIOUSNESS, pilot.profile.ht + blood_loss(pilot).value))
        for purpose, target in checks:
            if pilot.id in self.down:
                return
            rolls = self._check_to_fly_on(pilot.id, purpose, target)
            if any(roll.failure for roll in rolls):
                self.may_be_down.add(pilot.id)
            if all(roll.failure for roll in rolls):
                self.down.add(pilot.id)

    def _check_to_fly_on(self, pilot: int, purpose: Purpose, target: int) -> set[Check]:
        return self.ahead.check(pilot, purpose, [target], sure=pilot not in self.may_be_down)

    def _pursuits(
        self, defender: int, endings: list[set[_Chase | None]], shot_at: set[int]
    ) -> list[Pursuit]:
        pursuits = []
        for ways in endings:
            chases = [chase for chase in ways if chase and chase.defender == defender]
            if chases and (pursuer := chases[0].attacker) not in self.down:
                sure = len(chases) == len(ways) and pursuer not in self.may_be_down | shot_at
                ranges = sorted(chase.range for chase in chases)
                pursuits.append(Pursuit(plane_of(self.state, pursuer), ranges, sure))
        return pursuits


def _dives(plane: FlightView, roll: Check | None) -> bool:
    return roll is not None and roll.failure and not only_skids(plane, roll)


def _total(skill: int, modifiers: Iterable[Modifier]) -> int:
    return skill + sum(modifier.value for modifier in modifiers)
