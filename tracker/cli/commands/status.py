"""`tracker status`: the fight on one screen, and what can be done next."""

from typing import Any

from tracker.campaign import Campaign
from tracker.cli import board, event_output, screen
from tracker.cli.hints import next_lines
from tracker.cli.options import at_option
from tracker.cli.root import opened, tracker
from tracker.cli.showing import json_option, show_view
from tracker.core.campaign_info import CampaignInfo
from tracker.core.state import State
from tracker.service.turn import turn_for
from tracker.service.viewer import THE_GM


@tracker.command()
@at_option
@json_option
def status(at: int | None) -> None:
    """Show the whole fight on one screen."""
    with opened() as campaign, campaign.database.held():
        state = campaign.state(at)
        waiting = None if at else campaign.waiting(state)

        def sheet() -> dict[str, Any]:
            from tracker.views.sheets import status_sheet

            awaited = waiting and event_output.waiting_sheet(state, waiting)
            turn = None if at else turn_for(campaign, state, THE_GM)
            more = {"next": next_lines(state), "waiting": awaited, "turn": turn}
            return status_sheet(state) | more

        def draw() -> None:
            board.show_board(state)
            if at is None:
                if not state.get(CampaignInfo).sortie:
                    _show_recap_in_brief(campaign, state)
                event_output.show_turn(campaign, state)
                event_output.show_next(state, waiting)

        show_view(sheet, draw)


def _show_recap_in_brief(campaign: Campaign, state: State) -> None:
    from tracker.campaign.awaiting import awaiting_in_brief
    from tracker.campaign.recap import last_evening

    if state.get(CampaignInfo).sorties:
        screen.say(f"Last evening's play: {last_evening(campaign, state).words}.")
    if waits := awaiting_in_brief(campaign, state):
        screen.say(f"Waiting for the GM: {waits}. `tracker recap` lists them.", fg="yellow")
