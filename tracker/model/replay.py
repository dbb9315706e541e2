"""Folding a log into state, from its first event."""

from collections.abc import Container, Iterable, Iterator
from contextlib import suppress
from itertools import groupby
from operator import attrgetter

from tracker.errors import DamagedLog
from tracker.model.event import Entry, evolve, read_entry
from tracker.model.state import Blank, Change, Past, Row, State
from tracker.model.undo import CommandUndone


class Replay:
    """A state built in memory, command by command.

    An undo needs the state from before the command that it voids. Keeping that for every command
    would cost more memory than the log, so the caller names those that will be `undone`.
    """

    def __init__(self, undone: Container[int]) -> None:
        self._undone = undone
        self._source = Blank()
        self.state = State(self._source)

    def fold(self, entries: list[Entry]) -> list[Change]:
        """Fold one whole command, and return the subjects that it changed."""
        for entry in entries:
            evolve(self.state, entry.event)
        return self.close(entries)

    def close(self, entries: list[Entry]) -> list[Change]:
        """End a command whose events are already in the state."""
        changes = self.state.settle()
        if entries[0].seq in self._undone:
            before = [Row(change.kind, change.id, change.before) for change in changes]
            self._source.pasts[entries[0].seq] = Past(entries, before)
        return changes


def by_command(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    return (list(group) for _, group in groupby(entries, attrgetter("command")))


def undone_in(lines: Iterable[str]) -> set[int]:
    """The commands that these lines undo. Damaged lines are left for their reader to report."""
    undone = set()
    for body in lines:
        if CommandUndone.__name__ in body:
            with suppress(DamagedLog):
                if isinstance(event := read_entry(body).event, CommandUndone):
                    undone.add(event.command)
    return undone
