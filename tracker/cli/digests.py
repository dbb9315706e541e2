"""Long commands in brief: the outcome first, and the arithmetic only on request."""

from collections import Counter
from collections.abc import Callable, Sequence

from tracker.cli import event_output, screen
from tracker.cli.showing import shared_option, shared_value
from tracker.core.campaign_info import CampaignInfo, DateReached, RuleOverridden
from tracker.core.event import Entry
from tracker.core.names import name_of, surname_of
from tracker.core.orders import CommandGiven, OrdersDeclared
from tracker.core.phrasing import counted, listed
from tracker.core.reopening import LuckUsed
from tracker.core.state import State
from tracker.core.undo import is_reopened
from tracker.squadron.aircraft.condition import faults_of
from tracker.squadron.aircraft.hangar import RepairsEnded
from tracker.squadron.model.aircraft import Aircraft, AircraftDelivered
from tracker.squadron.model.claim import ClaimJudged
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.pilot_events import PilotHealed, PilotJoined, PilotWounded
from tracker.squadron.model.raid import BombsDropped, RaidJudged
from tracker.squadron.model.sortie import last_sortie
from tracker.squadron.model.sortie_events import (
    AircraftDowned,
    BailedOut,
    FlightLeft,
    RoundBegan,
    SortieEnded,
)

# It prints its own lines, and returns the events that should follow them.
Digest = Callable[[State, Sequence[Entry]], list[Entry]]
_ARITHMETIC = ("roll", "routine", "bookkeeping")

full_option = shared_option("--full", is_flag=True, help="Show every roll and event.")


def is_full() -> bool:
    """Whether every roll and event was asked for."""
    return bool(shared_value("full"))


def show(state: State, entries: Sequence[Entry], digest: Digest | None = None) -> None:
    """Show what commands did: in brief if one of them has a digest, unless all is asked for."""
    digest = digest or next(filter(None, map(_digest_for, entries)), None)
    if digest is None or not entries or is_full():
        event_output.show_entries(state, entries)
        return
    standing = [entry for entry in entries if not is_reopened(state, entry.command)]
    event_output.show_entries(state, digest(state, standing))
    screen.say(f"Every roll: tracker log --since {entries[0].seq}", dim=True)


def days_passed(state: State, entries: Sequence[Entry]) -> list[Entry]:
    """The date, who and what is ready again, and then the news."""
    if not any(isinstance(entry.event, DateReached) for entry in entries):
        return _without_arithmetic(entries)
    screen.say(f"It is {state.get(CampaignInfo).date}", bold=True)
    healed = dict.fromkeys(e.event.pilot for e in entries if isinstance(e.event, PilotHealed))
    pilots = [state.get(Pilot, id) for id in healed]
    worked_on = dict.fromkeys(e.owner for e in entries if e.event.categorise() == "repair")
    hangar = [aircraft for id in worked_on if (aircraft := state.find(Aircraft, id or 0))]
    delivered = [e.event.name for e in entries if isinstance(e.event, AircraftDelivered)]
    joined = [e.event.profile.name for e in entries if isinstance(e.event, PilotJoined)]
    lots = {
        "Fit again": [surname_of(state, pilot.id) for pilot in pilots if not pilot.wounds],
        "Repaired": [each.name for each in hangar if not faults_of(state, each)],
        "Joined": joined,
        "Delivered": delivered,
    }
    for heading, names in lots.items():
        if names:
            screen.say(f"{heading}: {listed(names)}")
    return [entry for entry in entries if _is_news(entry)]


def landed(state: State, entries: Sequence[Entry]) -> list[Entry]:
    """Who did not come back, before the claims and all else."""
    ended = [entry for entry in entries if isinstance(entry.event, SortieEnded)]
    fates = [entry for entry in entries if _is_a_fate(entry)]
    rest = [
        entry
        for entry in entries
        if entry.event.categorise() in ("claim", "campaign", "note", "upkeep", "roster")
        or isinstance(entry.event, BombsDropped | RaidJudged)
    ]
    # A claim that is settled at once is told once, with its verdict.
    settled = {entry.event.claim for entry in entries if isinstance(entry.event, ClaimJudged)}
    return [*ended, *fates, *(entry for entry in rest if entry.seq not in settled)]


def fought(state: State, entries: Sequence[Entry]) -> list[Entry]:
    """One round without its arithmetic, or the losses and the turning points of several."""
    rounds = [entry for entry in entries if isinstance(entry.event, RoundBegan)]
    if len(rounds) < 2:
        return _without_arithmetic(entries)
    flights = sortie.flights if (sortie := last_sortie(state)) else []
    down = {e.event.aircraft for e in entries if isinstance(e.event, AircraftDowned)}
    lost = Counter(flight.side for flight in flights if flight.aircraft in down)
    losses = listed(f"{count} of {side}" for side, count in lost.items())
    called = next(e.event.called for e in rounds if isinstance(e.event, RoundBegan))
    flown = counted(len(rounds), called)
    screen.say(f"{flown} flown, with {losses or 'no aircraft'} down", bold=True)
    hit = [
        name_of(state, flight.aircraft)
        for flight in flights
        if flight.status != "downed" and faults_of(state, state.get(Aircraft, flight.aircraft))
    ]
    if hit:
        screen.say(f"Damaged: {listed(hit)}")
    return [
        entry
        for entry in entries
        if _is_a_fate(entry)
        or entry.event.categorise() == "claim"
        or isinstance(entry.event, BombsDropped | FlightLeft | OrdersDeclared | SortieEnded)
        or entry.event.categorise() == "campaign"
    ]


def _digest_for(entry: Entry) -> Digest | None:
    return DIGESTS.get(entry.event.name) if isinstance(entry.event, CommandGiven) else None


def _without_arithmetic(entries: Sequence[Entry]) -> list[Entry]:
    return [entry for entry in entries if not _is_arithmetic(entry)]


def _is_arithmetic(entry: Entry) -> bool:
    event = entry.event
    noteworthy = event.grave or isinstance(event, RuleOverridden | OrdersDeclared)
    return event.categorise() in _ARITHMETIC and not noteworthy


def _is_a_fate(entry: Entry) -> bool:
    event = entry.event
    return event.categorise() == "fate" or isinstance(event, PilotWounded | BailedOut | LuckUsed)


def _is_news(entry: Entry) -> bool:
    """What the lists of `days_passed` do not already say."""
    event, category = entry.event, entry.event.categorise()
    listed_above = isinstance(event, DateReached | RepairsEnded) or category == "repair"
    an_arrival = category == "roster" and entry.owner is not None
    return not (listed_above or an_arrival or _is_arithmetic(entry))


DIGESTS: dict[str, Digest] = {
    "advance": days_passed,
    "mission next": days_passed,
    "sortie end": landed,
    "auto": fought,
}
