"""What can be corrected about a dogfight aircraft: its damage, its engines and its guns."""

from collections.abc import Iterable
from typing import Any, cast, get_args

from msgspec.structs import replace

from tracker.core.arguments import arguments_of
from tracker.core.command import Events
from tracker.core.errors import Refused
from tracker.core.limits import checked
from tracker.games.dogfight.rules.airframe import (
    DefectRepaired,
    EngineChanged,
    EngineState,
    HitPointsSet,
    OilCounted,
)
from tracker.games.dogfight.rules.damage.component_table import COMPONENTS
from tracker.games.dogfight.rules.damage.components import given_defect
from tracker.games.dogfight.rules.design import Design
from tracker.games.dogfight.rules.plane import AircraftView
from tracker.games.dogfight.rules.rulebook import NAME
from tracker.squadron.corrections.fields import (
    YES_OR_NO,
    CorrectableField,
    Locator,
    Value,
    Why,
    yes_or_no,
)

_WORST_MULTIPLE = 10
_MOST_OF_A_KIND = 20


def _machine(spot: Locator) -> AircraftView:
    return AircraftView(spot.state, spot.id)


class _OfAMachine(CorrectableField):
    of = "aircraft"
    system = NAME


class _HitPoints(_OfAMachine):
    carries = "added"

    def read(self, spot: Locator) -> Value:
        return _machine(spot).airframe.hp

    def allowed(self, spot: Locator) -> range:
        full = _machine(spot).design.hp
        return range(-_WORST_MULTIPLE * full, full + 1)

    def correct(self, spot: Locator, value: Value, why: Why) -> Events:
        yield HitPointsSet(spot.id, _machine(spot).airframe.hp, int(value), *why)

    def check(self, spot: Locator) -> None:
        if _machine(spot).airframe.hp > (full := _machine(spot).design.hp):
            raise Refused(f"{spot.name} would have over its full HP", spot.amend("hp", full))


class _Defects(_OfAMachine):
    """How many defects of one kind. The newest are the first to go."""

    carries = "added"

    def read(self, spot: Locator) -> Value:
        return len(_machine(spot).airframe.having(self.key))

    def allowed(self, spot: Locator) -> range:
        design = _machine(spot).design
        if self.key == "weapon":
            return range(len(design.barrels) + 1)
        parts = design.engines if self.key == "oil-leak" else 1
        return range(parts * (COMPONENTS[self.key].most or _MOST_OF_A_KIND) + 1)

    def parse(self, spot: Locator, text: str) -> Value:
        return super().parse(spot, {"none": "0"}.get(text.lower(), text))

    def correct(self, spot: Locator, value: Value, why: Why) -> Events:
        machine, kind = _machine(spot), self.key
        for defect in machine.airframe.having(kind)[int(value) :]:
            yield DefectRepaired(spot.id, defect.id, kind, why.cause)
        for _ in range(int(value) - len(machine.airframe.having(kind))):
            yield replace(given_defect(machine, kind, why.reason), cause=why.cause)


class _Defect(_OfAMachine):
    """One defect, which is named by its event."""

    carries = "derived"

    def parts(self, spot: Locator) -> Iterable[int]:
        return [defect.id for defect in _machine(spot).airframe.defects]

    def read(self, spot: Locator) -> Value:
        return next(each.kind for each in _machine(spot).airframe.defects if each.id == spot.part)

    def allowed(self, spot: Locator) -> tuple[str, ...]:
        return (str(self.read(spot)), "none")

    def correct(self, spot: Locator, value: Value, why: Why) -> Events:
        yield DefectRepaired(spot.id, spot.part or 0, str(self.read(spot)), why.cause)


class _Engine(_OfAMachine):
    """Engines are numbered from 1, and a lone one has no number."""

    def parts(self, spot: Locator) -> Iterable[int | None]:
        engines = _machine(spot).design.engines
        return range(1, engines + 1) if engines > 1 else [None]

    def read(self, spot: Locator) -> Value:
        return _machine(spot).airframe.engines[_index(spot.part)].state

    def correct(self, spot: Locator, value: Value, why: Why) -> Events:
        yield EngineChanged(spot.id, _index(spot.part), cast(EngineState, value), why.cause)


class _OilRounds(_Engine):
    def parts(self, spot: Locator) -> Iterable[int | None]:
        engines = _machine(spot).airframe.engines
        return [p for p in super().parts(spot) if engines[_index(p)].oil_rounds is not None]

    def read(self, spot: Locator) -> Value:
        return _machine(spot).airframe.engines[_index(spot.part)].oil_rounds or 0

    def correct(self, spot: Locator, value: Value, why: Why) -> Events:
        yield OilCounted(spot.id, _index(spot.part), int(value), why.cause)


class _Ammunition(_OfAMachine):
    """The rounds in all its guns, which share them by the size of their belts."""

    carries = "derived"

    def read(self, spot: Locator) -> Value:
        return sum(_machine(spot).airframe.ammunition)

    def allowed(self, spot: Locator) -> range:
        return range(sum(gun.rounds for gun in _machine(spot).design.barrels) + 1)

    def write(self, spot: Locator, value: Value) -> None:
        belts = [gun.rounds for gun in _machine(spot).design.barrels]
        left, shares = int(value), []
        for index, belt in enumerate(belts):
            shares.append(left * belt // (sum(belts[index:]) or 1))
            left -= shares[-1]
        _machine(spot).airframe.ammunition = shares


class _Gun(_OfAMachine):
    """The rounds in one gun. Guns are numbered from 1."""

    carries = "added"

    def parts(self, spot: Locator) -> Iterable[int]:
        return range(1, len(_machine(spot).airframe.ammunition) + 1)

    def read(self, spot: Locator) -> Value:
        return _machine(spot).airframe.ammunition[_index(spot.part)]

    def allowed(self, spot: Locator) -> range:
        return range(_machine(spot).design.barrels[_index(spot.part)].rounds + 1)

    def write(self, spot: Locator, value: Value) -> None:
        _machine(spot).airframe.ammunition[_index(spot.part)] = int(value)


class _Jams(_OfAMachine):
    carries = "added"

    def read(self, spot: Locator) -> Value:
        return len(_machine(spot).airframe.jammed)

    def allowed(self, spot: Locator) -> range:
        return range(len(_machine(spot).airframe.ammunition) + 1)

    def write(self, spot: Locator, value: Value) -> None:
        airframe = _machine(spot).airframe
        clear = [gun for gun in range(len(airframe.ammunition)) if gun not in airframe.jammed]
        airframe.jammed = [*airframe.jammed, *clear][: int(value)]


class _Slowed(_OfAMachine):
    """Whether a major wound to the body has halved its speed."""

    def read(self, spot: Locator) -> Value:
        return yes_or_no(_machine(spot).airframe.slowed_by)

    def write(self, spot: Locator, value: Value) -> None:
        _machine(spot).airframe.slowed_by = spot.state.seq if value == "yes" else None


class _Design(_OfAMachine):
    """A figure of the undamaged aircraft."""

    def __init__(self, field: str) -> None:
        figure = next(each for each in arguments_of(Design) if each.name == field)
        super().__init__(
            f"design-{field}", range(int(figure.least or 0), int(figure.most or 0) + 1)
        )
        self._field = field

    def read(self, spot: Locator) -> Value:
        return int(getattr(_machine(spot).design, self._field))

    def write(self, spot: Locator, value: Value) -> None:
        design_record = _machine(spot).design_record
        change: dict[str, Any] = {self._field: value}
        design_record.design = checked(replace(design_record.design, **change), spot.name)
        if self._field == "handling":
            design_record.drawn = spot.state.seq


def _index(part: int | None) -> int:
    return (part or 1) - 1


# Those that can change without changing how many guns, engines or seats it has.
_DESIGN_FIGURES = "hp dr ht handling stability size speed accel view camouflage sights"
FIELDS = (
    _HitPoints("hp"),
    *(_Defects(kind) for kind in COMPONENTS),
    _Defect("defect"),
    _Engine("engine", get_args(EngineState)),
    _OilRounds("oil-rounds", range(1_001)),
    _Ammunition("ammunition"),
    _Gun("gun"),
    _Jams("jammed"),
    _Slowed("slowed", YES_OR_NO),
    *map(_Design, _DESIGN_FIGURES.split()),
)
