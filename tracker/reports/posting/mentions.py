"""The Discord ids that players have given. They are personal, and so are kept out of the log."""

import re
from contextlib import suppress

import msgspec

from tracker.campaign import Campaign
from tracker.core.errors import Refused
from tracker.core.names import plain
from tracker.squadron.model.player import player_named
from tracker.store import private

_ID = re.compile("[1-9][0-9]{16,19}")
_LARGEST_ID = 2**64 - 1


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
