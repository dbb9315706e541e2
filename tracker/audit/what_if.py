"""A past command with another die or modifier, and all its other dice. It never sees a secret."""

from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from msgspec import Struct

from tracker.audit.differences import Difference, concerned, differences
from tracker.audit.history import History
from tracker.core.campaign_info import CampaignInfo
from tracker.core.dice.faces import Wanted
from tracker.core.dice.kept import FacesDiscarded, FacesLapsed
from tracker.core.dice.roll import DiceRolled
from tracker.core.dice.typed import TypedDice, TypedModifier
from tracker.core.event import Entry, Event
from tracker.core.names import name_of
from tracker.core.orders import CommandGiven
from tracker.core.phrasing import listed
from tracker.core.state import Revisited, State
from tracker.squadron.corrections.rereading import RuledDice
from tracker.squadron.corrections.ruling_dice import KeptForRuling, kept_for
from tracker.squadron.corrections.second_run import Supposition, run_again
from tracker.squadron.game import game_in_play
from tracker.squadron.typed_dice import fitted, parse_dice, parse_modifier, read_roll

# Other dice, other modifiers, and dice for rolls that were never made.
Changes = tuple[tuple[TypedDice, ...], tuple[TypedModifier, ...], tuple[TypedDice, ...]]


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
    # As in a `SecondRun`.
    changed: tuple[RuledDice, ...] = ()
    passed_over: Sequence[KeptForRuling] = ()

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
    `extra` dice serve only for rolls that were never made, as do any that a ruling has rolled.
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
    lines = _lines(replayed)
    command = replayed.entries[0].seq
    return WhatIf(command, given.name, lines, changed, replayed.needed, replayed.notices)


def parse_changes(
    history: History, seq: int, dice: Iterable[str], mods: Iterable[str], extra: Iterable[str] = ()
) -> Changes:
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
    modifiers = tuple(parse_modifier(then, text) for text in whole)
    return tuple(map(typed, dice)), modifiers, tuple(map(typed, extra))


def replay_with(
    history: History,
    seq: int,
    dice: Sequence[TypedDice],
    mods: Sequence[TypedModifier],
    extra: Sequence[TypedDice],
    ruled: Sequence[RuledDice] = (),
) -> Replayed:
    """The `ruled` dice are taken for the recorded ones. It rolls nothing itself."""
    entries = history.command_at(seq)
    before, real = history.state(entries[0].seq - 1), history.state(entries[-1].seq)
    past = Revisited(entries, before)
    run = run_again(
        past, Supposition(seq, dice, mods, extra, ruled), kept_for(history.state(), past)
    )
    return Replayed(
        entries=entries,
        real=real,
        events=run.events,
        supposed=run.state,
        sortie=real.get(CampaignInfo).sortie or before.get(CampaignInfo).sortie,
        needed=run.needed,
        notices=run.notices,
        changed=run.changed,
        passed_over=run.passed_over,
    )


def compared(
    was: list[tuple[int, str]], would_be: list[str], *, settled: bool
) -> list[ComparedEvent]:
    """Two stories side by side. Unless the second is `settled`, what it never reached is open."""
    matcher = SequenceMatcher(None, [words for _, words in was], would_be, autojunk=False)
    lines = []
    for change, start, end, new_start, new_end in matcher.get_opcodes():
        if change == "equal":
            lines += [ComparedEvent("same", *each) for each in was[start:end]]
            continue
        known = end if settled or end < len(was) else min(start + new_end - new_start, end)
        lines += [ComparedEvent("gone", *each) for each in was[start:known]]
        lines += [ComparedEvent("new", None, words) for words in would_be[new_start:new_end]]
        lines += [ComparedEvent("open", *each) for each in was[known:end]]
    return lines


def _lines(replayed: Replayed) -> list[ComparedEvent]:
    was = [
        (entry.seq, entry.event.words(replayed.real))
        for entry in replayed.entries[1:]
        if not isinstance(entry.event, FacesDiscarded | FacesLapsed)
    ]
    would_be = [event.words(replayed.supposed) for event in replayed.events[1:]]
    return compared(was, would_be, settled=replayed.needed is None)


def _roles(state: State) -> str:
    system = game_in_play(state)
    pairings = system.engagements(state) if system else []
    return listed(
        f"{name_of(state, each.attacker)} on {name_of(state, each.defender)}" for each in pairings
    )
