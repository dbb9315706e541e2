"""A view's value, and the JSON that it is."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import msgspec
from msgspec import Struct

from tracker.core.remedy import Advice


class View(Struct, frozen=True):
    """What a query returns. A field that begins with _ serves the layout, and is not in the JSON.

    Every other field is a key that scripts may rely on.
    """


def json_of(value: object) -> Any:
    """A value in JSON's own types. Fractions are strings, as in the log."""
    if isinstance(value, View):
        keys = (name for name in value.__struct_fields__ if not name.startswith("_"))
        return {key: json_of(getattr(value, key)) for key in keys}
    if isinstance(value, list | Iterator):
        return list(map(json_of, value))
    if isinstance(value, dict):
        return {key: json_of(each) for key, each in value.items()}
    return msgspec.to_builtins(value, enc_hook=_spelled)


def _spelled(value: object) -> str:
    if not isinstance(value, Fraction | Advice):
        raise TypeError(type(value).__name__)
    return str(value)
