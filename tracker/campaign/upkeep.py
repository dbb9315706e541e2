"""What follows every commit, whoever made it: a look for damage, and any backup that is due.

It is no part of the command, and so can never fail it.
"""

import time

from tracker.campaign.backups import making
from tracker.campaign.detached import OneAtATime
from tracker.campaign.transaction import Transaction
from tracker.core.remedy import prefixed
from tracker.store import private, soundness
from tracker.store.opening import Opened

_SECONDS_BETWEEN_GLANCES = 60


class Upkeep:
    """Looks after one open campaign. While that stays sound, it is checked once a minute."""

    def __init__(self, opened: Opened) -> None:
        self._database = opened.stored
        self._next_glance = 0.0
        self._background = OneAtATime(making.__name__, opened.location)
        opened.closing.callback(self._background.close)

    def before_commit(self, transaction: Transaction) -> None:
        """What it has to write goes into the same commit."""
        if transaction.last and time.monotonic() >= self._next_glance:
            soundness.take_next_stretch(self._database, transaction.head.seq)
        if transaction.last and transaction.for_the_gm:
            transaction.tell_the_gm(*private.take_word(self._database))

    def after_commit(self, transaction: Transaction) -> None:
        transaction.note_reveals()
        if transaction.last and time.monotonic() >= self._next_glance:
            if damage := soundness.glance(self._database):
                transaction.tell_the_gm(prefixed("That is stored, but stop playing. ", damage))
            else:
                self._next_glance = time.monotonic() + _SECONDS_BETWEEN_GLANCES
        if milestone := transaction.milestone:
            transaction.tell_the_gm(*making.follow(self._database, milestone, self._background))
