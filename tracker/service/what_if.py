"""What-if through one viewer's eyes.

A player who could follow a changed roll into the enemy's aircraft could find its hit points by
trying one number after another. So their story stops where it would reach that aircraft.
"""

from collections.abc import Iterable, Sequence
from itertools import takewhile

from tracker.audit.differences import differences
from tracker.audit.history import History, entry_at
from tracker.audit.what_if import Replayed, WhatIf, compared, replay_with, what_if
from tracker.core.dice.roll import DiceRolled
from tracker.core.dice.typed import TypedDice, TypedModifier
from tracker.core.event import Entry
from tracker.core.orders import CommandGiven
from tracker.core.state import State
from tracker.service.permissions import Forbidden
from tracker.service.viewer import Viewer

_HARM = ("hit", "damage", "fate")
_CUT_SHORT = "What that would have done to the other side is for the GM to say."


def may_suppose(history: History, viewer: Viewer, seq: int) -> bool:
    entry = entry_at(history, seq)
    roll = entry.event if entry else None
    return viewer.is_gm or (isinstance(roll, DiceRolled) and viewer.flies(roll.who))


def what_if_for(
    history: History,
    viewer: Viewer,
    seq: int,
    dice: Sequence[TypedDice] = (),
    mods: Sequence[TypedModifier] = (),
    extra: Sequence[TypedDice] = (),
) -> WhatIf:
    """As `what_if`. A player may change only their own pilots' rolls."""
    if viewer.is_gm:
        return what_if(history, seq, dice, mods, extra)
    rollers = [each.who for changes in (dice, mods, extra) for each in changes]
    if not may_suppose(history, viewer, seq) or not all(map(viewer.flies, rollers)):
        raise Forbidden
    replayed = replay_with(history, seq, dice, mods, extra)
    first, given = replayed.entries[0], replayed.entries[0].event
    assert isinstance(given, CommandGiven)
    supposed = [
        Entry(at, first.at, first.seq, event, "")
        for at, event in enumerate(replayed.events, first.seq)
    ]
    changed = _first_change(replayed, supposed)
    before = _until_harm(replayed.real, viewer, replayed.entries[changed:])
    after = _until_harm(replayed.supposed, viewer, supposed[changed:])
    cut = len(after) < len(supposed[changed:])
    settled = not (cut or replayed.needed)
    if settled:
        before = replayed.entries[changed:]
    own = [(id, replayed.sortie) for id in replayed.concerned if viewer.sees(replayed.real, id)]
    needed = None if cut else replayed.needed
    was = [(e.seq, words) for e in before if (words := viewer.told(replayed.real, e))]
    would_be = [words for e in after if (words := viewer.told(replayed.supposed, e))]
    return WhatIf(
        command=first.seq,
        name=given.name,
        lines=compared(was, would_be, settled=settled),
        differences=differences(replayed.real, replayed.supposed, own) if settled else [],
        needed=needed if needed and viewer.flies(needed.who) else None,
        notices=[] if settled or (needed and viewer.flies(needed.who)) else [_CUT_SHORT],
    )


def _first_change(replayed: Replayed, supposed: list[Entry]) -> int:
    """Where the two stories part. Up to there a player learns nothing new."""
    pairs = zip(replayed.entries[1:], supposed[1:], strict=False)
    return 1 + sum(1 for _ in takewhile(lambda pair: pair[0].event == pair[1].event, pairs))


def _until_harm(state: State, viewer: Viewer, entries: Iterable[Entry]) -> list[Entry]:
    def harmless(entry: Entry) -> bool:
        own = entry.owner is not None and viewer.sees(state, entry.owner)
        return own or entry.event.categorise() not in _HARM

    return list(takewhile(harmless, entries))
