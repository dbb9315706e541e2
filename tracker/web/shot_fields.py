"""The fields of the forms for a ranged attack and for a hit's place."""

from dataclasses import replace

from tracker.core.command import Command
from tracker.gamelib.hit_location.locating import LocateHit
from tracker.gamelib.hit_location.places import PLACES
from tracker.gamelib.shooting.firing import Shoot
from tracker.web.fields import Field, fields_of

SHOT_COMMANDS: dict[str, type[Command]] = {"shoot": Shoot, "hit-location": LocateHit}
COVERS = ("cover", "partial_cover")


def shot_fields(verb: str) -> list[Field]:
    fields = fields_of(SHOT_COMMANDS[verb])
    return [replace(f, kind="choice", choices=PLACES) if f.leaf in COVERS else f for f in fields]
