"""The bomb run (H): bombers hold on until the target, bomb, run the flak, and draw clear."""

from collections.abc import Collection, Sequence
from typing import Annotated, Any

from tracker.core.ask import Ask, Override, OwnFlyer
from tracker.core.command import Command, Events, Run, unless_overridden
from tracker.core.dice.notation import Notation
from tracker.core.dice.purpose import Purpose
from tracker.core.dice.roll import GM
from tracker.core.dice.rolling import Dice
from tracker.core.errors import Refused
from tracker.core.event import Event
from tracker.core.names import name_of
from tracker.core.phrasing import counted, figure
from tracker.core.remedy import Advice, Draft
from tracker.core.revision import since
from tracker.core.rulebook import Modifier
from tracker.core.state import State
from tracker.gamelib.events import AircraftEvent
from tracker.games.dogfight.rules import rulebook
from tracker.games.dogfight.rules.airframe import Condition
from tracker.games.dogfight.rules.damage.components import roll_component
from tracker.games.dogfight.rules.damage.loss import Blame, abandon, hold_together
from tracker.games.dogfight.rules.fight import is_fought_on, run_in_left
from tracker.games.dogfight.rules.plane import FlightView, plane_of, planes_flying
from tracker.squadron.aircraft.condition import is_down_to
from tracker.squadron.calendar.house_rules import house_rules
from tracker.squadron.model.raid import BombsDropped, Drop, Raids
from tracker.squadron.model.sortie import Briefing, Flight, sortie_under_way
from tracker.squadron.model.sortie_events import FlightLeft
from tracker.squadron.model.turn import ask_again

# How a flight leaves in a round. Logs hold these words.
BREAKS_OFF = "breaks off"
DRAWS_CLEAR = "draws clear of the fighters"
_STATIONS_PER_PENALTY = 4
_WORST_CROSSFIRE = 6
_FEET_PER_PENALTY = 10_000
# The gunners' skill at light, heavy and intense flak.
GUNNERS = {1: 8, 2: 10, 3: 12}
_SPLINTERS = 6


class FlakStruck(AircraftEvent, frozen=True):
    """A shell bursts close to an aircraft. `injury` is `damage` less `dr`."""

    damage: int
    dr: int
    injury: int
    hp: int
    cause: int

    category = "hit"
    grave = True

    def fold(self, state: State) -> None:
        condition = state.get(Condition, self.aircraft)
        condition.hp = self.hp
        ask_again(state, self.aircraft, hit=True)
        if self.injury:
            condition.last_hit = state.seq

    def words(self, state: State) -> str:
        return (
            f"{self.enemy_words(state)}: {self.damage} − DR {self.dr} = {self.injury} injury,"
            f" {figure(self.hp)} HP left"
        )

    def enemy_words(self, state: State) -> str:
        return f"Flak strikes {name_of(state, self.aircraft)}"


class Bomb(Command, frozen=True):
    """A bomber makes its run, and meets the flak.

    It flies straight and level, unless it weaves to throw off the flak.
    """

    verb = "bomb"
    title = "Bomb"
    noun = "bombing"
    shown_on = ("board",)
    conduct = "play"
    purposes = (rulebook.BOMBING, *rulebook.FLAK_ROLLS)

    pilot: OwnFlyer
    weave: Annotated[
        bool,
        Ask(
            "−2 to the flak, and to the bombs.", label="Weave, to throw off the flak", players=True
        ),
    ] = False
    reason: Override = None

    def given_for(self) -> int:
        return self.pilot

    def is_ordinary(self, state: State) -> bool:
        return self.reason is None

    def decide(self, state: State, dice: Dice) -> Events:
        plane = plane_of(state, self.pilot)
        if not rulebook.BOMB_RUN.is_on(state):
            raise Refused(
                "This campaign plays no bomb run: a raid is judged when the sortie ends",
                Run("end the sortie", Draft("sortie end")),
            )
        if not carries_bombs(plane):
            raise Refused(f"{plane.name} has no bombs to drop.")
        if rounds := rounds_to_the_target(state):
            rule = f"The target is still {counted(rounds, 'round')} away"
            yield from unless_overridden(Advice(rule, Run("fly on", Draft("round"))), self.reason)
        yield from _make_the_run(state, dice, plane, rulebook.BOMBING, weave=self.weave)

    def result(self, state: State, events: Sequence[Event]) -> dict[str, Any]:
        return {"hit": any(isinstance(event, BombsDropped) and event.hit for event in events)}


def drop_of(plane: FlightView) -> Drop | None:
    return plane.state.get(Raids, sortie_under_way(plane.state).id).drops.get(plane.id)


def carries_bombs(plane: FlightView) -> bool:
    return plane.is_bomber and rulebook.BOMB_RUN.is_on(plane.state) and not drop_of(plane)


def rounds_to_the_target(state: State) -> int:
    """Once there is no fighting, the bombers simply get there."""
    return max(run_in_left(state), 0) if is_fought_on(state) else 0


def on_the_aim(plane: FlightView, *, weave: bool) -> list[Modifier]:
    briefing = sortie_under_way(plane.state).briefing
    return [
        _for_height(briefing),
        rulebook.WEATHER(-(abs(briefing.penalty) // 2)),
        rulebook.WEAVING(-2 if weave else 0),
        *_harried(plane),
        *plane.instruments(),
        *plane.shock(),
    ]


def on_the_gunners(briefing: Briefing, *, weave: bool) -> list[Modifier]:
    return [_for_height(briefing), rulebook.WEAVING(-2 if weave else 0)]


def cover_for(target: FlightView, shooter: FlightView) -> list[Modifier]:
    """A fighter dares not hold its aim in a formation's crossfire, or with an escort behind it."""
    state = target.state
    if not (target.is_bomber and rulebook.BOMB_RUN.is_on(state)):
        return []
    formation = [
        plane
        for plane in planes_flying(state)
        if plane.is_bomber and plane.flight.camp == target.flight.camp
    ]
    stations = sum(bool(group.station) for plane in formation for group in plane.gun_groups())
    return [
        rulebook.CROSSFIRE(-min(stations // _STATIONS_PER_PENALTY, _WORST_CROSSFIRE)),
        *_harried(shooter),
    ]


def draw_clear(state: State, planes: list[FlightView], leaving: list[FlightView]) -> Events:
    """As a round begins: past the target, fighters follow no bomber that is going home."""
    for plane in planes:
        if plane.is_bomber and plane.flight.flying and rulebook.BOMB_RUN.is_on(state):
            drop = drop_of(plane)
            if drop or (plane in leaving and run_in_left(state) < 0):
                yield FlightLeft(
                    plane.pilot.id, plane.id, DRAWS_CLEAR, drop.event if drop else None
                )


def finish_the_raid(state: State, dice: Dice, turned_back: Collection[int]) -> Events:
    """A bomber that is still going when the sortie ends makes its run, unless it is badly hurt."""
    limit = house_rules(state).turn_back_at
    for plane in planes_flying(state):
        going_on = plane.id not in turned_back and not is_down_to(state, plane.aircraft, limit)
        if carries_bombs(plane) and going_on:
            yield from _make_the_run(state, dice, plane, rulebook.LAST_BOMBING, weave=False)


@since(2, before=None)
def has_bombed(state: State, flight: Flight) -> bool | None:
    """Without a bomb run, only this is known: one that was sent home never got there."""
    sortie = sortie_under_way(state)
    if rulebook.BOMB_RUN.is_on(state) and not sortie.recorded:
        return flight.aircraft in state.get(Raids, sortie.id).drops
    return False if flight.status == "left" and flight.out_how != BREAKS_OFF else None


def _make_the_run(
    state: State, dice: Dice, plane: FlightView, purpose: Purpose, *, weave: bool
) -> Events:
    """The bombs go first. The flak has had the whole run to find the range."""
    pilot = plane.pilot
    aim = dice.check(pilot.id, purpose, pilot.profile.gunner, *on_the_aim(plane, weave=weave))
    yield BombsDropped(pilot.id, plane.id, hit=aim.success, cause=aim.seq)
    yield from _run_the_flak(state, dice, plane, weave=weave)


def _run_the_flak(state: State, dice: Dice, plane: FlightView, *, weave: bool) -> Events:
    """A hit does 6d, and that again per full 2 of its margin. A critical hit is the end."""
    briefing = sortie_under_way(state).briefing
    if not briefing.flak:
        return
    terms = on_the_gunners(briefing, weave=weave)
    aim = dice.check(GM, rulebook.FLAK, GUNNERS[briefing.flak], *terms, cause=state.seq)
    if aim.critical_success:
        yield from abandon(state, dice, plane, "direct hit by flak", Blame("flak", aim.seq, {}))
    elif aim.success:
        burst = Notation(_SPLINTERS, times=1 + aim.margin // 2)
        roll = dice.roll(GM, rulebook.DAMAGE, dice=burst, cause=aim.seq)
        before, injury = plane.airframe.hp, max(roll.result - plane.design.dr, 0)
        yield FlakStruck(plane.id, roll.result, plane.design.dr, injury, before - injury, roll.seq)
        if injury:
            hit = state.seq
            yield from roll_component(dice, None, plane, wing=False, injury=injury, hit=hit)
            yield from hold_together(state, dice, plane, before, hit)


def _harried(plane: FlightView) -> list[Modifier]:
    return [rulebook.HARRIED(-2, pairing.id) for pairing in plane.pursuers()[:1]]


def _for_height(briefing: Briefing) -> Modifier:
    return rulebook.BOMBING_HEIGHT(-(briefing.height // _FEET_PER_PENALTY))
