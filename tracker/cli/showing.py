"""The one way to show a result: as its JSON under --json, and otherwise for people."""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

import click

from tracker.cli import screen

if TYPE_CHECKING:
    from tracker.core.state import State
    from tracker.views.blocks import Block

_ASKED_BY = "tracker.json"

# The prompt of `play` runs many commands under one `meta`, so it notes which of them asked.
json_option = click.option(
    "--json",
    "as_json",
    is_flag=True,
    expose_value=False,
    callback=lambda ctx, _, value: ctx.meta.update({_ASKED_BY: value and ctx}),
    help="Print one JSON value.",
)


def for_a_script() -> bool:
    """Whether --json was given, so that nothing may be asked or printed beside the one value."""
    context = click.get_current_context()
    return context.meta.get(_ASKED_BY) is context


def show_view(
    value: object,
    layout: "Iterable[Block | str] | Callable[[], None]",
    state: "State | None" = None,
) -> None:
    """Print a value, or its layout. A generator or a function is worked out only if needed.

    A string is a paragraph. What only a terminal draws, such as the board, is given as a function.
    With a `state` to look names up in, a next step is a whole line to type.
    """
    if for_a_script():
        _print_json(value() if callable(value) else value)
    elif callable(layout):
        layout()
    else:
        from tracker.cli.terminal import print_layout

        print_layout(layout, state)


def show_result(result: dict[str, object], *sentences: str) -> None:
    """Of a command that changes something, and yet writes no event."""
    show_view({"events": [], "result": result}, sentences)


def _print_json(value: object) -> None:
    from tracker.views.value import json_of

    if isinstance(value, Iterator):
        screen.say_json_list(map(json_of, value))
    else:
        screen.say_json(json_of(value))
