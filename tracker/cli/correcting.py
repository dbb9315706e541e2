"""Reading, previewing and applying a correction, for `correct` and `dispute rule` alike."""

from typing import TYPE_CHECKING

import click

from tracker.cli import screen, telling
from tracker.cli.conventions import Manner, report
from tracker.cli.findings import builtins, say_indented
from tracker.errors import NothingToDo, Refused
from tracker.model.chronicle import Chronicle
from tracker.model.sortie import numbered_sortie
from tracker.model.state import State
from tracker.rules.command import Command
from tracker.rules.disputes.correcting import (
    Amendment,
    Correct,
    find_owner,
    parse_amendments,
    sortie_for,
)
from tracker.rules.disputes.dispute import Dispute
from tracker.rules.disputes.figures import Spot, figures_of, is_of_a_sortie

if TYPE_CHECKING:
    from tracker.campaign import Campaign


def named_amendments(
    campaign: "Campaign",
    state: State,
    texts: tuple[str, ...],
    number: int | None,
    disputed: Dispute | None,
) -> tuple[Amendment, ...]:
    """Figures of a sortie belong to the one named, or to the dispute's, or to the latest."""
    if number is None:
        then = campaign.state(disputed.event).get(Chronicle).sortie if disputed else None
        return parse_amendments(state, texts, then)
    meant = numbered_sortie(state, number).id
    amendments = parse_amendments(state, texts, meant)
    for each in amendments:
        if each.sortie != meant and is_of_a_sortie(each.figure):
            name = Spot(state, each.owner).name
            raise Refused(f"{name} did not fly in sortie {number}: choose another.")
    return amendments


def apply_correction(
    campaign: "Campaign",
    commands: list[Command],
    manner: Manner,
    passed_over: list[str],
    *,
    only_look: bool,
    yes: bool,
) -> None:
    """Preview the correction that ends `commands`, and then carry them out together."""
    from tracker.audit.preview import preview

    correction = commands[-1]
    assert isinstance(correction, Correct)
    try:
        seen = preview(campaign, correction)
    except NothingToDo as nothing:
        raise Refused(str(nothing)) from None
    conflicts = [*seen.conflicts, *passed_over]
    sheet = {"changes": builtins(seen.changes), "conflicts": conflicts}
    if not manner.as_json:
        _show_preview(list(map(str, seen.changes)), conflicts)
    asking = screen.is_interactive() and not manner.as_json
    if only_look:
        unapplied = {"events": [], "result": sheet}
        screen.say_json(unapplied) if manner.as_json else screen.say("Nothing was written.")
        return
    if not (yes or (asking and click.confirm("Apply it?"))):
        raise Refused("Nothing was written: --yes applies the correction, and --preview shows it.")
    with campaign.transaction(expect=seen.seq) as transaction:
        outcomes = [transaction.execute(command, by=manner.by) for command in commands]
    if manner.as_json:
        telling.show_json(campaign.state(), outcomes, **sheet)
    else:
        report(campaign, outcomes, manner)


def _show_preview(changes: list[str], conflicts: list[str]) -> None:
    screen.say("The correction changes", bold=True)
    for change in changes:
        say_indented(f"  {change}")
    screen.say("It conflicts with" if conflicts else "Nothing conflicts with it.", bold=True)
    for conflict in conflicts:
        say_indented(f"  {conflict}", fg="yellow")
    screen.say()


def list_figures(state: State, name: str, sortie: int | None, *, as_json: bool) -> None:
    owner = find_owner(state, name)
    spot = Spot(state, owner, sortie_for(state, owner, sortie))
    title, figures = spot.name, figures_of(state, owner, spot.sortie_id).values()
    if as_json:
        screen.say_json(
            [
                {"figure": each.key, "value": each.for_scripts, "takes": each.takes}
                for each in figures
            ]
        )
        return
    screen.say(f"{title}, as of sortie {spot.sortie.number}" if spot.flew else title, bold=True)
    screen.table(("Figure", "Now", "It can be"), ((e.key, e.shown, e.takes) for e in figures))
