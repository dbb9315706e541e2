"""A past command with another die or modifier, and all its other dice. It never sees a secret."""

from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from tracker.audit.differences import Difference, concerned, differences
from tracker.audit.history import History
from tracker.core.campaign_info import CampaignInfo
from tracker.core.command import Order, recorded_order
from tracker.core.decide import Decision, check_typed, play
from tracker.core.dice.faces import Faces, SimulatedFaces, Wanted
from tracker.core.dice.kept import Carry, FacesDiscarded, FacesLapsed
from tracker.core.dice.roll import DiceRolled
from tracker.core.dice.typed import TypedDice, TypedModifier
from tracker.core.errors import DamagedLog, Refused
from tracker.core.event import Entry, Event
from tracker.core.names import name_of, surname_of
from tracker.core.orders import CommandGiven, Pending
from tracker.core.phrasing import listed
from tracker.core.remedy import VERIFY, Give
from tracker.core.state import State
from tracker.squadron.corrections.rereading import RuledDice
from tracker.squadron.game import game_in_play
from tracker.squadron.typed_dice import fitted, parse_dice, parse_modifier, read_roll


class ComparedEvent(Struct, frozen=True):
    """An event that happened either way, only in fact ("gone"), or only with the change ("new").

    What happened after a roll that is `needed` is "open".
    """

    change: Literal["same", "gone", "new", "open"]
    seq: int | None
    words: str


class WhatIf(Struct, frozen=True):
    """How a command would have gone with other dice or modifiers.

    `needed` is a roll that was never made. The story stops at it, with no `differences`.
    """

    command: int
    name: str
    lines: list[ComparedEvent]
    differences: list[Difference]
    needed: Wanted | None
    notices: list[str]


class Replayed(NamedTuple):
    """A command as it was, and as it would have been. `sortie` is an id."""

    entries: list[Entry]
    real: State
    events: list[Event]
    supposed: State
    sortie: int | None
    needed: Wanted | None
    notices: list[str]
    # The dice that were asked for in place of the recorded ones, and were used.
    changed: tuple[RuledDice, ...] = ()

    @property
    def concerned(self) -> list[int]:
        events = [*(entry.event for entry in self.entries), *self.events]
        # Whoever the command itself brings into being has another id in each of the two.
        return [id for id in concerned(self.real, events, self.sortie) if id < self.entries[0].seq]

    @property
    def roles(self) -> tuple[str, str]:
        """Who was on whose tail afterwards, and who would have been."""
        return _roles(self.real), _roles(self.supposed)


def what_if(
    history: History,
    seq: int,
    dice: Sequence[TypedDice] = (),
    mods: Sequence[TypedModifier] = (),
    extra: Sequence[TypedDice] = (),
) -> WhatIf:
    """Play the command of event `seq` again, by the rules of its day, and compare.

    Dice for a repeated roll replace those rolls in order, beginning at `seq` if it is one of them.
    A modifier is added to those that were given, or replaces one with the same label.
    `extra` dice serve only for rolls that were never made.
    """
    replayed = replay_with(history, seq, dice, mods, extra)
    real, supposed, given = replayed.real, replayed.supposed, replayed.entries[0].event
    assert isinstance(given, CommandGiven)
    changed = []
    if replayed.needed is None:
        owners = [(id, replayed.sortie) for id in replayed.concerned]
        changed = differences(real, supposed, owners)
        if len(set(replayed.roles)) > 1:
            was, would_be = replayed.roles
            words = f"Pairings: {was or 'none'} → {would_be or 'none'}"
            changed.append(
                Difference("sortie", "", "pairings", was or None, would_be or None, words)
            )
    lines = list(_lines(replayed))
    command = replayed.entries[0].seq
    return WhatIf(command, given.name, lines, changed, replayed.needed, replayed.notices)


def parse_changes(
    history: History, seq: int, dice: Iterable[str], mods: Iterable[str], extra: Iterable[str] = ()
) -> tuple[list[TypedDice], list[TypedModifier], list[TypedDice]]:
    """Read `--dice` and `--mod` by the names of the time. For a roll, bare numbers will do."""
    command = history.command_at(seq)
    roll, then = command[seq - command[0].seq].event, history.state(command[-1].seq)
    own = f"{roll.who}.{roll.purpose}=" if isinstance(roll, DiceRolled) else ""

    rolls = [entry.event for entry in command if isinstance(entry.event, DiceRolled)]

    def typed(text: str) -> TypedDice:
        if isinstance(roll, DiceRolled) and "=" not in text:
            return read_roll(text, Wanted(roll.who, roll.purpose, roll.dice, roll.sides))
        dice = parse_dice(then, text)
        like = (each for each in rolls if (each.who, each.purpose) == (dice.who, dice.purpose))
        return next((fitted(dice, each.dice, each.sides) for each in like), dice)

    whole = (text if "=" in text.partition(":")[0] else own + text for text in mods)
    modifiers = [parse_modifier(then, text) for text in whole]
    return list(map(typed, dice)), modifiers, list(map(typed, extra))


def replay_with(
    history: History,
    seq: int,
    dice: Sequence[TypedDice],
    mods: Sequence[TypedModifier],
    extra: Sequence[TypedDice],
    ruled: Sequence[RuledDice] = (),
) -> Replayed:
    """The `ruled` dice are taken for the recorded ones."""
    entries = history.command_at(seq)
    given = entries[0].event
    if not isinstance(given, CommandGiven):
        raise DamagedLog(f"Event #{seq} belongs to no command", VERIFY)
    command = recorded_order(given).command
    if not command.purposes:
        raise Refused(f"#{seq} is part of a command that rolls no dice: choose a roll.")
    if not (dice or mods or ruled):
        raise Refused("Say what would be different", Give("dice"), Give("mods", words="{}"))
    before, real = history.state(entries[0].seq - 1), history.state(entries[-1].seq)
    relabelled = {(mod.who, mod.purpose, mod.label) for mod in mods}
    kept = [mod for mod in given.mods if (mod.who, mod.purpose, mod.label) not in relabelled]
    order = Order(command, (*dice, *extra), (*kept, *(m for m in mods if m.value))).checked()
    check_typed(before, command, (*order.dice, *mods))
    faces = _KeptFaces(entries, seq, dice, extra, ruled)
    decision = None
    while not isinstance(decision, Decision):
        state = faces.state = before.fork()
        state.revision = given.rules
        # The recorded dice are all there is: none are carried, and nothing is declared.
        state.add(Carry(0))
        state.add(Pending(0))
        typed = tuple(each.dice for each in faces.served)
        decision = play(state, replace(order, dice=typed), faces)
    events = list(faces.as_recorded(decision.events[: faces.stop]))
    notices = [] if faces.needed else [*decision.notices, *faces.unused()]
    sortie = real.get(CampaignInfo).sortie or before.get(CampaignInfo).sortie
    return Replayed(
        entries=entries,
        real=real,
        events=events,
        supposed=state,
        sortie=sortie,
        needed=faces.needed,
        notices=notices,
        changed=tuple(faces.changed),
    )


class _Served(NamedTuple):
    dice: TypedDice
    recorded: DiceRolled | None


class _KeptFaces(Faces):
    """Serves the changed dice and the recorded ones.

    A source can give only whole faces, unchecked. So a total or a changed die interrupts the
    play, which begins again with everything `served` so far as typed dice.
    """

    forgiving = False

    def __init__(
        self,
        entries: list[Entry],
        seq: int,
        changes: Sequence[TypedDice],
        extra: Sequence[TypedDice],
        ruled: Sequence[RuledDice],
    ) -> None:
        self.changed: list[RuledDice] = []
        self._ruled = {each.roll: each.dice for each in ruled if each.roll}
        self._ruled_extra = [each.dice for each in ruled if not each.roll]
        self.state = State()
        self.served: list[_Served] = []
        self.needed: Wanted | None = None
        self.stop: int | None = None
        self._first = entries[0].seq
        self._rolls = {e.seq: e.event for e in entries if isinstance(e.event, DiceRolled)}
        aimed = self._rolls.get(seq)
        self._untouched = {
            earlier
            for earlier, roll in self._rolls.items()
            if aimed and earlier < seq and (roll.who, roll.purpose) == (aimed.who, aimed.purpose)
        }
        self._changes, self._extra = list(changes), list(extra)
        self._spare = SimulatedFaces(0)

    def sealed(self, wanted: Wanted, n: int, phrase: str) -> tuple[int, ...] | None:
        return self.from_the_table(wanted)

    def from_the_table(self, wanted: Wanted) -> tuple[int, ...] | None:
        if self.needed:
            return self._spare.throw(wanted)
        kind = (wanted.who, wanted.purpose, wanted.dice, wanted.sides)
        like = (at for at, r in self._rolls.items() if (r.who, r.purpose, r.dice, r.sides) == kind)
        seq = next(like, 0)
        roll = self._rolls.pop(seq, None)
        change = None if roll else _take(self._ruled_extra, wanted)
        if change is None:
            change = None if seq in self._untouched else _take(self._changes, wanted)
            if change := change or (None if roll else _take(self._extra, wanted)):
                self.changed.append(RuledDice(seq or None, change))
        if change := change or self._ruled.get(seq):
            self.served.append(_Served(change, None))
            return None
        if roll:
            dice = TypedDice(roll.who, roll.purpose, roll.faces or (roll.total,))
            self.served.append(_Served(dice, roll))
            return roll.faces
        # Spare dice let the command run to its end, and all that they decide is cut off.
        self.needed, self.stop = wanted, self.state.seq + 1 - self._first
        return self._spare.throw(wanted)

    def as_recorded(self, events: list[Event]) -> Iterator[Event]:
        """The events, with each kept roll given back its own source."""
        served = iter(self.served)
        for event in events:
            if isinstance(event, DiceRolled) and (roll := next(served).recorded):
                yield replace(event, source=roll.source, n=roll.n, carried_from=roll.carried_from)
            else:
                yield event

    def unused(self) -> Iterator[str]:
        for each in *self._changes, *self._extra:
            roll = f"{surname_of(self.state, each.who)}'s {each.purpose} roll"
            yield f"Not needed: the dice given for {roll}."


def _take(dice: list[TypedDice], wanted: Wanted) -> TypedDice | None:
    for index, each in enumerate(dice):
        if (each.who, each.purpose) == (wanted.who, wanted.purpose):
            return dice.pop(index)
    return None


def _lines(replayed: Replayed) -> Iterator[ComparedEvent]:
    was = [
        (entry.seq, entry.event.words(replayed.real))
        for entry in replayed.entries[1:]
        if not isinstance(entry.event, FacesDiscarded | FacesLapsed)
    ]
    would_be = [event.words(replayed.supposed) for event in replayed.events[1:]]
    matcher = SequenceMatcher(None, [words for _, words in was], would_be, autojunk=False)
    for change, start, end, new_start, new_end in matcher.get_opcodes():
        if change == "equal":
            yield from (ComparedEvent("same", *each) for each in was[start:end])
            continue
        unsettled = start + new_end - new_start if replayed.needed and end == len(was) else end
        yield from (ComparedEvent("gone", *each) for each in was[start : min(unsettled, end)])
        yield from (ComparedEvent("new", None, words) for words in would_be[new_start:new_end])
        yield from (ComparedEvent("open", *each) for each in was[unsettled:end])


def _roles(state: State) -> str:
    system = game_in_play(state)
    pairings = system.engagements(state) if system else []
    return listed(
        f"{name_of(state, each.attacker)} on {name_of(state, each.defender)}" for each in pairings
    )
