"""Pilots and other aircrew: who they are, their wounds and their records."""

from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from tracker.core.campaign_info import CampaignInfo
from tracker.core.limits import Name, OptionalName
from tracker.core.roll import Modifier
from tracker.core.rollers import PILOT, Roller
from tracker.core.rulebook import Purpose
from tracker.core.state import State
from tracker.squadron.model.trait import STRAIN, TRAIT, Leave, LuckLevel, Tiredness, Trait

# The index of names that leads from a player to every pilot who was ever theirs.
PLAYER = "player"

Skill = Annotated[int, Meta(ge=-5, le=40)]
Attribute = Annotated[int, Meta(ge=1, le=40)]
Status = Literal["active", "on-leave", "missing", "captured", "killed", "transferred", "retired"]


class Profile(Struct, frozen=True, forbid_unknown_fields=True):
    """A character sheet. `hp` and `fp` are the full values."""

    name: Name
    side: Name
    piloting: Skill = 12
    tactics: Skill = 12
    gunner: Skill = 12
    parachuting: Skill = 12
    dx: Attribute = 12
    iq: Attribute = 10
    per: Attribute = 11
    ht: Attribute = 11
    hp: Attribute = 10
    fp: Attribute = 10
    acute_vision: Annotated[int, Meta(ge=0, le=20)] = 0
    combat_reflexes: bool = False
    quality: Literal["green", "blue", "orange"] = "blue"
    leadership: Annotated[int, Meta(ge=1, le=3)] = 2
    table_dice: bool = False
    rank: OptionalName = ""
    squadron: OptionalName = ""
    player: OptionalName = ""
    callsign: OptionalName = ""


class Wound(Struct, frozen=True):
    """One wound of a pilot. `injury` is the part of it that has not healed."""

    id: int
    date: str
    place: str
    injury: int


class Record(Struct, array_like=True):
    sorties: int = 0
    minutes: int = 0
    bursts: int = 0
    hits: int = 0
    losses: int = 0
    victories: str = "0"


class Pilot(Roller, array_like=True):
    """Someone on the roster, and their record.

    `last_flown` leads into the logbook. `flew_wounded` is the last day of doing so.
    Only a stock enemy has `stock_seen`: the id of his last sortie, or 0 before his first.
    """

    kind = PILOT

    profile: Profile
    joined: str
    status: Status = "active"
    former_names: list[str] = []
    wounds: list[Wound] = []
    record: Record = field(default_factory=Record)
    last_flown: int | None = None
    flew_wounded: str | None = None
    # Whether it stands for an unknown enemy of one paper sortie.
    stranger: bool = False
    stock_seen: int | None = None
    luck: LuckLevel = "none"
    traits: list[Trait] = []
    tiredness: Tiredness | None = None
    leaves: list[Leave] = []

    @property
    def name(self) -> str:
        return self.profile.name

    @property
    def side(self) -> str:
        return self.profile.side

    @property
    def rolls_at_the_table(self) -> bool:
        return self.profile.table_dice

    @property
    def is_played(self) -> bool:
        """Whether someone at the table chooses or rolls for this pilot."""
        return bool(self.profile.player or self.profile.table_dice)

    def traits_on(self, date: str) -> list[Trait]:
        return [trait for trait in self.traits if trait.holds_on(date)]

    def modifiers_to(self, state: State, purpose: Purpose) -> list[Modifier]:
        if not (self.traits or self.tiredness):
            return []
        info, tired = state.get(CampaignInfo), self.tiredness
        traits = (trait for trait in self.traits_on(info.date) if purpose.key in trait.rolls)
        modifiers = [TRAIT(trait.modifier, trait.id, trait.name) for trait in traits]
        if tired and tired.sortie == info.sortie and purpose.key in tired.rolls:
            modifiers.append(STRAIN(tired.penalty, tired.id))
        return modifiers

    @property
    def known_as(self) -> list[str]:
        return list(filter(None, [self.name, self.profile.callsign, *self.former_names]))

    @property
    def hp(self) -> int:
        return self.profile.hp - sum(wound.injury for wound in self.wounds)

    @property
    def standing(self) -> str:
        """The status, except that an active pilot who is hurt is "wounded"."""
        return "wounded" if self.status == "active" and self.wounds else self.status

    @property
    def serving(self) -> bool:
        """On the side's strength, whether or not fit to fly today."""
        return self.status in ("active", "on-leave")

    @property
    def remains(self) -> bool:
        """Not gone for good."""
        return self.serving or self.status == "missing"

    @property
    def victories(self) -> Fraction:
        return Fraction(self.record.victories)
