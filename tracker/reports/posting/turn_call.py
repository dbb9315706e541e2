"""The message that calls players to their turn, once for each turn."""

from datetime import datetime
from typing import NamedTuple

from tracker.campaign import Campaign
from tracker.campaign.outbox import Outbox
from tracker.core.dice.roll import GM
from tracker.core.names import plain
from tracker.core.state import State
from tracker.core.witness import Scrutiny, awaiting_phrase
from tracker.reports.discord import Discord, messages
from tracker.reports.posting.mentions import discord_ids
from tracker.service.turn import turn_for
from tracker.service.viewer import Viewer
from tracker.squadron.model.turn import Beat

# More than a table has, and few enough to leave a message room for its words.
_MOST_MENTIONED = 40


class TurnCall(NamedTuple):
    """`called` is what the outbox is to remember. The `message` may mention only the `users`."""

    called: dict[str, int]
    message: str = ""
    users: tuple[str, ...] = ()


def turn_call(campaign: Campaign, state: State, outbox: Outbox) -> TurnCall:
    """It has no message unless a player is awaited who has not been called to this turn."""
    if awaiting_phrase(state) and state.get(Scrutiny).witnessing:
        # The players' pages answer that by themselves.
        return TurnCall(outbox.called)
    turn, beat = turn_for(campaign, state, Viewer(GM, outbox.side)), state.get(Beat).everyone
    awaited = {plain(name): beat for name in turn.waiting_for if name != GM}
    fresh = [name for name in awaited if outbox.called.get(name) != beat]
    if not fresh:
        return TurnCall(awaited)
    ids = discord_ids(campaign)
    users = tuple(dict.fromkeys(ids[name] for name in fresh if name in ids))[:_MOST_MENTIONED]
    parts = [*(f"<@{id}>" for id in users), Discord().paragraph(f"{turn.words}.")]
    if turn.due:
        # Each reader's Discord shows this by her own clock.
        due = int(datetime.fromisoformat(turn.due).timestamp())
        parts.append(f"The referee goes on <t:{due}:R>.")
    return TurnCall(awaited, messages(" ".join(parts))[0], users)
