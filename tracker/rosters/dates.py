"""Dates as people type them."""

import datetime

from tracker.errors import Refused


def parse_date(text: str) -> datetime.date:
    try:
        return datetime.date.fromisoformat(text.strip())
    except ValueError:
        raise Refused(f"{text[:40]!r} is not a date: write it like 1940-07-10.") from None
