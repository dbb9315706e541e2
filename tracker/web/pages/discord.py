"""The Discord webhook. The server's own thread sends the posts."""

from flask import request
from werkzeug import Response

from tracker.reports.posting import webhook
from tracker.web.request_context import context, gm_only, page, site
from tracker.web.submit import done


@site.get("/discord")
@gm_only
def discord() -> str:
    return page("discord", status=webhook.webhook_status(context().campaign))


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
