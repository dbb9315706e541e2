"""Writes tracker/api/commands.py and events.py: `python -m tests.api.names`."""

from pathlib import Path

import tracker
from tracker.core.command import COMMANDS
from tracker.core.event import EVENTS
from tracker.core.registry import Lazy

FOLDER = Path(tracker.__file__).parent / "api"
WIDTH = 100
# What events hold, and `tracker.api` itself does not export.
VALUES = {
    "Course": "tracker.games.dogfight.rules.home.route:Course",
    "Kept": "tracker.core.undo:Kept",
    "Modifier": "tracker.core.dice.roll:Modifier",
    "Moment": "tracker.core.campaign_info:Moment",
    "Plan": "tracker.games.dogfight.rules.standing.plans:Plan",
    "RepeatedRoll": "tracker.core.reopening:RepeatedRoll",
    "Route": "tracker.games.dogfight.rules.home.route:Route",
    "WarStanding": "tracker.war.model:Standing",
}


def import_of(each, name):
    line = f"from {each.__module__} import {each.__name__} as {name}"
    if len(line) <= WIDTH:
        return line
    return f"from {each.__module__} import (\n    {each.__name__} as {name},\n)"


def source(summary, public):
    """A module that exports these classes by these names.

    Type checkers take `import Fire as Fire` for an export, and another name only if it is assigned.
    """
    imports, renamed = [], []
    for name in sorted(public, key=lambda n: (public[n].__module__, public[n].__name__.lower())):
        if name == public[name].__name__:
            imports.append(import_of(public[name], name))
        else:
            imports.append(import_of(public[name], f"_{name}"))
            renamed += ["", f"{name} = _{name}"]
    heading = [f'"""{summary}"""', "", "# Written by `python -m tests.api.names`.", ""]
    return "\n".join([*heading, *imports, *renamed]) + "\n"


def sources():
    """What each of the two files should hold."""
    return {
        FOLDER / "commands.py": source(
            "Every command that a campaign executes. Its `verb` is its name in the log.",
            {each.__name__: each for each in COMMANDS.values()},
        ),
        FOLDER / "events.py": source(
            "Every event, under its `type` in the log, and the values that only events hold.",
            {**EVENTS, **{name: Lazy(where).load() for name, where in VALUES.items()}},
        ),
    }


if __name__ == "__main__":
    for path, text in sources().items():
        path.write_text(text, encoding="utf-8", newline="\n")
