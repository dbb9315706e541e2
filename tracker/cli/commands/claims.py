"""debrief, claim confirm and deny, and what follows a landing."""

from typing import TYPE_CHECKING, Any, get_args

import click
import msgspec

from tracker.cli import board, event_output, screen
from tracker.cli.commands.careers import proposal_sheets, show_proposals
from tracker.cli.decorators import (
    Epilogue,
    at_option,
    json_option,
    reason_option,
    writes,
)
from tracker.cli.hints import show_hint
from tracker.cli.lines import Values, spelt
from tracker.cli.root import opened, tracker
from tracker.cli.war_output import show_any_ending
from tracker.core.errors import Refused
from tracker.core.state import State
from tracker.reports.sheets import claim_sheet, raid_sheet
from tracker.squadron.claims import JudgeClaim
from tracker.squadron.downing import claim_against
from tracker.squadron.honours import Proposal, proposals
from tracker.squadron.lookup import find_aircraft, find_pilot
from tracker.squadron.model.claim import Claim, Result, Verdict
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.raid import bombers_in_words
from tracker.squadron.model.sortie import Sortie, sortie_or_latest

if TYPE_CHECKING:
    from tracker.campaign.debrief import Debrief

_RESULTS = click.Choice(get_args(Result), case_sensitive=False)
sortie_option = click.option(
    "--sortie", "number", type=int, metavar="N", help="Which sortie. Default: the latest."
)


@tracker.command("debrief")
@click.argument("number", type=int, required=False)
@click.option("--full", is_flag=True, help="Show every burst and hit too.")
@at_option
@json_option
def show_debrief(number: int | None, full: bool, at: int | None, as_json: bool) -> None:
    """Show each claim of a sortie beside its evidence. Default: the latest."""
    from tracker.campaign.debrief import debrief

    with opened() as campaign:
        state = campaign.state(at)
        found = debrief(campaign, state, sortie_or_latest(state, number))
        if as_json:
            screen.say_json(_debrief_sheet(state, found))
        else:
            _show_debrief(state, found, full=full)


def _debrief_sheet(state: State, found: "Debrief") -> dict[str, Any]:
    return {
        "sortie": found.sortie.number,
        "claims": [
            claim_sheet(state, review.claim)
            | {"findings": review.findings, "evidence": [entry.seq for entry in review.evidence]}
            for review in found.claims
        ],
        "raids": [raid_sheet(state, raid) for raid in found.raids],
    }


def _show_debrief(state: State, found: "Debrief", *, full: bool) -> None:
    sortie = found.sortie
    screen.say(f"Debrief of sortie {sortie.number}, {sortie.briefing.name}", bold=True)
    for raid in found.raids:
        screen.say(raid.words(state))
        for line in bombers_in_words(state, raid):
            screen.say(f"  {line}")
    if not found.claims:
        screen.say("There are no claims: `tracker claim add WHO VICTIM` makes one.")
    for review in found.claims:
        screen.say()
        screen.say(board.claim_line(state, review.claim), bold=True)
        for finding in review.findings:
            screen.say(f"  {finding}")
        for entry in review.evidence if full else review.key_evidence:
            click.echo("  ", nl=False)
            event_output.show_entry(state, entry)
    for review in [each for each in found.claims if each.claim.verdict == "open"][:1]:
        screen.say()
        show_hint("Next:", f"tracker claim confirm {review.claim.id}", "confirm it, or deny")


@tracker.group()
def claim() -> None:
    """Make, confirm and deny claims."""


def _spell_sharing(state: State, values: Values) -> Values:
    return {} if "pilots" in values else {"pilots": ("WHO", "WHO")}


@claim.command()
@spelt(_spell_sharing)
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
    pilots: tuple[str, ...],
    number: int | None,
    reason: str | None,
) -> JudgeClaim:
    """Confirm a claim, named by its number or its victim."""
    judged = _judged(_claim_called(state, which, number), "confirmed", reason)
    credited = tuple(find_pilot(state, name).id for name in pilots) or judged.pilots
    return msgspec.structs.replace(judged, pilots=credited, outcome=result or judged.outcome)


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


def _earned_in(state: State, sortie: Sortie) -> list[Proposal]:
    flights = (flight for flight in sortie.flights if flight.camp == "home")
    return proposals(state, [state.get(Pilot, id) for flight in flights for id in flight.crew])


def _after_landing(state: State) -> None:
    sortie = sortie_or_latest(state)
    if any(state.get(Claim, id).verdict == "open" for id in sortie.claims):
        screen.say("Claims are open: `tracker debrief` shows their evidence.", dim=True)
    if proposed := _earned_in(state, sortie):
        show_proposals(state, proposed)
    show_any_ending(state, sortie.id)


def _landing_sheet(state: State) -> dict[str, Any]:
    return {"proposals": proposal_sheets(state, _earned_in(state, sortie_or_latest(state)))}


AFTER_LANDING = Epilogue(_after_landing, _landing_sheet)
