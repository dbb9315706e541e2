"""An enemy with continuity, and what the players know of him."""

import pytest

from tracker.core.errors import Refused
from tracker.games.dogfight.rules.workshop import Damage
from tracker.squadron.aircraft.condition import faults_of
from tracker.squadron.aircraft.hangar import RepairQueue
from tracker.squadron.calendar.advance import Advance
from tracker.squadron.calendar.readiness import readiness
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.career import Career
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.pilots.health import SetPilotStatus
from tracker.war.situation import situation


def who(flights):
    return [(flight.pilot, flight.aircraft) for flight in flights]


def test_survivors_come_back_in_their_own_machines_and_the_fallen_are_replaced(front):
    home, first = front.fly()
    front.do(Damage(first[1].aircraft, "hp", "test", points=30))
    front.shoot_down(first[0], by=home[0])
    front.land()
    front.do(SetPilotStatus(first[0].pilot, "killed"))
    front.do(Advance(1))
    _, second = front.fly()
    assert who(second)[0] == who(first)[1]
    assert not faults_of(front.state, front.state.get(Aircraft, second[0].aircraft))
    assert not set(who(second)[1]) & set(who(first)[0])
    assert front.war.units["JG 1"].strength == 9


def test_the_enemys_aircraft_mend_overnight_and_stay_out_of_the_repair_queue(front):
    home, foes = front.fly()
    for flight in home[0], foes[0]:
        front.do(Damage(flight.aircraft, "hp", "test", points=30))
    front.land()
    assert [job.aircraft for job in front.state.get(RepairQueue).jobs] == [home[0].aircraft]
    (damaged,) = readiness(front.state, "Luftwaffe")[0].unserviceable
    assert (damaged.expected, damaged.outlook) == ("1941-01-11", "mended overnight")


def test_a_survivor_learns_every_fourth_sortie(front):
    skills = []
    for _ in range(8):
        _, (foe,) = front.fly(enemy=[("JG 1", 1)])
        front.land()
        sheet = front.state.get(Pilot, foe.pilot).profile
        skills.append(sheet.piloting + sheet.tactics + sheet.gunner)
    assert skills == [36, 36, 36, 37, 37, 37, 37, 38]


def test_five_victories_make_an_enemy_an_ace_unasked(front):
    for victims in 3, 2:
        home, (foe,) = front.fly(enemy=[("JG 1", 1)])
        for flight in home[:victims]:
            front.shoot_down(flight, by=foe)
        front.land()
        front.do(Advance(4))
    assert "Ace" in [honour.title for honour in front.state.get(Career, foe.pilot).honours]


def test_one_who_shot_a_pilot_down_is_remembered_warned_of_and_met_first(front):
    home, foes = front.fly(enemy=[("JG 1", 3)])
    front.shoot_down(home[0], by=foes[2])
    front.land()
    nemesis, victim = (front.state.get(Pilot, each.pilot).name for each in (foes[2], home[0]))
    (known,) = situation(front.state, "RAF").foes
    assert (known.name, known.victims) == (nemesis, [victim])
    _, (again,) = front.fly(enemy=[("JG 1", 1)])
    assert again.pilot == foes[2].pilot
    warning = dict(situation(front.state, "RAF").mission.lines)["Beware"]
    assert warning == f"{nemesis} of JG 1, who shot down {victim}"


def test_a_units_leader_flies_only_when_he_is_sent(front):
    def names(*force):
        _, foes = front.fly(enemy=[("JG 1", *force)])
        front.land()
        return [front.state.get(Pilot, flight.pilot).name for flight in foes]

    assert names(2, True)[0] == "Kurt Habicht"
    assert "Kurt Habicht" not in names(2)
    assert names(1, True) == ["Kurt Habicht"]


def test_players_know_only_the_units_that_they_have_met_and_not_their_strength(front):
    assert situation(front.state, "RAF").units == []
    home, foes = front.fly()
    front.shoot_down(foes[0], by=home[0])
    front.land()
    front.do(Advance(10))
    front.brief(enemy=[("KG 2", 1), ("JG 1", 1, True)])
    seen = situation(front.state, "RAF")
    assert [(u.name, u.type, u.seen_down, u.strength) for u in seen.units] == [
        ("JG 1", "Bf 109E", 1, None)
    ]
    assert "KG 2" not in repr(seen) and "Habicht" not in repr(seen)
    assert {moment.enemy_strength for moment in seen.history} == {None}
    assert "Habicht" in situation(front.state, None).mission.truth


def test_the_enemy_side_is_not_shown_the_war(front):
    with pytest.raises(Refused, match="Only RAF and the GM"):
        situation(front.state, "Luftwaffe")
