"""Flying on by standing orders: as a run of ordinary commands, or as one that can be declared."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Annotated, Any

from msgspec import Meta

from tracker.core.command import AUTO, COMMANDS, Command, Events, commands_in
from tracker.core.dice.lookahead import Lookahead
from tracker.core.dice.purpose import Purpose
from tracker.core.dice.rolling import Dice
from tracker.core.errors import NothingToDo
from tracker.core.event import Event
from tracker.core.orders import Pending
from tracker.core.state import State
from tracker.squadron.game import Game, RollsOfEveryGame, game_called, game_in_play
from tracker.squadron.model.sortie import sortie_under_way
from tracker.squadron.pilots.luck import advised_luck

MOST_ROUNDS = 1_000


def standing_commands(look: Callable[[], State], rounds: int | None = None) -> Iterator[Command]:
    """What standing orders call for, until the fight is over or for that many more `rounds`.

    Each command has to be carried out before the next is asked for.
    """
    for command in _moves(look, rounds):
        yield command
        while luck := advised_luck(state := look()):
            yield luck
        if state.get(Pending).declaration:
            return


def _moves(look: Callable[[], State], rounds: int | None) -> Iterator[Command]:
    """Without Luck, which can be called on only between commands."""
    sortie = sortie_under_way(look())
    last = None if rounds is None else sortie.rounds + rounds
    system, legs = game_called(sortie.system), 0
    while command := system.by_standing_orders(state := look()):
        goes_on = command.verb in (system.round_verb, system.leg_verb)
        if goes_on and sortie_under_way(state).rounds + legs == last:
            return
        legs += command.verb == system.leg_verb
        yield command


@cache
def _rolls_in_flight(game: Game) -> tuple[Purpose, ...]:
    commands = commands_in(game.contents)
    return tuple(dict.fromkeys(purpose for each in commands for purpose in each.purposes))


class FlyOn(Command, frozen=True):
    """Play on by standing orders, until the fight is over."""

    # It is whole rounds with their shots as one command, so that one phrase covers them all. It
    # takes no choice of its own: each is a pilot's, made beforehand, or the standing orders'.

    verb = AUTO
    noun = "flying by standing orders"
    conduct = "play"
    purposes = RollsOfEveryGame(_rolls_in_flight)

    rounds: Annotated[int, Meta(ge=1, le=MOST_ROUNDS)] | None = None

    def purposes_in(self, state: State) -> Sequence[Purpose]:
        game = game_in_play(state)
        return _rolls_in_flight(game) if game else self.purposes

    def takes_faces_of(self, verb: str) -> bool:
        return verb in COMMANDS and COMMANDS[verb].conduct == "play"

    def decide(self, state: State, dice: Dice) -> Events:
        if next(_moves(lambda: state, self.rounds), None) is None:
            raise NothingToDo("Standing orders call for nothing more.")
        for command in _moves(lambda: state, self.rounds):
            yield from command.resolved(state).decide(state, dice)

    def look_ahead(self, ahead: Lookahead) -> None:
        """Only a round that comes first is foreseen. Other real dice are asked for one by one."""
        first = next(_moves(lambda: ahead.state, self.rounds), None)
        if first and first.verb == game_called(sortie_under_way(ahead.state).system).round_verb:
            first.resolved(ahead.state).look_ahead(ahead)

    def result(self, state: State, events: Sequence[Event]) -> dict[str, Any]:
        return {"round": sortie_under_way(state).rounds}
