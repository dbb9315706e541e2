"""Finding events by sortie, pilot, aircraft and kind."""

import re
from collections.abc import Iterator
from itertools import islice

from msgspec import Struct

from tracker.campaign.campaign import Campaign
from tracker.core.dice.roll import DiceRolled
from tracker.core.errors import Refused
from tracker.core.event import EVENTS, Entry, Event
from tracker.core.names import plain
from tracker.core.orders import DiceGiven
from tracker.core.phrasing import listed
from tracker.core.state import State
from tracker.core.undo import is_undone
from tracker.squadron.model.sortie import Sortie, numbered_sortie


class Search(Struct, frozen=True):
    """Every condition that is given must hold. `sortie` is a number; the others are ids."""

    sortie: int | None = None
    pilot: int | None = None
    aircraft: int | None = None
    kinds: tuple[str, ...] = ()
    purpose: str | None = None
    since: int = 1
    undone: bool = True


def find_events(campaign: Campaign, search: Search, last: int | None = None) -> Iterator[Entry]:
    """The matching events in order, or only the `last` so many."""
    if last is None:
        return _matching(campaign, search, reverse=False)
    return reversed(list(islice(_matching(campaign, search, reverse=True), last)))


def event_types(kind: str) -> list[type[Event]]:
    """The event types that a word stands for: "roll", "oil", "AircraftHit"."""
    key = re.sub(r"[\W_]", "", plain(kind))
    exact = [cls for name, cls in EVENTS.items() if name.lower() == key]
    stem = key.removesuffix("s") or key
    types = exact or [
        cls
        for name, cls in EVENTS.items()
        if stem and any(word.lower().startswith(stem) for word in _tails(name))
    ]
    if not types:
        raise Refused(f"No event is of the kind {kind!r}: choose from {listed(sorted(EVENTS))}.")
    return [DiceRolled] if stem == "roll" else types


def _tails(name: str) -> Iterator[str]:
    return (name[index:] for index, letter in enumerate(name) if letter.isupper())


def _matching(campaign: Campaign, search: Search, *, reverse: bool) -> Iterator[Entry]:
    state = campaign.state()
    first, last = search.since, state.seq
    if search.sortie is not None:
        sortie = numbered_sortie(state, search.sortie)
        first, last = max(first, sortie.id - 1), sortie.ended or last
    types = [cls for kind in search.kinds for cls in event_types(kind)] or None
    if search.purpose and not types:
        types = [DiceRolled]
    spells = _spells_aboard(state, search.aircraft) if search.aircraft else []
    for entry in campaign.events(first, last, types=types, reverse=reverse):
        mentioned = set(entry.mentions())
        aboard = isinstance(entry.event, DiceRolled) and any(
            entry.seq in span and mentioned & crew for span, crew in spells
        )
        if (
            search.pilot in (None, *mentioned)
            and (search.aircraft in (None, *mentioned) or aboard)
            and search.purpose in (None, _purpose_of(entry.event))
            and (search.undone or not is_undone(state, entry.command))
        ):
            yield entry


def _purpose_of(event: Event) -> str:
    return event.purpose if isinstance(event, DiceRolled | DiceGiven) else ""


def _spells_aboard(state: State, aircraft: int) -> list[tuple[range, set[int]]]:
    """A roll names only its roller, so an aircraft's rolls are its crew's during its sorties."""
    return [
        (range(sortie.id, (sortie.ended or state.seq) + 1), set(flight.crew))
        for sortie in state.all(Sortie)
        if (flight := sortie.flight_of(aircraft))
    ]
