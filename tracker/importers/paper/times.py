"""Times of day and times in the air, where only the whole column shows what a cell means."""

import re
from typing import Literal

from tracker.core.errors import Refused
from tracker.core.names import plain
from tracker.core.remedy import Advice, Give
from tracker.importers.cells import decimal_hours, quoted
from tracker.importers.spreadsheet import Spreadsheet

HourStyle = Literal["decimal", "hours-minutes"]

# A spreadsheet saves 1.30 as 1.3.
_MINUTES = re.compile("[0-5][0-9]?")
# Logbooks round to five minutes. Decimal hours come in tenths, quarters or sixtieths.
_ONLY_MINUTES = {"05", "15", "35", "45", "55"}
# So many different hundredths are hardly all under 60 by chance.
_TELLING = 10
LONGEST_FLIGHT = 12 * 60


def clock(text: str) -> int:
    """A time of day, in minutes after midnight."""
    if (minutes := _clock(text)) is None:
        raise Refused(f"{quoted(text)} is not a time of day: write it like 14:30.")
    return minutes


def time_after_date(text: str) -> int | None:
    """The time in a date's cell, unless it is the midnight that a spreadsheet adds."""
    said = re.search(r"(?<![0-9:+-])[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?(?: ?[ap]m)?", plain(text))
    return (said and _clock(said[0])) or None


def settle_time(table: Spreadsheet, style: HourStyle | None) -> None:
    """A column that is headed just Time becomes the take-off, or the hours."""
    rows = [row for row in table.rows if "time" in row.cells]
    if not rows:
        return
    times = [row.cells["time"] for row in rows]
    if "up" in table.headings:
        key = "hours"
    elif table.headings.keys() & {"landing", "hours", "minutes"} or _are_of_day(times):
        key = "up"
    elif style:
        key = "hours"
    else:
        raise Refused(
            f"{rows[0].place}: {quoted(times[0])} under {table.headings['time']} could be the"
            " take-off or the time in the air: head the column Time up, or Hours."
        )
    if key in table.headings:
        table.ignored.append(table.headings["time"])
        return
    table.headings[key] = table.headings["time"]
    meant = "the take-off" if key == "up" else "the time in the air"
    table.notes.append(f"The column {table.headings[key]} was read as {meant}.")
    for row in rows:
        row.cells[key] = row.cells.pop("time")


def settle_hours(table: Spreadsheet, style: HourStyle | None) -> None:
    """Where 1.55 means hours and minutes, the cell becomes 1:55."""
    cells = ((row, *decimal_hours(row.cells.get("hours", ""))) for row in table.rows)
    if not (pointed := [each for each in cells if each[2]]):
        return
    row = max(pointed, key=lambda each: len(each[2]) == 2)[0]
    if (style := style or _evident_style({decimals for *_, decimals in pointed})) is None:
        raise Refused(
            f"{row.place}: {quoted(row.cells['hours'])} could be hours and minutes, or decimal",
            Give("hours", "hours-minutes", "say which with {}"),
            Give("hours", "decimal", "with {}"),
        )
    read = "decimal hours" if style == "decimal" else "hours and minutes"
    said = f"The column {table.headings['hours']}, with {row.cells['hours']}, was read as {read}"
    table.notes.append(Advice(said, Give("hours", words="{} chooses")))
    for row, hours, decimals in pointed if style == "hours-minutes" else ():
        if not _MINUTES.fullmatch(decimals):
            raise Refused(f"{row.place}: {hours}.{decimals} is not hours and minutes: correct it.")
        row.cells["hours"] = f"{hours}:{decimals:0<2}"


def _evident_style(decimals: set[str]) -> HourStyle | None:
    if not all(map(_MINUTES.fullmatch, decimals)) or all(len(each) == 1 for each in decimals):
        return "decimal"
    by_fives = all(each[1:] in ("", "0", "5") for each in decimals)
    if (by_fives and decimals & _ONLY_MINUTES) or len(decimals) >= _TELLING:
        return "hours-minutes"
    return None


def _are_of_day(times: list[str]) -> bool:
    """One is longer than any flight or says am or pm, or all are mornings such as 0915 or 09:15."""
    clocks = {text: minutes for text in times if (minutes := _clock(text)) is not None}
    if any(at >= LONGEST_FLIGHT or re.search("[apAP]", text) for text, at in clocks.items()):
        return True
    return bool(clocks) and all(
        re.match("0[5-9]|1[01][:.h]?[0-9]{2}$|1[01]:", text) for text in clocks
    )


def _clock(text: str) -> int | None:
    match = re.fullmatch(
        r"([0-9]{1,2}?)(?:[:.h]?([0-5][0-9])(?::[0-5][0-9])?)? ?(?:([ap])\.?m\.?|hrs?|h)?",
        plain(text),
    )
    if not match or not (match[2] or match[3]) or int(match[1]) > (12 if match[3] else 23):
        return None
    hour = int(match[1]) % 12 + 12 * (match[3] == "p") if match[3] else int(match[1])
    return 60 * hour + int(match[2] or 0)
