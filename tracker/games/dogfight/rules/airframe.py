"""The damage that stays with an aircraft from sortie to sortie, and its ammunition."""

from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from tracker.core.campaign_info import CampaignInfo
from tracker.core.event import Category, PilotId
from tracker.core.names import name_of
from tracker.core.phrasing import because, figure, signed
from tracker.core.state import State, Subject
from tracker.gamelib.events import AircraftEvent
from tracker.games.dogfight.rules.damage.component_table import COMPONENTS
from tracker.games.dogfight.rules.design import Design
from tracker.squadron.model.aircraft import (
    DamageMended,
    DefectRecord,
    HitPointsChanged,
    LastingDamage,
    note_defect,
    note_repair,
)
from tracker.squadron.model.amended import sortie_behind

# The log and the commands take only the table's kinds, which a type checker cannot read from it.
if TYPE_CHECKING:
    DefectKind = str
else:
    DefectKind = Literal[*COMPONENTS]
EngineState = Literal["running", "stalled", "burning"]


class DesignRecord(Subject):
    """An aircraft's undamaged figures. Its id is the aircraft's."""

    kind = "blueprint"

    design: Design
    drawn: int


class Defect(Struct, frozen=True, omit_defaults=True):
    """A broken component. `part` is the index of its gun or engine, and `cause` is the hit."""

    id: int
    kind: DefectKind
    date: str
    part: int | None = None
    sortie: int | None = None
    shooter: int | None = None
    cause: int | None = None
    reason: str | None = None


class Engine(Struct):
    state: EngineState = "running"
    oil_rounds: int | None = None


class Condition(Subject):
    """An aircraft's damage and the rounds left in each gun. Its id is the aircraft's."""

    kind = "airframe"

    hp: int
    engines: list[Engine]
    ammunition: list[int]
    defects: list[Defect] = []
    jammed: list[int] = []
    last_hit: int | None = None
    # The event that halved its speed, until its HP are all restored.
    slowed_by: int | None = None

    def having(self, kind: DefectKind) -> list[Defect]:
        return [defect for defect in self.defects if defect.kind == kind]


def engine_named(state: State, aircraft: int, engine: int) -> str:
    airframe = state.find(Condition, aircraft)
    number = f" {engine + 1}" if airframe and len(airframe.engines) > 1 else ""
    return f"{name_of(state, aircraft)}'s engine{number}"


class AirframeBuilt(AircraftEvent, frozen=True):
    category = "roster"

    design: Design

    def fold(self, state: State) -> None:
        design = self.design
        engines = [Engine() for _ in range(design.engines)]
        state.add(DesignRecord(self.aircraft, design, state.seq))
        state.add(Condition(self.aircraft, design.hp, engines, [b.rounds for b in design.barrels]))

    def words(self, state: State) -> str:
        design = self.design
        return (
            f"{name_of(state, self.aircraft)} has {design.hp} HP, DR {design.dr}, HT {design.ht},"
            f" Handling {signed(design.handling)}, {design.speed} mph and accel {design.accel}"
        )


class DefectSuffered(LastingDamage, frozen=True):
    kind: DefectKind
    part: int | None
    shooter: PilotId | None
    reason: str | None
    cause: int | None
    hit: int | None

    owned_by = "aircraft"
    category = "damage"
    grave = True

    def fold(self, state: State) -> None:
        airframe, info = state.get(Condition, self.aircraft), state.get(CampaignInfo)
        defect = Defect(
            id=state.seq,
            kind=self.kind,
            date=info.date,
            part=self.part,
            sortie=info.sortie,
            shooter=self.shooter,
            cause=self.hit,
            reason=self.reason,
        )
        airframe.defects.append(defect)
        record = DefectRecord(
            id=state.seq,
            aircraft=self.aircraft,
            what=self.kind,
            part=None if self.part is None else self.part + 1,
            date=defect.date,
            sortie=sortie_behind(state, self.aircraft, self.cause),
            shooter=self.shooter,
        )
        note_defect(state, record)
        if self.kind == "oil-leak" and self.part is not None:
            airframe.engines[self.part].oil_rounds = 0

    def words(self, state: State) -> str:
        return f"{self._holder(state)} has {COMPONENTS[self.kind].words}{because(self.reason)}"

    def enemy_words(self, state: State) -> str | None:
        trail = COMPONENTS[self.kind].trail
        return trail and f"{name_of(state, self.aircraft)} trails {trail}"

    def _holder(self, state: State) -> str:
        if self.kind == "oil-leak" and self.part is not None:
            return engine_named(state, self.aircraft, self.part)
        return name_of(state, self.aircraft)


class DefectAverted(AircraftEvent, frozen=True):
    category = "routine"
    wording = ("why",)

    kind: DefectKind
    why: str
    cause: int | None

    def words(self, state: State) -> str:
        return f"No more harm to {name_of(state, self.aircraft)}: {self.why}"


class DefectRepaired(DamageMended, frozen=True):
    owned_by = "aircraft"
    category = "repair"

    kind: DefectKind
    cause: int | None

    def fold(self, state: State) -> None:
        airframe = state.get(Condition, self.aircraft)
        for defect in airframe.having("oil-leak"):
            if defect.id == self.defect and defect.part is not None:
                airframe.engines[defect.part] = Engine()
        airframe.defects = [defect for defect in airframe.defects if defect.id != self.defect]
        note_repair(state, self.defect, self.cause)

    def words(self, state: State) -> str:
        name = name_of(state, self.aircraft)
        return f"{name} is repaired: {COMPONENTS[self.kind].words} from #{self.defect}"


class HitPointsSet(HitPointsChanged, frozen=True):
    """A repair, or harm that came from no burst."""

    owned_by = "aircraft"
    category = "damage"

    cause: int | None

    def fold(self, state: State) -> None:
        airframe = state.get(Condition, self.aircraft)
        airframe.hp = self.hp
        if self.hp < self.before:
            airframe.last_hit = state.seq
        if self.hp >= state.get(DesignRecord, self.aircraft).design.hp:
            airframe.slowed_by = None

    def words(self, state: State) -> str:
        change = f"from {figure(self.before)} to {figure(self.hp)} HP"
        return f"{name_of(state, self.aircraft)} goes {change}{because(self.reason)}"

    def categorise(self) -> Category:
        return "repair" if self.hp > self.before else "damage"


class AircraftSlowed(AircraftEvent, frozen=True):
    category = "damage"
    public = True
    grave = True

    cause: int

    def fold(self, state: State) -> None:
        state.get(Condition, self.aircraft).slowed_by = state.seq

    def words(self, state: State) -> str:
        return f"{name_of(state, self.aircraft)} loses half its speed"


class OilCounted(AircraftEvent, frozen=True):
    category = "routine"

    engine: int
    rounds: int
    cause: int | None

    def fold(self, state: State) -> None:
        state.get(Condition, self.aircraft).engines[self.engine].oil_rounds = self.rounds

    def words(self, state: State) -> str:
        return f"{engine_named(state, self.aircraft, self.engine)}: oil counter {self.rounds}"


class EngineChanged(AircraftEvent, frozen=True):
    engine: int
    state: EngineState
    cause: int | None

    category = "damage"
    public = True
    grave = True

    def fold(self, state: State) -> None:
        state.get(Condition, self.aircraft).engines[self.engine].state = self.state

    def words(self, state: State) -> str:
        verb = {"running": "starts again", "stalled": "stalls", "burning": "catches fire"}
        return f"{engine_named(state, self.aircraft, self.engine)} {verb[self.state]}"

    def categorise(self) -> Category:
        return "upkeep" if self.state == "running" else "damage"


class GunJammed(AircraftEvent, frozen=True):
    category = "damage"

    gun: int
    cause: int

    def fold(self, state: State) -> None:
        state.get(Condition, self.aircraft).jammed.append(self.gun)

    def words(self, state: State) -> str:
        return f"One of {name_of(state, self.aircraft)}'s guns jams"


class Rearmed(AircraftEvent, frozen=True):
    """An aircraft's guns are refilled, and any jam is cleared."""

    category = "routine"

    ammunition: tuple[int, ...]

    def fold(self, state: State) -> None:
        airframe = state.get(Condition, self.aircraft)
        airframe.ammunition, airframe.jammed = list(self.ammunition), []

    def words(self, state: State) -> str:
        return f"{name_of(state, self.aircraft)} is rearmed with {sum(self.ammunition):,} rounds"
