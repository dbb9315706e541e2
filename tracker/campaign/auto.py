"""Playing on by standing orders, through ordinary commands."""

from collections.abc import Callable, Iterator

from tracker.campaign.transaction import Outcome
from tracker.model.sortie import sortie_under_way
from tracker.model.state import State
from tracker.rules.command import Command
from tracker.rules.system import system_called


def fly_on(
    look: Callable[[], State], execute: Callable[[Command], Outcome], rounds: int | None = None
) -> Iterator[Outcome]:
    """Fly until the fight is over, or for that many more `rounds` with their shooting.

    Raises DiceMissing where a table-dice pilot has to roll.
    """
    sortie = sortie_under_way(look())
    last = None if rounds is None else sortie.rounds + rounds
    system = system_called(sortie.system)
    while command := system.by_standing_orders(state := look()):
        if command.verb == system.round_verb and sortie_under_way(state).rounds == last:
            return
        yield execute(command)
