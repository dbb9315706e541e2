"""What befalls a pilot in any game: joining, a new sheet, wounds, healing and fate."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.core.campaign_info import CampaignInfo
from tracker.core.event import Event, PilotId
from tracker.core.names import plain, register_name, surname_of
from tracker.core.phrasing import because, figure, listed, shown, spaced
from tracker.core.state import State
from tracker.squadron.model.amended import Overturned, is_correction, sortie_behind
from tracker.squadron.model.career import Career, Milestone, overturn, remember
from tracker.squadron.model.pilot import Pilot, Profile, Status, Wound
from tracker.squadron.model.player import give_pilot, take_pilot_back
from tracker.squadron.model.sides import Sides, own_side
from tracker.squadron.model.strength import (
    Absences,
    Prisoners,
    SickList,
    keep_listed,
    note_presence,
    stock_mark,
    strength_of,
)
from tracker.squadron.model.trait import Leave


def _update_lists(state: State, pilot: Pilot) -> None:
    keep_listed(strength_of(state, pilot.side).pilots, pilot.id, wanted=pilot.serving)
    keep_listed(state.get(SickList).pilots, pilot.id, wanted=pilot.serving and bool(pilot.wounds))


class PilotJoined(Event, frozen=True):
    profile: Profile

    category = "roster"
    creates_owner = True

    def fold(self, state: State) -> None:
        info = state.get(CampaignInfo)
        info.table_dice |= self.profile.table_dice
        state.add(Pilot(state.seq, self.profile, info.date, stock_seen=stock_mark(state)))
        note_presence(state, state.get(Pilot, state.seq))
        if self.profile.player:
            give_pilot(state, self.profile.player, state.seq)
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
        if self.before.player and plain(self.before.player) != plain(self.after.player):
            take_pilot_back(state, self.before.player, pilot.id)
        if self.after.player:
            give_pilot(state, self.after.player, pilot.id)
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
        remember(state, self.pilot, "wound", f"wounded ({self.place})", cause=self.cause)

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
            elif is_correction(state, self.cause):
                overturn(state, self.pilot, wound.id)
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
        taken = state.get(Prisoners).taken
        if self.status != "captured":
            taken.pop(self.pilot, None)
        elif pilot.profile.player or plain(pilot.side) == plain(own_side(state)):
            taken.setdefault(self.pilot, state.get(CampaignInfo).date)
        _update_lists(state, pilot)
        note_presence(state, pilot)
        if is_correction(state, self.cause) and was != "active":
            self._correct_the_record(state, was)
        else:
            remember(state, self.pilot, "status", self._standing, self.status, self.cause)

    def _correct_the_record(self, state: State, was: Status) -> None:
        """The right fate takes the place of the wrong one, on the same day and sortie."""
        career = state.get(Career, self.pilot)
        wrong = next((each for each in reversed(career.milestones) if each.status), None)
        date, sortie = state.get(CampaignInfo).date, sortie_behind(state, self.pilot, self.cause)
        if wrong and wrong.status == was:
            date, sortie = wrong.date, wrong.sortie
            overturn(state, self.pilot, wrong.seq)
        alive = self.status == "active"
        text = f"record corrected{because(self.reason)}" if alive else self._standing
        career.milestones.append(Milestone(state.seq, date, sortie, "status", text, self.status))

    def words(self, state: State) -> str:
        return f"{surname_of(state, self.pilot)} is {self._standing}"

    @property
    def _standing(self) -> str:
        status = "back on duty" if self.status == "active" else spaced(self.status)
        return status + because(self.reason)


class EventsOverturned(Event, frozen=True):
    """Wounds, fates and defects are taken out of the record, and out of the careers of `crews`.

    No figure changes by it. A wound that is not yet healed becomes the first to heal.
    """

    events: tuple[int, ...]
    crews: tuple[int, ...]
    cause: int | None

    category = "dispute"

    def fold(self, state: State) -> None:
        for seq in self.events:
            state.add(Overturned(seq))
            for pilot in self.crews:
                overturn(state, pilot, seq)
        for pilot in self.crews:
            state.get(Pilot, pilot).wounds.sort(key=lambda wound: wound.id not in self.events)

    def words(self, state: State) -> str:
        return f"Taken out of the record: {listed(f'#{seq}' for seq in self.events)}"
