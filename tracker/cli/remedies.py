"""Refusals and notices in the terminal's words: each remedy as a line or an option to type."""

import re

from tracker.cli.lines import bare_line, command_line, quoted
from tracker.core.command import Run
from tracker.core.remedy import Action, ActionName, Advice, Amend, Draft, Give, Omit, Remedy
from tracker.core.state import State

ACTION_LINES: dict[ActionName, str] = {
    "verify": "verify",
    "rebuild": "rebuild",
    "backup": "backup",
    "salvage": "salvage",
    "reveal": "dice reveal",
    "status": "status",
    "log": "log",
    "pilots": "pilot list",
    "aircraft": "aircraft list",
    "disputes": "dispute list",
    "honours": "honours list",
    "house-rules": "house show",
    "private-notes": "note list --private",
    "modifiers": "shoot --list",
    "figures": "correct",
}
_OPTION_NAMES = {"outcome": "result", "mods": "mod"}


def in_terminal_words(sentence: str, state: State | None = None) -> str:
    """Without a `state` to look names up in, a command is shown without its arguments."""
    if not isinstance(sentence, Advice):
        return sentence
    return sentence.worded(lambda remedy: _words(remedy, state))


def _words(remedy: Remedy, state: State | None) -> str:
    match remedy:
        case Run() | Action():
            return f"{remedy.words} with `{line_for(remedy, state)}`"
        case Amend(owner, name, figure, value, sortie):
            who = name if re.fullmatch(r"[\w -]+", name) else owner
            when = f" --sortie {sortie}" if sortie else ""
            return f"add {quoted(f'{who}.{figure}={value}')}{when}"
        case Give():
            options = map(option_text, (remedy, *remedy.besides))
            return remedy.words.replace("{}", (" " if remedy.value else " and ").join(options))
        case Omit(argument, words):
            return words.replace("{}", option_text(Give(argument)))
    return str(remedy)


def line_for(step: Run | Action, state: State | None) -> str:
    if isinstance(step, Action):
        return f"tracker {ACTION_LINES[step.name]}" + (f" {step.about}" if step.about else "")
    if state is None or step.command == Draft(step.command.verb):
        return bare_line(step.command.verb)
    return command_line(state, step.command)


def option_text(given: Give) -> str:
    """An argument as an option to type, with its value if it has one."""
    if given.setting:
        return f"--set {quoted(f'{given.argument}={given.value}')}"
    name = _OPTION_NAMES.get(given.argument, given.argument).replace("_", "-")
    if isinstance(given.value, str):
        return f"--{name} {quoted(given.value)}"
    return f"--no-{name}" if given.value is False else f"--{name}"
