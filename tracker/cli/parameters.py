"""A command's fields as click's arguments and options, and their values read back."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import click
import msgspec

from tracker.cli.options import EVENT_NUMBER
from tracker.cli.showing import Callback, Decorator
from tracker.core.arguments import Argument, arguments_of
from tracker.core.command import Command
from tracker.core.names import name_of
from tracker.core.phrasing import spaced
from tracker.core.required_dice import typed_name
from tracker.core.state import State
from tracker.importers.dates import parse_date
from tracker.squadron.lookup import find_aircraft, find_flyer, find_pilot
from tracker.squadron.typed_dice import find_roller

_METAVARS = {"pilot": "WHO", "aircraft": "NAME", "date": "DATE", "time": "HH:MM"}


def asks(shape: type[msgspec.Struct], *names: str) -> Decorator:
    """For a parser of its own: the parameters for these plain fields of a command or a struct.

    Their values arrive as they were typed. A function without a docstring gets the command's.
    """
    by_name = {each.name: each for each in typed_arguments(shape)}

    def decorate(callback: Callback) -> Callback:
        if issubclass(shape, Command):
            callback.__doc__ = callback.__doc__ or shape.__doc__
        for name in reversed(names):
            callback = parameter(by_name[name])(callback)
        return callback

    return decorate


def typed_arguments(shape: type[msgspec.Struct], *, edited: bool = False) -> Iterator[Argument]:
    """The fields that a line can give, with those of its structs laid out flat."""
    for each in arguments_of(shape):
        if each.struct:
            yield from typed_arguments(each.struct, edited=each.ask.edits)
        elif each.kind is None or each.ask.flag is None:
            continue
        elif edited:
            yield replace(each, required=False, default=None)
        elif issubclass(shape, Command):
            yield each
        else:
            yield replace(each, nested=True)


def key_of(argument: Argument) -> str:
    """Its name among click's values, where `dice` always means the real dice of --dice."""
    return "notation" if argument.name == "dice" else argument.name


def parameter(argument: Argument) -> Decorator:
    """The click decorator for one field."""
    spelling = argument.spelling
    required = argument.required and not (spelling and spelling.usual)
    default = None if argument.default is None else spelt_value(State(), argument, argument.default)
    settings: dict[str, Any] = {"type": _click_type(argument)}
    if default not in (None, ()) and not argument.nested:
        settings["default"] = default
    if is_positional(argument):
        return _positional(argument, required, settings)
    return _option(argument, default, required, settings)


def is_positional(argument: Argument) -> bool:
    flag = argument.ask.flag
    return not flag.startswith("--") if flag else argument.required


def _positional(argument: Argument, required: bool, settings: dict[str, Any]) -> Decorator:
    # Where one of the words means None, that word has to be typed like any other.
    required = required or bool(argument.spelling and argument.spelling.choices)
    if isinstance(settings["type"], click.Choice):
        metavar = argument.ask.metavar
    else:
        metavar = argument.ask.flag or _METAVARS.get(argument.name, "")
    if metavar:
        shown = metavar if required else f"[{metavar}]"
        settings["metavar"] = shown + "..." * _repeats(argument)
    nargs = -1 if _repeats(argument) else 1
    return click.argument(key_of(argument), required=required, nargs=nargs, **settings)


def _option(
    argument: Argument, default: Any, required: bool, settings: dict[str, Any]
) -> Decorator:
    ask, name = argument.ask, argument.name.replace("_", "-")
    words = ask.help or f"{ask.label or spaced(name).capitalize()}."
    if settings["type"] is bool:
        one_way = default is False and not argument.nested
        flag = ask.flag or (f"--{name}" if one_way else f"--{name}/--no-{name}")
        tick = settings.get("default")
        return click.option(flag, key_of(argument), is_flag=True, default=tick, help=words)
    if default not in (None, "", ()) and "Default:" not in words:
        words = f"{words} Default: {default}."
    return click.option(
        ask.flag or f"--{name}",
        key_of(argument),
        required=required,
        multiple=_repeats(argument),
        metavar=ask.metavar or _METAVARS.get(argument.kind or ""),
        help=words,
        **settings,
    )


def _repeats(argument: Argument) -> bool:
    return argument.several and not (argument.spelling and argument.spelling.as_text)


def _click_type(argument: Argument) -> Any:
    spelling = argument.spelling
    if spelling and spelling.choices:
        return click.Choice(spelling.choices, case_sensitive=False)
    if spelling and spelling.as_text:
        return str
    if argument.kind == "choice":
        return click.Choice(argument.choices, case_sensitive=False)
    if "seq" in argument.marks:
        return EVENT_NUMBER
    return {"number": int, "tick": bool}.get(argument.kind or "", str)


def read_fields(
    state: State, shape: type[msgspec.Struct], typed: Mapping[str, Any]
) -> dict[str, Any]:
    """The fields that click's values give. The others are left to their defaults."""
    found: dict[str, Any] = {}
    for each in arguments_of(shape):
        value = typed.get(key_of(each))
        if each.struct and each.ask.edits and issubclass(shape, Command):
            present = shape.prefilled(state, found)[each.name]
            changes = read_fields(state, each.struct, typed)
            found[each.name] = msgspec.structs.replace(present, **changes)
        elif each.struct:
            found[each.name] = each.struct(**read_fields(state, each.struct, typed))
        elif value not in (None, ()):
            found[each.name] = _read(state, each, value)
        elif each.spelling and each.spelling.usual:
            found[each.name] = each.spelling.usual(state)
    return found


def _read(state: State, argument: Argument, typed: Any) -> Any:
    if argument.spelling:
        return argument.spelling.read(state, typed)
    if isinstance(typed, tuple):
        return tuple(_read(state, argument, each) for each in typed)
    match argument.kind:
        case "pilot" if argument.choices:
            return find_roller(state, typed)
        case "pilot":
            return (find_flyer if "flyer" in argument.marks else find_pilot)(state, typed).id
        case "aircraft":
            return find_aircraft(state, typed).id
        case "date":
            return parse_date(typed)
        case "time":
            return typed.strip().zfill(5)
        case "text":
            return typed.strip()
    return typed


def spelt_value(state: State, argument: Argument, value: Any) -> Any:
    """What to type for a field's value: the inverse of reading it."""
    if argument.spelling:
        return argument.spelling.write(state, value)
    if isinstance(value, tuple):
        return tuple(spelt_value(state, argument, each) for each in value)
    if isinstance(value, int) and argument.kind == "pilot":
        return typed_name(state, value)
    if isinstance(value, int) and argument.kind == "aircraft":
        name = name_of(state, value)
        return name if name[0].isalpha() else value
    return value.isoformat() if argument.kind == "date" and value else value
