"""What a game reports of its aircraft and its fights, in terms that shared code can read."""

from typing import Literal, NamedTuple

from msgspec import Struct


class Gauge(Struct, frozen=True):
    """One figure of an aircraft, for a glance. With `full`, it can be drawn as a bar.

    A `remark` is there only while something is amiss.
    """

    label: str
    text: str
    alarm: bool = False
    value: int | None = None
    full: int | None = None
    remark: bool = False


class Fault(Struct, frozen=True):
    """Something wrong with an aircraft, the event that did it, and what `repair` calls it."""

    text: str
    cause: int | None
    repair: str


class HitPoints(NamedTuple):
    left: int
    full: int


class EngineReading(NamedTuple):
    state: str
    oil_rounds: int | None


class Gunfire(NamedTuple):
    """What an event shows of an attack on an aircraft. Ground fire has no `shooter`.

    The debrief adds up each "burst" and "hit", and shows an "attack" in its own words.
    """

    kind: Literal["burst", "hit", "attack"]
    shooter: int | None
    target: int
    range: int | None = None
    # What a "hit" cost, in the game's own points.
    injury: int = 0


class Engagement(Struct, frozen=True):
    """Two pilots locked in a fight. The range is in the system's own unit."""

    attacker: int
    defender: int
    range: int | None
    note: str = ""


class Attempt(NamedTuple):
    """Something that was tried in vain, to be told with event `seq`.

    Only the side of `pilot` learns of it, or with None everyone.
    """

    seq: int
    pilot: int | None
    words: str


class WayHome(Struct, frozen=True, kw_only=True):
    """One aircraft's way from the fight to base, in miles, and how far it has `flown`.

    It crosses `hostile` ground, the `sea` and then its `own`. `field` is a nearer airfield.
    `outlook` is what the pilot is doing, with the odds, and is empty once the aircraft is down.
    """

    pilot: int
    hostile: int
    sea: int
    own: int
    field: int
    flown: int
    lost: bool
    where: str
    outlook: str

    @property
    def miles(self) -> int:
        return self.hostile + self.sea + self.own
