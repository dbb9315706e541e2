"""The campaign day by day, from one pass over its log: the diary, and a side's strength."""

from bisect import bisect
from copy import deepcopy
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple

from tracker.campaign import Campaign
from tracker.core.campaign_info import CampaignInfo, DateReached
from tracker.core.event import Entry, Event, evolve
from tracker.core.names import name_of
from tracker.core.replay import Replay, by_command
from tracker.core.state import State
from tracker.core.undo import Voided
from tracker.reports.graph import Graph, Series
from tracker.reports.prose import stopped
from tracker.squadron.aircraft.hangar import RepairsEnded
from tracker.squadron.corrections.dispute import DisputeRuled
from tracker.squadron.game import game_called
from tracker.squadron.life.interlude import Happened
from tracker.squadron.model.aircraft import Aircraft, AircraftStatusChanged
from tracker.squadron.model.amended import is_overturned
from tracker.squadron.model.career import Career
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.pilot_events import PilotStatusChanged
from tracker.squadron.model.sides import is_same_side, side_then
from tracker.squadron.model.sortie import Sortie
from tracker.squadron.model.sortie_events import SortieBegan
from tracker.squadron.notes import NoteAdded
from tracker.squadron.pilots.honours import HonourGranted
from tracker.squadron.pilots.prisoners import PrisonerRecaptured
from tracker.squadron.secrecy import tell
from tracker.squadron.sorties.record import record_of
from tracker.war.days import EXCHANGED, NewsHeard, PhaseBegan, TypeArrived
from tracker.war.ending import WarEnded
from tracker.war.mission import Mission, MissionJudged
from tracker.war.model import War
from tracker.war.posting import LEFT_BEHIND, FoeReturned, SquadronPosted
from tracker.war.targets import TargetDamaged

_NEWS = (PilotStatusChanged, AircraftStatusChanged, RepairsEnded, HonourGranted, PrisonerRecaptured)
_OF_THE_WAR = (
    SquadronPosted,
    FoeReturned,
    PhaseBegan,
    NewsHeard,
    TypeArrived,
    MissionJudged,
    TargetDamaged,
    WarEnded,
)
_ALWAYS = (NoteAdded, DisputeRuled, Happened, *_OF_THE_WAR)
_NOTED = {SortieBegan, *_NEWS, *_ALWAYS}


class Item(NamedTuple):
    """A line of the diary, or the place in it of the `sortie` with that number."""

    words: str = ""
    page: str = ""
    grave: bool = False
    sortie: int | None = None


@dataclass
class Day:
    """The counts are those at its end. The losses are running totals."""

    date: str
    items: list[Item] = field(default_factory=list)
    arrivals: list[str] = field(default_factory=list)
    serviceable: int = 0
    unserviceable: int = 0
    fit: int = 0
    unfit: int = 0
    ours_down: int = 0
    theirs_down: int = 0


class Bookmark(NamedTuple):
    """A diary read up to event `seq`. It can go on from there, unless the past is altered."""

    seq: int
    days: list[Day]
    members: list[int]
    backdated: dict[str, Day]


def _is_routine(event: Event) -> bool:
    return isinstance(event, RepairsEnded) and not event.finished


def _is_handing_in(event: Event) -> bool:
    """One line for the posting or the new type stands for all the aircraft that go with it."""
    reason = event.reason if isinstance(event, AircraftStatusChanged) else None
    return reason is not None and reason.startswith((LEFT_BEHIND, EXCHANGED))


class Diary:
    """The campaign day by day.

    `home` is the side whose strength is counted, and `side` the one whose eyes it is for.
    """

    def __init__(
        self,
        campaign: Campaign,
        now: State,
        home: str,
        side: str | None,
        bookmark: Bookmark | None = None,
    ) -> None:
        self._home, self._side = home, side
        self._now = now
        start = deepcopy(bookmark) or Bookmark(0, [Day(now.get(CampaignInfo).began)], [], {})
        seq, self.days, self._members, self._backdated = start
        undone = {each.id for each in now.all(Voided)}
        # From the first event a replay in memory is the quicker, since it looks nothing up.
        replay = None if seq else Replay(undone)
        self._state = replay.state if replay else campaign.state(seq)
        for entries in by_command(campaign.events(seq + 1, now.seq)):
            self._fold(entries, standing=entries[0].seq not in undone)
            if replay and undone:
                replay.close(entries)
        # A sortie's losses are counted as it begins, so none may be under way at a bookmark.
        reached = Bookmark(now.seq, self.days, self._members, self._backdated)
        self.bookmark = bookmark if now.get(CampaignInfo).sortie else deepcopy(reached)
        self._count()
        self._put_in_order()

    def graphs(self) -> list[Graph]:
        dates, days = [day.date for day in self.days], self.days
        serviceable = Series("serviceable", "ours", [day.serviceable for day in days])
        damaged = Series("damaged", "unready", [day.unserviceable for day in days])
        fit = Series("fit", "ours", [day.fit for day in days])
        unfit = Series("wounded or away", "unready", [day.unfit for day in days])
        ours = Series("ours", "ours", [day.ours_down for day in days])
        theirs = Series("the enemy's", "theirs", [day.theirs_down for day in days])
        return [
            Graph("Aircraft", dates, [serviceable, damaged]),
            Graph("Aircrew", dates, [fit, unfit]),
            Graph("Brought down so far", dates, [ours, theirs]),
        ]

    def _fold(self, entries: list[Entry], *, standing: bool) -> None:
        """A day can end in mid-command, and must be counted before the next one begins."""
        for entry in entries:
            if standing and isinstance(entry.event, DateReached):
                self._count()
                self.days.append(Day(entry.event.date))
            evolve(self._state, entry.event)
            if standing and (entry.event.creates_owner or type(entry.event) in _NOTED):
                self._note(entry)

    def _note(self, entry: Entry) -> None:
        event, state, day = entry.event, self._state, self.days[-1]
        if isinstance(event, SortieBegan):
            if self._now.get(Sortie, entry.seq).recorded and event.date != day.date:
                day = self._backdated.setdefault(event.date, Day(event.date))
            day.items.append(Item(sortie=event.number))
            # Losses are counted from today's record, which a ruling may have changed.
            for flight in record_of(self._now, self._now.get(Sortie, entry.seq)).downed():
                is_ours = is_same_side(self._now, flight.side, self._home)
                day.ours_down += is_ours
                day.theirs_down += not is_ours
        owner = entry.owner
        ours = owner is not None and self._is_home(owner)
        if event.creates_owner and ours:
            self._members.append(entry.seq)
            day.arrivals.append(name_of(state, entry.seq))
        on_the_ground = state.get(CampaignInfo).sortie is None
        news = isinstance(event, _NEWS) and ours and on_the_ground and not _is_routine(event)
        if _is_handing_in(event) or is_overturned(self._now, entry.seq):
            return
        if (news and self._is_taken_back(entry)) or self._is_a_sorties(event):
            return
        if (news or isinstance(event, _ALWAYS)) and (
            words := tell(state, entry, side_then(self._now, state, self._side))
        ):
            words = event.story(state) if isinstance(event, Happened) else words
            kind = "pilot" if state.find(Pilot, owner or 0) else "aircraft"
            grave = isinstance(event, PilotStatusChanged) and event.status in ("killed", "captured")
            day.items.append(Item(stopped(words), f"{kind}-{owner}.html" if owner else "", grave))

    def _put_in_order(self) -> None:
        """Each backdated sortie goes to its day. A new day has the strength of the one before."""
        known = {day.date: day for day in self.days}
        for date, late in self._backdated.items():
            if date not in known:
                at = bisect(self.days, date, key=lambda day: day.date)
                near = self.days[max(at - 1, 0)]
                known[date] = replace(
                    near, date=date, items=[], arrivals=[], ours_down=0, theirs_down=0
                )
                self.days.insert(at, known[date])
            known[date].items += late.items
            known[date].ours_down += late.ours_down
            known[date].theirs_down += late.theirs_down
        for yesterday, day in pairwise(self.days):
            day.ours_down += yesterday.ours_down
            day.theirs_down += yesterday.theirs_down

    def _is_taken_back(self, entry: Entry) -> bool:
        """Whether it is a fate that was corrected, or an honour that was stripped."""
        if not isinstance(entry.event, PilotStatusChanged | HonourGranted):
            return False
        milestones = self._now.get(Career, entry.event.pilot).milestones
        return all(each.seq != entry.seq for each in milestones)

    def _is_a_sorties(self, event: Event) -> bool:
        """Whether it is a verdict or a bombing that a sortie's own entry gives as it now stands."""
        state = self._state
        if isinstance(event, MissionJudged):
            return state.get(Mission, event.mission).sortie is not None
        latest = state.find(Mission, state.get(War).missions)
        return isinstance(event, TargetDamaged) and bool(
            latest and latest.sortie and event.cause == latest.judged
        )

    def _is_home(self, id: int) -> bool:
        owner = self._state.find(Pilot, id) or self._state.find(Aircraft, id)
        return owner is not None and is_same_side(self._now, owner.side, self._home)

    def _count(self) -> None:
        state, day = self._state, self.days[-1]
        for id in self._members:
            pilot, aircraft = state.find(Pilot, id), state.find(Aircraft, id)
            if pilot and pilot.serving:
                day.fit += pilot.standing == "active"
                day.unfit += pilot.standing != "active"
            elif aircraft and aircraft.status == "in-service":
                faulty = bool(game_called(aircraft.system).faults(state, aircraft))
                day.unserviceable += faulty
                day.serviceable += not faulty
