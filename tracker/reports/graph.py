"""A graph of figures by date, laid out as stacked blocks."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from tracker.reports.prose import long_date
from tracker.squadron.calendar.days import days_between


class Series(NamedTuple):
    """A figure for each moment of a graph."""

    name: str
    style: str
    values: list[int]


class Block(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    style: str
    words: str


@dataclass
class Graph:
    """A graph of figures by date.

    Its series are stacked. Each value holds from its date until the next.
    """

    title: str
    dates: list[str]
    series: list[Series]

    HEIGHT = 120

    @property
    def top(self) -> int:
        return max(1, *map(sum, zip(*(each.values for each in self.series), strict=True)))

    @property
    def levels(self) -> list[int]:
        return sorted({0, self.top // 2, self.top})

    def y(self, value: int) -> float:
        return round(self.HEIGHT - 22 - (self.HEIGHT - 36) * value / self.top, 1)

    @property
    def blocks(self) -> Iterator[Block]:
        days = [days_between(self.dates[0], date) for date in self.dates]
        # The last date gets a step as wide as the average, or it would not be seen.
        span = max(days) + max(max(days) / len(days), 1)
        edges = [round(100 * day / span, 2) for day in days] + [100]
        columns = zip(*(each.values for each in self.series), strict=True)
        for values, run in groupby(enumerate(columns), lambda column: column[1]):
            indexes, below = [index for index, _ in run], 0
            left, right = edges[indexes[0]], edges[indexes[-1] + 1]
            for each, value in zip(self.series, values, strict=True):
                top, bottom = self.y(below + value), self.y(below)
                words = f"From {long_date(self.dates[indexes[0]])}: {value} {each.name}"
                size = round(right - left, 2), round(bottom - top, 1)
                below += value
                if value and right > left:
                    yield Block(left, top, *size, each.style, words)
