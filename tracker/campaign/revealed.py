"""The seals that have been revealed on this computer, noted outside the campaign.

A file that is put back, as a sync client may do, cannot know that play went on without it.
"""

import hashlib
from contextlib import suppress
from pathlib import Path

from tracker.core.campaign_info import CampaignInfo
from tracker.core.state import State
from tracker.store.database import Database
from tracker.store.location import own_folder

_DIGITS = 16


class Revealed:
    """One campaign's list. Play goes on without it if it cannot be read or written."""

    def __init__(self, database: Database, state: State) -> None:
        info = state.get(CampaignInfo)
        # Copies of a seeded campaign are meant to repeat each other, so each has its own list.
        place = getattr(database, "path", database.name) if info.seeded else ""
        self._name = hashlib.sha256(ascii((info.campaign, str(place))).encode()).hexdigest()[:32]

    @property
    def _file(self) -> Path:
        return own_folder() / "revealed" / self._name

    def __contains__(self, commitment: str) -> bool:
        with suppress(OSError, RuntimeError):
            return commitment[:_DIGITS].encode() in self._file.read_bytes()
        return False

    def add(self, commitments: list[str]) -> None:
        with suppress(OSError, RuntimeError):
            self._file.parent.mkdir(parents=True, exist_ok=True)
            with self._file.open("a", encoding="ascii") as file:
                file.writelines(f"{each[:_DIGITS]}\n" for each in commitments)
