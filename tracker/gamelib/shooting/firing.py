"""Making the rolls of a ranged attack, in or out of a sortie."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Literal, Self

from msgspec.structs import replace

from tracker.core.ask import Ask
from tracker.core.command import Command, Events, Run, unless_overridden
from tracker.core.commands.beginning import SetSwitches
from tracker.core.dice.lookahead import Lookahead
from tracker.core.dice.roll import GM, DiceRolled, Who
from tracker.core.dice.rolling import Check, Dice
from tracker.core.errors import Refused
from tracker.core.event import Event
from tracker.core.limits import Name, Note
from tracker.core.names import surname_of
from tracker.core.phrasing import counted, listed
from tracker.core.remedy import Give
from tracker.core.state import State
from tracker.gamelib import ranged
from tracker.gamelib.hit_location.locating import LOCATION, PlaceStruck, Shooter, ShotAt, roll_place
from tracker.gamelib.hit_location.places import PLACES
from tracker.gamelib.shooting import effective_skill, rulebook, weapon
from tracker.gamelib.shooting.effective_skill import EffectiveSkill
from tracker.gamelib.shooting.legality import settled
from tracker.gamelib.shooting.modifiers import ENTRIES
from tracker.gamelib.shooting.shot import Ammo, Shot
from tracker.squadron.model.pilot import Pilot


class ShotRemarked(Event, frozen=True):
    who: Who
    remarks: tuple[str, ...]

    owned_by = "who"
    category = "action"
    wording = ("remarks",)

    def words(self, state: State) -> str:
        return ". ".join(self.remarks)

    def is_public(self) -> bool:
        return self.who == GM


class LockTried(Event, frozen=True):
    owned_by = "who"
    category = "action"

    who: Who
    locked: bool
    aim_spoiled: bool
    holds_fire: bool
    cause: int

    def words(self, state: State) -> str:
        name = surname_of(state, self.who)
        if self.locked:
            return f"{name} has a lock, and the rounds home in"
        then = "holds fire" if self.holds_fire else "fires the rounds as stabilized"
        return f"{name} has no lock{', loses the Aim' if self.aim_spoiled else ''} and {then}"

    def is_public(self) -> bool:
        return self.who == GM


class RoundsFired(Event, frozen=True):
    """A ranged attack is made. `recoil` is as the grip and the ammunition have left it."""

    who: Who
    target: str | None
    attack: Literal["shooting", "homing"]
    ammo: Ammo
    range: int
    shots: int
    recoil: int
    hits: int
    malfunction: bool
    unready: bool
    cause: int

    owned_by = "who"
    category = "action"
    public = True

    def words(self, state: State) -> str:
        kind = "" if self.ammo == "dumb" else f"{self.ammo} "
        at = f" at {self.target}" if self.target else ""
        outcome = counted(self.hits, "hit") if self.hits else "a miss"
        return (
            f"{surname_of(state, self.who)} fires {counted(self.shots, f'{kind}round')}{at} from"
            f" {counted(self.range, 'yard')}{f', Rcl {self.recoil}' if self.shots > 1 else ''}:"
            f" {'a malfunction' if self.malfunction else outcome}"
            f"{', and the weapon is unready' if self.unready else ''}"
        )


class Shoot(Command, frozen=True):
    """Make a ranged attack.

    `allow` names optional rules for this shot alone. `hold_fire` is for a lock that fails.
    """

    verb = "shoot"
    noun = "ranged attack"
    has_form = False
    purposes = (rulebook.LOCK, rulebook.ATTACK, LOCATION, rulebook.PARTIAL_COVER)

    shot: Shot
    who: Shooter = GM
    target: ShotAt = None
    hold_fire: Annotated[
        bool, Ask("Do not fire if the lock fails.", label="Hold fire if the lock fails")
    ] = False
    allow: Annotated[tuple[Name, ...], Ask(label="Optional rules, for this shot")] = ()
    reason: Note | None = None

    def resolved(self, state: State) -> Self:
        per = self.shot.per
        if per is None:
            per = state.get(Pilot, self.who).profile.per if isinstance(self.who, int) else 10
        return replace(self, shot=settled(replace(self.shot, per=per)))

    def optional_rules(self, state: State) -> set[str]:
        """Those in force for this shot. It is refused if it leans on any other."""
        switches = rulebook.OPTIONAL_RULES
        for name in sorted(set(self.allow) - switches.keys()):
            raise Refused(f"There is no optional rule {name!r}: choose from {listed(switches)}.")
        rules = {name for name, switch in switches.items() if switch.is_on(state)} | {*self.allow}
        for entry in map(ENTRIES.__getitem__, self.shot.terms):
            if entry.switch and entry.switch.name not in rules:
                raise Refused(
                    f"{entry.name} is an optional rule that is off",
                    Run("switch it on", SetSwitches({entry.switch.name: "on"})),
                    Give("allow", entry.switch.name, "add {}"),
                )
        return rules

    def is_ordinary(self, state: State) -> bool:
        """For a pilot it draws on the sealed rolls that their next fight would have used."""
        return self.who == GM

    def decide(self, state: State, dice: Dice) -> Events:
        shot, optional = self.shot, self.optional_rules(state)
        if self.who != GM:
            state.get(Pilot, self.who)
        for name in dict.fromkeys(self.allow):
            if not rulebook.OPTIONAL_RULES[name].is_on(state):
                yield from unless_overridden(f"The switch {name} is off", self.reason)
        if remarks := tuple(effective_skill.remarks(shot, optional)):
            yield ShotRemarked(self.who, remarks)
        if not shot.locks:
            yield from self._attack(state, dice, effective_skill.shooting(shot, optional), None)
            return
        locking, homing = effective_skill.lock_and_homing(shot)
        lock = self._check(dice, locking, None)
        spoiled = lock.critical_failure and rulebook.FUMBLED_LOCK.name in optional
        yield LockTried(self.who, lock.success, spoiled, lock.failure and self.hold_fire, lock.seq)
        if lock.success:
            yield from self._attack(state, dice, [homing], state.seq)
        elif not self.hold_fire:
            rolls = effective_skill.shooting(shot, optional, spoiled=spoiled)
            yield from self._attack(state, dice, rolls, state.seq)

    def look_ahead(self, ahead: Lookahead) -> None:
        shooting = effective_skill.shooting(self.shot, self.optional_rules(ahead.state))
        if not self.shot.locks:
            self._foresee_attack(ahead, shooting)
            return
        locking, homing = effective_skill.lock_and_homing(self.shot)
        totals = ahead.totals(self.who, rulebook.LOCK)
        locks = ahead.judged(self.who, rulebook.LOCK, totals, [locking.skill], locking.cap)
        courses = [[homing]] if any(lock.success for lock in locks) else []
        if any(lock.failure for lock in locks):
            courses.append([] if self.hold_fire else shooting)
        ahead.either(courses, lambda rolls: self._foresee_attack(ahead, rolls))

    def result(self, state: State, events: Sequence[Event]) -> dict[str, Any]:
        rolls = [event for event in events if isinstance(event, DiceRolled)]
        fired = [event for event in events if isinstance(event, RoundsFired)]
        skills = [roll.target for roll in rolls if roll.purpose == rulebook.ATTACK.key]
        lock = next((roll for roll in rolls if roll.purpose == rulebook.LOCK.key), None)
        struck = [event for event in events if isinstance(event, PlaceStruck)]
        return {
            "skill": skills[0] if skills else None,
            "hits": sum(each.hits for each in fired),
            "attacks": [
                {"roll": each.attack, "skill": skill, "hits": each.hits}
                for each, skill in zip(fired, skills, strict=True)
            ],
            "lock_skill": lock and lock.target,
            "locked": next((each.locked for each in events if isinstance(each, LockTried)), None),
            "recoil": weapon.recoil(self.shot),
            "malfunction": any(each.malfunction for each in fired),
            "unready": any(each.unready for each in fired),
            "locations": [{"location": hit.place, "blocked": hit.blocked} for hit in struck],
        }

    def _check(self, dice: Dice, roll: EffectiveSkill, cause: int | None) -> Check:
        purpose = rulebook.LOCK if roll.roll == "lock" else rulebook.ATTACK
        return dice.check(self.who, purpose, roll.base, *roll.modifiers, cap=roll.cap, cause=cause)

    def _attack(
        self, state: State, dice: Dice, rolls: list[EffectiveSkill], cause: int | None
    ) -> Events:
        shot, recoil, malf = self.shot, weapon.recoil(self.shot), weapon.malfunction(self.shot)
        for roll in rolls:
            attack = self._check(dice, roll, cause)
            homing = roll.roll == "homing"
            # R: a round that is homing in has already left the weapon.
            jammed = not homing and malf is not None and attack.total >= malf
            hits = 0 if jammed else ranged.hits_scored(attack, recoil, shot.shots)
            yield RoundsFired(
                who=self.who,
                target=self.target,
                attack="homing" if homing else "shooting",
                ammo=shot.ammo,
                range=shot.range,
                shots=shot.shots,
                recoil=recoil,
                hits=hits,
                malfunction=jammed,
                unready=weapon.left_unready(shot),
                cause=attack.seq,
            )
            if shot.cover is not None:
                yield from self._places(state, dice, hits, state.seq)
            if jammed:
                return

    def _foresee_attack(self, ahead: Lookahead, rolls: list[EffectiveSkill]) -> None:
        """It follows `_attack`, in which a malfunction ends the shooting."""
        working, malfunction = True, weapon.malfunction(self.shot)
        for roll in rolls:
            totals = ahead.totals(self.who, rulebook.ATTACK, sure=working)
            if malfunction is not None and roll.roll != "homing":
                if min(totals) >= malfunction:
                    return
                working &= max(totals) < malfunction

    def _places(self, state: State, dice: Dice, hits: int, cause: int) -> Iterator[PlaceStruck]:
        """H: a random location is one of the six places, and not the Basic Set's table."""
        for _ in range(hits):
            place, blocked = roll_place(dice, self.who, self.shot.cover or (), cause)
            if PLACES.index(place) + 1 in self.shot.partial_cover:
                roll = dice.roll(self.who, rulebook.PARTIAL_COVER, cause=state.seq)
                blocked = roll.result >= rulebook.PARTIAL_COVER_STOPS
            yield PlaceStruck(self.who, self.target, place, blocked, None, state.seq)
