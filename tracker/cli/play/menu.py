"""What the prompt offers, what Enter does, and what is not worth asking."""

from collections.abc import Container
from dataclasses import dataclass

from tracker.model.pilot import Pilot
from tracker.model.sortie import current_sortie
from tracker.model.state import State
from tracker.rules.steps import likeliest_first, next_steps
from tracker.rules.system import Step


@dataclass(frozen=True)
class Menu:
    """The steps on offer after event `seq`. Enter takes the `default`, if only one is likely."""

    seq: int
    steps: list[Step]
    default: Step | None


def menu_for(state: State, passed: Container[str]) -> Menu:
    """`passed` has the lines of the choices that were turned down."""
    offered = next_steps(state)
    steps = [step for step in offered if step.line not in passed] or offered
    likely = (step for step in likeliest_first(steps) if step.advised or step.kind == "onward")
    return Menu(state.seq, steps, next(likely, None))


def unattended(state: State, passed: Container[str]) -> Step | None:
    """A move by the standing orders of a pilot whom nobody at the table plays."""
    played = played_pilots(state)
    for step in menu_for(state, passed).steps:
        if step.kind == "choice" and step.advised and step.pilot and step.pilot not in played:
            return step
    return None


def played_pilots(state: State) -> set[int]:
    """Those with a player or with real dice. If there are none, the whole home side."""
    sortie = current_sortie(state)
    flights = sortie.flights if sortie else []
    profiles = {flight.pilot: state.get(Pilot, flight.pilot).profile for flight in flights}
    played = {id for id, profile in profiles.items() if profile.player or profile.table_dice}
    return played or {flight.pilot for flight in flights if flight.camp == "home"}
