"""What pilots and aircraft are called, and an index of who bears each name."""

import hashlib
import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from tracker.core.state import Implicit, State, Subject

# Letters that Unicode does not split into a base and an accent.
_PLAIN = str.maketrans(
    {
        "ł": "l",
        "ø": "o",
        "đ": "d",
        "ð": "d",
        "þ": "th",
        "æ": "ae",
        "œ": "oe",
        "\u0131": "i",
        "’": "'",
    }
)
_LETTERS_AFTER = re.compile(r"(?:,? (?:[JS]n?r\.?|II|III|IV|DFC|DFM|DSO|VC|AFC|MC)\*?)+(?=,|$)")
_SURNAME_FIRST = re.compile(r"([^,]+),(.+)|(.*[^.]) ((?:[A-Z]\. ?)+)")


class Label(Subject):
    """The name to print for a pilot or an aircraft."""

    kind = "label"

    name: str


class FirstLabel(Label):
    """Kept so that the log can still name something whose creation was undone."""

    kind = "first-label"
    outlasts_undo = True


class NameIndex(Implicit):
    """All who have had one name or surname. Its id is a hash of that name."""

    kind = "bearers"

    ids: list[int] = []


@lru_cache(maxsize=4096)
def plain(name: str) -> str:
    """A name without case, accents or stray spaces."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return " ".join(re.sub("[\u0300-\u036f]", "", letters).translate(_PLAIN).split())


def squeezed(name: str) -> str:
    """The plain letters and digits of a name, which is never very long."""
    return "".join(filter(str.isalnum, plain(name[:200])))


@lru_cache(maxsize=4096)
def as_spoken(name: str) -> str:
    """With the surname last, so that "Dunn, Alan E., DFC" is "Alan E. Dunn"."""
    bare = _LETTERS_AFTER.sub("", name).strip() or name
    if turned := _SURNAME_FIRST.fullmatch(bare):
        return f"{turned[2] or turned[4]} {turned[1] or turned[3]}".strip()
    return bare


def id_of_name(index: str, name: str) -> int:
    """The id of a subject that is found by a name."""
    digest = hashlib.sha256(f"{index}:{plain(name)}".encode(errors="replace")).digest()
    return int.from_bytes(digest[:6])


def ids_named(state: State, index: str, name: str) -> list[int]:
    return state.get(NameIndex, id_of_name(index, name)).ids


def register_name(state: State, kind: str, id: int, name: str) -> None:
    """For folds: `id` is called `name` from now on, and still answers to its old names."""
    if id == state.seq:
        state.add(FirstLabel(id, name))
    state.add(Label(id, name))
    last = name.split()[-1]
    entries = [(kind, name), (f"{kind} surname", last)]
    if kind == "pilot" and (surname := as_spoken(name).split()[-1]) != last:
        entries.append(("pilot surname within", surname))
    for ids in (ids_named(state, index, key) for index, key in entries):
        if id not in ids:
            ids.append(id)


def surnamed(state: State, kind: str, surname: str) -> Iterator[int]:
    """All who have had this surname. Before revision 3 it was the last word of any name.

    Each costs a look-up, and a long campaign has hundreds, so take only as many as you need.
    """
    ending = ids_named(state, f"{kind} surname", surname)
    if state.revision < 3 or kind != "pilot":
        yield from ending
        return
    within = ids_named(state, "pilot surname within", surname)
    yield from within
    for id in ending:
        if id not in within and as_spoken(name := name_of(state, id)) == name:
            yield id


def name_of(state: State, id: int) -> str:
    """A pilot's or an aircraft's full name."""
    label = state.find(Label, id) or state.find(FirstLabel, id)
    return label.name if label else f"#{id}"


def surname_of(state: State, who: int | str) -> str:
    """A pilot as the table would say it: the surname alone, unless that would be unclear."""
    if isinstance(who, str):
        return "GM"
    name = name_of(state, who)
    surname = (name if state.revision < 3 else as_spoken(name)).split()[-1]
    tells = len(surname) > 2 and surname[0].isalpha() and surname[-1].islower()
    bearers = islice(surnamed(state, "pilot", surname), 2)
    return surname if tells and list(bearers) == [who] else name
