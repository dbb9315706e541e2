"""How the pages are being served, as far as a page needs to know."""

from collections.abc import Callable
from dataclasses import dataclass, field

from flask import current_app

from tracker.web.addresses import PublicUrl


@dataclass(kw_only=True)
class Hosting:
    """The pages answer to loopback, to `names`, and with `any_address` to every IP address."""

    names: list[str] = field(default_factory=list)
    any_address: bool = False
    public_url: PublicUrl | None = None
    # Puts one of this computer's addresses in the links, or with "" the likeliest, and listens
    # there too. A server that was told its address has no such choice.
    use_address: Callable[[str], None] | None = None
    # Whether it listens on this computer alone, until that is used.
    shut: bool = False
    # The way back to the start page, while the demo is being looked at.
    start_page: str | None = None


def hosting() -> Hosting:
    current: Hosting = current_app.config["HOSTING"]
    return current
