"""Ground targets and anti-aircraft units, and placing them on the table."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Meta

from tracker.core.ask import Ask, Spelling
from tracker.core.command import Command, Events
from tracker.core.dice.rolling import Dice
from tracker.core.errors import Refused
from tracker.core.event import Event
from tracker.core.limits import Name
from tracker.core.state import State
from tracker.gamelib.miniatures.ground import camp_of, check_room_for
from tracker.gamelib.miniatures.handfuls import NO_DICE, parse_die, parse_handful, written
from tracker.games.fire_and_dice.rules.cards import Sides
from tracker.games.fire_and_dice.rules.raid import Altitude, Emplacement, emplacement, the_raid
from tracker.squadron.model.sortie import Camp


class GroundUnitPlaced(Event, frozen=True):
    category = "action"
    public = True

    name: str
    side: str
    camp: Camp
    duck: int
    strength: int
    weapons: str
    reach: Altitude

    def fold(self, state: State) -> None:
        figures = (self.duck, self.strength, self.weapons, self.reach)
        unit = Emplacement(state.seq, self.name, self.side, self.camp, *figures)
        the_raid(state).units.append(unit)

    def words(self, state: State) -> str:
        guns = f", anti-aircraft {self.weapons} up to {self.reach} altitude"
        return (
            f"{self.name} ({self.side}) is on the table: Duck & Cover d{self.duck},"
            f" strength {self.strength}{'' if self.weapons == NO_DICE else guns}"
        )


_ONE_DIE = Spelling(
    read=lambda state, text: parse_die(text), write=lambda state, sides: f"d{sides}", as_text=True
)


class PlaceUnit(Command, frozen=True):
    """Place a ground target or an anti-aircraft unit."""

    verb = "fire-and-dice unit"
    title = "Place a ground unit"
    noun = "new ground unit"
    button = "Place"
    shown_on = ("board",)
    conduct = "play"

    name: Name
    side: Annotated[Name, Ask("Whose unit it is.", flag="--side")]
    duck: Annotated[
        Sides,
        _ONE_DIE,
        Ask("Its Duck & Cover.", label="Duck & Cover die, by its sides", metavar="DIE"),
    ] = 6
    strength: Annotated[
        int,
        Meta(ge=1, le=1000),
        Ask("The damage that destroys it.", label="Damage that destroys it"),
    ] = 3
    weapons: Annotated[
        Name,
        Ask(
            "Its anti-aircraft dice, like 2d8.",
            label="Anti-aircraft dice, like 2d6",
            metavar="DICE",
        ),
    ] = NO_DICE
    reach: Annotated[
        Altitude,
        Ask("How high those guns reach.", label="Highest altitude it reaches"),
    ] = "low"

    def decide(self, state: State, dice: Dice) -> Events:
        check_room_for(self.name, the_raid(state).units)
        camp, weapons = camp_of(state, self.side), written(parse_handful(self.weapons))
        yield GroundUnitPlaced(
            name=self.name,
            side=self.side,
            camp=camp,
            duck=self.duck,
            strength=self.strength,
            weapons=weapons,
            reach=self.reach,
        )

    def result(self, state: State, events: Sequence[Event]) -> dict[str, Any]:
        return {"id": the_raid(state).units[-1].id, "name": self.name}


def standing_unit(state: State, id: int) -> Emplacement:
    unit = emplacement(state, id)
    if unit.destroyed:
        raise Refused(f"{unit.name} is destroyed: choose another unit.")
    return unit
