"""Deciding a recorded command again, in the state of its time and with its own dice."""

import json
from collections.abc import Callable
from itertools import zip_longest
from typing import Any

import msgspec
from msgspec.structs import replace

from tracker.audit.chain import ChainedEvent
from tracker.audit.verdict import Note
from tracker.core.campaign_info import RuleOverridden
from tracker.core.command import Command, recorded_order
from tracker.core.decide import play_through
from tracker.core.dice.faces import Faces, SealedFaces, Wanted
from tracker.core.dice.roll import DiceRolled
from tracker.core.errors import Refused
from tracker.core.event import Event
from tracker.core.orders import CommandGiven, Declared, Pending
from tracker.core.phrasing import spaced
from tracker.core.state import State

Noting = Callable[[Note], None]


class _Recorded(Faces):
    """The dice of a command that is judged again.

    Each sealed roll takes the faces that the log has in its place, unless the secret is known.

    Where the log has no such faces any will do, since the comparison is bound to fail there.
    """

    def __init__(self, state: State, command: list[ChainedEvent], secret: bytes | None) -> None:
        self._state = state
        self._command = command
        self._secret = secret

    def sealed(self, wanted: Wanted, n: int, phrase: str) -> tuple[int, ...]:
        if self._secret:
            return SealedFaces(self._secret).sealed(wanted, n, phrase)
        roll = self._next()
        if isinstance(roll, DiceRolled) and roll.faces and _fit(roll.faces, wanted):
            return roll.faces
        # They vary, or a rule that rolls ties again would never end.
        return SealedFaces(b"").sealed(wanted, self._state.seq, "")

    def from_the_table(self, wanted: Wanted) -> tuple[int, ...]:
        seq = min(self._state.seq + 1, self._command[-1].entry.seq)
        raise self._command[seq - self._command[0].entry.seq].unsound(
            "dice", f"the {wanted.purpose} roll takes real dice, and its command was given none."
        )

    def _next(self) -> Event | None:
        index = self._state.seq + 1 - self._command[0].entry.seq
        return self._command[index].entry.event if index < len(self._command) else None


def rejudge(
    state: State, command: list[ChainedEvent], secret: bytes | None, note: Noting
) -> Command:
    """Move `state` on by the command, or raise Unsound at the first event that the rules deny."""
    first = command[0]
    given = first.entry.event
    assert isinstance(given, CommandGiven)
    state.revision = given.rules
    try:
        order = recorded_order(given)
        if given.by != "gm" or given.reroll is not None:
            order.checked()
        if given.declaration and (orders := state.get(Pending).orders):
            _check_declared(given, orders)
        decision = play_through(state, order, _Recorded(state, command, secret))
    except Refused as refusal:
        raise first.unsound("rules", f"the rules refuse it. {str(refusal)[:400]}") from None
    if decision.command != order.command or given.undoable != order.command.undoable:
        raise first.unsound("rules", f"that is not how “{given.name}” is recorded.")
    for link, due in zip_longest(command[1:], decision.events[1:]):
        if link is None:
            ends = f"its command ends at #{command[-1].entry.seq}"
            raise first.unsound("rules", f"{ends}, but the rules go on with {type(due).__name__}.")
        if isinstance(due, RuleOverridden):
            # It is listed by the rule that it did set aside, whatever the log calls that.
            note(Note(link.entry.seq, "override", due.words(state)))
        if link.entry.event != due:
            _compare(link, due, secret, note)
    return order.command


def _check_declared(given: CommandGiven, orders: Declared) -> None:
    if orders.awaits_phrase:
        raise Refused("Its orders were still waiting for a player's phrase.")
    # The checker knows no argument's default, so not even one may be spelled out or left out.
    if msgspec.json.decode(given.args) != msgspec.json.decode(orders.args):
        raise Refused(f"These are not the orders that were declared in #{given.declaration}.")


def _fit(faces: tuple[int, ...], wanted: Wanted) -> bool:
    return len(faces) == wanted.dice and all(1 <= face <= wanted.sides for face in faces)


def _compare(link: ChainedEvent, due: Event | None, secret: bytes | None, note: Noting) -> None:
    event, kind = link.entry.event, type(link.entry.event)
    if due is None or type(due) is not kind:
        rules = f"give {type(due).__name__} here" if due else "end the command before it"
        raise link.unsound("rules", f"it is a {kind.__name__}, but the rules {rules}.")
    found = _as_json(event)
    wanted = _as_json(replace(due, **{field: getattr(event, field) for field in kind.wording}))
    for key in {**wanted, **found}:
        if found.get(key) == wanted.get(key):
            continue
        has, needs = (
            json.dumps(each.get(key), ensure_ascii=False)[:300] for each in (found, wanted)
        )
        if key != "faces":
            problem = f"it has {spaced(key)} {has}, but the rules give {needs}."
            raise link.unsound("dice" if key in ("n", "source", "from") else "rules", problem)
        drawn = isinstance(due, DiceRolled) and due.source == "sealed"
        if drawn and not secret:
            raise link.unsound("dice", f"its dice cannot show the faces {has}.")
        giver = "the revealed secret gives" if drawn else "the dice that were typed or kept show"
        raise link.unsound("dice", f"it has the faces {has}, but {giver} {needs}.")
    if found != _as_json(due) and kind is not RuleOverridden:
        note(Note(link.entry.seq, "wording", "It is not worded as this tracker would word it"))


def _as_json(event: Event) -> dict[str, Any]:
    return msgspec.json.decode(msgspec.json.encode(event), type=dict[str, Any])
