"""The seal: the hash of the secret from which the tool's dice are drawn, and its events."""

from tracker.core.event import Event
from tracker.core.state import Implicit, State


class Seal(Implicit):
    kind = "seal"
    outlasts_undo = True

    number: int = 0
    seq: int = 0
    commitment: str = ""
    phrase: str = ""
    # How many rolls each "who:purpose" has drawn under this seal.
    drawn: dict[str, int] = {}


class DiceSealed(Event, frozen=True):
    category = "bookkeeping"
    public = True

    commitment: str

    def fold(self, state: State) -> None:
        state.add(Seal(0, state.get(Seal).number + 1, state.seq, self.commitment))

    def words(self, state: State) -> str:
        return f"The dice are sealed under {self.commitment[:16]}…"


class DiceRevealed(Event, frozen=True):
    category = "bookkeeping"
    public = True

    secret: str
    seal: int

    def words(self, state: State) -> str:
        return f"The secret of seal #{self.seal} is revealed, so its rolls can be checked"


class SealAbandoned(Event, frozen=True):
    category = "bookkeeping"
    public = True

    seal: int

    def words(self, state: State) -> str:
        return f"The secret of seal #{self.seal} is not here, so any rolls under it stay unproved"
