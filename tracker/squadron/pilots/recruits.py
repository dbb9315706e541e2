"""Names for pilots and aircraft that nobody has prepared."""

from collections.abc import Iterator
from itertools import count

from msgspec import Struct

from tracker.core.limits import NAME_LENGTH, Name
from tracker.core.names import ids_named, surnamed
from tracker.core.state import State
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.pilot import Pilot

_INITIALS = "ABCDEFGHJKLMNPRSTW"
# Enough for the largest sortie. Any more would only slow a search through a worn-out list.
_MOST_TRIED = 400
_ROOM_FOR_A_NUMBER = NAME_LENGTH - 20


class Nation(Struct, frozen=True, forbid_unknown_fields=True):
    side: Name = "Enemy"
    mark: Name = "X"
    given: tuple[Name, ...] = ()
    surnames: tuple[Name, ...] = ()


def unused_names(state: State, nation: Nation) -> Iterator[str]:
    """Endless names that no pilot has had. Those with a surname of their own come first."""
    given, surnames = nation.given or ("Pilot",), nation.surnames
    for index, surname in enumerate(surnames):
        if not any(surnamed(state, Pilot.kind, surname.split()[-1])):
            yield f"{given[index % len(given)]} {surname}"[:NAME_LENGTH]
    # Starting from the log's length, which differs each time, finds a free one at once.
    for number in range(state.seq, state.seq + (_MOST_TRIED if surnames else 0)):
        rest, surname_at = divmod(number, len(surnames))
        rest, given_at = divmod(rest + surname_at, len(given))
        initial = _INITIALS[(rest + number) % len(_INITIALS)]
        name = f"{given[given_at]} {initial}. {surnames[surname_at]}"[:NAME_LENGTH]
        if not ids_named(state, Pilot.kind, name):
            yield name
    numbered = (f"{nation.side[:_ROOM_FOR_A_NUMBER]} {number}" for number in count(state.seq))
    yield from (name for name in numbered if not ids_named(state, Pilot.kind, name))


def unused_serials(state: State, nation: Nation) -> Iterator[str]:
    """Endless aircraft names. Counting from the log's length finds a free one at once."""
    serials = (f"{nation.mark[:_ROOM_FOR_A_NUMBER]}{number}" for number in count(state.seq + 100))
    return (serial for serial in serials if not ids_named(state, Aircraft.kind, serial))
