"""The automatic backups, and going back to one."""

from flask import render_template, request, url_for
from werkzeug import Response

from tracker.campaign.backups.restoring import copies_beside, restore_backup
from tracker.campaign.backups.settings import backup_trouble, list_backups
from tracker.core.errors import Refused
from tracker.views.safekeeping import backups_layout
from tracker.web.request_context import asked_number, context, gm_only, page, site
from tracker.web.submit import done


class _Unconfirmed(Exception):
    """Stops a restore until the GM has read what it drops."""


@site.app_template_global("backup_trouble")
def _backup_trouble() -> str | None:
    return backup_trouble(context().campaign)


@site.get("/backups")
@gm_only
def backups() -> str:
    campaign = context().campaign
    backups = list_backups(campaign)
    layout = backups_layout(backups, with_files=False)
    return page("backups", backups=backups, layout=layout, copies=copies_beside(campaign))


@site.post("/backups/restore")
@gm_only
def restore() -> Response | str:
    campaign, path = context().campaign, request.form.get("path", "")
    sortie = asked_number("before-sortie")
    # Asked first, since a salvaged copy may be replacing a campaign that cannot be read.
    is_known = sortie is not None or path in map(str, copies_beside(campaign))
    if not is_known and path not in [each.path for each in list_backups(campaign).kept]:
        raise Refused("That backup is no longer kept", "choose another")

    def confirm(loss: str) -> None:
        # The answer holds for the loss that was shown, and not for play that has come since.
        if request.form.get("agreed") != loss:
            raise _Unconfirmed(loss)

    source = path if sortie is None else campaign.location
    try:
        restored = restore_backup(source, campaign.location, before_sortie=sortie, confirm=confirm)
    except _Unconfirmed as loss:
        return render_template("going_back.html", loss=str(loss), link=context().link)
    return done(onward=url_for("site.board"), notices=[restored.words])
