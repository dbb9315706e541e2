"""The state of one Dirtside sortie: activations, shots owed, troops and artillery."""

from typing import Annotated, Literal

from msgspec import Struct

from tracker.core.command import Run
from tracker.core.remedy import Draft
from tracker.core.state import Implicit, State
from tracker.gamelib.miniatures.flights import flying
from tracker.gamelib.miniatures.ground import GroundUnit, by_name
from tracker.games.dirtside.rules import rulebook
from tracker.games.dirtside.rules.rulebook import Quality
from tracker.squadron.model.sortie import Camp, opposing, sortie_under_way

Use = Literal["dogfight", "defence", "interception", "intercepted", "mission", "strike"]
TroopsPosition = Literal["aboard", "descending", "landed", "destroyed"]
BatteryPosition = Literal["hidden", "spotted", "moving", "destroyed"]
Cover = Literal["dug-in", "soft", "none"]

COVER_WORDS: dict[Cover, str] = {"dug-in": "dug in", "soft": "in soft cover", "none": "in the open"}

NEXT_TURN = Run("begin the next turn", Draft("dirtside turn"))


class Activation(Struct):
    turn: int
    use: Use


class Opening(Struct):
    """A shot that has been earned and not yet taken, at an `aircraft` or at a ground `unit`."""

    id: int
    shooter: int
    aircraft: int | None
    unit: int | None
    range: int | None
    rolled: int | None = None


class Troops(GroundUnit):
    """A unit of drop troops. `balked` is the last turn in which they failed to jump."""

    quality: Quality
    leadership: int
    position: TroopsPosition = "aboard"
    orbital: bool = False
    balked: int | None = None


class Battery(GroundUnit):
    """An off-table battery.

    `fired` is the last turn in which it did. `attackers` has the turn of each pilot's last attack.
    """

    position: BatteryPosition = "hidden"
    cover: Cover = "dug-in"
    fired: int | None = None
    attackers: dict[int, int] = {}


class Battle(Implicit):
    """The state of a Dirtside sortie.

    Its id is the sortie's. `announced` is the pilot whose activation can still be cancelled.
    """

    kind = "dirtside-battle"

    activations: dict[int, Activation] = {}
    announced: int | None = None
    openings: list[Opening] = []
    troops: list[Troops] = []
    batteries: list[Battery] = []
    engineers: list[Camp] = []

    @property
    def units(self) -> list[Troops | Battery]:
        return [*self.troops, *self.batteries]


def the_battle(state: State) -> Battle:
    return state.get(Battle, sortie_under_way(state, rulebook.NAME).id)


UnitId = Annotated[int, "unit", by_name(lambda state: the_battle(state).units, "unit")]
TroopsId = Annotated[int, "unit", by_name(lambda state: the_battle(state).troops, "troops")]
BatteryId = Annotated[int, "unit", by_name(lambda state: the_battle(state).batteries, "battery")]


def this_turn(state: State) -> int:
    return sortie_under_way(state, rulebook.NAME).rounds


def spent_on(state: State, pilot: int) -> Use | None:
    """What this turn's activation went on, if it has gone."""
    activation = the_battle(state).activations.get(pilot)
    return activation.use if activation and activation.turn == this_turn(state) else None


def live_openings(state: State) -> list[Opening]:
    """The shots owed, but for those whose shooter or target is no longer there."""
    battle, flights = the_battle(state), flying(state)
    present = {id for flight in flights for id in (flight.pilot, flight.aircraft)}
    present |= {unit.id for unit in battle.units if unit.position != "destroyed"}
    return [
        opening
        for opening in battle.openings
        if opening.shooter in present and (opening.aircraft or opening.unit) in present
    ]


def air_superiority(state: State) -> Camp | None:
    """The camp that has craft in the air while the other has none."""
    camps = {flight.camp for flight in flying(state)}
    return camps.pop() if len(camps) == 1 else None


def craft_counts(state: State, camp: Camp) -> tuple[int, int]:
    """How many craft a camp has in the air, and how many its enemy has."""
    return len(flying(state, camp)), len(flying(state, opposing(camp)))
