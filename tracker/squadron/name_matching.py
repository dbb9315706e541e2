"""Whom a written name could mean, such as "P/O A. Bell", "Bell, Ann" or "Spitfire K-9942"."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

from tracker.core.errors import Refused
from tracker.core.names import as_spoken, plain, squeezed
from tracker.core.phrasing import listed
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.pilots.titles import split_rank, title_meant

Named = TypeVar("Named", Pilot, Aircraft)
MOST_LISTED = 12
_LONGEST = 200
_NICKNAME = re.compile(r'"[^"]*"|“[^”]*”|\([^)]*\)')


class FullName(NamedTuple):
    """A person's name, whatever its order, rank, case and stops.

    `marks` tell namesakes apart, as Jr or a nickname does.
    """

    given: tuple[str, ...]
    surname: str
    marks: frozenset[str]


@lru_cache(maxsize=4096)
def full_name(text: str) -> FullName:
    name = split_rank(text[:_LONGEST])[1]
    *given, surname = _words(as_spoken(_NICKNAME.sub("", name))) or [plain(name)]
    generation = [word for word in _words(name) if re.fullmatch("[js]n?r|ii|iii|iv", word)]
    nicknames = _words(" ".join(_NICKNAME.findall(name)))
    return FullName(tuple(given), surname, frozenset(generation + nicknames))


class Register(Generic[Named]):
    """Pilots or aircraft, indexed so that a whole file of names is quick to look up."""

    def __init__(self, members: Iterable[Named]) -> None:
        self._whole: dict[str, list[Named]] = defaultdict(list)
        self._by_part: dict[str, list[Named]] = defaultdict(list)
        each: Named
        for each in members:
            for name in dict.fromkeys(map(plain, each.known_as)):
                self._whole[name].append(each)
            words = _words(" ".join([each.name, *each.former_names]))
            for part in set(words if each.kind == Pilot.kind else map(squeezed, each.known_as)):
                self._by_part[part].append(each)

    def called(self, text: str, *, formally: bool = False) -> list[Named]:
        """All who fit best. The start of a word is never enough.

        A given name alone will do, unless it is asked for `formally` or has a rank or an initial.
        """
        rank, name = split_rank(text[:_LONGEST])
        fits = self._bearers(text) or self._bearers(name) or self._aircraft(name)
        fits = fits or self._pilots(name, formally or bool(rank))
        # A rank may be out of date, so one that points to another man only raises a doubt.
        typed = full_name(name)
        alike = (each for each in self._by_part.get(typed.surname, ()) if _holds(each, rank))
        ranked = [each for each in alike if _agree(typed, full_name(each.name))]
        return fits if any(each in fits for each in ranked) else fits + ranked

    def id_of(self, text: str, *, formally: bool = False) -> int | None:
        """For a name in a file, where nobody is there to see whom it found."""
        fits = self.called(text, formally=formally)
        if len(fits) > 1:
            names = listed((each.name for each in fits[:MOST_LISTED]), "or")
            raise Refused(f"{text[:100]!r} could be {names}: write more of the name.")
        return fits[0].id if fits else None

    def _bearers(self, name: str) -> list[Named]:
        bearers = self._whole.get(plain(name), [])
        return [each for each in bearers if plain(each.name) == plain(name)] or bearers

    def _aircraft(self, name: str) -> list[Named]:
        """A serial may come with its type or its letters."""
        words = [word for word in map(squeezed, re.split(r"[\s,()]+", name)) if len(word) > 3]
        for parts in [squeezed(name)], words:
            fits = (each for part in parts for each in self._by_part.get(part, ()))
            if found := {each.id: each for each in fits if isinstance(each, Aircraft)}:
                return list(found.values())
        return []

    def _pilots(self, name: str, formally: bool) -> list[Named]:
        typed, words = full_name(name), set(_words(name))
        pool = [each for each in self._by_part.get(typed.surname, ()) if isinstance(each, Pilot)]
        if fits := [each for each in pool if _agree(typed, full_name(each.name))]:
            return [each for each in fits if full_name(each.name) == typed] or fits
        if was := [p for p in pool if any(_agree(typed, full_name(n)) for n in p.former_names)]:
            return list(was)
        if formally or any(len(word) == 1 for word in words):
            return []
        return [each for each in pool if words <= set(_words(each.name))]


def _holds(member: Pilot | Aircraft, rank: str) -> bool:
    return bool(rank and isinstance(member, Pilot) and title_meant(rank, [member.profile.rank]))


def _agree(typed: FullName, known: FullName) -> bool:
    """Either may have initials for given names, or fewer. A man may go by his middle name."""
    if typed.surname != known.surname or not typed.marks <= known.marks:
        return False
    rest = iter(known.given)
    if all(any(word in (each, each[0]) for each in rest) for word in typed.given):
        return True
    pairs = list(zip(typed.given, known.given, strict=False))
    return bool(pairs) and all(one in (other, other[0]) or one[0] == other for one, other in pairs)


def _words(name: str) -> list[str]:
    return re.findall(r'[^\s.,"“”()]+', plain(name))
