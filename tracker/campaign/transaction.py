"""Carrying out commands under the campaign's lock: step, reseal, append."""

import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from msgspec import Struct

from tracker.campaign import clock
from tracker.campaign.revealed import Revealed
from tracker.core import limits
from tracker.core.command import Command, Order, Run
from tracker.core.commands.seals import Occasion, Reseal
from tracker.core.decide import Decision, play_through
from tracker.core.dice.faces import Faces, SealedFaces
from tracker.core.dice.seal import SECRET_BYTES, Seal, commitment_to, seeded_secret
from tracker.core.dice.typed import TypedDice, TypedModifier
from tracker.core.errors import DamagedLog, Refused
from tracker.core.event import Entry, evolve, read_entry, write_entry
from tracker.core.log.checkpoint import Checkpoint
from tracker.core.log.line import hash_of
from tracker.core.orders import Pending
from tracker.core.remedy import SALVAGE, Draft
from tracker.core.step import Waiting, step
from tracker.squadron.model.sortie_events import SortieBegan, SortieEnded
from tracker.store import events, private, projections
from tracker.store.copies import SALVAGED
from tracker.store.database import Database
from tracker.store.read_tables import upkeep

SEED = "seed"


class Outcome(Struct, frozen=True):
    """What a command wrote, with whatever followed from it in the same transaction."""

    entries: list[Entry]
    result: dict[str, Any]
    notices: list[str]
    waiting: Waiting | None


class Transaction:
    """Several commands that are stored together or not at all. `state` is always up to date."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.head = events.head(database)
        self.state = projections.state_after(database, self.head.seq)
        self._spoiled = self._closed = False
        self._secret = private.secret(database, self.state.get(Seal).commitment)
        self._restored = private.setting(database, private.RESTORED)
        self._revealed = Revealed(database, self.state)
        self._just_revealed: list[str] = []
        self.for_the_gm = True
        self.last: Outcome | None = None
        # The latest take-off or landing, which a backup follows.
        self.milestone: Entry | None = None
        self._entries: list[Entry] = []
        self._untabled: set[tuple[str, int]] = set()

    def execute(
        self,
        command: Command,
        *,
        dice: Iterable[TypedDice] = (),
        mods: Iterable[TypedModifier] = (),
        by: str = "gm",
        reroll: str | None = None,
        wait: bool = False,
        await_phrase: bool = False,
    ) -> Outcome:
        """Carry out a command, or raise Refused.

        If it could need table dice that it was not given, it is refused, unless `wait` is set:
        then it is declared, and runs when an `Answer` completes it. With `await_phrase` it is
        declared in any case, and runs after the next `MixPhrase`.
        """
        self.check_whole()
        order = Order(command, tuple(dice), tuple(mods), by, reroll).checked()
        self._renew_seal()
        faces = SealedFaces(self._secret) if self._secret else Faces()
        taken = step(self.state, order, faces, wait=wait, await_phrase=await_phrase)
        with self._all_or_nothing():
            for decision in taken.decisions:
                result = self._append(decision)
            if decision.command.reveals:
                self._reseal("sortie-end")
        return self._outcome(result, decision.notices, taken.waiting)

    def reveal(self, by: str = "gm") -> Outcome:
        """Reveal the dice's secret now, so that the rolls so far can be checked."""
        self.check_whole()
        if self.state.get(Pending).declaration:
            raise Refused(
                "Declared orders are waiting, and a reveal would show their dice",
                Run("go on", Draft("answer")),
                Run("take them back", Draft("withdraw")),
            )
        if not self._renew_seal():
            with self._all_or_nothing():
                self._reseal("asked" if self.state.get(Seal).commitment else "beginning", by)
        return self._outcome({}, [], None)

    def tell_the_gm(self, *notices: str) -> None:
        """Add to the `last` outcome's notices, unless the commands are not `for_the_gm`."""
        if self.last and self.for_the_gm:
            self.last.notices.extend(notices)

    def check_whole(self) -> None:
        """Refuse to go on, or to commit, once a command has been stored only in part."""
        if self._closed:
            raise RuntimeError("This transaction is over: begin another.")
        if self._spoiled:
            raise Refused("A command failed halfway, so nothing of its transaction is kept.")

    def update_tables(self) -> None:
        """Bring the read tables up to date. One call serves any number of commands."""
        if self._untabled and not self._spoiled:
            with self._all_or_nothing():
                upkeep.refresh(self._database, self.state, self._untabled)
            self._untabled.clear()

    def close(self) -> None:
        self._closed = True

    def forgo_backup(self) -> None:
        """For play that a seed can make again, such as the demo's."""
        self.milestone = None

    def note_reveals(self) -> None:
        """Call it once the transaction is committed."""
        if self._just_revealed:
            self._revealed.add(self._just_revealed)

    @contextmanager
    def _all_or_nothing(self) -> Iterator[None]:
        """An error in here spoils the transaction, even if the caller catches it."""
        self._spoiled = True
        yield
        self._spoiled = False

    def _renew_seal(self) -> bool:
        """An imported log lacks its last secret, and a backup's or a copy's may be known by now.

        Declared orders keep the backup's dice, since a question may have told how they fell.
        """
        commitment = self.state.get(Seal).commitment
        if not commitment or (self._secret and not self._may_be_known(commitment)):
            return False
        if private.lost_its_secret(self._database, commitment):
            raise DamagedLog(f"The dice's secret in {self._database.name} is damaged", SALVAGE)
        with self._all_or_nothing():
            self._reseal(self._why_renewed())
        return True

    def _why_renewed(self) -> Occasion:
        if self._restored == SALVAGED:
            return "salvaged"
        if not self._secret:
            return "imported"
        return "restored" if self._restored == "yes" else "copied"

    def _may_be_known(self, commitment: str) -> bool:
        if self.state.get(Pending).declaration:
            return False
        # After a reveal of its own, the transaction's seal is no other file's.
        return bool(self._restored) or (not self._just_revealed and commitment in self._revealed)

    def _reseal(self, occasion: Occasion, by: str = "gm") -> None:
        seed = private.setting(self._database, SEED)
        number = self.state.get(Seal).number + 1
        fresh = secrets.token_bytes(SECRET_BYTES) if seed is None else seeded_secret(seed, number)
        revealed = self._secret.hex() if self._secret else None
        order = Order(Reseal(occasion, revealed, commitment_to(fresh)), by=by).checked()
        self._just_revealed += [commitment_to(self._secret)] if self._secret else []
        self._append(play_through(self.state.fork(), order, Faces()))
        private.keep_secret(self._database, fresh)
        self._secret = fresh
        if self._restored:
            private.set_setting(self._database, private.RESTORED, None)
            self._restored = None

    def _append(self, decision: Decision) -> dict[str, Any]:
        at, command, rows = clock.now(), self.head.seq + 1, []
        for seq, event in enumerate(decision.events, command):
            body = write_entry(event, seq, self.head.hash, at, command)
            if len(body.encode()) > limits.LINE_BYTES:
                raise Refused(
                    f"One event may be at most {limits.LINE_BYTES:,} bytes: do less at once."
                )
            if "/webhooks/" in body and limits.WEBHOOK_SECRET.search(body):
                raise Refused("A webhook's address must stay out of the log: remove it.")
            # The state is folded from what will be read back, exactly as a rebuild would.
            entry = read_entry(body)
            evolve(self.state, entry.event)
            self._entries.append(entry)
            if isinstance(event, SortieBegan | SortieEnded):
                self.milestone = entry
            self.head = Checkpoint(seq, hash_of(body))
            rows.append(
                events.StoredEvent(seq, command, type(event).__name__, self.head.hash, body)
            )
        events.append(self._database, rows)
        changes = self.state.settle()
        projections.save(self._database, command, changes)
        self._untabled.update((change.kind, change.id) for change in changes)
        return decision.command.result(self.state, decision.events)

    def _outcome(
        self, result: dict[str, Any], notices: list[str], waiting: Waiting | None
    ) -> Outcome:
        entries, self._entries = self._entries, []
        self.last = Outcome(entries, result, notices, waiting)
        return self.last
