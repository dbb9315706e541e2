"""The one way to show a result: as its JSON under --json, and otherwise for people."""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any

import click

from tracker.cli import screen

if TYPE_CHECKING:
    from tracker.core.state import State
    from tracker.views.blocks import Block


Callback = Callable[..., Any]
Decorator = Callable[[Callback], Callback]


def shared_option(*names: str, **settings: Any) -> Decorator:
    """An option of many commands. It is not passed to their functions: `shared_value` reads it."""

    def keep(ctx: click.Context, param: click.Parameter, value: object) -> None:
        ctx.meta[f"tracker.{param.name}"] = value

    return click.option(*names, expose_value=False, callback=keep, **settings)


def shared_value(name: str, default: Any = None) -> Any:
    """What the running command was given for a `shared_option`."""
    return click.get_current_context().meta.get(f"tracker.{name}", default)


json_option = shared_option("--json", is_flag=True, help="Print one JSON value.")


def for_a_script() -> bool:
    """Whether --json was given, so that nothing may be asked or printed beside the one value."""
    return bool(shared_value("json"))


def can_ask() -> bool:
    """Whether somebody is at the terminal, to answer a question."""
    return screen.is_interactive() and not for_a_script()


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
