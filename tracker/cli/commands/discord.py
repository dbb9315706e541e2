"""discord set, mention, show, send, skip and off."""

import sys

import click

from tracker.campaign import Campaign
from tracker.cli import screen
from tracker.cli.root import opened, tracker
from tracker.cli.showing import json_option, show_view
from tracker.reports.posting.turn_call import set_discord_id
from tracker.reports.posting.webhook import (
    remove_webhook,
    retry_posts,
    send_posts,
    set_webhook,
    skip_message,
    webhook_status,
)

# In seconds: enough to sit out the rate limit that a few messages in a row meet.
_PATIENCE = 5


@tracker.group()
def discord() -> None:
    """Post rounds, debriefs, checkpoints and whose turn it is to a Discord channel."""


@discord.command("set")
@click.argument("address", required=False)
@click.option("--side", metavar="SIDE", help="For this side's eyes. Default: the players' side.")
@json_option
def set_address(address: str | None, side: str | None) -> None:
    """Give the channel's webhook, and post from now on.

    Without ADDRESS it is asked for, which keeps it out of the shell's history.
    """
    with opened(posting=False) as campaign:
        set_webhook(campaign, _ask_for_address() if address is None else address, side)
        _send(campaign)


@discord.command()
@click.argument("player")
@click.argument("id")
@json_option
def mention(player: str, id: str) -> None:
    """Mention a player when her turn comes.

    ID is the number that Copy User ID gives in Discord's Developer Mode, or `off` to stop.
    """
    wanted = id.strip().lower() not in ("off", "")
    with opened(posting=False) as campaign:
        set_discord_id(campaign, player, id if wanted else None)
    words = f"{player} will {'' if wanted else 'not '}be mentioned on Discord."
    show_view({"player": player, "mentioned": wanted}, [words])


@discord.command()
@json_option
def show() -> None:
    """Show whether posts are waiting, and why."""
    with opened(posting=False) as campaign:
        _show(campaign)


@discord.command()
@json_option
def send() -> None:
    """Send the posts that are waiting, now."""
    with opened(posting=False) as campaign:
        retry_posts(campaign)
        _send(campaign)


@discord.command()
@json_option
def skip() -> None:
    """Drop a message that Discord refuses, and send the rest."""
    with opened(posting=False) as campaign:
        skip_message(campaign)
        _send(campaign)


@discord.command()
@json_option
def off() -> None:
    """Forget the webhook, and any posts that are waiting."""
    with opened(posting=False) as campaign:
        remove_webhook(campaign)
        _show(campaign)


def _ask_for_address() -> str:
    if not screen.is_interactive():
        return sys.stdin.readline(1_000)
    return str(click.prompt("The webhook's address", hide_input=True, err=True))


def _send(campaign: Campaign) -> None:
    _show(campaign, send_posts(campaign, _PATIENCE))


def _show(campaign: Campaign, sent: int = 0) -> None:
    status = webhook_status(campaign)
    off = "Nothing is posted to Discord: `tracker discord set` takes a webhook."
    ways = (
        "`tracker discord set` takes a new address, `send` tries again,"
        " and `skip` drops one message."
    )
    sentences = [status.words, ways if status.halted else ""] if status else [off]
    show_view({"webhook": status, "sent": sent}, sentences)
