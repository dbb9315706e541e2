"""Witnesses: players' browsers, which give declared orders the phrase that they wait for.

Each first pledges the hash of its random digits, and shows them only once every pledge is in the
log. So nobody, the GM included, can choose their own digits after seeing another's.
"""

from msgspec import Struct

from tracker.core.event import Event
from tracker.core.limits import Hash, Name
from tracker.core.orders import Pending
from tracker.core.phrasing import listed
from tracker.core.state import Implicit, State

MOST_WITNESSES = 20


class Pledge(Struct, frozen=True, forbid_unknown_fields=True):
    """The SHA-256 of the digits that a witness will give."""

    witness: Name
    hash: Hash


class Scrutiny(Implicit):
    """How closely the GM lets the players watch."""

    kind = "scrutiny"
    outlasts_undo = True

    witnessing: bool = False
    log_open: bool = False


class WitnessCall(Implicit):
    """The latest call, made in event `seq`, with each witness's answer so far."""

    kind = "witness-call"
    outlasts_undo = True

    declaration: int = 0
    seq: int = 0
    pledges: tuple[Pledge, ...] = ()
    answers: dict[str, str] = {}

    @property
    def absent(self) -> tuple[str, ...]:
        return tuple(each.witness for each in self.pledges if each.witness not in self.answers)

    @property
    def phrase(self) -> str:
        """The answers in the order of the pledges, whichever came first."""
        given = (self.answers.get(each.witness) for each in self.pledges)
        return " ".join(filter(None, given))


def awaiting_phrase(state: State) -> int | None:
    """The declaration that waits for a phrase, if any."""
    pending = state.get(Pending)
    return pending.declaration if pending.orders and pending.orders.awaits_phrase else None


def open_call(state: State) -> WitnessCall | None:
    """The call that the waiting orders want answered, if there has been one."""
    call = state.get(WitnessCall)
    return call if call.declaration == awaiting_phrase(state) else None


class WitnessingSet(Event, frozen=True):
    on: bool

    category = "campaign"
    public = True

    def fold(self, state: State) -> None:
        state.get(Scrutiny).witnessing = self.on

    def words(self, state: State) -> str:
        return f"Witnessing is turned {'on' if self.on else 'off'}"


class LogSharingSet(Event, frozen=True):
    on: bool

    category = "campaign"
    public = True

    def fold(self, state: State) -> None:
        state.get(Scrutiny).log_open = self.on

    def words(self, state: State) -> str:
        if self.on:
            return "The log is open to the players, up to the last finished sortie"
        return "The log is closed to the players"


class WitnessesCalled(Event, frozen=True):
    declaration: int
    pledges: tuple[Pledge, ...]

    category = "bookkeeping"
    public = True

    def fold(self, state: State) -> None:
        state.add(WitnessCall(0, self.declaration, state.seq, self.pledges))

    def words(self, state: State) -> str:
        return f"Called to witness #{self.declaration}: {listed(p.witness for p in self.pledges)}"


class WitnessAnswered(Event, frozen=True):
    declaration: int
    witness: str
    digits: str

    category = "bookkeeping"
    public = True

    def fold(self, state: State) -> None:
        state.get(WitnessCall).answers[self.witness] = self.digits

    def words(self, state: State) -> str:
        return f"{self.witness} witnesses #{self.declaration} with {self.digits}"


class WitnessesWaived(Event, frozen=True):
    """The GM rolls without waiting any longer. With nobody `absent`, nobody had been called."""

    declaration: int
    absent: tuple[str, ...]

    category = "bookkeeping"
    public = True

    def fold(self, state: State) -> None:
        state.get(Pending).release()

    def words(self, state: State) -> str:
        missing = f"waiting for {listed(self.absent)}" if self.absent else "a phrase or a witness"
        return f"The GM rolls the orders of #{self.declaration} without {missing}"
