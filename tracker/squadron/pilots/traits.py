"""Giving a pilot a trait or Luck."""

import difflib
import re
from typing import Annotated

from msgspec import Meta

from tracker.core import limits
from tracker.core.ask import Ask, Reason, Spelling
from tracker.core.command import COMMANDS, Command, Events
from tracker.core.dice.rolling import Dice
from tracker.core.errors import Refused
from tracker.core.event import Event, PilotId
from tracker.core.limits import Name
from tracker.core.names import plain, surname_of
from tracker.core.phrasing import because, listed
from tracker.core.remedy import Give
from tracker.core.state import State
from tracker.squadron.calendar.days import days_after, today
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.trait import LuckLevel, Trait

MOST_TRAITS = 20
LUCK_TITLES: dict[LuckLevel, str] = {
    "none": "no Luck",
    "lucky": "Luck",
    "extraordinary": "Extraordinary Luck",
    "ridiculous": "Ridiculous Luck",
}
# A roll made for Luck only stands in for another, whose modifiers then count.
_NEVER_MODIFIED = "luck"


class TraitGained(Event, frozen=True):
    """A pilot gains a trait, in place of any of the same name."""

    owned_by = "pilot"
    category = "roster"

    pilot: PilotId
    name: str
    modifier: int
    rolls: tuple[str, ...]
    until: str | None
    reason: str | None
    once: bool = False

    def fold(self, state: State) -> None:
        pilot = state.get(Pilot, self.pilot)
        pilot.traits = [*other_traits(state, pilot, self.name), self.trait(state.seq)]

    def words(self, state: State) -> str:
        return f"{surname_of(state, self.pilot)} has {self.trait(0)}{because(self.reason)}"

    def trait(self, id: int) -> Trait:
        return Trait(id, self.name, self.modifier, self.rolls, self.until, self.once)


class TraitLost(Event, frozen=True):
    owned_by = "pilot"
    category = "roster"

    pilot: PilotId
    name: str
    reason: str | None

    def fold(self, state: State) -> None:
        pilot = state.get(Pilot, self.pilot)
        pilot.traits = other_traits(state, pilot, self.name)

    def words(self, state: State) -> str:
        return f"{surname_of(state, self.pilot)} no longer has {self.name}{because(self.reason)}"


class LuckSet(Event, frozen=True):
    owned_by = "pilot"
    category = "roster"

    pilot: PilotId
    level: LuckLevel
    reason: str | None

    def fold(self, state: State) -> None:
        state.get(Pilot, self.pilot).luck = self.level

    def words(self, state: State) -> str:
        luck = LUCK_TITLES[self.level]
        return f"{surname_of(state, self.pilot)} has {luck}{because(self.reason)}"


def _split_at_commas(state: State, texts: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(part.strip() for text in texts for part in text.split(",") if part.strip())


class SetTrait(Command, frozen=True):
    """Give a pilot a standing modifier, such as malaria or a sharp eye."""

    verb = "pilot trait"
    title = "Give a trait"
    noun = "trait"
    button = "Save"
    hint = "A standing modifier, such as malaria or a sharp eye. A modifier of 0 takes it away."

    pilot: PilotId
    name: Name
    modifier: Annotated[
        int,
        Meta(ge=-limits.MODIFIER, le=limits.MODIFIER),
        Ask("Such as -2. 0 takes the trait away.", flag="--modifier"),
    ]
    rolls: Annotated[
        tuple[Name, ...],
        Meta(max_length=50),
        Spelling(read=_split_at_commas),
        Ask(
            "Such as spot,attack.",
            label="To rolls, such as spot, piloting, attack",
            metavar="PURPOSE",
        ),
    ] = ()
    days: Annotated[
        Annotated[int, Meta(ge=1, le=36_500)] | None,
        Ask("How long it lasts. Default: for good.", label="Days, if not for good"),
    ] = None
    reason: Reason = None

    def decide(self, state: State, dice: Dice) -> Events:
        pilot = state.get(Pilot, self.pilot)
        if not self.modifier:
            yield TraitLost(pilot.id, self._held(state, pilot).name, self.reason)
            return
        if len(other_traits(state, pilot, self.name)) >= MOST_TRAITS:
            raise Refused(f"{pilot.name} has {MOST_TRAITS} traits already: take one away first.")
        if not self.rolls:
            raise Refused(
                f"{self.name} changes no roll", Give("rolls", "spot", "name each, like {}")
            )
        rolls = tuple(dict.fromkeys(map(roll_called, self.rolls)))
        until = days_after(today(state), self.days) if self.days else None
        yield TraitGained(pilot.id, self.name, self.modifier, rolls, until, self.reason)

    def _held(self, state: State, pilot: Pilot) -> Trait:
        held = pilot.traits_on(today(state))
        for trait in held:
            if plain(trait.name) == plain(self.name):
                return trait
        only = f": choose {listed((trait.name for trait in held), 'or')}" if held else ""
        raise Refused(f"{pilot.name} has no trait {self.name!r} to take away{only}.")


class SetLuck(Command, frozen=True):
    """Give a pilot Luck: once, twice or six times a sortie."""

    verb = "pilot luck"
    title = "Give Luck"
    noun = "gift of Luck"
    button = "Save"
    hint = "It is called on once, twice or six times a sortie."

    pilot: PilotId
    level: Annotated[LuckLevel, Ask(flag="LEVEL")] = "lucky"
    reason: Reason = None

    def decide(self, state: State, dice: Dice) -> Events:
        if state.get(Pilot, self.pilot).luck != self.level:
            yield LuckSet(self.pilot, self.level, self.reason)


def other_traits(state: State, pilot: Pilot, name: str) -> list[Trait]:
    return [trait for trait in pilot.traits_on(today(state)) if plain(trait.name) != plain(name)]


def roll_called(text: str) -> str:
    known = {purpose.key for command in COMMANDS.values() for purpose in command.purposes}
    known.discard(_NEVER_MODIFIED)
    key = text.strip().lower().replace(" ", "-")
    if key in known:
        return key
    # The skill's name is not that of its roll.
    usual = {"gunner": "attack", "gunnery": "attack", "perception": "spot", "vision": "spot"}
    close = [usual[key]] if key in usual else difflib.get_close_matches(key, sorted(known), n=1)
    hint = f"did you mean {close[0]}?" if close else "name one like spot, piloting or attack."
    raise Refused(f"No roll is for {text!r}: {hint}")


def luck_named(text: str) -> LuckLevel | None:
    """The level that a name means, such as "Luck, Extraordinary". Super Luck is something else."""
    words = set(re.findall(r"\w+", plain(text)))
    rest = words - {"luck", "lucky", "basic", "normal"}
    if not rest:
        return "lucky" if words else None
    higher: tuple[LuckLevel, ...] = ("extraordinary", "ridiculous")
    return next((level for level in higher if rest == {level}), None)
