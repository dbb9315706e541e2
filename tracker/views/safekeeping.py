"""The automatic backups, and what exporting, importing, restoring and salvaging came to."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from tracker.audit.verdict import Fault
from tracker.core.log.checkpoint import Checkpoint
from tracker.views.blocks import Layout, Paragraph, Slot, Table
from tracker.views.value import View, json_of

if TYPE_CHECKING:
    from tracker.campaign.backups.folder import Backups
    from tracker.campaign.backups.restoring import Restored
    from tracker.campaign.backups.salvage import Salvaged


class Copy(View, frozen=True):
    """A file that holds the log up to event `seq`."""

    path: str
    seq: int
    checkpoint: str

    @classmethod
    def at(cls, path: Path, head: Checkpoint) -> Self:
        return cls(str(path), head.seq, str(head))


class Imported(View, frozen=True):
    """How far an imported log reaches, and the `fault` that a salvaged one stops before."""

    seq: int
    checkpoint: str
    fault: Fault | None


def with_checkpoint(result: "Restored | Salvaged", count_as: str) -> dict[str, Any]:
    """In JSON the head is a checkpoint, and the count of events under the key `count_as`."""
    sheet = {key: each for key, each in json_of(result).items() if key != "head"}
    return sheet | {count_as: result.head.seq, "checkpoint": str(result.head)}


def backups_layout(backups: "Backups", *, with_files: bool) -> Layout:
    yield Paragraph(backups.words, "alarm" if backups.trouble else "")
    rows = [
        (b.words, b.at[:16].replace("T", " "), b.path if with_files else Slot("restore", b.path))
        for b in backups.kept
    ]
    yield Table(["The campaign", "Made (UTC)", "File" if with_files else "Go back"], rows)
