"""What a player may submit: an option of their own, their own dice, or a command open to them."""

from collections.abc import Iterable

from msgspec.structs import fields

from tracker.core.arguments import players_fields
from tracker.core.command import Command, Run
from tracker.core.commands.declarations import Answer, Retype
from tracker.core.dice.roll import GM
from tracker.core.errors import Refused, Stale
from tracker.core.event import id_fields, ids_in
from tracker.core.phrasing import listed
from tracker.core.state import State
from tracker.service.options import options_for
from tracker.service.viewer import Viewer
from tracker.service.waits import ending, holders_against, moments
from tracker.squadron.pilots.attendance import GoAway
from tracker.squadron.pilots.players import played_by
from tracker.squadron.secrecy import has_heard_of
from tracker.squadron.sorties.auto import FlyOn
from tracker.squadron.sorties.flying import EndSortie
from tracker.squadron.sorties.turn import EndTurn, Referee


class Forbidden(Refused):
    """A player has asked for something that is not theirs to do."""

    def __init__(self) -> None:
        super().__init__("Only the GM can do that.")


def check_sees(state: State, viewer: Viewer, id: int) -> None:
    """Before the figures of a pilot or an aircraft are shown."""
    if not viewer.sees(state, id):
        raise Forbidden


def check_allowed(state: State, viewer: Viewer, command: Command) -> None:
    if command.undoable:
        check_nobodys_moment(state, viewer)
    if state.get(Referee).on and (holders := passed_over_by(state, viewer, command)):
        raise Refused(
            f"{listed(holders)} could still call on Luck, which this would put out of reach",
            "wait",
            Run("go on now", ending(state, moments(state))),
        )
    if not (viewer.is_gm or _is_open(viewer, command) or _is_offered(state, viewer, command)):
        if isinstance(command, EndTurn) and all(map(viewer.flies, command.pilots)):
            raise Stale("That turn is over: look again first.")
        raise Forbidden
    check_known(state, viewer, ids_in(command, id_fields(type(command))))


def check_nobodys_moment(state: State, viewer: Viewer) -> None:
    """The GM can go on without anyone. No order in one player's name closes another's moment."""
    as_a_player = not viewer.is_gm or (viewer.name != GM and played_by(state, viewer.name))
    if as_a_player and (holders := holders_against(state, viewer)):
        raise Refused(f"Wait for {listed(holders)}, who must first answer what has just happened.")


def passed_over_by(state: State, viewer: Viewer, command: Command) -> list[str]:
    """The players whose Luck a command of the GM's would end, though it takes no step in play."""
    holders = holders_against(state, viewer) if viewer.is_gm and command.undoable else []
    if not holders or isinstance(command, FlyOn | EndSortie | GoAway):
        return []
    steps = (option.command.verb for option in options_for(state, viewer))
    return [] if command.verb in steps else holders


def check_known(state: State, viewer: Viewer, ids: Iterable[int]) -> None:
    """A refusal or a form would otherwise name an enemy whom the viewer's side has not met."""
    if not all(has_heard_of(state, viewer.side, id) for id in ids):
        raise Forbidden


def may_fill_in(viewer: Viewer, shape: type[Command], field: str) -> bool:
    return viewer.is_gm or field in players_fields(shape)


def _is_open(viewer: Viewer, command: Command) -> bool:
    if isinstance(command, Answer):
        return all(viewer.flies(typed.who) for typed in command.dice)
    if isinstance(command, EndTurn) and command.up_to is None:
        return all(map(viewer.flies, command.pilots))
    if isinstance(command, Retype):
        return viewer.flies(command.dice.who)
    open_fields = players_fields(type(command))
    closed = [field for field in fields(command) if field.name not in open_fields]
    untouched = all(getattr(command, field.name) == field.default for field in closed)
    own = command.given_for() in (None, viewer.name, *viewer.pilots)
    return bool(open_fields) and untouched and own


def _is_offered(state: State, viewer: Viewer, command: Command) -> bool:
    return any(option.command == command for option in options_for(state, viewer))
