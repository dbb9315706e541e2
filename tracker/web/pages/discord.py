"""The Discord webhook, and the players' ids there. The server's own thread sends the posts."""

from flask import request
from werkzeug import Response

from tracker.campaign.outbox import outbox_of
from tracker.core.names import plain
from tracker.reports.posting import webhook
from tracker.reports.posting.turn_call import discord_ids, set_discord_id
from tracker.service.permissions import Forbidden
from tracker.squadron.model.player import Player, Seats
from tracker.web.request_context import asked_text, context, gm_only, page, site
from tracker.web.submit import done


@site.get("/discord")
@gm_only
def discord() -> str:
    now = context()
    names = (now.state.get(Player, id).name for id in now.state.get(Seats).players)
    ids = discord_ids(now.campaign)
    players = {name: ids.get(plain(name), "") for name in names}
    return page("discord", status=webhook.webhook_status(now.campaign), players=players)


@site.app_template_global()
def posts_to_discord() -> bool:
    return outbox_of(context().campaign) is not None


@site.app_template_global()
def posts_are_halted() -> bool:
    outbox = outbox_of(context().campaign)
    return outbox is not None and outbox.halted


@site.get("/discord/mention")
def mention_form() -> str:
    now = context()
    return page("mention", id=discord_ids(now.campaign).get(plain(now.viewer.name), ""))


@site.post("/discord/mention")
def set_mention() -> Response:
    """A player can give only her own id."""
    viewer, id = context().viewer, asked_text("id")
    player = request.form.get("player", "")
    if not viewer.is_gm and player != viewer.name:
        raise Forbidden
    set_discord_id(context().campaign, player, id)
    return done(notices=[f"{player} will {'' if id else 'not '}be mentioned on Discord."])


@site.post("/discord")
@gm_only
def set_webhook() -> Response:
    address, side = request.form.get("address", ""), request.form.get("side") or None
    webhook.set_webhook(context().campaign, address, side)
    return done(notices=["The webhook is set. Look for a post in the channel."])


@site.post("/discord/<any(send, skip, off):action>")
@gm_only
def change_webhook(action: str) -> Response:
    actions = {
        "send": webhook.retry_posts,
        "skip": webhook.skip_message,
        "off": webhook.remove_webhook,
    }
    actions[action](context().campaign)
    return done()
