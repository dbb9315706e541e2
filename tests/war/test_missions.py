"""Rolling a mission, and judging it."""

import pytest

from tests.war.front import ISLAND, Front, of_type, theatre
from tracker.core.dice.roll import DiceRolled
from tracker.core.errors import Refused
from tracker.squadron.calendar.advance import Advance
from tracker.squadron.calendar.days import today
from tracker.war.days import NewsHeard
from tracker.war.flying import FlyMission
from tracker.war.judging import DeclineMission, JudgeMission
from tracker.war.mission import Force, Mission, Opposition, Sighting, open_mission
from tracker.war.mission_edits import AdjustWar
from tracker.war.planning import NextMission
from tracker.war.situation import situation

SWEEP = ("gm.duty=4", "gm.leader=1")
RAID = ("gm.duty=3", "gm.site=1", "gm.leader=1", "gm.effort=3")


def enemy(front):
    return front.state.get(Opposition, front.war.missions).forces


def test_the_dice_read_the_theatres_tables(front):
    dice = ("gm.duty=3", "gm.site=2", "gm.weather=3", "gm.mission-height=3", "gm.hour=6")
    front.do(NextMission(), *dice, "gm.effort=3", "gm.leader=6")
    task = open_mission(front.state).tasking
    assert (task.name, task.target, task.place) == ("Raid", "the airfield", "Luqa")
    assert (task.weather, task.height, task.time) == ("fog", 12_000, "08:15")
    assert enemy(front) == (Force("KG 2", 2), Force("JG 1", 1, led=True))


@pytest.mark.parametrize(
    ("score", "face", "fighters"),
    [
        (0, 1, 1),
        (0, 2, 2),
        (0, 5, 2),
        (0, 6, 3),
        (4, 5, 3),
        (-3, 2, 2),
        (-4, 2, 1),
        (60, 3, 3),
        (12, 6, 4),
    ],
)
def test_a_losing_enemy_sends_more_and_a_winning_one_fewer(front, score, face, fighters):
    if score:
        front.do(AdjustWar("test", points=score))
    front.do(NextMission(), *SWEEP, f"gm.effort={face}")
    assert enemy(front) == (Force("JG 1", fighters),)


def test_par_rises_evenly_to_the_score_that_wins():
    front = Front(theatre(ISLAND.replace("score_at_least = 1", "score_at_least = 44")))
    front.do(Advance(5))
    assert situation(front.state, None).par == 44 * 5 // 22
    front.do(NextMission(), *SWEEP, "gm.effort=3")
    assert enemy(front) == (Force("JG 1", 1),)


@pytest.mark.parametrize(
    ("roll", "believed"),
    [
        (14, [("He 111H", 2), ("Bf 109E", 1)]),
        (15, [("He 111H", 2), ("Bf 109E", 3)]),
        (18, [("He 111H", 2)]),
    ],
)
def test_intelligence_of_11_with_radar_is_right_miscounts_or_misses_the_escort(
    front, roll, believed
):
    front.do(NextMission(), *RAID, f"gm.intelligence={roll}", "gm.miscount=6")
    assert open_mission(front.state).believed == tuple(Sighting(*each) for each in believed)


def test_the_first_mission_is_today_and_the_next_after_a_lull(front):
    front.do(NextMission())
    assert today(front.state) == "1941-01-10"
    front.do(DeclineMission())
    front.do(NextMission(), "gm.lull=3")
    assert today(front.state) == "1941-01-14"


def test_no_second_mission_is_briefed_while_one_waits(front):
    front.do(NextMission())
    with pytest.raises(Refused, match="is waiting: fly it, or decline it"):
        front.do(NextMission())


def test_a_duty_drops_out_when_no_unit_is_left_to_fly_it(front):
    front.do(AdjustWar("test", strength={"KG 2": 0}))
    rolls = of_type(front.do(NextMission()), DiceRolled)
    assert open_mission(front.state).tasking.name == "Sweep"
    assert "duty" not in [roll.purpose for roll in rolls]


def test_news_comes_after_a_week_and_only_once(front):
    front.do(Advance(7))
    assert len(of_type(front.do(NextMission()), NewsHeard)) == 1
    assert (front.war.score, front.war.units["KG 2"].strength) == (-1, 5)
    assert "the convoy" in front.war.damage
    front.do(DeclineMission())
    front.do(Advance(7))
    assert not of_type(front.do(NextMission()), NewsHeard)


@pytest.mark.parametrize(
    ("objective", "ours", "theirs", "points"),
    [
        ("win-fight", 1, 1, -2),
        ("win-fight", 1, 2, 2),
        ("hold", 1, 1, 2),
        ("hold", 1, 0, -2),
        ("survive", 0, 1, 2),
        ("survive", 1, 2, -2),
    ],
)
def test_a_fight_is_judged_at_landing_by_who_came_down(front, objective, ours, theirs, points):
    home, foes = front.fly(objective)
    for flight in home[:ours]:
        front.shoot_down(flight, by=foes[0])
    for flight in foes[:theirs]:
        front.shoot_down(flight, by=home[-1])
    front.land()
    assert front.war.score == points


def test_a_raid_is_stopped_when_its_bombers_are_down(front):
    home, bombers = front.fly("stop-raid", enemy=[("KG 2", 2)], target="the radar", points=5)
    for bomber in bombers:
        front.shoot_down(bomber, by=home[0])
    front.land()
    assert (front.war.score, front.war.damage) == (5, {})


def test_an_escort_fails_when_its_bombers_are_down(front):
    allies = (Force("Strike Flight", 2),)
    home, foes = front.fly("cover-raid", "Sicily", target="Comiso", allies=allies, ours=2)
    assert [flight.side for flight in home] == ["RAF", "RAF", "Navy", "Navy"]
    for bomber in home[2:]:
        front.shoot_down(bomber, by=foes[0])
    front.land()
    assert (front.war.score, front.war.units["Strike Flight"].strength) == (-2, 2)
    assert front.war.grudges == []


def test_declining_costs_a_point_more_and_the_raid_bombs(front):
    front.brief("stop-raid", enemy=[("KG 2", 2), ("JG 1", 3)], target="the radar")
    front.do(DeclineMission())
    assert (front.war.score, front.war.damage["the radar"].points) == (-3, 2)


def test_the_gm_can_overrule_a_verdict_while_the_next_mission_waits(front):
    front.fly("win-fight")
    front.land()
    front.brief()
    front.do(JudgeMission(1, "achieved", "the enemy ran"))
    assert (front.war.score, front.state.get(Mission, 1).verdict) == (2, "achieved")
    front.do(FlyMission())


@pytest.mark.parametrize(
    ("figures", "complaint"),
    [
        ({"place": "Rome"}, "no place called 'Rome'"),
        ({"target": "Comiso"}, "no target at Gozo"),
        ({"enemy": [("Strike Flight", 1)]}, "no unit of the enemy"),
        ({"enemy": [("KG 2", 7)]}, "KG 2 has only 6 left"),
        ({"enemy": [("KG 2", 1), ("KG 2", 1)]}, "named twice"),
        ({"objective": "cover-raid", "target": "the radar"}, "its own side's"),
    ],
)
def test_a_mission_of_the_gms_own_must_fit_the_theatre(front, figures, complaint):
    with pytest.raises(Refused, match=complaint):
        front.brief(**figures)
