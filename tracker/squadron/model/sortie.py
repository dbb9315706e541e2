"""A sortie: its briefing, who flew in it, and what became of each flight."""

import sys
from bisect import bisect
from collections.abc import Sequence
from typing import Annotated, Literal, cast

from msgspec import Meta, Struct

from tracker.core.ask import Ask, Spelling
from tracker.core.campaign_info import CampaignInfo
from tracker.core.command import END_SORTIE, Run
from tracker.core.errors import Refused
from tracker.core.limits import Name, OptionalName, TimeOfDay
from tracker.core.names import name_of
from tracker.core.phrasing import counted
from tracker.core.remedy import Draft
from tracker.core.state import Implicit, State, Subject
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.pilot import Pilot

# The home camp is the side of the first flight and its allies. All others are the enemy.
Camp = Literal["home", "enemy"]
Ground = Camp | Literal["sea"]
FlightStatus = Literal["flying", "left", "downed", "landed"]
Miles = Annotated[int, Meta(ge=0, le=3_000)]
Visibility = Annotated[int, Meta(ge=-10, le=0)]
RECENT = 5


def opposing(camp: Camp) -> Camp:
    return "enemy" if camp == "home" else "home"


def ground_words(ground: Ground) -> str:
    return {"home": "home ground", "enemy": "enemy ground", "sea": "the sea"}[ground]


class Briefing(Struct, frozen=True, forbid_unknown_fields=True):
    """What cannot be recovered later. `height` is in feet.

    `visibility` is the penalty to spot. Without one, a sortie takes the weather's own.

    `distance` is the miles from the fight to the home camp's base, and `enemy_distance` to the
    other's. Of the way from hostile ground, `sea` miles are over water. None means the usual.

    Any bombers are `run_in` rounds from their target, whose `flak` is from 0 (none) to 3.
    """

    name: Name
    duty: Annotated[Name, Ask("What it is for.")] = "Patrol"
    place: Annotated[Name, Ask("Where it is fought.")] = "The patrol line"
    over: Annotated[Literal["home", "enemy", "sea"], Ask("What lies below.")] = "home"
    height: Annotated[
        int, Meta(ge=50, le=100_000), Ask("The height of the fight.", metavar="FEET")
    ] = 15_000
    weather: Annotated[Name, Ask("Such as clear, haze, cloud, rain, fog or night.")] = "clear"
    visibility: Annotated[
        Visibility | None, Ask("The penalty to spot. Default: by the weather.")
    ] = None
    time: Annotated[TimeOfDay, Ask("The time of take-off.")] = "12:00"
    radar: Annotated[
        tuple[Name, ...], Ask("A side that ground radar directs.", metavar="SIDE")
    ] = ()
    allies: tuple[Name, ...] = ()
    target: Annotated[OptionalName, Ask("What any bombers are making for. Default: the place.")] = (
        ""
    )
    distance: Annotated[
        Miles | None, Ask("From the fight to base. Default: 30.", metavar="MILES")
    ] = None
    enemy_distance: Annotated[
        Miles | None, Ask("To theirs. Default: the same.", metavar="MILES")
    ] = None
    sea: Annotated[
        Miles | None, Ask("Water on the way from hostile ground. Default: half.", metavar="MILES")
    ] = None
    flak: Annotated[
        int, Meta(ge=0, le=3), Ask("Over the target: none to intense.", metavar="0-3")
    ] = 0
    run_in: Annotated[
        int, Meta(ge=1, le=20), Ask("From the fight to the target.", metavar="ROUNDS")
    ] = 4

    @property
    def penalty(self) -> int:
        """To spot, in a sortie that has begun."""
        return self.visibility or 0


class Flight(Struct, array_like=True):
    """One aircraft's part in a sortie. The first of its crew flies it.

    `lost_to` is the cause of its loss, if a game has traced it. `came_down_on` is set for a loss
    on the way home, and `ditched` if it was put down whole on the sea. `player` is who flew it at
    the table, as her own pilot or as a stand-in. On paper, its fall may be known only
    `by_claim`.
    """

    aircraft: int
    crew: tuple[int, ...]
    side: str
    camp: Camp
    joined_round: int = 0
    status: FlightStatus = "flying"
    out_round: int | None = None
    out_how: str = ""
    out_event: int | None = None
    returned: int = 0
    minutes: int = 0
    unconscious: list[int] = []
    bailed_out: list[int] = []
    lost_to: str = ""
    came_down_on: Ground | None = None
    ditched: bool = False
    player: str = ""
    by_claim: bool = False

    @property
    def pilot(self) -> int:
        return self.crew[0]

    @property
    def flying(self) -> bool:
        return self.status == "flying"

    def out_when(self, round_name: str) -> str:
        """Such as " in round 3", to follow "Left" or "Down". It is empty if nobody knows."""
        if self.came_down_on:
            return " on the way home"
        return f" in {round_name} {self.out_round}" if self.out_round else ""


class Sortie(Subject, array_like=True):
    """One mission and the flights of both sides. Its events run from `id` to `ended`."""

    kind = "sortie"

    number: int
    system: str
    date: str
    briefing: Briefing
    flights: list[Flight] = []
    claims: list[int] = []
    rounds: int = 0
    minutes: int = 0
    ended: int | None = None
    # Whether it was played on paper and recorded afterwards, so that it is all testimony.
    recorded: bool = False

    @property
    def members(self) -> list[int]:
        """Every aircraft that flew, and everyone aboard."""
        return [id for flight in self.flights for id in (flight.aircraft, *flight.crew)]

    def flight_of(self, member: int) -> Flight | None:
        """The flight of an aircraft, or of anyone in its crew."""
        for flight in self.flights:
            if member == flight.aircraft or member in flight.crew:
                return flight
        return None


class SortieNumber(Subject):
    """Finds a sortie by its number. Its id is a sortie's number."""

    kind = "sortie-number"

    sortie: int


class RecentSorties(Implicit):
    """The ids of the last few sorties to be entered, oldest first."""

    kind = "recent-sorties"

    ids: list[int] = []


class Numbering(Implicit):
    """How sorties are numbered.

    `skipped` has the first and last of each run of numbers that no sortie has. The next sortie's
    number is at least `next`.
    """

    kind = "numbering"

    skipped: list[tuple[int, int]] = []
    next: int = 0


class Flown(Subject):
    """A take-off, linked to the one before it of the aircraft and of each of its crew."""

    kind = "flown"

    sortie: int
    earlier: dict[int, int | None]


def sorties_flown(state: State, member: Pilot | Aircraft) -> list[tuple[Sortie, Flight]]:
    """By date, since a paper sortie may be recorded long afterwards."""
    found, link = [], member.last_flown
    while link is not None:
        flown = state.get(Flown, link)
        sortie = state.get(Sortie, flown.sortie)
        if flight := sortie.flight_of(member.id):
            found.append((sortie, flight))
        link = flown.earlier[member.id]
    return sorted(found, key=lambda each: (each[0].date, each[0].id))


def sortie_numbers(state: State) -> Sequence[int]:
    """Every sortie's number, in order. They may start from any number, and may skip some."""
    latest, skipped = state.get(CampaignInfo).sorties, state.get(Numbering).skipped
    firsts = [1, *(last + 1 for _, last in skipped)]
    ends = [*(first for first, _ in skipped), latest + 1]
    runs = list(filter(None, map(range, firsts, ends)))
    return runs[0] if len(runs) == 1 else [number for run in runs for number in run]


def current_sortie(state: State) -> Sortie | None:
    id = state.get(CampaignInfo).sortie
    return None if id is None else state.get(Sortie, id)


def last_sortie(state: State) -> Sortie | None:
    """The latest to be entered, whether or not it is over."""
    recent = state.get(RecentSorties).ids
    return state.get(Sortie, recent[-1]) if recent else None


def current_flight(state: State, member: int) -> Flight | None:
    """The flight of a pilot or an aircraft in the sortie under way, if there is one."""
    sortie = current_sortie(state)
    return sortie.flight_of(member) if sortie else None


def check_between_sorties(state: State) -> None:
    if sortie := current_sortie(state):
        raise Refused(f"Sortie {sortie.number} is still under way", END_SORTIE)


def sortie_under_way(state: State, system: str | None = None) -> Sortie:
    sortie = current_sortie(state)
    if sortie is None:
        raise Refused("No sortie is under way", Run("begin one", Draft("sortie start")))
    if system and sortie.system != system:
        raise Refused(f"This sortie is flown by the {sortie.system} rules, not the {system} rules.")
    return sortie


def numbered_sortie(state: State, number: int) -> Sortie:
    found = state.find(SortieNumber, number)
    if found is None:
        numbers = sortie_numbers(state)
        flown = counted(len(numbers), "sortie")
        if numbers and numbers[-1] != len(numbers):
            flown += f", from number {numbers[0]} to {numbers[-1]}"
        raise Refused(f"There is no sortie {number}: the campaign has {flown}.")
    return state.get(Sortie, found.sortie)


def sortie_begun_by(state: State, seq: int) -> Sortie | None:
    """The last sortie to have begun by an event, whether or not it was over by then."""
    numbers = sortie_numbers(state)
    begun = bisect(numbers, seq, key=lambda number: state.get(SortieNumber, number).sortie)
    return numbered_sortie(state, numbers[begun - 1]) if begun else None


def sortie_at(state: State, seq: int) -> Sortie | None:
    """The sortie during which an event came about, if any."""
    latest = sortie_begun_by(state, seq)
    return latest if latest and seq <= (latest.ended or seq) else None


def sortie_or_latest(state: State, number: int | None = None) -> Sortie:
    latest = state.get(CampaignInfo).sorties or 1
    return numbered_sortie(state, latest if number is None else number)


# A sortie's id, which is typed as its number. A line that names none means the latest.
SortieId = Annotated[
    int,
    Spelling(
        read=lambda state, number: numbered_sortie(state, number).id,
        write=lambda state, id: state.get(Sortie, id).number,
        usual=lambda state: sortie_or_latest(state).id,
    ),
    Ask("Which sortie. Default: the latest.", metavar="N"),
]


def flight_of(state: State, member: int) -> Flight:
    flight = sortie_under_way(state).flight_of(member)
    if flight is None:
        raise Refused(
            f"{name_of(state, member)} is not on this sortie",
            Run("add a flight", Draft("sortie join")),
        )
    return flight


def flight_in_the_air(state: State, member: int) -> Flight:
    flight = flight_of(state, member)
    if not flight.flying:
        raise Refused(f"{name_of(state, member)} is out of the fight: {flight.out_how}.")
    return flight


def usual_time_aloft(minutes: int, *, landed: bool) -> int:
    """H: the fight comes halfway through a sortie of so many minutes."""
    return minutes if landed else minutes // 2


def rewrite_fate(state: State, sortie: Sortie, flight: Flight, status: str, how: str) -> None:
    """For folds: a flight is now held to have another status. Its crew's losses follow."""
    for member in flight.crew:
        record = state.get(Pilot, member).record
        record.losses = max(record.losses + (status == "downed") - (flight.status == "downed"), 0)
    # A default is left out of the stored row only if it is the very same string.
    flight.status = cast(FlightStatus, sys.intern(status))
    if status != "downed":
        flight.bailed_out = []
    if status in ("left", "downed"):
        flight.out_how, flight.out_event, flight.out_round = how, state.seq, sortie.rounds
    else:
        flight.out_how, flight.out_event, flight.out_round = "", None, None
