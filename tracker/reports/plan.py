"""An aircraft from above, with what was done to it. The nose points up the page."""

from dataclasses import dataclass, field
from math import sqrt
from typing import Literal, NamedTuple

from tracker.squadron.model.sortie import Flight
from tracker.squadron.readings import Gauge

Part = Literal["body", "wing", "canopy", "vitals", "engine", "tail", "tank", "radio", "gun"]
XY = tuple[float, float]

# The starboard half of each wing, from the leading root round to the trailing root.
_WINGS = {
    "elliptical": "M0 44C40 44 78 48 92 60Q97 66 88 72C66 85 34 88 12 86Q7 88 0 98",
    "square": "M0 46L89 56Q93 57 93 62L92 70Q92 73 88 73L12 85Q7 87 0 93",
    "rounded": "M0 44L28 45L84 54Q95 57 95 64Q95 71 84 73L28 85L12 86Q7 88 0 95",
}
_WING_OF = {
    "spitfire": "elliptical",
    "p-47": "elliptical",
    "he 111": "elliptical",
    "bf 109e": "square",
    "bf 110": "square",
    "p-51": "square",
    "f4f": "square",
    "fw 190": "square",
    "ju 87": "square",
}
_TAIL = "M0 133L26 140Q33 143 32 148Q31 153 24 153L5 154L0 149"
_SINGLE = "M0 6Q4 9 5 16Q8 22 8 40L8 80Q7 115 2 152L0 162"
_GLAZED = "M0 10Q8 12 8 32L8 84Q7 118 2 152L0 162"
_DELTA = "M0 40L14 62L72 126L74 142L14 138L12 152H0"
_DART = "M0 4Q7 30 9 70L10 156H0"
_SPOTS: dict[Part, XY] = {
    "canopy": (0, 69),
    "tail": (19, 146),
    "tank": (0, 48),
    "radio": (0, 98),
    "gun": (-52, 55),
    "body": (0, 108),
    "vitals": (0, 34),
    "wing": (50, 66),
}
# Successive multiples of these spread points evenly, with no two alike.
_ALONG, _ACROSS = (sqrt(5) - 1) / 2, sqrt(2) - 1


class Strike(NamedTuple):
    """A hit as it is drawn on the plan.

    `size` is 0 for a hit that did not get through, and 2 for a heavy one.
    """

    part: Part
    seq: int
    words: str
    size: int = 1


class Flaw(NamedTuple):
    """A fault as it is drawn on the plan. `engine` says which, for a flaw of an engine."""

    words: str
    seq: int | None
    part: Part = "body"
    engine: int = 0


@dataclass
class Plan:
    """One with no `engines` is drawn as a jet."""

    flight: Flight
    type: str
    gauges: list[Gauge]
    flaws: list[Flaw]
    strikes: list[Strike] = field(default_factory=list)
    engines: int = 1

    @property
    def outline(self) -> list[str]:
        """The starboard half's shapes, from the lowest up."""
        if not self.engines:
            return [_DELTA, _DART]
        shapes = (shape for name, shape in _WING_OF.items() if name in self.type.lower())
        wing = _WINGS[next(shapes, "rounded")]
        return [wing, _TAIL, _SINGLE if self.engines % 2 else _GLAZED]

    @property
    def nacelles(self) -> list[float]:
        """How far each engine is from the centre line, from port to starboard."""
        pairs = self.engines // 2
        out = [26 + index * min(24, 56 / pairs) for index in range(pairs)]
        return [*(-x for x in reversed(out)), *[0] * (self.engines % 2), *out]

    @property
    def canopy(self) -> XY:
        return _SPOTS["canopy"] if self.engines % 2 else (0, 30 if self.engines else 46)

    @property
    def holes(self) -> list[tuple[XY, Strike]]:
        """The log holds only the part that was hit, so the spot within it is the draughtsman's."""
        found = []
        for index, strike in enumerate(self.strikes, self.flight.aircraft):
            along, across = index * _ALONG % 1, index * _ACROSS % 1 * 2 - 1
            if strike.part == "wing":
                x, y = (18 + 62 * along) * (1 if index % 2 else -1), 64 + across * (13 - 8 * along)
            elif strike.part in ("canopy", "vitals"):
                centre = self.canopy if strike.part == "canopy" else (0, self.canopy[1] / 2 + 8)
                x, y = 3 * across, centre[1] + 14 * along - 7
            else:
                x, y = across * (6 - 4 * along), 82 + 62 * along
            found.append(((round(x, 1), round(y, 1)), strike))
        return found

    @property
    def callouts(self) -> list[tuple[XY, XY]]:
        """For each flaw, the spot and where its number stands clear of the aircraft."""
        spots: list[XY] = []
        for x, y in map(self._spot, self.flaws):
            # A second flaw of one part goes to the other side, so that the two lines part.
            spots.append(
                (-x, y) if spots.count((x, y)) > spots.count((-x, y)) and y > 40 else (x, y)
            )
        free = [(x, y) for x in (48, -48, 68, -68, 88, -88) for y in (14, 104, 128)]
        free = free if self.engines else [(x, y - 14) for x, y in free if y < 110 and abs(x) > 50]
        found = []
        for x, y in spots[: len(free)]:
            nearest = min(free, key=lambda at: (at[0] - x) ** 2 + (at[1] - y) ** 2)
            free.remove(nearest)
            found.append(((x, y), (float(nearest[0]), float(nearest[1]))))
        return found

    def _spot(self, flaw: Flaw) -> XY:
        if flaw.part == "engine":
            x = self.nacelles[min(flaw.engine, self.engines - 1)]
            return x, 38 if x else 24
        return self.canopy if flaw.part == "canopy" else _SPOTS[flaw.part]
