"""A sortie's result as it stands today, in sentences, and what has been amended in it."""

from collections.abc import Callable, Iterator

from msgspec.structs import asdict, replace

from tracker.core.phrasing import capitalised, listed, spaced
from tracker.reports.prose import formation
from tracker.reports.sortie_data import SortieData
from tracker.squadron.model.claim import Claim
from tracker.squadron.model.sortie import Flight
from tracker.squadron.sorties.record import RaidRecord, SortieRecord, record_of


def headline(data: SortieData) -> str:
    """Whose aircraft came down, or nothing if none did."""
    theirs, ours = _downed(data, data.theirs), _downed(data, data.ours)
    if theirs and ours:
        return capitalised(f"{theirs} brought down, at a cost of {ours}")
    spared = listed(dict.fromkeys(f.side for f in (data.ours if theirs else data.theirs)), "or")
    tail = f", with no {spared} loss" if spared else ""
    return capitalised(f"{theirs or ours} brought down{tail}") if theirs or ours else ""


def _downed(data: SortieData, flights: list[Flight]) -> str:
    by_side: dict[str, list[str]] = {}
    for flight in flights:
        if flight.status == "downed":
            by_side.setdefault(flight.side, []).append(data.type_of(flight.aircraft))
    return listed(formation(types, side) for side, types in by_side.items())


def verdict_on(raid: RaidRecord) -> str:
    return "got through" if raid.got_through else "was beaten off"


def raid_in_full(data: SortieData, raid: RaidRecord, name: Callable[[int], str]) -> str:
    """With each bomber by its `name`."""
    lots: dict[str, list[int]] = {}
    for bomber, part in raid.parts.items():
        lots.setdefault(part, []).append(bomber)
    fates = "; ".join(f"{listed(map(name, ids))} {lot}" for lot, ids in lots.items())
    target = f" on {raid.target}" if raid.target != data.sortie.briefing.place else ""
    return f"The {raid.side} raid{target} {verdict_on(raid)}" + (f": {fates}" if fates else "")


def credit(data: SortieData, claim: Claim | None) -> str:
    """Who has the victory, in a few words for the margin."""
    if claim is None or not claim.pilots:
        return "Enemy down"
    pilots = listed(map(data.surname, claim.pilots))
    if claim.verdict == "denied":
        return "Claim denied"
    if not claim.share:
        return f"Claimed by {pilots}" + ("" if claim.result == "destroyed" else f": {claim.result}")
    return f"Victory to {pilots}" if claim.share == 1 else f"Shared by {pilots}"


def victories(data: SortieData) -> Iterator[str]:
    """Who scored on our side, and over what."""
    scores: dict[tuple[tuple[int, ...], bool], list[str]] = {}
    for claim in data.our_claims:
        if claim.share:
            scorers = tuple(sorted(claim.pilots)), claim.share == 1
            scores.setdefault(scorers, []).append(data.type_of(claim.victim))
    for (pilots, whole), types in scores.items():
        verb = "destroyed" if whole else "shared"
        yield f"{listed(map(data.surname, pilots))} {verb} {formation(types)}"


def honours(data: SortieData) -> Iterator[str]:
    """What those who flew were granted after this sortie, and before their next."""
    for member in (member for flight in data.ours + data.theirs for member in flight.crew):
        if deeds := listed(each.text for each in data.record.honours(member)):
            yield f"{data.surname(member)} was {deeds}"


def amendments(data: SortieData) -> Iterator[str]:
    """A sentence for each change since the sortie ended. Confirming a claim is no change."""
    first = record_of(data.then, data.sortie)
    if first.mission and data.mission and first.mission.verdict not in (None, data.mission.verdict):
        yield f"The mission, first judged {first.mission.verdict}, is now {data.mission.verdict}"
    yield from _amended_claims(data)
    for was, raid in zip(first.raids, data.record.raids, strict=False):
        if was.got_through != raid.got_through:
            yield f"The GM has ruled that the {raid.side} raid {verdict_on(raid)}"
    yield from _amended_fates(data, first)
    briefed = asdict(first.sortie.briefing)
    for key, value in asdict(data.sortie.briefing).items():
        if value != briefed[key]:
            yield f"The briefing's “{spaced(key)}” was first given as {briefed[key]}"


def as_first_claimed(data: SortieData, claim: Claim) -> Claim | None:
    """The claim as it stood on landing, if more has been done than to confirm it."""
    first = data.then.find(Claim, claim.id)
    return first if first and claim not in (first, replace(first, verdict="confirmed")) else None


def claimed(data: SortieData, claim: Claim) -> str:
    return f"{claim.result} by {listed(map(data.surname, claim.pilots)) or 'nobody'}"


def _amended_claims(data: SortieData) -> Iterator[str]:
    for claim in data.record.claims:
        if was := as_first_claimed(data, claim):
            now: str = claim.verdict
            if claimed(data, claim) != claimed(data, was):
                now += f" as {claimed(data, claim)}"
            yield f"{data.name(claim.victim)}, first claimed as {claimed(data, was)}, is now {now}"


def _amended_fates(data: SortieData, first: SortieRecord) -> Iterator[str]:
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
