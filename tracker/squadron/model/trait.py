"""What helps or hinders a pilot's rolls wherever they are made: traits, strain and Luck."""

from typing import Literal

from msgspec import Struct

from tracker.core.phrasing import listed, signed, spaced
from tracker.core.rulebook import Rule

TRAIT = Rule("trait", "H", "A pilot's standing modifier to some rolls, for good or for some days.")
STRAIN = Rule("strain", "H", "−1 per full 4 points of strain with which the pilot took off.")

LuckLevel = Literal["none", "lucky", "extraordinary", "ridiculous"]


class Trait(Struct, frozen=True):
    """A modifier to the `rolls` of those purposes. It has worn off on the day `until`.

    One that holds only `once` is gone when the pilot has flown a sortie.
    """

    id: int
    name: str
    modifier: int
    rolls: tuple[str, ...]
    until: str | None = None
    once: bool = False

    def holds_on(self, date: str) -> bool:
        return self.until is None or date < self.until

    @property
    def effect(self) -> str:
        once = " for one sortie" if self.once else ""
        until = f", until {self.until}" if self.until else ""
        return f"{signed(self.modifier)} to {listed(map(spaced, self.rolls))}{once}{until}"

    def __str__(self) -> str:
        return f"{self.name} ({self.effect})"


class Tiredness(Struct, frozen=True):
    """What strain costs a pilot on one sortie."""

    id: int
    sortie: int
    penalty: int
    rolls: tuple[str, ...]


class Leave(Struct):
    """A spell of leave. The pilot is `back` on that day, or not yet."""

    began: str
    back: str | None = None

    def covers(self, date: str) -> bool:
        return self.began <= date and (self.back is None or date < self.back)
