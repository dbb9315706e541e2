"""Checking the log and the dice, asking what if, and taking copies away."""

from pathlib import Path
from tempfile import TemporaryDirectory

import werkzeug
from flask import Response, render_template, request

from tracker.audit.fairness import judge_dice
from tracker.campaign.auditing import with_way_out
from tracker.campaign.backups.restoring import copies_beside
from tracker.campaign.backups.salvage import salvage_campaign
from tracker.campaign.transfer import sound_lines
from tracker.core.dice.roll import GM
from tracker.core.log.checkpoint import parse_checkpoint
from tracker.service.feed import lines_of
from tracker.service.permissions import Forbidden
from tracker.service.what_if import may_suppose, what_if_for
from tracker.views.fairness import fairness_layout
from tracker.views.verdict import proof_layout, remarks_layout
from tracker.views.what_if import what_if_layout
from tracker.web.pages.witness import watch
from tracker.web.request_context import context, download, gm_only, page, site
from tracker.web.submit import done, supposed_changes

_MOST_NOTES = 200


@site.get("/verify")
@gm_only
def verify() -> str:
    checkpoints = [parse_checkpoint(text) for text in request.args.get("checkpoint", "").split()]
    verdict = watch().verifier.verdict(checkpoints)
    return page(
        "verify",
        live=False,
        verdict=verdict,
        words=with_way_out(verdict),
        proof=proof_layout(verdict),
        remarks=remarks_layout(verdict, most=_MOST_NOTES),
    )


@site.post("/rebuild")
@gm_only
def rebuild() -> werkzeug.Response:
    count = context().campaign.rebuild()
    return done(notices=[f"Everything has been rebuilt from the log's {count:,} events."])


@site.post("/salvage")
def salvage() -> str:
    """It reads no state, which may be what is damaged."""
    now = context()
    if now.link.role != GM:
        raise Forbidden
    saved = salvage_campaign(now.campaign)
    can_restore = Path(saved.path) in copies_beside(now.campaign)
    return render_template("salvaged.html", saved=saved, link=now.link, can_restore=can_restore)


@site.get("/fairness")
def fairness() -> str:
    judged = judge_dice(context().campaign, side=context().viewer.side)
    return page("fairness", live=False, layout=fairness_layout(judged))


@site.app_template_global("may_suppose")
def _may_suppose(seq: int) -> bool:
    return may_suppose(context().campaign, context().viewer, seq)


@site.get("/event/<int:seq>/what-if")
def what_if(seq: int) -> str:
    now = context()
    if not _may_suppose(seq):
        raise Forbidden
    changes, then = supposed_changes(seq), now.campaign.state(now.campaign.command_at(seq)[-1].seq)
    supposed = what_if_for(now.campaign, now.viewer, seq, *changes) if any(changes) else None
    return page(
        "what_if",
        live=False,
        seq=seq,
        roll=list(lines_of(now.state, now.viewer, now.campaign.events(seq, seq))),
        supposed=supposed,
        layout=what_if_layout(supposed, then, full=True) if supposed else (),
    )


@site.get("/export/log.jsonl")
@gm_only
def export_log() -> Response:
    """It shows every side's figures, so the GM decides who gets it."""
    lines = (f"{line}\n" for line in sound_lines(context().campaign))
    return download(lines, "log.jsonl", "application/x-ndjson")


@site.get("/backup.db")
@gm_only
def backup() -> Response:
    with TemporaryDirectory() as folder:
        context().campaign.backup(copy := Path(folder) / "backup.db")
        return download(copy.read_bytes(), copy.name, "application/vnd.sqlite3")
