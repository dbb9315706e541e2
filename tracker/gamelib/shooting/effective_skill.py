"""The effective skill of each roll that a shot can call for."""

from collections.abc import Container, Iterator

from msgspec import Struct
from msgspec.structs import replace

from tracker.core.phrasing import counted
from tracker.core.rulebook import Modifier
from tracker.gamelib import ranged
from tracker.gamelib.shooting import rulebook, weapon
from tracker.gamelib.shooting.modifiers import ENTRIES
from tracker.gamelib.shooting.shot import Attempt, RollKind, Shot
from tracker.gamelib.shooting.table.aiming import AIM_LOSSES


class EffectiveSkill(Struct, frozen=True):
    """One roll's arithmetic, short of the last cap, which has to follow the GM's own modifiers."""

    roll: RollKind
    base: int
    modifiers: tuple[Modifier, ...]
    starred: bool

    def cap(self, target: int) -> Modifier:
        excess = max(target - rulebook.BEST_WHEN_STARRED, 0)
        return rulebook.STARRED_CAP(-excess if self.starred else 0)

    def finished(self, *extra: Modifier) -> "EffectiveSkill":
        """With the GM's modifiers and the last cap."""
        whole = replace(self, modifiers=(*self.modifiers, *extra))
        last = whole.cap(whole.skill)
        return replace(whole, modifiers=(*whole.modifiers, last)) if last.value else whole

    @property
    def skill(self) -> int:
        return self.base + sum(modifier.value for modifier in self.modifiers)


def lock_and_homing(shot: Shot) -> tuple[EffectiveSkill, EffectiveSkill]:
    aim = 0 if aim_lost_to(shot) else shot.aim
    lock, homing = Attempt(shot, "lock", True, 0), Attempt(shot, "homing", True, aim)
    return effective_skill(lock), effective_skill(homing)


def shooting(
    shot: Shot, optional: Container[str], *, spoiled: bool = False
) -> list[EffectiveSkill]:
    """One roll, or the two of a Ranged Rapid Attack, whose first uses up the Aim."""
    sighted = shot.mode != "unsighted" and shot.manoeuvre != "move"
    losses = aim_lost_to(shot)
    aim = 0 if losses or spoiled or not sighted else shot.aim
    retains = shot.has("retained-aim") and set(losses) <= {"attacked"}
    rolls = [effective_skill(Attempt(shot, "shooting", sighted, aim, retains))]
    if shot.has("rapid-attack"):
        retains = retains or (aim > 0 and rulebook.RETAINED_AIM.name in optional)
        second = replace(shot, terms={**shot.terms, "retained-aim": None})
        rolls.append(effective_skill(Attempt(second, "shooting", sighted, 0, retains)))
    return rolls


def aim_lost_to(shot: Shot) -> list[str]:
    """R: a shooter who cannot see the target has lost sight of it."""
    losses = {entry.name for entry in AIM_LOSSES}
    return [name for name in shot.terms if name in losses or ENTRIES[name].starred]


def effective_skill(attempt: Attempt) -> EffectiveSkill:
    """Every entry that applies, and then the caps: sights, Stability, visibility."""
    shot = attempt.shot
    values = [(e, e.value(attempt)) for e in ENTRIES.values() if e.applies_to(attempt)]
    pools = {
        pool: sum(value for entry, value in values if entry.pool == pool)
        for pool in ("aim", "sights", "visibility")
    }
    # R: no cap takes away what a laser or a reflex sight gives to a shot with no Aim at all.
    unaimed = sum(v for entry, v in values if entry.pool == "sights" and entry.needs != "aim")
    sights = min(pools["sights"], max(shot.acc, unaimed))
    aiming = pools["aim"] + sights
    stability = None if shot.has("stabilized-mount") else shot.stability
    dark = -sum(value for entry, value in values if entry.name == "darkness")
    lifted = min(sum(entry.darkness_lifted(attempt) for entry in ENTRIES.values()), dark)
    modifiers = (
        *(entry.rule(value) for entry, value in values),
        rulebook.DARK_SIGHT(lifted),
        rulebook.SIGHTS_CAP(sights - pools["sights"]),
        rulebook.STABILITY_CAP(max(ranged.steadied(aiming, stability), unaimed) - aiming),
        rulebook.VISIBILITY_CAP(max(rulebook.WORST_VISIBILITY - pools["visibility"] - lifted, 0)),
    )
    return EffectiveSkill(
        attempt.roll,
        rulebook.HOMING_SKILL if attempt.roll == "homing" else shot.skill,
        tuple(modifier for modifier in modifiers if modifier.value),
        any(entry.starred and value for entry, value in values),
    )


def every_roll(shot: Shot, optional: Container[str]) -> list[EffectiveSkill]:
    """In the order in which they could come. After a lock, the Shooting is for its failure."""
    return [*(lock_and_homing(shot) if shot.locks else ()), *shooting(shot, optional)]


def remarks(shot: Shot, optional: Container[str]) -> Iterator[str]:
    """What the arithmetic does not show."""
    if shot.ammo == "laser-homing" and not shot.designated:
        yield "No laser marks the target for them, so the rounds are only stabilized"
    if (losses := aim_lost_to(shot)) and shot.aim:
        yield f"The Aim is lost ({', '.join(losses)})"
    if shot.locks and shot.has("hexes-watched"):
        yield "The lock is on the hex, and the rounds hit whatever is in it"
    if shot.has("sling-braced") and shot.bulk is not None:
        readies = -weapon.bulk(shot)
        yield (
            f"The sling takes {counted(readies, 'Ready manoeuvre')} to prepare ({readies // 2}"
            " after Fast-Draw), and 2 to leave (1 with Quick-Sheathe and Fast-Draw)"
        )
    if shot.aim and not shot.acc:
        yield "The Aim adds no Accuracy, since no Acc was given"
    counted_rules = {each.rule for roll in every_roll(shot, optional) for each in roll.modifiers}
    for entry in map(ENTRIES.__getitem__, shot.terms):
        if entry.worth and entry.rule.key not in counted_rules:
            yield f"No modifier here from {entry.name}. {entry.text.removesuffix('.')}"
