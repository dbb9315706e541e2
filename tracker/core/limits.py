"""How large input may be, and the one check that holds a value to its declared type."""

import re
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta

from tracker.core.errors import Refused

NAME_LENGTH = 100
NOTE_LENGTH = 10_000
DICE_COUNT = 100
DICE_SIDES = 256
DICE_TEXT_LENGTH = 400
MODIFIER = 1_000
AIRCRAFT_IN_SORTIE = 100
LINE_BYTES = 8_000_000
NESTING = 32
LARGEST_ID = 2**53

# Whoever knows the end of a webhook's address can post to its channel.
WEBHOOK_SECRET = re.compile(r"/webhooks/[0-9]+/[\w-]+")

_ONE_LINE = r"^[^\x00-\x1f\x7f-\x9f\u2028\u2029]*\Z"
_SOME_TEXT = r"^(?=\s*\S)[^\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]*\Z"
_NAME = r"^(?=\s*\S)" + _ONE_LINE[1:]
_CLOCK = r"^([01][0-9]|2[0-3]):[0-5][0-9]\Z"

Name = Annotated[str, Meta(max_length=NAME_LENGTH, pattern=_NAME)]
OptionalName = Annotated[str, Meta(max_length=NAME_LENGTH, pattern=_ONE_LINE)]
Note = Annotated[str, Meta(max_length=NOTE_LENGTH, pattern=_SOME_TEXT)]
Hash = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")]
TimeOfDay = Annotated[str, Meta(pattern=_CLOCK)]

T = TypeVar("T")

_COMPLAINTS = (
    (r"Expected `int` <= (\S+)", r"must be at most \1"),
    (r"Expected `int` >= (\S+)", r"must be at least \1"),
    (r"Expected `str` of length <= (\d+)", r"must be at most \1 characters long"),
    (r"Expected `array` of length <= (\d+)", r"must have at most \1 entries"),
    (r"Expected `array` of length >= 1\b", "must not be empty"),
    (r"Expected `array` of length >= (\d+)", r"must have at least \1 entries"),
    (r"Expected `array` of length (\d+).*", r"must have \1 entries"),
    (r"Expected `object` of length <= (\d+)", r"must have at most \1 entries"),
    (r"Expected `object` of length >= (\d+)", r"must have at least \1 entries"),
    (r"Expected `str` matching regex .*0-3.*", "must be a time of day such as 14:30"),
    (r"Expected `str` matching regex .*", "must not be blank or hold control characters"),
    (r"Expected `int[^`]*`, got .*", "must be a whole number"),
    (r"Expected `bool[^`]*`, got .*", "must be true or false"),
    (r"Expected `str[^`]*`, got .*", "must be text"),
    (r"Expected `array[^`]*`, got .*", "must be a list"),
    (r"Expected `object[^`]*`, got .*", "must be a table"),
    (r"Invalid enum value (.*)", r"cannot be \1"),
    (r"Object missing required field `(.*)`", r"needs \1"),
    (r"Object contains unknown field `(.*)`", r"has no \1"),
)


def checked(value: T, what: str = "The input") -> T:
    """Return `value` as it would be read back from the log, or refuse it.

    Constructing a msgspec Struct validates nothing, so every boundary passes through here.
    """
    try:
        return msgspec.json.decode(msgspec.json.encode(value), type=type(value))
    except msgspec.ValidationError as error:
        raise Refused(_complaint(error, what)) from None
    except (UnicodeError, TypeError, OverflowError, ValueError):
        raise Refused(f"{what} holds something that is neither text nor a number.") from None


def converted(figures: Any, shape: type[T], what: str) -> T:
    """Build `shape` from loose figures, reading "12" as 12, or refuse them."""
    try:
        return msgspec.convert(figures, shape, strict=False)
    except msgspec.ValidationError as error:
        raise Refused(_complaint(error, what)) from None


def _complaint(error: msgspec.ValidationError, what: str) -> str:
    path, problem = located_problem(error)
    field = next((key for key in reversed(path) if isinstance(key, str)), "").replace("_", " ")
    return f"{what}: {field} {problem}." if field else f"{what} {problem}."


def located_problem(error: msgspec.ValidationError) -> tuple[tuple[str | int, ...], str]:
    """The keys and indexes that lead to a bad value, and the end of a sentence about it."""
    problem, *path = re.split(r" - at (?:`key` in )?`\$(?=[\w.\[\]-]*`$)", str(error))
    parts = re.findall(r"\.([\w-]+)|\[(\d+)\]", "".join(path))
    return tuple(name or int(index) for name, index in parts), _in_words(problem)


def _in_words(problem: str) -> str:
    for pattern, words in _COMPLAINTS:
        if match := re.fullmatch(pattern, problem, re.DOTALL):
            return match.expand(words)[:200]
    return problem[:200]
