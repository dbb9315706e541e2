"""What a game reports of its aircraft and its fights, in terms that shared code can read."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

_MOST_BOXES = 151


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
    """Something wrong with an aircraft, the event that did it, and what `repair` calls it.

    Where there can be several of its kind, `defect` says which.
    """

    text: str
    cause: int | None
    repair: str
    defect: int | None = None


class Track(NamedTuple):
    """A row of boxes on a printed sheet, each with its figure. The first `used` are crossed off."""

    label: str
    boxes: Sequence[int | str]
    used: int = 0
    note: str = ""


def countdown(label: str, full: int, left: int, last: int, note: str = "") -> Track:
    """Hit points from `full` down to `last`. Where they are many, each box stands for several."""
    step = next(each for each in (1, 2, 5, 10, 50, 200) if full - last < _MOST_BOXES * each)
    boxes = range(full, last - 1, -step)
    each = f" Each box is {step}." if step > 1 else ""
    return Track(label, boxes, sum(box > left for box in boxes), f"{left} of {full}.{each} {note}")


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
