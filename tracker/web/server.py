"""Serving the pages with waitress."""

import logging
import socket
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from waitress import wasyncore
from waitress.server import create_server

from tracker.campaign import Campaign
from tracker.core.dice.roll import GM
from tracker.core.errors import Refused
from tracker.reports.posting.webhook import send_posts
from tracker.service.referee import catch_up
from tracker.squadron.game import Catalogue
from tracker.web import addresses, links
from tracker.web.addresses import PublicUrl, in_a_url
from tracker.web.app import LARGEST_REQUEST, create_app
from tracker.web.guard import is_loopback
from tracker.web.hosting import Hosting
from tracker.web.links import Link
from tracker.web.pulse import RepeatedPulses
from tracker.web.start_page import LARGEST_CAMPAIGN, create_start_app

_EVERY_INTERFACE = ("0.0.0.0", "::")
# Enough that a few slow pages, such as the book, leave room for the board.
_THREADS = 10
# Above the application's own limit, so that it is the one to explain the refusal.
_LARGEST_BODY = 2 * LARGEST_REQUEST
_LOOK_EVERY_SECONDS = 2


class Server:
    """It listens from the moment it is made. Port 0 takes any free port.

    Given the path where a campaign is to be, it serves the start page until there is one.
    `names` are further host names to answer to. Links get the `public_url`, or else the first name.
    """

    def __init__(
        self,
        campaign: Campaign | Path,
        catalogue: Callable[[], Catalogue],
        host: str,
        port: int,
        names: Sequence[str] = (),
        public_url: PublicUrl | None = None,
    ) -> None:
        listener = _listen(host, port)
        self._catalogue, self._port = catalogue, listener.getsockname()[1]
        self.exposed = not is_loopback(listener.getsockname()[0])
        self._everywhere = everywhere = listener.getsockname()[0] in _EVERY_INTERFACE
        prefix = public_url.prefix if public_url else ""
        own = (_address_for(campaign) or socket.gethostname()) if everywhere else host
        known = [*names, own]
        self._hosting = Hosting(names=known, any_address=self.exposed, public_url=public_url)
        if (everywhere or not self.exposed) and not (public_url or names):
            self._hosting.use_address, self._hosting.shut = self._use_address, not everywhere
        self.address = str(public_url) if public_url else self._address_at(known[0])
        self.local_address = self._address_at("localhost" if everywhere else host) + prefix
        # A short queue is normal when every page asks for the same news at once.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._sockets: dict[int, socket.socket] = {}
        self._waitress: Any = create_server(
            self._answer,
            self._sockets,
            sockets=[listener],
            ident="tracker",
            threads=_THREADS,
            url_prefix=prefix,
            max_request_body_size=_LARGEST_BODY,
        )
        self._opened = ExitStack()
        self._campaign: Campaign | None = None
        self._pages: WSGIApplication | None = None
        self._start_page: WSGIApplication | None = None
        if isinstance(campaign, Path):
            self.gm = links.new_link(GM)
            self._start_page = create_start_app(
                campaign, catalogue, self._hosting, self.gm, self._move_in
            )
            self._waitress.adj.max_request_body_size = LARGEST_CAMPAIGN
        else:
            self.gm = links.issue(campaign, GM)
            self._serve(campaign)

    def run(self) -> None:
        """Answer requests until Ctrl-C, or until another thread calls `stop`."""
        # The referee also plays on after a program that gave its commands straight to the campaign.
        # A post may hang on the network, so the server stops without waiting for it.
        with (
            self._opened,
            self._repeating(send_posts, awaited=False),
            self._repeating(catch_up, awaited=True),
        ):
            self._waitress.run()

    def stop(self) -> None:
        self._waitress.task_dispatcher.shutdown()
        self._waitress.trigger.pull_trigger(lambda: wasyncore.close_all(self._sockets))

    @contextmanager
    def _repeating(self, duty: Callable[[Campaign], object], *, awaited: bool) -> Iterator[None]:
        """Do it every few seconds, from a thread of its own."""
        stopped = threading.Event()

        def watch() -> None:
            while not stopped.wait(_LOOK_EVERY_SECONDS):
                # The campaign may be locked or out of reach for a while.
                with suppress(Refused):
                    if self._campaign:
                        duty(self._campaign)

        thread = threading.Thread(target=watch, name=duty.__name__, daemon=True)
        thread.start()
        try:
            yield
        finally:
            stopped.set()
            if awaited:
                thread.join()

    def _answer(self, environ: WSGIEnvironment, respond: StartResponse) -> Iterable[bytes]:
        """While the demo is being looked at, the GM's own link still leads to the start page."""
        starting = self._start_page if self.gm.token in environ["PATH_INFO"] else None
        app = starting or self._pages or self._start_page
        assert app, "there is a campaign, or else a start page"
        return app(environ, respond)

    def _serve(self, campaign: Campaign) -> None:
        links.keep_address(campaign, self.address)
        self._campaign = campaign
        self._pages = RepeatedPulses(create_app(campaign, self._catalogue, self._hosting), campaign)

    def _move_in(self, campaign: Campaign, is_demo: bool) -> Link:
        """Serve what the start page has made. The link that led there becomes the GM's."""
        self._serve(self._opened.enter_context(campaign))
        if is_demo:
            self._hosting.start_page = self.gm.url("")
            return links.issue(campaign, GM)
        links.adopt(campaign, self.gm)
        self._start_page = self._hosting.start_page = None
        self._waitress.adj.max_request_body_size = _LARGEST_BODY
        return self.gm

    def _use_address(self, chosen: str) -> None:
        """Links that were given out with another address work until the server stops."""
        assert self._campaign, "only a campaign has a Table page"
        if chosen and chosen not in addresses.network_addresses():
            raise Refused(f"This computer does not have the address {chosen[:50]!r}: choose again.")
        if not (address := chosen or addresses.network_address()):
            raise Refused("This computer is on no local network", "join the players' Wi-Fi")
        if address not in self._hosting.names:
            self._listen_too(address)
            self._hosting.names.append(address)
        self._hosting.shut, self.address = False, self._address_at(address)
        links.keep_address(self._campaign, self.address)
        links.keep_choice_of_address(self._campaign, chosen)

    def _listen_too(self, address: str) -> None:
        if self._everywhere:
            return
        create_server(
            self._answer,
            self._sockets,
            sockets=[_listen(address, self._port)],
            ident="tracker",
            max_request_body_size=_LARGEST_BODY,
            _dispatcher=self._waitress.task_dispatcher,
        )
        self._waitress.trigger.pull_trigger()

    def _address_at(self, host: str) -> str:
        return f"http://{in_a_url(host)}:{self._port}"


def _address_for(campaign: Campaign | Path) -> str | None:
    """The one that the GM chose, while this computer has it, or else the likeliest."""
    chosen = "" if isinstance(campaign, Path) else links.choice_of_address(campaign)
    if chosen and chosen in addresses.network_addresses():
        return chosen
    return addresses.network_address()


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        if not host:
            raise OSError("no host")
        # Every interface means IPv4 too, in which the links are written.
        both = family == socket.AF_INET6 and not host.strip(":0")
        return socket.create_server((host, port), family=family, dualstack_ipv6=both)
    except (OSError, TypeError, ValueError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (")[0]
        raise Refused(
            f"Port {port} of {host!r} cannot be used ({cause}): choose another --port or --host."
        ) from None
