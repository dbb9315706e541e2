"""What a correction would change today, and what in later play does not fit it."""

from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec import Struct

from tracker.audit.consequences import consequences
from tracker.audit.differences import Difference, concerned, differences, figures_in
from tracker.audit.history import History
from tracker.core.campaign_info import CampaignInfo
from tracker.core.command import Order
from tracker.core.decide import play, play_through
from tracker.core.dice.faces import Faces
from tracker.core.dice.roll import DiceRolled
from tracker.core.event import cause_of
from tracker.core.names import name_of
from tracker.core.phrasing import counted, figure, some, spaced
from tracker.core.remedy import Advice
from tracker.core.state import State
from tracker.core.undo import is_undone
from tracker.squadron.calendar.backdrop import backdrops_of
from tracker.squadron.corrections.correcting import Amendment, Correct
from tracker.squadron.corrections.dispute import Dispute
from tracker.squadron.corrections.dispute_commands import RuleOnDispute
from tracker.squadron.corrections.fields import Locator
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.claim import Claim
from tracker.squadron.model.pilot import GONE, Pilot
from tracker.squadron.model.points import points_of
from tracker.squadron.model.sortie import Sortie, numbered_sortie, sortie_numbers

_MOST_LISTED = 8
_MOST_FOLLOWED = 2_000


class Preview(Struct, frozen=True):
    """What a correction would change, and what in later play conflicts with it.

    `conflicts` are sentences. It holds for the campaign as it stands at `seq`.
    """

    seq: int
    changes: list[Difference]
    conflicts: list[str]


def preview(history: History, correction: Correct) -> Preview:
    """Try a correction in memory, with the ruling that it needs, or raise what would refuse it."""
    now = history.state()
    after, since = now.fork(), None
    if correction.dispute is not None:
        dispute = now.get(Dispute, correction.dispute)
        since = dispute.event
        if dispute.status(now) == "open":
            play(after, Order(RuleOnDispute(dispute.id, "corrected", correction.reason)), Faces())
    decision = play_through(after, Order(correction).checked(), Faces())
    amendments = correction.amendments
    owners = dict.fromkeys((each.owner, each.sortie) for each in amendments)
    for sortie in dict.fromkeys(each.sortie for each in amendments):
        owners |= dict.fromkeys((id, sortie) for id in concerned(after, decision.events, sortie))
    conflicts = [
        *_flown_since(history, now, after, amendments, since),
        *(_changed_since(history, now, amendments, since) if since else ()),
        *(_built_on(history, now, since) if since else ()),
        *_loose_ends(after, amendments),
        *_spent_already(now, after, amendments),
    ]
    changes = [*differences(now, after, owners), *_beyond_the_squadron(now, after, amendments)]
    if retelling := correction.rereading and correction.rereading.retelling:
        told = retelling.instead.words(after)
        changes.append(Difference("campaign", "The table", "row", None, told, f"Instead: {told}"))
    return Preview(now.seq, changes, list(dict.fromkeys(conflicts)))


def _beyond_the_squadron(
    now: State, after: State, amendments: Sequence[Amendment]
) -> Iterator[Difference]:
    sorties = dict.fromkeys(each.sortie for each in amendments if each.sortie)
    for backdrop in backdrops_of(now):
        new = backdrop.figures(after, sorties)
        for (name, key), was in backdrop.figures(now, sorties).items():
            if (becomes := new[name, key]) != was:
                shown = (figure(each) if isinstance(each, int) else each for each in (was, becomes))
                words = f"{name} {key}: {' → '.join(shown)}"
                yield Difference("campaign", name, key, was, becomes, words)


def _flown_since(
    history: History, now: State, after: State, amendments: Sequence[Amendment], since: int | None
) -> Iterator[str]:
    """What someone has done since, who by this correction would not have been there."""
    for amendment in amendments:
        id, start = amendment.owner, since
        gone = amendment.figure == "status" and amendment.value not in ("active", "in-service")
        if amendment.figure == "flight" and amendment.value == "downed":
            gone = after.get(Aircraft, int(id)).status != "in-service"
            start = start or now.get(Sortie, amendment.sortie or 0).ended
        if not (gone and start and isinstance(id, int)):
            continue
        member = after.find(Pilot, id) or after.get(Aircraft, id)
        would_be = f"{member.name} would be {spaced(member.status)}, but"
        then = history.state(start).get(CampaignInfo)
        later = (numbered_sortie(now, n) for n in sortie_numbers(now) if n > then.sorties)
        flown = [sortie for sortie in later if sortie.flight_of(id)]
        same = now.find(Sortie, then.sortie or 0)
        if same and (rolls := _rolls_after(history, now, same, id, start)):
            made = f"{counted(len(rolls), 'roll')} from {rolls[0]} on"
            yield f"{would_be} flew on in sortie {same.number}, with {made}."
        if flown:
            numbers = [str(sortie.number) for sortie in flown]
            sorties = "sorties" if len(flown) > 1 else "sortie"
            yield f"{would_be} has flown since, in {sorties} {some(numbers)}."
        claims = (now.get(Claim, c) for each in filter(None, [same, *flown]) for c in each.claims)
        won = [
            name_of(now, c.victim) for c in claims if c.id > start and c.share and id in c.pilots
        ]
        if won:
            yield f"{would_be} has since shot down {some(won)}."


def _rolls_after(history: History, now: State, sortie: Sortie, id: int, seq: int) -> list[str]:
    flight = sortie.flight_of(id)
    crew = () if flight is None else flight.crew if flight.aircraft == id else (id,)
    first = history.command_at(seq)[-1].seq + 1
    return [
        f"#{entry.seq}"
        for entry in history.events(first, sortie.ended, types=(DiceRolled,))
        if entry.owner in crew
        and not is_undone(now, entry.command)
        and not now.find(Dispute, cause_of(entry.event) or 0)
    ]


def _changed_since(
    history: History, now: State, amendments: Sequence[Amendment], since: int
) -> Iterator[str]:
    then = history.state(history.command_at(since)[-1].seq)
    for each in amendments:
        old = figures_in(then, each.owner, each.sortie).get(each.figure)
        new = figures_in(now, each.owner, each.sortie).get(each.figure)
        landed = new and new.value == "landed" and old and old.value != "downed"
        if old and new and old.value != new.value and not landed:
            yield (
                f"{new.spot.name}'s {each.figure} was {old.shown} just after #{since}, and later"
                f" play has made it {new.shown}."
            )


def _built_on(history: History, now: State, since: int) -> Iterator[str]:
    """Turns of fortune in later commands that go back to the disputed event."""
    command = history.command_at(since)
    followed = islice(consequences(history, now, command, since), _MOST_FOLLOWED)
    later = (each for each in followed if each.entry.command != command[0].seq)
    grave = (each.entry for each in later if each.entry.event.grave or each.link == "decided")
    for entry in islice(grave, _MOST_LISTED):
        yield f"#{entry.seq} followed from #{since}, and stands: {entry.event.words(now)}."


def _spent_already(now: State, after: State, amendments: Sequence[Amendment]) -> Iterator[str]:
    for id in (each.owner for each in amendments if isinstance(each.owner, int)):
        was, left = (points_of(state, id).unspent for state in (now, after))
        if left < min(was, 0):
            taken = counted(min(was, 0) - left, "character point")
            yield (
                f"It takes back {taken} that {name_of(now, id)} has spent. What was bought stays,"
                " and the next points that are earned pay for it."
            )


def _loose_ends(after: State, amendments: Sequence[Amendment]) -> Iterator[str]:
    """Figures that usually go together, and that this correction would leave apart."""
    for each in amendments:
        figures = figures_in(after, each.owner, each.sortie)
        if each.figure not in ("status", "flight", "victors") or "flight" not in figures:
            continue
        spot = figures["flight"].spot
        downed, lost = spot.flight.status == "downed", spot.aircraft.status == "lost"
        fate = f"{spot.name} would {'' if downed else 'not '}be down in sortie {spot.sortie.number}"
        mended = each.figure == "status" and each.value == "in-service"
        if figures["victors"].value != "none" and not downed:
            way = spot.amend("victors", "none")
            yield Advice(f"{fate}, yet stay a victory for {figures['victors'].shown}", way)
        if lost and not downed and each.figure == "flight":
            yield Advice(f"{fate}, yet stay lost", spot.amend("status", "in-service"))
        if downed and not lost and each.figure == "flight":
            yield Advice(f"{fate}, yet stay in service", spot.amend("status", "lost"))
        if downed and mended and all(other.figure != "flight" for other in amendments):
            way = spot.amend("flight", "flying" if spot.under_way else "landed")
            yield Advice(f"{fate} even so", way)
        for member in spot.flight.crew if each.figure == "flight" and not downed else ():
            person = Locator(after, member)
            if person.pilot.status in GONE:
                way = person.amend("status", "active")
                yield Advice(f"{fate}, yet {person.name} stays {person.pilot.status}", way)
