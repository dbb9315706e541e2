"""A command as a line to type: the inverse of parsing one.

Each field is spelt as its type says. It goes to the option of its name, and the others fill the
positional arguments in order.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any

import click
from msgspec.structs import asdict, replace

from tracker.cli import screen
from tracker.cli.lazy_group import VerbGroup
from tracker.cli.parameters import is_positional, spelt_value
from tracker.core.arguments import Argument, arguments_of
from tracker.core.command import COMMANDS, Command
from tracker.core.command_names import line_of
from tracker.core.errors import Refused
from tracker.core.remedy import Draft
from tracker.core.state import State
from tracker.war.model import theatre_in_play
from tracker.war.options import usual_enemy

Values = dict[str, Any]

# What a draft with nothing settled is shown with, where its bare arguments would say too little.
_EXAMPLES = {
    "dice mix": '"PHRASE"',
    "pilot add": '"Ann Bell" --side RAF',
    "aircraft add": "K9942 --type spitfire-1 --side RAF",
    "sortie start": '"NAME" --fly PILOT:AIRCRAFT --enemy 2xbf-109e',
}
# What is shown in place of an optional field that a draft leaves open.
_LEFT_OPEN = {"claim judge": {"pilots": ("WHO", "WHO")}}


class NoLine(ValueError):
    """The command has a value that no line is known to give."""


def quoted(word: str) -> str:
    """One word of a line, safe to paste into a shell. All quoting is done here."""
    if re.fullmatch(r"[\w@%+=:,./…-]+", word):
        return word
    if screen.on_windows():
        return _quoted_for_cmd(word)
    if not re.search(r'["$`\\!]', word):
        return f'"{word}"'
    return "'" + word.replace("'", "'\"'\"'") + "'"


def _quoted_for_cmd(word: str) -> str:
    """cmd.exe knows only double quotes. A backslash is itself, except before one of them."""
    if re.fullmatch(r"[\w@+=:,./\\…-]+", word):
        return word
    return '"' + re.sub(r'(\\+)(?="|$)', r"\1\1", word).replace('"', '""') + '"'


def command_line(state: State, command: Command | Draft) -> str:
    """The line that gives `command` in this state. What a draft lacks is in capitals."""
    path, parser = _parser(command.verb)
    if isinstance(command, Draft) and not command.args and command.verb in _EXAMPLES:
        return f"{bare_line(command.verb)} {_example(state, command.verb)}"
    values = dict(command.args) if isinstance(command, Draft) else asdict(command)
    left_open = {k: v for k, v in _LEFT_OPEN.get(command.verb, {}).items() if k not in values}
    typed = _typed(state, command, values) | left_open
    return " ".join(map(quoted, ("tracker", *path, *_words(parser, typed))))


def _example(state: State, verb: str) -> str:
    """In a theatre, the example has that war's side and aircraft."""
    theatre = theatre_in_play(state)
    if theatre is None:
        return _EXAMPLES[verb]
    instead = {
        "RAF": theatre.home.name,
        "spitfire-1": theatre.squadron.type,
        "2xbf-109e": f"2x{usual_enemy(state)}",
    }
    words = _EXAMPLES[verb].split(" ")
    return " ".join(quoted(instead[word]) if word in instead else word for word in words)


def bare_line(verb: str) -> str:
    """The start of a command's line, without any argument."""
    return " ".join(("tracker", *_parser(verb)[0]))


def _parser(verb: str) -> tuple[tuple[str, ...], click.Command]:
    # Imported here, since the modules of the commands import this one.
    from tracker.cli.main import tracker

    path = line_of(COMMANDS[verb]) if verb in COMMANDS else tuple(verb.split())
    parser: click.Command | None = tracker
    for word in path:
        parser = parser.called(word) if isinstance(parser, VerbGroup) else None
    if parser is None or isinstance(parser, click.Group):
        raise NoLine(f"No line gives {verb}")
    return path, parser


def _typed(state: State, command: Command | Draft, values: Mapping[str, Any]) -> Values:
    """The values in the command's order as they are typed, and None for each that need not be."""
    return {
        each.name: spelt_value(state, each, values[each.name])
        if each.name in values and not _goes_without_saying(state, command, each, values[each.name])
        else None
        for each in arguments_of(COMMANDS[command.verb])
        if each.ask.flag is not None
    }


def _goes_without_saying(
    state: State, command: Command | Draft, argument: Argument, value: Any
) -> bool:
    """A default does, and so does an option that the command would resolve to the same value."""
    if argument.required or (argument.spelling and argument.spelling.choices):
        return False
    if value == argument.default:
        return True
    if isinstance(command, Draft) or argument.default is not None or is_positional(argument):
        return False
    try:
        return replace(command, **{argument.name: None}).resolved(state) == command.resolved(state)
    except Refused:
        return False


def _words(parser: click.Command, typed: Values) -> list[str]:
    left = dict(typed)
    options: list[str] = []
    for option in parser.params:
        # The real dice of `--dice` belong to the order, and never to its command.
        if isinstance(option, click.Option) and option.name != "dice":
            names = [option.name or "", *(opt.lstrip("-").replace("-", "_") for opt in option.opts)]
            matches = [left.pop(name) for name in dict.fromkeys(names) if name in left]
            options += _option(option, matches[0] if matches else None)
    arguments: list[str] = []
    for argument in parser.params:
        if isinstance(argument, click.Argument):
            value = left.pop(next(iter(left), ""), None)
            if value is not None:
                arguments += _texts(value, several=argument.nargs != 1)
            elif argument.required:
                arguments.append(argument.human_readable_name)
    if unplaced := [name for name, value in left.items() if value is not None]:
        raise NoLine(f"{parser.name} has no place for {unplaced}")
    if any(word.startswith("-") for word in arguments):
        return [*options, "--", *arguments]
    return [*arguments, *options]


def _option(option: click.Option, value: Any) -> Iterator[str]:
    if value is None:
        if option.required:
            yield from (option.opts[0], option.metavar or option.human_readable_name.upper())
    elif option.is_flag:
        yield from (option.opts if value else option.secondary_opts)[:1]
    else:
        for text in _texts(value, several=option.multiple):
            yield from (option.opts[0], text)


def _texts(value: Any, *, several: bool) -> list[str]:
    if isinstance(value, Mapping):
        value = tuple(f"{key}={each}" for key, each in value.items())
    items = value if several and isinstance(value, tuple) else (value,)
    if not all(type(item) in (str, int) for item in items):
        raise NoLine(f"{value!r} cannot be typed")
    return [str(item) for item in items]
