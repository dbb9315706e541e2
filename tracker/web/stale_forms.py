"""Saving a form that is out of date, without reverting what it knows nothing of."""

from collections.abc import Iterable
from typing import Any

import msgspec
from werkzeug.datastructures import MultiDict

from tracker.web.fields import Field


def brought_up_to_date(
    sent: "MultiDict[str, str]", then: Iterable[Field], now: Iterable[Field]
) -> "MultiDict[str, str]":
    """What was sent, with today's value in each field that was left as the form showed it."""
    merged = MultiDict(sent)
    for shown, current in zip(then, now, strict=True):
        if shown.value != current.value and _texts(shown.read(sent)) == _texts(shown.value):
            merged.setlist(current.name, _texts(current.value))
    return merged


def _texts(value: Any) -> list[str]:
    if value is None or value is False or value is msgspec.NODEFAULT or value == "":
        return []
    return [str(each) for each in value] if isinstance(value, list | tuple) else [str(value)]
