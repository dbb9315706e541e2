"""Reading lines into whole commands, checking their form, their hashes and any checkpoints."""

import datetime
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from tracker.audit.verdict import Check, Unsound
from tracker.core.errors import DamagedLog
from tracker.core.event import Entry, read_event
from tracker.core.log.checkpoint import Checkpoint
from tracker.core.log.line import NO_HASH, Line, check_strictly, hash_of, read_line
from tracker.core.orders import CommandGiven

BEGINNING = Checkpoint(0, NO_HASH)


class ChainedEvent(NamedTuple):
    """An event with its hash, and the number of its line."""

    entry: Entry
    hash: str
    line: int

    def unsound(self, check: Check, problem: str) -> Unsound:
        return Unsound(self.entry.seq, check, problem, self.line)


def links(
    lines: Iterable[str], checkpoints: Iterable[Checkpoint] = (), after: Checkpoint = BEGINNING
) -> Iterator[ChainedEvent]:
    """Each event, once the line after it has vouched for its hash. The lines follow `after`."""
    pins = sorted(checkpoints, key=lambda pin: -pin.seq)
    numbered = _numbered(lines, after.seq)
    last: ChainedEvent | None = None
    pinned = 0
    for number, body in chain(numbered, [(0, "")]):
        seq, prev = (last.entry.seq + 1, last.hash) if last else (after.seq + 1, after.hash)
        link = trouble = None
        try:
            link = _link(number, body, seq, prev, numbered) if number else None
        except Unsound as unsound:
            trouble = unsound
        if last and trouble and trouble.fault.seq < seq:
            raise last.unsound("chain", trouble.fault.problem)
        while last and pins and pins[-1].seq == last.entry.seq:
            if not pins.pop().matches(last.hash):
                raise last.unsound(
                    "checkpoint",
                    "its hash is not the checkpoint's, so the log was rewritten somewhere from"
                    f" #{pinned + 1} to #{last.entry.seq}, or the checkpoint is another log's.",
                )
            pinned = last.entry.seq
        if last:
            yield last
        if trouble:
            raise trouble
        last = link
    if seq == 1:
        raise Unsound(1, "format", "the log is empty.")
    if pins:
        raise Unsound(
            seq,
            "checkpoint",
            f"it is missing: the log ends at #{seq - 1}, but a checkpoint is for #{pins[-1].seq}.",
        )


def _numbered(lines: Iterable[str], number: int) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, counted on from `number`."""
    for body in lines:
        number += 1
        if body.strip():
            yield number, body
        else:
            number += body.count("\n")


def commands(events: Iterable[ChainedEvent]) -> Iterator[list[ChainedEvent]]:
    """Whole commands, each as soon as its last event is read."""
    command: list[ChainedEvent] = []
    expected = 0
    for link in events:
        entry, first = link.entry, (command[0] if command else link).entry
        if isinstance(entry.event, CommandGiven):
            if command:
                raise command[0].unsound("chain", f"{_short(command, expected)}.")
            expected = entry.event.events
            if expected < 2:
                raise link.unsound("format", f"a command cannot have {expected} events.")
            if not _is_a_time(entry.at):
                raise link.unsound("format", f"{entry.at[:40]!r} is not a time in UTC.")
        elif not command:
            raise link.unsound("chain", "it belongs to no command: the one before is complete.")
        if entry.command != first.seq:
            raise link.unsound("format", f"it is in command #{first.seq}, not #{entry.command}.")
        if entry.at != first.at:
            raise link.unsound("format", f"its time is not that of its command, #{first.seq}.")
        command.append(link)
        if len(command) == expected:
            yield command
            command = []
    if command:
        problem = f"it is missing: {_short(command, expected)} where the log is cut off."
        raise Unsound(command[-1].entry.seq + 1, "chain", problem, command[-1].line + 1)


def _short(command: list[ChainedEvent], expected: int) -> str:
    return f"command #{command[0].entry.seq} has only {len(command)} of its {expected} events"


def _link(
    number: int, body: str, seq: int, prev: str, rest: Iterator[tuple[int, str]]
) -> ChainedEvent:
    try:
        digest = hash_of(body)
        check_strictly(body)
        line = read_line(body)
        if line.seq != seq:
            problem = f"#{line.seq} is in its place, so a line was dropped, inserted or moved."
            raise Unsound(seq, "chain", problem, number)
        if line.prev != prev:
            raise _broken(number, body, line, prev, rest)
        return ChainedEvent(
            Entry(seq, line.at, line.command, read_event(line), body), digest, number
        )
    except UnicodeError:
        raise Unsound(seq, "format", "the line is not UTF-8 text.", number) from None
    except DamagedLog as damage:
        raise Unsound(seq, "format", in_passing(damage), number) from None


def _broken(
    number: int, body: str, line: Line, prev: str, rest: Iterator[tuple[int, str]]
) -> Unsound:
    """Either the line before was changed, or this one's `prev`. The next line tells which."""
    own = line.seq == 1 or not re.fullmatch("[0-9a-f]{64}", line.prev)
    with suppress(DamagedLog):
        after = read_line(next(rest, (0, ""))[1])
        own |= after.prev == hash_of(body.replace(line.prev, prev, 1)) or after.seq == line.seq
    if own:
        return Unsound(line.seq, "chain", "its “prev” is not the hash of the line before.", number)
    problem = f"its hash is not the one that #{line.seq} holds for it, so it was changed."
    return Unsound(line.seq - 1, "chain", problem)


def in_passing(error: Exception) -> str:
    """An error's sentence, made to follow a colon."""
    text = str(error)[:400]
    return text[:1].lower() + text[1:]


def _is_a_time(text: str) -> bool:
    try:
        datetime.datetime.fromisoformat(text)
    except ValueError:
        return False
    return re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", text) is not None
