"""The honours that the thresholds propose, and that wait for the GM's word."""

from collections.abc import Iterable

from tracker.core.names import name_of
from tracker.core.state import State
from tracker.service.viewer import Viewer
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.pilots.honours import Proposal, proposals
from tracker.views.blocks import Link, Paragraph, Section, Slot, quiet, section, strong
from tracker.views.value import View


class Proposed(View, frozen=True):
    pilot: str
    kind: str
    title: str
    grounds: str
    _proposal: Proposal


def proposed_for(state: State, viewer: Viewer, pilots: Iterable[Pilot]) -> list[Proposed]:
    """A player hears of no honour before it is given."""
    found = proposals(state, list(pilots)) if viewer.is_gm else []
    return [Proposed(name_of(state, p.pilot), p.kind, p.title, p.grounds, p) for p in found]


def proposals_layout(proposed: Iterable[Proposed]) -> Section:
    return section("Proposed, and waiting for your word", map(proposal_line, proposed))


def proposal_line(each: Proposed) -> Paragraph:
    pilot = Link(each.pilot, "pilot", each._proposal.pilot)
    words = pilot, ": ", strong(each.title), quiet(f" for {each.grounds}")
    return Paragraph(words, slot=Slot("proposal", each._proposal))
