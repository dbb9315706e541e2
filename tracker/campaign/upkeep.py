"""What follows every commit, whoever made it: a look for damage, and any backup that is due.

It is no part of the command, and so can never fail it.
"""

import time
from collections.abc import Callable
from functools import partial

from tracker.campaign.backups import making
from tracker.campaign.detached import OneAtATime
from tracker.campaign.transaction import Transaction
from tracker.core.remedy import prefixed
from tracker.store import private, soundness
from tracker.store.opening import Opened

_SECONDS_BETWEEN_GLANCES = 60


class Upkeep:
    """That of one open campaign. While it stays sound, it is looked at only now and then."""

    def __init__(self, opened: Opened) -> None:
        self._database = opened.stored
        self._next_glance = 0.0
        self._background = OneAtATime(making.__name__, opened.location)
        opened.closing.callback(self._background.close)

    def prepare(self, transaction: Transaction) -> Callable[[], None]:
        """Call it last before the commit, and what it returns straight after."""
        if transaction.last is None:
            return lambda: None
        if glancing := time.monotonic() >= self._next_glance:
            soundness.take_next_stretch(self._database, transaction.head.seq)
        notices = []
        if transaction.for_the_gm:
            notices = transaction.last.notices
            notices += private.take_word(self._database)
        return partial(self._follow, transaction, notices, glancing=glancing)

    def _follow(self, transaction: Transaction, notices: list[str], *, glancing: bool) -> None:
        transaction.note_reveals()
        if glancing and (damage := soundness.glance(self._database)):
            notices.append(prefixed("That is stored, but stop playing. ", damage))
        elif glancing:
            self._next_glance = time.monotonic() + _SECONDS_BETWEEN_GLANCES
        if transaction.milestones:
            notices += making.follow(self._database, transaction.milestones[-1], self._background)
