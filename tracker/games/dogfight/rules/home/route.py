"""The way from the fight to base, and how far along it an aircraft is."""

from math import ceil
from typing import Literal

from msgspec import Struct

from tracker.squadron.model.sortie import Briefing, Camp, Ground, opposing

USUAL_MILES = 30
LEG_MILES = 30
# On a long way the legs grow longer, and not more.
MOST_LEGS = 4

Pace = Literal["race", "nurse"]


class Course(Struct, frozen=True, forbid_unknown_fields=True):
    """Full or half throttle, to base or to the nearer field."""

    pace: Pace
    divert: bool = False


class Route(Struct, frozen=True, forbid_unknown_fields=True):
    """So many miles of `hostile` ground, then of `sea`, then of the camp's `own` ground."""

    hostile: int
    sea: int
    own: int

    @property
    def miles(self) -> int:
        return self.hostile + self.sea + self.own

    @property
    def field(self) -> int:
        """The miles to the nearer field: at the edge of friendly ground, or else halfway."""
        return self.hostile + self.sea or (self.own + 1) // 2

    def leg(self, halvings: int) -> int:
        """The miles that one leg covers, with the speed halved so many times."""
        at_full_speed = max(LEG_MILES, ceil(self.miles / MOST_LEGS))
        return ceil(at_full_speed / (1 << halvings))

    def ground_at(self, flown: int, camp: Camp) -> Ground:
        if flown < self.hostile:
            return opposing(camp)
        return "sea" if flown < self.hostile + self.sea else camp


class Journey(Struct, omit_defaults=True):
    """One aircraft's way home. `id` is the event that began it."""

    id: int
    route: Route
    flown: int = 0
    legs: int = 0
    diverted: bool = False
    landed: bool = False

    @property
    def miles_left(self) -> int:
        return (self.route.field if self.diverted else self.route.miles) - self.flown


def route_home(briefing: Briefing, camp: Camp) -> Route:
    """Unless the fight is over its own ground, a camp's ground is the last quarter of the way."""
    miles = USUAL_MILES if briefing.distance is None else briefing.distance
    if camp == "enemy" and briefing.enemy_distance is not None:
        miles = briefing.enemy_distance
    if briefing.over == camp:
        return Route(0, 0, miles)
    own = miles // 4
    exposed = miles - own
    if briefing.over == "sea":
        return Route(0, exposed, own)
    sea = miles // 2 if briefing.sea is None else min(briefing.sea, exposed)
    return Route(exposed - sea, sea, own)
