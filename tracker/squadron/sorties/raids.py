"""Whether a raid got through (H)."""

from collections.abc import Collection, Mapping
from typing import Annotated, Any

from msgspec.structs import replace

from tracker.core.ask import Ask, Grounds, in_words
from tracker.core.command import Command, Events
from tracker.core.dice.rolling import Dice
from tracker.core.errors import NothingToDo, Refused
from tracker.core.limits import Name
from tracker.core.names import plain
from tracker.core.phrasing import listed
from tracker.core.remedy import Give
from tracker.core.state import State
from tracker.squadron.aircraft.condition import is_bomber, is_down_to
from tracker.squadron.calendar.backdrop import with_consequences
from tracker.squadron.calendar.house_rules import house_rules
from tracker.squadron.game import game_called
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.raid import RaidJudged, Raids, raids_in
from tracker.squadron.model.sortie import Flight, Sortie, SortieId, sortie_or_latest


class JudgeRaid(Command, frozen=True):
    """Overrule the verdict that `sortie end` gave on a raid."""

    verb = "raid"
    line = "raid judge"
    title = "Judge the raid"
    noun = "verdict on the raid"
    button = "Judge"
    conduct = "play"

    sortie: Annotated[SortieId, Ask(flag="--sortie")]
    got_through: Annotated[
        bool, in_words({"got-through": True, "beaten-off": False}), Ask(label="It got through")
    ]
    reason: Grounds
    side: Annotated[Name | None, Ask("Whose raid, if both camps sent bombers.")] = None

    @classmethod
    def prefilled(cls, state: State, settled: Mapping[str, Any]) -> Mapping[str, Any]:
        sortie = settled.get("sortie") or sortie_or_latest(state).id
        meant = _raids_of(raids_in(state, sortie), settled.get("side"))
        return {"got_through": meant[0].got_through, "side": meant[0].side} if meant else {}

    def decide(self, state: State, dice: Dice) -> Events:
        number, raids = state.get(Sortie, self.sortie).number, raids_in(state, self.sortie)
        if not raids:
            raise Refused(
                f"Sortie {number} has no raid to judge: choose one that had bombers and has ended."
            )
        meant = _raids_of(raids, self.side)
        if len(meant) != 1:
            sides = listed((raid.side for raid in raids), "or")
            raise Refused(
                f"Say whose raid in sortie {number} it is", Give("side", words=f"give {{}} {sides}")
            )
        if meant[0].got_through == self.got_through:
            raise NothingToDo("That is the verdict already.")
        ruling = replace(meant[0], got_through=self.got_through, reason=self.reason)
        yield from with_consequences(state, [self.sortie], iter([ruling]))


def _raids_of(raids: list[RaidJudged], side: str | None) -> list[RaidJudged]:
    return [raid for raid in raids if plain(side or raid.side) == plain(raid.side)]


def check_bombers(state: State, sortie: Sortie, named: Collection[int]) -> None:
    for aircraft in (state.get(Aircraft, id) for id in named):
        if not (sortie.flight_of(aircraft.id) and is_bomber(state, aircraft)):
            raise Refused(f"{aircraft.name} is not a bomber on this sortie: leave it out.")


def judge_raids(state: State, sortie: Sortie, turned_back: Collection[int]) -> Events:
    """Unless its system plays the bombing out, a bomber bombs if not downed or badly damaged."""
    house = house_rules(state)

    def got_to_bomb(flight: Flight) -> bool:
        aircraft = state.get(Aircraft, flight.aircraft)
        played = has_bombed(state, sortie, flight)
        shot_down = flight.status == "downed" and not flight.came_down_on
        stopped = shot_down or is_down_to(state, aircraft, house.turn_back_at)
        return aircraft.id not in turned_back and (not stopped if played is None else played)

    for camp in dict.fromkeys(flight.camp for flight in sortie.flights):
        if bombers := [flight for flight in _bombers(state, sortie) if flight.camp == camp]:
            bombed = list(filter(got_to_bomb, bombers))
            through = _are_enough(state, len(bombed), len(bombers))
            yield _raid(sortie, bombers[0], bombers, bombed, got_through=through)


def has_bombed(state: State, sortie: Sortie, flight: Flight) -> bool | None:
    """Whether a bomber has bombed, or None while only the end of the sortie will tell."""
    raids = state.get(Raids, sortie.id)
    if flight.aircraft in raids.ruled:
        return raids.ruled[flight.aircraft]
    if sortie.ended:
        return any(flight.aircraft in raid.bombed for raid in raids.by_side.values())
    return game_called(sortie.system).has_bombed(state, flight)


def judge_raids_again(state: State, sortie: Sortie) -> Events:
    """After a correction. A verdict, which may be the GM's, changes only if the count turns it."""
    for raid in raids_in(state, sortie.id):
        bombers = [flight for flight in sortie.flights if flight.aircraft in raid.bombers]
        bombed = [flight for flight in bombers if has_bombed(state, sortie, flight)]
        was, now = (_are_enough(state, len(each), len(bombers)) for each in (raid.bombed, bombed))
        turned = was != now or bool(raid.bombed and not bombed)
        again = replace(raid, **_parts(bombers, bombed))
        if turned and now != raid.got_through:
            again = replace(again, got_through=now, reason=None)
        if again != raid:
            yield again


def _are_enough(state: State, bombed: int, bombers: int) -> bool:
    return 100 * bombed >= house_rules(state).raid_share * bombers


def raid_on_paper(
    state: State, sortie: Sortie, side: str | None, *, got_through: bool
) -> RaidJudged:
    """If it got through, every bomber that stayed up has bombed. The sortie need list none."""
    bombers = _bombers(state, sortie)
    meant = [f for f in sortie.flights if plain(f.side) == plain(side)] if side else bombers
    if len({flight.camp for flight in meant}) != 1:
        sides = listed(dict.fromkeys(flight.side for flight in sortie.flights), "or")
        raise Refused(f"Say whose raid it was, or whom it flew with: {sides}.")
    bombers = [flight for flight in bombers if flight.camp == meant[0].camp]
    bombed = [flight for flight in bombers if got_through and flight.status != "downed"]
    return _raid(sortie, (bombers or meant)[0], bombers, bombed, got_through=got_through)


def _bombers(state: State, sortie: Sortie) -> list[Flight]:
    return [f for f in sortie.flights if is_bomber(state, state.get(Aircraft, f.aircraft))]


def _raid(
    sortie: Sortie, first: Flight, bombers: list[Flight], bombed: list[Flight], *, got_through: bool
) -> RaidJudged:
    """The raid is of the `first` flight's side, and the rest of its camp are the escort."""
    escorts = [f for f in sortie.flights if f.camp == first.camp and f not in bombers]
    return RaidJudged(
        sortie=sortie.id,
        side=first.side,
        target=sortie.briefing.target or sortie.briefing.place,
        got_through=got_through,
        **_parts(bombers, bombed),
        escorts=tuple(flight.aircraft for flight in escorts),
        reason=None,
    )


def _parts(bombers: list[Flight], bombed: list[Flight]) -> dict[str, Any]:
    """The fields of a `RaidJudged` that say what each bomber did."""
    failed = [flight for flight in bombers if flight not in bombed]
    return {
        "bombed": tuple(flight.aircraft for flight in bombed),
        "turned_back": tuple(flight.aircraft for flight in failed if flight.status != "downed"),
        "downed": tuple(flight.aircraft for flight in failed if flight.status == "downed"),
    }
