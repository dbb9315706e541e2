"""What the GM does with the automatic backups: list them, place them, or turn them off."""

from pathlib import Path

from tracker.campaign.backups.folder import (
    TROUBLE,
    Backups,
    backups_of,
    make_folder,
)
from tracker.campaign.campaign import Campaign
from tracker.store import private


def list_backups(campaign: Campaign) -> Backups:
    """Where this campaign's automatic backups go, and those that are there."""
    return backups_of(campaign.stored)


def backup_trouble(campaign: Campaign) -> str | None:
    return private.setting(campaign.stored, TROUBLE)


def set_backup_folder(campaign: Campaign, folder: str | Path | None) -> None:
    """Have automatic backups made in this folder. None turns them off."""
    if folder is not None:
        make_folder(folder := Path(folder).absolute())
    with campaign.transaction():
        private.set_setting(campaign.database, private.BACKUP_FOLDER, str(folder or ""))
        private.set_setting(campaign.database, TROUBLE, None)
