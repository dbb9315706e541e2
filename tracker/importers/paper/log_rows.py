"""The rows of a squadron's log, each a flight, read without looking at any campaign."""

import datetime
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction

from tracker.core.errors import Refused
from tracker.core.names import plain, squeezed
from tracker.core.remedy import Give
from tracker.importers.cells import is_nothing, minutes_in, quoted, yes_or_no
from tracker.importers.dates import DateOrder, parse_date
from tracker.importers.headings import Columns
from tracker.importers.paper.claims import (
    DESIGNATION,
    QUALIFIER,
    NotedClaim,
    claims_in,
    known_by_name,
)
from tracker.importers.paper.fates import Ending, ending_in
from tracker.importers.paper.times import LONGEST_FLIGHT, clock, time_after_date
from tracker.importers.plan import blaming
from tracker.importers.spreadsheet import Row, with_dittos_filled
from tracker.squadron.calendar.days import duration
from tracker.squadron.model.claim import Result

# Headings of columns that may count all the victories so far.
_SERIAL_NUMBER = r"(?:victory|claim|kill)\W*(?:no\b|nr|number|#)"
_TOTAL = r"^(?=.*(?:total|running|cumul|to date))(?=.*(?:victor|claim|kill|score))"
_OF_CLAIMS = "victor(?:y|ies)|kills?|claims?|score|share[sd]?|credit|dest(?:royed)?|dam|unconfirmed"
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
    never=f"{_SERIAL_NUMBER}|{_TOTAL}",
)
_OF_THE_SORTIE = ("date", "sortie", "number", "up", "time", "duty", "place", "weather", "height")
_OF_THE_FIGHT = ("met", "raid", "target")
_SCORES: dict[str, Result] = {
    "victories": "destroyed",
    "probables": "probable",
    "damaged": "damaged",
}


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
        cells = with_dittos_filled(row.cells, above)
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
    time = clock(cells["up"]) if "up" in cells else time_after_date(cells["date"])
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
    if (aloft := (clock(cells["landing"]) - time) % (24 * 60)) > LONGEST_FLIGHT:
        raise Refused(
            f"a landing at {cells['landing']} makes a flight of {duration(aloft)}: write the times"
            " by the 24-hour clock, or give its Hours."
        )
    return aloft or None


def claims_of(row: Row) -> list[NotedClaim]:
    """No column that is read as something else, or not at all, may say more of them."""
    claims, cells = _claims_in_columns(row), row.cells
    for heading, cell in row.unread.items():
        if re.search(_SERIAL_NUMBER, plain(heading)):
            is_lost = not (claims or is_nothing(cell))
        else:
            is_lost = _counts_claims(heading, cell) or (bool(claims) and _qualifies(heading, cell))
        if is_lost:
            raise Refused(
                f"{quoted(cell)} under {heading} would be lost: write it in the claim, as in"
                " 1/2 He 111 probable, and delete that column."
            )
    outcome, listed = cells.get("outcome", ""), cells.get("claims") or cells.get("victim", "")
    is_bare = not (cells.keys() & _SCORES.keys() or QUALIFIER.search(listed))
    # A list of claims seldom says what the pilot flew.
    of_either = ("destroyed", "damaged", *["shotdown"] * ("aircraft" not in cells))
    if claims and is_bare and squeezed(outcome) in of_either:
        raise Refused(
            f"{quoted(outcome)} could be said of the enemy or of the pilot's own aircraft: write"
            " destroyed or damaged in the claim, and landed or lost as the outcome."
        )
    return claims


def _counts_claims(heading: str, cell: str) -> bool:
    words = re.sub(r"\b(?:total|running|cumulative|air|ground|enemy)\b|\W", "", plain(heading))
    is_a_score = re.fullmatch(r"[0-9]?(?:[.,/][0-9]+| ?[¼-¾⅐-⅞])?", cell) and not is_nothing(cell)
    return bool(is_a_score and re.fullmatch(f"(?:{_OF_CLAIMS})+", words))


def _qualifies(heading: str, cell: str) -> bool:
    said = QUALIFIER.fullmatch(word := cell.rstrip(".?")) and plain(word) != "open"
    is_own = re.search(r"\bown\b", plain(heading))
    return bool(said) and not is_own and claims_in(word) != [NotedClaim()]


def _claims_in_columns(row: Row) -> list[NotedClaim]:
    """A row's counts, words and victims must all agree. With no count, the victims count."""
    cells = row.cells
    counts = cells.keys() & {*_SCORES, "claims"}
    for key in sorted(row.merged & (counts or cells.keys() & {"victim"})):
        if claims_in(cells[key]):
            raise Refused(f"one cell of {key} spans several flights: give each its share.")
    claims = _claimed(cells)
    text = cells.get("victim") or cells.get("enemy", "")
    victims = [] if is_nothing(text) else list(map(known_by_name, claims_in(text)))
    if claims and victims:
        return _named(claims, victims, is_count=bool(re.match(r"1 ?[x×* ]|.*[x×*] ?1$", text)))
    if not victims or (counts and "victim" not in cells):
        return claims
    if counts:
        raise Refused(f"the victim is {quoted(text)}, but no claim is counted: correct one.")
    if "victim" not in cells:
        raise Refused(f"{quoted(text)} has no count of claims: head its column Victim, or Met.")
    return victims


def _claimed(cells: dict[str, str]) -> list[NotedClaim]:
    """The columns that count claims, and the one that lists them, must agree where both speak."""
    listed = claims_in(cells.get("claims", "0"))
    for key in (key for key in _SCORES if key in cells):
        said, told = _counted(key, cells[key]), [c for c in listed if c.result == _SCORES[key]]
        if told and _score(told) not in (None, _score(said)):
            raise Refused(f"the claims do not add up to the {key}: correct one of the two.")
        listed += [each for each in said if not told or each.result != _SCORES[key]]
    return [known_by_name(c) if DESIGNATION.search(c.victim) else c for c in listed]


def _named(claims: list[NotedClaim], victims: list[NotedClaim], is_count: bool) -> list[NotedClaim]:
    """One victim is the type of them all, unless it `is_count` of one. Or else each has a claim."""
    named, bare = [c for c in claims if c.victim], [c for c in claims if not c.victim]
    if len(victims) == 1 and not is_count and victims[0].terms == NotedClaim().terms:
        victims = victims * len(bare)
    for claim in named:
        same = [each for each in victims if each.victim == claim.victim]
        if len(victims) > len(bare):
            victims.remove((same or victims)[0])
    # Those that say how they fell choose first.
    left, paired = dict(enumerate(bare)), {}
    for victim in sorted(victims, key=lambda each: each.terms == NotedClaim().terms):
        if (at := next((at for at, c in left.items() if _fits(victim, c)), None)) is not None:
            paired[at] = replace(left.pop(at), victim=victim.victim, unlisted=victim.unlisted)
    if not len(paired) == len(bare) == len(victims):
        raise Refused("the victims do not match the claims: name one type, or one for each.")
    return named + [paired[at] for at in sorted(paired)]


def _fits(victim: NotedClaim, claim: NotedClaim) -> bool:
    """Whatever the victim's cell says of the claim, the count says too."""
    shares = victim.among in (1, claim.among) or (victim.among is None and claim.among != 1)
    usual = victim.result == "destroyed" and victim.verdict == "confirmed"
    return shares and (usual or victim.terms[:2] == claim.terms[:2])


def _counted(key: str, text: str) -> list[NotedClaim]:
    """In a column of counts, words must be a type's name, which has a capital or a number."""
    with blaming(key):
        claims = claims_in(text, _SCORES[key])
    if any(each.victim.islower() and not re.search("[0-9]{2}|-", each.victim) for each in claims):
        raise Refused(f"{key} is {quoted(text)}: write a number such as 2, 0.5 or 1 1/3.")
    return claims


def _score(claims: list[NotedClaim]) -> Fraction | None:
    """None if it depends on how many others shared."""
    if any(claim.among is None for claim in claims):
        return None
    confirmed = (claim for claim in claims if claim.verdict == "confirmed")
    return sum((Fraction(1, claim.among or 1) for claim in confirmed), Fraction())
