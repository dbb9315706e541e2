"""How today's record of a sortie differs from what stood when it ended."""

from collections.abc import Iterator

from msgspec.structs import asdict, replace

from tracker.core.phrasing import listed, spaced
from tracker.reports.outcome import verdict_on
from tracker.reports.sortie_data import SortieData
from tracker.squadron.model.claim import Claim
from tracker.squadron.sorties.record import SortieRecord, record_of


def amendments(data: SortieData) -> list[str]:
    """A sentence for each change. The debrief's confirming a claim is none."""
    first = record_of(data.then, data.sortie)
    changes = _of_the_mission, _of_claims, _of_raids, _of_fates, _of_briefing
    return [sentence for change in changes for sentence in change(data, first)]


def as_first_claimed(data: SortieData, claim: Claim) -> Claim | None:
    """The claim as it stood on landing, if more has been done than to confirm it."""
    first = data.then.find(Claim, claim.id)
    return first if first and claim not in (first, replace(first, verdict="confirmed")) else None


def claimed(data: SortieData, claim: Claim) -> str:
    return f"{claim.result} by {listed(map(data.surname, claim.pilots)) or 'nobody'}"


def _of_the_mission(data: SortieData, first: SortieRecord) -> Iterator[str]:
    was, now = first.mission, data.mission
    if was and now and was.verdict not in (None, now.verdict):
        yield f"The mission, first judged {was.verdict}, is now {now.verdict}"


def _of_claims(data: SortieData, first: SortieRecord) -> Iterator[str]:
    for claim in data.record.claims:
        if was := as_first_claimed(data, claim):
            now: str = claim.verdict
            if claimed(data, claim) != claimed(data, was):
                now += f" as {claimed(data, claim)}"
            yield f"{data.name(claim.victim)}, first claimed as {claimed(data, was)}, is now {now}"


def _of_raids(data: SortieData, first: SortieRecord) -> Iterator[str]:
    for was, raid in zip(first.raids, data.record.raids, strict=False):
        if was.got_through != raid.got_through:
            yield f"The GM has ruled that the {raid.side} raid {verdict_on(raid)}"


def _of_fates(data: SortieData, first: SortieRecord) -> Iterator[str]:
    for was, flight in zip(first.flights, data.record.flights, strict=True):
        if (down := flight.status == "downed") != (was.status == "downed"):
            held = "to have come down" if down else "not to have come down"
            yield f"{data.name(flight.aircraft)} is now held {held}"
        for member in flight.crew:
            fates = {first.fate_of(member), data.record.fate_of(member)}
            if len(fates) > 1 and (data.sees(member) or fates != {"wounded", ""}):
                fate = data.fate_of(member)
                held = f"to have been {fate}" if fate else "to have come through"
                yield f"{data.surname(member)} is now held {held}"


def _of_briefing(data: SortieData, first: SortieRecord) -> Iterator[str]:
    was = asdict(first.sortie.briefing)
    for key, value in asdict(data.sortie.briefing).items():
        if value != was[key]:
            yield f"The briefing's “{spaced(key)}” was first given as {was[key]}"
