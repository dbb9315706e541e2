"""Exporting, importing and verifying logs."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from tracker.audit.log_file import is_a_database, read_lines, rereadable
from tracker.audit.verdict import Verdict
from tracker.audit.verify import verify
from tracker.campaign import Campaign, auditing, transfer
from tracker.core.dice.receipt import Receipt
from tracker.core.errors import Refused
from tracker.core.log.checkpoint import Checkpoint


def export_log(campaign: Campaign, path: str | Path, *, force: bool = False) -> Checkpoint:
    """Write the whole log. Only an earlier export of it is replaced, unless `force` is set."""
    return transfer.export_log(campaign, Path(path), force=force)


def import_log(
    path: str | Path,
    location: str | Path,
    checkpoints: Sequence[Checkpoint] = (),
    *,
    salvage: bool = False,
) -> Verdict:
    """Verify a log and make a new campaign of it, or raise Unverified and make nothing.

    With `salvage`, a damaged log gives the whole commands before its first bad event.
    """
    with _log_at(path) as log:
        return transfer.import_log(log, location, checkpoints, salvage=salvage)


def verify_log(
    path: str | Path, checkpoints: Sequence[Checkpoint] = (), *, receipts: Sequence[Receipt] = ()
) -> Verdict:
    """Check an exported log's chain, dice and commands. It needs no campaign."""
    with _log_at(path) as log:
        if is_a_database(log):
            raise Refused(f"{path} is a campaign, not a log: open it, and use verify_campaign.")
        return verify(lambda: read_lines(log), [*checkpoints, *receipts])


def verify_campaign(
    campaign: Campaign, checkpoints: Sequence[Checkpoint] = (), *, receipts: Sequence[Receipt] = ()
) -> Verdict:
    """As `verify_log`, and check everything that the database stores beside the log."""
    return auditing.verify_campaign(campaign, [*checkpoints, *receipts])


@contextmanager
def _log_at(path: str | Path) -> Iterator[Path]:
    try:
        with rereadable(Path(path)) as log:
            yield log
    except OSError as error:
        raise Refused(f"{error.filename or path} cannot be used: {error.strerror}.") from None
