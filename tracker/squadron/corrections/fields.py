"""A figure: one thing that the campaign holds, under a lasting name by which it is corrected."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import ClassVar, Literal, NamedTuple

from tracker.core.command import Events
from tracker.core.errors import UPGRADE, DamagedLog, Refused
from tracker.core.event import AircraftId, Event, PilotId
from tracker.core.names import name_of
from tracker.core.phrasing import figure as number
from tracker.core.phrasing import listed
from tracker.core.registry import Registry, all_contents
from tracker.core.remedy import Amend
from tracker.core.state import State
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.amended import note_amendment
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sortie import Flight, Sortie

Owner = int | Literal["campaign", "sortie"]
Kind = Literal["pilot", "aircraft", "campaign", "sortie"]
Value = int | str
# The numbers or words that a figure can be, or a description of other text.
Allowed = range | tuple[str, ...] | str
Carries = Literal["added", "set", "derived"]

ANY_COUNT = range(1_000_001)
YES_OR_NO = ("yes", "no")
FIELDS: Registry[tuple[Kind, str | None, str], "CorrectableField"] = Registry(
    "fields", lambda: (((f.of, f.system, f.key), f) for each in all_contents() for f in each.fields)
)


@dataclass(frozen=True)
class Locator:
    """Whose figure it is, in which sortie, and for which `part`: an engine, a gun, a wound."""

    state: State
    owner: Owner
    sortie_id: int | None = None
    part: int | None = None

    @property
    def id(self) -> int:
        return self.owner if isinstance(self.owner, int) else 0

    @property
    def kind(self) -> Kind:
        if isinstance(self.owner, str):
            return self.owner
        return "pilot" if self.state.find(Pilot, self.owner) else "aircraft"

    @property
    def name(self) -> str:
        if self.owner == "sortie":
            return f"Sortie {self.sortie.number}"
        return "The campaign" if self.owner == "campaign" else name_of(self.state, self.id)

    @property
    def pilot(self) -> Pilot:
        return self.state.get(Pilot, self.id)

    @property
    def aircraft(self) -> Aircraft:
        return self.state.get(Aircraft, self.id)

    @property
    def sortie(self) -> Sortie:
        if self.sortie_id is None:
            raise Refused("No sortie has been flown yet.")
        return self.state.get(Sortie, self.sortie_id)

    @property
    def flight(self) -> Flight:
        flight = self.sortie.flight_of(self.id)
        if flight is None:
            raise Refused(f"{self.name} did not fly in sortie {self.sortie.number}.")
        return flight

    @property
    def flew(self) -> bool:
        return self.sortie_id is not None and self.sortie.flight_of(self.id) is not None

    @property
    def under_way(self) -> bool:
        return self.flew and self.sortie.ended is None

    def amend(self, key: str, value: Value, *, sortie: int | None = None) -> Amend:
        """The remedy of correcting one of this owner's figures as well."""
        return Amend(self.id, self.name, key, str(value), sortie)

    def ways_out_of_the_air(self) -> list[Amend]:
        plane = replace(self, owner=self.flight.aircraft)
        return [plane.amend("flight", way, sortie=self.sortie.number) for way in ("downed", "left")]


class Why(NamedTuple):
    reason: str
    cause: int


def yes_or_no(fact: object) -> str:
    return "yes" if fact else "no"


class CorrectableField:
    """One kind of figure that a GM can correct. Its `key` is in the log, so it never changes."""

    of: ClassVar[Kind]
    # The game system whose aircraft or sorties have it, or None for all.
    system: ClassVar[str | None] = None
    # "flown" belongs to one sortie, and "flying" only to the one under way.
    scope: ClassVar[Literal["lasting", "flown", "flying"]] = "lasting"
    # How a ruling brings a difference from long ago into today: by adding it, by setting it, or
    # not at all, since it follows from other figures.
    carries: ClassVar[Carries] = "set"
    # Whether a sortie can cause it, as it can every figure that a game system adds.
    is_harm: ClassVar[bool] = False

    def __init__(self, key: str, allowed: Allowed = ANY_COUNT) -> None:
        self.key = key
        self._always_allowed = allowed

    def parts(self, spot: Locator) -> Iterable[int | None]:
        """Which of it there are. The figure of part 2 is called KEY-2."""
        return (None,)

    def read(self, spot: Locator) -> Value:
        raise NotImplementedError

    def allowed(self, spot: Locator) -> Allowed:
        """Override it where what the figure can be depends on whose it is."""
        return self._always_allowed

    def parse(self, spot: Locator, text: str) -> Value:
        """What a user typed, as the log records it."""
        allowed = self.allowed(spot)
        if isinstance(allowed, range) and re.fullmatch(r"[+−-]?[0-9]{1,15}", text):
            return int(text.replace("−", "-"))
        return text if isinstance(allowed, str) else text.lower().replace(" ", "-")

    def show(self, state: State, value: Value) -> str:
        return number(value) if isinstance(value, int) else value

    def for_scripts(self, state: State, value: Value) -> float | str:
        return value if isinstance(value, int) else self.show(state, value)

    def correct(self, spot: Locator, value: Value, why: Why) -> Events:
        """The events that change it. Where the game has its own for that, those are used."""
        yield FigureCorrected(
            pilot=spot.id if self.of == "pilot" else None,
            aircraft=spot.id if self.of == "aircraft" else None,
            of=self.of,
            system=self.system,
            figure=self.key,
            part=spot.part,
            sortie=None if self.scope == "lasting" else spot.sortie_id,
            before=self.read(spot),
            after=value,
            cause=why.cause,
        )

    def write(self, spot: Locator, value: Value) -> None:
        """The fold of `FigureCorrected`."""
        raise NotImplementedError

    def check(self, spot: Locator) -> None:
        """Refuse a corrected state from which play could not go on."""


class Held(NamedTuple):
    """A figure that someone has."""

    figure: CorrectableField
    spot: Locator

    @property
    def key(self) -> str:
        return keyed(self.figure.key, self.spot.part)

    @property
    def value(self) -> Value:
        return self.figure.read(self.spot)

    @property
    def shown(self) -> str:
        return self.figure.show(self.spot.state, self.value)

    @property
    def for_scripts(self) -> float | str:
        return self.figure.for_scripts(self.spot.state, self.value)

    @property
    def takes(self) -> str:
        allowed = self.figure.allowed(self.spot)
        if isinstance(allowed, range):
            most = "" if allowed[-1] >= ANY_COUNT[-1] else f" to {number(allowed[-1])}"
            return f"{number(allowed[0])}{most or ' or more'}"
        return allowed if isinstance(allowed, str) else listed(allowed, "or")


def is_of_a_sortie(key: str) -> bool:
    """Whether a pilot's or an aircraft's figure differs from one past sortie to another."""
    return any(f.key == key and f.scope == "flown" and f.of != "sortie" for f in FIELDS.values())


def keyed(key: str, part: int | None) -> str:
    return key if part is None else f"{key}-{part}"


def figures_of(state: State, owner: Owner, sortie: int | None = None) -> dict[str, Held]:
    """Everything about a pilot or an aircraft that can be corrected, with `sortie` as an id."""
    return {held.key: held for held in _held(Locator(state, owner, sortie))}


def _held(spot: Locator) -> Iterator[Held]:
    kind = spot.kind
    flew = spot.sortie_id is not None if kind == "sortie" else spot.flew
    system = spot.aircraft.system if kind == "aircraft" else spot.sortie.system if flew else None
    in_scope = {"lasting": True, "flown": flew, "flying": flew and spot.sortie.ended is None}
    # The figures of every system come first, since the others can depend on them.
    for figure in sorted(FIELDS.values(), key=lambda each: each.system is not None):
        if figure.of == kind and figure.system in (None, system) and in_scope[figure.scope]:
            yield from (Held(figure, replace(spot, part=part)) for part in figure.parts(spot))


class FigureCorrected(Event, frozen=True):
    """A correction for which the game has no event of its own."""

    owned_by = ("pilot", "aircraft")
    category = "dispute"

    pilot: PilotId | None
    aircraft: AircraftId | None
    of: Kind
    system: str | None
    figure: str
    part: int | None
    sortie: int | None
    before: Value
    after: Value
    cause: int

    def fold(self, state: State) -> None:
        figure = FIELDS.get((self.of, self.system, self.figure))
        if figure is None:
            raise DamagedLog(f"This tracker has no figure {self.figure[:60]!r}: {UPGRADE}.")
        figure.write(self._spot(state), self.after)
        if self.sortie:
            note_amendment(state, self.sortie)

    def words(self, state: State) -> str:
        spot, sortie = self._spot(state), state.find(Sortie, self.sortie or 0)
        name = "The sortie" if self.of == "sortie" and not sortie else spot.name
        where = f" in sortie {sortie.number}" if sortie and self.of != "sortie" else ""
        before, after = (number(v) if isinstance(v, int) else v for v in (self.before, self.after))
        return (
            f"{name}: {keyed(self.figure, self.part)}{where} is corrected from {before} to {after}"
        )

    def _spot(self, state: State) -> Locator:
        owner: Owner = "sortie" if self.of == "sortie" else "campaign"
        return Locator(state, self.pilot or self.aircraft or owner, self.sortie, self.part)

    def is_public(self) -> bool:
        return self.of in ("campaign", "sortie")
