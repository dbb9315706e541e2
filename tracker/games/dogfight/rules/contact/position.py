"""Before the fight: where the enemy is."""

from collections.abc import Sequence
from typing import Annotated, Any

from tracker.core.ask import Ask
from tracker.core.command import Command, Events, Run
from tracker.core.dice.notation import nearest_face
from tracker.core.dice.roll import GM
from tracker.core.dice.rolling import Dice
from tracker.core.errors import Refused
from tracker.core.event import Event
from tracker.core.remedy import Draft
from tracker.core.state import State
from tracker.games.dogfight.rules import rulebook
from tracker.games.dogfight.rules.fight import Altitude, Heading, live_pairings, the_fight
from tracker.squadron.model.sortie import sortie_under_way

ALTITUDES: tuple[Altitude, ...] = ("below", "below", "level", "level", "above", "above")
HEADINGS: tuple[Heading, ...] = ("away", "away", "away", "towards", "towards", "towards")


class EnemyPlaced(Event, frozen=True):
    """Where the enemy is, as the home `side` sees it."""

    category = "action"
    public = True

    side: str
    altitude: Altitude
    heading: Heading
    cause: int | None

    def fold(self, state: State) -> None:
        fight = the_fight(state)
        fight.altitude, fight.heading, fight.placed = self.altitude, self.heading, state.seq

    def words(self, state: State) -> str:
        height = "level with" if self.altitude == "level" else self.altitude
        heading = "coming towards them" if self.heading == "towards" else "moving away"
        return f"The enemy is {height} {self.side}, {heading}"


class Position(Command, frozen=True):
    """Roll the enemy's altitude and heading."""

    verb = "position"
    title = "Set the position"
    noun = "enemy's position"
    button = "Set"
    hint = "Whatever you leave open is rolled."
    shown_on = ("board",)
    conduct = "play"
    purposes = (rulebook.ALTITUDE, rulebook.HEADING)

    altitude: Annotated[Altitude | None, Ask("Set it, and not roll it.")] = None
    heading: Annotated[Heading | None, Ask("Set it, and not roll it.")] = None

    def decide(self, state: State, dice: Dice) -> Events:
        check_not_joined(state)
        altitude, heading, cause = self.altitude, self.heading, None
        if altitude is None:
            roll = dice.roll(GM, rulebook.ALTITUDE)
            altitude, cause = ALTITUDES[nearest_face(roll.result) - 1], roll.seq
        if heading is None:
            roll = dice.roll(GM, rulebook.HEADING)
            heading, cause = HEADINGS[nearest_face(roll.result) - 1], cause or roll.seq
        yield EnemyPlaced(sortie_under_way(state).flights[0].side, altitude, heading, cause)

    def result(self, state: State, events: Sequence[Event]) -> dict[str, Any]:
        fight = the_fight(state)
        return {"altitude": fight.altitude, "heading": fight.heading}


def check_not_joined(state: State) -> None:
    if live_pairings(state):
        raise Refused("The fight has already begun", Run("go on to the next round", Draft("round")))
