"""Aircraft types as people write them, such as "Hawker Hurricane Mk I" and "Me 109"."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from tracker.core.names import plain, squeezed

Words = tuple[str, ...]

_MAKERS = (
    "supermarine|vickers(?:.armstrongs?)?|hawker|bristol|gloster|boulton.paul|avro|de havilland"
    "|handley.page|north american|republic|boeing|consolidated|douglas|grumman|(?:chance.)?vought"
    "|lockheed|curtiss|bell|mitsubishi|nakajima|aichi|kawasaki"
)
_SAID_AS = {
    rf"\b(?:{_MAKERS})\b|\b(?:mk|mark|model)(?![a-hj-uwyz])": " ",
    r"\bmesserschmitt\b(?: (?:me|bf))?|\bbf(?![a-z])": "me ",
    r"\bjunkers\b(?: ju)?": "ju ",
    r"\bheinkel\b(?: he)?": "he ",
    r"\bdornier\b(?: do)?": "do ",
    r"\bfocke.?wulf\b(?: fw)?": "fw ",
}
# What stands for a type's designation by itself, and adds nothing beside it.
_NICKNAMES = {
    "emil": "me 109 e",
    "friedrich": "me 109 f",
    "gustav": "me 109 g",
    "stuka": "ju 87",
    "flying fortress": "b 17",
    "fortress": "b 17",
    "liberator": "b 24",
    "zeke": "zero",
    "jug": "p 47",
    "martlet": "wildcat",
    "wimpy": "wellington",
}
# What follows a mark, as in "Bf 109E-4/Trop", "B-17G-105-BO" and "Hurricane I (tropical)".
_SUFFIX = re.compile(r"(?:[/-]\w+| ?\([^()]*\)| (?:trop\w*|jabo|torp|early|late))$", re.IGNORECASE)
_NUMERAL = re.compile(r"(?=[ivx])(x{0,2})(ix|iv|v?i{0,3})([a-e]?)")
_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")


def type_titles(book: Mapping[str, Mapping[str, Any]]) -> dict[str, str]:
    """The title of each type in a catalogue, by its key."""
    return {key: str(each.get("title", key)) for key, each in book.get("type", {}).items()}


def types_meant(text: str, titles: Mapping[str, str]) -> list[str]:
    """The keys of the types that `text` could name, given each key's title.

    A finer variant, such as "Bf 109E-4", is the type that it is a variant of. Another mark is not.
    """
    if text in titles:
        return [text]
    letters = squeezed(text)
    names = {key: (squeezed(key), squeezed(title)) for key, title in titles.items()}
    if exact := [key for key, both in names.items() if letters in both]:
        return exact
    typed = _words(text[:100])
    known = {key: (_words(key), _words(title)) for key, title in titles.items()}
    return (
        [key for key, both in known.items() if typed in both]
        or [key for key, both in known.items() if typed and any(_within(typed, w) for w in both)]
        or [key for key, both in names.items() if letters and _begins(both, letters)]
        or _with_suffixes(text[:100].strip(), known)
    )


def one_family(keys: list[str]) -> bool:
    """Whether these types are all marks of one aircraft."""
    return len({_family(_words(key)) for key in keys}) == 1


def earliest_mark(keys: list[str]) -> str:
    """Of one family, wherever each stands in the catalogue."""
    return min(keys, key=lambda key: [word.zfill(9) for word in _words(key)])


def _begins(names: tuple[str, str], start: str) -> bool:
    return any(name.startswith(start) for name in names)


@lru_cache(maxsize=1024)
def _words(name: str) -> Words:
    """Letters and numbers apart, without the maker, and with a mark's numeral in figures."""
    text = plain(name)
    for pattern, usual in _SAID_AS.items():
        text = re.sub(pattern, usual, text)
    for nickname, designation in _NICKNAMES.items():
        if re.search(rf"\b{nickname}\b", text):
            named = re.search("[0-9]{2}|[a-z][0-9][a-z]", text)
            text = text.replace(nickname, " " if named else f"{designation} ")
    words: list[str] = []
    for word in re.findall(r"[0-9]+|[^\W\d_]+", text):
        follows_name = bool(words) and words[-1].isalpha() and len(words[-1]) > 3
        if follows_name and (numeral := _NUMERAL.fullmatch(word)):
            number = 10 * len(numeral[1]) + _UNITS.index(numeral[2])
            words += filter(None, (str(number), numeral[3]))
        else:
            words.append(word)
    return tuple(words)


def _within(typed: Words, words: Words) -> bool:
    """In order, as "p 51 mustang" is in "p 51 d mustang". A lone letter or digit names nothing."""
    rest = iter(words)
    return any(len(word) > 1 for word in typed) and all(word in rest for word in typed)


def _with_suffixes(text: str, known: Mapping[str, tuple[Words, Words]]) -> list[str]:
    """They are dropped one by one, and what is left must still have its mark."""
    found, shorter = _with_variant(_words(text), known), _SUFFIX.sub("", text)
    return found if found or shorter == text else _with_suffixes(shorter, known)


def _with_variant(typed: Words, known: Mapping[str, tuple[Words, Words]]) -> list[str]:
    """The most exact types that `typed` begins with, once their own names are left aside."""
    fits: dict[str, int] = {}
    for key, both in known.items():
        for words in both:
            names = {word for word in both[1][1:] if word.isalpha() and len(word) > 3}
            start, bare = (tuple(w for w in each if w not in names) for each in (words, typed))
            variant = bare[len(start) :]
            if start and bare[: len(start)] == start and all(len(word) < 3 for word in variant):
                fits[key] = max(fits.get(key, 0), len(start))
    return [key for key, length in fits.items() if length == max(fits.values())]


def _family(words: Words) -> Words:
    while len(words) > 1 and len(words[-1]) == 1 and any(len(word) > 1 for word in words[:-1]):
        words = words[:-1]
    # A designation such as A6M2 or F4F-4 is all single letters and digits, and its mark is last.
    return words[:3] if all(len(word) == 1 for word in words) else words
