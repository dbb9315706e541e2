"""Undone commands, and the latest one that stands."""

from collections import Counter

from tracker.core.dice.kept import Kept, KeptLink, keep_faces
from tracker.core.dice.roll import DiceRolled
from tracker.core.event import Event, entries_of
from tracker.core.phrasing import because, counted
from tracker.core.state import Implicit, State, Subject


class Latest(Implicit):
    """The latest standing command. An undo restores this too, which uncovers the one before."""

    kind = "latest"

    command: int | None = None
    name: str = ""


class TakenBack(Implicit):
    """The event by which orders were last undone or withdrawn."""

    kind = "taken-back"
    outlasts_undo = True

    seq: int = 0


class Voided(Subject):
    """The mark of an undo. Its id is that of an undone command, or of one that Luck `reopened`."""

    kind = "voided"
    outlasts_undo = True

    undo: int
    reopened: bool = False


def _note_typed_rolls(state: State, command: int) -> None:
    typed: Counter[tuple[int | str, str]] = Counter()
    for entry in entries_of(state, command):
        if not isinstance(roll := entry.event, DiceRolled):
            continue
        if roll.source == "table":
            typed[roll.who, roll.purpose] += 1
        elif typed[roll.who, roll.purpose] and state.find(KeptLink, entry.seq):
            state.get(KeptLink, entry.seq).typed_before = typed.pop((roll.who, roll.purpose))


def is_undone(state: State, command: int) -> bool:
    """Whether an entry's `command` was undone, or run again for Luck."""
    return state.find(Voided, command) is not None


def is_reopened(state: State, command: int) -> bool:
    """Whether it is void only because it ran again, with its dice still standing."""
    voided = state.find(Voided, command)
    return voided is not None and voided.reopened


class CommandUndone(Event, frozen=True):
    category = "bookkeeping"
    public = True

    command: int
    name: str
    kept: tuple[Kept, ...]
    reason: str | None

    def fold(self, state: State) -> None:
        state.restore(self.command)
        state.add(Voided(self.command, state.seq))
        state.add(TakenBack(0, state.seq))
        keep_faces(state, self.kept)
        _note_typed_rolls(state, self.command)

    def words(self, state: State) -> str:
        kept = f"; the faces of {counted(len(self.kept), 'roll')} are kept" if self.kept else ""
        return f"Command #{self.command}, {self.name}, is undone{because(self.reason)}{kept}"
