"""A command's arguments as the front ends need them, worked out from the types of its fields."""

import datetime
import types
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

import msgspec

from tracker.core import limits
from tracker.core.ask import Ask, Spelling

Kind = Literal[
    "text", "note", "number", "tick", "date", "time", "choice", "pilot", "aircraft", "unit"
]

_PLAIN: dict[Any, Kind] = {bool: "tick", int: "number", str: "text", datetime.date: "date"}


@dataclass(frozen=True)
class Argument:
    """One field of a command, or of a struct in one.

    It has no `kind` if it is a `struct` itself, or holds what no one input can, such as a table.
    """

    kind: Kind | None
    name: str = ""
    ask: Ask = field(default_factory=Ask)
    required: bool = False
    default: Any = None
    nullable: bool = False
    several: bool = False
    # Whether it is a field of a struct that a line lays out flat. The struct applies its default.
    nested: bool = False
    # All that a choice can be. For another kind, words that it can be as well, such as "gm".
    choices: tuple[Any, ...] = ()
    least: float | None = None
    most: float | None = None
    # The strings among its annotations, such as "flyer".
    marks: tuple[str, ...] = ()
    spelling: Spelling | None = None
    struct: type[msgspec.Struct] | None = None


@cache
def arguments_of(shape: type[msgspec.Struct]) -> tuple[Argument, ...]:
    hints = get_type_hints(shape, include_extras=True)
    return tuple(
        replace(
            _of_type(hints[each.name]),
            name=each.name,
            required=each.required,
            default=None if each.default is msgspec.NODEFAULT else each.default,
        )
        for each in msgspec.structs.fields(shape)
    )


def players_fields(shape: type[msgspec.Struct]) -> list[str]:
    """The names of the fields that a player may fill in."""
    return [each.name for each in arguments_of(shape) if each.ask.players]


def _of_type(hint: Any) -> Argument:
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _annotated(_of_type(parts[0]), parts[1:])
    if origin in (Union, types.UnionType):
        return _either(parts)
    if origin is Literal:
        return Argument("choice", choices=parts)
    if origin is tuple and parts[1:] == (...,):
        item = _of_type(parts[0])
        return Argument(None) if item.several or item.struct else replace(item, several=True)
    if isinstance(hint, type) and issubclass(hint, msgspec.Struct):
        return Argument(None, struct=hint)
    return Argument(_PLAIN.get(hint))


def _annotated(argument: Argument, annotations: tuple[Any, ...]) -> Argument:
    for each in annotations:
        match each:
            case Ask():
                said = {key: v for key, v in vars(each).items() if v != getattr(Ask, key)}
                argument = replace(argument, ask=replace(argument.ask, **said))
            case Spelling():
                argument = replace(argument, spelling=each)
            case "pilot" | "aircraft" | "unit":
                argument = replace(argument, kind=each)
            case str():
                argument = replace(argument, marks=(*argument.marks, each))
            case msgspec.Meta() if argument.kind == "number":
                argument = replace(argument, least=each.ge, most=each.le)
            case msgspec.Meta(max_length=limits.NOTE_LENGTH) if argument.kind == "text":
                argument = replace(argument, kind="note")
            case msgspec.Meta() if each in get_args(limits.TimeOfDay):
                argument = replace(argument, kind="time")
    return argument


def _either(hints: tuple[Any, ...]) -> Argument:
    ways = [_of_type(hint) for hint in hints if hint is not type(None)]
    if not all(way.kind for way in ways):
        return Argument(None)
    main = next((way for way in ways if way.kind != "choice"), ways[0])
    choices = tuple(choice for way in ways for choice in way.choices)
    return replace(main, choices=choices, nullable=type(None) in hints)
