"""What a story is made of, and the turns of phrase that every narrator shares."""

import datetime
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from tracker.core.phrasing import listed
from tracker.squadron.calendar.days import MONTHS

_NUMBERS = (
    "no",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
)
_ORDINALS = [
    "first",
    "second",
    "third",
    "fourth",
    "fifth",
    "sixth",
    "seventh",
    "eighth",
    "ninth",
    "tenth",
]
_TAKES_THE = re.compile(r"^(Straits?|Gulf|Bay) of |^[A-Z]\w+ (Sea|Estuary|Islands)$")
_PREPOSITION = re.compile(
    r"(off|over|near|above|between|along|around|at|in|(north|south|east|west)[\w-]* of) ", re.I
)
_WAS = re.compile(r"^was\b|(?<= and )was\b")
_SHORT = 56
_FULL_PARAGRAPH = 4
# The mark after a name, the variant's letter after a number, and the number before a name.
_MARK = re.compile(
    r"(?<=[a-z]{3}) (Mk\.? ?)?[IVX]+[A-Ca-c]?$|(?<=\d\d)[A-Z]$|^[A-Z]-?\d[\w-]* (?=[A-Z][a-z]{3})"
)
_RANKS = {
    "Sergeant": "Sgt",
    "Flight Sergeant": "F/Sgt",
    "Warrant Officer": "W/O",
    "Pilot Officer": "P/O",
    "Flying Officer": "F/O",
    "Flight Lieutenant": "F/Lt",
    "Squadron Leader": "S/Ldr",
    "Wing Commander": "W/Cdr",
    "Group Captain": "G/Capt",
    "Unteroffizier": "Uffz",
    "Feldwebel": "Fw",
    "Leutnant": "Lt",
    "Oberleutnant": "Oblt",
    "Hauptmann": "Hptm",
    "Second Lieutenant": "2/Lt",
    "First Lieutenant": "1/Lt",
    "Lieutenant": "Lt",
    "Captain": "Capt",
}


@dataclass
class Sentence:
    """One sentence of a story.

    `evidence` has the events that it rests on. A turning point has a `note` for the margin.

    A paragraph may begin at one that `leads`. A `fall` tells of an aircraft coming down. One
    that `recalls` an earlier sortie has that sortie's number.
    """

    text: str
    evidence: tuple[int, ...] = ()
    round: int = 0
    note: str = ""
    leads: bool = False
    fall: bool = False
    recalls: int | None = None
    # The last event that it tells of, by which it takes its place in the story.
    seq: int = 0

    @property
    def plain(self) -> str:
        """With the earlier sortie named, where no link can lead to it."""
        return f"{self.text[:-1]} (sortie {self.recalls})." if self.recalls else self.text


@dataclass
class Chapter:
    """A headed part of a story. `pairings` are the ids of the tracks that illustrate it.

    If it is in `episodes`, each paragraph is a story of its own.
    """

    title: str
    paragraphs: list[list[Sentence]] = field(default_factory=list)
    when: str = ""
    pairings: list[int] = field(default_factory=list)
    episodes: bool = False

    @property
    def sentences(self) -> list[Sentence]:
        return [sentence for paragraph in self.paragraphs for sentence in paragraph]


def knit(paragraph: list[Sentence], names: list[str]) -> list[Sentence]:
    """Join short neighbours that share their subject, or all but their subject."""
    knitted: list[Sentence] = []
    subjects: list[str] = []
    said = ""
    for sentence in paragraph:
        starts = (name for name in names if sentence.text.startswith(f"{name} "))
        subject = "" if sentence.recalls else max(starts, key=len, default="")
        rest = sentence.text[len(subject) + 1 : -1]
        if subject and subjects and not sentence.note and rest == said and subject not in subjects:
            subjects.append(subject)
            text = f"{listed(subjects)} {_WAS.sub('were', rest)}."
        elif subjects == [subject] and not sentence.note and _is_short(said) and _is_short(rest):
            text, subjects = f"{subject} {said} and {rest}.", []
        else:
            knitted.append(sentence)
            subjects, said = (
                [subject] if subject and not (sentence.note or sentence.leads) else [],
                rest,
            )
            continue
        knitted[-1] = Sentence(
            text, knitted[-1].evidence + sentence.evidence, sentence.round, seq=sentence.seq
        )
    return knitted


def _is_short(predicate: str) -> bool:
    return len(predicate) <= _SHORT and "," not in predicate and " and " not in f" {predicate}"


def paragraphs_of(sentences: list[Sentence]) -> list[list[Sentence]]:
    paragraphs: list[list[Sentence]] = []
    for index, sentence in enumerate(sentences):
        full = paragraphs and len(paragraphs[-1]) >= _FULL_PARAGRAPH
        if not paragraphs or (full and sentence.leads and len(sentences) - index > 2):
            paragraphs.append([])
        paragraphs[-1].append(sentence)
    return paragraphs


def number(count: int) -> str:
    return _NUMBERS[count] if 0 <= count < len(_NUMBERS) else f"{count:,}"


def ordinal(place: int) -> str:
    return _ORDINALS[place - 1] if place <= len(_ORDINALS) else f"{place}th"


def several(count: int, noun: str, plural: str = "") -> str:
    return f"{number(count)} {noun if count == 1 else plural or noun + 's'}"


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count) or f"{number(count)} times"


def gathered(texts: Iterable[str]) -> list[str]:
    """Each text once, with how often if it was repeated."""
    return [
        text + (f", {times(count)}" if count > 1 else "") for text, count in Counter(texts).items()
    ]


def stopped(text: str) -> str:
    return text if text.endswith((".", "!", "?", "…")) else f"{text}."


def nickname(type: str) -> str:
    """A type as aircrew say it: a Spitfire I is a Spitfire, and a Bf 109E a Bf 109."""
    return _MARK.sub("", type)


def short_rank(rank: str) -> str:
    return _RANKS.get(rank.title(), rank)


def formation(types: Iterable[str], whose: str = "") -> str:
    """Such as "three Spitfires and one Hurricane". `whose` is named with each type."""
    counts = Counter(f"{whose} {nickname(type)}".strip() for type in types)
    return listed(
        several(count, type, type if type.endswith(("craft", "s")) else "")
        for type, count in counts.items()
    )


def whereabouts(place: str) -> str:
    """A briefing's place, fit to follow a verb."""
    if _PREPOSITION.match(place):
        return place[0].lower() + place[1:]
    named = re.sub(r"^The ", "the ", place)
    if _TAKES_THE.search(named) and not named.startswith("the "):
        named = f"the {named}"
    return ("along " if place.endswith(" line") else "over ") + named


def long_date(iso: str) -> str:
    day = datetime.date.fromisoformat(iso)
    return f"{day.day} {MONTHS[day.month - 1]} {day.year}"


def dates_spelt_out(text: str) -> str:
    return re.sub(
        r"(?<= on )\d{4}-(0[1-9]|1[0-2])-(\d\d)\b",
        lambda date: f"{int(date[2])} {MONTHS[int(date[1]) - 1]}",
        text,
    )


def day_and_month(iso: str, today: str) -> str:
    """With its year only if that is not today's."""
    return long_date(iso).removesuffix(f" {today[:4]}")


def short_date(iso: str) -> str:
    day, month, year = long_date(iso).split()
    return f"{day} {month[:3]} {year}"


def clock(time: str, later: int = 0) -> str:
    """The time of day, `later` minutes on."""
    minutes = int(time[:2]) * 60 + int(time[3:]) + later
    return f"{minutes // 60 % 24:02}:{minutes % 60:02}"


def rounds_span(first: int, last: int, word: str = "round") -> str:
    if last <= max(first, 1):
        return f"{word} {last}" if last else ""
    return f"{word}s {max(first, 1)}–{last}"
