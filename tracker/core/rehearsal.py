"""Trying an order through the real rules with stand-in dice, for what can only be sampled.

Rehearsals can overlook a rare course, so they never settle which dice a script must give.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from tracker.core.command import Order
from tracker.core.decide import play_through
from tracker.core.dice.faces import SimulatedFaces, Wanted
from tracker.core.dice.kept import has_kept_faces
from tracker.core.dice.rolling import Misfit
from tracker.core.dice.typed import TypedDice
from tracker.core.state import State

_REHEARSALS = 16
_WAYS = 4


class Rehearsal(NamedTuple):
    """The table dice that were asked for, without targets, and the typed dice left over."""

    asked: Counter[Wanted]
    unused: list[TypedDice]


class _StandIn(SimulatedFaces):
    """The first rehearsals each give every success roll one outcome. The others mix them."""

    def __init__(self, rehearsal: int) -> None:
        super().__init__(rehearsal)
        self._way = rehearsal if rehearsal < _WAYS else None
        self.asked: Counter[Wanted] = Counter()

    def from_the_table(self, wanted: Wanted) -> tuple[int, ...]:
        self.asked[replace(wanted, target=None)] += 1
        return self.throw(wanted)

    def throw(self, wanted: Wanted) -> tuple[int, ...]:
        if wanted.target is None or (wanted.dice, wanted.sides) != (3, 6):
            return super().throw(wanted)
        way = self._random.randrange(_WAYS) if self._way is None else self._way
        bare = min(max(wanted.target, 4), 16)
        total = (bare, bare + 1, 3, 18)[way]
        return (total // 3, (total + 1) // 3, (total + 2) // 3)


def rehearsals(state: State, order: Order) -> Iterator[Rehearsal | Misfit]:
    """Each is played only when it is asked for, so stop as soon as the answer is known."""
    for number in range(_REHEARSALS):
        stand_in = _StandIn(number)
        try:
            decision = play_through(state.fork(), order, stand_in)
        except Misfit as misfit:
            yield misfit
        else:
            yield Rehearsal(stand_in.asked, decision.unused)


def check_fit(state: State, order: Order) -> None:
    """Refuse typed dice that fit in no rehearsal. The real roll would have to set them aside."""
    varying = {purpose.key for purpose in order.command.purposes_in(state) if purpose.dice is None}
    doubtful = {each for each in order.dice if each.purpose in varying or has_kept_faces(state)}
    if not doubtful:
        return
    misfits = []
    for rehearsal in rehearsals(state, order):
        if isinstance(rehearsal, Misfit):
            misfits.append(rehearsal)
        elif not (doubtful := doubtful.intersection(rehearsal.unused)):
            return
    for misfit in misfits:
        if misfit.typed in doubtful:
            raise misfit
