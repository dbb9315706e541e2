"""What a story recalls of earlier sorties, as those stand today.

Each memory is a few look-ups by pilot or aircraft, so none costs more as the campaign grows.
"""

from collections.abc import Iterator

from tracker.core.phrasing import listed
from tracker.reports.prose import Sentence, day_and_month, ordinal
from tracker.reports.sortie_data import SortieData
from tracker.squadron.model.claim import Claim, Victims
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sortie import Flight, Flown, Sortie
from tracker.squadron.model.sortie_events import TookOff
from tracker.squadron.sorties.record import ACE, record_of
from tracker.store.read_tables import queries
from tracker.views.news import FATES

_LEAKS = ("oil-leak", "fuel-leak")
# Past this many, one more leak is no news.
_MOST_LEAKS = 10


def before_the_fight(data: SortieData) -> Iterator[Sentence]:
    """Who is back after a wound or a fall, and who has met before."""
    for fact, took_off in data.each(TookOff):
        if data.is_ours(took_off.aircraft):
            earlier = data.now.get(Flown, fact.seq).earlier
            for member in took_off.crew:
                yield from _return(data, member, earlier[member])
    for flight in data.theirs:
        yield from _old_scores(data, flight.pilot)
    yield from _old_victims(data)


def leaks_of(data: SortieData, flight: Flight) -> Iterator[Sentence]:
    """That an aircraft which was holed in this sortie has leaked before."""
    sortie = data.sortie
    fresh = [defect for defect in data.record.defects(flight) if defect.what in _LEAKS]
    if not (fresh and data.sees(flight.aircraft)):
        return
    earlier = queries.defects_before(
        data.campaign.database, flight.aircraft, _LEAKS, sortie.id, sortie.date, _MOST_LEAKS
    )
    if 0 < len(earlier) < _MOST_LEAKS and (last := next(filter(None, earlier), None)):
        places = listed(ordinal(len(earlier) + place) for place in range(1, len(fresh) + 1))
        machine = f"{data.surname(flight.pilot)}'s {data.registered(flight.aircraft)}"
        leaks = f"{places} leak{'s' if len(fresh) > 1 else ''}"
        text = f"{machine} had now sprung its {leaks}; the one before was"
        yield _recalling(data, text, data.now.get(Sortie, last))


def _return(data: SortieData, member: int, flown: int | None) -> Iterator[Sentence]:
    if flown is None or not data.sees(member):
        return
    last = record_of(data.now, data.now.get(Sortie, data.now.get(Flown, flown).sortie))
    flight, fate = last.sortie.flight_of(member), last.fate_of(member)
    if last.sortie.date > data.sortie.date:
        return
    since = FATES.get(fate) if fate != "killed" else None
    if not since and flight and flight.status == "downed":
        since = "shot down" if last.victors_over(flight) else "brought down"
    if since:
        text = f"It was {data.surname(member)}'s first sortie since being {since}"
        yield _recalling(data, text, last.sortie)


def _old_scores(data: SortieData, enemy: int) -> Iterator[Sentence]:
    """Whom of those who fly today an enemy has shot down, or else the last of their side."""
    who = data.surname
    victims = _victims_before(data, enemy)
    here = {victim: claim for claim, victim in victims.items() if data.is_ours(victim)}
    latest = list(victims.items())[-1:]
    told = here or {victim: claim for claim, victim in latest if _is_of_our_side(data, victim)}
    score = data.then.get(Pilot, enemy).victories
    score -= sum(claim.share for claim in record_of(data.then, data.sortie).claims_by([enemy]))
    one = "the ace" if score >= ACE else "the pilot"
    alike: dict[tuple[int, bool], list[str]] = {}
    for victim, claim in told.items():
        record = record_of(data.now, data.now.get(Sortie, data.now.get(Claim, claim).sortie))
        if record.sortie.date <= data.sortie.date:
            killed = record.fate_of(victim) == "killed"
            alike.setdefault((record.sortie.id, killed), []).append(who(victim))
    for (id, killed), names in alike.items():
        deed = f"killed {listed(names)}" if killed else f"shot {listed(names)} down"
        text = f"{who(enemy)} was {one} who had {deed}"
        yield _recalling(data, text, data.now.get(Sortie, id))


def _old_victims(data: SortieData) -> Iterator[Sentence]:
    """The last time that any of ours shot down each of the enemy."""
    who = data.surname
    victims = (each for f in data.ours for each in _victims_before(data, f.pilot).items())
    for victim, id in {v: id for id, v in sorted(victims) if data.sortie.flight_of(v)}.items():
        claim = data.now.get(Claim, id)
        sortie = data.now.get(Sortie, claim.sortie)
        if sortie.date <= data.sortie.date:
            victors = listed(map(who, claim.pilots))
            yield _recalling(data, f"{victors} had shot {who(victim)} down before,", sortie)


def _victims_before(data: SortieData, pilot: int) -> dict[int, int]:
    victims = data.now.get(Victims, pilot).by_claim
    return {claim: victim for claim, victim in victims.items() if claim < data.sortie.id}


def _is_of_our_side(data: SortieData, pilot: int) -> bool:
    return any(flight.side == data.then.get(Pilot, pilot).side for flight in data.ours[:1])


def _recalling(data: SortieData, text: str, sortie: Sortie) -> Sentence:
    """The earlier sortie's day ends the sentence."""
    today = data.sortie.date
    day = "earlier that day" if sortie.date == today else f"on {day_and_month(sortie.date, today)}"
    return Sentence(f"{text} {day}.", evidence=(data.sortie.id,), recalls=sortie.number)
