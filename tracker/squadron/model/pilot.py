"""Pilots and other aircrew: who they are, their wounds and their records."""

from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from tracker.core.ask import Ask, Spelling
from tracker.core.campaign_info import CampaignInfo
from tracker.core.dice.purpose import Purpose
from tracker.core.dice.rollers import PILOT, Roller
from tracker.core.errors import Refused
from tracker.core.limits import Name, OptionalName
from tracker.core.names import plain
from tracker.core.rulebook import Modifier
from tracker.core.state import State
from tracker.squadron.model.trait import STRAIN, TRAIT, Leave, LuckLevel, Tiredness, Trait

Skill = Annotated[int, Meta(ge=-5, le=40)]
Attribute = Annotated[int, Meta(ge=1, le=40)]
Status = Literal["active", "on-leave", "missing", "captured", "killed", "transferred", "retired"]
GONE: tuple[Literal["killed", "captured", "missing"], ...] = ("killed", "captured", "missing")
# An empty one is shown as "none", so that word clears it.
_Optional = Annotated[
    OptionalName, Spelling(read=lambda state, text: "" if plain(text) == "none" else text)
]


class Profile(Struct, frozen=True, forbid_unknown_fields=True):
    """A character sheet. `hp` and `fp` are the full values."""

    name: Annotated[Name, Ask("A new name. The old one still works.")]
    side: Annotated[Name, Ask("Whom the pilot flies for.", flag="--side")]
    piloting: Annotated[Skill, Ask("Piloting skill.")] = 12
    tactics: Annotated[Skill, Ask("Tactics skill.")] = 12
    gunner: Annotated[Skill, Ask("Gunner skill.")] = 12
    parachuting: Annotated[Skill, Ask("Parachuting skill.", folded=True)] = 12
    dx: Annotated[Attribute, Ask("Dexterity.", folded=True)] = 12
    iq: Annotated[Attribute, Ask("Intelligence.", folded=True)] = 10
    per: Annotated[Attribute, Ask("Perception.")] = 11
    ht: Annotated[Attribute, Ask("Health.")] = 11
    hp: Annotated[Attribute, Ask("Full hit points.", folded=True)] = 10
    fp: Annotated[Attribute, Ask("Full fatigue points.", folded=True)] = 10
    acute_vision: Annotated[int, Meta(ge=0, le=20), Ask("Levels of Acute Vision.", folded=True)] = 0
    combat_reflexes: Annotated[bool, Ask("Has Combat Reflexes.", folded=True)] = False
    quality: Annotated[
        Literal["green", "blue", "orange"],
        Spelling(as_text=True),
        Ask("Dirtside quality: green, blue or orange.", label="Quality (Dirtside)", folded=True),
    ] = "blue"
    leadership: Annotated[
        int,
        Meta(ge=1, le=3),
        Ask("Dirtside leadership, from 1 to 3.", label="Leadership (Dirtside)", folded=True),
    ] = 2
    table_dice: Annotated[
        bool, Ask("Rolls real dice for success rolls.", label="Rolls real dice")
    ] = False
    rank: Annotated[_Optional, Ask(folded=True)] = ""
    squadron: Annotated[_Optional, Ask(folded=True)] = ""
    player: Annotated[_Optional, Ask("The player whose character this is.")] = ""
    callsign: Annotated[_Optional, Ask("Another name that the pilot answers to.", folded=True)] = ""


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
    # Whether he is in the air as the stand-in of a player who rolls real dice.
    lent_dice: bool = False

    @property
    def name(self) -> str:
        return self.profile.name

    @property
    def side(self) -> str:
        return self.profile.side

    @property
    def rolls_at_the_table(self) -> bool:
        return self.profile.table_dice or self.lent_dice

    @property
    def is_played(self) -> bool:
        """Whether someone at the table chooses or rolls for this pilot."""
        return bool(self.profile.player or self.profile.table_dice)

    def check_alive(self) -> None:
        if self.status == "killed":
            raise Refused(f"{self.name} is dead: choose another pilot.")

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
