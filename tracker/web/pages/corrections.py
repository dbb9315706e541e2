"""Correcting any figure for a reason, alone or as the ruling on a dispute."""

import hashlib
from collections.abc import Iterator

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
from tracker.squadron.corrections.correcting import Amendment, Correct, sortie_for
from tracker.squadron.corrections.dispute import Dispute
from tracker.squadron.corrections.dispute_commands import RuleOnDispute
from tracker.squadron.corrections.fields import Held, Owner, figures_of
from tracker.web.request_context import asked_number, context, gm_only, page, site, whole_number
from tracker.web.submit import give
from tracker.web.what_if import supposed_changes

_OUTDATED = "Nothing was written, since the form had changed: this is the new preview."


@site.get("/correct")
@gm_only
def correction_form() -> str:
    return _form()


@site.post("/correct")
@gm_only
def correct() -> Response | str:
    derived = _corrections_asked_for(context().state)
    reason = request.form.get("reason", "").strip()
    correction = Correct(derived.amendments, reason, asked_number("dispute"), derived.rereading)
    correction = checked(correction, "The correction")
    # What is written must be what was previewed, even on a page that runs no script.
    mark = hashlib.sha256(args_of(replace(correction, reason=""))).hexdigest()
    outdated = request.form.get("previewed", mark) != mark
    if "preview" in request.form or outdated:
        warnings = [_OUTDATED] if outdated and "preview" not in request.form else []
        foreseen = preview(context().campaign, correction)
        return _form(foreseen, [*derived.passed_over, *warnings], mark)

    def corrected(state: State) -> Iterator[Command]:
        if correction.dispute is not None:
            yield RuleOnDispute(correction.dispute, "corrected", reason)
        yield correction

    return give(corrected)


def _form(
    foreseen: Preview | None = None, passed_over: list[str] | None = None, mark: str = ""
) -> str:
    about = request.values.get("about", "")
    figures = _figures(context().state) if about not in ("", "roll") else []
    return page(
        "correct",
        about=about,
        dispute=asked_number("dispute"),
        figures=[(held, held.figure.allowed(held.spot)) for held in figures],
        preview=foreseen,
        mark=mark,
        passed_over=passed_over or [],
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


def _corrections_asked_for(state: State) -> DerivedCorrections:
    """What follows from other dice for the disputed roll, or else the figures that were typed."""
    if request.form.get("about") == "roll" and (seq := _disputed_event(state)):
        derived = derive_corrections(context().campaign, seq, *supposed_changes(seq))
        if not derived.amendments:
            raise Refused("That would change no figure of today: let it stand, and say why.")
        return derived
    amendments = tuple(
        Amendment(_owner(), held.key, held.figure.parse(held.spot, text), held.spot.sortie_id)
        for held in _figures(state)
        if (text := request.form.get(f"figure-{held.key}", "").strip())
    )
    if not amendments:
        raise Refused("Nothing is filled in: give the right value of at least one figure.")
    return DerivedCorrections(amendments, [])
