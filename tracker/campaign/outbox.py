"""The webhook and how far its posts have got. Both are kept with the secrets, out of the log."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tracker.campaign import clock
from tracker.campaign.campaign import Campaign
from tracker.core.errors import Refused
from tracker.store import copies, events, private
from tracker.store.database import Database

ADDRESS = re.compile(
    r"(https://((ptb|canary)\.)?discord(app)?\.com|https?://(127\.0\.0\.1|localhost):[0-9]{1,5})"
    r"/api(/v[0-9]+)?/webhooks/[0-9]+/[A-Za-z0-9_-]+/?(\?[A-Za-z0-9_=&]*)?"
)
_MOVED = "The campaign's file has moved, so send them only if this is the one that you play"


class Outbox(Struct):
    """Posts have been written for the log up to event `written`. `messages` are still to go.

    Times are in seconds by the real clock.
    """

    address: str
    side: str
    written: int
    messages: list[str] = []
    trouble: str = ""
    failures: int = 0
    # Trying again would not help, so nothing is sent until the GM says.
    halted: bool = False
    retry_at: float = 0
    # Discord's own word on when it may be asked again, which even the GM waits for.
    limited_until: float = 0
    # One process sends at a time, or the messages could cross.
    busy_until: float = 0
    # The players who had been called to their turn as of event `called_at`, each with its beat.
    called: dict[str, int] = {}
    called_at: int = 0
    # Where the file lay when this was stored.
    home: str | None = None

    def __repr__(self) -> str:
        return f"Outbox(side={self.side!r}, written={self.written})"

    @property
    def wait(self) -> float:
        """How long it is until anything may be sent."""
        return max(self.retry_at, self.limited_until, self.busy_until) - clock.seconds()

    def is_behind(self, campaign: Campaign) -> bool:
        return bool(self.messages) or min(self.written, self.called_at) < campaign.checkpoint().seq

    def is_due(self, campaign: Campaign) -> bool:
        return not self.halted and self.wait <= 0 and self.is_behind(campaign)

    def forget_trouble(self) -> None:
        self.trouble, self.failures, self.halted, self.retry_at = "", 0, False, 0


def outbox_of(campaign: Campaign) -> Outbox | None:
    """A copy has none. A file that has moved may be a copy on another computer, so it halts."""
    outbox = _read(private.setting(campaign.database, private.WEBHOOK))
    if outbox is None or copies.is_copy(campaign.stored):
        return None
    if outbox.home not in (None, copies.path_of(campaign.stored)):
        outbox.halted, outbox.trouble = True, _MOVED
    return outbox


def keep(campaign: Campaign, outbox: Outbox | None) -> None:
    _write(campaign.database, outbox and replace(outbox, home=copies.path_of(campaign.stored)))


def hand_over(stored: str | None, database: Database) -> bool:
    """Give a restored or salvaged campaign this setting, and return whether it is a webhook.

    Posts that were still to go are dropped if they may tell of events that the campaign lacks.
    """
    outbox, last = _read(stored), events.head(database).seq
    if outbox and outbox.written > last:
        outbox = Outbox(outbox.address, outbox.side, last, limited_until=outbox.limited_until)
    _write(database, outbox and replace(outbox, home=None))
    return outbox is not None


def _read(stored: str | None) -> Outbox | None:
    """No hash guards it, so a damaged one counts as none, and nothing goes to another host."""
    with suppress(msgspec.DecodeError, UnicodeError):
        outbox = msgspec.json.decode(stored or "", type=Outbox)
        return outbox if ADDRESS.fullmatch(outbox.address) else None
    return None


def _write(database: Database, outbox: Outbox | None) -> None:
    stored = None if outbox is None else msgspec.json.encode(outbox).decode()
    private.set_setting(database, private.WEBHOOK, stored)


class NoWebhook(Refused):
    def __init__(self) -> None:
        super().__init__("No Discord webhook is set: give one first.")


@contextmanager
def changing(campaign: Campaign) -> Iterator[Outbox]:
    """Change the outbox under the campaign's lock. Nothing slow may be done meanwhile."""
    with campaign.transaction():
        outbox = outbox_of(campaign)
        if outbox is None:
            raise NoWebhook
        yield outbox
        keep(campaign, outbox)
