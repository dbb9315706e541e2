"""Disputes and the GM's rulings on them, and correcting any figure for a reason."""

import hashlib
from collections.abc import Iterator, Sequence

from flask import request
from msgspec.structs import replace
from werkzeug import Response

from tracker.audit.derive_corrections import DerivedCorrections, derive_corrections
from tracker.audit.preview import Preview, preview
from tracker.core.campaign_info import CampaignInfo
from tracker.core.command import Command, args_of
from tracker.core.errors import Refused
from tracker.core.limits import checked
from tracker.core.state import State
from tracker.service.questions import questions_for
from tracker.service.submit import submit
from tracker.squadron.corrections.correcting import Amendment, Correct, sortie_for
from tracker.squadron.corrections.dispute import Dispute
from tracker.squadron.corrections.dispute_commands import RuleOnDispute
from tracker.squadron.corrections.fields import Held, Owner, figures_of
from tracker.squadron.corrections.ruling_rolls import RollForRuling
from tracker.squadron.typed_dice import asked
from tracker.views.corrections import rolls_in_words
from tracker.views.disputes import dispute_layout, dispute_sheet
from tracker.web.request_context import (
    asked_number,
    asked_text,
    context,
    gm_only,
    page,
    site,
    whole_number,
)
from tracker.web.submit import (
    from_the_tray,
    give,
    supposed_changes,
    typed_answer,
    typed_for_questions,
)

_OUTDATED = "Nothing was written, since the form had changed: this is the new preview."


@site.get("/correct")
@gm_only
def correction_form() -> str:
    return _form()


@site.post("/correct")
@gm_only
def correct() -> Response | str:
    derived = _corrections_asked_for(context().state)
    if derived is None:
        return _form(awaiting=True)
    reason = asked_text("reason")
    correction = Correct(derived.amendments, reason, asked_number("dispute"), derived.rereading)
    correction = checked(correction, "The correction")
    # What is written must be what was previewed, even on a page that runs no script.
    mark = hashlib.sha256(args_of(replace(correction, reason=""))).hexdigest()
    outdated = request.form.get("previewed", mark) != mark
    if "preview" in request.form or outdated:
        warnings = [_OUTDATED] if outdated and "preview" not in request.form else []
        foreseen = preview(context().campaign, correction)
        rolls = rolls_in_words(context().state, derived.rereading)
        return _form(foreseen, rolls, [*derived.passed_over, *warnings], mark)

    def corrected(state: State) -> Iterator[Command]:
        if correction.dispute is not None:
            yield RuleOnDispute(correction.dispute, "corrected", reason)
        yield correction

    return give(corrected)


def _form(
    foreseen: Preview | None = None,
    rolls: Sequence[str] = (),
    passed_over: Sequence[str] = (),
    mark: str = "",
    *,
    awaiting: bool = False,
) -> str:
    now, about = context(), request.values.get("about", "")
    waiting = now.campaign.waiting(now.state) if awaiting else None
    figures = _figures(now.state) if about not in ("", "roll") else []
    return page(
        "correct",
        about=about,
        dispute=asked_number("dispute"),
        figures=[(held, held.figure.allowed(held.spot)) for held in figures],
        preview=foreseen,
        mark=mark,
        rolls=rolls,
        passed_over=passed_over,
        waiting=waiting,
        asked=asked,
        questions=questions_for(now.state, now.viewer, waiting),
    )


def _disputed_event(state: State) -> int | None:
    dispute = asked_number("dispute")
    return None if dispute is None else state.get(Dispute, dispute).event


def _owner() -> Owner:
    about = request.values.get("about", "")
    if about in ("campaign", "sortie"):
        return "campaign" if about == "campaign" else "sortie"
    return whole_number(about, "A pilot or an aircraft")


def _figures(state: State) -> list[Held]:
    """A figure of a sortie is that of the one in dispute, or else of the owner's latest."""
    owner, seq = _owner(), _disputed_event(state)
    disputed = context().campaign.state(seq).get(CampaignInfo).sortie if seq else None
    return list(figures_of(state, owner, sortie_for(state, owner, disputed)).values())


def _with_rolls(change: RollForRuling) -> DerivedCorrections | None:
    """Make any rolls that a change of dice calls for. It is None while those have to wait."""
    now = context()
    if (waiting := now.campaign.waiting()) and typed_for_questions():
        submit(now.campaign, now.viewer, typed_answer)
    elif not (waiting and waiting.order.command == change) and not derive_corrections(
        now.campaign, change
    ):
        submit(now.campaign, now.viewer, change, from_the_tray())
    now.state = now.campaign.state()
    return derive_corrections(now.campaign, change)


def _corrections_asked_for(state: State) -> DerivedCorrections | None:
    """What follows from other dice for the disputed roll, or else the figures that were typed."""
    if request.form.get("about") == "roll" and (seq := _disputed_event(state)):
        derived = _with_rolls(RollForRuling(asked_number("dispute") or 0, *supposed_changes(seq)))
        if derived:
            derived.check_it_changes_anything("let it stand and say why")
        return derived
    amendments = tuple(
        Amendment(_owner(), held.key, held.figure.parse(held.spot, text), held.spot.sortie_id)
        for held in _figures(state)
        if (text := request.form.get(f"figure-{held.key}", "").strip())
    )
    if not amendments:
        raise Refused("Nothing is filled in: give the right value of at least one figure.")
    return DerivedCorrections(amendments, [])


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
    return give(RuleOnDispute(id, "stands", asked_text("reason")))
