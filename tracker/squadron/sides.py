"""Saying whose campaign it is, and keeping to one spelling of each side."""

from collections.abc import Mapping
from functools import cache
from typing import Any, Literal, get_origin

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from tracker.core.command import Command, Events
from tracker.core.dice.rolling import Dice
from tracker.core.limits import Name
from tracker.core.state import State
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sides import OwnSideSet, Sides, own_side, side_called
from tracker.squadron.pilots.profiles import ChangePilot

# The names that the log's format gives to a field that holds a side, or several.
_SIDE_FIELDS = ("side", "radar", "allies")


class SetOwnSide(Command, frozen=True):
    """Say whose campaign it is. Its flights are then the home side of every sortie."""

    verb = "house side"
    title = "Whose campaign it is"
    noun = "choice of own side"
    button = "Save"
    hint = "This side is at home in every sortie, and the reports tell its story."
    conduct = "ground"

    side: Name

    @classmethod
    def prefilled(cls, state: State, settled: Mapping[str, Any]) -> Mapping[str, Any]:
        return {"side": own_side(state)}

    def decide(self, state: State, dice: Dice) -> Events:
        if self.side != state.get(Sides).own:
            yield OwnSideSet(self.side)


def with_known_sides(state: State, command: Command) -> tuple[Command, list[str]]:
    """The command with each side in the campaign's spelling, and a notice of each change.

    This is done before a command is recorded, so a log's commands are judged as they stand.
    """
    if _moves_a_whole_side(state, command):
        return command, []
    taken: dict[str, str] = {}

    def respelt(value: Any, *, is_side: bool = False) -> Any:
        if isinstance(value, str) and is_side and value:
            return taken.setdefault(value, side_called(state, value))
        if isinstance(value, tuple):
            return tuple(respelt(each, is_side=is_side) for each in value)
        if isinstance(value, Struct):
            fields, sides = asdict(value).items(), _side_fields(type(value))
            return replace(value, **{k: respelt(v, is_side=k in sides) for k, v in fields})
        return value

    known: Command = respelt(command)
    notices = [f"The side {a} is taken to be {b}." for a, b in taken.items() if a != b]
    return known if notices else command, notices


@cache
def _side_fields(shape: type[Struct]) -> set[str]:
    """A field with fixed choices, such as "home" and "enemy", holds no side's name."""
    named = (each for each in msgspec.structs.fields(shape) if each.name in _SIDE_FIELDS)
    return {each.name for each in named if get_origin(each.type) is not Literal}


def _moves_a_whole_side(state: State, command: Command) -> bool:
    """The only member of a side may mend its spelling."""
    if not isinstance(command, ChangePilot):
        return False
    pilot = state.get(Pilot, command.pilot)
    alone = state.get(Sides).members.get(pilot.side) == 1
    return alone and side_called(state, command.profile.side) == pilot.side
