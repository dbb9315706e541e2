"""The war over time, and the drawings as one piece of HTML for the book and the web page."""

from markupsafe import Markup

from tracker.reports.graph import Series
from tracker.reports.pages import page
from tracker.reports.war_map import WarMap
from tracker.squadron.calendar.days import days_between
from tracker.war.situation import Situation
from tracker.war.theatre import Theatre

_STEPS = (1, 2, 5, 10, 20, 25, 50, 100, 200, 500, 1_000, 5_000)
_MOST_LEVELS = 5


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
