"""The campaign's state: small subjects, each read only when something asks for it."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, ClassVar, NamedTuple, Protocol, TypeVar

import msgspec

from tracker.core.errors import DamagedLog, Refused
from tracker.core.limits import LARGEST_ID
from tracker.core.registry import Contents, Registry, all_contents
from tracker.core.remedy import REBUILD

# Raise this when a subject's shape or a fold changes: older projections are then rebuilt.
PROJECTION_VERSION = 7
# The revision of the rules by which new commands are decided.
REVISION = 3

SUBJECTS: Registry[str, type["Subject"]] = Registry(
    "subjects", lambda: ((cls.kind, cls) for each in all_contents() for cls in subjects_in(each))
)


class Subject(msgspec.Struct, gc=False):
    """One thing that events change. Only an event's `fold` may assign to it.

    It refers to other subjects by id, so it is in no cycle and the collector can pass it by.
    One that most commands change is `array_like`, and so stored without its fields' names.
    """

    id: int

    kind: ClassVar[str]
    outlasts_undo: ClassVar[bool] = False


class Implicit(Subject):
    """A subject that no event creates: it starts out with its defaults. A lone one has id 0."""


def subjects_in(contents: Contents) -> list[type[Subject]]:
    return [each for each in contents.classes(Subject) if "kind" in vars(each)]


class Row(NamedTuple):
    """A subject in its stored form. Without `state` it does not exist."""

    kind: str
    id: int
    state: str | None


class Change(msgspec.Struct, frozen=True, gc=False):
    kind: str
    id: int
    before: str | None
    after: str | None


class Past(NamedTuple):
    """An earlier command: its events, and the subjects it changed as they stood before it."""

    # Each is an `Entry`, which `event.entries_of` gives as such.
    entries: list[Any]
    before: list[Row]


class Revisited(NamedTuple):
    """Any earlier command, with the whole state as it stood before it. That is only to be read."""

    entries: list[Any]
    before: "State"


class Source(Protocol):
    """Where a state finds the subjects that it has not read yet."""

    def load(self, kind: str, id: int) -> str | None: ...

    def load_all(self, kind: str) -> Iterable[Row]: ...

    def recall(self, command: int) -> Past: ...

    def revisit(self, seq: int) -> Revisited: ...


class Blank:
    """The source of a state that is folded from the first event."""

    # Only a log that can be read a second time has this.
    look_back: Callable[[int], Revisited] | None = None

    def __init__(self) -> None:
        self.pasts: dict[int, Past] = {}

    def load(self, kind: str, id: int) -> str | None:
        return None

    def load_all(self, kind: str) -> Iterable[Row]:
        return ()

    def recall(self, command: int) -> Past:
        if command not in self.pasts:
            raise DamagedLog(f"There is no command #{command} that can be undone.")
        return self.pasts[command]

    def revisit(self, seq: int) -> Revisited:
        if self.look_back is None:
            raise Refused(f"Event #{seq} is out of reach here.")
        return self.look_back(seq)


S = TypeVar("S", bound=Subject)
_Key = tuple[type[Subject], int]
_encode = msgspec.json.Encoder().encode


class State:
    """The campaign as it stands after event `seq`.

    `revision` is that of the rules by which it is played on. Only an audit lowers it, to decide an
    old command again. No fold may read it.
    """

    def __init__(self, source: Source | None = None, seq: int = 0) -> None:
        self.seq = seq
        self.revision = REVISION
        self._source = source or Blank()
        self._touched: dict[_Key, Any] = {}
        self._resting: dict[_Key, Any] = {}
        self._settled: dict[_Key, str | None] = {}

    def find(self, cls: type[S], id: int) -> S | None:
        key = (cls, id)
        if key not in self._touched:
            self._touched[key] = self._resting.get(key) or self._peek(key)
        subject: S | None = self._touched[key]
        return subject

    def get(self, cls: type[S], id: int = 0) -> S:
        subject: S | None = self._touched.get((cls, id))
        if subject is None and (subject := self.find(cls, id)) is None:
            raise Refused(f"There is no {cls.kind} #{id}.")
        return subject

    def all(self, cls: type[S]) -> list[S]:
        """Every subject of a kind, oldest first. For reading only: a fold uses `get`."""
        for row in self._source.load_all(cls.kind):
            if (cls, row.id) not in self._settled:
                self._adopt((cls, row.id), row.state)
        ids = sorted(id for kind, id in self._settled if kind is cls)
        found = (self._peek((cls, id)) for id in ids)
        return [subject for subject in found if subject is not None and not _is_blank(subject)]

    def add(self, subject: Subject) -> None:
        """Put a subject in place. One with a new event's id costs no look-up."""
        key = (type(subject), subject.id)
        if subject.id == self.seq:
            self._settled.setdefault(key, None)
        else:
            self._peek(key)
        self._touched[key] = subject

    def restore(self, command: int) -> None:
        """Put back what a command changed, except what outlasts an undo."""
        for row in self.recall(command).before:
            cls = SUBJECTS[row.kind]
            if not cls.outlasts_undo:
                self._peek((cls, row.id))
                self._touched[cls, row.id] = _decoded(cls, row.id, row.state)

    def settle(self) -> list[Change]:
        """What has changed since the last call."""
        changes, settled = [], self._settled
        for key, subject in self._touched.items():
            before, after = settled[key], _encoded(subject)
            if before != after:
                changes.append(Change(key[0].kind, key[1], before, after))
                settled[key] = after
        self._resting.update(self._touched)
        self._touched.clear()
        return changes

    def fork(self) -> "State":
        """A state that can be played on without changing this one."""
        fork = State(self, self.seq)
        fork.revision = self.revision
        return fork

    def snapshot(self) -> "State":
        """A copy that can go to another process: it reads no database, and recalls no command."""
        copy = State(seq=self.seq)
        for cls in SUBJECTS.values():
            for row in self.load_all(cls.kind):
                copy._adopt((cls, row.id), row.state)
        return copy

    def load(self, kind: str, id: int) -> str | None:
        key = (SUBJECTS[kind], id)
        if key in self._touched:
            return _encoded(self._touched[key])
        self._peek(key)
        return self._settled[key]

    def load_all(self, kind: str) -> Iterable[Row]:
        return [Row(kind, each.id, _encoded(each)) for each in self.all(SUBJECTS[kind])]

    def recall(self, command: int) -> Past:
        return self._source.recall(command)

    def revisit(self, seq: int) -> Revisited:
        """The command that event `seq` belongs to."""
        return self._source.revisit(seq)

    def _peek(self, key: _Key) -> Any:
        if key in self._touched:
            return self._touched[key]
        if key not in self._resting:
            storable = 0 <= key[1] <= LARGEST_ID
            self._adopt(key, self._source.load(key[0].kind, key[1]) if storable else None)
        return self._resting[key]

    def _adopt(self, key: _Key, stored: str | None) -> None:
        self._resting[key] = _decoded(*key, stored)
        self._settled[key] = stored


def _is_blank(subject: Subject) -> bool:
    return isinstance(subject, Implicit) and subject == type(subject)(subject.id)


def _encoded(subject: Subject | None) -> str | None:
    return None if subject is None or _is_blank(subject) else _encode(subject).decode()


def _decoded(cls: type[Subject], id: int, stored: str | None) -> Subject | None:
    if stored is None:
        return cls(id) if issubclass(cls, Implicit) else None
    try:
        return _decoder(cls).decode(stored)
    except msgspec.DecodeError:
        raise Refused(f"The stored {cls.kind} #{id} is damaged", REBUILD) from None


@cache
def _decoder(cls: type[Subject]) -> "msgspec.json.Decoder[Subject]":
    return msgspec.json.Decoder(cls)
