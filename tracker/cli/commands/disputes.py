"""dispute and correct."""

import click

from tracker.audit.derive_corrections import DerivedCorrections
from tracker.audit.what_if import parse_changes
from tracker.cli import event_output, screen
from tracker.cli.correcting import apply_correction, corrections_with_rolls, named_amendments
from tracker.cli.decorators import (
    await_phrase_option,
    by_option,
    declare_option,
    giver,
    perform,
    reads,
)
from tracker.cli.options import EVENT_NUMBER, Texts, at_option, extra_option, together
from tracker.cli.parameters import asks
from tracker.cli.root import opened, tracker
from tracker.cli.showing import json_option, shared_option, shared_value, show_view
from tracker.core.errors import Refused
from tracker.core.limits import checked
from tracker.core.state import State
from tracker.service.submit import Extras, submit
from tracker.service.viewer import THE_GM
from tracker.squadron.corrections.correcting import Correct, find_owner, sortie_for
from tracker.squadron.corrections.dispute import Dispute, find_dispute
from tracker.squadron.corrections.dispute_commands import OpenDispute, RuleOnDispute, still_open
from tracker.squadron.corrections.fields import Locator
from tracker.squadron.corrections.ruling_rolls import RollForRuling
from tracker.squadron.model.sortie import numbered_sortie
from tracker.views.corrections import correctable, figures_layout
from tracker.views.disputes import dispute_layout, dispute_sheet, disputes_table

_number_argument = click.argument("number", type=EVENT_NUMBER)
_sortie_option = click.option(
    "--sortie", type=int, metavar="N", help="The sortie that a flight or a victory belongs to."
)
_previewed = together(
    shared_option("--preview", "--dry-run", is_flag=True, help="Only show the preview."),
    shared_option("--yes", is_flag=True, help="Apply it without being asked."),
)


@tracker.group()
def dispute() -> None:
    """Dispute an event, discuss it and rule on it."""


@dispute.command("open")
@click.argument("seq", type=EVENT_NUMBER)
@asks(OpenDispute, "reason")
@by_option
@json_option
def open_dispute(seq: int, reason: str) -> None:
    with opened() as campaign:
        outcome, *_ = submit(campaign, giver(), OpenDispute(seq, giver().name, reason))
        state = campaign.state()

        def tell() -> None:
            event_output.show_entries(state, outcome.entries)
            screen.say(f"Next: tracker explain {seq}", fg="green")
            ruling = f"tracker dispute rule {outcome.result['dispute']} --stands --reason TEXT"
            screen.say(f"  or: {ruling}", fg="green")

        show_view(event_output.result_of(state, [outcome]), tell)


@dispute.command()
@_number_argument
@click.option("--stands", is_flag=True, help="The event stands as it is.")
@click.option(
    "--correct",
    "texts",
    multiple=True,
    metavar="NAME.FIGURE=VALUE",
    help="Correct a figure of today. `tracker correct NAME` lists them.",
)
@click.option(
    "--dice", multiple=True, metavar="WHO.PURPOSE=9", help="Correct by what these dice would do."
)
@click.option(
    "--mod",
    "mods",
    multiple=True,
    metavar="WHO.PURPOSE=-2:LABEL",
    help="Correct by what this modifier would do.",
)
@extra_option
@declare_option
@await_phrase_option
@_sortie_option
@click.option("--reason", required=True, metavar="TEXT", help="The grounds for the ruling.")
@_previewed
@by_option
@json_option
def rule(
    number: int,
    stands: bool,
    texts: Texts,
    dice: Texts,
    mods: Texts,
    extra: Texts,
    await_phrase: bool,
    sortie: int | None,
    reason: str,
) -> None:
    """Rule that the event stands, or correct it.

    A correction is previewed first. It changes today's figures, and replays nothing.

    If --dice or --mod calls for rolls that were never made, they are made first, even for a
    preview. They go on the log, and stand for every later preview and ruling.
    """
    if stands == bool(texts or dice or mods or extra) or (stands and shared_value("preview")):
        raise click.UsageError("Give either --stands, or a correction: --correct, --dice or --mod.")
    with opened() as campaign:
        state, by, extras = campaign.state(), giver().name, Extras(await_phrase=await_phrase)
        disputed = still_open(state, find_dispute(state, number).id)
        if stands:
            perform(campaign, RuleOnDispute(disputed.id, "stands", reason, by), extras)
            return
        named = named_amendments(campaign, state, texts, sortie, disputed)
        ruling = checked(RuleOnDispute(disputed.id, "corrected", reason, by), "The ruling")
        derived: DerivedCorrections | None = DerivedCorrections((), [])
        if dice or mods or extra:
            changes = parse_changes(campaign, disputed.event, dice, mods, extra)
            derived = corrections_with_rolls(campaign, RollForRuling(disputed.id, *changes), extras)
        if derived is None:
            return
        if not (amendments := derived.amendments + named):
            derived.check_it_changes_anything("rule with --stands and say why")
        commands = [ruling, Correct(amendments, reason, disputed.id, derived.rereading)]
        apply_correction(campaign, commands, derived.passed_over)


@tracker.command()
@click.argument("texts", nargs=-1, required=True, metavar="NAME[.FIGURE=VALUE]...")
@click.option("--reason", metavar="TEXT", help="Why, for the log.")
@_sortie_option
@click.option(
    "--dispute", "number", type=EVENT_NUMBER, help="The corrected dispute that it adds to."
)
@_previewed
@by_option
@json_option
def correct(texts: Texts, reason: str | None, sortie: int | None, number: int | None) -> None:
    """Put any figure right, as in W4.hp=40, with a reason.

    NAME is a pilot, an aircraft, `sortie` or `campaign`. Given alone, it lists the figures.
    """
    with opened() as campaign:
        state = campaign.state()
        if len(texts) == 1 and "=" not in texts[0]:
            meant = None if sortie is None else numbered_sortie(state, sortie).id
            owner = find_owner(state, texts[0])
            spot = Locator(state, owner, sortie_for(state, owner, meant))
            figures = correctable(state, spot)
            show_view(figures, figures_layout(spot, figures))
            return
        if not (reason or shared_value("preview")):
            raise Refused("A correction needs a reason, which the log will show: add --reason.")
        disputed = None if number is None else find_dispute(state, number)
        if disputed and disputed.status(state) != "corrected":
            raise Refused(f"Dispute #{disputed.id} is not corrected: use `tracker dispute rule`.")
        amendments = named_amendments(campaign, state, texts, sortie, disputed)
        command = Correct(amendments, reason or "a preview", disputed.id if disputed else None)
        apply_correction(campaign, [command], [])


@dispute.command("list")
@click.option("--open", "only_open", is_flag=True, help="Only those that await a ruling.")
@reads
def list_disputes(state: State, only_open: bool) -> None:
    """List the disputes."""
    every = (dispute_sheet(state, THE_GM, each) for each in state.all(Dispute))
    sheets = [each for each in every if each.status == "open" or not only_open]
    none = f"There are no {'open ' if only_open else ''}disputes."
    show_view(sheets, [disputes_table(sheets) if sheets else none])


@dispute.command("show")
@_number_argument
@at_option
@json_option
def show_dispute(number: int, at: int | None) -> None:
    """Show a dispute, with all that was said and corrected."""
    with opened() as campaign:
        state = campaign.state(at)
        sheet = dispute_sheet(state, THE_GM, find_dispute(state, number))
        show_view(sheet, [dispute_layout(campaign, state, THE_GM, sheet)])
