"""What happens in any sortie, from its beginning to its end."""

from typing import Literal

from tracker.core.campaign_info import CampaignInfo
from tracker.core.event import AircraftId, Event, PilotId
from tracker.core.names import name_of, surname_of
from tracker.core.phrasing import counted, listed
from tracker.core.state import State
from tracker.squadron.model.aircraft import Aircraft, set_status
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.player import Seats, excuse_of, player_flying
from tracker.squadron.model.points import Ledger
from tracker.squadron.model.sides import Sides
from tracker.squadron.model.sortie import (
    RECENT,
    Briefing,
    Camp,
    Flight,
    Flown,
    Numbering,
    RecentSorties,
    Sortie,
    SortieNumber,
    flight_of,
    sortie_under_way,
)
from tracker.squadron.model.strength import Present, note_presence
from tracker.squadron.model.turn import ask_everyone


class SortieBegan(Event, frozen=True):
    version = 2
    category = "time"
    public = True

    number: int
    system: str
    date: str
    briefing: Briefing

    def fold(self, state: State) -> None:
        state.add(Sortie(state.seq, self.number, self.system, self.date, self.briefing))
        state.add(SortieNumber(self.number, state.seq))
        recent = state.get(RecentSorties)
        recent.ids = [*recent.ids, state.seq][-RECENT:]
        state.get(Present).forget_stock_before(recent.ids[0])
        info = state.get(CampaignInfo)
        if self.number > info.sorties + 1:
            state.get(Numbering).skipped.append((info.sorties + 1, self.number - 1))
        info.sortie, info.sorties = state.seq, self.number
        state.get(Seats).stand_ins.clear()
        info.begin_era()

    def words(self, state: State) -> str:
        brief = self.briefing
        out = "" if brief.distance is None else f", {counted(brief.distance, 'mile')} out"
        return (
            f"Sortie {self.number}, {brief.name}: {self.date} {brief.time}, {brief.duty},"
            f" {brief.place}{out}, {brief.height:,} ft, {brief.weather}"
        )


class TookOff(Event, frozen=True):
    aircraft: AircraftId
    crew: tuple[PilotId, ...]
    side: str
    camp: Camp

    owned_by = "aircraft"
    category = "action"
    public = True

    def fold(self, state: State) -> None:
        sortie = sortie_under_way(state)
        players = (player_flying(state, member) for member in self.crew)
        player = next((name for name in players if name and not excuse_of(state, name)), "")
        sortie.flights.append(
            Flight(self.aircraft, self.crew, self.side, self.camp, sortie.rounds, player=player)
        )
        sides = state.get(Sides)
        sides.first_home = sides.first_home or self.side
        aircraft = state.get(Aircraft, self.aircraft)
        flown = Flown(state.seq, sortie.id, {aircraft.id: aircraft.last_flown})
        state.add(flown)
        aircraft.sorties += 1
        aircraft.last_flown = flown.id
        self._note_stock(state, aircraft, sortie)
        for pilot in (state.get(Pilot, member) for member in self.crew):
            flown.earlier[pilot.id], pilot.last_flown = pilot.last_flown, flown.id
            pilot.record.sorties += 1
            if pilot.profile.player:
                state.get(Ledger, pilot.id).pay_for(1)
            self._note_stock(state, pilot, sortie)
            if pilot.wounds:
                # A paper sortie may be older than the last. A flown one is the last, even where
                # the GM has set the calendar back.
                last = pilot.flew_wounded if sortie.recorded else None
                pilot.flew_wounded = max(sortie.date, last or "")

    def _note_stock(self, state: State, member: Pilot | Aircraft, sortie: Sortie) -> None:
        """Whatever has flown for the leading side is no longer stock. Its allies are."""
        if member.stock_seen is not None:
            member.stock_seen = None if self.side == sortie.flights[0].side else sortie.id
            note_presence(state, member)

    def words(self, state: State) -> str:
        crew = listed(surname_of(state, member) for member in self.crew)
        verb = "takes" if len(self.crew) == 1 else "take"
        return f"{crew} {verb} off in {name_of(state, self.aircraft)}"


class RoundBegan(Event, frozen=True):
    """A round of the sortie begins. `called` is the game's own word for it."""

    category = "time"
    public = True

    number: int
    called: Literal["round", "turn"] = "round"

    def fold(self, state: State) -> None:
        state.get(CampaignInfo).round = sortie_under_way(state).rounds = self.number
        ask_everyone(state)

    def words(self, state: State) -> str:
        return f"{self.called.capitalize()} {self.number}"


def _put_out(state: State, member: int, status: Literal["left", "downed"], how: str) -> Flight:
    flight = flight_of(state, member)
    flight.status, flight.out_how = status, how
    flight.out_round, flight.out_event = state.get(CampaignInfo).round, state.seq
    return flight


class FlightLeft(Event, frozen=True):
    pilot: PilotId
    aircraft: AircraftId
    how: str
    cause: int | None

    owned_by = "pilot"
    category = "action"
    public = True

    def fold(self, state: State) -> None:
        _put_out(state, self.aircraft, "left", self.how)

    def words(self, state: State) -> str:
        return f"{surname_of(state, self.pilot)} leaves the fight: {self.how}"


class FlightReturned(Event, frozen=True):
    pilot: PilotId
    aircraft: AircraftId

    owned_by = "pilot"
    category = "action"
    public = True

    def fold(self, state: State) -> None:
        flight = flight_of(state, self.aircraft)
        flight.status, flight.out_how, flight.out_round, flight.out_event = "flying", "", None, None
        flight.returned = state.seq

    def words(self, state: State) -> str:
        return f"{surname_of(state, self.pilot)} comes back into the fight"


class AircraftDowned(Event, frozen=True):
    """Brought down, by the `shooters` if any. One that is not `wrecked` can fly again.

    On paper, a fall may be known only `by_claim`, and then it stands or falls with that claim.
    """

    aircraft: AircraftId
    pilot: PilotId
    how: str
    wrecked: bool
    shooters: tuple[PilotId, ...]
    cause: int | None
    by_claim: bool = False

    owned_by = "aircraft"
    category = "fate"
    public = True
    grave = True

    def fold(self, state: State) -> None:
        flight = _put_out(state, self.aircraft, "downed", self.how)
        flight.by_claim = self.by_claim
        for member in flight.crew:
            state.get(Pilot, member).record.losses += 1
        if self.wrecked:
            set_status(state, self.aircraft, "lost", self.how, sortie_under_way(state).id)

    def words(self, state: State) -> str:
        plane = f"{surname_of(state, self.pilot)}'s {name_of(state, self.aircraft)}"
        return f"{plane} is {'lost' if self.wrecked else 'down'}: {self.how}"


class PassedOut(Event, frozen=True):
    pilot: PilotId
    cause: int

    owned_by = "pilot"
    category = "action"
    grave = True

    def fold(self, state: State) -> None:
        flight_of(state, self.pilot).unconscious.append(self.pilot)

    def words(self, state: State) -> str:
        return f"{surname_of(state, self.pilot)} loses consciousness"


class BailedOut(Event, frozen=True):
    pilot: PilotId
    cause: int

    owned_by = "pilot"
    category = "action"
    public = True

    def fold(self, state: State) -> None:
        flight_of(state, self.pilot).bailed_out.append(self.pilot)

    def words(self, state: State) -> str:
        return f"{surname_of(state, self.pilot)} bails out"


class TimeLogged(Event, frozen=True):
    """A flight's time in the air goes into its crew's logbooks. If it was not downed, it lands."""

    owned_by = "aircraft"
    category = "time"

    aircraft: AircraftId
    crew: tuple[PilotId, ...]
    minutes: int
    landed: bool

    def fold(self, state: State) -> None:
        flight = flight_of(state, self.aircraft)
        flight.minutes = self.minutes
        state.get(Aircraft, self.aircraft).minutes += self.minutes
        if self.landed:
            flight.status = "landed"
        for member in self.crew:
            pilot = state.get(Pilot, member)
            pilot.record.minutes += self.minutes
            pilot.traits = [trait for trait in pilot.traits if not trait.once]

    def words(self, state: State) -> str:
        end = "lands after" if self.landed else "was up for"
        return f"{name_of(state, self.aircraft)} {end} {counted(self.minutes, 'minute')}"


class SortieEnded(Event, frozen=True):
    category = "time"
    public = True

    number: int
    minutes: int

    def fold(self, state: State) -> None:
        sortie = sortie_under_way(state)
        sortie.ended, sortie.minutes = state.seq, self.minutes
        for pilot in state.get(Seats).stand_ins:
            state.get(Pilot, pilot).lent_dice = False
        info = state.get(CampaignInfo)
        info.sortie = None
        info.date, info.resumes = info.resumes or info.date, None
        info.begin_era()

    def words(self, state: State) -> str:
        return f"Sortie {self.number} is over"
