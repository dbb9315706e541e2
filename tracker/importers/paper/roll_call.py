"""Finding the pilots and aircraft of a squadron's log."""

import re

from tracker.core.errors import Refused
from tracker.core.phrasing import listed
from tracker.core.state import State
from tracker.importers.cells import quoted
from tracker.squadron.lookup import holder_of
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.name_matching import Named, Register


class RollCall:
    """The start of a name is never enough, since nobody is there to see whom it found.

    What it cannot find is None, and is kept in `unknown`.
    """

    def __init__(self, state: State) -> None:
        self._state = state
        self._pilots, self._aircraft = Register(state.all(Pilot)), Register(state.all(Aircraft))
        self.unknown: dict[str, dict[str, str]] = {Pilot.kind: {}, Aircraft.kind: {}}

    def crew(self, text: str, place: str) -> list[int]:
        """One name, or several with the captain's first."""
        is_one = holder_of(self._state, Pilot, text)
        names = [text] if is_one else re.split(r" ?[+;&] ?| and | / ", text)
        found = (self._one(Pilot, name, self._pilots, place) for name in names)
        return [id for id in found if id]

    def aircraft(self, text: str, place: str) -> int | None:
        return self._one(Aircraft, text, self._aircraft, place)

    def _one(self, kind: type[Named], text: str, all: Register[Named], place: str) -> int | None:
        if (id := only_one(text, all.called(text))) is None:
            self.unknown[kind.kind].setdefault(text, place)
        return id


def only_one(text: str, fits: list[Named]) -> int | None:
    if len(fits) > 1:
        names = listed((each.name for each in fits[:12]), "or")
        raise Refused(f"{quoted(text)} could be {names}: write more of the name.")
    return fits[0].id if fits else None
