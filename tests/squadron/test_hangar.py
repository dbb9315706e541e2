"""Repairs by Mechanic rolls, and write-offs."""

import datetime
from statistics import mean

import pytest

from tests.duel import book
from tracker.core.dice.roll import DiceRolled
from tracker.core.errors import Refused
from tracker.core.sandbox import Sandbox
from tracker.games.dogfight.rules.airframe import DefectRepaired
from tracker.squadron.aircraft.hangar import (
    DropRepairs,
    QueueRepairs,
    RepairsEnded,
    SetAircraftStatus,
)
from tracker.squadron.calendar.advance import Advance
from tracker.squadron.game import game_called
from tracker.squadron.lookup import find_aircraft
from tracker.squadron.sorties.flying import EndSortie


def queue(station, *names, **how):
    return station.when(QueueRepairs(tuple(map(station.plane, names)), **how))


def test_damage_stays_until_the_aircraft_is_queued(station):
    station.damage("bell", "controls").when(Advance(30))
    assert station.aircraft("bell")["handling"] == 1
    assert station.raf.unserviceable[0].expected is None


def test_each_half_hour_restores_the_margin_in_hp_and_at_least_one(station):
    queue(station.damage("bell", "hp", points=20).house(work_hours=2), "bell")
    station.when(Advance(1), {"gm.mechanic": [7, 12, 13, 10]})  # Mechanic 12
    assert len(station.rolls("gm.mechanic")) == 4
    assert station.aircraft("bell")["hp"] == 46 + 5 + 1 + 0 + 2


def test_an_aircraft_at_zero_hp_or_less_is_repaired_at_minus_two(station):
    queue(station.damage("bell", "hp", points=66).house(work_hours=1), "bell", mechanic=14)
    station.when(Advance(1), {"gm.mechanic": [12, 12]})
    assert [roll.target for roll in station.rolls("gm.mechanic")] == [12, 14]


def test_a_defect_takes_four_hours_a_try_and_points_to_the_roll_that_mended_it(station):
    queue(station.damage("bell", "radio").damage("bell", "controls"), "bell")
    station.when(Advance(1), {"gm.mechanic": [13, 12]})
    assert (station.aircraft("bell")["radio_works"], station.aircraft("bell")["handling"]) == (
        True, 1,
    )  # fmt: skip
    mended = station.happened(DefectRepaired)[0]
    first = station.state.seq - len(station.events) + 1
    assert station.events[mended.cause - first] == station.rolls("gm.mechanic")[1]


def test_a_try_that_takes_longer_than_a_day_is_carried_over(station):
    queue(station.damage("bell", "radio").house(defect_hours=20), "bell")
    assert not station.when(Advance(2)).happened(DiceRolled)
    station.when(Advance(1), {"gm.mechanic": 9})
    assert station.happened(RepairsEnded) == [RepairsEnded(station.plane("bell"), True)]


def test_a_crew_goes_on_to_the_next_job_and_each_side_has_its_own(station):
    station.add("vlk", "RAF", "spitfire-1").add("marsh", "RAF", "spitfire-1")
    for name in station.house(repair_crews=1).flyers:
        station.damage(name, "radio")
    queue(queue(station, "bell", "vlk", "keller", "marsh"), "marsh", first=True)
    station.when(Advance(1), {"gm.mechanic": [9, 9, 9]})
    working = {name: station.aircraft(name)["radio_works"] for name in station.flyers}
    assert working == {"marsh": True, "bell": True, "vlk": False, "keller": True}


def test_the_forecast_is_near_the_mean_of_many_repairs(station):
    station.house(work_hours=2).damage("bell", "hp", points=80)
    queue(station.damage("bell", "radio").damage("bell", "controls"), "bell")

    def day_done(seed):
        events = Sandbox(station.state, seed).execute_unchecked(Advance(200))
        end = next(n for n, event in enumerate(events) if isinstance(event, RepairsEnded))
        dates = [event.date for event in events[:end] if hasattr(event, "date")]
        return datetime.date.fromisoformat(dates[-1]).toordinal()

    forecast = datetime.date.fromisoformat(station.raf.unserviceable[0].expected).toordinal()
    assert forecast == pytest.approx(mean(map(day_done, range(40))), abs=1.5)


def test_by_a_house_rule_damaged_aircraft_queue_as_they_land(station):
    station.house(queue_on_landing=True).take_off().damage("bell", "radio").when(EndSortie())
    assert station.when(Advance(1), {"gm.mechanic": 9}).aircraft("bell")["radio_works"]


@pytest.mark.parametrize("ending", ["dropped", "written off", "lost"])
def test_no_work_is_done_on_what_has_left_the_queue(station, ending):
    queue(station.damage("bell", "radio"), "bell")
    if ending == "lost":
        station.take_off().shoot_down("bell").when(EndSortie())
    else:
        id = station.plane("bell")
        station.when(
            DropRepairs(id) if ending == "dropped" else SetAircraftStatus(id, "written-off")
        )
    assert not station.when(Advance(5)).rolls("gm.mechanic")


def test_a_write_off_flies_again_only_by_the_gms_override(station):
    station.when(SetAircraftStatus(station.plane("bell"), "written-off", "bent"))
    assert station.aircraft("bell")["fate"] == "written off on 1940-07-10 (bent)"
    with pytest.raises(Refused, match="written off"):
        station.take_off()
    with pytest.raises(Refused, match="the GM can override"):
        station.when(SetAircraftStatus(station.plane("bell"), "in-service"))
    station.when(SetAircraftStatus(station.plane("bell"), "in-service", "rebuilt")).take_off()
    assert station.aircraft("bell")["fate"] is None


def test_an_undamaged_aircraft_of_any_system_is_not_queued(station):
    station.when(game_called("dirtside").new_aircraft("Hawk", "RAF", None, {}, book()))
    with pytest.raises(Refused, match="nothing to repair"):
        station.when(QueueRepairs((find_aircraft(station.state, "Hawk").id,)))
