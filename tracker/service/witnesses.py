"""Gathering the witnesses who are present, calling them to declared orders, and their answers."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from msgspec import Struct

from tracker.core.commands.witnessing import Attest, CallWitnesses, pledge_of
from tracker.core.errors import Stale
from tracker.core.limits import checked
from tracker.core.log.checkpoint import Checkpoint
from tracker.core.seal import Seal
from tracker.core.witness import MOST_WITNESSES, Pledge, Scrutiny, awaiting_phrase, open_call
from tracker.service.permissions import Forbidden
from tracker.service.viewer import Viewer

if TYPE_CHECKING:
    from tracker.campaign import Campaign, Outcome

# A page attends about once a second. One that has missed a few turns is not waited for.
PRESENT_SECONDS = 3.0


class Summons(Struct, frozen=True, kw_only=True):
    """A call to give the digits behind `pledge`. Keep its `checkpoint` with them first."""

    declaration: int
    checkpoint: Checkpoint
    pledge: str
    commitment: str


class Witnesses:
    """The players who attend one campaign. It is shared between threads, and stores nothing."""

    def __init__(self, campaign: "Campaign", clock: Callable[[], float] = time.monotonic) -> None:
        self._campaign = campaign
        self._clock = clock
        self._lock = threading.Lock()
        self._seen: dict[str, tuple[Pledge, float]] = {}

    def present(self) -> list[Pledge]:
        with self._lock:
            since = self._clock() - PRESENT_SECONDS
            return [pledge for pledge, at in self._seen.values() if at >= since]

    def check_wanted(self, viewer: Viewer) -> None:
        """Only players are witnesses, and only while witnessing is on."""
        if viewer.is_gm or not self._campaign.state().get(Scrutiny).witnessing:
            raise Forbidden

    def attend(self, viewer: Viewer, pledge: str) -> Summons | None:
        """Be present with the SHA-256 of 32 fresh hex digits, and learn if they are called for."""
        self.check_wanted(viewer)
        with self._lock:
            self._seen[viewer.name] = checked(Pledge(viewer.name, pledge)), self._clock()
        state = self._campaign.state()
        declaration = awaiting_phrase(state)
        if declaration is None:
            return None
        if not open_call(state):
            self._call(viewer, declaration)
            state = self._campaign.state()
        call = open_call(state)
        if call is None or viewer.name not in call.absent:
            return None
        return Summons(
            declaration=call.declaration,
            checkpoint=self._campaign.checkpoint(call.seq),
            pledge=next(each.hash for each in call.pledges if each.witness == viewer.name),
            commitment=state.get(Seal).commitment,
        )

    def answer(self, viewer: Viewer, declaration: int, digits: str) -> "Outcome":
        """The last answer lets the orders run."""
        self.check_wanted(viewer)
        # Digits that have been shown must never be called for again.
        with self._lock:
            pledge, _ = self._seen.get(viewer.name, (None, 0))
            if pledge and pledge.hash == pledge_of(digits.encode(errors="replace").decode()):
                del self._seen[viewer.name]
        answer = Attest(declaration, viewer.name, digits)
        return self._campaign.execute(answer, by=viewer.name, wait=True)

    def _call(self, viewer: Viewer, declaration: int) -> None:
        pledges = tuple(self.present()[:MOST_WITNESSES])
        # Another witness may have made the call a moment ago.
        with suppress(Stale):
            self._campaign.execute(CallWitnesses(declaration, pledges), by=viewer.name, wait=True)
