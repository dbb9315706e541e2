"""Reading, previewing and applying a correction, for `correct` and `dispute rule` alike."""

import click

from tracker.audit.derive_corrections import DerivedCorrections, derive_corrections
from tracker.audit.preview import preview
from tracker.campaign import Campaign
from tracker.cli import event_output, screen
from tracker.cli.decorators import giver, may_wait, report
from tracker.cli.options import Texts
from tracker.cli.showing import can_ask, for_a_script, shared_value, show_view
from tracker.cli.terminal import print_layout
from tracker.core.campaign_info import CampaignInfo
from tracker.core.command import Command
from tracker.core.errors import NothingToDo, Refused
from tracker.core.remedy import Give
from tracker.core.required_dice import DiceMissing, dice_key
from tracker.core.state import State
from tracker.service.submit import Extras, submit
from tracker.squadron.corrections.correcting import Amendment, Correct, parse_amendments
from tracker.squadron.corrections.dispute import Dispute
from tracker.squadron.corrections.fields import Locator, is_of_a_sortie
from tracker.squadron.corrections.ruling_rolls import RollForRuling
from tracker.squadron.model.sortie import numbered_sortie
from tracker.views.corrections import preview_layout, rolls_in_words


def named_amendments(
    campaign: Campaign, state: State, texts: Texts, number: int | None, disputed: Dispute | None
) -> tuple[Amendment, ...]:
    """Figures of a sortie belong to the one named, or to the dispute's, or to the latest."""
    if number is None:
        then = campaign.state(disputed.event).get(CampaignInfo).sortie if disputed else None
        return parse_amendments(state, texts, then)
    meant = numbered_sortie(state, number).id
    amendments = parse_amendments(state, texts, meant)
    for each in amendments:
        if each.sortie != meant and is_of_a_sortie(each.figure):
            name = Locator(state, each.owner).name
            raise Refused(f"{name} did not fly in sortie {number}: choose another.")
    return amendments


def corrections_with_rolls(
    campaign: Campaign, change: RollForRuling, extras: Extras
) -> DerivedCorrections | None:
    """Make any rolls that a change of dice calls for. It is None while those have to wait."""
    while (derived := derive_corrections(campaign, change)) is None:
        try:
            outcomes = submit(campaign, giver(), change, extras, wait=may_wait())
        except DiceMissing as missing:
            key = dice_key(campaign.state(), missing.wanted[0].who, missing.wanted[0].purpose)
            declare = Give("declare", words="add {} to ask the table for them")
            raise Refused("That calls for real dice", Give("extra", f"{key}=…"), declare) from None
        if outcomes[-1].waiting:
            report(campaign, outcomes)
            if campaign.waiting():
                screen.notice("There is no ruling yet: give it again once its dice are rolled.")
                return None
    return derived


def apply_correction(campaign: Campaign, commands: list[Command], passed_over: list[str]) -> None:
    """Preview the correction that ends `commands`, and then carry them out together."""
    correction = commands[-1]
    assert isinstance(correction, Correct)
    try:
        seen = preview(campaign, correction)
    except NothingToDo as nothing:
        raise Refused(str(nothing)) from None
    conflicts = [*seen.conflicts, *passed_over]
    sheet = {"changes": seen.changes, "conflicts": list(map(screen.worded, conflicts))}
    if rolls := rolls_in_words(campaign.state(), correction.rereading):
        sheet["rolls"] = rolls
    layout = preview_layout(rolls, seen.changes, conflicts)
    unwritten = "Nothing but the dice was written" if rolls else "Nothing was written"
    if shared_value("preview"):
        show_view({"events": [], "result": sheet}, [*layout, f"{unwritten}."])
        return
    if not for_a_script():
        print_layout(layout)
        screen.say()
    if not (shared_value("yes") or (can_ask() and click.confirm("Apply it?"))):
        raise Refused(f"{unwritten}: --yes applies the correction, and --preview shows it.")
    outcomes = submit(campaign, giver(), lambda state: commands, expect=seen.seq)
    result = event_output.result_of(campaign.state(), outcomes, **sheet)
    show_view(result, lambda: report(campaign, outcomes))
