"""A ranged attack as the GM describes it, and one of its rolls as the table's entries see it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from tracker.core.ask import Ask
from tracker.core.limits import Name
from tracker.gamelib.hit_location.locating import Places

Ammo = Literal["dumb", "stabilized", "gestalt", "homing", "laser-homing", "homing-gestalt"]
Mode = Literal["unsighted", "sighted", "aimed"]
Manoeuvre = Literal["attack", "all-out", "move"]
RollKind = Literal["shooting", "lock", "homing"]

ROLL_NAMES: dict[RollKind, str] = {
    "shooting": "Shooting",
    "lock": "Aim and Lock",
    "homing": "Homing Attack",
}

Distance = Annotated[int, Meta(ge=0, le=10**9)]
Rounds = Annotated[int, Meta(ge=1, le=10**6)]
Rating = Annotated[int, Meta(ge=0, le=100)]
Strength = Annotated[int, Meta(ge=1, le=10_000)]


class Shot(Struct, frozen=True, forbid_unknown_fields=True):
    """The circumstances of a ranged attack.

    `range` is in yards, already adjusted for elevation, and `speed` in yards per second.

    `aim` is seconds of Aim, of which an Aim and Lock is the last. `terms` are the table's entries
    that apply, each with its amount if it takes one. With `cover`, even an empty one, each hit
    rolls its place.
    """

    skill: Annotated[int, Meta(ge=-10, le=100)]
    range: Annotated[Distance, Ask(label="Yards")]
    speed: Annotated[Distance, Ask("The target's, in yards per second.", label="Yards/second")] = 0
    size: Annotated[int, Meta(ge=-50, le=50), Ask("The target's Size Modifier.")] = 0
    shots: Annotated[Rounds, Ask("Rounds fired in the attack.")] = 1
    rcl: Annotated[int, Meta(ge=1, le=100), Ask("The weapon's Recoil.")] = 2
    ammo: Annotated[Ammo, Ask("The kind of rounds.")] = "dumb"
    mode: Annotated[Mode | None, Ask("Default: aimed with --aim, else unsighted.")] = None
    manoeuvre: Annotated[
        Manoeuvre | None,
        Ask("Default: all-out with the sights, and attack without them or after a lock."),
    ] = None
    aim: Annotated[
        int,
        Meta(ge=0, le=3600),
        Ask("Seconds of Aim, counting any lock.", label="Aim, seconds", metavar="SECONDS"),
    ] = 0
    lock: Annotated[bool, Ask(label="Homing rounds try for a lock")] = True
    acc: Annotated[Rating, Ask("The weapon's base Accuracy.")] = 0
    bulk: Annotated[Annotated[int, Meta(ge=-100, le=0)] | None, Ask("The weapon's Bulk.")] = None
    rof: Annotated[Rounds | None, Ask("The weapon's rate of fire, which limits the shots.")] = None
    malf: Annotated[
        Annotated[int, Meta(ge=4, le=19)] | None,
        Ask("The roll from which the weapon malfunctions."),
    ] = None
    st: Annotated[Strength | None, Ask("The shooter's ST.")] = None
    min_st: Annotated[Strength | None, Ask("The ST that the weapon takes.")] = None
    per: Annotated[
        Rating | None, Ask("The shooter's Perception. Default: the pilot's, or else 10.")
    ] = None
    stability: Annotated[Rating | None, Ask("The Stability Rating of the shooter's vehicle.")] = (
        None
    )
    cover: Annotated[Places | None, Ask(label="Places behind cover")] = None
    partial_cover: Places = ()
    terms: dict[Name, int | None] = {}

    def has(self, *names: str) -> bool:
        return any(name in self.terms for name in names)

    def amount(self, name: str) -> int:
        return self.terms.get(name) or 0

    @property
    def gestalt(self) -> bool:
        return "gestalt" in self.ammo

    @property
    def designated(self) -> bool:
        """Whether a laser marks the target in a way that the rounds can follow."""
        unreadable = self.has("infrared-laser") and self.has("visible-only-ammo")
        lost = unreadable or self.has("laser-blocked", "underwater")
        return self.has("laser-sight", "designator") and not lost

    @property
    def sees_the_spot(self) -> bool:
        unseen = self.has("infrared-laser") and not self.has("infrared-vision")
        return not (unseen or self.has("laser-blocked", "underwater"))

    @property
    def locks(self) -> bool:
        """Whether there is an Aim and Lock. Homing rounds without one are merely stabilized."""
        able = self.designated if self.ammo == "laser-homing" else "homing" in self.ammo
        return able and self.lock


class Attempt(Struct, frozen=True):
    """One roll of a shot. `aim` is the seconds of Aim that still count for it."""

    shot: Shot
    roll: RollKind
    sighted: bool
    aim: int
    retains: bool = False
