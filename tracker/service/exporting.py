"""Taking a pilot's unspent points to a GCS sheet."""

from collections.abc import Callable, Iterator

from tracker.campaign import Campaign, clock
from tracker.core.state import State
from tracker.importers.gcs_points import SheetCopy, with_points
from tracker.importers.upload import Upload
from tracker.service.permissions import Forbidden
from tracker.service.submit import submit
from tracker.service.viewer import Viewer
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.points import points_of
from tracker.squadron.pilots.skills import ExportPoints


def export_points(
    campaign: Campaign,
    viewer: Viewer,
    pilot: int,
    sheet: Upload,
    keep: Callable[[str], None] | None = None,
) -> SheetCopy:
    """A copy of the sheet with the points, which from then on count as spent.

    `keep` is given the copy before that is logged, so that no point is spent if it cannot be kept.
    """
    if not viewer.flies(pilot):
        raise Forbidden
    copies: list[SheetCopy] = []

    def exported(state: State) -> Iterator[ExportPoints]:
        copies.append(with_points(state, state.get(Pilot, pilot), sheet, clock.now()))
        if keep:
            keep(copies[0].text)
        if points_of(state, pilot).unspent > 0:
            yield ExportPoints(pilot)

    submit(campaign, viewer, exported, refereed=False)
    return copies[0]
