"""A war's drawings, for the book and the web page: its map, and charts of score and strength."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from markupsafe import Markup

from tracker.reports.graph import Series
from tracker.reports.pages import page
from tracker.squadron.calendar.days import days_between
from tracker.war.situation import Situation, TargetRow
from tracker.war.theatre import Place, Position, Theatre

WIDTH = 680
_TALLEST = 520
_MARGIN_X, _MARGIN_Y = 100, 46
_LETTER_WIDTH, _LINE_HEIGHT = 7.4, 15
BADGE = 16
LETTERS = {"radar": "R", "airfield": "A", "supply": "S", "other": "T"}
_STEPS = (1, 2, 5, 10, 20, 25, 50, 100, 200, 500, 1_000, 5_000)
_MOST_LEVELS = 5


class Point(NamedTuple):
    x: float
    y: float


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def overlap(self, other: "Box") -> float:
        across = min(self.right, other.right) - max(self.left, other.left)
        down = min(self.bottom, other.bottom) - max(self.top, other.top)
        return max(across, 0) * max(down, 0)


class Mark(NamedTuple):
    """A place. Its label is its targets' badges and then its name, from `label` rightwards."""

    name: str
    at: Point
    label: Point
    targets: list[TargetRow]
    is_base: bool


class WarMap:
    """Scaled so that every place fits. Land runs off the edges."""

    width = WIDTH
    badge = BADGE
    letters = LETTERS

    def __init__(self, theatre: Theatre, war: Situation) -> None:
        easts, norths = zip(*(place.at for place in theatre.places), strict=True)
        across, up = max(max(easts) - min(easts), 10), max(max(norths) - min(norths), 10)
        self._scale = min((WIDTH - 2 * _MARGIN_X) / across, (_TALLEST - 2 * _MARGIN_Y) / up)
        self._centre = (max(easts) + min(easts)) / 2, (max(norths) + min(norths)) / 2
        self.height = round(up * self._scale + 2 * _MARGIN_Y)
        self.lands = [
            (land.held_by, " ".join(f"{x},{y}" for x, y in map(self._point, land.outline)))
            for land in theatre.lands
        ]
        self.base = self._point(theatre.place(theatre.squadron.base).at)
        self.marks = list(self._marks(theatre, war))
        self.mission = war.mission and self._point(theatre.place(war.mission.tasking.place).at)
        self.scale_miles = _round_figure(WIDTH / 6 / self._scale)
        self.scale_length = round(self.scale_miles * self._scale)

    def _point(self, at: Position) -> Point:
        east, north = at[0] - self._centre[0], at[1] - self._centre[1]
        x, y = WIDTH / 2 + east * self._scale, self.height / 2 - north * self._scale
        return Point(round(x, 1), round(y, 1))

    def _marks(self, theatre: Theatre, war: Situation) -> Iterator[Mark]:
        """Each label takes the side of its dot on which it covers least."""
        dots = [self._point(place.at) for place in theatre.places]
        taken = [Box(x - 6, y - 6, x + 6, y + 6) for x, y in dots]
        sheet = Box(2, 2, WIDTH - 2, self.height - 2)

        def covered(box: Box) -> float:
            return sum(map(box.overlap, taken)) + 3 * (box.overlap(box) - box.overlap(sheet))

        for place, dot in zip(theatre.places, dots, strict=True):
            targets = [target for target in war.targets if target.place == place.name]
            box = min(_labels(place, dot, len(targets)), key=lambda each: round(covered(each)))
            taken.append(box)
            label = Point(round(box.left, 1), round(box.top, 1))
            yield Mark(place.name, dot, label, targets, place.name == theatre.squadron.base)


def _labels(place: Place, dot: Point, badges: int) -> Iterator[Box]:
    width, height = len(place.name) * _LETTER_WIDTH + badges * BADGE, _LINE_HEIGHT
    right, left, middle = dot.x + 9, dot.x - 9 - width, dot.x - width / 2
    level, above, below = dot.y - height / 2, dot.y - 8 - height, dot.y + 8
    sides = [(right, level), (left, level), (middle, above), (middle, below)]
    for x, y in (*sides, *((x, y) for x in (right - 6, left + 6) for y in (above, below))):
        yield Box(x, y, x + width, y + height)


def _round_figure(about: float) -> int:
    """The largest of 1, 2, 5, 10, 20, 50 and so on that is no more than `about`."""
    power = 10 ** max(math.floor(math.log10(about)), 0)
    return int(max((step * power for step in (2, 5) if step * power <= about), default=power))


class Chart:
    """Lines from the war's first day to its last. Across is in per cent, and down in pixels."""

    height = 150
    _top, _bottom = 8, 128

    def __init__(
        self, title: str, war: Situation, series: list[Series], goal: int | None = None
    ) -> None:
        self.title, self.series, self.goal = title, series, goal
        self.first_day = war.history[0].date
        self.last_day = max(war.last_day, war.history[-1].date)
        days = max(days_between(self.first_day, self.last_day), 1)
        self.xs = [round(100 * days_between(self.first_day, m.date) / days, 2) for m in war.history]
        values = [0, goal or 0, *(value for each in series for value in each.values)]
        low, high = min(values), max(*values, 1)
        step = next((s for s in _STEPS if (high - low) / s < _MOST_LEVELS), high - low)
        self.levels = range(low // step * step, high + step, step)

    def y(self, value: int) -> float:
        share = (value - self.levels[0]) / (self.levels[-1] - self.levels[0])
        return round(self._bottom - share * (self._bottom - self._top), 1)

    def points(self, series: Series) -> str:
        return " ".join(f"{x},{self.y(v)}" for x, v in zip(self.xs, series.values, strict=True))


def charts_of(theatre: Theatre, war: Situation) -> list[Chart]:
    history = war.history
    enemy = Series("Enemy seen to go down", "foe", [each.enemy_down for each in history])
    if history[0].enemy_strength is not None:
        enemy = Series("Enemy", "foe", [each.enemy_strength or 0 for each in history])
    strength = [
        Series("Our aircraft", "own", [each.aircraft for each in history]),
        Series("Our pilots", "own second", [each.pilots for each in history]),
        enemy,
    ]
    return [
        Chart("Score", war, [Series("Now", "own", [each.score for each in history])], theatre.goal),
        Chart("Strength, with spares", war, strength),
    ]


def map_html(theatre: Theatre, war: Situation) -> Markup:
    return Markup(page("war_map.html", map=WarMap(theatre, war), war=war))


def charts_html(theatre: Theatre, war: Situation) -> Markup:
    return Markup(page("war_charts.html", charts=charts_of(theatre, war)))
