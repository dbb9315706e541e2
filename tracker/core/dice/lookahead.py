"""Following every way that an order's dice can fall, without rolling any.

A command's `look_ahead` names each success roll that it could make, and is told every result that
the roll could have: one if it was typed or kept by an undo, and otherwise all of them. No sealed
die is within its reach, so what it finds gives nothing away.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import TypeVar

from tracker.core.dice.faces import Faces, SimulatedFaces, Wanted
from tracker.core.dice.kept import fitting_faces
from tracker.core.dice.purpose import Purpose
from tracker.core.dice.repeated import standing_rolls
from tracker.core.dice.roll import DiceRolled, Who
from tracker.core.dice.rollers import rolls_at_the_table, standing_bonus
from tracker.core.dice.rolling import Check
from tracker.core.dice.success import judge
from tracker.core.dice.typed import OrderToRoll
from tracker.core.event import Event, evolve
from tracker.core.rulebook import Modifier
from tracker.core.state import State

ANY_TOTAL = frozenset(range(3, 19))
T = TypeVar("T")


class Lookahead:
    """Counts the fewest and the most success rolls of 3d6 that each roller could have to make.

    `state` is a fork, on which `suppose` folds events. `play` gives the events of the real rule.
    """

    def __init__(
        self, state: State, order: OrderToRoll, play: Callable[[Faces], list[Event]]
    ) -> None:
        self.state = state.fork()
        self._play = play
        self._order = order
        self._fewest: Counter[tuple[Who, Purpose]] = Counter()
        self._most: Counter[tuple[Who, Purpose]] = Counter()

    def check(
        self, who: Who, purpose: Purpose, targets: Iterable[int] = (), *, sure: bool = True
    ) -> set[Check]:
        """Count a roll, and give each result that it could have against any of the `targets`.

        A roll is not `sure` if the dice can fall so that it is not made.
        """
        return self.judged(who, purpose, self.totals(who, purpose, sure=sure), targets)

    def totals(self, who: Who, purpose: Purpose, *, sure: bool = True) -> frozenset[int]:
        """Count a roll, and give each total that it could show."""
        key, given = (who, purpose), self._given(who, purpose)
        # Each earlier roll that may be left out lets this one take an earlier die.
        first, last = self._fewest[key], self._most[key]
        self._most[key] += 1
        self._fewest[key] += sure
        return frozenset(given[first : last + 1]) if last < len(given) else ANY_TOTAL

    def judged(
        self,
        who: Who,
        purpose: Purpose,
        totals: Iterable[int],
        targets: Iterable[int],
        cap: Callable[[int], Modifier] | None = None,
    ) -> set[Check]:
        """Each total against each target, after the GM's modifiers and any `cap`."""
        bonus = self.modifier(who, purpose)
        final = {each + bonus + (cap(each + bonus).value if cap else 0) for each in targets}
        return {
            Check(0, total, target, *judge(total, target, defence=purpose.defence))
            for total in totals
            for target in final
        }

    def modifier(self, who: Who, purpose: Purpose) -> int:
        """What the GM and the roller's traits add to such a roll."""
        mods = (m for m in self._order.mods if (m.who, m.purpose) == (who, purpose.key))
        return sum(mod.value for mod in mods) + standing_bonus(self.state, who, purpose)

    def either(self, courses: Iterable[T], follow: Callable[[T], None]) -> None:
        """Follow each of the courses, of which the dice will choose one."""
        fewest, most = self._fewest, self._most
        ends = []
        for course in courses:
            self._fewest, self._most = fewest.copy(), most.copy()
            follow(course)
            ends.append((self._fewest, self._most))
        for fewest, most in ends:
            self._fewest &= fewest
            self._most |= most

    def suppose(self, events: Iterable[Event]) -> None:
        for event in events:
            evolve(self.state, event)

    def rehearse(self, throw: Callable[[Wanted], tuple[int, ...]]) -> list[DiceRolled]:
        """The rolls that the real rule makes, if each die that is not given falls by `throw`."""
        return [event for event in self._play(_Thrown(throw)) if isinstance(event, DiceRolled)]

    def same_rolls_always(self) -> None:
        """The whole look ahead of a command whose dice do not decide which rolls it makes."""
        purposes = {purpose.key: purpose for purpose in self._order.command.purposes}
        for roll in self.rehearse(lambda wanted: (1,) * wanted.dice):
            if roll.target is not None:
                self.totals(roll.who, purposes[roll.purpose])

    @property
    def possible(self) -> Counter[Wanted]:
        """The table dice that could still be asked for."""
        return self._to_ask(self._most)

    @property
    def certain(self) -> Counter[Wanted]:
        """Those that will be, however the dice fall."""
        return self._to_ask(self._fewest)

    def _to_ask(self, rolls: Counter[tuple[Who, Purpose]]) -> Counter[Wanted]:
        patient = self._order.declaration is not None
        asked = {
            Wanted(who, purpose.key, 3, 6): count - len(self._given(who, purpose))
            for (who, purpose), count in rolls.items()
            if (patient or not purpose.fate) and rolls_at_the_table(self.state, who)
        }
        return +Counter(asked)

    def _given(self, who: Who, purpose: Purpose) -> list[int]:
        """The totals that are known, in the order of their use. Kept faces outrank typed ones."""
        order = self._order
        typed = [sum(t.numbers) for t in order.dice if (t.who, t.purpose) == (who, purpose.key)]
        carried = fitting_faces(self.state, order.command.takes_faces_of, who, purpose.key, 3, 6)
        kept = [] if order.reroll else [sum(each.faces) for each in carried]
        wanted = Wanted(who, purpose.key, 3, 6)
        standing = [each.total for each in standing_rolls(self.state, order) if each.serves(wanted)]
        return standing + kept + typed[len(kept) :]


class _Thrown(SimulatedFaces):
    forgiving = True

    def __init__(self, throw: Callable[[Wanted], tuple[int, ...]]) -> None:
        self._throw = throw

    def throw(self, wanted: Wanted) -> tuple[int, ...]:
        return self._throw(wanted)
