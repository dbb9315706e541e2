"""What was read from a roster, and what importing it would do."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, Self, TypeVar

from tracker.core.command import Command
from tracker.core.errors import Refused
from tracker.core.names import ids_named, plain
from tracker.core.phrasing import counted, shown, some, spaced
from tracker.core.remedy import prefixed
from tracker.core.sandbox import Sandbox
from tracker.core.state import State
from tracker.importers.cells import quoted
from tracker.importers.spreadsheet import Row, Spreadsheet
from tracker.squadron.importing import MOST_ROWS
from tracker.squadron.lookup import holder_of
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sides import side_key, sides_of
from tracker.squadron.name_matching import Named, full_name

Progress = Callable[[int, int], None]


class Placed(Protocol):
    @property
    def place(self) -> str: ...


@dataclass(frozen=True)
class Listed:
    """One pilot or aircraft in a file. Two are equal if they would be imported alike.

    `given` names the fields that the file itself gave, and `defaults` has those that it did not.
    """

    place: str = field(compare=False)
    name: str
    given: tuple[str, ...] = field(compare=False)
    defaults: dict[str, object] = field(compare=False)


L = TypeVar("L", bound=Listed)
P = TypeVar("P", bound=Placed)
T = TypeVar("T")


@dataclass
class Files:
    """What is to be said of some files as they were read, before any campaign is looked at."""

    ignored: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    _rows: int = 0

    def note(self, table: Spreadsheet) -> None:
        self.ignored += [each for each in table.ignored if each not in self.ignored]
        self.notes += table.notes
        self._rows += len(table.rows)
        if self._rows > MOST_ROWS:
            raise Refused(f"An import takes at most {MOST_ROWS:,} rows: give it fewer files.")


@dataclass
class Roster(Files, Generic[L]):
    """`entries` is by plain name."""

    entries: dict[str, L] = field(default_factory=dict)
    _unread: dict[str, dict[str, str]] = field(default_factory=dict)

    def enter(self, entry: L, unread: Mapping[str, str] | None = None) -> None:
        """Two of one name are one, unless they differ, even if only in `unread` cells."""
        key = plain(entry.name)
        first, others = self.entries.setdefault(key, entry), self._unread.setdefault(key, {})
        way_out = "keep one of them, or if they are two, give each a name of its own"
        if first != entry:
            raise Refused(f"{entry.name} is also in {first.place}, and differs", way_out)
        for heading, cell in (unread or {}).items():
            if plain(others.setdefault(heading, cell)) != plain(cell):
                differs = f"differs under {quoted(heading)}"
                raise Refused(f"{entry.name} is also in {first.place}, and {differs}", way_out)
        if first is not entry:
            self.notes.append(f"{entry.place} repeats {entry.name}, and was passed over.")

    def enter_table(self, table: Spreadsheet, read: Callable[[Row], L]) -> None:
        self.note(table)
        each_tried(table.rows, lambda row: self.enter(read(row), row.unread))

    def paired(self, state: State, kind: type[Named]) -> Iterator[tuple[L, Named | None]]:
        """Each entry with whoever has its name, or else had it or writes it another way."""
        holders = {key: holder_of(state, kind, key) for key in self.entries}
        taken = {holder.id for holder in holders.values() if holder}
        pilots = state.all(Pilot) if kind is Pilot else []
        spelled = {full_name(each.name): each.id for each in pilots if not each.stranger}
        for key, entry in self.entries.items():
            known = holders[key]
            alike = [spelled.get(full_name(entry.name))]
            alike += ids_named(state, Pilot.kind if kind is Pilot else Aircraft.kind, key)
            if not known and (ids := [id for id in alike if id and id not in taken]):
                known = state.get(kind, ids[-1])
                taken.add(known.id)
            yield entry, known


@dataclass(frozen=True)
class Difference:
    field: str
    campaign: object
    file: object

    def __str__(self) -> str:
        file, campaign = shown(self.file), shown(self.campaign)
        return f"{spaced(self.field)} {file} in the file, {campaign} in the campaign"

    @classmethod
    def between(cls, ours: Mapping[str, object], filed: Mapping[str, object]) -> list[Self]:
        """In the fields that both have, apart from the name."""
        pairs = (cls(key, ours[key], filed[key]) for key in ours if key in filed and key != "name")
        return [each for each in pairs if plain(str(each.campaign)) != plain(str(each.file))]


@dataclass
class ImportPlan:
    """`command` is None when nothing is new. `way_out` is what to do about rows that differ.

    `lines` tell what is added, where its events would be too many to read.
    """

    nouns: tuple[str, str]
    way_out: str
    ignored: list[str]
    notes: list[str]
    command: Command | None = None
    added: list[str] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    updated: dict[str, list[Difference]] = field(default_factory=dict)
    differing: dict[str, list[Difference]] = field(default_factory=dict)
    defaults: dict[tuple[str, object], list[str]] = field(default_factory=dict)

    def add(self, name: str, defaults: Mapping[str, object]) -> None:
        self.added.append(name)
        for default in defaults.items():
            self.defaults.setdefault(default, []).append(name)

    def spell_sides(self, state: State, sides: Iterable[str]) -> dict[str, str]:
        """One spelling for each side, the campaign's if it has one, lest R.A.F. fight RAF."""
        typed = Counter(sides)
        known = sides_of(state)
        usual: dict[str, str] = {}
        for side in dict.fromkeys([*known, *dict(typed.most_common())]):
            usual.setdefault(side_key(side), side)
        spelled = {side: side if side in known else usual[side_key(side)] for side in typed}
        self.notes += [f"The side {a} is taken to be {b}." for a, b in spelled.items() if a != b]
        return spelled

    def note_rename(self, entry: Listed, name: str) -> None:
        if plain(entry.name) != plain(name):
            self.notes.append(f"{entry.name} is taken to be {name}, who is there already.")

    def headline(self, *, done: bool = True) -> str:
        add, update = ("Added", "updated") if done else ("Would add", "update")
        text = f"{add} {counted(len(self.added), *self.nouns)}"
        text += f" and {update} {len(self.updated):,}" if self.updated else ""
        text = text if self.command else "Nothing to import"
        there = len(self.unchanged) + len(self.differing)
        return text + (f"; {counted(there, 'is', 'are')} already there." if there else ".")

    def preview(self, state: State) -> list[str]:
        """What would be added, line by line."""
        if self.lines or not self.command:
            return self.lines
        sandbox = Sandbox(state)
        return [event.words(sandbox.state) for event in sandbox.execute(self.command)[1:]]

    def remarks(self) -> list[str]:
        lines = list(self.notes)
        if self.ignored:
            lines.append(f"Ignored columns: {', '.join(self.ignored)}.")
        by_whom: dict[tuple[str, ...], list[str]] = {}
        for (key, value), names in self.defaults.items():
            by_whom.setdefault(tuple(names), []).append(f"{spaced(key)} {shown(value)}")
        for whom, taken in by_whom.items():
            everyone = len(whom) == len(self.added) > 1
            lines.append(f"Defaults for {'all' if everyone else some(whom)}: {', '.join(taken)}.")
        for name, found in self.differing.items():
            lines.append(f"{name} differs and is not changed: {'; '.join(map(str, found))}.")
        return lines + ([self.way_out] if self.differing else [])

    def summary(self) -> dict[str, Any]:
        return {
            "added": self.added,
            "updated": _as_values(self.updated),
            "unchanged": self.unchanged,
            "differing": _as_values(self.differing),
            "ignored_columns": self.ignored,
            "defaults": [
                {"field": key, "value": value, "names": names}
                for (key, value), names in self.defaults.items()
            ],
            "notes": self.notes,
        }


def no_progress(done: int, total: int) -> None:
    """For a caller that shows none."""


def each_tried(rows: Iterable[P], read: Callable[[P], T]) -> list[T]:
    """Every row is tried, so that one refusal can say how much there is to mend."""
    results, faults = [], []
    for row in rows:
        try:
            results.append(read(row))
        except Refused as refusal:
            faults.append((row.place, refusal.advice))
    if not faults:
        return results
    (place, cause), *more = faults
    others = some(each.rpartition(" ")[2] for each, _ in more)
    also = f" Also at fault: row{'s' if len(more) > 1 else ''} {others}." if more else ""
    reason = f"{cause.reason}." if also and cause.ways else cause.reason
    raise Refused(f"{place}: {reason}{also}", *cause.ways)


@contextmanager
def blaming(place: str) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise Refused(prefixed(f"{place}: ", refusal.advice)) from None


def _as_values(by_name: dict[str, list[Difference]]) -> list[dict[str, Any]]:
    return [{"name": name, "fields": list(map(vars, each))} for name, each in by_name.items()]
