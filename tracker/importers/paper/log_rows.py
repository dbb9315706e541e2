"""The rows of a squadron's log, each a flight, read without looking at any campaign."""

import datetime
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction

from tracker.core.errors import Refused
from tracker.core.names import plain
from tracker.core.remedy import Give
from tracker.importers.cells import is_nothing, items_in, minutes_in, quoted, yes_or_no
from tracker.importers.dates import AmbiguousDate, DateOrder, parse_date
from tracker.importers.headings import Columns
from tracker.importers.paper.claims import NotedClaim, claims_in
from tracker.importers.paper.fates import Ending, ending_in
from tracker.importers.plan import blaming
from tracker.importers.spreadsheet import Row
from tracker.squadron.model.claim import Result

COLUMNS = Columns(
    "sortie",
    {
        "date": ("day", "sortie date", "mission date"),
        "pilot": ("pilot name", "pilots", "crew", "captain", "airman", "character", "name"),
        "aircraft": ("serial", "serial no", "serial number", "a/c", "plane", "airframe", "code"),
        "sortie": ("sortie name", "mission", "mission name", "operation", "op", "title", "name"),
        "number": ("sortie number", "sortie no", "mission number", "mission no", "op no"),
        "time": ("time up", "up", "take-off", "take-off time", "start"),
        "landing": ("time down", "down", "landing time"),
        "minutes": ("mins", "min", "duration (min)", "duration (minutes)", "flight time (min)"),
        "hours": ("hrs", "duration", "flight time", "flying time", "flying hours"),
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
        "claims": ("claim", "claimed"),
        "victim": ("victims", "victim type", "enemy", "enemy type", "enemy aircraft", "e/a"),
        "damage": ("damage taken", "own damage", "aircraft damage", "defects", "faults"),
        "wounds": ("wound", "wounded", "injury", "injuries"),
        "lost": ("aircraft lost", "loss", "losses"),
        "outcome": ("fate", "status", "pilot fate", "casualty"),
        "remarks": ("remark", "notes", "note", "comments", "comment", "details"),
        "account": ("summary", "story", "narrative", "report"),
    },
    ("pilot",),
)
_OF_THE_SORTIE = ("date", "sortie", "number", "time", "duty", "place", "weather", "height")
_OF_THE_FIGHT = ("met", "raid", "target")
_SCORES: dict[str, Result] = {
    "victories": "destroyed",
    "probables": "probable",
    "damaged": "damaged",
}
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
            if same and cells.get("time") in (None, above.get("time")):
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
    for key in sorted(row.merged & {*_SCORES, "claims"}):
        if key in cells and claims_in(cells[key]):
            raise Refused(f"one cell of {key} spans several flights: give each its share.")
    try:
        date = parse_date(cells["date"], order=order, near=near)
    except AmbiguousDate as refusal:
        settle = Give("dates", "day-first", "say how the log writes them, as with {}")
        raise Refused(refusal.reason.rstrip("."), settle) from None
    time = _clock(cells["time"]) if "time" in cells else None
    ending = ending_in(cells.get("outcome", ""))
    if "lost" in cells and yes_or_no(cells["lost"], "lost"):
        ending.down, ending.recovered = ending.down or "shot down", False
    return LogRow(row.place, cells, date, time, _minutes(cells, time), _claims(cells), ending)


def _clock(text: str) -> int:
    match = re.fullmatch(
        r"([0-9]{1,2}?)(?:[:.h]?([0-5][0-9])(?::[0-5][0-9])?)? ?(?:([ap])\.?m\.?|hrs?|h)?",
        plain(text),
    )
    if not match or not (match[2] or match[3]) or int(match[1]) > (12 if match[3] else 23):
        raise Refused(f"{quoted(text)} is not a time of day: write it like 14:30.")
    hour = int(match[1]) % 12 + 12 * (match[3] == "p") if match[3] else int(match[1])
    return 60 * hour + int(match[2] or 0)


def _minutes(cells: dict[str, str], time: int | None) -> int | None:
    for key, unit in (("minutes", 1), ("hours", 60)):
        if key in cells:
            return minutes_in(cells[key], key, unit=unit) or None
    if time is None or "landing" not in cells:
        return None
    return (_clock(cells["landing"]) - time) % (24 * 60) or None


def _claims(cells: dict[str, str]) -> list[NotedClaim]:
    """The columns that count claims, and the one that lists them, must agree where both speak."""
    counted = [claim for key in _SCORES if key in cells for claim in _counted(key, cells[key])]
    listed = claims_in(cells["claims"]) if "claims" in cells else []
    for key, result in _SCORES.items():
        said, told = ([c for c in each if c.result == result] for each in (counted, listed))
        if told and key in cells and _score(told) not in (None, _score(said)):
            raise Refused(f"the claims do not add up to the {key}: correct one of the two.")
        listed += [] if told else said
    listed = [replace(each, unlisted=each.unlisted or _is_a_type(each.victim)) for each in listed]
    types = [item for item in items_in(cells.get("victim", "")) if not is_nothing(item)]
    victims = [each.victim for item in types for each in claims_in(item)]
    bare = [index for index, claim in enumerate(listed) if not claim.victim]
    if len(set(victims)) == 1:
        victims = victims[:1] * len(bare)
    if bare and victims and len(victims) != len(bare):
        raise Refused("the victims do not match the claims: name one type, or one for each.")
    for index, victim in zip(bare, victims, strict=False):
        listed[index] = replace(listed[index], victim=victim, unlisted=True)
    return listed


def _counted(key: str, text: str) -> list[NotedClaim]:
    """In a column of counts, words must be a type's name, which has a capital or a number."""
    with blaming(key):
        claims = claims_in(text, _SCORES[key])
    if any(each.victim.islower() and not re.search("[0-9]{2}|-", each.victim) for each in claims):
        raise Refused(f"{key} is {quoted(text)}: write a number such as 2, 0.5 or 1 1/3.")
    return claims


def _is_a_type(text: str) -> bool:
    """Whether it looks like a designation, such as "Do 215", and so is no stray word."""
    return bool(re.search(r"\b[A-Z][A-Za-z]{0,2}[ .-]?[0-9]{2,3}", text))


def _score(claims: list[NotedClaim]) -> Fraction | None:
    """None if it depends on how many others shared."""
    if any(claim.among is None for claim in claims):
        return None
    confirmed = (claim for claim in claims if claim.verdict == "confirmed")
    return sum((Fraction(1, claim.among or 1) for claim in confirmed), Fraction())
