"""Everything that one sortie's report is written from, read once and for one side's eyes."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain, takewhile
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from tracker.campaign import Campaign
from tracker.core.dice.roll import DiceRolled
from tracker.core.event import EVENTS, Entry, Event, cause_of, evolve
from tracker.core.names import name_of, plain, surname_of
from tracker.core.state import State
from tracker.core.undo import is_undone
from tracker.reports.prose import short_rank
from tracker.squadron.corrections.dispute import Dispute, disputes_about, disputes_between
from tracker.squadron.game import game_called
from tracker.squadron.model.aircraft import Aircraft, AircraftDiverted
from tracker.squadron.model.career import Career
from tracker.squadron.model.claim import Claim
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.pilot_events import PilotStatusChanged, PilotWounded
from tracker.squadron.model.raid import raids_in
from tracker.squadron.model.sortie import Briefing, Camp, Flight, Sortie, numbered_sortie
from tracker.squadron.model.sortie_events import AircraftDowned, RoundBegan, TimeLogged
from tracker.squadron.readings import Fault, Gauge
from tracker.squadron.secrecy import is_own, may_see, side_called, tell

E = TypeVar("E", bound=Event)
Span = tuple[int, int]


class Fact(NamedTuple):
    """A standing event that the reader learns of: in full if it is `own`, or else in part."""

    seq: int
    command: int
    round: int
    event: Event
    words: str
    own: bool
    owner: int | None
    mentions: tuple[int, ...]


def _fold_up_to_landing(state: State, entries: Iterable[Entry]) -> None:
    """The command that ends a sortie may first bomb a target, and fly the way home."""
    for entry in takewhile(lambda each: not isinstance(each.event, TimeLogged), entries):
        evolve(state, entry.event)


class SortieData:
    """All that a report may tell one reader of one sortie.

    `then` is the state when the sortie closed, and `now` is today's. The story follows `sortie`
    and `flight`, which are as they were played. The result is in `ours`, `theirs`, `claims` and
    `raids`, which are as they stand today, after any ruling.
    """

    def __init__(
        self, campaign: Campaign, number: int, side: str | None, now: State | None = None
    ) -> None:
        self.campaign = campaign
        self.now = now or campaign.state()
        today = numbered_sortie(self.now, number)
        self.side = side_called(self.now, side, (flight.side for flight in today.flights))
        self.checkpoint = campaign.checkpoint(self.now.seq)
        first = next(campaign.events(today.id, today.id)).command
        self._span, self.aloft, self.then = (
            self._as_recorded(today, first) if today.recorded else self._as_played(today, first)
        )
        self.sortie = replace(self.then.get(Sortie, today.id), briefing=today.briefing)
        self.judged = today
        self._by_type: dict[type[Event], list[Fact]] = {}
        self.claims = [self.now.get(Claim, id) for id in today.claims]
        self.raids = raids_in(self.now, today.id)
        self.system = game_called(self.sortie.system)

    @cached_property
    def entries(self) -> list[Entry]:
        return list(self.campaign.events(*self._span))

    @cached_property
    def undone(self) -> set[int]:
        commands = {entry.command for entry in self.entries}
        return {command for command in commands if is_undone(self.then, command)}

    @cached_property
    def told(self) -> dict[int, str]:
        return self._told(self.entries)

    @cached_property
    def facts(self) -> list[Fact]:
        standing = (entry for entry in self.entries if entry.command not in self.undone)
        return list(self._facts(standing, self.told))

    @cached_property
    def _by_seq(self) -> dict[int, Entry]:
        return {entry.seq: entry for entry in self.entries}

    def _told(self, entries: Iterable[Entry]) -> dict[int, str]:
        told = ((entry.seq, tell(self.then, entry, self.side)) for entry in entries)
        return {seq: words for seq, words in told if words is not None}

    def _as_played(self, sortie: Sortie, first: int) -> tuple[Span, State, State]:
        """Its first and last events, and the states before and after landing.

        Landing rearms the guns and stops the counters, so damage is read from just before it.
        """
        campaign = self.campaign
        closing = campaign.command_at(sortie.ended) if sortie.ended else []
        if not closing:
            return (first, self.now.seq), self.now, self.now
        aloft, then = campaign.state(closing[0].seq - 1), campaign.state(closing[-1].seq)
        _fold_up_to_landing(aloft, closing)
        return (first, then.seq), aloft, then

    def _as_recorded(self, sortie: Sortie, command: int) -> tuple[Span, State, State]:
        """The same of a paper sortie, which may be one of thousands in a single command."""
        aloft, then = self.campaign.states_around(command)
        span = sortie.id, sortie.ended or self.now.seq
        aloft.seq = sortie.id - 1
        _fold_up_to_landing(aloft, self.campaign.events(*span))
        return span, aloft, then

    def _facts(self, standing: Iterable[Entry], told: dict[int, str]) -> Iterator[Fact]:
        round = 0
        for entry in standing:
            if entry.seq in told:
                round = entry.event.number if isinstance(entry.event, RoundBegan) else round
                own, words = is_own(self.then, entry, self.side), told[entry.seq]
                mentions = tuple(entry.mentions())
                yield Fact(
                    seq=entry.seq,
                    command=entry.command,
                    round=round,
                    event=entry.event,
                    words=words,
                    own=own,
                    owner=entry.owner,
                    mentions=mentions,
                )

    def each(self, cls: type[E]) -> list[tuple[Fact, E]]:
        facts = self.facts if "facts" in vars(self) else self._facts_of(cls)
        return [(fact, fact.event) for fact in facts if isinstance(fact.event, cls)]

    def _facts_of(self, cls: type[Event]) -> list[Fact]:
        """The diary asks little of each sortie, and should not wait for all of it to be told."""
        if cls not in self._by_type:
            types = [each for each in EVENTS.values() if issubclass(each, cls)]
            entries = self.campaign.events(*self._span, types=[*types, RoundBegan])
            standing = [entry for entry in entries if not is_undone(self.then, entry.command)]
            self._by_type[cls] = list(self._facts(standing, self._told(standing)))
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
        flights = self.sortie.flights
        own = (each.camp for each in flights if plain(each.side) == plain(self.side or ""))
        return next(own, "home")

    @property
    def ours(self) -> list[Flight]:
        return [flight for flight in self.judged.flights if flight.camp == self.camp]

    @property
    def theirs(self) -> list[Flight]:
        return [flight for flight in self.judged.flights if flight.camp != self.camp]

    def claim_against(self, aircraft: int) -> Claim | None:
        return next((claim for claim in reversed(self.claims) if claim.victim == aircraft), None)

    @cached_property
    def disputes(self) -> list[Dispute]:
        """Those about the sortie's events, and about claims that were made after it."""
        now, last = self.now, self.then.seq
        later = (disputes_about(now, claim.id) for claim in self.claims if claim.id > last)
        return [
            *disputes_between(now, *self._span),
            *chain.from_iterable(later),
        ]

    @cached_property
    def later_corrections(self) -> list[Entry]:
        """What rulings on its disputes have changed since it closed."""
        commands = (command for dispute in self.disputes for command in dispute.corrections)
        standing = (c for c in commands if c > self.then.seq and not is_undone(self.now, c))
        return [entry for command in standing for entry in self.campaign.command_at(command)]

    def is_overturned(self, fact: Fact) -> bool:
        """Whether it is a loss, a wound or a fate that a correction has taken back."""
        if isinstance(fact.event, AircraftDowned):
            flight = self.judged.flight_of(fact.event.aircraft)
            return flight is not None and flight.status != "downed"
        harm = isinstance(fact.event, PilotWounded | PilotStatusChanged)
        return harm and fact.seq in self.now.get(Career, fact.owner or 0).overturned

    def is_played(self, pilot: int) -> bool:
        return self.now.get(Pilot, pilot).is_played

    def flight(self, member: int) -> Flight:
        flight = self.sortie.flight_of(member)
        assert flight, f"#{member} is not on the sortie"
        return flight

    def flight_of_owner(self, fact: Fact) -> Flight:
        assert fact.owner, f"#{fact.seq} has no owner"
        return self.flight(fact.owner)

    def landed_away(self, flight: Flight) -> bool:
        """Whether the reader knows it to have come down safely at another airfield."""
        return any(each.aircraft == flight.aircraft for _, each in self.each(AircraftDiverted))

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

    def faults(self, flight: Flight) -> list[Fault]:
        """What was wrong with an aircraft at the end, if the reader may know."""
        if not self.sees(flight.aircraft):
            return []
        faults = self.system.faults(self.aloft, self.aloft.get(Aircraft, flight.aircraft))
        return [fault for fault in faults if self.is_its_damage(fault.cause)]

    def is_its_damage(self, cause: int | None) -> bool:
        """A paper sortie may be older than the damage that was there when it was recorded."""
        return not self.sortie.recorded or (cause or 0) >= self.sortie.id

    def is_stated(self, detail: str) -> bool:
        """Whether a field of the briefing is known. On paper, a default means that it is not."""
        briefing = self.sortie.briefing
        usual = getattr(Briefing(briefing.name), detail)
        return not self.sortie.recorded or getattr(briefing, detail) != usual

    def gauges(self, flight: Flight) -> list[Gauge]:
        if not self.sees(flight.aircraft) or self.sortie.recorded:
            return []
        return self.system.gauges(self.aloft, self.aloft.get(Aircraft, flight.aircraft))
