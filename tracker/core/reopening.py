"""Running the latest command again with one roll changed, as Luck does.

It is no undo. The same orders are declared at once, and every other roll stands.
"""

from tracker.core.dice.repeated import Reopened, RepeatedRoll
from tracker.core.dice.roll import is_secret_roll
from tracker.core.event import Event, PilotId
from tracker.core.names import surname_of
from tracker.core.state import Implicit, State
from tracker.core.undo import Voided


class LuckSpent(Implicit):
    """How often each pilot has called on Luck in a sortie, whose id it has.

    `settled` are the rolls that stood afterwards, which cannot be tried a second time.
    """

    kind = "luck-spent"
    outlasts_undo = True

    calls: dict[int, int] = {}
    settled: list[int] = []


class LuckUsed(Event, frozen=True):
    """Of a `roll` in `command` and two more, the one that suits the pilot best `stands`."""

    owned_by = "pilot"
    category = "action"
    public = True
    grave = True

    pilot: PilotId
    sortie: int
    command: int
    roll: int
    who: PilotId
    purpose: str
    before: int
    after: int
    stands: int
    cause: int

    def fold(self, state: State) -> None:
        spent = state.get(LuckSpent, self.sortie)
        spent.calls[self.pilot] = spent.calls.get(self.pilot, 0) + 1
        spent.settled.append(self.stands)

    def words(self, state: State) -> str:
        whose = "the" if self.who == self.pilot else f"{surname_of(state, self.who)}'s"
        roll = f"{whose} {self.purpose.replace('-', ' ')} roll"
        if self.after == self.before:
            return f"{surname_of(state, self.pilot)}'s Luck fails: {roll} stays {self.before}"
        change = f"{self.after}, not {self.before}"
        return f"{surname_of(state, self.pilot)}'s Luck holds: {roll} is {change}"

    def enemy_words(self, state: State) -> str:
        vague = f"{surname_of(state, self.pilot)} calls on Luck"
        return self.words(state) if self.is_public() else vague

    def is_public(self) -> bool:
        return not is_secret_roll(self.who, self.purpose)


class CommandReopened(Event, frozen=True):
    """What a command did is void. The next event declares its orders again."""

    category = "bookkeeping"
    public = True

    command: int
    name: str
    rolls: tuple[RepeatedRoll, ...]

    def fold(self, state: State) -> None:
        state.restore(self.command)
        state.add(Voided(self.command, state.seq, reopened=True))
        state.add(Reopened(0, state.seq + 1, self.rolls))

    def words(self, state: State) -> str:
        return f"Command #{self.command}, {self.name}, runs again, and its other rolls stand"
