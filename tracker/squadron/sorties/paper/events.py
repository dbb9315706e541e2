"""The few events that only a paper sortie has. The rest are those of any sortie."""

from tracker.core.campaign_info import CampaignInfo
from tracker.core.event import AircraftId, Event, PilotId
from tracker.core.names import name_of
from tracker.core.phrasing import counted
from tracker.core.state import State
from tracker.squadron.model.aircraft import Aircraft, set_status
from tracker.squadron.model.claim import Claim, credit
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sortie import Sortie, flight_of, rewrite_fate, sortie_under_way
from tracker.squadron.model.strength import keep_listed, note_presence, strength_of

SHOT_DOWN = "shot down"


class SortieRecorded(Event, frozen=True):
    """The sortie that has just begun is testimony. Until it ends, events bear its date."""

    number: int

    category = "time"
    public = True

    def fold(self, state: State) -> None:
        info, sortie = state.get(CampaignInfo), sortie_under_way(state)
        sortie.recorded = True
        info.date, info.resumes = sortie.date, info.date

    def words(self, state: State) -> str:
        return f"Sortie {self.number} was played on paper: what follows is the GM's word"


class SortieDescribed(Event, frozen=True):
    """The GM's account of a paper sortie, which the home `side` may read."""

    side: str
    text: str

    category = "note"

    def owning_side(self) -> str:
        return self.side

    def words(self, state: State) -> str:
        return f"The sortie's account: “{self.text}”"


class ClaimShared(Event, frozen=True):
    """Pilots of other units, who are not on the sortie, have equal shares in a claim."""

    claim: int
    outsiders: int

    category = "claim"
    public = True

    def fold(self, state: State) -> None:
        claim = state.get(Claim, self.claim)
        credit(state, claim, -1)
        claim.outsiders = self.outsiders
        credit(state, claim, +1)

    def words(self, state: State) -> str:
        others = counted(self.outsiders, "other pilot") if self.outsiders else "no other pilot"
        return f"Claim #{self.claim} is shared with {others}"


class FallReconsidered(Event, frozen=True):
    """An aircraft whose fall rests on a claim is now held to be `down`, or not to be."""

    aircraft: AircraftId
    sortie: int
    down: bool
    cause: int

    owned_by = "aircraft"
    category = "fate"
    public = True

    def fold(self, state: State) -> None:
        sortie, aircraft = state.get(Sortie, self.sortie), state.get(Aircraft, self.aircraft)
        (flight,) = (each for each in sortie.flights if each.aircraft == aircraft.id)
        rewrite_fate(state, sortie, flight, "downed" if self.down else "landed", SHOT_DOWN)
        set_status(state, aircraft.id, "lost" if self.down else "in-service", SHOT_DOWN, sortie.id)
        if aircraft.stranger:
            keep_listed(strength_of(state, aircraft.side).aircraft, aircraft.id, wanted=False)

    def words(self, state: State) -> str:
        held = "is now" if self.down else "is no longer"
        return f"{name_of(state, self.aircraft)} {held} held to have been shot down"


class StrangerLeft(Event, frozen=True):
    """An enemy who was made up for one paper sortie has no further part in the campaign."""

    aircraft: AircraftId
    pilot: PilotId

    owned_by = "aircraft"
    category = "routine"
    public = True

    def fold(self, state: State) -> None:
        pilot, aircraft = state.get(Pilot, self.pilot), state.get(Aircraft, self.aircraft)
        pilot.status, pilot.stranger, aircraft.stranger = "transferred", True, True
        flight_of(state, aircraft.id).by_claim = True
        # As if last seen when the campaign began, they are on no screen's list.
        pilot.stock_seen = aircraft.stock_seen = 1
        note_presence(state, pilot)
        note_presence(state, aircraft)
        strength = strength_of(state, pilot.side)
        keep_listed(strength.pilots, pilot.id, wanted=False)
        keep_listed(strength.aircraft, aircraft.id, wanted=False)

    def words(self, state: State) -> str:
        return f"Nothing more is known of {name_of(state, self.aircraft)} or its pilot"
