"""auto: playing on by standing orders."""

import click

from tracker.cli import digests, event_output, screen
from tracker.cli.decorators import ExecutionOptions, by_option, perform
from tracker.cli.parameters import asks
from tracker.cli.root import opened, tracker
from tracker.cli.showing import json_option, show_view
from tracker.core.required_dice import DiceMissing
from tracker.core.witness import Scrutiny
from tracker.service.referee import catch_up
from tracker.service.submit import submit
from tracker.service.viewer import Viewer
from tracker.squadron.sorties.auto import FlyOn, standing_commands
from tracker.squadron.typed_dice import asked


@tracker.command()
@asks(FlyOn)
@click.option("--rounds", type=click.IntRange(1), help="Stop after this many rounds.")
@click.option(
    "--await-phrase",
    is_flag=True,
    help="Commit whole rounds, and wait for `dice mix`.",
)
@digests.full_option
@by_option
@json_option
def auto(rounds: int | None, await_phrase: bool, by: str) -> None:
    from tracker.campaign.auto import following

    outcomes, stopped = [], None
    with opened() as campaign:
        if await_phrase or campaign.state().get(Scrutiny).witnessing:
            execution = ExecutionOptions(by=by, await_phrase=await_phrase)
            perform(campaign, lambda state: FlyOn(rounds), execution)
            return
        look = following(campaign)
        try:
            for command in standing_commands(look, rounds):
                outcomes += submit(campaign, Viewer(by, None), command, wait=False, refereed=False)
        except DiceMissing as missing:
            stopped = asked(campaign.state(), missing.wanted[0])
        outcomes += catch_up(campaign)
        state, entries = look(), [entry for outcome in outcomes for entry in outcome.entries]
        result = event_output.result_of(state, outcomes, stopped_for=stopped)
        show_view(result, lambda: digests.show(state, entries, digests.fought))
        if stopped:
            screen.notice(f"Stopped for real dice: {stopped}.")
        event_output.show_turn(campaign, state)
        event_output.show_next(state, campaign.waiting(state))
