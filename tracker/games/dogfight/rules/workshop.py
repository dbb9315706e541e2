"""Building, damaging, repairing and rearming an aircraft by the GM's word."""

from typing import Annotated, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from tracker.core.ask import Ask, Override
from tracker.core.command import Command, Events, unless_overridden
from tracker.core.dice.rolling import Dice
from tracker.core.errors import NothingToDo, Refused
from tracker.core.event import AircraftId
from tracker.core.limits import Note
from tracker.core.phrasing import listed, spaced
from tracker.core.remedy import Give, Omit
from tracker.core.revision import since
from tracker.core.state import State
from tracker.games.dogfight.rules import rulebook
from tracker.games.dogfight.rules.airframe import (
    AirframeBuilt,
    DefectKind,
    DefectRepaired,
    HitPointsSet,
    Rearmed,
)
from tracker.games.dogfight.rules.damage.components import given_defect, suffer
from tracker.games.dogfight.rules.damage.loss import hold_together
from tracker.games.dogfight.rules.damage.wounds import FATAL_MULTIPLE
from tracker.games.dogfight.rules.design import Count, Design
from tracker.games.dogfight.rules.plane import AircraftView, FlightView
from tracker.squadron.aircraft.hangar import check_in_service, repairs_wait
from tracker.squadron.aircraft.roster import NewAircraft
from tracker.squadron.model.aircraft import AircraftStatusChanged

Points = Annotated[int, Meta(ge=1, le=100_000)]
Repairable = DefectKind | Literal["hp", "all"]


class AddAircraft(NewAircraft, frozen=True):
    verb = "aircraft add"
    line = "aircraft add"
    noun = "new aircraft"
    conduct = "ground"

    design: Design

    def type_title(self) -> str:
        return self.design.title

    def decide(self, state: State, dice: Dice) -> Events:
        self.design.check()
        yield self.delivered(state, rulebook.NAME, self.design.title)
        yield AirframeBuilt(state.seq, self.design)


class Damage(Command, frozen=True):
    """Damage an aircraft by the GM's word, such as for flak."""

    verb = "damage"
    title = "Damage"
    noun = "damage"
    hint = "Harm from outside the dogfight, such as flak."
    shown_on = ("board", "aircraft")
    purposes = (rulebook.FUEL, rulebook.AIRFRAME, *rulebook.WOUND_ROLLS)

    aircraft: AircraftId
    what: DefectKind | Literal["hp"]
    reason: Note
    points: Annotated[Points | None, Ask("With hp: how many are lost.", label="Points, for hp")] = (
        None
    )
    engine: Annotated[
        Count | None,
        Ask(
            "With oil-leak: which engine. Default: the first sound one.",
            label="Engine, for an oil leak",
        ),
    ] = None

    def resolved(self, state: State) -> Self:
        if self.what != "oil-leak" or self.engine:
            return self
        return replace(self, engine=AircraftView(state, self.aircraft).first_sound_engine())

    def decide(self, state: State, dice: Dice) -> Events:
        machine = AircraftView(state, self.aircraft)
        check_in_service(machine.aircraft)
        if (self.what == "hp") != (self.points is not None):
            way_out = Give("points") if self.points is None else Omit("points")
            raise Refused("Points go with damage to hp, and with nothing else", way_out)
        _check_engine(state, self)
        if self.what == "hp":
            before = machine.airframe.hp
            yield HitPointsSet(machine.id, before, before - (self.points or 0), self.reason, None)
            if flight := machine.airborne:
                yield from hold_together(state, dice, FlightView(state, flight), before, state.seq)
            elif machine.airframe.hp <= -FATAL_MULTIPLE * machine.design.hp:
                yield AircraftStatusChanged(machine.id, "lost", self.reason, state.seq)
            return
        defect = given_defect(machine, self.what, self.reason, engine=self.engine)
        yield from suffer(dice, machine, defect)


@since(3, before=None)
def _check_engine(state: State, damage: Damage) -> None:
    if damage.engine and damage.what != "oil-leak":
        raise Refused("An engine goes with an oil leak, and with nothing else", Omit("engine"))


class Repair(Command, frozen=True):
    """Mend the oldest defect of a kind, or the one numbered `defect`, or HP, or everything."""

    verb = "repair"
    title = "Repair at once"
    noun = "repair"
    button = "Repair"
    shown_on = ("aircraft",)

    aircraft: AircraftId
    what: Repairable
    defect: Annotated[
        int | None, Ask("Which one. Default: the oldest.", metavar="SEQ", omitted=True)
    ] = None
    points: Annotated[
        Points | None, Ask("With hp: how many to restore. Default: all.", label="Points, for hp")
    ] = None
    reason: Note | None = None

    def decide(self, state: State, dice: Dice) -> Events:
        machine = AircraftView(state, self.aircraft)
        check_in_service(machine.aircraft)
        name, airframe, full = machine.aircraft.name, machine.airframe, machine.design.hp
        if machine.airborne:
            yield from unless_overridden(repairs_wait(name), self.reason)
        matching = [
            defect
            for defect in airframe.defects
            if self.what in ("all", defect.kind) and self.defect in (None, defect.id)
        ]
        defects = matching if self.what == "all" else matching[:1]
        patching = self.what in ("hp", "all") and airframe.hp < full
        if not defects and not patching:
            wrong = [
                *dict.fromkeys(d.kind for d in airframe.defects),
                *(["hp"] if airframe.hp < full else []),
            ]
            if self.what == "all" and not wrong:
                raise NothingToDo(f"{name} has nothing to repair.")
            needs = f"it needs {listed(wrong)}" if wrong else "it is undamaged"
            raise Refused(f"{name} has no such {spaced(self.what)} damage to repair: {needs}.")
        for defect in defects:
            yield DefectRepaired(machine.id, defect.id, defect.kind, None)
        if patching:
            hp = min(airframe.hp + self.points, full) if self.points else full
            yield HitPointsSet(machine.id, airframe.hp, hp, "repaired", None)


class Rearm(Command, frozen=True):
    """Rearm an aircraft that landed with --no-rearm."""

    verb = "rearm"
    title = "Rearm"
    noun = "rearming"
    shown_on = ("aircraft",)
    section = "The squadron"
    conduct = "ground"

    aircraft: AircraftId
    reason: Override = None

    def decide(self, state: State, dice: Dice) -> Events:
        machine = AircraftView(state, self.aircraft)
        check_in_service(machine.aircraft)
        if machine.airborne:
            yield from unless_overridden(f"{machine.aircraft.name} is in the air", self.reason)
        yield from rearm(machine)


def rearm(machine: AircraftView) -> Events:
    full = [battery.rounds for battery in machine.design.barrels]
    if machine.airframe.ammunition != full or machine.airframe.jammed:
        yield Rearmed(machine.id, tuple(full))
