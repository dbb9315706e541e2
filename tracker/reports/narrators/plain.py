"""The parts of a story that every system shares, and a sound way to tell and draw the rest."""

from collections.abc import Iterator
from functools import cached_property
from itertools import groupby

from tracker.core.event import Category, cause_of, evolve
from tracker.core.phrasing import capitalised
from tracker.core.reopening import LuckUsed
from tracker.core.replay import by_command
from tracker.core.undo import CommandUndone
from tracker.reports.chart import Mark, MarkKind, Point, Track
from tracker.reports.narrators import wordings
from tracker.reports.narrators.memories import before_the_fight
from tracker.reports.narrators.take_off_and_landing import landing, take_off
from tracker.reports.plan import Flaw, Plan
from tracker.reports.prose import (
    Chapter,
    Sentence,
    knit,
    nickname,
    rounds_span,
    stopped,
)
from tracker.reports.sortie import outcome
from tracker.reports.sortie_data import Fact, SortieData
from tracker.reports.voice import Voice
from tracker.squadron.corrections.dispute import CorrectionMade
from tracker.squadron.corrections.rereading import Rereadings
from tracker.squadron.model.aircraft import LastingDamage
from tracker.squadron.model.pilot_events import PilotStatusChanged, PilotWounded
from tracker.squadron.model.raid import RaidJudged
from tracker.squadron.model.sortie import Flight, current_sortie
from tracker.squadron.model.sortie_events import (
    AircraftDowned,
    BailedOut,
    FlightLeft,
    FlightReturned,
    PassedOut,
    TookOff,
)
from tracker.squadron.pilots.strain import FlewTired
from tracker.squadron.pilots.survival import PilotRescued
from tracker.squadron.readings import Fault
from tracker.squadron.sorties.flying import TookOffUnfit

# The bookkeeping of play, and what the form or the first and last chapters already say.
_UNTOLD: tuple[Category, ...] = ("bookkeeping", "roll", "time", "claim", "note", "dispute")


class Narrator:
    """A system's narrator overrides `retold`, `sentences` or `action`, and what it can draw.

    No wording may say more than the events do. That rules out "he" and "she" too.
    """

    # The kinds of mark that its charts can have, for their key.
    MARKS: tuple[MarkKind, ...] = ("miss", "hit", "loss", "left")

    def __init__(self, data: SortieData, since: int = 0) -> None:
        """With `since`, only what happened from that event on is told."""
        self.data = data
        self.since = since
        self.voice = Voice(data.sortie.number + (data.sortie.rounds if since else 0))
        self.who = data.surname
        self._corrections_told: set[int] = set()

    @cached_property
    def facts(self) -> list[Fact]:
        """Those between take-off and landing."""
        ends = self.data.history.entries[0].command, self._landing_command
        return [f for f in self.data.facts if f.command not in ends and self._belongs(f)]

    @cached_property
    def _last_facts(self) -> list[Fact]:
        landing = self._landing_command
        # What the war makes of the sortie is in the record, and leads the report.
        end = self.data.sortie.ended or 0
        facts = (fact for fact in self.data.facts if fact.command == landing and fact.seq < end)
        return list(filter(self._belongs, facts))

    @property
    def _landing_command(self) -> int | None:
        return self.data.history.entries[-1].command if self.data.sortie.ended else None

    def _belongs(self, fact: Fact) -> bool:
        """The log also has what the GM did meanwhile to those who stayed on the ground."""
        event, flown = fact.event, self.data.sortie.flight_of
        if isinstance(event, CorrectionMade):
            changes = (each for each in self.data.facts if each.command == fact.command)
            return any(flown(id) for change in changes for id in change.mentions)
        if event.category in _UNTOLD or isinstance(event, TookOffUnfit | FlewTired):
            return False
        if isinstance(event, LastingDamage) and self._is_overturned(fact):
            return False
        elsewhere = isinstance(event, RaidJudged) and event.sortie != self.data.sortie.id
        return not elsewhere and (fact.owner is None or bool(flown(fact.owner)))

    def story(self) -> list[Chapter]:
        beginning = [] if self.since else [list(take_off(self)), list(before_the_fight(self.data))]
        chapters = [Chapter("", beginning), *self.action()]
        if self.data.sortie.ended:
            chapters.append(
                Chapter("Return", [list(self.debrief(self._last_facts)), list(landing(self))])
            )
        names = [self.who(member) for each in self.data.sortie.flights for member in each.crew]
        for chapter in chapters:
            # Twice, since two people's joined sentences may say the same.
            paragraphs = filter(None, chapter.paragraphs)
            chapter.paragraphs = [knit(knit(each, names), names) for each in paragraphs]
        return [chapter for chapter in chapters if chapter.sentences]

    def headline(self) -> str:
        fought = "No aircraft lost on either side" if self.data.theirs else "No enemy met"
        return outcome.headline(self.data) or fought

    def action(self) -> list[Chapter]:
        """All between take-off and landing: by default, a paragraph for each round."""
        paragraphs = []
        for first, run in groupby(self.commands(), lambda facts: facts[0].round):
            commands = list(run)
            sentences = [sentence for facts in commands for sentence in self.sentences(facts)]
            when = rounds_span(first, commands[-1][-1].round, self.data.system.round_name)
            if sentences:
                heading = [Sentence(f"{capitalised(when)}.")] if when and not self.since else []
                paragraphs.append(heading + sentences)
        return [Chapter("The action", paragraphs, pairings=[track.id for track in self.tracks()])]

    def commands(self) -> Iterator[list[Fact]]:
        fresh = (fact for fact in self.facts if fact.seq >= self.since)
        return (list(facts) for _, facts in groupby(fresh, lambda fact: (fact.command, fact.round)))

    def sentences(self, facts: list[Fact]) -> Iterator[Sentence]:
        """One command's events."""
        return (self.sentence(fact) for fact in facts)

    def sentence(self, fact: Fact) -> Sentence:
        return self.say(self.retold(fact) or fact.words, fact, note=self.note_on(fact))

    def note_on(self, fact: Fact) -> str:
        """For the margin. Every loss is a turning point."""
        if not isinstance(fact.event, AircraftDowned):
            return ""
        if self.data.is_ours(fact.event.aircraft):
            return f"{self.data.name(fact.event.aircraft)} down"
        return outcome.credit(self.data, self.data.record.claim_against(fact.event.aircraft))

    def say(self, text: str, *facts: Fact, note: str = "") -> Sentence:
        evidence = dict.fromkeys(self.data.roll_behind(fact.seq) for fact in facts)
        corrected = {f.command for f in facts if self._is_corrected(f)} - self._corrections_told
        if any(map(self._is_overturned, facts)):
            text, note = f"{text} (since overturned)", "Overturned"
        elif corrected:
            self._corrections_told |= corrected
            text, note = f"{text} (as corrected)", note or "Corrected"
            evidence |= dict.fromkeys(roll for id in corrected for roll in self._rolls_ruled(id))
        fall = any(isinstance(fact.event, AircraftDowned) for fact in facts)
        if flew_on := next(filter(self._flew_on_after, facts), None):
            whose = self.machine(self.data.flight_of_owner(flew_on).aircraft)
            text = f"{stopped(text)} What follows of {whose} was played before the ruling"
        round = facts[-1].round if facts else 0
        return Sentence(
            stopped(text),
            tuple(evidence),
            round,
            note,
            fall=fall,
            seq=max((fact.seq for fact in facts), default=0),
        )

    def _flew_on_after(self, fact: Fact) -> bool:
        """Whether it is a fall that a ruling has put before later play, which still stands."""
        if not (fact.corrected and isinstance(fact.event, AircraftDowned)):
            return False
        aboard = (fact.event.aircraft, *self.data.flight(fact.event.aircraft).crew)
        later = (each for each in self.facts if each.command > fact.command)
        return any(id in aboard for each in later for id in each.mentions)

    def _is_corrected(self, fact: Fact) -> bool:
        return fact.corrected or cause_of(fact.event) in self._rolls_ruled(fact.command)

    def _rolls_ruled(self, command: int) -> list[int]:
        return [each.roll for each in self.data.now.get(Rereadings).of(command).dice if each.roll]

    def _is_overturned(self, fact: Fact) -> bool:
        return self.data.history.is_overturned(fact.seq, fact.command, fact.event)

    def retold(self, fact: Fact) -> str | None:
        """An event in the past tense, or None to leave it in its own words."""
        match fact.event:
            case TookOff(aircraft=aircraft, crew=crew):
                return f"{self.who(crew[0])} joined the action in {self.data.registered(aircraft)}"
            case FlightLeft(pilot=pilot, how=how):
                known = wordings.LEAVING.get(how, ("{pilot} left the fight ({how})",))
                return self.voice(known, pilot=self.who(pilot), how=how)
            case FlightReturned(pilot=pilot):
                return f"{self.who(pilot)} came back into the fight"
            case AircraftDowned(aircraft=aircraft, pilot=pilot, how=how):
                known = wordings.DOWNED.get(how, ("{machine} went down ({how})",))
                blanks = {"machine": self.machine(aircraft), "pilot": self.who(pilot), "how": how}
                return self.voice(known, **blanks)
            case BailedOut(pilot=pilot):
                # A crew shares one wording, so that its sentences can be joined.
                wording = wordings.BAILED_OUT[fact.command % len(wordings.BAILED_OUT)]
                return wording.format(pilot=self.who(pilot))
            case LuckUsed(pilot=pilot) as luck:
                held = luck.after != luck.before
                return self.voice(
                    wordings.LUCK_HELD if held else wordings.LUCK_FAILED, pilot=self.who(pilot)
                )
            case PassedOut(pilot=pilot):
                return f"{self.who(pilot)} lost consciousness"
            case PilotWounded(pilot=pilot, place=place):
                harm = wordings.HURT_COMING_DOWN.get(place, f"wounded in the {place}")
                return f"{self.who(pilot)} was {harm}"
            case PilotStatusChanged(pilot=pilot, status=status, reason=reason):
                fate = wordings.FATES.get((status, reason)) or wordings.FATES.get((status, None))
                why = f" ({reason})" if reason else ""
                return self.voice(fate, pilot=self.who(pilot), why=why) if fate else None
            case CorrectionMade(reason=reason):
                return f"Here the GM corrected the record ({reason})"
            case PilotRescued(pilot=pilot):
                return self.voice(wordings.RESCUED, pilot=self.who(pilot))
            case RaidJudged() as raid:
                today = (each for each in self.data.record.raids if each.side == raid.side)
                return outcome.raid_in_full(self.data, next(today), self.captain)
        return None

    def captain(self, member: int) -> str:
        return self.who(self.data.flight(member).pilot)

    def machine(self, member: int) -> str:
        """Such as "Bell's Spitfire". An aircraft of no particular type goes by its own name."""
        flight, type = self.data.flight(member), nickname(self.data.type_of(member))
        called = self.data.name(flight.aircraft) if type.islower() else type
        return f"{self.who(flight.pilot)}'s {called}"

    def tracks(self) -> list[Track]:
        return _engagement_tracks(self.data)

    def marks(self) -> list[Mark]:
        """For the overview of the whole sortie."""
        downed = [
            each for each in self.data.each(AircraftDowned) if not self._is_overturned(each[0])
        ]
        left = self.data.each(FlightLeft)
        return [
            *(Mark(f.round, 0, "loss", event.pilot, f.seq, f.words) for f, event in downed),
            *(Mark(f.round, 0, "left", event.pilot, f.seq, f.words) for f, event in left),
        ]

    def plan(self, flight: Flight) -> Plan:
        data = self.data
        flaws = [Flaw(fault.text, fault.cause) for fault in data.faults(flight)]
        gauges = [gauge for gauge in data.gauges(flight) if gauge.full]
        return Plan(flight, data.type_of(flight.aircraft), gauges, flaws)

    def trouble(self, fault: Fault) -> str:
        """A fault that an aircraft took off with, in a few words."""
        return "earlier damage"

    def condition(self, flight: Flight) -> str | None:
        """What an aircraft brought home."""
        return (
            f"{self.machine(flight.aircraft)} came back damaged"
            if self.data.faults(flight)
            else None
        )

    def debrief(self, facts: list[Fact]) -> Iterator[Sentence]:
        """What the end of the sortie settled."""
        for fact in facts:
            if fact.event.grave or (fact.event.public and fact.owner):
                yield self.sentence(fact)


def _engagement_tracks(data: SortieData) -> list[Track]:
    """The ranges of any game's fights, read from its engagements after each command."""
    tracks = dict[frozenset[int], Track]()
    state = data.campaign.state(data.history.entries[0].seq - 1)
    for entries in by_command(data.history.entries):
        # An undone command and its undo cancel out, and may even belong to another sortie.
        undoing = any(isinstance(entry.event, CommandUndone) for entry in entries)
        if undoing or entries[0].seq in data.history.undone:
            continue
        state.seq = entries[0].seq - 1
        for entry in entries:
            evolve(state, entry.event)
        if sortie := current_sortie(state):
            for each in data.system.engagements(state):
                if each.range is not None:
                    pair = each.attacker, each.defender
                    new = Track(len(tracks), pair, [])
                    point = Point(sortie.rounds, each.range, each.attacker)
                    tracks.setdefault(frozenset(pair), new).reach(point)
    return [track for track in tracks.values() if len({point.round for point in track.points}) > 1]
