"""Correcting any figure for a reason, alone or as the ruling on a dispute."""

from collections.abc import Iterator

from flask import request
from werkzeug import Response

from tracker.audit.preview import Preview, preview
from tracker.audit.redress import Redress, redress
from tracker.errors import Refused
from tracker.limits import checked
from tracker.model.chronicle import Chronicle
from tracker.model.state import State
from tracker.rules.command import Command
from tracker.rules.disputes.correcting import Amendment, Correct, sortie_for
from tracker.rules.disputes.dispute import Dispute
from tracker.rules.disputes.figures import Held, Owner, figures_of
from tracker.rules.disputes.hearing import RuleOnDispute
from tracker.web.giving import give
from tracker.web.supposing import supposed_changes
from tracker.web.visit import asked_number, gm_only, page, site, visit, whole_number


@site.get("/correct")
@gm_only
def correction_form() -> str:
    return _form()


@site.post("/correct")
@gm_only
def correct() -> Response | str:
    derived = _redress(visit().state)
    reason = request.form.get("reason", "").strip()
    correction = Correct(derived.amendments, reason, asked_number("dispute"))
    correction = checked(correction, "The correction")
    if "preview" in request.form:
        return _form(preview(visit().campaign, correction), derived.passed_over)

    def corrected(state: State) -> Iterator[Command]:
        if correction.dispute is not None:
            yield RuleOnDispute(correction.dispute, "corrected", reason)
        yield correction

    return give(corrected)


def _form(foreseen: Preview | None = None, passed_over: list[str] | None = None) -> str:
    about = request.values.get("about", "")
    figures = _figures(visit().state) if about not in ("", "roll") else []
    return page(
        "correct",
        about=about,
        dispute=asked_number("dispute"),
        figures=[(held, held.figure.allowed(held.spot)) for held in figures],
        preview=foreseen,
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
    disputed = visit().campaign.state(seq).get(Chronicle).sortie if seq else None
    return list(figures_of(state, owner, sortie_for(state, owner, disputed)).values())


def _redress(state: State) -> Redress:
    """What follows from other dice for the disputed roll, or else the figures that were typed."""
    if request.form.get("about") == "roll" and (seq := _disputed_event(state)):
        derived = redress(visit().campaign, seq, *supposed_changes(seq))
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
    return Redress(amendments, [])
