"""An aircraft type's figures, and reading them from a catalogue."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from tracker.core.dice.notation import parse_notation
from tracker.core.errors import Refused
from tracker.core.limits import Name, OptionalName, converted
from tracker.core.phrasing import listed
from tracker.squadron.aircraft.type_names import earliest_mark, one_family, type_titles, types_meant
from tracker.squadron.game import Catalogue

Rating = Annotated[int, Meta(ge=-20, le=20)]
Level = Annotated[int, Meta(ge=0, le=100)]
Count = Annotated[int, Meta(ge=1, le=20)]
Yards = Annotated[int, Meta(ge=1, le=100_000)]
Location = Literal["body", "wing", "canopy", "vitals"]


class Weapon(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    damage: Name
    wounding: Literal["pi", "pi+", "pi++"]
    acc: Level
    half_damage: Yards
    max_range: Yards
    rof: Annotated[int, Meta(ge=1, le=200)]
    rcl: Count
    follow_up: Name | None = None


class Battery(Struct, frozen=True, forbid_unknown_fields=True):
    """Like guns in one place. Without a `station` they are fixed, and the pilot fires them.

    `seat` is the place in the crew of the station's gunner, with the pilot as 1.
    """

    weapon: Weapon
    count: Count
    rounds: Annotated[int, Meta(ge=0, le=100_000)]
    place: Literal["body", "wing"] = "body"
    station: Name | None = None
    seat: Count = 1


class Design(Struct, frozen=True, forbid_unknown_fields=True):
    """Speed is in mph and accel in mph per second. `camouflage` is the paint's rating, or 0."""

    title: Name
    hp: Annotated[int, Meta(ge=1, le=10_000)]
    speed: Annotated[int, Meta(ge=20, le=10_000)]
    accel: Level
    nation: OptionalName = ""
    role: Literal["fighter", "bomber"] = "fighter"
    dr: Annotated[int, Meta(ge=0, le=1_000)] = 3
    ht: Annotated[int, Meta(ge=1, le=40)] = 10
    handling: Rating = 2
    stability: Level = 3
    size: Rating = 5
    engines: Count = 1
    crew: Count = 1
    view: Rating = 0
    camouflage: Level = 0
    sights: Level = 1
    seat_armour: tuple[Annotated[int, Meta(ge=1, le=6)], ...] = (3, 4)
    guns: Annotated[tuple[Battery, ...], Meta(max_length=30)] = ()

    @property
    def barrels(self) -> list[Battery]:
        """Each single gun's battery. A gun's number is its index here."""
        return [battery for battery in self.guns for _ in range(battery.count)]

    def check(self) -> None:
        for battery in self.guns:
            parse_notation(battery.weapon.damage)
            parse_notation(battery.weapon.follow_up or "1d")
            if battery.seat > self.crew:
                raise Refused(f"A gun is in seat {battery.seat}, but the crew is {self.crew}.")


def type_called(book: Catalogue, text: str) -> str:
    """A catalogue type's key, from its name as people write it. Without a mark, it is the first."""
    types = type_titles(book)
    matches = types_meant(text, types)
    if one_family(matches):
        return earliest_mark(matches)
    if matches:
        raise Refused(f"The type {text!r} could be {listed(matches, 'or')}: type more of it.")
    raise Refused(f"There is no aircraft type {text!r}: choose from {listed(types)}.")


def design_from(book: Catalogue, type: str, settings: Mapping[str, str] | None = None) -> Design:
    """A type's figures, with the GM's `settings` over them."""
    key = type_called(book, type)
    figures = {"title": key, **book["type"][key]}
    if isinstance(guns := figures.get("guns", []), list):
        figures["guns"] = [_with_weapon(book, key, battery) for battery in guns]
    for name, value in (settings or {}).items():
        figures[_figure_called(name)] = _setting(_figure_called(name), value)
    design = converted(figures, Design, f"The type {key}")
    design.check()
    return design


def _with_weapon(book: Catalogue, type: str, battery: Any) -> Any:
    if not isinstance(battery, dict) or not isinstance(key := battery.get("weapon"), str):
        return battery
    if key not in book.get("gun", {}):
        known = listed(book.get("gun", {}))
        raise Refused(f"The type {type} has the unknown gun {key!r}: choose from {known}.")
    return {**battery, "weapon": {"name": key, **book["gun"][key]}}


def _figure_called(name: str) -> str:
    figure = name.lower().replace("-", "_")
    if figure not in Design.__struct_fields__:
        known = listed(each.replace("_", "-") for each in Design.__struct_fields__)
        raise Refused(f"An aircraft has no figure {name!r}: choose from {known}.")
    return figure


def _setting(figure: str, value: str) -> object:
    if figure == "guns" and value != "none":
        raise Refused("Guns are set in a catalogue file; here they can only be guns=none.")
    if figure in ("seat_armour", "guns"):
        return [] if value in ("", "none") else [each.strip() for each in value.split(",")]
    return value if figure in ("title", "nation") else value.replace("−", "-").removeprefix("+")
