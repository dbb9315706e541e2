"""An aircraft on the roster. Its figures and damage belong to the game system that it flies in."""

from typing import Literal

from tracker.core.campaign_info import CampaignInfo
from tracker.core.event import AircraftId, Event
from tracker.core.names import name_of, register_name
from tracker.core.phrasing import because, spaced
from tracker.core.state import Implicit, State, Subject
from tracker.squadron.model.amended import Overturned, is_correction, sortie_behind
from tracker.squadron.model.sides import Sides
from tracker.squadron.model.strength import keep_listed, note_presence, stock_mark, strength_of

Status = Literal["in-service", "lost", "written-off", "transferred"]


class Aircraft(Subject):
    """An aircraft on the roster, of any game.

    `last_flown` leads into its sorties. `fate` says how it left the service, and when.
    Only a stock enemy has `stock_seen`: the id of its last sortie, or 0 before its first.
    """

    kind = "aircraft"

    name: str
    side: str
    system: str
    type: str
    joined: str
    status: Status = "in-service"
    former_names: list[str] = []
    sorties: int = 0
    minutes: int = 0
    last_flown: int | None = None
    fate: str | None = None
    away_until: str | None = None
    left_service: str | None = None
    # Whether it stands for an unknown enemy of one paper sortie.
    stranger: bool = False
    stock_seen: int | None = None

    def is_away_on(self, date: str) -> bool:
        return self.away_until is not None and date < self.away_until

    @property
    def known_as(self) -> list[str]:
        return [self.name, *self.former_names]

    @property
    def remains(self) -> bool:
        """Not gone for good."""
        return self.status == "in-service"


class DefectRecord(Subject):
    """One `LastingDamage`, which is remembered after the event that `repaired` it.

    `what` is the game's word for it, and `part` numbers its engine or gun from 1.
    """

    kind = "defect"

    aircraft: int
    what: str
    part: int | None
    date: str
    sortie: int | None
    shooter: int | None
    repaired: int | None = None


class Mishaps(Implicit):
    """What a sortie did to its aircraft. Its id is the sortie's.

    `lost` and `diverted` are aircraft, and `defects` are the ids of `DefectRecord`s.
    """

    kind = "mishaps"

    lost: list[int] = []
    diverted: list[int] = []
    defects: list[int] = []


def note_defect(state: State, defect: DefectRecord) -> None:
    """For folds: an aircraft has suffered it."""
    state.add(defect)
    if defect.sortie:
        state.get(Mishaps, defect.sortie).defects.append(defect.id)


def note_repair(state: State, defect: int, cause: int | None) -> None:
    """For folds: a defect is gone. One that a correction takes away was never suffered."""
    state.get(DefectRecord, defect).repaired = state.seq
    if is_correction(state, cause):
        state.add(Overturned(defect))


def set_status(
    state: State, id: int, status: Status, why: str | None, sortie: int | None = None
) -> None:
    """For folds: the one way in and out of service. It is the doing of a `sortie`, if given."""
    if sortie:
        keep_listed(state.get(Mishaps, sortie).lost, id, wanted=status == "lost")
    aircraft, serving = state.get(Aircraft, id), status == "in-service"
    aircraft.status = status
    date = state.get(CampaignInfo).date
    aircraft.fate = None if serving else f"{spaced(status)} on {date}{because(why)}"
    aircraft.left_service = None if serving else date
    keep_listed(strength_of(state, aircraft.side).aircraft, id, wanted=serving)
    note_presence(state, aircraft)


def set_side(state: State, id: int, side: str) -> None:
    """For folds: hand an aircraft to another side."""
    aircraft = state.get(Aircraft, id)
    state.get(Sides).move(out_of=aircraft.side, into=side)
    keep_listed(strength_of(state, aircraft.side).aircraft, id, wanted=False)
    keep_listed(strength_of(state, side).aircraft, id, wanted=aircraft.status == "in-service")
    aircraft.side = side


class AircraftDelivered(Event, frozen=True):
    name: str
    side: str
    system: str
    type: str

    category = "roster"
    public = True
    creates_owner = True

    def fold(self, state: State) -> None:
        date = state.get(CampaignInfo).date
        aircraft = Aircraft(state.seq, self.name, self.side, self.system, self.type, date)
        aircraft.stock_seen = stock_mark(state)
        state.add(aircraft)
        note_presence(state, aircraft)
        register_name(state, Aircraft.kind, state.seq, self.name)
        strength_of(state, self.side).aircraft.append(state.seq)
        state.get(Sides).move(into=self.side)

    def words(self, state: State) -> str:
        return f"{self.name} ({self.type}) is delivered to {self.side}"


class AircraftRenamed(Event, frozen=True):
    aircraft: AircraftId
    before: str
    after: str

    owned_by = "aircraft"
    category = "upkeep"
    public = True

    def fold(self, state: State) -> None:
        aircraft = state.get(Aircraft, self.aircraft)
        aircraft.former_names.append(self.before)
        aircraft.name = self.after
        register_name(state, Aircraft.kind, self.aircraft, self.after)

    def words(self, state: State) -> str:
        return f"{self.before} is now called {self.after}"


class AircraftStatusChanged(Event, frozen=True):
    owned_by = "aircraft"
    category = "fate"

    aircraft: AircraftId
    status: Status
    reason: str | None
    cause: int | None

    def fold(self, state: State) -> None:
        sortie = sortie_behind(state, self.aircraft, self.cause)
        set_status(state, self.aircraft, self.status, self.reason, sortie)

    def words(self, state: State) -> str:
        return f"{name_of(state, self.aircraft)} is {spaced(self.status)}{because(self.reason)}"


class AircraftDiverted(Event, frozen=True):
    """An aircraft has landed at another airfield, and is back on the day `until`."""

    owned_by = "aircraft"
    category = "upkeep"

    aircraft: AircraftId
    until: str
    cause: int | None

    def fold(self, state: State) -> None:
        state.get(Aircraft, self.aircraft).away_until = self.until
        if sortie := sortie_behind(state, self.aircraft, self.cause):
            state.get(Mishaps, sortie).diverted.append(self.aircraft)

    def words(self, state: State) -> str:
        return f"{name_of(state, self.aircraft)} will be back at base on {self.until}"


class LastingDamage(Event, frozen=True):
    """The base of a game's events for damage that stays from one sortie to the next."""

    abstract = True

    aircraft: AircraftId


class HitPointsChanged(Event, frozen=True):
    """The base of a game's events that take an aircraft from `before` to `hp`."""

    abstract = True

    aircraft: AircraftId
    before: int
    hp: int
    reason: str | None


class DamageMended(Event, frozen=True):
    """The base of a game's events that end one `LastingDamage`, whose `seq` is `defect`."""

    abstract = True

    aircraft: AircraftId
    defect: int
