"""What a ruling on a table's dice does that no figure holds: the story, traits and strain."""

from collections.abc import Iterator

from msgspec import Struct

from tracker.core.event import Event
from tracker.squadron.calendar.supply import SparesSet
from tracker.squadron.life.interlude import Happened
from tracker.squadron.model.pilot_events import EventsOverturned
from tracker.squadron.pilots.strain import StrainChanged
from tracker.squadron.pilots.survival import PilotAwaited
from tracker.squadron.pilots.traits import TraitGained, TraitLost


class Retelling(Struct, frozen=True, forbid_unknown_fields=True):
    """Another row came up `instead` of the happening `told`, which was about that `pilot`."""

    told: int
    pilot: int | None
    instead: Happened
    lost: tuple[TraitLost, ...] = ()
    gained: tuple[TraitGained, ...] = ()
    strain: tuple[StrainChanged, ...] = ()
    spares: tuple[SparesSet, ...] = ()
    awaited: tuple[PilotAwaited, ...] = ()

    def events(self, cause: int) -> Iterator[Event]:
        yield EventsOverturned((self.told,), (self.pilot,) if self.pilot else (), cause)
        yield from (self.instead, *self.lost, *self.gained, *self.strain)
        yield from (*self.spares, *self.awaited)
