"""undo, checkpoint and dice reveal."""

import click

from tracker.cli import screen
from tracker.cli.decorators import (
    ExecutionOptions,
    at_option,
    by_option,
    perform,
    report,
)
from tracker.cli.parameters import asks
from tracker.cli.root import dice, in_play, opened, tracker
from tracker.cli.showing import json_option, show_view
from tracker.core.commands.undoing import Undo
from tracker.core.undo import Latest
from tracker.service.submit import reveal_dice
from tracker.service.viewer import Viewer


@tracker.command()
@asks(Undo, "reroll", "reason")
@click.option("--whole", is_flag=True, help="Also the commands that were given with it.")
@by_option
@json_option
def undo(reroll: bool, reason: str | None, whole: bool, by: str) -> None:
    from tracker.service.undoing import left_standing, undo_action

    step, execution = Undo(None, reroll, reason), ExecutionOptions(by)
    with opened() as campaign:
        undone = campaign.state().get(Latest).command
        if whole or in_play():
            perform(campaign, lambda state: undo_action(campaign, state, step), execution)
            return
        perform(campaign, lambda state: step, execution)
        state = campaign.state()
        if undone and (left := left_standing(campaign, state, undone)):
            screen.notice(
                f"Command #{left}, {state.get(Latest).name}, was given with it and still stands:"
                " `tracker undo` takes that back too."
            )


@tracker.command()
@at_option
@json_option
def checkpoint(at: int | None) -> None:
    """Print SEQ:HASH, which pins the log so far."""
    with opened(upgrade=False) as campaign:
        pinned = campaign.checkpoint(at)
    show_view({"seq": pinned.seq, "hash": pinned.hash, "checkpoint": str(pinned)}, [str(pinned)])


@dice.command()
@by_option
@json_option
def reveal(by: str) -> None:
    """Reveal the dice's secret now, and seal a new one."""
    with opened() as campaign:
        outcome = reveal_dice(campaign, Viewer(by, None))
        report(campaign, [outcome], ExecutionOptions(by))
