"""Gathering the witnesses who are present, calling them to declared orders, and their answers."""

from collections.abc import Callable
from contextlib import suppress

import msgspec
from msgspec import Struct

from tracker.campaign import Campaign, clock
from tracker.core.commands.witnessing import Attest, CallWitnesses, pledge_of
from tracker.core.dice.seal import Seal
from tracker.core.errors import Refused, Stale
from tracker.core.limits import checked
from tracker.core.log.checkpoint import Checkpoint
from tracker.core.witness import (
    MOST_WITNESSES,
    Pledge,
    Scrutiny,
    WitnessCall,
    WitnessesWaived,
    awaiting_phrase,
    open_call,
)
from tracker.service.permissions import Forbidden
from tracker.service.referee import play_on
from tracker.service.viewer import Viewer
from tracker.store import private

# An idle page attends every five seconds. One that has missed two turns is not shown as open.
PRESENT_SECONDS = 12.0
# Its witness is still waited for, as long as an evening can pause, unless the GM rolls without her.
EXPECTED_SECONDS = 6 * 3600
_RENEWED_SECONDS = 600
# By witness: the hash that she has pledged, and when her page last said so.
_Pledges = dict[str, tuple[str, float]]


class Summons(Struct, frozen=True, kw_only=True):
    """A call to give the digits behind `pledge`. Keep its `checkpoint` with them first."""

    declaration: int
    checkpoint: Checkpoint
    pledge: str
    commitment: str


class Witnesses:
    """The players who attend one campaign. It is shared between threads.

    Their pledges are kept with the campaign, so that a restart of the server passes nobody over.
    """

    def __init__(self, campaign: Campaign, now: Callable[[], float] = clock.seconds) -> None:
        self._campaign = campaign
        self._now = now
        self._seen: dict[str, float] = {}
        # The last event that there was when each last attended.
        self._seen_up_to: dict[str, int] = {}

    def present(self) -> list[str]:
        """Those whose pages are open just now."""
        since = self._now() - PRESENT_SECONDS
        return sorted(name for name, at in dict(self._seen).items() if at >= since)

    def check_wanted(self, viewer: Viewer) -> None:
        """Only players are witnesses, and only while witnessing is on."""
        if viewer.is_gm or not self._campaign.state().get(Scrutiny).witnessing:
            raise Forbidden

    def attend(self, viewer: Viewer, pledge: str) -> Summons | None:
        """Be present with the SHA-256 of 32 fresh hex digits, and learn if they are called for."""
        self._take_pledge(viewer, pledge)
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

    def answer(self, viewer: Viewer, declaration: int, digits: str, next_pledge: str) -> None:
        """The last answer lets the orders run. Any that follow at once find the `next_pledge`."""
        if next_pledge == pledge_of(digits.encode(errors="replace").decode()):
            raise Refused("Digits that have been shown cannot be pledged again.")
        self._take_pledge(viewer, next_pledge)
        with self._campaign.transaction() as transaction:
            transaction.for_the_gm = False
            transaction.execute(Attest(declaration, viewer.name, digits), by=viewer.name, wait=True)
            play_on(self._campaign, transaction)

    def _take_pledge(self, viewer: Viewer, pledge: str) -> None:
        self.check_wanted(viewer)
        checked(Pledge(viewer.name, pledge))
        self._seen[viewer.name] = now = self._now()
        self._seen_up_to[viewer.name] = self._campaign.checkpoint().seq
        kept, at = self._pledges().get(viewer.name, ("", 0))
        if kept != pledge or now - at > _RENEWED_SECONDS:
            with self._campaign.transaction():
                self._keep(self._pledges() | {viewer.name: (pledge, now)})

    def _call(self, viewer: Viewer, declaration: int) -> None:
        # Another witness may have made the call a moment ago.
        with suppress(Stale), self._campaign.transaction() as transaction:
            transaction.for_the_gm = False
            self._keep(expected := self._expected(transaction.state.get(WitnessCall)))
            pledges = tuple(Pledge(name, hash) for name, (hash, _) in expected.items())
            call = CallWitnesses(declaration, pledges[:MOST_WITNESSES])
            transaction.execute(call, by=viewer.name, wait=True)

    def _expected(self, last: WitnessCall) -> _Pledges:
        """All who have pledged this evening, but for any whom the GM has since rolled without."""
        gone = {
            name
            for entry in self._campaign.events(last.seq, types=[WitnessesWaived])
            if isinstance(entry.event, WitnessesWaived)
            for name in entry.event.absent
            if self._seen_up_to.get(name, 0) < entry.seq
        }
        since = self._now() - EXPECTED_SECONDS
        pledges = self._pledges().items()
        return {name: each for name, each in pledges if each[1] >= since and name not in gone}

    def _pledges(self) -> _Pledges:
        with suppress(msgspec.DecodeError):
            stored = private.setting(self._campaign.database, private.PLEDGES) or "{}"
            return msgspec.json.decode(stored, type=_Pledges)
        return {}

    def _keep(self, pledges: _Pledges) -> None:
        private.set_setting(
            self._campaign.database, private.PLEDGES, msgspec.json.encode(pledges).decode()
        )
