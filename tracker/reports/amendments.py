"""How today's record of a sortie differs from what stood when it ended."""

from collections.abc import Iterator

from msgspec.structs import asdict, replace

from tracker.core.phrasing import listed, spaced
from tracker.reports.outcome import fate_of, verdict_on
from tracker.reports.sortie_data import SortieData
from tracker.squadron.model.career import Career
from tracker.squadron.model.claim import Claim
from tracker.squadron.model.pilot_events import PilotStatusChanged, PilotWounded
from tracker.squadron.model.raid import raids_in
from tracker.squadron.model.sortie import Sortie


def amendments(data: SortieData) -> list[str]:
    """A sentence for each change. The debrief's confirming a claim is none."""
    return [*_of_claims(data), *_of_raids(data), *_of_fates(data), *_of_briefing(data)]


def as_first_claimed(data: SortieData, claim: Claim) -> Claim | None:
    """The claim as it stood on landing, if more has been done than to confirm it."""
    first = data.then.find(Claim, claim.id)
    return first if first and claim not in (first, replace(first, verdict="confirmed")) else None


def claimed(data: SortieData, claim: Claim) -> str:
    return f"{claim.result} by {listed(map(data.surname, claim.pilots)) or 'nobody'}"


def _of_claims(data: SortieData) -> Iterator[str]:
    for claim in data.claims:
        if first := as_first_claimed(data, claim):
            now: str = claim.verdict
            if claimed(data, claim) != claimed(data, first):
                now += f" as {claimed(data, claim)}"
            victim = data.name(claim.victim)
            yield f"{victim}, first claimed as {claimed(data, first)}, is now {now}"


def _of_raids(data: SortieData) -> Iterator[str]:
    first = {raid.side: raid.got_through for raid in raids_in(data.then, data.sortie.id)}
    for raid in data.raids:
        if first.get(raid.side, raid.got_through) != raid.got_through:
            yield f"The GM has ruled that the {raid.side} raid {verdict_on(raid)}"


def _of_fates(data: SortieData) -> Iterator[str]:
    ruled = {e.owner for e in data.later_corrections if isinstance(e.event, PilotStatusChanged)}
    harms = [fact for fact, _ in (*data.each(PilotStatusChanged), *data.each(PilotWounded))]
    for flight in data.ours + data.theirs:
        down = flight.status == "downed"
        if down != (data.flight(flight.aircraft).status == "downed"):
            held = "to have come down" if down else "to have come home"
            yield f"{data.name(flight.aircraft)} is now held {held}"
        for member in flight.crew:
            overturned = data.now.get(Career, member).overturned
            if member in ruled or any(fact.seq in overturned for fact in harms):
                fate = fate_of(data, member)
                held = f"to have been {fate}" if fate else "to have come through"
                yield f"{data.surname(member)} is now held {held}"


def _of_briefing(data: SortieData) -> Iterator[str]:
    first, now = asdict(data.then.get(Sortie, data.sortie.id).briefing), data.sortie.briefing
    for key, value in asdict(now).items():
        if value != first[key]:
            yield f"The briefing's “{spaced(key)}” was first given as {first[key]}"
