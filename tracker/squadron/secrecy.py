"""What one side may see. This is presentation only: an exported log shows everything."""

from collections.abc import Iterable

from msgspec.structs import replace

from tracker.core.command import COMMANDS, recorded_order
from tracker.core.dice.roll import DiceRolled, FreeRoller, RollNoted
from tracker.core.errors import Refused
from tracker.core.event import Entry, id_fields, ids_in
from tracker.core.names import plain
from tracker.core.orders import CommandGiven
from tracker.core.phrasing import because, listed
from tracker.core.state import State
from tracker.core.undo import CommandUndone
from tracker.squadron.calendar.replacements import Establishments
from tracker.squadron.corrections.dispute import (
    Dispute,
    DisputeCommented,
    DisputeOpened,
    DisputeRuled,
    DisputeWithdrawn,
    Remark,
    remark_at,
)
from tracker.squadron.corrections.rereading import corrected_dice
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sides import is_same_side, own_side, side_key, sides_of


def may_see(state: State, side: str | None, id: int) -> bool:
    """Whether `side` may see the figures of this pilot or aircraft. No side means the GM."""
    if side is None:
        return True
    owner = state.find(Pilot, id) or state.find(Aircraft, id)
    return owner is not None and is_same_side(state, owner.side, side)


def has_heard_of(state: State, side: str | None, id: int) -> bool:
    """Whether `side` knows that a pilot or aircraft exists. The enemy's must have flown."""
    member = state.find(Pilot, id) or state.find(Aircraft, id)
    return member is None or member.last_flown is not None or may_see(state, side, id)


def is_own(state: State, entry: Entry, side: str | None) -> bool:
    """Whether `side` may know all of an event, and not only its `enemy_words`."""
    if side is None:
        return True
    match event := entry.event:
        case CommandGiven():
            named = _named_in(event)
            return not named or any(may_see(state, side, id) for id in named)
        case RollNoted() if roller := state.find(FreeRoller, event.cause):
            return may_see(state, side, roller.pilot)
        case DisputeOpened() | DisputeCommented() | DisputeWithdrawn():
            remark = remark_at(state, entry.seq)
            return remark is not None and _may_read(state, side, remark)
    owner = entry.owner
    if event.is_public():
        return owner is None or has_heard_of(state, side, owner)
    if (owning_side := event.owning_side()) is not None:
        return is_same_side(state, owning_side, side)
    return owner is not None and may_see(state, side, owner)


def tell(state: State, entry: Entry, side: str | None) -> str | None:
    """An event in words for one side's eyes, or None if that side learns nothing of it."""
    event = entry.event
    if side is not None and isinstance(event, CommandUndone) and _is_quiet(event.name):
        return f"Command #{event.command} is undone{because(event.reason)}"
    if is_own(state, entry, side):
        return event.words(state) + _since(state, entry)
    if isinstance(event, CommandGiven | RollNoted) or not _is_about_the_known(state, entry, side):
        return None
    words = event.enemy_words(state)
    return words and words + _since(state, entry)


def as_heard(state: State, dispute: Dispute, side: str | None) -> Dispute:
    """A copy of a dispute, without its reason if that is for another side."""
    return replace(dispute, opening=_as_read(state, side, dispute.opening))


def remarks_heard(state: State, dispute: Dispute, side: str | None) -> list[Remark]:
    """A dispute's remarks, without the text that is for another side."""
    return [_as_read(state, side, each) for each in dispute.remarks(state)]


def _as_read(state: State, side: str | None, remark: Remark) -> Remark:
    return remark if _may_read(state, side, remark) else replace(remark, text="")


def _may_read(state: State, side: str | None, remark: Remark) -> bool:
    speaker = remark.side or own_side(state)
    return side is None or remark.is_ruling or is_same_side(state, speaker, side)


def _is_about_the_known(state: State, entry: Entry, side: str | None) -> bool:
    return entry.owner is None or has_heard_of(state, side, entry.owner)


def _named_in(given: CommandGiven) -> list[int]:
    """The pilots and aircraft that an order names. Declared orders were announced to everyone."""
    shape = COMMANDS.get(given.name)
    if shape is None or given.declaration is not None or not id_fields(shape):
        return []
    return list(ids_in(recorded_order(given).command, id_fields(shape)))


def _is_quiet(verb: str) -> bool:
    """Whether it is an order to a pilot or an aircraft that rolls no dice, as an intention is."""
    shape = COMMANDS.get(verb)
    return shape is not None and bool(id_fields(shape)) and not shape.purposes


def _since(state: State, entry: Entry) -> str:
    """What rulings have since made of a roll, or an undo of a ruling."""
    match event := entry.event:
        case DiceRolled() if right := corrected_dice(state, entry.command, entry.seq):
            return f" [corrected to {right}]"
        case DisputeRuled() if dispute := state.find(Dispute, event.dispute):
            remark = remark_at(state, entry.seq)
            return " [undone]" if remark and dispute.is_taken_back(state, remark) else ""
    return ""


def existing_side(state: State, side: str | None, likely: Iterable[str] = ()) -> str | None:
    """A side as the campaign spells it, or as the `likely` do. An unknown one is refused."""
    if side is None:
        return None
    established = (each.side for each in state.get(Establishments).sides.values())
    sides = [*likely, *sides_of(state), *established]
    for spelling in plain, side_key:
        for known in sides:
            if spelling(known) == spelling(side):
                return known
    choice = listed(sorted({side_key(known): known for known in sides[::-1]}.values()), "or")
    way_out = f"choose {choice}" if sides else "add a pilot first"
    raise Refused(f"No side is called {side[:100]!r}: {way_out}.")
