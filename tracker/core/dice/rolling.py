"""The one path by which a rule gets a roll: typed, carried from an earlier one, or sealed."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from msgspec.structs import replace

from tracker.core.dice.faces import Faces, Wanted
from tracker.core.dice.kept import FacesDiscarded, Kept, KeptLink, fitting_faces
from tracker.core.dice.notation import THREE_D6, Notation
from tracker.core.dice.purpose import Purpose
from tracker.core.dice.repeated import RepeatedRoll, standing_rolls
from tracker.core.dice.roll import GM, DiceRolled, Who
from tracker.core.dice.rollers import rolls_at_the_table, standing_modifiers
from tracker.core.dice.seal import Seal
from tracker.core.dice.success import SUCCESSES, Outcome, judge
from tracker.core.dice.typed import OrderToRoll, TypedDice
from tracker.core.errors import Refused
from tracker.core.event import Event
from tracker.core.names import surname_of
from tracker.core.remedy import Advice, Give
from tracker.core.rulebook import BY_THE_GM, Modifier
from tracker.core.state import State


class Roll(NamedTuple):
    seq: int
    result: int
    faces: tuple[int, ...] | None


class Check(NamedTuple):
    """A success roll. Its margin is negative when it fails."""

    seq: int
    total: int
    target: int
    margin: int
    outcome: Outcome
    faces: tuple[int, ...] | None = None

    @property
    def success(self) -> bool:
        return self.outcome in SUCCESSES

    @property
    def failure(self) -> bool:
        return not self.success

    @property
    def critical_success(self) -> bool:
        return self.outcome == "critical-success"

    @property
    def critical_failure(self) -> bool:
        return self.outcome == "critical-failure"


class Interrupted(Exception):
    """Unwinds a rule that cannot go on without a real die."""

    def __init__(self, wanted: Wanted) -> None:
        self.wanted = wanted


class Misfit(Refused):
    """Typed dice that cannot be the roll they were given for."""

    def __init__(self, why: str, typed: TypedDice, wanted: Wanted) -> None:
        super().__init__(why)
        self.typed = typed
        self.wanted = wanted


class _Throw(NamedTuple):
    faces: tuple[int, ...] | None
    total: int
    source: Literal["table", "sealed", "carried"]
    n: int | None = None
    carried_from: int | None = None


class Dice:
    """The dice of one command. Every roll is recorded as it is made."""

    def __init__(
        self,
        state: State,
        order: OrderToRoll,
        faces: Faces,
        record: Callable[[Event], None],
        *,
        patient: bool,
    ) -> None:
        self._state = state
        self._order = order
        self._faces = faces
        self._record = record
        self._patient = patient
        self._has_drawn = self._has_rolled = False
        self._standing = list(standing_rolls(state, order))
        self.set_aside: list[str] = []
        self.unused_dice = list(order.dice)
        self.unused_mods = list(order.mods)

    def roll(
        self,
        who: Who,
        purpose: Purpose,
        *modifiers: Modifier,
        dice: Notation | None = None,
        each_face: bool = False,
        cause: int | None = None,
    ) -> Roll:
        """Roll for a number. With `each_face`, a typed total alone is not enough."""
        dice = dice or purpose.dice or THREE_D6
        wanted = Wanted(who, purpose.key, dice.count, dice.sides)
        throw = self._throw(wanted, ask=False, each_face=each_face)
        terms = self._all_modifiers(who, purpose, modifiers)
        event = self._rolled(who, purpose, dice, throw, terms, cause)
        return Roll(self._state.seq, event.result, event.faces)

    def check(
        self,
        who: Who,
        purpose: Purpose,
        skill: int,
        *modifiers: Modifier,
        dice: Notation = THREE_D6,
        cap: Callable[[int], Modifier] | None = None,
        cause: int | None = None,
    ) -> Check:
        """Make a success roll. `cap` is given the target after every modifier, and adds a last."""
        terms = self._all_modifiers(who, purpose, modifiers)
        target = skill + sum(term.value for term in terms)
        if cap and (last := cap(target)).value:
            terms, target = (*terms, last), target + last.value
        if self._has_rolled and who != GM and not purpose.fate:
            self._check_looks_ahead(purpose)
        ask = rolls_at_the_table(self._state, who) and (self._patient or not purpose.fate)
        throw = self._throw(Wanted(who, purpose.key, dice.count, dice.sides, target), ask=ask)
        if dice == THREE_D6:
            margin, outcome = judge(throw.total, target, defence=purpose.defence)
        else:
            margin = target - (throw.total + dice.add) * dice.times
            outcome = "success" if margin >= 0 else "failure"
        self._rolled(
            who, purpose, dice, throw, terms, cause, judged=(skill, target, margin, outcome)
        )
        return Check(self._state.seq, throw.total, target, margin, outcome, throw.faces)

    def stand_in(
        self, wanted: Wanted, purpose: Purpose, sealed_as: Purpose, cause: int
    ) -> DiceRolled:
        """Throw bare dice for a roll that another command would have made for `purpose`.

        The table is asked for them as it would have been then. The tool rolls them for the
        purpose `sealed_as`, so that it neither shows nor uses up a roll that play has yet to make.
        """
        real = wanted.target is not None and rolls_at_the_table(self._state, wanted.who)
        if not (ask := real and (self._patient or not purpose.fate)):
            purpose = sealed_as
        throw = self._throw(replace(wanted, purpose=purpose.key), ask=ask)
        dice = Notation(wanted.dice, wanted.sides)
        return self._rolled(wanted.who, purpose, dice, throw, (), cause)

    def _check_looks_ahead(self, purpose: Purpose) -> None:
        """Any test of a rule fails here, if a script could not be told of one of its dice."""
        command = self._order.command
        if not command.looks_ahead:
            raise TypeError(
                f"{type(command).__name__} rolls {purpose.key} after other dice,"
                " so it must override Command.look_ahead"
            )

    def _all_modifiers(
        self, who: Who, purpose: Purpose, modifiers: tuple[Modifier, ...]
    ) -> tuple[Modifier, ...]:
        own = standing_modifiers(self._state, who, purpose)
        terms = [term for term in (*modifiers, *own) if term.value]
        for mod in self._order.mods:
            if (mod.who, mod.purpose) == (who, purpose.key):
                terms.append(BY_THE_GM(mod.value, label=mod.label))
                self.unused_mods = [unused for unused in self.unused_mods if unused != mod]
        return tuple(terms)

    def _throw(self, wanted: Wanted, *, ask: bool, each_face: bool = False) -> _Throw:
        if self._standing and (stands := self._stands(wanted)):
            self._has_drawn = True
            return _Throw(stands.faces, stands.total, "carried", carried_from=stands.roll)
        kept = self._kept(wanted)
        if kept and self._order.reroll:
            self._record(FacesDiscarded((kept.roll,), self._order.reroll))
            kept = None
        if typed := self._typed(wanted):
            if kept and self._is_for_a_later_roll(kept, wanted):
                kept = None
            whole = len(typed.numbers) == wanted.dice
            misfit = self._misfit(typed, wanted, kept, total_only=each_face and not whole)
            if misfit is None:
                return _Throw(typed.numbers if whole else None, sum(typed.numbers), "table")
            # To refuse now would show how the sealed dice had fallen, and leave no trace of it.
            if not (self._has_drawn and self._faces.forgiving):
                raise Misfit(misfit, typed, wanted)
            self.set_aside.append(misfit)
        if kept:
            return _Throw(kept.faces, sum(kept.faces), "carried", carried_from=kept.roll)
        if ask:
            faces, n = self._faces.from_the_table(wanted), None
        else:
            seal = self._state.get(Seal)
            n = seal.drawn.get(f"{wanted.who}:{wanted.purpose}", 0)
            faces = self._faces.sealed(wanted, n, seal.phrase)
            self._has_drawn = True
        if faces is None:
            raise Interrupted(wanted)
        return _Throw(faces, sum(faces), "table" if ask else "sealed", n)

    def _is_for_a_later_roll(self, kept: Kept, wanted: Wanted) -> bool:
        """Whether the die just taken stands where one was typed before, as for a first gun."""
        roll = wanted.who, wanted.purpose
        given, left = (
            sum((each.who, each.purpose) == roll for each in dice)
            for dice in (self._order.dice, self.unused_dice)
        )
        typed_before = self._state.get(KeptLink, kept.roll).typed_before
        return self._state.revision >= 2 and given - left <= typed_before

    def _misfit(
        self, typed: TypedDice, wanted: Wanted, kept: Kept | None, *, total_only: bool
    ) -> str | None:
        roll = f"{surname_of(self._state, wanted.who)}'s {wanted.purpose} roll"
        if kept:
            return Advice(
                f"The undone roll #{kept.roll} still stands for {roll}",
                "leave out those dice",
                Give("reroll", words="type over it with {}", besides=(Give("reason"),)),
            )
        if total_only:
            return f"{roll} needs each face, not only the total."
        return impossibility(self._state, typed, wanted.dice, wanted.sides)

    def _typed(self, wanted: Wanted) -> TypedDice | None:
        for index, typed in enumerate(self.unused_dice):
            if (typed.who, typed.purpose) == (wanted.who, wanted.purpose):
                return self.unused_dice.pop(index)
        return None

    def _stands(self, wanted: Wanted) -> RepeatedRoll | None:
        for index, each in enumerate(self._standing):
            if each.serves(wanted):
                return self._standing.pop(index)
        return None

    def _kept(self, wanted: Wanted) -> Kept | None:
        state, takes = self._state, self._order.command.takes_faces_of
        fitting = fitting_faces(state, takes, wanted.who, wanted.purpose, wanted.dice, wanted.sides)
        return next(fitting, None)

    def _rolled(
        self,
        who: Who,
        purpose: Purpose,
        dice: Notation,
        throw: _Throw,
        terms: tuple[Modifier, ...],
        cause: int | None,
        judged: tuple[int, int, int, Outcome] | None = None,
    ) -> DiceRolled:
        skill, target, margin, outcome = judged or (None, None, None, None)
        event = DiceRolled(
            who=who,
            purpose=purpose.key,
            dice=dice.count,
            sides=dice.sides,
            add=dice.add,
            times=dice.times,
            faces=throw.faces,
            total=throw.total,
            source=throw.source,
            modifiers=terms,
            n=throw.n,
            carried_from=throw.carried_from,
            base=skill,
            target=target,
            margin=margin,
            outcome=outcome,
            cause=cause,
        )
        self._record(event)
        self._has_rolled = True
        return event


def impossibility(state: State, typed: TypedDice, count: int, sides: int) -> str | None:
    """Why `count` dice of `sides` sides cannot show these numbers, if so."""
    roll = f"{surname_of(state, typed.who)}'s {typed.purpose} roll is {count}d{sides}"
    if len(typed.numbers) == count:
        for face in typed.numbers:
            if not 1 <= face <= sides:
                return f"{roll}, and a d{sides} has no {face}: give faces of 1 to {sides}."
    elif len(typed.numbers) != 1:
        return f"{roll}, not {len(typed.numbers)} dice: give each face, or the total."
    elif not count <= typed.numbers[0] <= count * sides:
        return f"{roll}, which cannot total {typed.numbers[0]}: give {count} to {count * sides}."
    return None
