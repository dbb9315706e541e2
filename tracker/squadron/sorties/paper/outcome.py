"""What became of the flights of a sortie that was played on paper."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from tracker.core.event import AircraftId, PilotId
from tracker.core.limits import Name, Note
from tracker.squadron.calendar.replacements import Pattern
from tracker.squadron.model.claim import Result, Verdict
from tracker.squadron.pilots.health import Points
from tracker.squadron.sorties.claims import Claimants
from tracker.squadron.sorties.paper.game_rules import Harm

Minutes = Annotated[int, Meta(ge=1, le=24 * 60)]
Fate = Literal["killed", "missing", "captured"]


class _Part(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class RecordedFlight(_Part, frozen=True):
    """An aircraft and those aboard, of whom the first flew it.

    `down` says how it came down, if it did, and it is then lost unless it was `recovered`. Damage
    that was `repaired` since is history only. Without `minutes` it takes the sortie's.
    """

    aircraft: AircraftId
    crew: Annotated[tuple[PilotId, ...], Meta(min_length=1, max_length=20)]
    minutes: Minutes | None = None
    damage: Annotated[tuple[Harm, ...], Meta(max_length=100)] = ()
    repaired: bool = False
    down: Name | None = None
    recovered: bool = False
    # One of the `LOSS_CAUSES`, for the statistics.
    lost_to: Name | None = None


class RecordedCasualty(_Part, frozen=True):
    """What befell someone aboard. A `wound` that has `healed` since is history only."""

    pilot: PilotId
    wound: Points | None = None
    place: Name = "in action"
    healed: bool = False
    bailed_out: bool = False
    fate: Fate | None = None


class Stranger(_Part, frozen=True):
    """An enemy who is on no roster. Its aircraft gets a name that begins with `mark`."""

    side: Name
    mark: Name
    pattern: Pattern


class RecordedClaim(_Part, frozen=True):
    """A claim on an aircraft of the sortie or on a stranger, shared with so many `outsiders`."""

    pilots: Claimants
    victim: AircraftId | Stranger
    result: Result = "destroyed"
    verdict: Verdict = "confirmed"
    outsiders: Annotated[int, Meta(ge=0, le=100)] = 0

    @property
    def brings_down(self) -> bool:
        return self.result == "destroyed" and self.verdict != "denied"


class RecordedRaid(_Part, frozen=True):
    """What became of a raid. `side` is needed unless one camp alone has bombers on the sortie."""

    got_through: bool
    side: Name | None = None


class RecordedRemark(_Part, frozen=True):
    """A pilot's own account."""

    pilot: PilotId
    text: Note
