"""A past command, run again in memory with other dice or modifiers and all the rest of its own."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from tracker.core.command import Order, recorded_order
from tracker.core.decide import Decision, check_typed, play
from tracker.core.dice.faces import Faces, SimulatedFaces, Wanted
from tracker.core.dice.kept import Carry
from tracker.core.dice.roll import DiceRolled, Who
from tracker.core.dice.rolling import Interrupted
from tracker.core.dice.typed import TypedDice, TypedModifier
from tracker.core.errors import DamagedLog, Refused
from tracker.core.event import Entry, Event
from tracker.core.names import surname_of
from tracker.core.orders import CommandGiven, Pending
from tracker.core.remedy import VERIFY, Give
from tracker.core.state import Revisited, State
from tracker.squadron.corrections.rereading import RuledDice
from tracker.squadron.corrections.ruling_dice import KeptForRuling, Place
from tracker.squadron.pilots.luck import UseLuck

Roller = Callable[[Wanted, Place], KeptForRuling]


class Supposition(NamedTuple):
    """What is to be different in the command of event `seq`.

    `extra` dice serve only for rolls that were never made. The `ruled` dice of earlier rulings
    are taken for the recorded ones.
    """

    seq: int
    dice: Sequence[TypedDice] = ()
    mods: Sequence[TypedModifier] = ()
    extra: Sequence[TypedDice] = ()
    ruled: Sequence[RuledDice] = ()


class SecondRun(NamedTuple):
    """The `events` stop at a roll that is `needed`, and `state` is then of no use.

    `changed` are the dice that were used in place of the recorded ones, or beyond them.
    `passed_over` are the kept dice that typed ones took the place of.
    """

    events: list[Event]
    state: State
    needed: Wanted | None
    notices: list[str]
    changed: tuple[RuledDice, ...]
    passed_over: list[KeptForRuling]


def run_again(
    past: Revisited,
    supposed: Supposition,
    kept: Mapping[Place, KeptForRuling],
    roller: Roller | None = None,
) -> SecondRun:
    """Play it by the rules of its day.

    A roll that was never made takes typed dice, or else `kept` ones, or else the `roller`'s.
    """
    (seq, dice, mods, extra, ruled), given = supposed, past.entries[0].event
    if not isinstance(given, CommandGiven):
        raise DamagedLog(f"Event #{seq} belongs to no command", VERIFY)
    command = recorded_order(given).command
    if not command.purposes:
        raise Refused(f"#{seq} is part of a command that rolls no dice: choose a roll.")
    if isinstance(command, UseLuck):
        raise Refused(f"#{seq} was rolled for Luck: dispute the roll that took its faces.")
    if not command.undoable:
        raise Refused(f"#{seq} was rolled for a ruling: dispute the roll that it followed from.")
    if not (dice or mods or ruled):
        raise Refused("Say what would be different", Give("dice"), Give("mods", words="{}"))
    relabelled = {(mod.who, mod.purpose, mod.label) for mod in mods}
    others = [mod for mod in given.mods if (mod.who, mod.purpose, mod.label) not in relabelled]
    order = Order(command, (*dice, *extra), (*others, *(m for m in mods if m.value))).checked()
    check_typed(past.before, command, (*order.dice, *mods))
    faces = _KeptFaces(past.entries, supposed, kept, roller)
    while True:
        state = faces.state = past.before.fork()
        state.revision = given.rules
        # The recorded dice are all there is: none are carried, and nothing is declared.
        state.add(Carry(0))
        state.add(Pending(0))
        typed = tuple(each.dice for each in faces.served)
        decision = play(state, replace(order, dice=typed), faces)
        if isinstance(decision, Decision):
            break
        if faces.rolling:
            # It is the roller that waits, for a die of its own command's.
            raise Interrupted(decision.wanted)
    return SecondRun(
        events=list(faces.as_recorded(decision.events[: faces.stop])),
        state=state,
        needed=faces.needed,
        notices=[] if faces.needed else [*decision.notices, *faces.unused()],
        changed=tuple(faces.changed),
        passed_over=faces.passed_over,
    )


class _Served(NamedTuple):
    """Dice, with the roll that they are `recorded` in, or were `rolled` in for a ruling."""

    dice: TypedDice
    recorded: DiceRolled | None = None
    rolled: int | None = None


class _KeptFaces(Faces):
    """Serves the changed dice and the recorded ones.

    A source can give only whole faces, unchecked. So a total or a changed die interrupts the
    play, which begins again with everything `served` so far as typed dice.
    """

    forgiving = False

    def __init__(
        self,
        entries: list[Entry],
        supposed: Supposition,
        kept: Mapping[Place, KeptForRuling],
        roller: Roller | None,
    ) -> None:
        self.changed: list[RuledDice] = []
        self.passed_over: list[KeptForRuling] = []
        self.state = State()
        self.served: list[_Served] = []
        self.needed: Wanted | None = None
        self.stop: int | None = None
        self.rolling = False
        self._kept, self._roller = kept, roller
        self._ruled = {each.roll: each.dice for each in supposed.ruled if each.roll}
        self._ruled_extra = [each for each in supposed.ruled if not each.roll]
        self._first = entries[0].seq
        self._rolls = {e.seq: e.event for e in entries if isinstance(e.event, DiceRolled)}
        aimed = self._rolls.get(supposed.seq)
        self._untouched = {
            earlier
            for earlier, roll in self._rolls.items()
            if aimed and earlier < supposed.seq and _is_for(roll, aimed)
        }
        self._changes, self._extra = list(supposed.dice), list(supposed.extra)
        self._never_made: Counter[tuple[Who, str, int, int]] = Counter()
        self._spare = SimulatedFaces(0)

    def sealed(self, wanted: Wanted, n: int, phrase: str) -> tuple[int, ...] | None:
        return self.from_the_table(wanted)

    def from_the_table(self, wanted: Wanted) -> tuple[int, ...] | None:
        if self.needed:
            return self._spare.throw(wanted)
        kind = (wanted.who, wanted.purpose, wanted.dice, wanted.sides)
        like = (at for at, r in self._rolls.items() if (r.who, r.purpose, r.dice, r.sides) == kind)
        if seq := next(like, 0):
            served = self._for_a_roll(seq, wanted)
        elif found := self._for_a_place(Place(*kind, self._never_made[kind]), wanted):
            self._never_made[kind] += 1
            served = found
        else:
            # Spare dice let the command run to its end, and all that they decide is cut off.
            self.needed, self.stop = wanted, self.state.seq + 1 - self._first
            return self._spare.throw(wanted)
        self.served.append(served)
        checked = served.recorded or served.rolled
        return served.dice.numbers if checked and len(served.dice.numbers) == wanted.dice else None

    def _for_a_roll(self, seq: int, wanted: Wanted) -> _Served:
        roll = self._rolls.pop(seq)
        if change := None if seq in self._untouched else _take(self._changes, wanted):
            self.changed.append(RuledDice(seq, change))
        if change := change or self._ruled.get(seq):
            return _Served(change)
        return _Served(TypedDice(roll.who, roll.purpose, roll.faces or (roll.total,)), roll)

    def _for_a_place(self, place: Place, wanted: Wanted) -> _Served | None:
        kept = self._kept.get(place)
        for ruled in self._ruled_extra:
            # Rolled dice keep their own place, even if other guns hit first this time.
            fits = ruled.rolled in (None, kept and kept.roll)
            if fits and _is_for(ruled.dice, wanted):
                self._ruled_extra.remove(ruled)
                return _Served(ruled.dice, rolled=ruled.rolled)
        if typed := _take(self._changes, wanted) or _take(self._extra, wanted):
            self.passed_over += [kept] if kept else []
            self.changed.append(RuledDice(None, typed))
            return _Served(typed)
        if kept is None and self._roller:
            self.rolling = True
            kept = self._roller(wanted, place)
            self.rolling = False
        if kept is None:
            return None
        self.changed.append(RuledDice(None, kept.typed, kept.roll))
        return _Served(kept.typed, rolled=kept.roll)

    def as_recorded(self, events: list[Event]) -> Iterator[Event]:
        """The events, with each kept roll given back its own source."""
        served = iter(self.served)
        for event in events:
            _, roll, rolled = next(served) if isinstance(event, DiceRolled) else (None,) * 3
            if roll:
                yield replace(event, source=roll.source, n=roll.n, carried_from=roll.carried_from)
            elif rolled:
                yield replace(event, source="carried", n=None, carried_from=rolled)
            else:
                yield event

    def unused(self) -> Iterator[str]:
        for each in *self._changes, *self._extra:
            roll = f"{surname_of(self.state, each.who)}'s {each.purpose} roll"
            yield f"Not needed: the dice given for {roll}."


def _is_for(one: TypedDice | DiceRolled, other: Wanted | DiceRolled) -> bool:
    return (one.who, one.purpose) == (other.who, other.purpose)


def _take(dice: list[TypedDice], wanted: Wanted) -> TypedDice | None:
    for index, each in enumerate(dice):
        if _is_for(each, wanted):
            return dice.pop(index)
    return None
