"""A sortie's report cut down to one printed page, or one forum post."""

from collections.abc import Iterable, Iterator
from math import ceil
from typing import NamedTuple

from tracker.reports.prose import Chapter, Sentence, number, stopped
from tracker.reports.sortie import outcome
from tracker.reports.sortie.form import FlightRow
from tracker.reports.sortie.report import Report

# In characters.
_LINE = 100
_LONGEST_NAME = 40
_LONGEST_REMARKS = 90
_LONGEST_ENTRY = 180
_LONGEST_SUMMARY = 280
# What is left of a US Letter page under the heading and a plain form, and the story's share of it.
_LINES = 33
_LEAST_STORY = 6


class ShortRow(NamedTuple):
    pilot: str
    aircraft: str
    remarks: str


class Passage(NamedTuple):
    title: str
    text: str


class ShortReport:
    """The news in full, and then the form, our crews, the turning points and who scored."""

    def __init__(self, report: Report) -> None:
        self.report, data = report, report.data
        self.preface = "Played on paper, and recorded afterwards." if data.sortie.recorded else ""
        sentences = (sentence for chapter in report.story for sentence in chapter.sentences)
        self.entries = [(label, _clipped(text, _LONGEST_ENTRY)) for label, text in report.entries]
        summaries = {
            "Victories": outcome.victories(data),
            "Remembered": (each.plain for each in sentences if each.recalls),
            "Honours": report.honours,
            "Amended": report.amendments,
        }
        self.summaries = [
            Passage(title, text) for title, each in summaries.items() if (text := _summary(each))
        ]
        room = _LINES - sum(_lines(f"{title}. {text}") for title, text in self.summaries)
        # A box of the form is about half a line wide.
        room -= (
            _lines(self.preface)
            + _lines(report.news)
            + _lines(report.headline * 2)
            + sum(len(text) * 2 // _LINE for _, text in self.entries)
        )
        rows = sorted(report.ours, key=lambda row: not any(map(data.is_played, row.flight.crew)))
        self.rows = [_row(row) for row in rows]
        while self.rows and _height(self.rows) > room - _LEAST_STORY:
            self.rows.pop()
        unlisted = len(rows) - len(self.rows)
        self.unlisted = f"And {number(unlisted)} more, in the full report." if unlisted else ""
        room -= _height(self.rows) + _lines(self.unlisted)
        # A story begins with the take-off and ends with the landing, which the form covers.
        action = [each for each in report.story if each.title not in ("", "Return")]
        self.passages = _passages(action, room)


def _row(row: FlightRow) -> ShortRow:
    pilot = _clipped(row.crew[0][1], _LONGEST_NAME)
    return ShortRow(
        pilot=f"{pilot} and crew" if len(row.crew) > 1 else pilot,
        aircraft=_clipped(f"{row.type} {row.aircraft}", _LONGEST_NAME),
        remarks=_clipped(row.remarks, _LONGEST_REMARKS),
    )


def _lines(text: str) -> int:
    return ceil(len(text) / _LINE)


def _height(rows: list[ShortRow]) -> int:
    """In lines. A row's remarks wrap in what the other columns leave."""
    taken = sum(max(map(len, column)) for column in list(zip(*rows, strict=True))[:2])
    return sum(max(ceil(len(row.remarks) / (_LINE - taken)), 1) for row in rows)


def _passages(chapters: list[Chapter], room: int) -> list[Passage]:
    """As much as fits in `room` lines: the losses, and then something of each chapter in turn."""

    def written(chosen: list[set[int]]) -> list[Passage]:
        return [
            Passage(
                _clipped(chapter.title, _LONGEST_REMARKS),
                " ".join(chapter.sentences[place].text for place in sorted(places)),
            )
            for chapter, places in zip(chapters, chosen, strict=True)
            if places
        ]

    chosen: list[set[int]] = [set() for _ in chapters]
    candidates = sorted(
        (not chapter.sentences[places[-1]].fall, rank, index, places)
        for index, chapter in enumerate(chapters)
        for rank, places in enumerate(
            _episodes(chapter) if chapter.episodes else _most_telling(chapter.sentences)
        )
    )
    for *_, index, places in candidates:
        more = [*chosen[:index], chosen[index].union(places), *chosen[index + 1 :]]
        if sum(_lines(f"{title}. {text}") for title, text in written(more)) <= room:
            chosen = more
    return written(chosen)


def _episodes(chapter: Chapter) -> Iterator[tuple[int, ...]]:
    """Places in a chapter: how each paragraph begins, with its loss or else its end."""
    first = 0
    for paragraph in filter(None, chapter.paragraphs):
        falls = (place for place, each in enumerate(paragraph) if each.fall)
        yield first, first + next(falls, len(paragraph) - 1)
        first += len(paragraph)


def _most_telling(sentences: list[Sentence]) -> list[tuple[int, ...]]:
    """Places in a chapter: each loss with what led to it, the opening, the other turning points."""
    told = [place for place, each in enumerate(sentences) if each.evidence]
    # A sentence that can begin a paragraph, such as an attack or a hit, also stands alone.
    alone = [place for place in told if sentences[place].leads] or told
    falls = [place for place in told if sentences[place].fall]
    noted = [place for place in alone if sentences[place].note]
    return [
        *((*[before for before in alone if before < place][-1:], place) for place in falls),
        *((place,) for place in (*told[:1], *noted, *([] if falls else told[-1:]))),
    ]


def _summary(sentences: Iterable[str]) -> str:
    return _clipped(" ".join(map(stopped, sentences)), _LONGEST_SUMMARY)


def _clipped(text: str, longest: int) -> str:
    if len(text) <= longest:
        return text
    return text[: longest - 1].rsplit(" ", 1)[0].rstrip(".,;:") + "…"
