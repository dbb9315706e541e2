"""explain and what-if."""

from itertools import islice

import click

from tracker.audit.explain import explain as explained
from tracker.audit.what_if import parse_changes
from tracker.audit.what_if import what_if as work_out_what_if
from tracker.campaign import Campaign
from tracker.cli import screen
from tracker.cli.options import EVENT_NUMBER, Texts, extra_option
from tracker.cli.root import opened, tracker
from tracker.cli.showing import json_option, show_view
from tracker.core.dice.roll import DiceRolled
from tracker.core.errors import Refused
from tracker.service.feed import lines_of
from tracker.service.viewer import THE_GM
from tracker.squadron.game import default_game, game_in_play
from tracker.squadron.model.sortie import numbered_sortie
from tracker.squadron.typed_dice import find_roller
from tracker.views.blocks import Events, Title, section
from tracker.views.explanation import explanation_layout
from tracker.views.value import json_of
from tracker.views.what_if import what_if_layout

_OTHERS_LISTED = 12


@tracker.command()
@click.argument("seq", type=EVENT_NUMBER, required=False)
@click.option("--pilot", metavar="WHO", help="Find the roll by who made it.")
@click.option("--sortie", type=int, metavar="N", help="Find the roll by its sortie.")
@click.option("--purpose", help="Find the roll by what it was for, such as attack.")
@json_option
def explain(seq: int | None, pilot: str | None, sortie: int | None, purpose: str | None) -> None:
    """Show a roll's dice, modifiers, odds and consequences.

    Without SEQ it is the latest roll that fits the options, and earlier ones are listed.
    """
    if seq is not None and (pilot, sortie, purpose) != (None, None, None):
        raise click.UsageError("Give SEQ, or find the roll with options, but not both.")
    with opened() as campaign:
        seq, *others = [seq] if seq is not None else _find_rolls(campaign, pilot, sortie, purpose)
        told, state = explained(campaign, seq, THE_GM.side), campaign.state()
        game = game_in_play(campaign.state(seq)) or default_game()
        earlier = (next(campaign.events(other, other)) for other in reversed(others))
        rolls = section("Earlier rolls that fit", [Events(list(lines_of(state, THE_GM, earlier)))])
        layout = explanation_layout(told, told.words, game.round_name)
        show_view(json_of(told) | {"earlier": others}, [*layout, rolls])


def _find_rolls(
    campaign: Campaign, pilot: str | None, sortie: int | None, purpose: str | None
) -> list[int]:
    """The latest rolls that fit, newest first."""
    state = campaign.state()
    flown = None if sortie is None else numbered_sortie(state, sortie)
    first, last = (flown.id, flown.ended) if flown else (1, None)
    who = find_roller(campaign.state(last) if last else state, pilot) if pilot else None
    key = purpose and purpose.lower().replace("_", "-").replace(" ", "-")
    fitting = (
        entry.seq
        for entry in campaign.events(first, last, types=(DiceRolled,), reverse=True)
        if isinstance(roll := entry.event, DiceRolled)
        and who in (None, roll.who)
        and key in (None, roll.purpose)
    )
    searched = (pilot, sortie, purpose) != (None, None, None)
    if not (found := list(islice(fitting, 1 + _OTHERS_LISTED * searched))):
        raise Refused("No roll fits that: `tracker log --kind roll` shows them all.")
    return found


@tracker.command("what-if")
@click.argument("seq", type=EVENT_NUMBER)
@click.option(
    "--dice",
    multiple=True,
    metavar="WHO.PURPOSE=9",
    help="Other dice: faces or a total. For the roll SEQ itself, the numbers are enough.",
)
@click.option(
    "--mod",
    "mods",
    multiple=True,
    metavar="WHO.PURPOSE=-2:LABEL",
    help="A further modifier, or a new value for one with the same label.",
)
@extra_option
@click.option("--full", is_flag=True, help="Show every event, changed or not.")
@json_option
def what_if(seq: int, dice: Texts, mods: Texts, extra: Texts, full: bool) -> None:
    """Replay a command with another die or modifier.

    All its other dice are kept, and nothing is written.

    Each line says whether it happened either way, only in fact or instead, or is left open by a
    roll that was never made.

    Where a roll was repeated, --dice replaces the one that SEQ names, or else the
    first. `--mod WHO.PURPOSE=0:LABEL` takes a recorded modifier away.
    """
    with opened() as campaign:
        supposed = work_out_what_if(campaign, seq, *parse_changes(campaign, seq, dice, mods, extra))
        then = campaign.state(campaign.command_at(seq)[-1].seq)
        for notice in supposed.notices:
            screen.notice(notice)
        title = Title(f"If #{supposed.command}, {supposed.name}, had gone otherwise:")
        unchanged = "Nothing was written, and later commands were not replayed."
        show_view(supposed, [title, *what_if_layout(supposed, then, full=full), unchanged])
