"""What a story is made of, and the turns of phrase that every narrator shares."""

import datetime
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from zlib import crc32

from tracker.model.phrasing import listed

_NUMBERS = (
    "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve",
)  # fmt: skip
_MONTHS = (
    "January", "February", "March", "April", "May", "June", "July", "August", "September",
    "October", "November", "December",
)  # fmt: skip
_PREPOSITION = re.compile(
    r"(off|over|near|above|between|along|around|at|in|(north|south|east|west)[\w-]* of) ", re.I
)
_MARK = re.compile(r"(?<=[a-z]{3}) (Mk\.? ?)?[IVX]+[A-Ca-c]?$")


@dataclass
class Sentence:
    """`evidence` has the events that it rests on. A turning point has a `note` for the margin."""

    text: str
    evidence: tuple[int, ...] = ()
    round: int = 0
    note: str = ""


@dataclass
class Chapter:
    """`pairings` are the ids of the tracks that illustrate it."""

    title: str
    paragraphs: list[list[Sentence]] = field(default_factory=list)
    when: str = ""
    pairings: list[int] = field(default_factory=list)

    @property
    def sentences(self) -> list[Sentence]:
        return [sentence for paragraph in self.paragraphs for sentence in paragraph]


class Voice:
    """Takes the wordings of a thing in turn, from a start that differs from sortie to sortie."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._used: Counter[tuple[str, ...]] = Counter()

    def __call__(self, wordings: tuple[str, ...], **blanks: object) -> str:
        turn = crc32(f"{self._seed}{wordings[0]}".encode()) + self._used[wordings]
        self._used[wordings] += 1
        return wordings[turn % len(wordings)].format(**blanks)


def number(count: int) -> str:
    return _NUMBERS[count] if 0 <= count < len(_NUMBERS) else f"{count:,}"


def several(count: int, noun: str, plural: str = "") -> str:
    return f"{number(count)} {noun if count == 1 else plural or noun + 's'}"


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count) or f"{number(count)} times"


def opening(text: str) -> str:
    """With a capital. Only for text that begins with our own words, never with a name."""
    return text[:1].upper() + text[1:]


def stopped(text: str) -> str:
    return text if text.endswith((".", "!", "?", "…")) else f"{text}."


def nickname(type: str) -> str:
    """A type as aircrew say it: a Spitfire I is a Spitfire."""
    return _MARK.sub("", type)


def formation(types: Iterable[str]) -> str:
    """Such as "three Spitfires and one Hurricane"."""
    counts = Counter(map(nickname, types))
    return listed(
        several(count, type, f"{type} aircraft" if type.islower() or type[-1] == "s" else "")
        for type, count in counts.items()
    )


def whereabouts(place: str) -> str:
    """A briefing's place, fit to follow a verb."""
    if _PREPOSITION.match(place):
        return place[0].lower() + place[1:]
    return "over " + re.sub(r"^The ", "the ", place)


def long_date(iso: str) -> str:
    day = datetime.date.fromisoformat(iso)
    return f"{day.day} {_MONTHS[day.month - 1]} {day.year}"


def short_date(iso: str) -> str:
    day, month, year = long_date(iso).split()
    return f"{day} {month[:3]} {year}"


def clock(time: str, later: int = 0) -> str:
    """The time of day, `later` minutes on."""
    minutes = int(time[:2]) * 60 + int(time[3:]) + later
    return f"{minutes // 60 % 24:02}:{minutes % 60:02}"


def rounds_span(first: int, last: int) -> str:
    if last <= max(first, 1):
        return f"round {last}" if last else ""
    return f"rounds {max(first, 1)}–{last}"
