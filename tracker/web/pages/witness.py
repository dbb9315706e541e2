"""A player's own check of the campaign, and what their browser asks as a witness."""

import json
import threading
from collections.abc import Mapping
from importlib.resources import files
from typing import Any

import msgspec
from flask import Response, abort, current_app, request

from tracker.audit.verdict import NOTE_HEADINGS, Verdict
from tracker.campaign import Campaign
from tracker.campaign.transfer import sound_lines
from tracker.campaign.verifier import Verifier
from tracker.core.campaign_info import CampaignInfo
from tracker.core.dice.receipt import parse_receipts
from tracker.core.dice.seal import Seal
from tracker.core.errors import Refused
from tracker.core.log.checkpoint import Checkpoint
from tracker.core.witness import Scrutiny, WitnessCall, awaiting_phrase, open_call
from tracker.reports import checker
from tracker.service import proof
from tracker.service.witnesses import Witnesses
from tracker.squadron.game import Game
from tracker.web.forms import forms_on
from tracker.web.request_context import context, download, page, site, whole_number

_MOST_NOTES = 50
_MOST_KEPT = 20
# A witness shares its hashes and its spelling of phrases with the checker.
_OWN_SCRIPTS, _CHECKER_SCRIPTS = ("witness", "receipts", "check"), ("sha256", "phrase")


class Watch:
    """What one server remembers between requests: who attends, and the latest verdict."""

    def __init__(self, campaign: Campaign) -> None:
        self.witnesses = Witnesses(campaign)
        self.verifier = Verifier(campaign)
        self._campaign = campaign
        self._lock = threading.Lock()
        self._latest: tuple[Checkpoint, Verdict] | None = None

    def verdict(self) -> Verdict:
        """A whole log is slow to check, so all players share one check of it."""
        with self._lock:
            head = self._campaign.checkpoint()
            if self._latest is None or self._latest[0] != head:
                self._latest = head, self.verifier.verdict()
            return self._latest[1]


def watch() -> Watch:
    found: Watch = current_app.extensions.setdefault("watch", Watch(context().campaign))
    return found


def _as_json(value: Any) -> Response:
    return Response(msgspec.json.encode(value), mimetype="application/json")


@site.app_template_global()
def scrutiny() -> Scrutiny:
    return context().state.get(Scrutiny)


@site.app_template_global()
def witness_call() -> WitnessCall | None:
    return open_call(context().state)


@site.app_template_global()
def witnesses_present() -> list[str]:
    return watch().witnesses.present()


@site.app_template_global()
def orders_missed() -> list[int]:
    now = context()
    return proof.missed_by(now.campaign, now.state, now.viewer)


@site.app_template_global()
def phrase_receipt() -> tuple[Checkpoint, str] | None:
    """The checkpoint and the seal's commitment that a phrase given now would answer."""
    now = context()
    declaration = awaiting_phrase(now.state)
    if declaration is None:
        return None
    return now.campaign.checkpoint(declaration), now.state.get(Seal).commitment


@site.app_template_global()
def in_cockpit(game: Game) -> Mapping[str, str]:
    return forms_on("cockpit", game)


@site.get("/witness/<name>.js")
def witness_script(name: str) -> Response:
    if name in _CHECKER_SCRIPTS:
        script = checker.source(f"{name}.js")
    elif name in _OWN_SCRIPTS:
        script = (files("tracker.web") / "static" / f"{name}.js").read_text(encoding="utf-8")
    elif name == "campaign":
        # Receipts are kept under the campaign's id, which outlasts a link.
        campaign = json.dumps(context().state.get(CampaignInfo).campaign)
        script = f"export const campaign = {campaign};"
    else:
        abort(404)
    return Response(script, mimetype="text/javascript")


@site.get("/check")
def check() -> str:
    now = context()
    kept = parse_receipts(request.args.get("kept", ""))
    if len(kept) > _MOST_KEPT:
        raise Refused(f"This box takes {_MOST_KEPT} lines at most: give more to the checker.")
    verdict = proof.own_verdict(now.campaign, now.state, now.viewer, watch().verdict())
    return page(
        "check",
        live=False,
        verdict=verdict,
        notes=verdict.notes[-_MOST_NOTES:],
        headings=NOTE_HEADINGS,
        kept=[proof.kept_in_words(now.campaign, each) for each in kept],
        opened=proof.opened_up_to(now.campaign, now.state),
    )


@site.get("/checker.html")
def checker_page() -> Response:
    return download(checker.checker_page(), checker.FILE_NAME, "text/html")


@site.get("/export/shared.jsonl")
def shared_log() -> Response:
    now = context()
    last = proof.opened_up_to(now.campaign, now.state)
    if last is None:
        abort(403, "The GM has not opened the log to the players, or no sortie is over yet.")
    lines = (f"{line}\n" for line in sound_lines(now.campaign, last))
    return download(lines, "log.jsonl", "application/x-ndjson")


@site.post("/witness")
def attend() -> Response:
    now = context()
    summons = watch().witnesses.attend(now.viewer, request.form.get("pledge", ""))
    return _as_json({"seq": now.campaign.checkpoint().seq, "summons": summons})


@site.post("/witness/answer")
def witness_answer() -> Response:
    now, witnesses = context(), watch().witnesses
    witnesses.check_wanted(now.viewer)
    declaration = whole_number(request.form.get("declaration", ""), "The declaration")
    digits, pledge = (request.form.get(field, "") for field in ("digits", "pledge"))
    witnesses.answer(now.viewer, declaration, digits, pledge)
    return _as_json({"seq": now.campaign.checkpoint().seq})


@site.get("/witness/receipts")
def witness_receipts() -> Response:
    seqs = (whole_number(text, "A receipt") for text in request.args.get("seqs", "").split())
    return _as_json(proof.recorded_at(context().campaign, seqs))


@site.get("/witness/rolls")
def witness_rolls() -> Response:
    now = context()
    return _as_json(list(proof.own_rolls(now.campaign, now.state, now.viewer)))


@site.get("/witness/answers")
def witness_answers() -> Response:
    return _as_json(proof.answers_by(context().campaign, context().viewer))
