"""A past command's events as rulings on its dice have left them, each in its place in the log."""

from difflib import SequenceMatcher
from typing import NamedTuple

from msgspec.structs import replace

from tracker.audit.history import History
from tracker.audit.what_if import Replayed, replay_with
from tracker.core.event import Category, Entry, Event
from tracker.squadron.corrections.rereading import Rereading

# The dice stay as they were thrown, and a ruling moves no clock and enlists nobody.
_BEYOND_A_RULING: tuple[Category, ...] = ("bookkeeping", "roll", "time", "roster", "campaign")
# The fields in which an event names an earlier one.
_REFERENCES = ("cause", "hit", "pairing")


class AsRuled(NamedTuple):
    """The `entries` that now stand. One that the log lacks has the `seq` of the one before it.

    Of the log's own, those that are `gone` never happened, and the `altered` happened otherwise.
    The entries that differ from the log have no `body`.
    """

    entries: list[Entry]
    gone: list[Entry]
    altered: list[Entry]


def replay_as_ruled(history: History, ruled: Rereading) -> Replayed:
    return replay_with(history, ruled.command, (), ruled.mods, (), ruled.dice)


def as_ruled(replayed: Replayed) -> AsRuled:
    logged, first = replayed.entries, replayed.entries[0]
    supposed = [
        Entry(seq, first.at, first.command, event, "")
        for seq, event in enumerate(replayed.events, first.seq)
    ]
    matcher = SequenceMatcher(None, [*map(_gist, logged)], [*map(_gist, supposed)], autojunk=False)
    twins = {
        supposed[new + step].seq: logged[old + step]
        for old, new, length in matcher.get_matching_blocks()
        for step in range(length)
    }
    fixed = [entry for entry in logged if _is_fixed(entry.event)]
    entries, altered, places, place = list(fixed), [], {}, first.seq
    for entry in supposed:
        twin = twins.get(entry.seq)
        place = places[entry.seq] = twin.seq if twin else place
        if not _is_fixed(entry.event):
            ruled = _moved(entry, place, places)
            entries.append(twin if twin and twin.event == ruled.event else ruled)
            altered += [twin] if twin and twin.event != ruled.event else []
    kept = {entry.seq for entry in (*fixed, *twins.values())}
    gone = [entry for entry in logged if entry.seq not in kept]
    return AsRuled(sorted(entries, key=lambda entry: entry.seq), gone, altered)


def _is_fixed(event: Event) -> bool:
    return event.category in _BEYOND_A_RULING or event.outlasts_rulings


def _gist(entry: Entry) -> tuple[object, ...]:
    """What two events must share to be one event that has turned out otherwise."""
    event = entry.event
    details = (getattr(event, field, None) for field in ("purpose", "kind", "status"))
    return type(event), entry.owner, *details


def _moved(entry: Entry, seq: int, places: dict[int, int]) -> Entry:
    named = {field: getattr(entry.event, field, None) for field in _REFERENCES}
    moves = {field: places[old] for field, old in named.items() if old in places}
    return replace(entry, seq=seq, event=replace(entry.event, **moves))
