"""The dice and modifiers that rulings have put in the place of those that were recorded."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta, Struct

from tracker.core import limits
from tracker.core.dice.roll import Who, is_secret_roll
from tracker.core.dice.rollers import check_roller
from tracker.core.dice.typed import TypedDice, TypedModifier
from tracker.core.errors import Refused
from tracker.core.event import Event
from tracker.core.names import surname_of
from tracker.core.phrasing import signed, spaced
from tracker.core.state import Implicit, State
from tracker.squadron.calendar.supply import SparesSet
from tracker.squadron.corrections.ruled_harm import RuledHarm
from tracker.squadron.corrections.ruling_dice import is_kept, shown
from tracker.squadron.life.interlude import Happened
from tracker.squadron.model.pilot_events import EventsOverturned
from tracker.squadron.model.sortie import sortie_at
from tracker.squadron.pilots.strain import StrainChanged
from tracker.squadron.pilots.survival import PilotAwaited
from tracker.squadron.pilots.traits import TraitGained, TraitLost

# A change to whole rounds of standing orders can call for hundreds of rolls.
_MOST_RULED = 2_000


class Retelling(Struct, frozen=True, forbid_unknown_fields=True):
    """What a ruling on a table's dice does that no figure holds: the story, traits and strain.

    Another row came up `instead` of the happening `told`, which was about that `pilot`.
    """

    told: int
    pilot: int | None
    instead: Happened
    lost: tuple[TraitLost, ...] = ()
    gained: tuple[TraitGained, ...] = ()
    strain: tuple[StrainChanged, ...] = ()
    spares: tuple[SparesSet, ...] = ()
    awaited: tuple[PilotAwaited, ...] = ()

    def events(self, cause: int) -> Iterator[Event]:
        yield EventsOverturned((self.told,), (self.pilot,) if self.pilot else (), cause)
        yield from (self.instead, *self.lost, *self.gained, *self.strain)
        yield from (*self.spares, *self.awaited)


class RuledDice(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The right dice for event `roll`, or with None for a roll that was never made.

    If they were rolled for the ruling, and not typed with it, `rolled` is that roll.
    """

    roll: int | None
    dice: TypedDice
    rolled: int | None = None


class Rereading(Struct, frozen=True, forbid_unknown_fields=True):
    """What a ruling changes in the dice of one `command`, and the events that are `overturned`."""

    command: int
    dice: Annotated[tuple[RuledDice, ...], Meta(max_length=_MOST_RULED)] = ()
    mods: Annotated[tuple[TypedModifier, ...], Meta(max_length=limits.DICE_COUNT)] = ()
    overturned: tuple[int, ...] = ()
    retelling: Retelling | None = None
    harm: Annotated[tuple[RuledHarm, ...], Meta(max_length=_MOST_RULED)] = ()

    @property
    def rolled(self) -> list[RuledDice]:
        """The dice that were rolled for the ruling."""
        return [each for each in self.dice if each.rolled]

    def events(self, state: State, cause: int) -> Iterator[Event]:
        for ruled in self.dice:
            dice = ruled.dice
            check_roller(state, dice.who)
            if ruled.rolled and (ruled.roll or not is_kept(state, ruled.rolled, dice)):
                raise Refused(f"#{ruled.rolled} did not roll those dice for a ruling.")
            yield RollCorrected(
                self.command, ruled.roll, dice.who, dice.purpose, dice.numbers, cause, ruled.rolled
            )
        for mod in self.mods:
            check_roller(state, mod.who)
            yield ModifierCorrected(self.command, mod.who, mod.purpose, mod.value, mod.label, cause)
        if self.overturned:
            sortie = sortie_at(state, self.command)
            crews = (id for flight in (sortie.flights if sortie else ()) for id in flight.crew)
            yield EventsOverturned(self.overturned, tuple(crews), cause)


class Rereadings(Implicit):
    """All that stands of them, by command. They are few, so one subject holds them."""

    kind = "rereadings"

    commands: dict[int, Rereading] = {}

    def of(self, command: int) -> Rereading:
        return self.commands.get(command) or Rereading(command)


class RollCorrected(Event, frozen=True, omit_defaults=True):
    """A ruling gives the right `numbers` for a `roll` of a past `command`, or for one not made."""

    owned_by = "who"
    category = "dispute"

    command: int
    roll: int | None
    who: Who
    purpose: str
    numbers: tuple[int, ...]
    cause: int
    rolled: int | None = None

    def fold(self, state: State) -> None:
        standing = state.get(Rereadings)
        before = standing.of(self.command)
        others = (each for each in before.dice if self.roll is None or each.roll != self.roll)
        ruled = RuledDice(self.roll, TypedDice(self.who, self.purpose, self.numbers), self.rolled)
        standing.commands[self.command] = Rereading(self.command, (*others, ruled), before.mods)

    def words(self, state: State) -> str:
        roll = f"{surname_of(state, self.who)}'s {spaced(self.purpose)} roll"
        if self.roll is None:
            source = f", as rolled in #{self.rolled}" if self.rolled else ""
            return f"{roll}, which #{self.command} never made, is {shown(self.numbers)}{source}"
        return f"{roll} #{self.roll} is corrected to {shown(self.numbers)}"

    def is_public(self) -> bool:
        return not is_secret_roll(self.who, self.purpose)


class ModifierCorrected(Event, frozen=True):
    """A ruling gives a modifier to rolls of a past `command`, in place of one so labelled."""

    owned_by = "who"
    category = "dispute"

    command: int
    who: Who
    purpose: str
    value: int
    label: str
    cause: int

    def fold(self, state: State) -> None:
        standing = state.get(Rereadings)
        before = standing.of(self.command)
        ruled = TypedModifier(self.who, self.purpose, self.value, self.label)
        standing.commands[self.command] = Rereading(
            self.command, before.dice, relabelled(before.mods, (ruled,))
        )

    def words(self, state: State) -> str:
        roll = f"{surname_of(state, self.who)}'s {spaced(self.purpose)} roll in #{self.command}"
        return f"{roll} is corrected with {signed(self.value)} {self.label}"


def repeats_a_roll(event: Event) -> bool:
    """Whether it only takes up dice that were rolled for a ruling, and so is no news."""
    return isinstance(event, RollCorrected) and event.rolled is not None


def relabelled(
    earlier: tuple[TypedModifier, ...], later: tuple[TypedModifier, ...]
) -> tuple[TypedModifier, ...]:
    """Both, but for an earlier one with the roll and the label of a later."""
    return tuple({(m.who, m.purpose, m.label): m for m in (*earlier, *later)}.values())


def corrected_dice(state: State, command: int, roll: int) -> str | None:
    """What rulings have made of a roll's faces, if anything."""
    ruled = state.get(Rereadings).commands.get(command)
    right = (each.dice.numbers for each in (ruled.dice if ruled else ()) if each.roll == roll)
    return next(map(shown, right), None)
