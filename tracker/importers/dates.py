"""Dates as people type them."""

import datetime
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Literal

from tracker.core.errors import Refused
from tracker.core.names import plain
from tracker.core.remedy import Remedy
from tracker.squadron.calendar.days import MONTHS

_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_FILLERS = ("the", "of", "on")
_LIKE = "write it like 1940-07-10 or 10 July 1940"
_LONGEST = 80

DateOrder = Literal["day-first", "month-first"]


def parse_date(
    text: str, *ways: Remedy, order: DateOrder | None = None, near: datetime.date | None = None
) -> datetime.date:
    """A date that can be read in only one way. Any time of day after it is left out.

    `order` settles a date in figures such as 10/07/1940. With `near`, a year may have two digits,
    and is the nearest one to that date. The `ways` are out of a date that could be two.
    """
    shown = repr(text.strip()[:40])
    words = _words(text)
    weekdays = [day for word in words if (day := _named(word, _WEEKDAYS))]
    orders = _orders(words)
    if re.fullmatch(r"[0-9]{5}(\.[0-9]+)?", text.strip()):
        raise Refused(f"{shown} may be a spreadsheet's count of days: format the column as dates.")
    if _is_two_days(text):
        raise Refused(f"{shown} is a night or two days: give the first, and its year.")
    if not orders or len(weekdays) > 1:
        raise Refused(f"{shown} is not a date: {_LIKE}.")
    if order and len(orders) > 1:
        orders = orders[:1] if order == "day-first" else orders[1:]
    if near and len(orders[0][0]) == 2:
        year = near.year - 50 + (int(orders[0][0]) - near.year + 50) % 100
        orders = [(f"{year:04}", month, day) for _, month, day in orders]
    if len(orders[0][0]) != 4:
        raise Refused(f"{shown} is ambiguous without all four digits of its year: {_LIKE}.")
    possible = set()
    for each in orders:
        with suppress(ValueError, OverflowError):
            possible.add(datetime.date(*map(int, each)))
    if not (dates := sorted(possible)):
        raise Refused(f"{shown} is not in the calendar: check the day and the month.")
    fitting = [date for date in dates if weekdays in ([], [date.isoweekday()])]
    if not fitting:
        weekday = _WEEKDAYS[dates[0].weekday()]
        raise Refused(f"{_spelled(dates[0])} is a {weekday}: check {shown}, or leave the day out.")
    if len(fitting) > 1:
        one, other = fitting
        either = f"{one} for {_spelled(one)}, or {other} for {_spelled(other)}"
        raise Refused(f"{shown} is ambiguous", f"write {either}", *ways)
    return fitting[0]


def evident_order(texts: Iterable[str]) -> DateOrder | None:
    """How a column writes its dates in figures, if some of them tell and none disagree."""
    doubtful = [orders[0] for text in texts if len(orders := _orders(_words(text))) > 1]
    day_first = any(12 < int(first) <= 31 for _, _, first in doubtful)
    month_first = any(12 < int(second) <= 31 for _, second, _ in doubtful)
    return None if day_first == month_first else "day-first" if day_first else "month-first"


def _is_two_days(text: str) -> bool:
    """As in "13-15 July" and "July 13/14", where the second would pass for a year."""
    after = re.fullmatch(r"[^\W\d]+\.? ([0-9]{1,2})[/–-]([0-9]{1,2})", text := text.strip())
    before = re.fullmatch(r"[0-9]{1,2}[/–-][0-9]{1,2} [^\W\d]+\.?", text)
    return bool(before or (after and int(after[2]) == int(after[1]) + 1))


def _words(text: str) -> list[str]:
    if len(text := text.strip()) > _LONGEST:
        return []
    text = re.sub(
        r"(?:t|,? (?:at )?)\d\d?:\d\d(?::\d\d(?:\.\d+)?)? ?(?:[ap]m|z|utc|gmt|[+-]\d\d:?\d\d)?$",
        "",
        plain(text),
    )
    if packed := re.fullmatch(r"([0-9]{4})([0-9]{2})([0-9]{2})", text):
        return list(packed.groups())
    text = re.sub(r"(?<=[0-9])(?:st|nd|rd|th)\b|[-–—−/.,'年月日]", " ", text)
    return [word for word in re.findall(r"[0-9]+|[^0-9 ]+", text) if word not in _FILLERS]


def _orders(words: list[str]) -> list[tuple[str, str, str]]:
    """Each way in which the words could be a year, a month and a day."""
    words = [word for word in words if not _named(word, _WEEKDAYS)]
    if len(words) != 3:
        return []
    numbers = [word for word in words if re.fullmatch("[0-9]+", word)]
    if len(numbers) == 3:
        first, second, third = numbers
        if len(first) > 2:
            return [(first, second, third)]
        return [(third, second, first), (third, first, second)]
    if len(numbers) != 2:
        return []
    (word,) = (word for word in words if word not in numbers)
    month = _ROMAN.index(word) + 1 if word in _ROMAN else _named(word, MONTHS)
    day, year = sorted(numbers, key=len)
    return [(year, str(month), day)] if month else []


def _named(word: str, names: tuple[str, ...]) -> int | None:
    """The place, from 1, of the name that `word` is or begins."""
    fits = (n for n, name in enumerate(names, 1) if name.lower().startswith(word))
    return next(fits, None) if len(word) >= 3 else None


def _spelled(date: datetime.date) -> str:
    return f"{date.day} {MONTHS[date.month - 1]} {date.year}"
