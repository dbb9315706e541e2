"""An aerospace craft: its ECM, and whether a shot has damaged it, here or on paper."""

from typing import ClassVar

from tracker.core.command import Command, Events
from tracker.core.dice.rolling import Dice
from tracker.core.errors import NothingToDo, Refused
from tracker.core.event import AircraftId, Category
from tracker.core.limits import Name, Note
from tracker.core.names import name_of
from tracker.core.phrasing import because
from tracker.core.state import State, Subject
from tracker.gamelib.events import AircraftEvent
from tracker.gamelib.miniatures.flights import in_the_workshop
from tracker.games.dirtside.rules import rulebook
from tracker.games.dirtside.rules.rulebook import ECM_DIE, Ecm
from tracker.squadron.aircraft.roster import NewAircraft
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.sorties.paper.game_rules import Harm, Harming, PaperRules


class CraftState(Subject):
    """A craft's ECM and damage.

    Its id is the aircraft's. `damaged` is the event that damaged it.
    """

    kind = "dirtside-craft"

    ecm: Ecm
    damaged: int | None = None


class EcmFitted(AircraftEvent, frozen=True):
    category = "roster"

    ecm: Ecm
    reason: str | None

    def fold(self, state: State) -> None:
        before = state.find(CraftState, self.aircraft)
        state.add(CraftState(self.aircraft, self.ecm, before.damaged if before else None))

    def words(self, state: State) -> str:
        ecm = f"{'no' if self.ecm == 'none' else self.ecm} ECM (d{ECM_DIE[self.ecm]})"
        return f"{name_of(state, self.aircraft)} has {ecm}{because(self.reason)}"


class CraftConditionSet(AircraftEvent, frozen=True):
    category: ClassVar[Category] = "damage"

    damaged: bool
    reason: str | None
    cause: int | None

    def fold(self, state: State) -> None:
        state.get(CraftState, self.aircraft).damaged = state.seq if self.damaged else None

    def words(self, state: State) -> str:
        condition = "damaged" if self.damaged else "sound again"
        return f"{name_of(state, self.aircraft)} is {condition}{because(self.reason)}"


class CraftRepaired(CraftConditionSet, frozen=True):
    category = "repair"


class AddCraft(NewAircraft, frozen=True):
    verb = "dirtside add"
    noun = "new aircraft"
    conduct = "ground"

    type: Name = "aerospace craft"
    ecm: Ecm = "none"

    def decide(self, state: State, dice: Dice) -> Events:
        yield self.delivered(state, rulebook.NAME, self.type)
        yield EcmFitted(state.seq, self.ecm, None)


class RepairCraft(Command, frozen=True):
    verb = "dirtside repair"
    line = None
    noun = "repair"

    aircraft: AircraftId
    reason: Note | None = None

    def decide(self, state: State, dice: Dice) -> Events:
        if not state.get(CraftState, self.aircraft).damaged:
            raise NothingToDo(f"{name_of(state, self.aircraft)} has nothing to repair.")
        yield from in_the_workshop(state, self.aircraft, self.reason)
        yield CraftRepaired(self.aircraft, False, self.reason, None)


class DirtsideOnPaper(PaperRules):
    kinds = {"damage": r"(battle )?damaged?|yes"}
    points = "damage"

    def suffer(self, state: State, aircraft: Aircraft, harm: Harm, reason: str | None) -> Harming:
        if harm.kind != "damage" or harm.engine or harm.amount not in (None, 1):
            raise Refused("A Dirtside craft is damaged or it is not: write only damaged.")
        if state.get(CraftState, aircraft.id).damaged:
            return []
        yield CraftConditionSet(aircraft.id, True, reason, None)
        return [RepairCraft(aircraft.id)]
