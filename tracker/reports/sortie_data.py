"""Everything that one sortie's report is written from, read once and for one side's eyes."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple, TypeVar

from tracker.campaign import Campaign
from tracker.campaign.sortie_history import SortieHistory
from tracker.core.dice.roll import DiceRolled
from tracker.core.event import EVENTS, Entry, Event, cause_of
from tracker.core.names import name_of, surname_of
from tracker.core.state import State
from tracker.core.undo import is_undone
from tracker.reports.prose import formation, nickname, short_rank
from tracker.squadron.calendar.backdrop import MissionOutcome
from tracker.squadron.game import game_called
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.claim import Claim
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sides import side_then
from tracker.squadron.model.sortie import Briefing, Camp, Flight, numbered_sortie
from tracker.squadron.model.sortie_events import RoundBegan
from tracker.squadron.readings import Fault, Gauge
from tracker.squadron.secrecy import existing_side, is_own, may_see, tell
from tracker.squadron.sorties.record import Fate, mission_for
from tracker.views.news import News

E = TypeVar("E", bound=Event)


class Fact(NamedTuple):
    """A standing event that the reader learns of: in full if it is `own`, or else in part.

    One that is `corrected` is as a ruling has it, and may share its `seq` with the one before.
    """

    seq: int
    command: int
    round: int
    event: Event
    words: str
    own: bool
    owner: int | None
    mentions: tuple[int, ...]
    corrected: bool


class SortieData:
    """All that a report may tell one reader of one sortie.

    Its outcome is in the `record`. The story follows the `facts`, which are its events as rulings
    have left them. `then` is the state when the sortie closed, and `now` is today's.
    """

    def __init__(
        self, campaign: Campaign, number: int, side: str | None, now: State | None = None
    ) -> None:
        self.campaign = campaign
        self.now = now or campaign.state()
        self.sortie = numbered_sortie(self.now, number)
        self.side = existing_side(self.now, side, (flight.side for flight in self.sortie.flights))
        self.checkpoint = campaign.checkpoint(self.now.seq)
        self.history = SortieHistory(campaign, self.now, self.sortie)
        self.then, self.record = self.history.then, self.history.record
        self.side = side_then(self.now, self.then, self.side)
        self.system = game_called(self.sortie.system)
        self._by_type: dict[type[Event], list[Fact]] = {}

    @cached_property
    def told(self) -> dict[int, str]:
        """The words of each event of the log that the reader learns of."""
        told = ((entry.seq, tell(self.then, entry, self.side)) for entry in self.history.entries)
        return {seq: words for seq, words in told if words is not None}

    @cached_property
    def facts(self) -> list[Fact]:
        return list(self.facts_in(self.history.standing, self.told))

    @cached_property
    def _by_seq(self) -> dict[int, Entry]:
        return {e.seq: e for e in (*self.history.entries, *reversed(self.history.standing))}

    def facts_in(self, entries: Iterable[Entry], told: Mapping[int, str]) -> Iterator[Fact]:
        """Any words that are `told` already are not worked out again."""
        round = 0
        for entry in entries:
            known = told.get(entry.seq) if entry.body else None
            if words := known or tell(self.then, entry, self.side):
                round = entry.event.number if isinstance(entry.event, RoundBegan) else round
                yield Fact(
                    seq=entry.seq,
                    command=entry.command,
                    round=round,
                    event=entry.event,
                    words=words,
                    own=is_own(self.then, entry, self.side),
                    owner=entry.owner,
                    mentions=tuple(entry.mentions()),
                    corrected=not entry.body,
                )

    def each(self, cls: type[E]) -> list[tuple[Fact, E]]:
        facts = self.facts if "facts" in vars(self) or self.history.reread else self._facts_of(cls)
        return [(fact, fact.event) for fact in facts if isinstance(fact.event, cls)]

    def _facts_of(self, cls: type[Event]) -> list[Fact]:
        """The diary asks little of each sortie, and should not wait for all of it to be told."""
        if cls not in self._by_type:
            types = [each for each in EVENTS.values() if issubclass(each, cls)]
            entries = self.campaign.events(*self.history.span, types=[*types, RoundBegan])
            standing = (entry for entry in entries if not is_undone(self.then, entry.command))
            self._by_type[cls] = list(self.facts_in(standing, {}))
        return self._by_type[cls]

    def roll_behind(self, seq: int) -> int:
        """The roll that decided an event there and then, or else the event itself.

        A remoter cause, such as the hit behind a leak that empties the tanks, is another story.
        """
        cause = cause_of(self._by_seq[seq].event) if seq in self._by_seq else None
        decided = cause in self.told and self.roll_at(cause) and self.same_command(seq, cause)
        return cause if cause and decided else seq

    def roll_at(self, seq: int | None) -> DiceRolled | None:
        entry = self._by_seq.get(seq or 0)
        return entry.event if entry and isinstance(entry.event, DiceRolled) else None

    def known_roll(self, seq: int) -> DiceRolled | None:
        """That roll, if the reader may see its figures."""
        roll = self.roll_at(seq)
        return roll if roll and is_own(self.then, self._by_seq[seq], self.side) else None

    def same_command(self, seq: int, other: int | None) -> bool:
        """Whether they came in one command and one round. A command may fly several."""
        if other not in self._by_seq or self._by_seq[other].command != self._by_seq[seq].command:
            return False
        between = range(min(seq, other), max(seq, other))
        return not any(isinstance(self._by_seq[each].event, RoundBegan) for each in between)

    def sees(self, id: int) -> bool:
        return may_see(self.then, self.side, id)

    @cached_property
    def camp(self) -> Camp:
        """The camp whose report it is."""
        return self.record.camp_of(self.side)

    @property
    def ours(self) -> list[Flight]:
        return [flight for flight in self.record.flights if flight.camp == self.camp]

    @property
    def theirs(self) -> list[Flight]:
        return [flight for flight in self.record.flights if flight.camp != self.camp]

    @property
    def our_claims(self) -> list[Claim]:
        return [claim for claim in self.record.claims if not self.is_ours(claim.victim)]

    def fate_of(self, member: int) -> Fate:
        """Of the enemy's wounds a side learns nothing."""
        fate = self.record.fate_of(member)
        return "" if fate == "wounded" and not self.sees(member) else fate

    @property
    def mission(self) -> MissionOutcome | None:
        return mission_for(self.record, self.side)

    def news(self, since: int = 0) -> list[str]:
        return News(self.now, self.record, self.side, since=since, names=self.then).gravest_first()

    def is_played(self, pilot: int) -> bool:
        flight = self.sortie.flight_of(pilot)
        return bool(flight and flight.player) or self.now.get(Pilot, pilot).is_played

    def flight(self, member: int) -> Flight:
        flight = self.sortie.flight_of(member)
        assert flight, f"#{member} is not on the sortie"
        return flight

    def flight_of_owner(self, fact: Fact) -> Flight:
        assert fact.owner, f"#{fact.seq} has no owner"
        return self.flight(fact.owner)

    def landed_away(self, flight: Flight) -> bool:
        """Whether the reader knows it to have come down safely at another airfield."""
        return self.sees(flight.aircraft) and self.record.landed_away(flight)

    def is_ours(self, member: int) -> bool:
        flight = self.sortie.flight_of(member)
        return flight is not None and flight.camp == self.camp

    def name(self, id: int) -> str:
        return name_of(self.then, id)

    def surname(self, pilot: int | str) -> str:
        return surname_of(self.then, pilot)

    def styled(self, pilot: int) -> str:
        """Rank and full name."""
        profile = self.then.get(Pilot, pilot).profile
        return f"{short_rank(profile.rank)} {profile.name}".strip()

    def type_of(self, member: int) -> str:
        """The type of an aircraft, or of the one that someone is aboard."""
        flight = self.sortie.flight_of(member)
        state = self.then if flight else self.now
        return state.get(Aircraft, flight.aircraft if flight else member).type

    def force(self, flights: list[Flight]) -> str:
        """Such as "three Spitfires and one Hurricane"."""
        return formation(self.type_of(flight.aircraft) for flight in flights)

    def registered(self, aircraft: int) -> str:
        """Such as "Spitfire K9942"."""
        type = nickname(self.type_of(aircraft))
        return f"{'' if type.islower() else type} {self.name(aircraft)}".strip()

    def faults(self, flight: Flight) -> list[Fault]:
        """What was wrong with an aircraft at the end, if the reader may know."""
        return self.record.faults(flight) if self.sees(flight.aircraft) else []

    def is_stated(self, detail: str) -> bool:
        """Whether a field of the briefing is known. On paper, a default means that it is not."""
        briefing = self.sortie.briefing
        usual = getattr(Briefing(briefing.name), detail)
        return not self.sortie.recorded or getattr(briefing, detail) != usual

    def gauges(self, flight: Flight) -> list[Gauge]:
        return self.record.gauges(flight) if self.sees(flight.aircraft) else []
