"""debrief, claim confirm and deny, and what follows a landing."""

from typing import Any, get_args

import click
from msgspec.structs import replace

from tracker.cli import screen
from tracker.cli.commands.honours import to_grant
from tracker.cli.decorators import Epilogue, writes
from tracker.cli.options import Texts, at_option, reason_option
from tracker.cli.root import opened, tracker
from tracker.cli.showing import json_option, show_view
from tracker.cli.terminal import print_layout
from tracker.cli.war_output import show_any_ending
from tracker.core.errors import Refused
from tracker.core.state import State
from tracker.service.viewer import THE_GM
from tracker.squadron.lookup import find_aircraft, find_pilot
from tracker.squadron.model.claim import Claim, Result, Verdict
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sortie import Sortie, sortie_or_latest
from tracker.squadron.sorties.claims import JudgeClaim
from tracker.squadron.sorties.losses import claim_against
from tracker.views.blocks import Paragraph, section
from tracker.views.debrief import debrief_layout, debrief_of
from tracker.views.honours import Proposed, proposed_for

_RESULTS = click.Choice(get_args(Result), case_sensitive=False)
sortie_option = click.option(
    "--sortie", "number", type=int, metavar="N", help="Which sortie. Default: the latest."
)


@tracker.command("debrief")
@click.argument("number", type=int, required=False)
@click.option("--full", is_flag=True, help="Show every burst and hit too.")
@at_option
@json_option
def show_debrief(number: int | None, full: bool, at: int | None) -> None:
    """Show a sortie's verdict, fates and claims. Default: the latest."""
    with opened() as campaign:
        state = campaign.state(at)
        sheet = debrief_of(campaign, state, THE_GM, sortie_or_latest(state, number))
        first = next((each.id for each in sheet.claims if each.verdict == "open"), None)
        hint = f"Next: tracker claim confirm {first}" if first else ""
        hint = hint if sheet.claims else "`tracker claim add WHO VICTIM` makes a claim."
        onward = section("", [Paragraph(hint, "good")])
        show_view(sheet, [*debrief_layout(state, sheet, full=full), onward])


@tracker.group()
def claim() -> None:
    """Make, confirm and deny claims."""


@claim.command()
@click.argument("which", metavar="CLAIM|VICTIM")
@click.option("--result", type=_RESULTS, help="Confirm it as this. Default: as claimed.")
@click.option("--pilot", "pilots", multiple=True, metavar="WHO", help="Credit these instead.")
@sortie_option
@reason_option
@writes
def confirm(
    state: State,
    which: str,
    result: Result | None,
    pilots: Texts,
    number: int | None,
    reason: str | None,
) -> JudgeClaim:
    """Confirm a claim, named by its number or its victim."""
    judged = _judged(_claim_called(state, which, number), "confirmed", reason)
    credited = tuple(find_pilot(state, name).id for name in pilots) or judged.pilots
    return replace(judged, pilots=credited, outcome=result or judged.outcome)


@claim.command()
@click.argument("which", metavar="CLAIM|VICTIM")
@sortie_option
@reason_option
@writes
def deny(state: State, which: str, number: int | None, reason: str | None) -> JudgeClaim:
    """Deny a claim, named by its number or its victim."""
    return _judged(_claim_called(state, which, number), "denied", reason)


def _judged(claim: Claim, verdict: Verdict, reason: str | None) -> JudgeClaim:
    return JudgeClaim(claim.id, claim.pilots, claim.result, verdict, reason)


def _claim_called(state: State, text: str, number: int | None) -> Claim:
    digits = text.strip().removeprefix("#")
    numbered = digits.isascii() and digits.isdigit() and len(digits) < 16
    if numbered and (found := state.find(Claim, int(digits))):
        return found
    sortie = sortie_or_latest(state, number)
    try:
        found = claim_against(state, sortie, find_aircraft(state, text).id)
    except Refused:
        if not numbered:
            raise
        found = None
    if found is None:
        raise Refused(
            f"Sortie {sortie.number} has no claim {text[:100]!r}: `tracker debrief` lists them."
        )
    return found


@tracker.group()
def raid() -> None:
    """Rule on whether a raid got through."""


def _earned_in(state: State, sortie: Sortie) -> list[Proposed]:
    flights = (flight for flight in sortie.flights if flight.camp == "home")
    return proposed_for(state, THE_GM, (state.get(Pilot, id) for f in flights for id in f.crew))


def _after_landing(state: State) -> None:
    sortie = sortie_or_latest(state)
    if any(state.get(Claim, id).verdict == "open" for id in sortie.claims):
        screen.say("Claims are open: `tracker debrief` shows their evidence.", dim=True)
    if proposed := _earned_in(state, sortie):
        print_layout(to_grant(proposed))
    show_any_ending(state, sortie.id)


def _landing_sheet(state: State) -> dict[str, Any]:
    return {"proposals": _earned_in(state, sortie_or_latest(state))}


AFTER_LANDING = Epilogue(_after_landing, _landing_sheet)
