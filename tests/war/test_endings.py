"""Every war comes to an end, whatever is left to fight it."""

import random
from contextlib import suppress

import pytest

from tests.war.front import ISLAND, Front, book, theatre
from tracker.core.errors import Refused
from tracker.demo.war import one_mission
from tracker.games.dogfight.rules.workshop import Damage
from tracker.importers.theatres import SHIPPED, read_theatre
from tracker.squadron.aircraft.hangar import SetAircraftStatus
from tracker.squadron.calendar.advance import Advance
from tracker.squadron.calendar.days import today
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sortie import current_sortie
from tracker.squadron.model.strength import strength_of
from tracker.squadron.pilots.health import SetPilotStatus
from tracker.war.flying import FlyMission
from tracker.war.judging import DeclineMission, JudgeMission
from tracker.war.mission import AIMS, Force, Mission, Tasking, open_mission
from tracker.war.mission_edits import AdjustWar, WriteMission
from tracker.war.options import war_options
from tracker.war.planning import NextMission

ALLIES = (Force("Strike Flight", 1),)


def play_out(front):
    for _ in range(60):
        for command in one_mission(front.state):
            front.sandbox.execute_unchecked(command)
        if front.war.ending:
            return front.war.ending
    pytest.fail("The war is still going on.")


@pytest.mark.parametrize("name", SHIPPED)
@pytest.mark.parametrize("verdict", ["failed", "achieved"])
def test_losing_every_mission_loses_the_war_and_winning_each_wins_it(name, verdict):
    front = Front(read_theatre(name, book()))
    while not front.war.ending:
        front.sandbox.execute_unchecked(NextMission())
        mission = open_mission(front.state)
        # The mission that ends the war can no longer be overruled, and stays declined.
        front.sandbox.execute_unchecked(DeclineMission())
        if not front.war.ending:
            front.sandbox.execute_unchecked(JudgeMission(mission.id, verdict, "test"))
    assert front.war.ending.result == {"failed": "defeat", "achieved": "victory"}[verdict]
    assert 20 <= front.war.missions <= 60


@pytest.mark.parametrize("gone", ["pilots", "aircraft"])
def test_a_squadron_with_nothing_left_declines_its_way_to_defeat(front, gone):
    front.do(AdjustWar("test", spare_pilots=0, spare_aircraft=0))
    has = strength_of(front.state, "RAF")
    for id in list(getattr(has, gone)):
        front.do(
            SetPilotStatus(id, "killed") if gone == "pilots" else SetAircraftStatus(id, "lost")
        )
    front.do(NextMission())
    with pytest.raises(Refused, match="no fit pilot with an aircraft") as refusal:
        front.do(FlyMission())
    assert refusal.value.remedies[0].command == DeclineMission()
    assert play_out(front).title == "The island starves"


def test_a_war_with_no_enemy_left_still_plays_to_its_end():
    front = Front(theatre(ISLAND.replace("enemy_at_most = 25", "score_at_least = 999")))
    front.do(AdjustWar("test", strength={"JG 1": 0, "KG 2": 0}, damage={"the depot": 1}))
    play_out(front)
    assert today(front.state) == "1941-02-01"
    assert current_sortie(front.state) is None


@pytest.mark.parametrize(
    ("condition", "change"),
    [
        ("enemy_at_most = 25", {"strength": {"JG 1": 4, "KG 2": 0}}),
        ("score_at_least = 7", {"points": 10}),
        ("score_at_most = -4", {"points": -1}),
        ("squadron_at_most = 4", {"spare_pilots": 0}),
        ('out_of_action = ["Comiso", "the depot"]', {"damage": {"Comiso": 1, "the depot": 1}}),
    ],
)
def test_each_condition_ends_the_war_just_when_it_holds(condition, change):
    def ends(**figures):
        front = Front(theatre(ISLAND.replace("enemy_at_most = 25", condition)))
        front.do(AdjustWar("test", **{"damage": {"Comiso": 1}} | figures))
        front.brief()
        front.do(DeclineMission())
        return bool(front.war.ending)

    assert ends(**change)
    assert not ends()


def test_a_war_whose_last_day_has_gone_by_has_one_last_mission(front):
    front.do(Advance(100))
    assert not front.war.ending
    front.do(NextMission())
    front.do(DeclineMission())
    assert (front.war.ending.result, front.state.get(Mission, 1).date) == ("defeat", "1941-04-20")
    assert war_options(front.state) == []
    with pytest.raises(Refused, match="The war ended on 1941-04-20"):
        front.do(NextMission())


def meddling(front, rng):
    """Something that a GM might do between missions, legal or not."""
    state = front.state
    pilot, aircraft = rng.choice(state.all(Pilot)).id, rng.choice(state.all(Aircraft)).id
    unit, target = rng.choice(list(front.war.units)), rng.choice(["the radar", "the convoy"])
    return rng.choice(
        [
            SetPilotStatus(pilot, rng.choice(["killed", "on-leave", "retired"])),
            SetAircraftStatus(aircraft, "lost"),
            Damage(aircraft, "hp", "test", points=rng.randint(1, 70)),
            AdjustWar("test", strength={unit: rng.randint(0, 2)}, damage={target: 2}),
            AdjustWar("test", spare_pilots=0, spare_aircraft=0),
            Advance(rng.randint(1, 3)),
            NextMission(),
            WriteMission(Tasking("Own", "Sicily", rng.choice(list(AIMS)), allies=ALLIES), ()),
        ]
    )


@pytest.mark.parametrize("seed", range(8))
def test_no_meddling_leaves_the_war_stuck(seed):
    front, rng = Front(seed=seed), random.Random(seed)
    for _ in range(40):
        for _ in range(4):
            with suppress(Refused):
                front.do(meddling(front, rng))
        for command in one_mission(front.state):
            front.sandbox.execute_unchecked(command)
        if front.war.ending:
            break
    assert front.war.ending
