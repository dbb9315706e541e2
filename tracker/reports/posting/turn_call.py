"""Calling players to their turn, once for each turn, by the Discord ids that they have given.

The ids are personal, and so are kept out of the log.
"""

import re
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

import msgspec

from tracker.campaign import Campaign
from tracker.campaign.outbox import Outbox
from tracker.core.dice.roll import GM
from tracker.core.errors import Refused
from tracker.core.names import plain
from tracker.core.state import State
from tracker.core.witness import Scrutiny, awaiting_phrase
from tracker.reports.discord import messages
from tracker.service.turn import turn_for
from tracker.service.viewer import Viewer
from tracker.squadron.model.player import player_named
from tracker.squadron.model.turn import Beat
from tracker.store import private
from tracker.views.blocks import Paragraph
from tracker.views.markup import Discord
from tracker.views.posts import as_post

# More than a table has, and few enough to leave a message room for its words.
_MOST_MENTIONED = 40
_ID = re.compile("[1-9][0-9]{16,19}")
_LARGEST_ID = 2**64 - 1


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
    words = as_post([Paragraph(f"{turn.words}.")], Discord()).strip()
    parts = [*(f"<@{id}>" for id in users), words]
    if turn.due:
        # Each reader's Discord shows this by her own clock.
        due = int(datetime.fromisoformat(turn.due).timestamp())
        parts.append(f"The referee goes on <t:{due}:R>.")
    return TurnCall(awaited, messages(" ".join(parts))[0], users)


def discord_ids(campaign: Campaign) -> dict[str, str]:
    """By each player's plain name. No hash guards them, so any that is damaged is left out."""
    with suppress(msgspec.DecodeError, UnicodeError):
        stored = private.setting(campaign.database, private.DISCORD_IDS) or "{}"
        ids = msgspec.json.decode(stored, type=dict[str, str])
        return {name: id for name, id in ids.items() if _is_an_id(id)}
    return {}


def set_discord_id(campaign: Campaign, player: str, id: str | None) -> None:
    """Have a player mentioned on Discord when her turn comes. None or "" forgets her id."""
    digits = re.sub("^<@!?(.+)>$", r"\1", (id or "").strip())
    if digits and not _is_an_id(digits):
        raise Refused(
            "A Discord user's id is a number of 17 to 20 digits, and not a name",
            "turn on Developer Mode in Discord, and choose Copy User ID on the profile",
        )
    with campaign.transaction() as transaction:
        ids = discord_ids(campaign)
        had_one = ids.pop(plain(player), None) is not None
        if not (player_named(transaction.state, player).name or (had_one and not digits)):
            raise Refused(f"No player is called {player[:100]!r}: put her name on a pilot's sheet.")
        ids |= {plain(player): digits} if digits else {}
        stored = msgspec.json.encode(ids).decode()
        private.set_setting(campaign.database, private.DISCORD_IDS, stored)


def _is_an_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None and int(text) <= _LARGEST_ID
