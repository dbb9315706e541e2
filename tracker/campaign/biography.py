"""An airframe's biography: its pilots, sorties, hits, repairs and fate."""

from collections import Counter
from collections.abc import Iterable, Iterator
from heapq import merge
from itertools import chain
from typing import Literal

from msgspec import Struct

from tracker.audit.as_ruled import as_ruled, replay_as_ruled
from tracker.campaign.campaign import Campaign
from tracker.campaign.sortie_history import is_rereading
from tracker.core.campaign_info import CampaignInfo, DateReached
from tracker.core.event import EVENTS, Category, Entry, Event
from tracker.core.replay import by_command
from tracker.core.state import State
from tracker.core.undo import is_undone
from tracker.squadron.corrections.dispute import CorrectionMade
from tracker.squadron.corrections.fields import FigureCorrected
from tracker.squadron.corrections.rereading import ModifierCorrected, Rereadings, RollCorrected
from tracker.squadron.model.aircraft import (
    Aircraft,
    AircraftStatusChanged,
    DamageMended,
    LastingDamage,
)
from tracker.squadron.model.amended import is_overturned
from tracker.squadron.model.claim import Claim
from tracker.squadron.model.sortie import Flight, Sortie, numbered_sortie, sorties_flown
from tracker.squadron.model.sortie_events import AircraftDowned, SortieBegan, SortieEnded
from tracker.squadron.notes import PublicNote, notes_about
from tracker.squadron.sorties.paper.events import FallReconsidered
from tracker.squadron.sorties.record import record_of

Kind = Literal["hit", "damage", "repair", "fate", "other"]

# The categories of event that belong in an aircraft's history, and what it calls each.
_KINDS: dict[Category, Kind] = {
    "hit": "hit",
    "damage": "damage",
    "repair": "repair",
    "fate": "fate",
    "upkeep": "other",
}


class Happening(Struct, frozen=True):
    """One event of an aircraft's history, with the number of its sortie if it had one."""

    entry: Entry
    date: str
    sortie: int | None
    kind: Kind


class Biography(Struct, frozen=True):
    """An aircraft's history. `pilots` counts each one's sorties, and `claims` are its crews'."""

    aircraft: Aircraft
    sorties: list[tuple[Sortie, Flight]]
    pilots: dict[int, int]
    claims: list[Claim]
    happenings: list[Happening]
    notes: list[PublicNote]

    def of_kind(self, kind: Kind) -> list[Happening]:
        return [each for each in self.happenings if each.kind == kind]


def biography(campaign: Campaign, state: State, aircraft: Aircraft) -> Biography:
    return biographies(campaign, state, [aircraft])[aircraft.id]


def biographies(
    campaign: Campaign, state: State, fleet: Iterable[Aircraft]
) -> dict[int, Biography]:
    """The biographies of several aircraft by id, from one pass over the log."""
    lives = {aircraft.id: _outline(state, aircraft) for aircraft in fleet}
    if not lives:
        return lives
    oldest = lives[min(lives)].aircraft
    date, sortie = oldest.joined, None
    if oldest.stranger:
        # It bears the date of its sortie, which may have been long past.
        date = campaign.state(oldest.id).get(CampaignInfo).resumes or date
    types = [cls for cls in EVENTS.values() if cls.category in _KINDS]
    types += [DateReached, SortieBegan, SortieEnded, CorrectionMade, FigureCorrected]
    correction = 0
    for entry in _as_ruled(campaign, state, min(lives), types):
        event, life = entry.event, lives.get(entry.owner or 0)
        if isinstance(event, CorrectionMade):
            correction = entry.seq
        marks_time = isinstance(event, DateReached | SortieBegan | SortieEnded)
        if not (life or marks_time) or is_undone(state, entry.command):
            continue
        if life and isinstance(event, FallReconsidered) and not event.down:
            _strike_out_fate(life, state.get(Sortie, event.sortie).number)
        elif life and isinstance(event, FigureCorrected):
            if event.sortie and (event.figure, event.before) == ("flight", "downed"):
                _strike_out_fate(life, state.get(Sortie, event.sortie).number)
        elif life:
            if _never_happened(state, entry):
                continue
            if isinstance(event, AircraftStatusChanged) and event.cause == correction:
                _strike_out_last_loss(life)
            during = sortie or _joined_in(life, entry.seq)
            flown = numbered_sortie(state, during) if during else None
            day = flown.date if flown and flown.recorded else date
            life.happenings.append(Happening(entry, day, during, _KINDS[event.categorise()]))
        elif isinstance(event, DateReached):
            date = event.date
        else:
            sortie = event.number if isinstance(event, SortieBegan) else None
    for life in lives.values():
        life.happenings.sort(key=lambda each: each.date)
    return lives


def _as_ruled(
    campaign: Campaign, state: State, first: int, types: list[type[Event]]
) -> Iterator[Entry]:
    """A command whose dice were corrected is told as it was corrected, and the ruling is not."""
    reread = {id: each for id, each in state.get(Rereadings).commands.items() if id >= first}
    ruled = (as_ruled(replay_as_ruled(campaign, reread[id])).entries for id in sorted(reread))
    logged = campaign.events(first, state.seq, types=[*types, RollCorrected, ModifierCorrected])
    kept = (c for c in by_command(logged) if c[0].command not in reread and not is_rereading(c))
    entries = merge(chain.from_iterable(kept), *ruled, key=lambda entry: entry.seq)
    wanted = set(types)
    return (entry for entry in entries if type(entry.event) in wanted)


def _never_happened(state: State, entry: Entry) -> bool:
    """Whether it is a defect that a correction took back, or the taking back."""
    if isinstance(entry.event, DamageMended):
        return is_overturned(state, entry.event.defect)
    reread = entry.command in state.get(Rereadings).commands
    return isinstance(entry.event, LastingDamage) and not reread and is_overturned(state, entry.seq)


def _outline(state: State, aircraft: Aircraft) -> Biography:
    sorties = sorties_flown(state, aircraft)
    claims = [
        c for sortie, flight in sorties for c in record_of(state, sortie).claims_by(flight.crew)
    ]
    pilots = dict(Counter(flight.pilot for _, flight in sorties))
    return Biography(aircraft, sorties, pilots, claims, [], notes_about(state, aircraft.id))


def _strike_out_fate(life: Biography, sortie: int) -> None:
    """It is now held not to have come down in the sortie with that number."""
    for each in life.of_kind("fate"):
        if each.sortie == sortie and not _is_a_return(each):
            life.happenings.remove(each)


def _strike_out_last_loss(life: Biography) -> None:
    """A correction of its status takes the place of whatever put it out of service."""
    for each in reversed(life.of_kind("fate")):
        event = each.entry.event
        if _is_a_return(each):
            return
        if isinstance(event, AircraftStatusChanged) or (
            isinstance(event, AircraftDowned) and event.wrecked
        ):
            life.happenings.remove(each)
            return


def _is_a_return(happening: Happening) -> bool:
    event = happening.entry.event
    return isinstance(event, AircraftStatusChanged) and event.status == "in-service"


def _joined_in(life: Biography, seq: int) -> int | None:
    """An aircraft may be delivered in mid-sortie, so that the pass missed the take-off."""
    first = life.sorties[0][0] if life.sorties else None
    return first.number if first and first.id < seq <= (first.ended or seq) else None
