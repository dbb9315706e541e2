"""One event is one line of compact JSON, chained to the line before it by its hash."""

import hashlib
import json
from typing import Any, NoReturn

import msgspec

from tracker.core import limits
from tracker.core.errors import DamagedLog

FORMAT = 1
NO_HASH = "0" * 64


class Line(msgspec.Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    seq: int
    prev: str
    at: str
    command: int
    type: str
    v: int
    data: msgspec.Raw


_decode = msgspec.json.Decoder(Line).decode


def read_line(body: str) -> Line:
    try:
        return _decode(body)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise DamagedLog(f"The line is not an event ({error}).") from None


def hash_of(body: str) -> str:
    return hashlib.sha256(body.encode()).hexdigest()


def check_strictly(body: str) -> None:
    """Refuse JSON that two readers could understand differently, or that is past the limits."""
    if len(body) > limits.LINE_BYTES or len(body.encode(errors="replace")) > limits.LINE_BYTES:
        raise DamagedLog(f"The line is longer than {limits.LINE_BYTES:,} bytes.")
    try:
        value = _strict.decode(body)
    except RecursionError:
        _too_deep()
    except ValueError as error:
        raise DamagedLog(f"The line is not JSON ({error}).") from None
    if body.count("{") + body.count("[") > limits.NESTING:
        _check_depth(value, 1)


def _check_depth(value: Any, depth: int) -> None:
    if isinstance(value, dict | list):
        if depth > limits.NESTING:
            _too_deep()
        for inner in value.values() if isinstance(value, dict) else value:
            _check_depth(inner, depth + 1)


def _too_deep() -> NoReturn:
    raise DamagedLog(f"The line is nested more than {limits.NESTING} deep.") from None


def _no_float(text: str) -> NoReturn:
    raise DamagedLog(f"The line holds the float {text[:20]}, and a log has only whole numbers.")


def _no_duplicates(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    keyed = dict(pairs)
    if len(keyed) != len(pairs):
        raise DamagedLog("The line has the same key twice.")
    return keyed


_strict = json.JSONDecoder(
    object_pairs_hook=_no_duplicates, parse_float=_no_float, parse_constant=_no_float
)
