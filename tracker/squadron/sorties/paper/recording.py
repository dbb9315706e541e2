"""Recording a sortie after the fact. Nothing is rolled: it is all the GM's word."""

from collections.abc import Sequence
from typing import Annotated, Any, Self

from msgspec import Meta
from msgspec.structs import replace

from tracker.core import limits
from tracker.core.campaign_info import DateReached
from tracker.core.command import Command, Events, Run, unless_overridden
from tracker.core.dice.rolling import Dice
from tracker.core.errors import Refused
from tracker.core.event import Event
from tracker.core.limits import Note
from tracker.core.phrasing import because, counted
from tracker.core.remedy import Draft
from tracker.core.revision import since
from tracker.core.state import State
from tracker.squadron.calendar.backdrop import setting_of
from tracker.squadron.calendar.days import days_between, is_date, today
from tracker.squadron.importing import MOST_ROWS
from tracker.squadron.life.downtime import spend_downtime
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.career import Career
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.pilot_events import EventsOverturned
from tracker.squadron.model.sortie import Briefing, check_between_sorties
from tracker.squadron.model.sortie_events import SortieBegan
from tracker.squadron.pilots.survival import await_news
from tracker.squadron.sorties.flying import SortieCommand
from tracker.squadron.sorties.numbering import Number, check_number, next_sortie_number
from tracker.squadron.sorties.paper.brought_forward import BROUGHT_FORWARD
from tracker.squadron.sorties.paper.events import SortieRecorded
from tracker.squadron.sorties.paper.outcome import (
    Minutes,
    RecordedCasualty,
    RecordedClaim,
    RecordedFlight,
    RecordedRaid,
    RecordedRemark,
    Stranger,
)
from tracker.squadron.sorties.paper.summary import outcome_in_words
from tracker.squadron.sorties.paper.telling import Telling
from tracker.squadron.sorties.weather import as_remembered

# A spreadsheet gives a date without a year the present one, which this catches.
MOST_DAYS_AHEAD = 5 * 365

_Few = Meta(max_length=limits.AIRCRAFT_IN_SORTIE)
_Many = Meta(max_length=20 * limits.AIRCRAFT_IN_SORTIE)


USUAL_MINUTES = 60


class RecordSortie(SortieCommand, frozen=True, omit_defaults=True):
    """A sortie that was played on paper. The first flight is on the home side.

    It is dated today and takes the next number, unless it says otherwise. A later `date` moves
    the calendar, with no rolls for the days between. `strangers` were met and not claimed.
    """

    verb = "sortie record"
    noun = "sortie from paper"
    conduct = "testimony"

    briefing: Briefing
    flights: Annotated[tuple[RecordedFlight, ...], Meta(min_length=1), _Few]
    date: str | None = None
    number: Number | None = None
    minutes: Minutes = USUAL_MINUTES
    claims: Annotated[tuple[RecordedClaim, ...], _Few] = ()
    strangers: Annotated[tuple[Stranger, ...], _Few] = ()
    casualties: Annotated[tuple[RecordedCasualty, ...], _Many] = ()
    raid: RecordedRaid | None = None
    account: Note | None = None
    remarks: Annotated[tuple[RecordedRemark, ...], _Many] = ()
    reason: Note | None = None

    def resolved(self, state: State) -> Self:
        number = self.number or next_sortie_number(state)
        briefing = as_remembered(self.briefing)
        return replace(self, briefing=briefing, date=self.date or today(state), number=number)

    def decide(self, state: State, dice: Dice) -> Events:
        yield from self.record(state, dice, in_a_log=False)
        yield from _await_the_missing(state, [self])

    def record(self, state: State, dice: Dice, *, in_a_log: bool) -> Events:
        check_between_sorties(state)
        number, date = self.number or next_sortie_number(state), self.date or today(state)
        check_number(state, number)
        if not is_date(date):
            raise Refused(f"{date[:40]!r} is not a date: write it like 1940-07-10.")
        if days_between(today(state), date) > MOST_DAYS_AHEAD:
            rule = f"{date} is years after the campaign's date, {today(state)}"
            yield from unless_overridden(rule, self.reason)
        if date < (posted := setting_of(state).posted):
            raise Refused(
                f"The squadron was posted on {posted}, and what came before is closed",
                "undo the posting first",
                Run("correct the pilots' records", Draft("correct")),
            )
        if date >= today(state):
            yield from spend_downtime(state)
        if date > today(state):
            yield DateReached(date)
        system = state.get(Aircraft, self.flights[0].aircraft).system
        yield SortieBegan(number, system, date, self.briefing)
        yield SortieRecorded(number)
        yield from Telling(state, dice, self, in_a_log=in_a_log).events()

    def in_brief(self, state: State) -> str:
        outcome = "; ".join(outcome_in_words(state, self))
        return f"Sortie {self.number}, {self.briefing.name}, {self.date}, from paper: {outcome}"


class ImportSorties(Command, frozen=True):
    """A squadron's log, as one command that one undo takes back."""

    verb = "sortie import"
    noun = "import of sorties"
    conduct = "testimony"

    sorties: Annotated[tuple[RecordSortie, ...], Meta(min_length=1, max_length=MOST_ROWS)]

    def resolved(self, state: State) -> Self:
        sorties = (replace(each, briefing=as_remembered(each.briefing)) for each in self.sorties)
        return replace(self, sorties=tuple(sorties))

    def decide(self, state: State, dice: Dice) -> Events:
        first = state.seq
        for sortie in self.sorties:
            yield from sortie.record(state, dice, in_a_log=True)
        yield from _explained_by(state, self, first)
        yield from _await_the_missing(state, self.sorties)

    def in_brief(self, state: State) -> str:
        dates = sorted(sortie.date or today(state) for sortie in self.sorties)
        claims = counted(sum(len(sortie.claims) for sortie in self.sorties), "claim")
        flown = counted(len(self.sorties), "sortie")
        return f"A log of {flown} from {dates[0]} to {dates[-1]}, with {claims}"

    def result(self, state: State, events: Sequence[Event]) -> dict[str, Any]:
        return {"sorties": [event.number for event in events if isinstance(event, SortieBegan)]}


@since(3)
def _await_the_missing(state: State, records: Sequence[RecordSortie]) -> Events:
    missing = (each.pilot for r in records for each in r.casualties if each.fate == "missing")
    for pilot in dict.fromkeys(missing):
        yield from await_news(state, pilot)


@since(3)
def _explained_by(state: State, log: ImportSorties, first: int) -> Events:
    """A fate or a wound that a roster gave is told once, by the sortie that led to it."""
    hurt = dict.fromkeys(each.pilot for sortie in log.sorties for each in sortie.casualties)
    for pilot in (state.get(Pilot, id) for id in hurt):
        milestones = state.get(Career, pilot.id).milestones
        logged = [each for each in milestones if each.seq > first]
        fates = [each for each in logged if each.status == pilot.status]
        known_since = [each for each in fates if each.sortie is None]
        doubles = [each.seq for each in known_since if each is not fates[-1]]
        for each in milestones:
            if each.seq < first and each.text.endswith(because(BROUGHT_FORWARD)):
                healed = all(wound.id != each.seq for wound in pilot.wounds)
                rewounded = each.kind == "wound" and any(m.kind == "wound" for m in logged)
                if (rewounded and healed) or (fates and each.status == pilot.status):
                    doubles.append(each.seq)
        if doubles:
            yield EventsOverturned(tuple(sorted(doubles)), (pilot.id,), None)
