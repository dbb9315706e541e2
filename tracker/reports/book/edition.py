"""What one writing of the campaign book leaves for the next, and which pages have changed since.

Play adds to the past and seldom alters it. Whatever could alter it outdates the whole book.
"""

from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from pathlib import Path

from msgspec import Struct

import tracker
from tracker.campaign import Campaign
from tracker.core.event import Entry
from tracker.core.log.checkpoint import Checkpoint
from tracker.core.names import NameIndex, surname_of
from tracker.core.reopening import CommandReopened
from tracker.core.state import State
from tracker.core.undo import CommandUndone
from tracker.reports.book.diary import Bookmark
from tracker.reports.sortie.report import Digest
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.career import Career
from tracker.squadron.model.claim import Claim
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sortie import Sortie, current_sortie, sorties_flown
from tracker.store import projections


class Edition(Struct, frozen=True, kw_only=True):
    """The book as of a checkpoint.

    `frame` stands for all that every page depends on, and `settings` for what each report takes
    from outside its sortie. Those and `digests` are by a sortie's id. `files` are checksums.
    """

    checkpoint: Checkpoint
    frame: str
    settings: dict[int, str]
    digests: dict[int, Digest]
    diary: Bookmark | None
    files: dict[str, int] = {}


@cache
def program() -> str:
    """A digest of tracker itself, since any change to it may reword a page."""
    digest, folder = sha256(), Path(tracker.__file__).parent
    for path in sorted(folder.rglob("*")):
        if path.suffix in (".py", ".html", ".css"):
            digest.update(path.read_bytes())
    return digest.hexdigest()


def outdated(
    campaign: Campaign, now: State, edition: Edition, frame: str, settings: dict[int, str]
) -> set[int] | None:
    """The ids of the sorties, pilots and aircraft whose pages may differ by now. None means all."""
    seq = edition.checkpoint.seq
    if edition.frame != frame or not 0 < seq <= now.seq:
        return None
    if campaign.checkpoint(seq) != edition.checkpoint:
        return None
    before, ids = campaign.state(seq), set[int]()
    for entry in campaign.events(seq + 1, now.seq):
        if _reaches_back(entry, seq):
            return None
        ids.update(entry.mentions())
    for kind, id in projections.changed_after(campaign.database, seq):
        if _is_rewritten(before, now, kind, id):
            return None
        ids.update(_concerned(before, now, kind, id))
    ids.update(id for id, setting in settings.items() if edition.settings.get(id) != setting)
    ids.update(sortie.id for sortie in [current_sortie(before), current_sortie(now)] if sortie)
    changed = list(filter(None, [now.find(Sortie, id) for id in ids & settings.keys()]))
    latest = max((each.date for each in before.all(Sortie)), default="")
    for sortie in changed:
        ids.update(sortie.members)
    if past := [each for each in changed if each.id <= seq or each.date < latest]:
        ids.update(_recalling(now, past))
    return ids


def _recalling(now: State, past: list[Sortie]) -> Iterator[int]:
    """The later sorties whose stories may recall these, or count victories from them."""
    members = {id for sortie in past for id in sortie.members}
    first, day = min(each.id for each in past), min(each.date for each in past)
    for sortie in now.all(Sortie):
        if (sortie.id > first or sortie.date > day) and not members.isdisjoint(sortie.members):
            yield from (sortie.id, *sortie.members)


def _reaches_back(entry: Entry, seq: int) -> bool:
    """A dispute or a correction may concern any event."""
    if isinstance(entry.event, CommandUndone | CommandReopened):
        return entry.event.command <= seq
    return entry.event.category == "dispute"


def _is_rewritten(before: State, now: State, kind: str, id: int) -> bool:
    """Whether something has changed that other pages took for settled."""
    if kind == Pilot.kind and (was := before.find(Pilot, id)):
        old, new = was.profile, now.get(Pilot, id).profile
        settled = ("name", "side", "player", "table_dice")
        return any(getattr(old, each) != getattr(new, each) for each in settled)
    if kind == Aircraft.kind and (had := before.find(Aircraft, id)):
        has = now.get(Aircraft, id)
        return (had.name, had.side, had.type) != (has.name, has.side, has.type)
    if kind == Career.kind:
        milestones = before.get(Career, id).milestones
        return now.get(Career, id).milestones[: len(milestones)] != milestones
    return False


def _concerned(before: State, now: State, kind: str, id: int) -> Iterator[int]:
    """A subject that is about a sortie, a pilot or an aircraft has its id."""
    yield id
    if kind == Claim.kind and (claim := now.find(Claim, id)):
        yield claim.sortie
    elif kind == Career.kind:
        career = now.get(Career, id)
        for milestone in career.milestones[len(before.get(Career, id).milestones) :]:
            yield from filter(None, (milestone.sortie, career.earned_in.get(milestone.seq)))
    elif kind == NameIndex.kind:
        # A newcomer of the same surname makes the older bearer go by his full name.
        for bearer in before.get(NameIndex, id).ids[:1]:
            pilot = now.find(Pilot, bearer)
            if pilot and surname_of(before, bearer) != surname_of(now, bearer):
                yield from (sortie.id for sortie, _ in sorties_flown(now, pilot))
