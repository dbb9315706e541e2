"""The few events that only a paper sortie has. The rest are those of any sortie."""

from tracker.core.campaign_info import CampaignInfo
from tracker.core.event import AircraftId, Event, PilotId
from tracker.core.names import name_of
from tracker.core.phrasing import counted
from tracker.core.state import State
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.claim import Claim, credit
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sortie import sortie_under_way
from tracker.squadron.model.strength import keep_listed, note_presence, strength_of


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
        return f"Claim #{self.claim} is shared with {counted(self.outsiders, 'other pilot')}"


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
        # As if last seen when the campaign began, they are on no screen's list.
        pilot.stock_seen = aircraft.stock_seen = 1
        note_presence(state, pilot)
        note_presence(state, aircraft)
        strength = strength_of(state, pilot.side)
        keep_listed(strength.pilots, pilot.id, wanted=False)
        keep_listed(strength.aircraft, aircraft.id, wanted=False)

    def words(self, state: State) -> str:
        return f"Nothing more is known of {name_of(state, self.aircraft)} or its pilot"
