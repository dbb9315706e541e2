"""Writes docs/commands.md from the commands themselves: `python -m tests.docs.reference`."""

import inspect
from pathlib import Path

import click

from tracker.cli.lazy_group import help_sections
from tracker.cli.main import tracker

PAGE = Path(__file__).parents[2] / "docs" / "commands.md"
# Options that many commands share are described once, as this command has them.
SHARED = {
    "round": [
        "--json",
        "--by",
        "--dice",
        "--mod",
        "--declare",
        "--await-phrase",
        "--reroll",
        "--reason",
    ],
    "status": ["--at"],
}
INTRODUCTION = """\
# Commands

<!-- Written by `python -m tests.docs.reference`. -->

- `tracker --help` lists the commands of an evening, and `tracker --help-all` every one.
- Pilots and aircraft are named by id, full name, or any unique word or prefix, in any letter \
case, with or without accents. In a sortie, those who fly come first.
- With `--json`, a command prints one JSON value and nothing else on standard output. For a \
writing command it is `{"events": […], "result": {…}}`, with the events as \
[the log](log-format.md) has them.
- The exit status is 0 when done, 1 for a refusal or a failed check, and 2 for wrong usage. A \
refusal is one sentence on standard error, and nothing is written.
- `NO_COLOR` turns colour off.
"""


def leaves(command=tracker, path=()):
    """Every command that can be run, with the words that call it."""
    if not isinstance(command, click.Group) or command.invoke_without_command:
        yield path, command
    # By name, as in the help: the order of defining depends on what was imported first.
    for name, inner in sorted(getattr(command, "commands", {}).items()):
        yield from leaves(inner, (*path, name))


def options(command):
    return [param for param in command.params if isinstance(param, click.Option)]


def table(params):
    context = click.Context(tracker)
    rows = (param.get_help_record(context) for param in params)
    cells = ((f"`{flags}`", words) for flags, words in filter(None, rows))
    lines = ["| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |" for row in cells]
    return ["| Option | Meaning |", "|---|---|", *lines, ""] if lines else []


def entry(path, command, shared):
    usage = command.collect_usage_pieces(click.Context(command))[1:]
    common = [o for o in options(command) if (o.opts, o.help) in [(s.opts, s.help) for s in shared]]
    also = "Takes " + ", ".join(f"`{o.opts[0]}`" for o in common) + "."
    words = inspect.cleandoc(command.help).replace("\b\n", "")
    return [
        f"### `{' '.join(['tracker', *path, *usage])}`",
        "",
        words,
        "",
        *([also, ""] if common else []),
        *table(option for option in options(command) if option not in common),
    ]


def reference():
    shared = [
        option
        for name, flags in SHARED.items()
        for option in options(tracker.commands[name])
        if option.opts[0] in flags
    ]
    lines = [INTRODUCTION, "These options come before the command:", "", *table(options(tracker))]
    lines += ["These are shared by many commands:", "", *table(shared)]
    for title, names in help_sections().items():
        lines += [f"## {title}", ""]
        for name in names:
            for path, command in leaves(tracker.commands[name], (name,)):
                lines += entry(path, command, shared)
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
