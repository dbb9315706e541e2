"""What happens to troops and to off-table artillery."""

from tracker.core.event import Event
from tracker.core.phrasing import because, counted
from tracker.core.state import State
from tracker.gamelib.miniatures.ground import UnitEvent, unit_numbered
from tracker.games.dirtside.rules.battle import (
    COVER_WORDS,
    Battery,
    Cover,
    Troops,
    the_battle,
    this_turn,
)
from tracker.games.dirtside.rules.rulebook import QUALITY_DIE, Quality
from tracker.squadron.model.sortie import Camp


def ground_unit(state: State, id: int) -> Troops | Battery:
    return unit_numbered(the_battle(state).units, id, "unit")


def troops_numbered(state: State, id: int) -> Troops:
    return unit_numbered(the_battle(state).troops, id, "troops")


def battery_numbered(state: State, id: int) -> Battery:
    return unit_numbered(the_battle(state).batteries, id, "battery")


class TroopsEmbarked(Event, frozen=True):
    category = "action"
    public = True

    name: str
    side: str
    camp: Camp
    quality: Quality
    leadership: int

    def fold(self, state: State) -> None:
        troops = Troops(state.seq, self.name, self.side, self.camp, self.quality, self.leadership)
        the_battle(state).troops.append(troops)

    def words(self, state: State) -> str:
        return (
            f"{self.name} ({self.side}) stand by to drop: {self.quality}"
            f" (d{QUALITY_DIE[self.quality]}), leadership {self.leadership}"
        )


class DropAttempted(UnitEvent, frozen=True):
    """Troops test whether they jump.

    With air superiority there is no `threat`, and so no roll to `beat`.
    """

    category = "action"

    own_craft: int
    enemy_craft: int
    threat: int | None
    beat: int | None
    jumped: bool
    cause: int | None

    def fold(self, state: State) -> None:
        troops = troops_numbered(state, self.unit)
        if self.jumped:
            troops.position = "descending"
        else:
            troops.balked = this_turn(state)

    def words(self, state: State) -> str:
        if self.threat is None:
            return f"{self.name} jump into an uncontested sky"
        return (
            f"{self.name} {'jump' if self.jumped else 'do not jump this turn'}:"
            f" {counted(self.own_craft, 'craft', 'craft')} against {self.enemy_craft} is threat"
            f" level {self.threat}, so they had to beat {self.beat}"
        )


class TroopsLanded(UnitEvent, frozen=True):
    category = "action"

    orbital: bool

    def fold(self, state: State) -> None:
        troops = troops_numbered(state, self.unit)
        troops.position, troops.orbital = "landed", self.orbital

    def words(self, state: State) -> str:
        return f"{self.name} {'come down from orbit' if self.orbital else 'reach the ground'}"


class BatteryDeployed(Event, frozen=True):
    category = "action"
    public = True

    name: str
    side: str
    camp: Camp

    def fold(self, state: State) -> None:
        the_battle(state).batteries.append(Battery(state.seq, self.name, self.side, self.camp))

    def words(self, state: State) -> str:
        return f"{self.name} ({self.side}) is off the table, hidden and dug in"


class EngineersAssigned(Event, frozen=True):
    category = "action"
    public = True

    side: str
    camp: Camp
    present: bool

    def fold(self, state: State) -> None:
        battle = the_battle(state)
        others = [camp for camp in battle.engineers if camp != self.camp]
        battle.engineers = [*others, self.camp] if self.present else others

    def words(self, state: State) -> str:
        has = "an" if self.present else "no"
        return f"The off-table forces of {self.side} now have {has} engineering vehicle"


class BatteryFired(UnitEvent, frozen=True):
    category = "action"

    target: str | None

    def fold(self, state: State) -> None:
        battery = battery_numbered(state, self.unit)
        battery.fired = this_turn(state)
        if battery.position == "hidden":
            battery.position = "spotted"

    def words(self, state: State) -> str:
        return f"{self.name} fires{because(self.target)}, and can be attacked from the air"


class BatteryScooted(UnitEvent, frozen=True):
    category = "action"

    def fold(self, state: State) -> None:
        battery = battery_numbered(state, self.unit)
        battery.position, battery.cover = "moving", "none"

    def words(self, state: State) -> str:
        return f"{self.name} scoots, and has no cover while it moves"


class BatteryHalted(UnitEvent, frozen=True):
    category = "action"

    hidden: bool
    cover: Cover

    def fold(self, state: State) -> None:
        battery = battery_numbered(state, self.unit)
        battery.position, battery.cover = "hidden" if self.hidden else "spotted", self.cover

    def words(self, state: State) -> str:
        fate = "is hidden again" if self.hidden else "was attacked this turn and stays in sight"
        return f"{self.name} {fate}, {COVER_WORDS[self.cover]}"


def end_of_move(state: State, battery: Battery) -> BatteryHalted:
    """A battery that scooted hides if it was left alone all turn. Only engineers can dig it in."""
    if this_turn(state) in battery.attackers.values():
        return BatteryHalted(battery.id, battery.name, False, "none")
    dug_in = battery.camp in the_battle(state).engineers
    return BatteryHalted(battery.id, battery.name, True, "dug-in" if dug_in else "soft")
