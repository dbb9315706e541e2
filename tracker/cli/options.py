"""The options and kinds of value that several commands take."""

import re
from collections.abc import Iterable
from typing import Any

import click
from click.core import ParameterSource

from tracker.cli import screen
from tracker.cli.showing import Callback, Decorator, for_a_script
from tracker.core.errors import Refused
from tracker.core.state import State
from tracker.squadron.game import GAMES, default_game
from tracker.squadron.secrecy import existing_side

# The values of an option that can be repeated.
Texts = tuple[str, ...]


class NameIn(click.Choice[str]):
    """A choice among the names in a registry.

    It reads the names each time, since the games that are installed can add to them.
    """

    case_sensitive = True

    def __init__(self, names: Iterable[str]) -> None:
        self._names = names

    @property
    def choices(self) -> tuple[str, ...]:  # type: ignore[override]
        return tuple(self._names)


class _EventNumber(click.ParamType[int]):
    name = "seq"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        if not (match := re.fullmatch(r"#?([1-9][0-9]{0,14})", str(value).strip())):
            self.fail(f"{value!r} is not an event's number, such as 41.", param, ctx)
        return int(match[1])


EVENT_NUMBER = _EventNumber()

at_option = click.option(
    "--at", type=click.IntRange(1), metavar="SEQ", help="As things stood after this event."
)
reason_option = click.option(
    "--reason", metavar="TEXT", help="Why, for the log: for an override or a re-roll."
)
side_option = click.option("--side", help="Only this side.")
all_option = click.option(
    "--all", "everyone", is_flag=True, help="Leave nothing out, as with --json."
)
system_option = click.option(
    "--system", type=NameIn(GAMES), default=default_game().name, help="The rules it flies by."
)
figures_option = click.option(
    "--set",
    "figures",
    multiple=True,
    metavar="FIGURE=VALUE",
    help="Change a figure: hp, dr, ht, handling, stability, size, speed, accel and so on.",
)

extra_option = click.option(
    "--extra",
    multiple=True,
    metavar="WHO.PURPOSE=9",
    help="Dice for a roll that the change calls for, and that was never made.",
)
checkpoint_option = click.option(
    "--checkpoint",
    "checkpoints",
    multiple=True,
    metavar="SEQ:HASH",
    help="A checkpoint that you were given. Repeat it for several.",
)


def together(*options: Decorator) -> Decorator:
    """Several options as one decorator, in this order."""

    def decorate(callback: Callback) -> Callback:
        for option in reversed(options):
            callback = option(callback)
        return callback

    return decorate


def side_meant(state: State, side: str | None) -> str | None:
    """The campaign's spelling of a side. An unknown one is refused, with the sides that there are.

    A script may ask before a side has anyone, so it gets its empty list, and only a notice.
    """
    try:
        return existing_side(state, side)
    except Refused as refusal:
        if not for_a_script():
            raise
        screen.notice(str(refusal))
        return side


def was_typed(option: str) -> bool:
    """Whether an option that has a default was given."""
    return click.get_current_context().get_parameter_source(option) != ParameterSource.DEFAULT
