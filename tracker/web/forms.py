"""Which commands have a form, what it asks for, and which pages offer it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from tracker.core.command import COMMANDS, Command, Page, commands_in
from tracker.core.command_names import title_of
from tracker.gamelib.hit_location.locating import LocateHit
from tracker.gamelib.hit_location.places import PLACES
from tracker.gamelib.shooting.firing import Shoot
from tracker.squadron.game import GAMES, Game
from tracker.web.fields import Field, can_be_filled_in, fields_of

SHOT_COMMANDS: dict[str, type[Command]] = {"shoot": Shoot, "hit-location": LocateHit}
COVERS = ("cover", "partial_cover")


def has_form(verb: str) -> bool:
    return verb in COMMANDS and COMMANDS[verb].has_form and can_be_filled_in(COMMANDS[verb])


def fields_for(shape: type[Command], start: Mapping[str, Any] | None = None) -> list[Field]:
    """A command's `by` may be left empty, and is then whoever sends the form."""
    return [
        replace(each, required=False) if each.name == "by" else each
        for each in fields_of(shape, start)
    ]


def forms_on(page: Page, game: Game | None = None) -> dict[str, str]:
    """The titles of the forms that a page has buttons for, by verb.

    With a `game`, those of the other games are left out.
    """
    others = (each for each in GAMES.values() if game and each is not game)
    left_out = {shape for each in others for shape in commands_in(each.contents)}
    shown = (shape for shape in COMMANDS.values() if page in shape.shown_on)
    return {shape.verb: title_of(shape) for shape in shown if shape not in left_out}


def shot_fields(verb: str) -> list[Field]:
    fields = fields_of(SHOT_COMMANDS[verb])
    return [replace(f, kind="choice", choices=PLACES) if f.leaf in COVERS else f for f in fields]
