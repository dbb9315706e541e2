"""A game that is played in memory and kept nowhere: for odds, previews and tests."""

from collections.abc import Iterable

from tracker.core.command import Command, Order
from tracker.core.decide import declared_order, play_through
from tracker.core.dice.faces import SimulatedFaces
from tracker.core.dice.typed import TypedDice, TypedModifier
from tracker.core.event import Entry, Event, evolve
from tracker.core.state import Past, Row, State


class Sandbox:
    """Plays on from a fork of `state` with simulated dice, table-dice pilots' included."""

    def __init__(self, state: State | None = None, seed: int | str = 0) -> None:
        self.state = (state or State()).fork()
        self._faces = SimulatedFaces(seed)

    def execute(
        self, command: Command, dice: Iterable[TypedDice] = (), mods: Iterable[TypedModifier] = ()
    ) -> list[Event]:
        """Carry out a command. A refusal leaves the state as it was."""
        order = Order(command, tuple(dice), tuple(mods)).checked()
        events = play_through(self.state.fork(), order, self._faces).events
        for event in events:
            evolve(self.state, event)
        return events

    def execute_unchecked(self, command: Command) -> list[Event]:
        """As `execute`, and faster, for a command that is known to be legal."""
        return play_through(self.state, Order(command), self._faces).events


class _Recalling(State):
    past: Past | None = None

    def recall(self, command: int) -> Past:
        if self.past and self.past.entries[0].seq == command:
            return self.past
        return super().recall(command)


class RecallingSandbox(Sandbox):
    """A slower sandbox that can recall its latest command, as Luck needs."""

    state: _Recalling

    def __init__(self, state: State, seed: int | str = 0) -> None:
        super().__init__(None, seed)
        self.state = _Recalling(state, state.seq)

    def execute_unchecked(self, command: Command) -> list[Event]:
        """Any orders that it declares are carried out too."""
        events = self._remembered(Order(command))
        if declared := declared_order(self.state):
            events += self._remembered(declared)
        return events

    def _remembered(self, order: Order) -> list[Event]:
        self.state.settle()
        first = self.state.seq + 1
        events = play_through(self.state, order, self._faces).events
        if order.command.undoable:
            entries = [Entry(seq, "", first, event, "") for seq, event in enumerate(events, first)]
            before = [Row(change.kind, change.id, change.before) for change in self.state.settle()]
            self.state.past = Past(entries, before)
        return events
