"""The rows of a squadron's log, each a flight, read without looking at any campaign."""

import datetime
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from tracker.core.errors import Refused
from tracker.core.remedy import Give
from tracker.importers.cells import minutes_in, yes_or_no
from tracker.importers.dates import DateOrder, parse_date
from tracker.importers.headings import Columns
from tracker.importers.paper.claims import NotedClaim
from tracker.importers.paper.fates import Ending, ending_in
from tracker.importers.paper.row_claims import claims_of
from tracker.importers.paper.times import clock
from tracker.importers.spreadsheet import Row

COLUMNS = Columns(
    "sortie",
    {
        "date": ("day", "sortie date", "mission date"),
        "pilot": ("pilot name", "pilots", "crew", "captain", "airman", "character", "name"),
        "aircraft": ("serial", "serial no", "serial number", "a/c", "plane", "airframe", "code"),
        "sortie": ("sortie name", "mission", "mission name", "operation", "op", "title", "name"),
        "number": ("sortie number", "sortie no", "mission number", "mission no", "op no"),
        "up": ("time up", "take-off", "take-off time", "start", "start time", "time of day"),
        "landing": ("time down", "down", "landing time"),
        "minutes": (
            *("mins", "min", "time (min)", "time (mins)", "time (minutes)"),
            *("duration (min)", "duration (minutes)", "flight time (min)"),
        ),
        "hours": (
            *("hrs", "duration", "flight time", "flying time", "flying hours"),
            *("time flown", "total time", "time in the air", "time (hrs)", "time (hours)"),
        ),
        "time": (),
        "duty": ("task", "mission type"),
        "place": ("location", "area", "where"),
        "weather": (),
        "height": ("altitude",),
        "met": ("enemies met", "enemy met", "opposition"),
        "raid": ("raid result",),
        "target": (),
        "victories": ("victory", "kills", "destroyed", "confirmed", "score", "wins"),
        "probables": ("probable", "prob"),
        "damaged": ("enemy damaged",),
        "claims": ("claim", "claimed", "count", "quantity", "qty"),
        "victim": ("victims", "victim type"),
        "enemy": ("enemy type", "enemy aircraft", "e/a"),
        "damage": ("damage taken", "own damage", "aircraft damage", "defects", "faults"),
        "wounds": ("wound", "wounded", "injury", "injuries"),
        "lost": ("aircraft lost", "loss", "losses"),
        "outcome": ("fate", "status", "pilot fate", "casualty"),
        "remarks": ("remark", "notes", "note", "comments", "comment", "details"),
        "account": ("summary", "story", "narrative", "report"),
    },
    ("pilot",),
)
_OF_THE_SORTIE = ("date", "sortie", "number", "up", "time", "duty", "place", "weather", "height")
_OF_THE_FIGHT = ("met", "raid", "target")
_DITTO = re.compile(r"[\"“”„〃]|''|ditto|do\.|-do-|same", re.IGNORECASE)


@dataclass(frozen=True)
class LogRow:
    """`cells` has the fields that stay text. `time` is in minutes after midnight."""

    place: str
    cells: dict[str, str]
    date: datetime.date
    time: int | None = None
    minutes: int | None = None
    claims: list[NotedClaim] = field(default_factory=list)
    ending: Ending = field(default_factory=Ending)


def filled_down(rows: Iterable[Row]) -> Iterator[Row]:
    """A ditto mark repeats the cell above, and a row without a date goes on with the one above."""
    above: dict[str, str] = {}
    for row in rows:
        cells = {
            key: above.get(key, text) if _DITTO.fullmatch(text) else text
            for key, text in row.cells.items()
        }
        if "date" in above:
            names = ("date", "sortie", "number")
            same = all(cells.get(key, above.get(key)) == above.get(key) for key in names)
            kept: tuple[str, ...] = _OF_THE_SORTIE if same else ("date",)
            if same and cells.get("up") in (None, above.get("up")):
                kept += _OF_THE_FIGHT
            cells = {key: above[key] for key in kept if key in above} | cells
        yield replace(row, cells=cells)
        above = cells


def is_a_flight(row: Row) -> bool:
    """A row may only head a sortie, or say that nobody flew that day."""
    return bool(row.cells.keys() - {*_OF_THE_SORTIE, *_OF_THE_FIGHT, "remarks", "account"})


def log_row(row: Row, order: DateOrder | None, near: datetime.date) -> LogRow:
    cells = row.cells
    for key in ("date", "pilot"):
        if key not in cells:
            raise Refused(f"the {key} is empty: fill it in, or delete the row.")
    settle = Give("dates", "day-first", "say how the log writes them, as with {}")
    date = parse_date(cells["date"], settle, order=order, near=near)
    time = clock(cells["up"]) if "up" in cells else None
    ending = ending_in(cells.get("outcome", ""))
    if "lost" in cells and yes_or_no(cells["lost"], "lost"):
        ending.down, ending.recovered = ending.down or "shot down", False
    return LogRow(row.place, cells, date, time, _minutes(cells, time), claims_of(row), ending)


def _minutes(cells: dict[str, str], time: int | None) -> int | None:
    """Hours and Minutes may be the two halves of one time."""
    hours, minutes = (
        minutes_in(cells.get(key, "0"), key, unit=unit)
        for key, unit in (("hours", 60), ("minutes", 1))
    )
    if hours or minutes:
        return hours + minutes if hours % 60 == 0 and minutes < 60 else minutes or hours
    if time is None or "landing" not in cells:
        return None
    return (clock(cells["landing"]) - time) % (24 * 60) or None
