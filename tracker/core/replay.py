"""Folding a log into state, from its first event."""

import re
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import suppress
from itertools import groupby
from operator import attrgetter

from tracker.core.errors import DamagedLog, Refused
from tracker.core.event import Entry, read_entry
from tracker.core.orders import CommandGiven
from tracker.core.remedy import VERIFY
from tracker.core.reopening import CommandReopened
from tracker.core.state import Blank, Change, Past, Revisited, Row, State
from tracker.core.undo import CommandUndone

# The events that void a command, and so need it as it stood before.
VOIDING = (CommandUndone, CommandReopened)
_NAMES_ONE = re.compile("|".join(each.__name__ for each in VOIDING)).search
_COMMAND = attrgetter("command")


class _Onward(Blank):
    """The source of a replay that goes on from another, and leaves that one as it is."""

    def __init__(self, base: State, pasts: dict[int, Past]) -> None:
        self._base, self.pasts = base, dict(pasts)

    def load(self, kind: str, id: int) -> str | None:
        return self._base.load(kind, id)

    def load_all(self, kind: str) -> Iterable[Row]:
        return self._base.load_all(kind)


class Replay:
    """A state built in memory, command by command.

    An undo needs the state from before the command that it voids. Keeping that for every command
    would cost more memory than the log, so the caller names those that will be `undone`.

    Rules may look at the latest standing command, as Luck does, whether or not they then void it.
    So a replay on which commands are `judged` can always recall that one. A ruling's rolls look
    further back, for which it needs the whole `log`.
    """

    def __init__(
        self,
        undone: Container[int],
        *,
        judged: bool = False,
        log: Callable[[], Iterable[str]] | None = None,
    ) -> None:
        self._undone, self._judged = undone, judged
        # The latest command that is never undone. Those after it are kept as `undone` ones.
        self._standing = 0
        self._source = Blank()
        self._source.look_back = _Follower(log).revisit if log else None
        self.state = State(self._source)

    def fork(self) -> "Replay":
        """A replay that can go on without changing this one, for as long as this one rests."""
        other = Replay(self._undone, judged=self._judged)
        other._standing = self._standing
        other._source = _Onward(self.state, self._source.pasts)
        other._source.look_back = self._source.look_back
        other.state = State(other._source, self.state.seq)
        return other

    def expect(self, undone: Container[int], *, forget_before: int = 0) -> None:
        """Name the commands to come that may be undone, and let go of old ones that were not."""
        self._undone = undone
        pasts = self._source.pasts
        kept = (seq for seq in pasts if seq >= forget_before or seq == self._standing)
        self._source.pasts = {seq: pasts[seq] for seq in kept}

    def fold(self, entries: list[Entry]) -> list[Change]:
        """Fold one whole command, and return the subjects that it changed."""
        self._evolve(entries)
        return self.close(entries)

    def run(self, entries: Iterable[Entry]) -> None:
        """Fold many commands, when only the state at their end is wanted."""
        for seq, command in groupby(entries, _COMMAND):
            # From a command that will be undone until its undo, changes are followed closely.
            if seq in self._undone or self._source.pasts:
                self.state.settle()
                self.fold(list(command))
            else:
                self._evolve(command)

    def close(self, entries: list[Entry]) -> list[Change]:
        """End a command whose events are already in the state."""
        changes = self.state.settle()
        seq, given, pasts = entries[0].seq, entries[0].event, self._source.pasts
        stands = self._judged and isinstance(given, CommandGiven) and given.undoable
        if stands and seq not in self._undone:
            pasts.pop(self._standing, None)
            self._standing = seq
        if stands or seq in self._undone:
            before = [Row(change.kind, change.id, change.before) for change in changes]
            pasts[seq] = Past(entries, before)
        elif pasts:
            for entry in entries:
                if isinstance(entry.event, VOIDING):
                    pasts.pop(entry.event.command, None)
        return changes

    def _evolve(self, entries: Iterable[Entry]) -> None:
        state = self.state
        for entry in entries:
            state.seq += 1
            if entry.seq != state.seq:
                raise DamagedLog(f"Event #{state.seq} is not in its place", VERIFY)
            try:
                entry.event.fold(state)
            except DamagedLog:
                raise
            except (Refused, LookupError, ValueError, ArithmeticError, StopIteration) as error:
                raise DamagedLog(
                    f"Event #{entry.seq} does not fit those before it", VERIFY
                ) from error


class _Follower:
    """A second replay of a log, which is taken only as far as the command that is asked for.

    Disputes mostly come in the order of play, so it seldom has to begin again.
    """

    def __init__(self, log: Callable[[], Iterable[str]]) -> None:
        self._log = log
        self._ahead: Iterator[Revisited] = iter(())
        self._reached: Revisited | None = None

    def revisit(self, seq: int) -> Revisited:
        reached = self._reached
        if reached is None or not reached.entries[0].seq <= seq <= reached.entries[-1].seq:
            reached = self._go_on_to(seq) if reached and reached.entries[0].seq < seq else None
        if reached is None:
            self._ahead = self._commands()
            reached = self._go_on_to(seq)
        if reached is None:
            raise DamagedLog(f"Event #{seq} is missing from the log", VERIFY)
        return reached

    def _go_on_to(self, seq: int) -> Revisited | None:
        self._reached = None
        self._reached = next((each for each in self._ahead if each.entries[-1].seq >= seq), None)
        return self._reached

    def _commands(self) -> Iterator[Revisited]:
        replay = Replay(undone_in(self._log()), judged=True)
        for entries in by_command(read_entry(body) for body in self._log() if body.strip()):
            yield Revisited(entries, replay.state)
            replay.fold(entries)


def by_command(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    return (list(group) for _, group in groupby(entries, _COMMAND))


def undone_in(lines: Iterable[str]) -> set[int]:
    """The commands that these lines void. Damaged lines are left to their reader."""
    undone = set()
    for body in lines:
        if _NAMES_ONE(body):
            with suppress(DamagedLog):
                if isinstance(event := read_entry(body).event, VOIDING):
                    undone.add(event.command)
    return undone
