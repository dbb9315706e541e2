"""The automatic backups, and going back to one."""

from flask import request, url_for
from werkzeug import Response

from tracker.campaign.backups import list_backups
from tracker.campaign.restoring import copies_beside, restore_backup
from tracker.core.errors import Refused
from tracker.web.request_context import context, gm_only, page, site
from tracker.web.submit import done


@site.get("/backups")
@gm_only
def backups() -> str:
    campaign = context().campaign
    return page("backups", backups=list_backups(campaign), copies=copies_beside(campaign))


@site.post("/backups/restore")
@gm_only
def restore() -> Response:
    campaign, path = context().campaign, request.form.get("path", "")
    # Asked first, since a salvaged copy may be replacing a campaign that cannot be read.
    is_beside = path in map(str, copies_beside(campaign))
    if not is_beside and path not in [each.path for each in list_backups(campaign).kept]:
        raise Refused("That backup is no longer kept", "choose another")
    restored = restore_backup(path, campaign.location)
    return done(onward=url_for("site.board"), notices=[restored.words])
