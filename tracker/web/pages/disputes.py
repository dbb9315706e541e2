"""Disputes, and the GM's rulings on them."""

from flask import request
from werkzeug import Response

from tracker.squadron.corrections.dispute import Dispute
from tracker.squadron.corrections.dispute_commands import RuleOnDispute
from tracker.views.disputes import dispute_layout, dispute_sheet
from tracker.web.request_context import context, gm_only, page, site
from tracker.web.submit import give


@site.app_template_global()
def open_disputes() -> int:
    state = context().state
    return sum(dispute.status(state) == "open" for dispute in state.all(Dispute))


@site.get("/disputes")
def disputes() -> str:
    now = context()
    sheets = [dispute_sheet(now.state, now.viewer, each) for each in now.state.all(Dispute)]
    sheets.sort(key=lambda each: (each.status != "open", -each.id))
    layout = [dispute_layout(now.campaign, now.state, now.viewer, each) for each in sheets]
    return page("disputes", layout=layout)


@site.post("/dispute/<int:id>/stands")
@gm_only
def let_stand(id: int) -> Response:
    reason = request.form.get("reason", "").strip()
    return give(lambda state: RuleOnDispute(id, "stands", reason))
