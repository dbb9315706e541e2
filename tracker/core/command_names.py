"""What a command is called: on its form, on the Undo button and on a line to type."""

import re

from tracker.core.command import COMMANDS, Command


def title_of(shape: type[Command]) -> str:
    """The heading of its form: its `title`, or else the opening clause of its docstring."""
    # In a command that has a field called `title`, this attribute is that field's slot.
    if isinstance(shape.title, str) and shape.title:
        return shape.title
    return re.split(r"[.,:](?:\s|$)", shape.__doc__ or shape.verb.capitalize())[0]


def order_name(verb: str) -> str:
    """What people who never type a command call it. It fits after "Undo" and "Alice orders:"."""
    if verb not in COMMANDS:
        return verb
    return COMMANDS[verb].noun or f"“{title_of(COMMANDS[verb])}”"


def line_of(shape: type[Command]) -> tuple[str, ...]:
    """The words that follow `tracker` on its line. There are none if it cannot be typed."""
    return () if shape.line is None else tuple((shape.line or shape.verb).split())
