"""The war's rolls and modifiers, and rolling on its tables. All are house rules."""

from collections.abc import Generator, Sequence
from itertools import accumulate
from typing import TypeVar

from tracker.core.dice.notation import Notation
from tracker.core.dice.purpose import Purpose
from tracker.core.dice.roll import GM
from tracker.core.dice.rolling import Dice
from tracker.core.event import Event
from tracker.core.phrasing import titled
from tracker.core.rulebook import Modifier, Rule
from tracker.core.state import State

REVISION_2 = "tracker.war.revision_2"

_D6 = Notation(1, 6)

LULL = Purpose("lull", "H", "The days until the next mission, within the phase's range.", None)
WAR_NEWS = Purpose("war-news", "H", "Once a week, one of the phase's unheard news.", None)
DUTY = Purpose("duty", "H", "A row of the phase's missions that both sides can still fly.", None)
SITE = Purpose("site", "H", "One of the mission's targets or places.", None)
WEATHER = Purpose("weather", "H", "A row of the phase's weather.", None)
HEIGHT = Purpose("mission-height", "H", "The height, by thousands of feet.", None)
HOUR = Purpose("hour", "H", "The time of take-off, by quarters of an hour.", None)
ALLIED_UNIT = Purpose("allied-unit", "H", "Which allied unit of a role flies.", None)
ENEMY_UNIT = Purpose("enemy-unit", "H", "Which enemy unit of a role flies.", None)
EFFORT = Purpose("effort", "H", "The enemy's fighters: −1 up to 1, +1 from 6 and +2 from 9.", _D6)
LEADER = Purpose("leader", "H", "On a 6 a unit's leader flies with it.", _D6)
INTELLIGENCE = Purpose(
    "intelligence",
    "H",
    "A success tells the truth. A failure miscounts, and one by 4 or more misses a formation.",
)
MISCOUNT = Purpose("miscount", "H", "Intelligence is out by −2, −1, −1, +1, +1 or +2.", _D6)
STUDY = Purpose("study", "H", "The IQ of a pilot who has studied. A success tells the truth.")
PLANNING_ROLLS = (
    LULL,
    WAR_NEWS,
    DUTY,
    SITE,
    WEATHER,
    HEIGHT,
    HOUR,
    ALLIED_UNIT,
    ENEMY_UNIT,
    EFFORT,
    LEADER,
    INTELLIGENCE,
    MISCOUNT,
    STUDY,
)
# A player who saw these could work out the true enemy, or a rival's IQ.
SECRET_ROLLS = (ENEMY_UNIT, EFFORT, LEADER, INTELLIGENCE, MISCOUNT, STUDY)

PRESSURE = Rule(
    "pressure",
    "H",
    "A losing enemy tries harder: ±1 to his effort for each 4 points off par, up to 5.",
)
PLOTTED = Rule("plotted", "H", "+3 to intelligence where a working radar covers the place.")
RENOWN = Rule(
    "renown",
    "H",
    "+1 to the enemy's effort for each player after the first whose pilot has 6 sorties, up to 3.",
)
T = TypeVar("T")
# A rule that yields events, and then gives a value.
Deciding = Generator[Event, None, T]


class TableRead(Event, frozen=True):
    """A roll for `purpose` came to the `row` that takes `low` to `high` of the die's `sides`."""

    purpose: str
    row: str
    low: int
    high: int
    sides: int
    secret: bool
    cause: int

    category = "roll"

    def is_public(self) -> bool:
        return not self.secret

    def words(self, state: State) -> str:
        faces = f"{self.low} to {self.high}" if self.low < self.high else str(self.low)
        return f"{titled(self.purpose)}: {self.row}, on {faces} of 1d{self.sides}"


class Tables:
    """The rolls of one command. Each is put down to the one before, so that they form a chain."""

    def __init__(self, state: State, dice: Dice) -> None:
        self.state = state
        self.dice = dice
        self.cause: int | None = None

    def choose(self, purpose: Purpose, rows: Sequence[tuple[T, str, int]]) -> Deciding[T]:
        """Each row is a value, its name and its weight. A table of one row needs no roll."""
        if len(rows) == 1:
            return rows[0][0]
        highs = list(accumulate(weight for _, _, weight in rows))
        roll = self.dice.roll(GM, purpose, dice=Notation(1, highs[-1]), cause=self.cause)
        index = next((n for n, high in enumerate(highs) if roll.result <= high), -1)
        (value, name, weight), high = rows[index], highs[index]
        yield TableRead(
            purpose=purpose.key,
            row=name,
            low=high - weight + 1,
            high=high,
            sides=highs[-1],
            secret=purpose in SECRET_ROLLS,
            cause=roll.seq,
        )
        self.cause = self.state.seq
        return value

    def roll(self, purpose: Purpose, *modifiers: Modifier) -> int:
        """The result of the purpose's own dice."""
        roll = self.dice.roll(GM, purpose, *modifiers, cause=self.cause)
        self.cause = roll.seq
        return roll.result

    def one_of(self, purpose: Purpose, names: Sequence[str]) -> Deciding[str]:
        return self.choose(purpose, [(name, name, 1) for name in names])
