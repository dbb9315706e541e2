"""Checking a whole log: its chain, its dice and every command. It is read twice, and not kept."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from copy import copy, deepcopy
from itertools import takewhile

from tracker.audit.chain import BEGINNING, ChainedEvent, commands, links
from tracker.audit.observations import Observations
from tracker.audit.rejudging import rejudge
from tracker.audit.summary import summed_up
from tracker.audit.verdict import Fault, Unsound, Verdict
from tracker.core.command import COMMANDS
from tracker.core.commands.beginning import BeginCampaign
from tracker.core.commands.seals import Reseal
from tracker.core.dice.receipt import Receipt, check_count
from tracker.core.dice.seal import DiceRevealed, DiceSealed, Seal, commitment_to
from tracker.core.errors import UPGRADE, DamagedLog
from tracker.core.event import read_entry
from tracker.core.log.checkpoint import Checkpoint
from tracker.core.log.line import NO_HASH
from tracker.core.orders import CommandGiven
from tracker.core.replay import Replay, undone_in
from tracker.core.state import REVISION, Change, State
from tracker.squadron.corrections.dispute import CorrectionMade, DisputeRuled

Progress = Callable[[int, int], None]
_PROGRESS_STEP = 200
# Of lines that are too short to be events.
_MOST_SCRAPS = 1_000


class Storage:
    """Where a log is kept, if that holds more than its lines. A file does not."""

    def check(self, command: list[ChainedEvent], changes: list[Change], state: State) -> None:
        """Compare what is stored for a sound command, which has led to `state`."""

    def finish(self) -> Fault | None:
        """The first stored thing that a rebuild would put right."""
        return None

    def holds_secret(self, commitment: str) -> bool:
        return False


def verify(
    lines: Callable[[], Iterable[str]],
    held: Sequence[Checkpoint | Receipt] = (),
    *,
    storage: Storage | None = None,
    progress: Progress | None = None,
) -> Verdict:
    """Check the log that `lines` gives each time it is called, without line endings.

    `held` are the checkpoints and receipts that it has to fit.
    """
    receipts = receipts_of(held)
    audit = Audit(storage or Storage(), lines)
    try:
        audit.read(lines, [each.checkpoint for each in receipts], progress=progress)
        fault = audit.finish()
    except Unsound as unsound:
        fault = unsound.fault
    return audit.verdict(fault, receipts, stored=storage is not None)


def receipts_of(held: Sequence[Checkpoint | Receipt]) -> list[Receipt]:
    check_count(len(held))
    return [each if isinstance(each, Receipt) else Receipt(each) for each in held]


class _Ahead:
    """What must be known in advance: which commands will be undone, and which secrets revealed.

    With its secret in hand a sealed roll is checked where it stands, before what follows from it.
    """

    def __init__(self, lines: Iterable[str]) -> None:
        self.lines = self._scraps = 0
        self.secrets: dict[str, bytes] = {}
        self.undone = undone_in(takewhile(self._glance, lines))

    def _glance(self, body: str) -> bool:
        """Whether to look further. The check will end at the first of the scraps anyway."""
        self.lines += 1
        self._scraps += 0 < len(body.strip()) < len(NO_HASH)
        # A type's name may be spelled with escapes, and is a reveal for all that.
        if DiceRevealed.__name__ in body or "\\u" in body:
            with suppress(DamagedLog, ValueError):
                if isinstance(event := read_entry(body).event, DiceRevealed):
                    secret = bytes.fromhex(event.secret)
                    self.secrets[commitment_to(secret)] = secret
        return self._scraps < _MOST_SCRAPS


class Audit:
    """A check of a log so far, which can be taken further. `log` gives its lines from the first."""

    def __init__(self, storage: Storage, log: Callable[[], Iterable[str]]) -> None:
        self._secrets: dict[str, bytes] = {}
        self.storage = storage
        self._replay = Replay((), judged=True, log=log)
        self._state = self._replay.state
        # A function and not a bound method, which a deep copy would copy with its storage.
        self._observed = Observations(lambda commitment: storage.holds_secret(commitment))
        self._commitments: set[str] = set()
        self._revision = 1
        self._read = self._sound = 0
        self._head = BEGINNING
        self._last: list[ChainedEvent] = []

    def read(
        self,
        lines: Callable[[], Iterable[str]],
        checkpoints: Sequence[Checkpoint] = (),
        *,
        progress: Progress | None = None,
        undoable: range = range(0),
    ) -> None:
        """Judge the next lines, or raise Unsound. Those before them must have ended with a seal.

        Only the commands in `undoable` can be undone by lines that are read later still.
        """
        ahead, after = _Ahead(lines()), self._head
        self._secrets = ahead.secrets
        self._replay.expect(ahead.undone.union(undoable))
        for count, command in enumerate(commands(links(lines(), checkpoints, after))):
            self._take(command)
            if progress and not count % _PROGRESS_STEP:
                progress(command[-1].line - after.seq, ahead.lines)
        self._replay.expect((), forget_before=undoable.start)

    def fork(self, storage: Storage) -> "Audit":
        """A copy to take further, which leaves this one as it is."""
        other = copy(self)
        other.storage, other._replay = storage, self._replay.fork()
        other._state = other._replay.state
        other._observed, other._commitments = deepcopy(self._observed), set(self._commitments)
        return other

    def _take(self, command: list[ChainedEvent]) -> None:
        first, entries = command[0], [link.entry for link in command]
        given = first.entry.event
        assert isinstance(given, CommandGiven)
        self._check_revision(first, given)
        if owed := owed_after(self._last, command):
            raise first.unsound("rules", f"{owed} must come here.")
        secret = self._secrets.get(self._state.get(Seal).commitment)
        try:
            judged = rejudge(self._state, command, secret, self._observed.note)
            changes = self._replay.close(entries)
            self._observed.read(self._state, entries, judged)
        except Unsound:
            raise
        except Exception as error:
            # A forged command can lead a rule anywhere, and that too is a verdict on the log.
            problem = f"the rules cannot carry it out ({type(error).__name__})."
            raise first.unsound("rules", problem) from error
        self._check_fresh(command[-1])
        self.storage.check(command, changes, self._state)
        self._last, self._read = command, self._read + 1
        if not owed_after(self._last, []):
            self._head, self._sound = Checkpoint(entries[-1].seq, command[-1].hash), self._read

    def finish(self) -> Fault | None:
        if owed := owed_after(self._last, []):
            last = self._last[-1]
            problem = f"it is missing: the log is cut off before {owed}."
            return Fault(last.entry.seq + 1, last.line + 1, "chain", problem)
        return self.storage.finish()

    def _check_revision(self, first: ChainedEvent, given: CommandGiven) -> None:
        if given.rules > REVISION:
            problem = f"it was played under revision {given.rules} of the rules: {UPGRADE}."
            raise first.unsound("format", problem)
        if given.rules < self._revision:
            problem = f"the rules go back from revision {self._revision} to {given.rules}."
            raise first.unsound("rules", problem)
        self._revision = given.rules

    def _check_fresh(self, link: ChainedEvent) -> None:
        if isinstance(sealed := link.entry.event, DiceSealed):
            if sealed.commitment in self._commitments:
                raise link.unsound("dice", "it seals the dice with a secret that was used before.")
            self._commitments.add(sealed.commitment)

    def verdict(self, fault: Fault | None, held: Sequence[Receipt], *, stored: bool) -> Verdict:
        state, observed = self._state, self._observed
        return summed_up(
            state, observed, fault, held, head=self._head, commands=self._sound, stored=stored
        )


def owed_after(last: list[ChainedEvent], following: list[ChainedEvent]) -> str | None:
    """What is always written together with the `last` command, unless `following` is that."""
    name = _name_of(following)
    if not last:
        return None if name == BeginCampaign.verb else "the campaign's beginning"
    before = _name_of(last)
    if before == BeginCampaign.verb or (before in COMMANDS and COMMANDS[before].reveals):
        return None if name == Reseal.verb else f"the new seal that follows “{before}”"
    ruled = last[1].entry.event
    if isinstance(ruled, DisputeRuled) and ruled.ruling == "corrected":
        made = following[1].entry.event if following else None
        if not isinstance(made, CorrectionMade) or made.dispute != ruled.dispute:
            return f"the correction for dispute #{ruled.dispute}"
    return None


def _name_of(command: list[ChainedEvent]) -> str:
    given = command[0].entry.event if command else None
    return given.name if isinstance(given, CommandGiven) else ""
