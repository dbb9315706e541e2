"""Which real dice an order could need, found without a look at the sealed dice."""

from collections import Counter
from collections.abc import Iterator
from functools import reduce
from operator import or_

from msgspec.structs import replace

from tracker.core.command import Order
from tracker.core.decide import Decision, decide, play_through
from tracker.core.dice.faces import Faces, Wanted
from tracker.core.dice.lookahead import Lookahead
from tracker.core.dice.roll import Who
from tracker.core.errors import Refused
from tracker.core.names import name_of, plain, surname_of
from tracker.core.rehearsal import Rehearsal, rehearsals
from tracker.core.remedy import Give
from tracker.core.state import State


class DiceMissing(Refused):
    """An order could need table dice, and there is nobody to ask."""

    def __init__(self, state: State, wanted: tuple[Wanted, ...], *, again: bool = False) -> None:
        first, *others = (Give("dice", f"{dice_key(state, w.who, w.purpose)}=…") for w in wanted)
        super().__init__(
            f"This could need real dice{' besides those that you gave' if again else ''}",
            replace(first, besides=tuple(others)),
            Give("declare", words="add {} to commit the orders and wait for them"),
        )
        self.wanted = wanted


class _FirstUnknown(Faces):
    """No faces at all. It notes the roll that stops the order, if that is a table die."""

    def __init__(self) -> None:
        self.asked: Counter[Wanted] = Counter()

    def from_the_table(self, wanted: Wanted) -> None:
        self.asked[replace(wanted, target=None)] += 1


def check_all_given(state: State, order: Order) -> None:
    """Refuse an order that is illegal, or that any fall of the dice could leave short of a die."""
    first = _FirstUnknown()
    if not order.command.purposes or isinstance(decide(state, order, first), Decision):
        return
    # `Dice` lets a command that does not look ahead ask only for its first roll.
    if missing := foreseen_dice(state, order) | first.asked:
        given = {(each.who, each.purpose) for each in order.dice}
        again = any((each.who, each.purpose) in given for each in missing)
        raise DiceMissing(state, tuple(missing.elements()), again=again)


def foreseen_dice(state: State, order: Order) -> Counter[Wanted]:
    """The table dice that a legal order's `look_ahead` finds possible."""
    return looked_ahead(state, order).possible


def rehearsed_dice(state: State, order: Order) -> Counter[Wanted]:
    """The table dice that a declared order asks for in some rehearsal, rolls of fate included."""
    return reduce(or_, _asked_in_rehearsals(state, order), Counter())


def certain_dice(state: State, order: Order, besides: Wanted | None = None) -> tuple[Wanted, ...]:
    """The table dice that a declared order will ask for, however the others fall.

    If it does not look ahead, they are those that every rehearsal asks for.
    """
    known = Counter([replace(besides, target=None)] if besides else [])
    if order.command.looks_ahead:
        return tuple((looked_ahead(state, order).certain - known).elements())
    certain = None
    for asked in _asked_in_rehearsals(state, order):
        certain = asked - known if certain is None else certain & (asked - known)
        if not certain:
            break
    return tuple(certain.elements()) if certain else ()


def looked_ahead(state: State, order: Order) -> Lookahead:
    ahead = Lookahead(state, order, lambda faces: play_through(state.fork(), order, faces).events)
    order.command.resolved(state).look_ahead(ahead)
    return ahead


def _asked_in_rehearsals(state: State, order: Order) -> Iterator[Counter[Wanted]]:
    return (each.asked for each in rehearsals(state, order) if isinstance(each, Rehearsal))


def typed_name(state: State, who: Who) -> str:
    """The shortest thing to type for a roller that is safe to paste into a shell."""
    if isinstance(who, str):
        return who
    short = plain(surname_of(state, who))
    usable = short.isalpha() and short.isascii() and short != "gm"
    return short if usable and short == plain(name_of(state, who)).split()[-1] else str(who)


def dice_key(state: State, who: Who, purpose: str) -> str:
    return f"{typed_name(state, who)}.{purpose}"
