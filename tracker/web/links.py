"""The links that admit the GM and the players. Their tokens stay out of the log."""

import hashlib
import hmac
import secrets
from typing import NamedTuple

from tracker.campaign import Campaign, clock
from tracker.core.dice.roll import GM
from tracker.core.errors import Refused
from tracker.core.names import plain
from tracker.core.phrasing import listed
from tracker.service.viewer import player_called
from tracker.store import private
from tracker.store.tables import WebToken

DEFAULT_PORT = 1940


class Link(NamedTuple):
    token: str
    holder: str
    role: str
    issued: str

    @property
    def seat(self) -> str:
        """What stands for the token in the address bar, where it would be seen and copied."""
        return self._derived("seat")[:8]

    @property
    def form_key(self) -> str:
        """What every form carries to show that it is from one of our pages."""
        return self._derived("form")

    def url(self, address: str) -> str:
        return f"{address}/{self.token}/"

    def _derived(self, use: str) -> str:
        return hmac.new(self.token.encode(), use.encode(), hashlib.sha256).hexdigest()


def all_links(campaign: Campaign) -> list[Link]:
    links = (Link(t.token, t.holder, t.role, t.issued) for t in private.tokens(campaign.database))
    return sorted(links, key=lambda link: (link.role != GM, plain(link.holder)))


def issue(campaign: Campaign, who: str) -> Link:
    """The link of "gm", a player or a pilot. Each has one, until it is revoked."""
    with campaign.transaction() as transaction:
        holder = GM if plain(who) == GM else player_called(transaction.state, who)
        if link := _held_by(all_links(campaign), holder):
            return link
        link = new_link(holder)
        private.keep(campaign.database, WebToken(**link._asdict()))
        return link


def new_link(holder: str) -> Link:
    """A link that no campaign knows yet."""
    return Link(secrets.token_hex(16), holder, GM if holder == GM else "player", clock.now())


def adopt(campaign: Campaign, link: Link) -> None:
    """Make a link work, in place of any that its holder had."""
    with campaign.transaction():
        if old := _held_by(all_links(campaign), link.holder):
            private.drop_token(campaign.database, old.token)
        private.keep(campaign.database, WebToken(**link._asdict()))


def revoke(campaign: Campaign, who: str) -> Link:
    links = all_links(campaign)
    link = _held_by(links, who)
    if link is None:
        named = [each for each in links if plain(who) in plain(each.holder).split()]
        if len(named) != 1:
            holders = listed((each.holder for each in links), "or")
            way_out = f"choose {holders}" if links else "none has been issued"
            raise Refused(f"No one link belongs to {who[:100]!r}: {way_out}.")
        link = named[0]
    private.drop_token(campaign.database, link.token)
    return link


def address_of(campaign: Campaign) -> str:
    """Where the campaign was last served."""
    return (
        private.setting(campaign.database, private.WEB_ADDRESS)
        or f"http://127.0.0.1:{DEFAULT_PORT}"
    )


def keep_address(campaign: Campaign, address: str) -> None:
    private.set_setting(campaign.database, private.WEB_ADDRESS, address)


def choice_of_address(campaign: Campaign) -> str:
    """Which of this computer's addresses the GM has chosen for the links, if any."""
    return private.setting(campaign.database, private.CHOSEN_ADDRESS) or ""


def keep_choice_of_address(campaign: Campaign, address: str) -> None:
    private.set_setting(campaign.database, private.CHOSEN_ADDRESS, address or None)


def _held_by(links: list[Link], holder: str) -> Link | None:
    return next((link for link in links if plain(link.holder) == plain(holder)), None)
