"""Pilots and other aircrew: who they are, their wounds and their records."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from tracker.core.campaign_info import CampaignInfo
from tracker.core.event import Event, PilotId
from tracker.core.limits import Name, OptionalName
from tracker.core.names import ids_named, register_name, surname_of
from tracker.core.phrasing import because, figure, listed, shown, spaced
from tracker.core.roll import Modifier
from tracker.core.rollers import PILOT, Roller
from tracker.core.rulebook import Purpose
from tracker.core.state import State
from tracker.squadron.model.career import Career, Milestone, remember
from tracker.squadron.model.sides import Sides
from tracker.squadron.model.strength import Absences, SickList, keep_listed, stock_mark, strength_of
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


class Record(Struct):
    sorties: int = 0
    minutes: int = 0
    bursts: int = 0
    hits: int = 0
    losses: int = 0
    victories: str = "0"


class Pilot(Roller):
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
    def victories(self) -> Fraction:
        return Fraction(self.record.victories)


def _update_lists(state: State, pilot: Pilot) -> None:
    keep_listed(strength_of(state, pilot.side).pilots, pilot.id, wanted=pilot.serving)
    keep_listed(state.get(SickList).pilots, pilot.id, wanted=pilot.serving and bool(pilot.wounds))


def _note_player(state: State, pilot: int, player: str) -> None:
    """A player's pilot can be found by the player's name, and is no stock enemy."""
    if player:
        keep_listed(ids_named(state, PLAYER, player), pilot, wanted=True)
        state.get(Pilot, pilot).stock_seen = None


class PilotJoined(Event, frozen=True):
    profile: Profile

    category = "roster"
    creates_owner = True

    def fold(self, state: State) -> None:
        info = state.get(CampaignInfo)
        info.table_dice |= self.profile.table_dice
        state.add(Pilot(state.seq, self.profile, info.date, stock_seen=stock_mark(state)))
        _note_player(state, state.seq, self.profile.player)
        register_name(state, Pilot.kind, state.seq, self.profile.name)
        strength_of(state, self.profile.side).pilots.append(state.seq)
        state.get(Sides).move(into=self.profile.side)

    def words(self, state: State) -> str:
        sheet = self.profile
        return (
            f"{self.enemy_words(state)}: Piloting {sheet.piloting}, Tactics {sheet.tactics},"
            f" Gunner {sheet.gunner}, Per {sheet.per}, HT {sheet.ht}, HP {sheet.hp}"
        )

    def enemy_words(self, state: State) -> str:
        return f"{self.profile.name} joins {self.profile.side}"


class ProfileChanged(Event, frozen=True):
    owned_by = "pilot"
    category = "roster"

    pilot: PilotId
    before: Profile
    after: Profile
    reason: str | None

    def fold(self, state: State) -> None:
        pilot = state.get(Pilot, self.pilot)
        pilot.profile = self.after
        _note_player(state, pilot.id, self.after.player)
        state.get(CampaignInfo).table_dice |= self.after.table_dice
        if self.after.name != self.before.name:
            pilot.former_names.append(self.before.name)
            register_name(state, Pilot.kind, self.pilot, self.after.name)
            remember(state, self.pilot, "name", f"{self.before.name} becomes {self.after.name}")
        if self.after.side != self.before.side:
            state.get(Sides).move(out_of=self.before.side, into=self.after.side)
            keep_listed(strength_of(state, self.before.side).pilots, self.pilot, wanted=False)
            _update_lists(state, pilot)

    def words(self, state: State) -> str:
        if replace(self.before, name=self.after.name) == self.after:
            return f"{self.enemy_words(state)}{because(self.reason)}"
        return f"{self.before.name}: {listed(self._differences())}{because(self.reason)}"

    def enemy_words(self, state: State) -> str | None:
        renamed = self.before.name != self.after.name
        return f"{self.before.name} is now called {self.after.name}" if renamed else None

    def _differences(self) -> Iterator[str]:
        for key in Profile.__struct_fields__:
            old, new = getattr(self.before, key), getattr(self.after, key)
            if old != new:
                yield f"{spaced(key)} {shown(old)} → {shown(new)}"


class PilotWounded(Event, frozen=True):
    """Someone loses HP.

    `place` is the part of the body, or where that was not rolled, what did it.
    """

    pilot: PilotId
    place: str
    injury: int
    hp: int
    shooter: PilotId | None
    cause: int | None

    owned_by = "pilot"
    category = "damage"
    grave = True

    def fold(self, state: State) -> None:
        wound = Wound(state.seq, state.get(CampaignInfo).date, self.place, self.injury)
        pilot = state.get(Pilot, self.pilot)
        pilot.wounds.append(wound)
        _update_lists(state, pilot)
        remember(state, self.pilot, "wound", f"wounded ({self.place})")

    def words(self, state: State) -> str:
        return (
            f"{surname_of(state, self.pilot)} is wounded ({self.place}) for {self.injury},"
            f" and has {figure(self.hp)} HP"
        )


class PilotHealed(Event, frozen=True):
    """The oldest wounds heal first. One that a correction takes away was never suffered."""

    owned_by = "pilot"
    category = "repair"

    pilot: PilotId
    healed: int
    hp: int
    cause: int | None

    def fold(self, state: State) -> None:
        pilot = state.get(Pilot, self.pilot)
        left, unhealed = self.healed, []
        for wound in pilot.wounds:
            if wound.injury > left:
                unhealed.append(Wound(wound.id, wound.date, wound.place, wound.injury - left))
            elif self.cause == state.get(CampaignInfo).correction:
                state.get(Career, self.pilot).overturn(wound.id)
            left = max(left - wound.injury, 0)
        pilot.wounds = unhealed
        _update_lists(state, pilot)

    def words(self, state: State) -> str:
        return f"{surname_of(state, self.pilot)} heals {self.healed}, to {figure(self.hp)} HP"


class PilotStatusChanged(Event, frozen=True):
    pilot: PilotId
    status: Status
    reason: str | None
    cause: int | None

    owned_by = "pilot"
    category = "fate"
    public = True
    grave = True

    def fold(self, state: State) -> None:
        pilot = state.get(Pilot, self.pilot)
        was, pilot.status = pilot.status, self.status
        if was == "on-leave" and pilot.leaves:
            pilot.leaves[-1].back = state.get(CampaignInfo).date
        if self.status == "on-leave":
            pilot.leaves.append(Leave(state.get(CampaignInfo).date))
        state.get(Absences).pilots.pop(self.pilot, None)
        _update_lists(state, pilot)
        if self.cause == state.get(CampaignInfo).correction and was != "active":
            self._correct_the_record(state)
        else:
            remember(state, self.pilot, "status", self._standing, self.status)

    def _correct_the_record(self, state: State) -> None:
        """The right fate takes the place of the wrong one, on the same day and sortie."""
        career = state.get(Career, self.pilot)
        wrong = next((each for each in reversed(career.milestones) if each.status), None)
        date, sortie = (wrong.date, wrong.sortie) if wrong else (state.get(CampaignInfo).date, None)
        if wrong:
            career.overturn(wrong.seq)
        alive = self.status == "active"
        text = f"record corrected{because(self.reason)}" if alive else self._standing
        career.milestones.append(Milestone(state.seq, date, sortie, "status", text, self.status))

    def words(self, state: State) -> str:
        return f"{surname_of(state, self.pilot)} is {self._standing}"

    @property
    def _standing(self) -> str:
        status = "back on duty" if self.status == "active" else spaced(self.status)
        return status + because(self.reason)
