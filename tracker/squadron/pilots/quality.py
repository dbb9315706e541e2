"""How good a pilot is whom nobody has prepared (H)."""

from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from tracker.core.errors import Refused
from tracker.core.names import plain
from tracker.core.phrasing import listed
from tracker.squadron.model.pilot import Profile

Quality = Literal["green", "regular", "veteran", "ace"]


class _Skills(NamedTuple):
    piloting: int
    tactics: int
    gunner: int
    per: int


# From worst to best. A regular has the skills of any new pilot. The steps are small, since one
# point of Piloting about halves an opponent's victories.
_SKILLS: dict[Quality, _Skills] = {
    "green": _Skills(piloting=11, tactics=11, gunner=11, per=10),
    "regular": _Skills(piloting=12, tactics=12, gunner=12, per=11),
    "veteran": _Skills(piloting=13, tactics=12, gunner=12, per=12),
    "ace": _Skills(piloting=13, tactics=14, gunner=14, per=13),
}
QUALITIES = tuple(_SKILLS)


def skills_of(quality: Quality) -> dict[str, Any]:
    return _SKILLS[quality]._asdict()


def with_quality(profile: Profile, quality: Quality) -> Profile:
    """The same person, with the skills of that quality."""
    return replace(profile, **skills_of(quality))


def quality_called(name: str) -> Quality:
    for quality in QUALITIES:
        if quality == plain(name):
            return quality
    raise Refused(f"There is no quality {name[:40]!r}: choose {listed(QUALITIES, 'or')}.")
