"""Exporting the log to a file, and making a campaign from such a file."""

import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, zip_longest
from pathlib import Path

from msgspec.structs import replace

from tracker.audit.log_file import is_a_database, read_lines
from tracker.audit.playable import playable_head
from tracker.audit.verdict import Verdict
from tracker.audit.verify import Progress, verify
from tracker.campaign.auditing import verify_campaign
from tracker.campaign.backups.restoring import restore_backup
from tracker.campaign.campaign import Campaign
from tracker.campaign.whole_file import whole_file
from tracker.core.errors import Refused
from tracker.core.log.checkpoint import Checkpoint
from tracker.core.log.line import NO_HASH, hash_of, read_line
from tracker.core.remedy import Give
from tracker.store.soundness import check_log

_PROGRESS_STEP = 5_000


class Unverified(Refused):
    """A log fails its check. `verdict.head` ends what could be salvaged."""

    def __init__(self, verdict: Verdict) -> None:
        offer: Give | str = "nothing before it is a whole campaign, so ask for another copy"
        if verdict.head.seq:
            offer = Give(
                "salvage", words=f"{{}} keeps the whole commands up to #{verdict.head.seq}"
            )
        super().__init__(f"{verdict.words} Nothing was imported.", offer)
        self.verdict = verdict


def sound_lines(campaign: Campaign, last: int | None = None) -> Iterator[str]:
    """The log to give to somebody. If any of it is damaged, it raises before the first line."""
    last = campaign.checkpoint().seq if last is None else last
    check_log(campaign.stored, last=last)
    return campaign.lines(last)


def export_log(
    campaign: Campaign, path: Path, *, force: bool = False, progress: Progress | None = None
) -> Checkpoint:
    """Write the log byte for byte, all of it or none, and return the checkpoint of its end.

    An earlier export of the same log is replaced, another file only with `force`, and a database
    never.
    """
    head, target = campaign.checkpoint(), Path(os.path.realpath(path))
    if target.exists():
        if not target.is_file() or is_a_database(target):
            what = "a database" if target.is_file() else "not a file"
            raise Refused(f"{path} is {what}, and is never overwritten: choose another name.")
        if not force and not _continues(campaign.lines(head.seq), target):
            raise Refused(
                f"{path} holds something other than an earlier export of this log",
                "choose another name",
                Give("force", words="replace it with {}"),
            )
    lines = sound_lines(campaign, head.seq)
    with whole_file(path) as file:
        for count, body in enumerate(lines):
            file.write(f"{body}\n")
            if progress and not count % _PROGRESS_STEP:
                progress(count, head.seq)
    return head


def import_log(
    path: Path,
    location: str | Path,
    checkpoints: Sequence[Checkpoint] = (),
    *,
    salvage: bool = False,
    progress: Progress | None = None,
) -> Verdict:
    """Verify a log file and make a new campaign of it, or raise Unverified and make nothing.

    With `salvage`, a damaged log gives the whole commands before its damage, misjudged ones too.
    """
    if is_a_database(path):
        raise Refused(
            f"{path} is a campaign or a backup, not a log", Give("campaign", words="use it with {}")
        )
    if "://" not in str(location) and Path(location).exists():
        raise Refused(
            f"{location} already exists, and is never overwritten",
            Give("campaign", words="choose another with {}"),
        )
    verdict = verify(lambda: read_lines(path), checkpoints, progress=progress)
    if verdict.fault and verdict.fault.check == "checkpoint":
        raise Refused(f"{verdict.words} Nothing was imported: ask for the log that it belongs to.")
    kept = playable_head(lambda: read_lines(path), verdict, end_is_proved=False)
    verdict = replace(verdict, head=kept)
    if verdict.fault and not (salvage and verdict.head.seq):
        raise Unverified(verdict)
    Campaign.from_lines(location, _as_verified(path, verdict.head), progress).close()
    return verdict


def bring_in(path: Path, location: Path, *, salvage: bool = False) -> None:
    """Verify an exported log or a backup, whichever the file is, and make a campaign of it."""
    if not is_a_database(path):
        import_log(path, location, salvage=salvage)
        return
    with Campaign.open(path, upgrade=False) as backup:
        verdict = verify_campaign(backup)
        head = playable_head(backup.lines, verdict, end_is_proved=True)
        if head != backup.checkpoint():
            if not (salvage and head.seq):
                raise Unverified(replace(verdict, head=head))
            Campaign.from_lines(location, backup.lines(head.seq)).close()
            return
    restore_backup(path, location)


def _as_verified(path: Path, head: Checkpoint) -> Iterator[str]:
    """The lines up to `head`, unless the file has changed since they were checked."""
    prev = NO_HASH
    for body in islice(filter(str.strip, read_lines(path)), head.seq):
        if read_line(body).prev != prev:
            break
        prev = hash_of(body)
        yield body
    if prev != head.hash:
        raise Refused(f"{path} changed while it was being imported: try again.")


def _continues(lines: Iterable[str], path: Path) -> bool:
    try:
        pairs = zip_longest(filter(str.strip, read_lines(path)), lines)
        return next((old is None for old, new in pairs if old != new), True)
    except Refused:
        return False
