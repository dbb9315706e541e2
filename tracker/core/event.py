"""What every event is, and how one gets into and out of a log line."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Annotated, Any, ClassVar, Literal, Union, get_args, get_type_hints

import msgspec

from tracker.core.errors import UPGRADE, DamagedLog
from tracker.core.log.line import Line, read_line
from tracker.core.log.upcast import upcast
from tracker.core.registry import Contents, Registry, all_contents
from tracker.core.state import State

# A field's annotation is how filters and reports learn whom an event concerns.
PilotId = Annotated[int, "pilot"]
AircraftId = Annotated[int, "aircraft"]

Category = Literal[
    "bookkeeping",  # orders, seals and undoing
    "roll",
    "campaign",  # its beginning, its rules and its date
    "time",  # a sortie or a round begins or ends
    "roster",  # who and what a side has
    "action",  # what is done in the air and on the ground
    "routine",  # a counter moves on, or a danger passes
    "hit",
    "damage",
    "repair",
    "upkeep",  # part of an aircraft's history that neither harms nor mends it
    "fate",
    "claim",
    "note",
    "dispute",
]

EVENTS: Registry[str, type["Event"]] = Registry(
    "events", lambda: ((cls.__name__, cls) for each in all_contents() for cls in events_in(each))
)


class Event(msgspec.Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    """A past-tense fact. Its class name is its `type` in the log.

    Only the GM and its owner's side may read it, unless it is `public` or has `enemy_words`. A
    field called `cause` holds the `seq` of the roll or event that brought it about.
    """

    # Whether this very class is only a base for others, and so is never in a log.
    abstract: ClassVar[bool] = False
    version: ClassVar[int] = 1
    # The field that holds its owner, a pilot or an aircraft. Of several, the first with an id.
    owned_by: ClassVar[str | tuple[str, ...]] = ()
    category: ClassVar[Category] = "action"
    # Whether every side may read `words`.
    public: ClassVar[bool] = False
    # Whether it is a turn of fortune that a screen should make stand out.
    grave: ClassVar[bool] = False
    # Whether it creates its owner, whose id is then the event's own `seq`.
    creates_owner: ClassVar[bool] = False
    # Whether later play is built on it, so that it stands whatever a ruling makes of its dice.
    outlasts_rulings: ClassVar[bool] = False
    # The fields that hold only a sentence of the tool's own, which verifying does not judge.
    wording: ClassVar[tuple[str, ...]] = ()

    def fold(self, state: State) -> None:
        """Change the state by this fact alone: no dice, rule or table. `state.seq` is its own."""

    def words(self, state: State) -> str:
        """The event as a sentence. The state may be a later one, so take only names from it."""
        raise NotImplementedError

    def enemy_words(self, state: State) -> str | None:
        """What the other side learns of it, if anything."""
        return self.words(state) if self.is_public() else None

    def is_public(self) -> bool:
        """Whether every side may read this one. Override it where that depends on the fields."""
        return self.public

    def categorise(self) -> Category:
        """The category of this one. Override it where that depends on the fields."""
        return self.category

    def owning_side(self) -> str | None:
        """The side that owns it, if it is about no one pilot or aircraft."""
        return None


def events_in(contents: Contents) -> list[type[Event]]:
    return [each for each in contents.classes(Event) if not vars(each).get("abstract")]


class Entry(msgspec.Struct, frozen=True, gc=False):
    """An event in its place in the log. `body` is its line, exactly as stored."""

    seq: int
    at: str
    command: int
    event: Event
    body: str

    @property
    def owner(self) -> int | None:
        """The id of the pilot or aircraft whose event it is."""
        if self.event.creates_owner:
            return self.seq
        fields = self.event.owned_by
        return next(ids_in(self.event, (fields,) if isinstance(fields, str) else fields), None)

    def mentions(self) -> Iterator[int]:
        """The ids of the pilots and aircraft that it concerns."""
        if self.event.creates_owner:
            yield self.seq
        yield from ids_in(self.event, id_fields(type(self.event)))


def entries_of(state: State, command: int) -> list[Entry]:
    """The events of the latest standing command, or of one that is being voided."""
    return state.recall(command).entries


def cause_of(event: Event) -> int | None:
    """The `seq` of what brought an event about. The log's format names that field `cause`."""
    cause = getattr(event, "cause", None)
    return cause if isinstance(cause, int) else None


def with_cause(event: Event, cause: int) -> Event:
    """The same event put down to `cause`, if it is of a type that records one."""
    records_cause = "cause" in event.__struct_fields__
    return msgspec.structs.replace(event, cause=cause) if records_cause else event


def evolve(state: State, event: Event) -> None:
    """Move the state on by the log's next event."""
    state.seq += 1
    event.fold(state)


def write_entry(event: Event, seq: int, prev: str, at: str, command: int) -> str:
    data = msgspec.Raw(msgspec.json.encode(event))
    line = Line(seq, prev, at, command, type(event).__name__, event.version, data)
    return msgspec.json.encode(line).decode()


def read_entry(body: str) -> Entry:
    line = read_line(body)
    return Entry(line.seq, line.at, line.command, read_event(line), body)


def read_entries(bodies: Iterable[str]) -> Iterator[Entry]:
    """As `read_entry` on each, but in one pass over the line. It pays for more than a few pages."""
    decode = _line_decoder(tuple((cls, cls.version) for cls in EVENTS.values())).decode
    for body in bodies:
        try:
            line = decode(body)
        except (msgspec.DecodeError, RecursionError, UnicodeError):
            # It is of an older version or it is damaged, and the long way round tells which.
            yield read_entry(body)
        else:
            yield Entry(line.seq, line.at, line.command, line.data, body)


def read_event(line: Line) -> Event:
    cls = EVENTS.get(line.type)
    if cls is None:
        raise DamagedLog(
            f"Event #{line.seq} is a {line.type[:60]!r}, which this tracker does not know:"
            f" {UPGRADE}."
        )
    try:
        return _decoder(cls).decode(
            line.data if line.v == cls.version else upcast(line, cls.version)
        )
    except (msgspec.DecodeError, RecursionError) as error:
        raise DamagedLog(f"Event #{line.seq} is not a valid {line.type} ({error}).") from None


@cache
def _decoder(cls: type[Event]) -> "msgspec.json.Decoder[Event]":
    return msgspec.json.Decoder(cls)


@cache
def _line_decoder(versions: tuple[tuple[type[Event], int], ...]) -> "msgspec.json.Decoder[Any]":
    """Reads a line of any event's present version, choosing the shape of `data` by `type`."""
    envelope = {field.name: field.type for field in msgspec.structs.fields(Line)}
    del envelope["type"]
    shapes = [
        msgspec.defstruct(
            cls.__name__,
            list((envelope | {"v": Literal[version], "data": cls}).items()),
            tag_field="type",
            forbid_unknown_fields=True,
            gc=False,
        )
        for cls, version in versions
    ]
    return msgspec.json.Decoder(Union[*shapes])


def ids_in(event: msgspec.Struct, fields: Iterable[str]) -> Iterator[int]:
    """The ids in those fields of an event or a command."""
    for field in fields:
        value = getattr(event, field)
        ids = value if isinstance(value, tuple) else (value,)
        yield from (id for id in ids if isinstance(id, int))


@cache
def id_fields(cls: type[msgspec.Struct]) -> list[str]:
    """The fields whose annotations say that they hold pilots or aircraft."""
    hints = get_type_hints(cls, include_extras=True)
    return [field for field in cls.__struct_fields__ if _holds_ids(hints[field])]


def _holds_ids(hint: Any) -> bool:
    marks = getattr(hint, "__metadata__", ())
    return "pilot" in marks or "aircraft" in marks or any(map(_holds_ids, get_args(hint)))
