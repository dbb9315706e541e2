"""A sortie's result as it stands today, in sentences: raids, victories and honours."""

from collections.abc import Callable, Iterator

from tracker.core.phrasing import listed
from tracker.reports.prose import formation, opening
from tracker.reports.sortie_data import SortieData
from tracker.squadron.model.claim import Claim
from tracker.squadron.model.sortie import Flight
from tracker.squadron.sorties.record import RaidRecord


def headline(data: SortieData) -> str:
    """Whose aircraft came down, or nothing if none did."""
    theirs, ours = _downed(data, data.theirs), _downed(data, data.ours)
    if theirs and ours:
        return opening(f"{theirs} brought down, at a cost of {ours}")
    spared = listed(dict.fromkeys(f.side for f in (data.ours if theirs else data.theirs)), "or")
    tail = f", with no {spared} loss" if spared else ""
    return opening(f"{theirs or ours} brought down{tail}") if theirs or ours else ""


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
    for claim in data.record.claims:
        if claim.share and not data.is_ours(claim.victim):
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
