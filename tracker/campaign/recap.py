"""What changed in the last evening's play, found by comparing the state before it with today's.

So whatever was undone or corrected within the evening leaves no false line behind.
"""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from tracker.campaign.awaiting import Awaiting, awaiting
from tracker.campaign.campaign import Campaign
from tracker.campaign.when import command_of, evening_began, recorded
from tracker.core.campaign_info import CampaignInfo
from tracker.core.phrasing import counted, figure, listed, spaced, tally
from tracker.core.state import State
from tracker.core.undo import CommandUndone, is_undone
from tracker.squadron.aircraft.condition import faults_in_brief
from tracker.squadron.calendar.days import days_between, today
from tracker.squadron.corrections.dispute import CorrectionMade
from tracker.squadron.life.interlude import Happened
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.amended import is_overturned
from tracker.squadron.model.career import Career
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sortie import Sortie
from tracker.squadron.pilots.prisoners import PrisonerRecaptured
from tracker.squadron.secrecy import existing_side, may_see, tell
from tracker.squadron.sorties.record import record_of
from tracker.store import projections
from tracker.store.read_tables import counts
from tracker.store.read_tables.rows import affected


class Evening(Struct, frozen=True, kw_only=True):
    """Events `first` to `last`: when they were written, and the campaign's days at each end."""

    first: int
    last: int
    began: str
    ended: str
    from_date: str
    to_date: str
    sorties: int

    @property
    def words(self) -> str:
        days = days_between(self.from_date, self.to_date)
        flown = counted(self.sorties, "sortie") if self.sorties else "no sortie"
        if days <= 0:
            return f"{flown} on {self.to_date}"
        return f"{flown} in {counted(days, 'day')}, from {self.from_date} to {self.to_date}"


class SortieFlown(Struct, frozen=True, kw_only=True):
    """`downed` counts each side's aircraft."""

    id: int
    number: int
    name: str
    date: str
    ended: bool
    downed: dict[str, int]

    @property
    def words(self) -> str:
        downed = listed(f"{count} {side}" for side, count in self.downed.items())
        outcome = f"{downed} down" if downed else "nobody down"
        return outcome if self.ended else f"under way, {outcome} so far"


class Changed(Struct, frozen=True, kw_only=True):
    """What is different about one pilot or aircraft, in phrases."""

    id: int
    name: str
    side: str
    changes: list[str]

    @property
    def is_only_new(self) -> bool:
        return self.changes == ["new"]


class Recap(Struct, frozen=True, kw_only=True):
    """`corrections` are their reasons, `undone` counts commands, and `outstanding` is the GM's."""

    evening: Evening
    sorties: list[SortieFlown]
    pilots: list[Changed]
    aircraft: list[Changed]
    happenings: list[str]
    corrections: list[str]
    undone: int
    outstanding: Awaiting


def last_evening(campaign: Campaign, state: State, first: int | None = None) -> Evening:
    """The latest unbroken spell of play, or else everything from event `first`'s command on."""
    if first is None:
        first = evening_began(campaign, state.seq)
    opening = campaign.state(min(first, state.seq)).get(CampaignInfo)
    first = command_of(campaign, first) if first <= state.seq else state.seq + 1
    return Evening(
        first=first,
        last=state.seq,
        began=recorded(campaign, min(first, state.seq)).strftime("%Y-%m-%dT%H:%M:%SZ"),
        ended=recorded(campaign, state.seq).strftime("%Y-%m-%dT%H:%M:%SZ"),
        from_date=opening.date or state.get(CampaignInfo).began,
        to_date=today(state),
        sorties=counts.count_sorties_after(campaign.database, first - 1),
    )


def recap(campaign: Campaign, side: str | None, first: int | None = None) -> Recap:
    """With a `side`, only its own pilots and aircraft. Stock enemies count only in the sorties."""
    with campaign.database.held():
        state = campaign.state()
        side, evening = existing_side(state, side), last_evening(campaign, state, first)
        before = campaign.state(evening.first - 1)
        changed = projections.changed_after(campaign.database, evening.first - 1)
        ids = affected(state, changed)
        ids[Pilot] |= {id for kind, id in changed if kind == Career.kind}
        sorties = filter(None, (state.find(Sortie, id) for id in sorted(ids[Sortie])))
        rulings = list(campaign.events(evening.first, state.seq, types=[CorrectionMade]))
        return Recap(
            evening=evening,
            sorties=[
                _flown(state, each) for each in sorties if (each.ended or state.seq) > before.seq
            ],
            pilots=list(_changes(before, state, side, Pilot, ids[Pilot])),
            aircraft=list(_changes(before, state, side, Aircraft, ids[Aircraft])),
            happenings=list(_happenings(campaign, state, side, evening.first)),
            corrections=[
                entry.event.reason
                for entry in rulings
                if isinstance(entry.event, CorrectionMade) and not is_undone(state, entry.command)
            ],
            undone=sum(1 for _ in campaign.events(evening.first, state.seq, types=[CommandUndone])),
            outstanding=awaiting(campaign, state, side),
        )


def _happenings(campaign: Campaign, state: State, side: str | None, first: int) -> Iterator[str]:
    for entry in campaign.events(first, state.seq, types=[Happened, PrisonerRecaptured]):
        stands = not (is_undone(state, entry.command) or is_overturned(state, entry.seq))
        if stands and (words := tell(state, entry, side)):
            yield words


def _flown(state: State, sortie: Sortie) -> SortieFlown:
    return SortieFlown(
        id=sortie.id,
        number=sortie.number,
        name=sortie.briefing.name,
        date=sortie.date,
        ended=sortie.ended is not None,
        downed=dict(Counter(flight.side for flight in record_of(state, sortie).downed())),
    )


def _changes(
    before: State, now: State, side: str | None, cls: type[Pilot | Aircraft], ids: set[int]
) -> Iterator[Changed]:
    for id in sorted(ids):
        member, was = now.find(cls, id), before.find(cls, id)
        if member is None:
            if was and was.stock_seen is None and may_see(before, side, id):
                yield Changed(id=id, name=was.name, side=was.side, changes=["undone"])
            continue
        if member.stock_seen is not None or not may_see(now, side, id):
            continue
        changes = [] if was else ["new"]
        changes += [f"formerly {was.name}"] if was and was.name != member.name else []
        if isinstance(member, Pilot):
            changes += _of_a_pilot(now, before.find(Pilot, id), member, since=before.seq)
        else:
            changes += _of_an_aircraft(before, now, member)
        if changes:
            yield Changed(id=id, name=member.name, side=member.side, changes=changes)


def _of_a_pilot(now: State, was: Pilot | None, pilot: Pilot, *, since: int) -> Iterator[str]:
    was = was or Pilot(pilot.id, pilot.profile, pilot.joined)
    if (flown := pilot.record.sorties - was.record.sorties) > 0:
        yield counted(flown, "sortie")
    if pilot.victories != was.victories:
        yield f"victories {tally(was.victories)} → {tally(pilot.victories)}"
    for skill in "piloting", "tactics", "gunner":
        if (old := getattr(was.profile, skill)) != (new := getattr(pilot.profile, skill)):
            yield f"{skill.capitalize()} {old} → {new}"
    yield from (each.title for each in now.get(Career, pilot.id).honours if each.seq > since)
    if pilot.standing == "wounded" and (was.standing, was.hp) != ("wounded", pilot.hp):
        yield f"wounded, {figure(pilot.hp)} of {pilot.profile.hp} HP"
    elif pilot.standing != was.standing:
        yield "fit for duty" if pilot.standing == "active" else spaced(pilot.standing)


def _of_an_aircraft(before: State, now: State, aircraft: Aircraft) -> Iterator[str]:
    was = before.find(Aircraft, aircraft.id)
    if aircraft.status != (was.status if was else "in-service"):
        yield aircraft.fate or "back in service"
    if aircraft.status == "in-service":
        faults = faults_in_brief(now, aircraft)
        if faults != (faults_in_brief(before, was) if was else ""):
            yield faults or "repaired"
