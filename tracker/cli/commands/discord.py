"""discord set, show, send, skip and off."""

import sys
from typing import TYPE_CHECKING

import click
import msgspec

from tracker.cli import screen
from tracker.cli.decorators import json_option
from tracker.cli.root import opened, tracker

if TYPE_CHECKING:
    from tracker.campaign import Campaign

# In seconds: enough to sit out the rate limit that a few messages in a row meet.
_PATIENCE = 5


@tracker.group()
def discord() -> None:
    """Post rounds, debriefs and checkpoints to a Discord channel."""


@discord.command("set")
@click.argument("address", required=False)
@click.option("--side", metavar="SIDE", help="For this side's eyes. Default: the players' side.")
@json_option
def set_address(address: str | None, side: str | None, as_json: bool) -> None:
    """Give the channel's webhook, and post from now on.

    Without ADDRESS it is asked for, which keeps it out of the shell's history.
    """
    from tracker.reports.posting.webhook import set_webhook

    with opened(posting=False) as campaign:
        set_webhook(campaign, _ask_for_address() if address is None else address, side)
        _send(campaign, as_json)


@discord.command()
@json_option
def show(as_json: bool) -> None:
    """Show whether posts are waiting, and why."""
    with opened(posting=False) as campaign:
        _show(campaign, as_json)


@discord.command()
@json_option
def send(as_json: bool) -> None:
    """Send the posts that are waiting, now."""
    from tracker.reports.posting.webhook import retry_posts

    with opened(posting=False) as campaign:
        retry_posts(campaign)
        _send(campaign, as_json)


@discord.command()
@json_option
def skip(as_json: bool) -> None:
    """Drop a message that Discord refuses, and send the rest."""
    from tracker.reports.posting.webhook import skip_message

    with opened(posting=False) as campaign:
        skip_message(campaign)
        _send(campaign, as_json)


@discord.command()
@json_option
def off(as_json: bool) -> None:
    """Forget the webhook, and any posts that are waiting."""
    from tracker.reports.posting.webhook import remove_webhook

    with opened(posting=False) as campaign:
        remove_webhook(campaign)
        _show(campaign, as_json)


def _ask_for_address() -> str:
    if not screen.is_interactive():
        return sys.stdin.readline(1_000)
    return str(click.prompt("The webhook's address", hide_input=True, err=True))


def _send(campaign: "Campaign", as_json: bool) -> None:
    from tracker.reports.posting.webhook import send_posts

    _show(campaign, as_json, send_posts(campaign, _PATIENCE))


def _show(campaign: "Campaign", as_json: bool, sent: int = 0) -> None:
    from tracker.reports.posting.webhook import webhook_status

    status = webhook_status(campaign)
    if as_json:
        screen.say_json({"webhook": msgspec.to_builtins(status), "sent": sent})
    elif status is None:
        screen.say("Nothing is posted to Discord: `tracker discord set` takes a webhook.")
    else:
        screen.say(status.words)
        if status.halted:
            screen.say(
                "`tracker discord set` takes a new address, `send` tries again,"
                " and `skip` drops one message."
            )
