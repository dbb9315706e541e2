"""The click command for a command class that has no parser of its own."""

from functools import cache
from typing import Any

import click

from tracker.cli import digests
from tracker.cli.decorators import giver, rolls, writes
from tracker.cli.parameters import parameter, read_fields, typed_arguments
from tracker.core.command import Command
from tracker.core.command_names import line_of
from tracker.core.state import State


@cache
def derived_command(shape: type[Command]) -> click.Command:
    needs_reason = any(each.name == "reason" and each.required for each in typed_arguments(shape))

    def build(state: State, **typed: Any) -> Command:
        if needs_reason and typed["reason"] is None:
            raise click.UsageError("Missing option '--reason'.")
        return shape(**read_fields(state, shape, typed | {"by": giver().name}))

    # Every command takes --by already, and one that rolls takes --reason.
    shared = ("by", "reason") if shape.purposes else ("by",)
    if "reason" in shape.__struct_fields__:
        # This is how `rolls` learns that the reason is the command's, and not only a re-roll's.
        build.__annotations__["reason"] = str | None
    callback = rolls(build) if shape.purposes else writes(build)
    if shape.verb in digests.DIGESTS:
        callback = digests.full_option(callback)
    for each in reversed([each for each in typed_arguments(shape) if each.name not in shared]):
        callback = parameter(each)(callback)
    return click.command(line_of(shape)[-1], help=shape.__doc__)(callback)
