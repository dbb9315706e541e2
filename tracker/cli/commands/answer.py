"""`tracker answer`: real dice for orders that wait."""

import click

from tracker.cli import screen
from tracker.cli.decorators import (
    ExecutionOptions,
    ask_for_dice,
    by_option,
    dice_option,
    perform,
)
from tracker.cli.root import in_play, opened, tracker
from tracker.cli.showing import for_a_script, json_option
from tracker.core.commands.declarations import Answer, open_declaration
from tracker.core.errors import Refused
from tracker.core.required_dice import dice_key
from tracker.service.questions import latest_retyped
from tracker.squadron.typed_dice import parse_dice


@tracker.command()
@dice_option
@click.option("--again", is_flag=True, help="Put right the last dice given for each such roll.")
@by_option
@json_option
def answer(dice: tuple[str, ...], again: bool, by: str) -> None:
    """Give the real dice that declared orders wait for."""
    execution = ExecutionOptions(by)
    with opened() as campaign:
        state = campaign.state()
        declaration, waiting = open_declaration(state), campaign.waiting(state)
        if again:
            if not dice:
                raise click.UsageError("--again needs the right dice, as in --dice bell.dodge=9.")
            perform(campaign, lambda now: latest_retyped(now, declaration, dice), execution)
        elif dice:
            typed = tuple(parse_dice(state, text) for text in dice)
            perform(campaign, lambda _: Answer(declaration, typed), execution)
        elif not waiting or not waiting.needed:
            raise Refused('The orders wait for a phrase: give one with `tracker dice mix "…"`.')
        elif (screen.is_interactive() or in_play()) and not for_a_script():
            ask_for_dice(campaign, waiting, execution)
        else:
            keys = (dice_key(state, each.who, each.purpose) for each in waiting.needed)
            raise Refused(f"The orders wait for {' '.join(f'--dice {key}=…' for key in keys)}.")
