"""Counting days on the campaign's own calendar."""

import datetime

from tracker.core.campaign_info import CampaignInfo
from tracker.core.state import State

# Not the calendar module's, which follow the machine's locale.
MONTHS = (
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
)


def today(state: State) -> str:
    return state.get(CampaignInfo).date


def is_date(text: str) -> bool:
    """Whether it is written as the log writes dates, such as 1940-07-10."""
    try:
        return datetime.date.fromisoformat(text).isoformat() == text
    except ValueError:
        return False


def days_after(date: str, days: int) -> str:
    """What would fall due beyond the calendar's last day falls due on it."""
    ordinal = datetime.date.fromisoformat(date).toordinal() + days
    return str(datetime.date.fromordinal(min(ordinal, datetime.date.max.toordinal())))


def days_between(first: str, last: str) -> int:
    return (datetime.date.fromisoformat(last) - datetime.date.fromisoformat(first)).days


def duration(minutes: int) -> str:
    """As a logbook has it, such as "2h05"."""
    return f"{minutes // 60:,}h{minutes % 60:02}"
