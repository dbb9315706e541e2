"""`decide`: the one way from an order to events, for play, audits, what-ifs and odds alike."""

import difflib
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from tracker.core.campaign_info import CampaignInfo
from tracker.core.command import COMMANDS, Command, Order, Run, args_of, recorded_order
from tracker.core.dice.faces import Faces, Wanted
from tracker.core.dice.kept import FacesLapsed, has_kept_faces, lapsed_faces
from tracker.core.dice.rollers import check_roller
from tracker.core.dice.rolling import Dice, Interrupted, impossibility
from tracker.core.dice.typed import TypedDice, TypedModifier
from tracker.core.errors import NothingToDo, Refused
from tracker.core.event import Event, evolve
from tracker.core.names import surname_of
from tracker.core.orders import CommandGiven, Pending
from tracker.core.phrasing import listed
from tracker.core.remedy import Draft
from tracker.core.state import State


class Decision(Struct, frozen=True):
    """A command's events, the first of which records the command."""

    command: Command
    events: list[Event]
    notices: list[str]
    unused: list[TypedDice]


class DiceNeeded(Struct, frozen=True):
    """The command cannot go on without this roll."""

    wanted: Wanted


def decide(
    state: State, order: Order, faces: Faces, *, patient: bool = False
) -> Decision | DiceNeeded:
    """Decide an order, leaving `state` as it is.

    When `patient`, someone is there to answer, so even rolls of fate are asked for.
    """
    return play(state.fork(), order, faces, patient=patient)


def play(
    state: State, order: Order, faces: Faces, *, patient: bool = False
) -> Decision | DiceNeeded:
    """As `decide`, but on `state` itself, which is of no use after anything but a Decision."""
    _check_turn(state, order)
    command = order.command.resolved(state)
    check_typed(state, command, (*order.dice, *order.mods))
    events: list[Event] = []

    def record(event: Event) -> None:
        events.append(event)
        evolve(state, event)

    # Declared orders are recorded word for word, even if the command has since gained an argument.
    declared = state.get(Pending).orders if order.declaration else None
    given = CommandGiven(
        name=command.verb,
        args=declared.args if declared else args_of(command),
        by=order.by,
        rules=state.revision,
        events=0,
        undoable=command.undoable,
        dice=order.dice,
        mods=order.mods,
        reroll=order.reroll,
        declaration=order.declaration,
    )
    record(given)
    dice = Dice(state, order, faces, record, patient=patient or order.declaration is not None)
    try:
        for event in command.decide(state, dice):
            record(event)
    except Interrupted as interruption:
        return DiceNeeded(interruption.wanted)
    if len(events) == 1:
        raise NothingToDo("That changes nothing.")
    now = state.get(CampaignInfo).moment
    if lapsed := lapsed_faces(state, now):
        record(FacesLapsed(lapsed))
    events[0] = replace(given, events=len(events))
    return Decision(command, events, _notices(state, dice), dice.unused_dice)


def play_through(state: State, order: Order, faces: Faces) -> Decision:
    """As `play`, for an order that rolls nothing or for faces that never run out."""
    decision = play(state, order, faces)
    assert isinstance(decision, Decision), f"{order.command.verb} stopped for a die"
    return decision


def declared_order(state: State) -> Order | None:
    """The declared orders that are waiting, with every die given so far."""
    pending = state.get(Pending)
    return recorded_order(pending.orders, pending.declaration) if pending.orders else None


def check_typed(state: State, command: Command, typed: Iterable[TypedDice | TypedModifier]) -> None:
    """Refuse unknown purposes and impossible faces, whether or not the rolls come to be made."""
    own = {purpose.key: purpose.dice for purpose in command.purposes_in(state)}
    for each in typed:
        check_roller(state, each.who)
        if each.purpose not in own:
            _check_known(state, each.purpose, command)
        elif (
            isinstance(each, TypedDice)
            and (dice := own[each.purpose])
            and (why := impossibility(state, each, dice.count, dice.sides))
        ):
            raise Refused(why)


def _check_known(state: State, purpose: str, command: Command) -> None:
    if any(purpose == each.key for other in COMMANDS.values() for each in other.purposes):
        return
    own = list(dict.fromkeys(each.key for each in command.purposes_in(state)))
    close = difflib.get_close_matches(purpose, own, n=1)
    rolls = f"these orders roll {listed(own) or 'nothing'}"
    raise Refused(
        f"No roll is for {purpose!r}: {f'did you mean {close[0]}?' if close else rolls + '.'}"
    )


def _check_turn(state: State, order: Order) -> None:
    waiting = declared_order(state)
    if order.reroll and not has_kept_faces(state, order.command.takes_faces_of):
        raise Refused(
            "No undone dice are kept, so there is nothing to re-roll",
            Run("first take the roll back", Draft("undo")),
        )
    if order.declaration is not None and order != waiting:
        raise Refused(f"These are not the orders that were declared in #{order.declaration}.")
    if waiting and order.declaration is None and order.command.undoable:
        raise Refused(
            f"The orders that were declared in #{waiting.declaration} are still waiting",
            Run("go on", Draft("answer")),
            Run("take it back", Draft("withdraw", {"declaration": waiting.declaration})),
        )


def _notices(state: State, dice: Dice) -> list[str]:
    unused: list[tuple[str, TypedDice | TypedModifier]] = [
        *(("dice", each) for each in dice.unused_dice),
        *(("modifier", each) for each in dice.unused_mods),
    ]
    return [
        f"Not needed: the {what} given for {surname_of(state, each.who)}'s {each.purpose} roll."
        for what, each in unused
    ] + [f"Set aside: {why}" for why in dice.set_aside]
