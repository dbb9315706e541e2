"""What a game system gives the roster, the sortie and the screens."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, ClassVar

from tracker.core.command import Command, Events
from tracker.core.dice.purpose import Purpose
from tracker.core.dice.rolling import Dice
from tracker.core.errors import Refused
from tracker.core.event import Entry, Event
from tracker.core.phrasing import listed
from tracker.core.registry import Contents, Lazy, Registry, game_classes
from tracker.core.state import State
from tracker.squadron.aircraft.roster import NewFlight
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.pilot import Profile
from tracker.squadron.model.sortie import Flight, Sortie, current_sortie
from tracker.squadron.model.turn import Call
from tracker.squadron.option import Option
from tracker.squadron.readings import (
    Attempt,
    Engagement,
    EngineReading,
    Fault,
    Gauge,
    Gunfire,
    HitPoints,
    Track,
    WayHome,
    countdown,
)
from tracker.squadron.sorties.paper.game_rules import PaperRules

# Sections of figures, such as "type" and "gun", each keyed by name. A system reads its own.
Catalogue = Mapping[str, Mapping[str, Any]]
GAMES: Registry[str, "Game"] = Registry(
    "games", lambda: ((cls.name, cls()) for cls in game_classes())
)


class Game:
    """A game's declaration: all that shared code knows of it. `tracker.installed` lists them.

    From `seats` on, each method has a harmless default.
    """

    name: ClassVar[str]
    title: ClassVar[str]
    contents: ClassVar[Contents]
    range_unit: ClassVar[str] = "yards"
    # The figures that `new_aircraft` takes as settings.
    figures: ClassVar[tuple[str, ...]] = ()
    # What `repair` takes, beside "all".
    repairs: ClassVar[tuple[str, ...]] = ()
    # What `spoil` takes.
    defect_kinds: ClassVar[tuple[str, ...]] = ()
    round_name: ClassVar[str] = "round"
    # The command that begins a round, before which `auto --rounds` stops.
    round_verb: ClassVar[str] = "round"
    # Any command for a leg of the way home, which `auto --rounds` counts as a round.
    leg_verb: ClassVar[str] = ""
    # Every roll that `take_off` can make, and every one that `fly_home` or `land` can.
    take_off_rolls: ClassVar[tuple[Purpose, ...]] = ()
    landing_rolls: ClassVar[tuple[Purpose, ...]] = ()
    # The rolls that strain makes harder.
    tiring_rolls: ClassVar[tuple[Purpose, ...]] = ()

    # How it takes in damage and enemies from play on paper.
    paper: ClassVar[PaperRules] = PaperRules()

    # Its parts of the front ends, each loaded only by the one that uses it.
    # The command line's `GameCommands`, if any of its commands has a syntax of its own.
    cli: ClassVar[Lazy | None] = None
    # A subclass of the reports' `Narrator`. Without one, a sortie is told in its events' words.
    narrator: ClassVar[Lazy | None] = None
    # The web's `GamePages`: what it adds to the pages besides its commands' forms.
    web: ClassVar[Lazy | None] = None
    # The importers' `FigureColumns`, if a hangar list needs more than its `figures` by name.
    columns: ClassVar[Lazy | None] = None

    def new_aircraft(
        self, name: str, side: str, type: str | None, settings: Mapping[str, str], book: Catalogue
    ) -> Command:
        """The command that adds an aircraft, with every figure resolved."""
        raise NotImplementedError

    def check_crew(self, state: State, aircraft: Aircraft, crew: tuple[int, ...]) -> None:
        """Refuse a crew for which there are too few `seats`."""
        seats = self.seats(state, aircraft)
        if seats is not None and len(crew) > seats:
            raise Refused(f"{aircraft.name} seats {seats}, not {len(crew)}: leave someone behind.")

    def seats(self, state: State, aircraft: Aircraft) -> int | None:
        """How many can be aboard, or None in a game that does not count them."""
        return None

    def take_off(self, state: State, dice: Dice, flight: Flight) -> Events:
        yield from ()

    def bar_to_return(self, state: State, flight: Flight) -> str | None:
        """Why a flight that has left the fight cannot come back, if so."""
        return None

    def fly_home(self, state: State, dice: Dice) -> Events:
        """Whatever is left of the way home, as the sortie ends. Aircraft may yet be lost."""
        yield from ()

    def land(self, state: State, dice: Dice, flight: Flight, *, rearm: bool) -> Events:
        yield from ()

    def harm_done(self, state: State, sortie: Sortie) -> Mapping[int, Mapping[int, int]]:
        """By aircraft, the damage that each pilot did to it. It earns claims on those that live."""
        return {}

    def harm_to(self, state: State, sortie: Sortie, aircraft: int) -> dict[int, int]:
        """The damage that each pilot did to one aircraft, which a fold may write to."""
        return {}

    def finish_raids(self, state: State, dice: Dice, turned_back: Collection[int]) -> Events:
        """What the bombers still do as the sortie ends, but for those that `turned_back`."""
        yield from ()

    def has_bombed(self, state: State, flight: Flight) -> bool | None:
        """Whether a flight made its ground attack, or None where the system does not play it."""
        return None

    def repair(
        self, state: State, aircraft: Aircraft, what: str, defect: int | None = None
    ) -> Command:
        """The command that mends one `Fault.repair`, or that `defect` of its kind, or "all"."""
        raise Refused(f"The {self.name} rules keep no damage to repair.")

    def spoil(self, state: State, dice: Dice, aircraft: Aircraft, kind: str, why: str) -> Events:
        """Give an aircraft on the ground one of the `defect_kinds`, if it has such a part."""
        yield from ()

    def defects(self, state: State, aircraft: Aircraft) -> list[int]:
        """The `seq` of each `LastingDamage` that the aircraft still has."""
        return []

    def nation_of(self, book: Catalogue, type: str) -> str:
        """The key of the catalogue's nation that flies a type, or "" if none is known."""
        return ""

    def stock_flight(self, book: Catalogue, type: str, pilot: Profile, serial: str) -> NewFlight:
        raise Refused(f"The {self.name} rules have no stock flights.")

    def add_flights(self, flights: Sequence[NewFlight]) -> Command:
        """The one command that adds the pilots and aircraft of several `stock_flight`."""
        raise Refused(f"The {self.name} rules have no stock flights.")

    def pilot_sheet(self, state: State, pilot: int) -> dict[str, Any]:
        """What the game keeps about any pilot, for scripts."""
        return {}

    def pilot_particulars(self, state: State, pilot: int) -> list[str]:
        """The `pilot_sheet`, in lines."""
        return []

    def orders_changed(self, state: State, pilot: int, settings: Mapping[str, str]) -> Event:
        """The event by which some of a pilot's standing orders change, for asking the odds."""
        raise Refused(f"In the {self.name} rules every pilot has the same standing orders.")

    def hit_points(self, state: State, aircraft: Aircraft) -> HitPoints | None:
        """An aircraft's HP, or None in a game that keeps none."""
        return None

    def engines(self, state: State, aircraft: Aircraft) -> list[EngineReading]:
        """Each engine, in a game that follows them one by one."""
        return []

    def fuel_counter(self, state: State, sortie: Sortie, flight: Flight) -> int | None:
        """The rounds that a fuel leak leaves a flight of any sortie, or left it at the end."""
        return None

    def loss_cause(self, flight: Flight) -> str:
        """Which of the `LOSS_CAUSES` a downed flight is put down to."""
        return flight.lost_to or "gunfire"

    def patch(self, state: State, aircraft: Aircraft, points: int) -> Command:
        """The command that restores some of its `hit_points`."""
        return self.repair(state, aircraft, "hp")

    def is_bomber(self, state: State, aircraft: Aircraft) -> bool:
        """Whether it counts among the bombers when a raid is judged."""
        return False

    def gunfire(self, event: Event) -> Gunfire | None:
        """The attack on an aircraft that one of the game's events shows, if any."""
        return None

    def sheet(self, state: State, aircraft: Aircraft) -> dict[str, Any]:
        """The aircraft's figures, for scripts."""
        return {}

    def as_built(self, state: State, aircraft: Aircraft) -> dict[str, Any]:
        """The figures that an import compares and an export writes. By default, the `sheet`."""
        return self.sheet(state, aircraft)

    def gauges(self, state: State, aircraft: Aircraft) -> list[Gauge]:
        return []

    def tracks(self, state: State, aircraft: Aircraft) -> list[Track]:
        """What a printed sheet has boxes for."""
        hp = self.hit_points(state, aircraft)
        return [countdown("Aircraft HP", hp.full, hp.left, 0)] if hp else []

    def particulars(self, state: State, aircraft: Aircraft) -> list[str]:
        """Lines of further figures, for a page about the one aircraft."""
        return []

    def situation(self, state: State) -> list[str]:
        """Lines about the sortie under way that belong to no one aircraft."""
        return []

    def sortie_sheet(self, state: State) -> dict[str, Any]:
        """The `situation`, for scripts."""
        return {}

    def faults(self, state: State, aircraft: Aircraft) -> list[Fault]:
        return []

    def engagements(self, state: State) -> list[Engagement]:
        return []

    def attempts(self, state: State, entries: Sequence[Entry]) -> Iterable[Attempt]:
        """What these standing events show to have been tried, though none of them says so."""
        return ()

    def is_airborne(self, state: State, flight: Flight) -> bool:
        """Whether it is in the fight, or has left it and has yet to get home."""
        return flight.flying

    def way_home(self, state: State, flight: Flight) -> WayHome | None:
        """The way that it has to fly home in legs, or has flown, if any."""
        return None

    def options(self, state: State) -> list[Option]:
        """The moves that the moment calls for in the sortie under way, and the ways onward."""
        return []

    def spare_options(self, state: State, flight: Flight, *, for_gm: bool) -> Iterable[Option]:
        """A flight's other legal moves, each of the kind "spare".

        Unless they are `for_gm`, odds that rest on the enemy's figures need not be worked out.
        """
        return ()

    def calls(self, state: State) -> Iterable[Call]:
        """Who has something to decide in the sortie under way. By default, only the GM has.

        It may rest on no side's secrets while `players_are_rivals`.
        """
        return [Call(None, "the next move")]

    def by_standing_orders(self, state: State) -> Command | None:
        """What `auto` does next. A run of these always comes to None."""
        raise Refused(f"The {self.name} rules have no standing orders.")


class RollsOfEveryGame(Sequence[Purpose]):
    """The `purposes` of a command that leaves some of its rolls to the game in play."""

    def __init__(self, rolls: Callable[[Game], Sequence[Purpose]]) -> None:
        self._rolls = cache(rolls)

    def __iter__(self) -> Iterator[Purpose]:
        return iter(dict.fromkeys(each for game in GAMES.values() for each in self._rolls(game)))

    def __getitem__(self, index: Any) -> Any:
        return [*iter(self)][index]

    def __len__(self) -> int:
        return sum(1 for _ in self)


def default_game() -> Game:
    """The first that is listed. It is meant wherever no game is named."""
    return next(iter(GAMES.values()))


def game_called(name: str) -> Game:
    if name not in GAMES:
        raise Refused(f"There is no game system {name!r}: choose {listed(GAMES, 'or')}.")
    return GAMES[name]


def game_in_play(state: State) -> Game | None:
    sortie = current_sortie(state)
    return game_called(sortie.system) if sortie else None
