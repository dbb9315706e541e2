"""Dropping troops from the air or from orbit."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Meta

from tracker.core.ask import Ask, Reason
from tracker.core.command import Command, Events, unless_overridden
from tracker.core.dice.notation import Notation
from tracker.core.dice.roll import GM
from tracker.core.dice.rolling import Dice
from tracker.core.errors import Refused
from tracker.core.event import Event
from tracker.core.limits import Name
from tracker.core.remedy import Advice
from tracker.core.state import State
from tracker.gamelib.miniatures.ground import camp_of, check_room_for
from tracker.games.dirtside.rules import rulebook
from tracker.games.dirtside.rules.battle import (
    NEXT_TURN,
    TroopsId,
    craft_counts,
    the_battle,
    this_turn,
)
from tracker.games.dirtside.rules.rulebook import QUALITY_DIE, Quality, threat_level
from tracker.games.dirtside.rules.turns import in_a_turn
from tracker.games.dirtside.rules.units import (
    DropAttempted,
    TroopsEmbarked,
    TroopsLanded,
    troops_numbered,
)


class EmbarkTroops(Command, frozen=True):
    """Add troops who wait to be dropped.

    Their transport's crew is of the same quality, and is not counted among the craft.
    """

    verb = "dirtside troops"
    title = "Embark troops"
    noun = "embarking"
    button = "Embark"
    shown_on = ("board",)
    conduct = "play"

    name: Name
    side: Annotated[Name, Ask("Whose troops they are.", flag="--side")]
    quality: Annotated[Quality, Ask("How good they are.")] = "blue"
    leadership: Annotated[int, Meta(ge=1, le=3), Ask("1 is the best and 3 the worst.")] = 2

    def decide(self, state: State, dice: Dice) -> Events:
        check_room_for(self.name, the_battle(state).units)
        camp = camp_of(state, self.side)
        yield TroopsEmbarked(self.name, self.side, camp, self.quality, self.leadership)

    def result(self, state: State, events: Sequence[Event]) -> dict[str, Any]:
        return {"id": the_battle(state).troops[-1].id, "name": self.name}


class DropTroops(Command, frozen=True):
    """Drop troops. A contested sky takes a reaction roll.

    The roll is gm.reaction. With --json the result has dropped and threat.
    """

    verb = "dirtside drop"
    noun = "drop"
    conduct = "play"
    purposes = (rulebook.REACTION,)

    troops: TroopsId
    orbital: Annotated[bool, Ask("From orbit: no roll, and no interception.")] = False
    reason: Reason = None

    def decide(self, state: State, dice: Dice) -> Events:
        troops = troops_numbered(state, self.troops)
        if troops.position != "aboard":
            raise Refused(f"{troops.name} are {troops.position}: choose troops still aboard.")
        yield from in_a_turn(state)
        if troops.balked == this_turn(state):
            bar = Advice(f"{troops.name} would not jump", NEXT_TURN)
            yield from unless_overridden(bar, self.reason)
        if self.orbital:
            yield TroopsLanded(troops.id, troops.name, orbital=True)
            return
        own, enemy = craft_counts(state, troops.camp)
        threat = threat_level(own, enemy)
        beat, jumped, cause = None, True, None
        if threat is not None:
            roll = dice.roll(GM, rulebook.REACTION, dice=Notation(1, QUALITY_DIE[troops.quality]))
            beat = troops.leadership + threat
            jumped, cause = roll.result > beat, roll.seq
        yield DropAttempted(troops.id, troops.name, own, enemy, threat, beat, jumped, cause)

    def result(self, state: State, events: Sequence[Event]) -> dict[str, Any]:
        attempt = next((each for each in events if isinstance(each, DropAttempted)), None)
        return {"dropped": not attempt or attempt.jumped, "threat": attempt and attempt.threat}
