"""The parameters that the audit commands share: event numbers, checkpoints and extra dice."""

import re
from collections.abc import Callable
from typing import Any

import click


class _EventNumber(click.ParamType[int]):
    name = "seq"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        if not (match := re.fullmatch(r"#?([1-9][0-9]{0,14})", str(value).strip())):
            self.fail(f"{value!r} is not an event's number, such as 41.", param, ctx)
        return int(match[1])


EVENT_NUMBER = _EventNumber()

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


def seq_argument(
    name: str = "seq", *, required: bool = True
) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    return click.argument(name, type=EVENT_NUMBER, required=required)
