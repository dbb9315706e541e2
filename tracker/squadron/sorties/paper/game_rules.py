"""What a game must know to take in the outcome of play on paper."""

from collections.abc import Generator, Mapping
from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from tracker.core.command import Command
from tracker.core.errors import Refused
from tracker.core.event import Event
from tracker.core.limits import Name
from tracker.core.state import State
from tracker.squadron.model.aircraft import Aircraft

# Yields the events of some harm, and returns the commands that would make it good.
Harming = Generator[Event, None, list[Command]]


class Harm(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """One piece of damage, of a `kind` that the aircraft's game names.

    `amount` is the points lost, or what a leak's counter stood at. `engine` counts from 1.
    """

    kind: Name
    amount: Annotated[int, Meta(ge=0, le=100_000)] | None = None
    engine: Annotated[int, Meta(ge=1, le=20)] | None = None


class PaperRules:
    """A game that keeps damage, or whose aircraft need figures, declares a subclass."""

    # Each kind of harm, with a pattern for the words in which people note it.
    kinds: ClassVar[Mapping[str, str]] = {}
    # The kind that a bare number means.
    points: ClassVar[str | None] = None

    def suffer(self, state: State, aircraft: Aircraft, harm: Harm, reason: str | None) -> Harming:
        """Mark the harm without rolling for anything."""
        raise Refused(f"The {aircraft.system} rules keep no damage: leave it out.")

    def nominal(self, name: str, side: str, title: str) -> Command | None:
        """The command that adds an aircraft of which only the type's name is known."""
        return None
