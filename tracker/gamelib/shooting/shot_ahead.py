"""The lock and attack rolls that a shot could need. It follows `Shoot.decide`."""

from tracker.core.dice.lookahead import Lookahead
from tracker.core.dice.roll import Who
from tracker.gamelib.shooting import effective_skill, rulebook, weapon
from tracker.gamelib.shooting.effective_skill import EffectiveSkill
from tracker.gamelib.shooting.shot import Shot


def foresee_shot(
    ahead: Lookahead, who: Who, shot: Shot, optional: set[str], hold_fire: bool
) -> None:
    malfunction = weapon.malfunction(shot)

    def attack(rolls: list[EffectiveSkill]) -> None:
        working = True
        for roll in rolls:
            totals = ahead.totals(who, rulebook.ATTACK, sure=working)
            if malfunction is not None and roll.roll != "homing":
                if min(totals) >= malfunction:
                    return
                working &= max(totals) < malfunction

    if not shot.locks:
        attack(effective_skill.shooting(shot, optional))
        return
    locking, homing = effective_skill.lock_and_homing(shot)
    totals = ahead.totals(who, rulebook.LOCK)
    locks = ahead.judged(who, rulebook.LOCK, totals, [locking.skill], locking.cap)
    courses = [[homing]] if any(lock.success for lock in locks) else []
    if any(lock.failure for lock in locks):
        courses.append([] if hold_fire else effective_skill.shooting(shot, optional))
    ahead.either(courses, attack)
