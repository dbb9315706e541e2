"""Reading what was typed on a line or a form: a place in the log, settings and options."""

import re
from collections.abc import Iterable
from typing import Any

from tracker.campaign import Campaign
from tracker.campaign.when import first_event_of
from tracker.core.errors import Refused
from tracker.importers.dates import parse_date


def event_meant(campaign: Campaign, typed: str) -> int:
    """The event that is named, or the first of a day: the campaign's own, or a real one."""
    try:
        seq = int(re.sub(r"^\s*#", "", typed))
    except ValueError:
        return first_event_of(campaign, campaign.state(), parse_date(typed))
    if seq < 1:
        raise Refused(f"There is no event #{seq}: the log begins with #1.")
    return seq


def settings(pairs: Iterable[str], example: str) -> dict[str, str]:
    """Options of the form KEY=VALUE."""
    found = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not equals or not key.strip():
            raise Refused(f"{pair!r} is not KEY=VALUE: write it like {example}.")
        found[key.strip().lower()] = value.strip()
    return found


def given(**options: Any) -> dict[str, Any]:
    """The options that the user gave, so that the rules' own defaults apply to the rest."""
    return {key: value for key, value in options.items() if value is not None}
