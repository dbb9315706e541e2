"""A pairing's range and roles by round, laid out for drawing.

Across, positions are percentages, so a chart fits any width and its lettering keeps its size.
"""

from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from math import ceil
from typing import Literal, NamedTuple

MarkKind = Literal["miss", "hit", "leak", "loss", "left"]
LEGEND: dict[MarkKind, str] = {
    "miss": "burst, no hits",
    "hit": "burst, with its hits",
    "leak": "fuel or oil leak",
    "loss": "brought down",
    "left": "left the fight",
}
_TOP, _PLOT, _STACK = 46, 74, 17
_FEWEST_ROUNDS, _MOST_TICKS = 4, 12


class Point(NamedTuple):
    round: int
    range: int
    attacker: int


class Mark(NamedTuple):
    """`pilot` fired the burst, or suffered the rest."""

    round: int
    range: int
    kind: MarkKind
    pilot: int
    seq: int
    words: str
    hits: int = 0


@dataclass
class Track:
    """One pairing from its forming to its end. `pilots` are its first Attacker and Defender."""

    id: int
    pilots: tuple[int, int]
    points: list[Point]
    marks: list[Mark] = field(default_factory=list)

    def reach(self, point: Point) -> None:
        """A round keeps only its last point."""
        if len(self.points) > 1 and self.points[-1].round == point.round:
            self.points.pop()
        self.points.append(point)


class Stroke(NamedTuple):
    x1: float
    y1: float
    x2: float
    y2: float
    attacker: int


class Chart:
    def __init__(self, track: Track) -> None:
        self.track = track
        self.first = track.points[0].round
        self.last = max([track.points[-1].round, *(mark.round for mark in track.marks)])
        self._span = max(self.last - self.first, _FEWEST_ROUNDS)
        self.furthest = max(max(point.range for point in track.points), 1)
        self.floor = _TOP + _PLOT
        self.height = self.floor + 26

    def x(self, round: int) -> float:
        return _tidy(2 + 95 * (round - self.first) / self._span)

    def y(self, range: int) -> float:
        return _tidy(self.floor - _PLOT * min(range / self.furthest, 1))

    @property
    def levels(self) -> list[int]:
        return sorted({0, self.furthest // 2, self.furthest})

    @property
    def ticks(self) -> range:
        return range(self.first, self.first + self._span + 1, ceil(self._span / _MOST_TICKS))

    @property
    def strokes(self) -> list[Stroke]:
        return [
            Stroke(self.x(a.round), self.y(a.range), self.x(b.round), self.y(b.range), b.attacker)
            for a, b in pairwise(self.track.points)
        ]

    @property
    def spells(self) -> list[tuple[float, float, int]]:
        """Each run of rounds with one Attacker: where it starts, how wide it is, and who."""
        runs = [(who, list(run)) for who, run in groupby(self.strokes, lambda s: s.attacker)]
        spells = [(run[0].x1, _tidy(run[-1].x2 - run[0].x1), who) for who, run in runs]
        return spells or [(self.x(self.first), 2, self.track.points[0].attacker)]

    @property
    def marks(self) -> list[tuple[float, float, Mark]]:
        """Marks of one round are stacked, towards whichever edge has the room."""
        placed: Counter[int] = Counter()
        base: dict[int, float] = {}
        found = []
        for mark in self.track.marks:
            start = base.setdefault(mark.round, self.y(mark.range))
            step = _STACK if start < _TOP + _PLOT / 3 else -_STACK
            found.append((self.x(mark.round), _tidy(start + step * placed[mark.round]), mark))
            placed[mark.round] += 1
        return found


def _tidy(value: float) -> float:
    return round(value, 1)
