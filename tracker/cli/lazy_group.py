"""Click groups that import a parser, or derive a command from its class, only when asked for it."""

import importlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import click

from tracker.cli import commands
from tracker.core.command import commands_in
from tracker.core.registry import Registry, all_contents, game_classes

if TYPE_CHECKING:
    from tracker.core.command import Command

_LONGEST_SUMMARY = 120
# The files of `tracker.cli.commands` that each name needs.
MODULES = {name: files for listed in commands.SECTIONS.values() for name, files in listed.items()}


@dataclass(frozen=True)
class GameCommands:
    """A game's parsers and groups, which its `Game.cli` names, by their heading in the help."""

    sections: Mapping[str, Sequence[click.Command]]


class VerbGroup(click.Group):
    """A group that has, besides its parsers, every command whose line begins with its words."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.words: tuple[str, ...] = (str(self.name),)
        self._parsers: dict[str, click.Command] = {}
        # Whoever reads this mapping gets every command, at the cost of making them all.
        self.commands = Registry("commands", self._every_command)

    def add_command(self, cmd: click.Command, name: str | None = None) -> None:
        self._parsers[name or str(cmd.name)] = cmd

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return self.called(cmd_name)

    def called(self, name: str) -> click.Command | None:
        """A parser, or else the command or the group that the classes give."""
        return self._parser(name) or self._derived(name)

    def _parser(self, name: str) -> click.Command | None:
        return self._parsers.get(name)

    def _parser_names(self) -> list[str]:
        return list(self._parsers)

    def _derived(self, name: str) -> click.Command | None:
        from tracker.cli.derived import derived_command

        words = (*self.words, name)
        below = _lines_from(words)
        if words in below:
            return derived_command(below[words])
        if not below:
            return None
        verbs = dict.fromkeys(line[len(words)] for line in below)
        group = VerbGroup(name, help=f"{name.capitalize()}: {', '.join(verbs)}.")
        group.words = words
        return group

    def _every_command(self) -> Iterator[tuple[str, click.Command]]:
        derived = (line[len(self.words)] for line in _lines_from(self.words) if line != self.words)
        for name in dict.fromkeys((*self._parser_names(), *derived)):
            if command := self.called(name):
                yield name, command


class LazyGroup(VerbGroup):
    """The group at the top. Its parsers are in the listed modules and in the games."""

    group_class = VerbGroup

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.words = ()

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        if not ctx.meta.get(_EVERYTHING):
            _write_section(formatter, "The commands of an evening", commands.EVENING)
            formatter.write_paragraph()
            formatter.write_text(commands.THE_REST)
            return
        for title, names in help_sections().items():
            summaries = {
                name: self.commands[name].get_short_help_str(_LONGEST_SUMMARY) for name in names
            }
            _write_section(formatter, title, summaries)

    def _parser(self, name: str) -> click.Command | None:
        if name not in MODULES:
            return next((each for _, each in _of_games() if each.name == name), None)
        for module in MODULES[name].split():
            importlib.import_module(f"{commands.__name__}.{module}")
        return self._parsers.get(name)

    def _parser_names(self) -> list[str]:
        return [*MODULES, *(str(command.name) for _, command in _of_games())]


_EVERYTHING = "tracker.help-all"


def _show_every_command(ctx: click.Context, param: click.Parameter, asked: bool) -> None:
    if asked and not ctx.resilient_parsing:
        ctx.meta[_EVERYTHING] = True
        click.echo(ctx.get_help(), color=ctx.color)
        ctx.exit()


help_all_option = click.option(
    "--help-all",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_every_command,
    help="List every command, and exit.",
)


def help_sections() -> dict[str, list[str]]:
    """Under each heading, the names of its commands. This loads every game."""
    from tracker.core.command_names import line_of

    headings = {name: title for title, listed in commands.SECTIONS.items() for name in listed}
    headings |= {str(command.name): title for title, command in _of_games()}
    for contents in all_contents():
        for shape in filter(line_of, commands_in(contents)):
            headings.setdefault(line_of(shape)[0], shape.section or contents.section)
    return {
        title: [name for name in headings if headings[name] == title]
        for title in dict.fromkeys((*commands.SECTIONS, *headings.values()))
    }


def _write_section(
    formatter: click.HelpFormatter, title: str, summaries: Mapping[str, str]
) -> None:
    with formatter.section(title):
        formatter.write_dl([(name.ljust(13), text) for name, text in summaries.items()])


def _lines_from(words: tuple[str, ...]) -> dict[tuple[str, ...], type["Command"]]:
    """The commands whose lines begin with these words, by their lines."""
    # Imported here, so that `--help` loads no rules.
    from tracker.core.command import COMMANDS
    from tracker.core.command_names import line_of

    lines = ((line_of(shape), shape) for shape in COMMANDS.values())
    return {line: shape for line, shape in lines if line and line[: len(words)] == words}


def _of_games() -> Iterator[tuple[str, click.Command]]:
    for game in game_classes():
        for title, own in game.cli.load().sections.items() if game.cli else ():
            yield from ((title, command) for command in own)
