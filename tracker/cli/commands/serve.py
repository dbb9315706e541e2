"""serve; link list, issue and revoke."""

import os
import sys
import threading
from contextlib import closing, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tracker.cli import screen
from tracker.cli.decorators import json_option
from tracker.cli.root import catalogue, link, location, opened, tracker

if TYPE_CHECKING:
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
    port: int | None,
    host: str,
    names: tuple[str, ...],
    public_url: str | None,
    opening: bool | None,
    as_json: bool,
) -> None:
    """Run the campaign from a browser. Prints the GM's link.

    Where there is no campaign yet, it opens a page on which to begin one.
    """
    from tracker.web import links
    from tracker.web.addresses import parse_public_url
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
        if as_json:
            screen.say_json(_sheet(server.gm, server.address))
        else:
            screen.say(f"The GM's link: {server.gm.url(server.address)}")
            if public:
                screen.say(f"On this computer: {server.gm.url(server.local_address)}")
            if vacant:
                screen.say("There is no campaign here yet, so it leads to the start page.")
            screen.say("Keep it to yourself: players get their own on the Table page.")
            screen.say("Ctrl-C stops serving.")
        sys.stdout.flush()
        if opening or (opening is None and vacant and not as_json):
            _open_in_a_browser(server.gm.url(server.local_address))
        server.run()


def _vacant_path() -> Path | None:
    """The file that the campaign would be, if there is none yet and its folder is there."""
    from tracker.store.location import database_at
    from tracker.store.sqlite import SQLiteDatabase

    with closing(database_at(location())) as database:
        path = database.path if isinstance(database, SQLiteDatabase) else None
    return path if path and path.parent.is_dir() and not os.path.lexists(path) else None


def _open_in_a_browser(url: str) -> None:
    import webbrowser

    # Without a desktop, Python would hand the terminal to a text browser.
    if sys.platform == "linux" and not any(map(os.getenv, _DESKTOP_VARIABLES)):
        return
    threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()


@link.command("list")
@json_option
def list_links(as_json: bool) -> None:
    """List the links that work."""
    from tracker.web import links

    with opened() as campaign:
        address, issued = links.address_of(campaign), links.all_links(campaign)
    if as_json:
        screen.say_json([_sheet(each, address) for each in issued])
        return
    for each in issued:
        screen.say(f"{each.url(address)}  {each.holder}")
    if not issued:
        screen.say("There are no links: `tracker link issue NAME` makes one.")


@link.command()
@click.argument("who")
@click.option("--qr", is_flag=True, help="Show it as a QR code too, for a phone to scan.")
@json_option
def issue(who: str, qr: bool, as_json: bool) -> None:
    """Print the link of a player, a pilot or the gm, making it if need be."""
    from tracker.web import links

    with opened() as campaign:
        issued, address = links.issue(campaign, who), links.address_of(campaign)
    if as_json:
        screen.say_json(_sheet(issued, address))
        return
    screen.say(issued.url(address))
    if qr:
        from tracker.web.qr import print_qr

        print_qr(issued.url(address))


@link.command()
@click.argument("who")
@json_option
def revoke(who: str, as_json: bool) -> None:
    """Stop someone's link from working, at once."""
    from tracker.web import links

    with opened() as campaign:
        holder = links.revoke(campaign, who).holder
    if as_json:
        screen.say_json({"revoked": holder})
    else:
        screen.say(f"The link of {holder} no longer works: `tracker link issue` makes a new one.")


def _sheet(issued: "Link", address: str) -> dict[str, str]:
    return {
        "holder": issued.holder,
        "role": issued.role,
        "issued": issued.issued,
        "link": issued.url(address),
    }
