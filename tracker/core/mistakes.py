"""A mistake in a user's file, and the key at which it lies."""

import difflib
from collections.abc import Collection, Iterator
from typing import NamedTuple

from tracker.core.phrasing import listed

_MOST_OFFERED = 12

# The way to a value: the keys of tables, and places in lists counted from 0.
Key = tuple[str | int, ...]


class Mistake(NamedTuple):
    key: Key
    problem: str

    def __str__(self) -> str:
        return f"{key_in_words(self.key)} {self.problem}"


Mistakes = Iterator[Mistake]


def key_in_words(key: Key) -> str:
    """Such as phases[2].missions[1].at, counted from 1 as a reader of the file would."""
    parts = (f"[{part + 1}]" if isinstance(part, int) else f".{part[:60]}" for part in key)
    return "".join(parts).lstrip(".") or "the file"


def choice_among(name: str, known: Collection[str]) -> str:
    """The way out of a name that is not among those `known`."""
    if close := difflib.get_close_matches(name, known, n=1):
        return f"did you mean {close[0]}?"
    return f"choose {listed(list(known)[:_MOST_OFFERED], 'or')}." if known else "there is none."
