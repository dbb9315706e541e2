"""Stock flights: each a new pilot in a new aircraft of a catalogue type, in any game."""

from msgspec import Struct

from tracker.core.limits import Name
from tracker.squadron.model.pilot import Profile


class NewFlight(Struct, frozen=True, forbid_unknown_fields=True):
    """A pilot and an aircraft's name. A game's subclass adds the aircraft's figures."""

    profile: Profile
    aircraft: Name
