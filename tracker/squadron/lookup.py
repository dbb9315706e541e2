"""Finding a pilot or an aircraft from what a user typed."""

import re
from collections.abc import Sequence

from tracker.core.errors import Refused
from tracker.core.names import ids_named, name_of, plain, surnamed
from tracker.core.phrasing import listed
from tracker.core.state import State
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sortie import current_sortie
from tracker.squadron.name_matching import MOST_LISTED, Named, Register


class UnknownName(Refused):
    """Nothing answers to the name."""


def find_pilot(state: State, text: str, near: Sequence[int] = ()) -> Pilot:
    """By id, a name as a `Register` knows it, or any unique word or prefix. `near` come first."""
    return _find(state, Pilot, text, near)


def find_aircraft(state: State, text: str, near: Sequence[int] = ()) -> Aircraft:
    return _find(state, Aircraft, text, near)


def find_flyer(state: State, text: str) -> Pilot:
    """As `find_pilot`, but those on the sortie come first and answer to their aircraft's name."""
    sortie = current_sortie(state)
    flights = sortie.flights if sortie else []
    try:
        return _find(state, Pilot, text, [id for flight in flights for id in flight.crew])
    except UnknownName:
        flown = {flight.aircraft: flight.pilot for flight in flights}
        matches = _best(state, [state.get(Aircraft, id) for id in flown], text)
        if len(matches) != 1:
            raise
        return state.get(Pilot, flown[matches[0].id])


def holder_of(state: State, cls: type[Named], name: str) -> Named | None:
    """Whoever has exactly this name today."""
    for id in ids_named(state, cls.kind, name):
        if plain(name_of(state, id)) == plain(name):
            return state.get(cls, id)
    return None


def _find(state: State, cls: type[Named], text: str, near: Sequence[int]) -> Named:
    key = plain(text)
    number = re.fullmatch(r"#?([0-9]{1,15})", key)
    exact = holder_of(state, cls, key), state.find(cls, int(number[1])) if number else None
    matches: list[Named] = list({each.id: each for each in exact if each}.values())
    if not matches and near:
        # A whole surname is never taken as the prefix of a nearer name.
        bearers = set(surnamed(state, cls.kind, key))
        pool = [id for id in near if id in bearers] if bearers else near
        matches = _best(state, [state.get(cls, id) for id in pool], text)
    matches = matches or _best(state, state.all(cls), text)
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise Refused(f"{text!r} could be {_candidates(matches, 'or')}: type more, or the #id.")
    known = state.all(cls)[::-1]
    way_out = f"choose from {_candidates(known, 'and')}" if known else "add one first"
    raise UnknownName(f"No {cls.kind} is called {text[:100]!r}: {way_out}.")


def _best(state: State, pool: Sequence[Named], text: str) -> list[Named]:
    # A dispute's speaker is looked up by its rule, which before revision 3 knew only words.
    if state.revision >= 3 and (called := Register(pool).called(text)):
        return called
    key = plain(text)
    scored = [(_closeness(each.known_as, key), each) for each in pool]
    best = max((score for score, _ in scored), default=0)
    return [each for score, each in scored if score == best] if best and key else []


def _closeness(known_as: list[str], key: str) -> int:
    """A whole name is closer than a whole word, and that than the start of either."""
    names = [plain(name) for name in known_as]
    words = [word for name in names for word in (*name.split(), *re.split(r"\W+", name))]
    if key in names:
        return 3
    if key in words or any(f" {key} " in f" {name} " for name in names):
        return 2
    return int(any(word.startswith(key) for word in names + words))


def _candidates(matches: Sequence[Named], last: str) -> str:
    names = [f"{each.name} (#{each.id})" for each in matches[:MOST_LISTED]]
    if len(matches) > MOST_LISTED:
        names.append(f"{len(matches) - MOST_LISTED} more")
    return listed(names, last)
