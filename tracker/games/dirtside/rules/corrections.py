"""The GM's word on a craft or a ground unit, with a reason."""

from typing import cast, get_args

from tracker.core.command import Command, Events
from tracker.core.dice.rolling import Dice
from tracker.core.errors import Refused
from tracker.core.event import AircraftId
from tracker.core.limits import Note
from tracker.core.names import surname_of
from tracker.core.phrasing import listed
from tracker.core.remedy import Omit
from tracker.core.state import State
from tracker.gamelib.events import PilotEvent
from tracker.gamelib.miniatures.ground import UnitEvent
from tracker.games.dirtside.rules.battle import (
    COVER_WORDS,
    Battery,
    BatteryPosition,
    Cover,
    TroopsPosition,
    UnitId,
    spent_on,
    the_battle,
)
from tracker.games.dirtside.rules.craft import CraftConditionSet, CraftState, EcmFitted
from tracker.games.dirtside.rules.rulebook import NAME, Ecm
from tracker.games.dirtside.rules.turns import ActivationSpent, craft_of, in_a_turn
from tracker.games.dirtside.rules.units import ground_unit
from tracker.squadron.corrections.fields import (
    YES_OR_NO,
    CorrectableField,
    Locator,
    Value,
    Why,
    yes_or_no,
)

Position = TroopsPosition | BatteryPosition


class ActivationRestored(PilotEvent, frozen=True):
    reason: str

    category = "action"
    public = True

    def fold(self, state: State) -> None:
        the_battle(state).activations.pop(self.pilot, None)

    def words(self, state: State) -> str:
        return f"{surname_of(state, self.pilot)} has the activation back ({self.reason})"


class UnitRepositioned(UnitEvent, frozen=True):
    category = "action"

    position: Position
    cover: Cover | None
    reason: str

    def fold(self, state: State) -> None:
        unit = ground_unit(state, self.unit)
        if isinstance(unit, Battery):
            unit.position = cast(BatteryPosition, self.position)
            unit.cover = self.cover or unit.cover
        else:
            unit.position, unit.orbital = cast(TroopsPosition, self.position), False

    def words(self, state: State) -> str:
        cover = f", {COVER_WORDS[self.cover]}" if self.cover else ""
        return f"By the GM's word, {self.name}: {self.position}{cover} ({self.reason})"


def _set_ecm(craft: CraftState, ecm: Ecm, reason: str) -> Events:
    if ecm != craft.ecm:
        yield EcmFitted(craft.id, ecm, reason)


def _set_damaged(craft: CraftState, damaged: bool, reason: str, cause: int | None) -> Events:
    if damaged != bool(craft.damaged):
        yield CraftConditionSet(craft.id, damaged, reason, cause)


def _set_activated(state: State, pilot: int, activated: bool, reason: str) -> Events:
    if activated and not spent_on(state, pilot):
        yield from in_a_turn(state)
        yield ActivationSpent(pilot, "mission", f"the GM's word ({reason})")
    elif not activated and spent_on(state, pilot):
        yield ActivationRestored(pilot, reason)


class CorrectCraft(Command, frozen=True):
    """Set several figures of a craft at once, by the same steps that `correct` takes."""

    verb = "dirtside correct craft"
    title = "Correct a craft"
    line = "dirtside correct"
    noun = "correction of a craft"
    conduct = "correction"

    aircraft: AircraftId
    reason: Note
    ecm: Ecm | None = None
    damaged: bool | None = None
    activated: bool | None = None

    def decide(self, state: State, dice: Dice) -> Events:
        craft = state.get(CraftState, self.aircraft)
        if self.damaged is not None:
            yield from _set_damaged(craft, self.damaged, self.reason, None)
        if self.ecm:
            yield from _set_ecm(craft, self.ecm, self.reason)
        if self.activated is not None:
            pilot = craft_of(state, craft.id).pilot
            yield from _set_activated(state, pilot, self.activated, self.reason)


class CorrectUnit(Command, frozen=True):
    verb = "dirtside correct unit"
    line = "dirtside correct"
    title = "Correct a ground unit"
    noun = "correction of a ground unit"
    button = "Correct"
    shown_on = ("board",)
    conduct = "correction"

    unit: UnitId
    reason: Note
    position: Position | None = None
    cover: Cover | None = None

    def decide(self, state: State, dice: Dice) -> Events:
        unit = ground_unit(state, self.unit)
        before = unit.cover if isinstance(unit, Battery) else None
        positions = get_args(BatteryPosition if before else TroopsPosition)
        position = self.position or unit.position
        if position not in positions:
            raise Refused(f"{unit.name} cannot be {position}: choose {listed(positions, 'or')}.")
        if self.cover and not before:
            raise Refused(
                f"Only artillery's cover is kept, and not that of {unit.name}", Omit("cover")
            )
        if (position, self.cover or before) != (unit.position, before):
            yield UnitRepositioned(unit.id, unit.name, position, self.cover or before, self.reason)


def _craft(spot: Locator) -> CraftState:
    return spot.state.get(CraftState, spot.id)


class _OfACraft(CorrectableField):
    of = "aircraft"
    system = NAME


class _Ecm(_OfACraft):
    def read(self, spot: Locator) -> Value:
        return _craft(spot).ecm

    def correct(self, spot: Locator, value: Value, why: Why) -> Events:
        return _set_ecm(_craft(spot), cast(Ecm, value), why.reason)


class _Damaged(_OfACraft):
    def read(self, spot: Locator) -> Value:
        return yes_or_no(_craft(spot).damaged)

    def correct(self, spot: Locator, value: Value, why: Why) -> Events:
        return _set_damaged(_craft(spot), value == "yes", why.reason, why.cause)


class _Activated(_OfACraft):
    scope = "flying"
    carries = "derived"

    def read(self, spot: Locator) -> Value:
        return yes_or_no(spent_on(spot.state, spot.flight.pilot))

    def correct(self, spot: Locator, value: Value, why: Why) -> Events:
        return _set_activated(spot.state, spot.flight.pilot, value == "yes", why.reason)


FIELDS = (
    _Ecm("ecm", get_args(Ecm)),
    _Damaged("damaged", YES_OR_NO),
    _Activated("activated", YES_OR_NO),
)
