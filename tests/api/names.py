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
    "Plan": "tracker.games.dogfight.rules.plans:Plan",
    "RepeatedRoll": "tracker.core.reopening:RepeatedRoll",
    "Route": "tracker.games.dogfight.rules.home.route:Route",
    "WarStanding": "tracker.war.model:Standing",
}


def import_of(module, names):
    line = f"from {module} import {', '.join(names)}"
    if len(line) <= WIDTH:
        return line
    return "\n".join([f"from {module} import (", *(f"    {name}," for name in names), ")"])


def source(summary, public):
    """A module that exports these classes by these names. A renamed one is imported by itself."""
    imports = {}
    for name, each in sorted(public.items(), key=lambda pair: pair[0].lower()):
        renamed = name != each.__name__
        spelt = f"{each.__name__} as {name}" if renamed else name
        imports.setdefault((each.__module__, renamed), []).append(spelt)
    lines = [
        f'"""{summary}"""',
        "",
        "# Written by `python -m tests.api.names`.",
        "",
        *(import_of(module, names) for (module, _), names in sorted(imports.items())),
        "",
        "__all__ = [",
        *(f'    "{name}",' for name in sorted(public)),
        "]",
    ]
    return "\n".join(lines) + "\n"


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
