"""How the figures of two states differ."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from tracker.core.event import Entry, Event
from tracker.core.state import State
from tracker.squadron.corrections.fields import Held, Owner, figures_of
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sortie import Sortie


class Difference(Struct, frozen=True):
    """One figure. It is None in a state where it does not exist."""

    owner: Owner
    name: str
    figure: str
    before: float | str | None
    after: float | str | None
    words: str

    def __str__(self) -> str:
        return self.words


def concerned(state: State, events: Iterable[Event], sortie: int | None) -> list[int]:
    """The pilots and aircraft that these events name, and whoever flew with them in a sortie."""
    named = [id for event in events for id in Entry(0, "", 0, event, "").mentions() if id]
    flown = state.find(Sortie, sortie) if sortie else None
    flights = filter(None, map(flown.flight_of, named)) if flown else ()
    aboard = [id for flight in flights for id in (flight.aircraft, *flight.crew)]
    return list(dict.fromkeys(aboard + named))


def changed_figures(
    before: State, after: State, owner: Owner, sortie: int | None
) -> Iterator[tuple[Held | None, Held | None]]:
    old, new = figures_in(before, owner, sortie), figures_in(after, owner, sortie)
    for key in {**new, **old}:
        if key not in old or key not in new or old[key].value != new[key].value:
            yield old.get(key), new.get(key)


def differences(
    before: State, after: State, owners: Iterable[tuple[Owner, int | None]]
) -> list[Difference]:
    """Each owner comes with the id of the sortie to look at."""
    found = []
    for owner, sortie in owners:
        for old, new in changed_figures(before, after, owner, sortie):
            either = old or new
            # Each gun, wound and defect is summed up by another figure.
            if either and either.figure.key not in ("gun", "wound", "defect"):
                name, both = either.spot.name, (old, new)
                change = " → ".join(each.shown if each else "none" for each in both)
                was, becomes = (each.for_scripts if each else None for each in both)
                words = f"{name} {either.key}: {change}"
                found.append(Difference(owner, name, either.key, was, becomes, words))
    return list(dict.fromkeys(found))


def figures_in(state: State, owner: Owner, sortie: int | None) -> dict[str, Held]:
    """As `figures_of`, in a state that may lack the owner or the sortie."""
    if isinstance(owner, int) and not (state.find(Pilot, owner) or state.find(Aircraft, owner)):
        return {}
    return figures_of(state, owner, sortie if sortie and state.find(Sortie, sortie) else None)
