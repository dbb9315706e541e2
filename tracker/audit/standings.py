"""Counting a log's rolls as unforeseeable, sealed or testimony."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator

from tracker.audit.protection import Protection
from tracker.audit.verdict import RollerStandings, Rolls, Standings
from tracker.core.campaign_info import CampaignInfo
from tracker.core.dice.roll import DiceRolled, Who
from tracker.core.dice.rollers import rolls_at_the_table
from tracker.core.state import State


class _Habits:
    """One roller's dice. `unasked` are the typed rolls of someone who is no table-dice pilot."""

    def __init__(self) -> None:
        self.sealed = self.carried = self.abandoned = 0
        # How many of the carried rolls repeat real dice, as they can after a call on Luck.
        self.carried_typed = 0
        self.checks: Counter[str] = Counter()
        self.asked = array("q")
        self.unasked = array("q")

    @property
    def typed(self) -> int:
        return len(self.asked) + len(self.unasked)

    def out_of_character(self) -> Iterator[int]:
        if self.sealed:
            yield from self.unasked
        if self.checks["sealed"] > self.checks["table"]:
            yield from self.asked


class RollTally:
    def __init__(self) -> None:
        self.made = 0
        self._proved = self._seeded = 0
        self._unrevealed: Counter[Who] = Counter()
        self._testimony: set[int] = set()
        self._habits: defaultdict[Who, _Habits] = defaultdict(_Habits)

    def count(self, state: State, seq: int, roll: DiceRolled) -> None:
        self.made += 1
        habits = self._habits[roll.who]
        if roll.target is not None:
            habits.checks[roll.source] += 1
        if roll.source == "sealed":
            self._unrevealed[roll.who] += 1
            habits.sealed += 1
        elif roll.source == "carried":
            habits.carried += 1
            if roll.carried_from in self._testimony:
                habits.carried_typed += 1
                self._testimony.add(seq)
        else:
            self._testimony.add(seq)
            (habits.asked if rolls_at_the_table(state, roll.who) else habits.unasked).append(seq)

    def reveal(self, state: State) -> None:
        if state.get(CampaignInfo).seeded:
            self._seeded += self._unrevealed.total()
        else:
            self._proved += self._unrevealed.total()
        self._unrevealed.clear()

    def abandon(self) -> int:
        """Returns how many rolls can now never be checked."""
        lost, self._unrevealed = self._unrevealed, Counter()
        for who, count in lost.items():
            self._habits[who].abandoned += count
        return lost.total()

    def typed_by(self) -> list[tuple[Who, int]]:
        """Who typed how many rolls, the most first."""
        return (+Counter({who: each.typed for who, each in self._habits.items()})).most_common()

    def out_of_character(self) -> Iterator[tuple[Who, int]]:
        """The typed rolls of those who also roll sealed."""
        return ((who, seq) for who, h in self._habits.items() for seq in h.out_of_character())

    def standings(self, state: State, protection: Protection) -> list[RollerStandings]:
        protected: Counter[Who] = Counter()
        for course in protection.courses:
            if not course.spoiled:
                protected.update(course.rolls)
        seeded, found = state.get(CampaignInfo).seeded, []
        for who, habits in self._habits.items():
            drawn = habits.sealed + habits.carried - habits.carried_typed
            unproved = drawn if seeded else habits.abandoned
            standings = RollerStandings(
                who=who,
                unforeseeable=protected[who],
                sealed=drawn - unproved - protected[who],
                testimony=habits.typed + habits.carried_typed + unproved,
            )
            found.append(standings)
        return found

    def rolls(self, standings: list[RollerStandings]) -> Rolls:
        habits, whole = self._habits.values(), Standings.of(standings)
        return Rolls(
            proved=self._proved,
            seeded=self._seeded,
            unrevealed=self._unrevealed.total(),
            abandoned=sum(each.abandoned for each in habits),
            carried=sum(each.carried for each in habits),
            table=sum(each.typed for each in habits),
            unforeseeable=whole.unforeseeable,
            sealed=whole.sealed,
            testimony=whole.testimony,
        )
