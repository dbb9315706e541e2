"""Disputes, and the GM's rulings on them."""

from flask import request
from werkzeug import Response

from tracker.service.feed import ShownLine, lines_of
from tracker.squadron.disputes.dispute import Dispute
from tracker.squadron.disputes.dispute_commands import RuleOnDispute
from tracker.squadron.secrecy import as_heard, remarks_heard
from tracker.web.request_context import context, gm_only, page, site
from tracker.web.submit import give


@site.app_template_global()
def open_disputes() -> int:
    state = context().state
    return sum(dispute.status(state) == "open" for dispute in state.all(Dispute))


@site.get("/disputes")
def disputes() -> str:
    now = context()
    heard = sorted(now.state.all(Dispute), key=lambda d: (d.status(now.state) != "open", -d.id))
    about = {
        each.id: list(lines_of(now.state, now.viewer, now.campaign.events(each.event, each.event)))
        for each in heard
    }
    corrected = {each.id: _corrections(each) for each in heard}
    return page(
        "disputes",
        disputes=[as_heard(now.state, d, now.viewer.side) for d in heard],
        remarks={d.id: remarks_heard(now.state, d, now.viewer.side) for d in heard},
        about=about,
        corrected=corrected,
    )


def _corrections(dispute: Dispute) -> list[ShownLine]:
    """What its ruling changed, without the heading that repeats the reason."""
    now = context()
    entries = (entry for id in dispute.corrections for entry in now.campaign.command_at(id)[2:])
    return list(lines_of(now.state, now.viewer, entries))


@site.post("/dispute/<int:id>/stands")
@gm_only
def let_stand(id: int) -> Response:
    reason = request.form.get("reason", "").strip()
    return give(lambda state: RuleOnDispute(id, "stands", reason))
