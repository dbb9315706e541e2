"""What the prompt offers, what Enter does, and what is not worth asking."""

from collections.abc import Container
from dataclasses import dataclass

from tracker.cli.lines import quoted
from tracker.core.command import Command
from tracker.core.names import name_of
from tracker.core.remedy import Draft
from tracker.core.required_dice import typed_name
from tracker.core.state import State
from tracker.service.options import likeliest, next_steps, options_for
from tracker.service.viewer import THE_GM
from tracker.service.waits import moments
from tracker.squadron.model.sides import own_side
from tracker.squadron.option import Option
from tracker.squadron.pilots.players import played_pilots
from tracker.squadron.sorties.line_up import line_up
from tracker.squadron.sorties.turn import Referee

_SECTION = 4


@dataclass(frozen=True)
class Menu:
    """The steps on offer after event `seq`. Enter takes the `default`, if only one is likely."""

    seq: int
    steps: list[Option]
    default: Option | None


def menu_for(state: State, passed: Container[Command | Draft], *, manual: bool) -> Menu:
    """`passed` has the choices that were turned down."""
    played = played_pilots(state)
    offered = options_for(state, THE_GM, spare_for=None if manual else played)
    if likeliest(state, offered) is None:
        return Menu(state.seq, offered, None)

    def is_worth_listing(option: Option) -> bool:
        """What standing orders would not do matters only for someone's own pilot."""
        anyones = option.advised or option.kind == "onward" or not option.pilot
        return (manual or anyones or option.pilot in played) and option.command not in passed

    steps = list(filter(is_worth_listing, offered)) or offered
    return Menu(state.seq, steps, likeliest(state, steps))


def unattended(state: State) -> Option | None:
    """A move by the standing orders of a pilot whom nobody at the table plays.

    There is none while it would close a player's moment, or when the referee makes such moves.
    """
    if state.get(Referee).on or moments(state):
        return None
    played = played_pilots(state)
    advised = (step for step in next_steps(state) if step.advised and step.pilot)
    return next((step for step in advised if step.pilot not in played), None)


def to_fill_in(state: State, line: str) -> str:
    """A line for the user to finish. A sortie's has the proposed line-up in it."""
    if "PILOT:AIRCRAFT" not in line or not (side := own_side(state)):
        return line
    flights = (
        f"{'+'.join(typed_name(state, id) for id in each.crew)}:{name_of(state, each.aircraft)}"
        for each in line_up(state, side, _SECTION)
    )
    flying = " --fly ".join(map(quoted, flights)) or "PILOT:AIRCRAFT"
    return line.replace("PILOT:AIRCRAFT", flying).replace('"NAME"', "Patrol")
