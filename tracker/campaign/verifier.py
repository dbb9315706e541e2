"""Verifying one campaign again and again, judging each finished sortie only once."""

import hashlib
import threading
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec import msgpack

from tracker.audit.verdict import Unsound, Verdict
from tracker.audit.verify import Audit, receipts_of
from tracker.campaign.auditing import Stored, verify_campaign
from tracker.campaign.campaign import Campaign
from tracker.core.dice.receipt import Receipt
from tracker.core.dice.seal import DiceSealed
from tracker.core.errors import Refused
from tracker.core.log.checkpoint import Checkpoint
from tracker.store import events, projections
from tracker.store.database import Database

# An undo that reaches back more events than this before the last seal costs a whole check.
_UNDOABLE = 3_000


class _Judged(NamedTuple):
    """A sound log up to a seal, and a digest of all that was stored for it."""

    audit: Audit
    stored: Stored
    digest: bytes


class Verifier:
    """Gives the verdict of `verify_campaign`, and may be shared between threads.

    What was sound is not judged again, but all its stored bytes are hashed again, so a change to
    them shows. The rolls under the open seal are judged each time, until its secret is revealed.
    """

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._lock = threading.Lock()
        self._judged: _Judged | None = None

    def verdict(self, held: Sequence[Checkpoint | Receipt] = ()) -> Verdict:
        with self._lock:
            # Whatever stops the short way, only the whole check can say where the fault lies.
            with suppress(Unsound, Refused):
                if verdict := self._if_sound(receipts_of(held)):
                    return verdict
            return verify_campaign(self._campaign, held)

    def _if_sound(self, receipts: list[Receipt]) -> Verdict | None:
        database, campaign = self._campaign.database, self._campaign
        judged = self._up_to_the_open_seal(database)
        if judged is None:
            return None
        rest = Stored(database, after=judged.stored)
        pins = (each.checkpoint for each in receipts)
        if not all(p.seq <= rest.last and p.matches(campaign.checkpoint(p.seq).hash) for p in pins):
            return None
        audit = judged.audit.fork(rest)
        try:
            if rest.last > judged.stored.last:
                audit.read(rest.lines)
        except Unsound:
            self._judged = None
            raise
        return None if audit.finish() else audit.verdict(None, receipts, stored=True)

    def _up_to_the_open_seal(self, database: Database) -> _Judged | None:
        judged, self._judged = self._judged, None
        seal = next(self._campaign.events(types=[DiceSealed], reverse=True), None)
        if seal is None:
            return None
        last = self._campaign.command_at(seal.seq)[-1].seq
        digest = _Digest(database)
        if judged and (
            judged.stored.last > last or digest.up_to(judged.stored.last) != judged.digest
        ):
            judged, digest = None, _Digest(database)
        if judged is None or judged.stored.last < last:
            # Taken first, so that a change made while the events are judged shows next time.
            fingerprint = digest.up_to(last)
            stored = Stored(database, last, after=judged and judged.stored)
            audit = judged.audit if judged else Audit(stored, self._campaign.lines)
            audit.storage = stored
            audit.read(stored.lines, undoable=range(max(last - _UNDOABLE, 0), last))
            judged = _Judged(audit, stored, fingerprint)
        self._judged = judged
        return judged


class _Digest:
    """A running hash of the log and of the subjects stored beside it."""

    def __init__(self, database: Database) -> None:
        self._database, self._next = database, 0
        self._hashes = {
            events.stored_batches: hashlib.sha256(),
            projections.stored_batches: hashlib.sha256(),
        }

    def up_to(self, last: int) -> bytes:
        encode = msgpack.Encoder().encode
        for batches, running in self._hashes.items():
            for batch in batches(self._database, self._next, last):
                running.update(b"".join(map(encode, batch)))
        self._next = last + 1
        return b"".join(running.digest() for running in self._hashes.values())
