"""A theatre: the sides, map, missions and endings of one war.

Things are referred to by name, positions are in miles, and dates are ISO text. The comment that
opens britain-1940.toml lists the keys for a GM.
"""

import math
from typing import Annotated, Literal

from msgspec import Meta, Struct

from tracker.core.limits import Name, OptionalName
from tracker.squadron.model.sortie import Visibility
from tracker.squadron.model.table import RollTables
from tracker.squadron.pilots.quality import Quality

Date = Annotated[str, Meta(max_length=10)]
Text = Annotated[str, Meta(max_length=2_000, pattern=r"^[^\x00-\x08\x0b-\x1f\x7f-\x9f]*\Z")]
LARGEST_FORCE = 12
Few = Annotated[int, Meta(ge=1, le=LARGEST_FORCE)]
Count = Annotated[int, Meta(ge=0, le=1_000)]
Points = Annotated[int, Meta(ge=-10_000, le=10_000)]
Feet = Annotated[int, Meta(ge=50, le=100_000)]
Hour = Annotated[int, Meta(ge=0, le=23)]
Days = Annotated[int, Meta(ge=0, le=365)]
Miles = Annotated[int, Meta(ge=0, le=2_000)]
Flak = Annotated[int, Meta(ge=0, le=3)]
Coordinate = Annotated[int, Meta(ge=-20_000, le=20_000)]
Position = tuple[Coordinate, Coordinate]
# A table is rolled on one die, which has at most 256 faces.
Weight = Annotated[int, Meta(ge=1, le=20)]
ROWS = 12
Names = Annotated[tuple[Name, ...], Meta(max_length=400)]

Objective = Literal["stop-raid", "cover-raid", "win-fight", "hold", "survive"]
# For the objectives that are about a raid: whose target it bombs.
RAIDED: dict[Objective, str] = {"stop-raid": "home", "cover-raid": "enemy"}
Result = Literal["victory", "draw", "defeat"]
Ground = Literal["home", "enemy", "sea"]


class Table(Struct, frozen=True, forbid_unknown_fields=True):
    """A table of a theatre's file."""


class Award(Table, frozen=True):
    title: Name
    victories: Count = 0
    sorties: Count = 0


class Side(Table, frozen=True):
    """One side of a theatre.

    `ranks` are listed from the lowest up. Without names or a `mark` of its own, it has those of its
    `nation`.
    """

    name: Name
    nation: OptionalName = ""
    mark: OptionalName = ""
    given: Names = ()
    surnames: Names = ()
    ranks: Annotated[tuple[Name, ...], Meta(max_length=ROWS)] = ()
    awards: Annotated[tuple[Award, ...], Meta(max_length=ROWS)] = ()


class Squadron(Table, frozen=True):
    """The players' own unit. Its spares are all the replacements that it will ever get."""

    name: Name
    base: Name
    type: Name
    pilots: dict[Quality, Annotated[int, Meta(ge=0, le=25)]]
    aircraft: Annotated[int, Meta(ge=1, le=100)]
    spare_pilots: Count = 20
    spare_aircraft: Count = 30
    recruits: Quality = "regular"
    sections: Annotated[tuple[Name, ...], Meta(max_length=ROWS)] = ()


class Forms(Table, frozen=True):
    """What the paperwork is called."""

    report: Name = "Combat Report"
    number: Name = "Form F"
    book: Name = "Operations Record Book"


class Land(Table, frozen=True):
    """A shape on the map. It has no part in the rules."""

    outline: Annotated[tuple[Position, ...], Meta(min_length=3, max_length=200)]
    held_by: Literal["home", "enemy", "nobody"] = "nobody"


class Place(Table, frozen=True):
    """A place on the theatre's map.

    `at` is in miles east and north of any fixed point. `distance` is from the squadron's base.
    `sea` is how many miles of the way back from hostile ground are over water.
    """

    name: Name
    at: Position
    over: Ground = "home"
    distance: Miles | None = None
    sea: Miles | None = None
    flak: Flak = 0


class Target(Table, frozen=True):
    """Something that can be bombed.

    It is out of action while its damage is `withstands` or more. Its effect reaches the places that
    it `covers`, or all places if it names none.
    """

    name: Name
    place: Name
    kind: Literal["radar", "airfield", "supply", "other"] = "other"
    side: Literal["home", "enemy"] = "home"
    covers: Names = ()
    withstands: Few = 1
    mend_days: Annotated[int, Meta(ge=1, le=365)] = 5

    def reaches(self, place: str) -> bool:
        return not self.covers or place in self.covers


class Unit(Table, frozen=True):
    """An enemy or allied unit. Missions ask for a `role`. It gets `weekly` new aircraft."""

    name: Name
    role: Name
    type: Name
    strength: Annotated[int, Meta(ge=1, le=1_000)]
    side: Literal["enemy", "allies"] = "enemy"
    quality: Quality = "regular"
    leader: OptionalName = ""
    weekly: Count = 0
    arrives: Date = ""


class Arrival(Table, frozen=True):
    """A new type for a unit, or the squadron. Without `exchange` it comes only as replacements."""

    date: Date
    unit: Name
    type: Name
    exchange: bool = False


Roles = Annotated[dict[Name, Few], Meta(max_length=4)]


class Duty(Table, frozen=True):
    """A row of a mission table. `at` names targets or places, and the forces are by role."""

    name: Name
    objective: Objective
    at: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=50)]
    enemy: Roles
    duty: Name = "Patrol"
    weight: Weight = 1
    ours: Few = 3
    allies: Roles = {}
    height: tuple[Feet, Feet] = (10_000, 20_000)
    hours: tuple[Hour, Hour] = (7, 17)
    points: Annotated[int, Meta(ge=0, le=100)] = 2


class News(Table, frozen=True):
    """Something that the wider war may bring: `damage` to targets and `losses` to units."""

    text: Text
    points: Points = 0
    damage: Annotated[dict[Name, Few], Meta(max_length=ROWS)] = {}
    losses: Annotated[dict[Name, Count], Meta(max_length=ROWS)] = {}


class Phase(Table, frozen=True):
    """A period of the war. `days` are the fewest and the most from one mission to the next."""

    name: Name
    begins: Date
    missions: Annotated[tuple[Duty, ...], Meta(min_length=1, max_length=ROWS)]
    text: Text = ""
    days: tuple[Days, Days] = (2, 4)
    weather: Annotated[dict[Name, Weight], Meta(min_length=1, max_length=ROWS)] | None = None
    news: Annotated[tuple[News, ...], Meta(max_length=50)] = ()


class Ending(Table, frozen=True):
    """One way in which the war can end, which comes when all its conditions hold.

    `enemy_at_most` is a percentage of the enemy's full strength.
    """

    result: Result
    title: Name
    text: Text = ""
    after: Date = ""
    score_at_least: Points | None = None
    score_at_most: Points | None = None
    enemy_at_most: Annotated[int, Meta(ge=0, le=100)] | None = None
    squadron_at_most: Count | None = None
    out_of_action: Names = ()


class Theatre(Table, frozen=True):
    """The first of the `endings` whose conditions hold ends the war. The last has only a date."""

    title: Name
    home: Side
    enemy: Side
    squadron: Squadron
    places: Annotated[tuple[Place, ...], Meta(min_length=1, max_length=100)]
    units: Annotated[tuple[Unit, ...], Meta(min_length=1, max_length=50)]
    phases: Annotated[tuple[Phase, ...], Meta(min_length=1, max_length=24)]
    endings: Annotated[tuple[Ending, ...], Meta(min_length=1, max_length=24)]
    summary: Text = ""
    allies: Side | None = None
    enemy_base: Position | None = None
    forms: Forms = Forms()
    intelligence: Annotated[int, Meta(ge=3, le=18)] = 11
    house: Annotated[dict[Name, int | bool], Meta(max_length=50)] = {}
    lands: Annotated[tuple[Land, ...], Meta(max_length=50)] = ()
    targets: Annotated[tuple[Target, ...], Meta(max_length=100)] = ()
    arrivals: Annotated[tuple[Arrival, ...], Meta(max_length=50)] = ()
    visibility: Annotated[dict[Name, Visibility], Meta(max_length=50)] = {}
    tables: RollTables = {}

    @property
    def first_day(self) -> str:
        return self.phases[0].begins

    @property
    def last_day(self) -> str:
        return self.endings[-1].after

    @property
    def goal(self) -> int | None:
        """The least score that wins the war, if any does."""
        scores = (each.score_at_least for each in self.endings if each.result == "victory")
        return min((score for score in scores if score is not None), default=None)

    @property
    def types(self) -> list[str]:
        """Every aircraft type that it names."""
        users: list[Squadron | Unit | Arrival] = [self.squadron, *self.units, *self.arrivals]
        return list(dict.fromkeys(each.type for each in users))

    def phase_on(self, date: str) -> Phase:
        return [self.phases[0], *(each for each in self.phases if each.begins <= date)][-1]

    def place(self, name: str) -> Place:
        return next(each for each in self.places if each.name == name)

    def target(self, name: str) -> Target | None:
        return next((each for each in self.targets if each.name == name), None)

    def unit(self, name: str) -> Unit:
        return next(each for each in self.units if each.name == name)

    def side_of(self, unit: Unit) -> Side:
        return self.allies if unit.side == "allies" and self.allies else self.enemy

    def distance_to(self, place: Place) -> int:
        """In miles, as the crow flies unless the place gives its own."""
        if place.distance is not None:
            return place.distance
        return _miles_between(place.at, self.place(self.squadron.base).at)

    def enemy_distance_to(self, place: Place) -> int | None:
        return self.enemy_base and _miles_between(place.at, self.enemy_base)


def _miles_between(here: Position, there: Position) -> int:
    return math.isqrt((here[0] - there[0]) ** 2 + (here[1] - there[1]) ** 2)
