"""Finding pilots and aircraft as a squadron's log writes them, such as "P/O A. Bell"."""

import re
from collections import defaultdict
from collections.abc import Sequence

from tracker.core.errors import Refused
from tracker.core.names import plain
from tracker.core.phrasing import listed
from tracker.core.state import State
from tracker.importers.cells import quoted
from tracker.importers.headings import squeezed
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.pilots.titles import without_rank

_LETTERS_AFTER = re.compile(r"(?:,? (?:DFC|DFM|DSO|VC|AFC|MC)\*?)+$")


class RollCall:
    """The start of a name is never enough, since nobody is there to see whom it found.

    What it cannot find is None, and is kept in `unknown`.
    """

    def __init__(self, state: State) -> None:
        self._pilots: dict[str, list[Pilot]] = defaultdict(list)
        self._by_word: dict[str, list[Pilot]] = defaultdict(list)
        self._aircraft: dict[str, list[Aircraft]] = defaultdict(list)
        self.unknown: dict[str, dict[str, str]] = {Pilot.kind: {}, Aircraft.kind: {}}
        for pilot in state.all(Pilot):
            for name in dict.fromkeys(map(plain, pilot.known_as)):
                self._pilots[name].append(pilot)
            for word in dict.fromkeys(_words(pilot.name)):
                self._by_word[word].append(pilot)
        for aircraft in state.all(Aircraft):
            for name in dict.fromkeys(map(squeezed, aircraft.known_as)):
                self._aircraft[name].append(aircraft)

    def crew(self, text: str, place: str) -> list[int]:
        """One name, or several with the captain's first."""
        names = [text] if self._fitting(text) else re.split(r" ?[+;&] ?| and | / ", text)
        return [id for name in names if (id := self._one(Pilot, name, self._fitting(name), place))]

    def aircraft(self, text: str, place: str) -> int | None:
        """By its name, which may come with its type or its letters, as in "Spitfire K9942"."""
        words = [squeezed(word) for word in re.split(r"[\s,()]+", text)]
        fits = self._aircraft.get(squeezed(text)) or [
            each for word in words if len(word) > 3 for each in self._aircraft.get(word, ())
        ]
        return self._one(Aircraft, text, fits, place)

    def _fitting(self, text: str) -> list[Pilot]:
        name = without_rank(_LETTERS_AFTER.sub("", text))
        if exact := self._pilots.get(plain(text)) or self._pilots.get(plain(name)):
            return exact
        last, comma, first = name.partition(",")
        typed = _words(f"{first} {last}" if comma else name)
        whole = [word for word in typed if len(word) > 1]
        fits = [p for p in self._by_word.get(whole[-1], ()) if _fits(typed, p)] if whole else []
        return [each for each in fits if _words(each.name)[-1] == whole[-1]] or fits

    def _one(
        self, kind: type[Pilot | Aircraft], text: str, fits: Sequence[Pilot | Aircraft], place: str
    ) -> int | None:
        present = [each for each in fits if plain(each.name) == plain(text)] or fits
        if len(present) > 1:
            names = listed((each.name for each in present[:12]), "or")
            raise Refused(f"{quoted(text)} could be {names}: write more of the name.")
        if not present:
            self.unknown[kind.kind].setdefault(text, place)
        return present[0].id if present else None


def _words(name: str) -> list[str]:
    return re.findall(r"[^\s.,]+", plain(name))


def _fits(typed: list[str], pilot: Pilot) -> bool:
    """Each word is one of the name's, and the first initial begins its first."""
    words = _words(pilot.name)
    initials = [word for word in typed if len(word) == 1]
    named = all(word in words for word in typed if len(word) > 1)
    return named and (not initials or any(word.startswith(initials[0]) for word in words[:-1]))
