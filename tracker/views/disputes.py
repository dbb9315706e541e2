"""Disputes, with all that was said and corrected."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from tracker.core.state import State
from tracker.core.undo import is_undone
from tracker.service.feed import lines_of
from tracker.service.viewer import Viewer
from tracker.squadron.corrections.dispute import Dispute, Remark, Status, speaker
from tracker.squadron.secrecy import as_heard, remarks_heard
from tracker.views.blocks import (
    Events,
    Layout,
    Link,
    Paragraph,
    Section,
    Slot,
    Table,
    Tag,
    event,
    quiet,
    section,
    strong,
)
from tracker.views.value import View

if TYPE_CHECKING:
    from tracker.campaign import Campaign

_ACTS = {
    "opened": "opens it",
    "commented": "says",
    "withdrawn": "withdraws it",
    "stands": "rules that it stands",
    "corrected": "rules that it is corrected",
}
_REASON_SHOWN = 60


class DisputeSheet(View, frozen=True):
    """`corrections` are the commands that carried out its ruling, and still stand."""

    id: int
    event: int
    by: str
    reason: str
    status: Status
    remarks: list[Remark]
    corrections: list[int]
    _dispute: Dispute


def dispute_sheet(state: State, viewer: Viewer, dispute: Dispute) -> DisputeSheet:
    heard = as_heard(state, dispute, viewer.side)
    return DisputeSheet(
        id=heard.id,
        event=heard.event,
        by=heard.by,
        reason=heard.reason,
        status=heard.status(state),
        remarks=remarks_heard(state, dispute, viewer.side),
        corrections=[each for each in heard.corrections if not is_undone(state, each)],
        _dispute=heard,
    )


def disputes_table(disputes: Iterable[DisputeSheet]) -> Table:
    return Table(
        ("Dispute", "About", "By", "Status", "Reason"),
        [
            (Link(f"#{d.id}", "dispute", d.id), event(d.event), d.by, d.status, _clipped(d.reason))
            for d in disputes
        ],
    )


def _clipped(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= _REASON_SHOWN else line[: _REASON_SHOWN - 1] + "…"


def dispute_layout(
    campaign: "Campaign", state: State, viewer: Viewer, sheet: DisputeSheet
) -> Section:
    """The disputed event, the remarks, and what the ruling changed."""
    about = list(lines_of(state, viewer, campaign.events(sheet.event, sheet.event)))
    # A correction begins with a heading, which would repeat the ruling's reason.
    changes = (entry for id in sheet._dispute.corrections for entry in campaign.command_at(id)[2:])
    return section(
        (f"Dispute #{sheet.id}, about #{sheet.event} ", Tag(sheet.status, sheet.status == "open")),
        [
            Events(about),
            *_remarks(state, sheet),
            Events(list(lines_of(state, viewer, changes))),
            Slot("ruling", (sheet, any(line.brief for line in about))),
        ],
        name=f"dispute-{sheet.id}",
    )


def _remarks(state: State, sheet: DisputeSheet) -> Layout:
    for remark in sheet.remarks:
        undone = (Tag("undone", True), " ") if sheet._dispute.is_taken_back(state, remark) else ""
        said = f" {_ACTS[remark.act]}{': ' if remark.text else ''}{remark.text}"
        when = quiet(f"#{remark.seq} {remark.date} ")
        yield Paragraph((when, undone, strong(speaker(remark.by)), said))
