"""serve; link list, issue and revoke."""

import os
import sys
import threading
import webbrowser
from contextlib import closing, nullcontext
from pathlib import Path

import click
import segno

from tracker.cli import screen
from tracker.cli.options import Texts
from tracker.cli.root import catalogue, location, opened, tracker
from tracker.cli.showing import for_a_script, json_option, show_view
from tracker.store.location import database_at
from tracker.store.sqlite import SQLiteDatabase
from tracker.web import links
from tracker.web.addresses import parse_public_url
from tracker.web.links import Link

_DESKTOP_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")


@tracker.command()
@click.option(
    "--port", type=click.IntRange(0, 65535), help="Default: 1940. With 0, any port that is free."
)
@click.option(
    "--host",
    default="127.0.0.1",
    help="The address to listen on. Default: this computer alone. 0.0.0.0 lets the players in.",
)
@click.option(
    "--name",
    "names",
    multiple=True,
    metavar="HOST",
    help="A name or address by which players reach this computer. The first goes into links.",
)
@click.option(
    "--public-url",
    metavar="URL",
    help="The address of a tunnel or an HTTPS proxy in front of it, for the links.",
)
@click.option(
    "--open/--no-open",
    "opening",
    default=None,
    help="Open the page in a browser. Default: only the start page.",
)
@json_option
def serve(
    port: int | None, host: str, names: Texts, public_url: str | None, opening: bool | None
) -> None:
    """Run the campaign from a browser. Prints the GM's link.

    Where there is no campaign yet, it opens a page on which to begin one.
    """
    from tracker.web.server import Server

    book, public = catalogue(), None if public_url is None else parse_public_url(public_url)
    vacant = _vacant_path()
    with nullcontext(vacant) if vacant else opened() as campaign:
        port = links.DEFAULT_PORT if port is None else port
        server = Server(campaign, lambda: book, host, port, names, public)
        if server.exposed or (public and not public.encrypted):
            screen.notice(
                "Warning: other computers can connect, and the traffic is not encrypted. Anyone"
                " who can listen on this network can take over a link."
            )
        sentences = [
            f"The GM's link: {server.gm.url(server.address)}",
            f"On this computer: {server.gm.url(server.local_address)}" if public else "",
            "There is no campaign here yet, so it leads to the start page." if vacant else "",
            "Keep it to yourself: players get their own on the Table page.",
            "Ctrl-C stops serving.",
        ]
        show_view(_sheet(server.gm, server.address), sentences)
        sys.stdout.flush()
        if opening or (opening is None and vacant and not for_a_script()):
            _open_in_a_browser(server.gm.url(server.local_address))
        server.run()


def _vacant_path() -> Path | None:
    """The file that the campaign would be, if there is none yet and its folder is there."""
    with closing(database_at(location())) as database:
        path = database.path if isinstance(database, SQLiteDatabase) else None
    return path if path and path.parent.is_dir() and not os.path.lexists(path) else None


def _open_in_a_browser(url: str) -> None:
    # Without a desktop, Python would hand the terminal to a text browser.
    if sys.platform == "linux" and not any(map(os.getenv, _DESKTOP_VARIABLES)):
        return
    threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()


@tracker.group()
def link() -> None:
    """List, issue and revoke links to the web page."""


@link.command("list")
@json_option
def list_links() -> None:
    """List the links that work."""
    with opened() as campaign:
        address, issued = links.address_of(campaign), links.all_links(campaign)
    lines = [f"{each.url(address)}  {each.holder}" for each in issued]
    none = "There are no links: `tracker link issue NAME` makes one."
    show_view([_sheet(each, address) for each in issued], lines or [none])


@link.command()
@click.argument("who")
@click.option("--qr", is_flag=True, help="Show it as a QR code too, for a phone to scan.")
@json_option
def issue(who: str, qr: bool) -> None:
    """Print the link of a player, a pilot or the gm, making it if need be."""
    with opened() as campaign:
        issued, address = links.issue(campaign, who), links.address_of(campaign)
    show_view(_sheet(issued, address), [issued.url(address)])
    if qr and not for_a_script():
        # Half blocks make it small enough for a screen, but a legacy code page has none.
        compact = sys.stdout.encoding.lower() == "utf-8"
        segno.make_qr(issued.url(address), error="m").terminal(compact=compact, border=2)


@link.command()
@click.argument("who")
@json_option
def revoke(who: str) -> None:
    """Stop someone's link from working, at once."""
    with opened() as campaign:
        holder = links.revoke(campaign, who).holder
    gone = f"The link of {holder} no longer works: `tracker link issue` makes a new one."
    show_view({"revoked": holder}, [gone])


def _sheet(issued: Link, address: str) -> dict[str, str]:
    return {
        "holder": issued.holder,
        "role": issued.role,
        "issued": issued.issued,
        "link": issued.url(address),
    }
