"""Rest, leave and replacements."""

import pytest
from msgspec.structs import replace

from tests.duel import book
from tracker.core.campaign_info import DateReached
from tracker.core.errors import Refused
from tracker.core.sandbox import Sandbox
from tracker.core.state import State
from tracker.importers.stock import nation_for, pattern_for
from tracker.squadron.aircraft.hangar import SetAircraftStatus
from tracker.squadron.calendar.advance import Advance
from tracker.squadron.calendar.replacements import Establishment, SetEstablishment
from tracker.squadron.corrections.correcting import Amendment, Correct
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.pilot import Pilot, Profile
from tracker.squadron.model.pilot_events import PilotJoined
from tracker.squadron.pilots.health import SetPilotStatus, WoundPilot
from tracker.squadron.pilots.profiles import AddPilot, ChangePilot
from tracker.squadron.sorties.flying import EndSortie


def establish(station, pilots, aircraft, system="dogfight", type="spitfire-1"):
    pattern = pattern_for(book(), system, "RAF", type, {})
    nation = nation_for(book(), "RAF", None)
    recruit = Profile("Recruit", "RAF", piloting=10)
    station.when(SetEstablishment(Establishment("RAF", pilots, aircraft, recruit, nation, pattern)))


def test_each_day_of_rest_is_one_ht_roll_that_heals_one_hp(station):
    station.when(WoundPilot(station["bell"], 4, "crash"))
    station.when(Advance(3), {"bell.healing": [11, 12, 3]})  # HT 11
    assert [roll.target for roll in station.rolls("bell.healing")] == [11, 11, 11]
    assert station.pilot("bell")["hp"] == 8
    assert station.date == "1940-07-13"


def test_the_rolls_stop_when_the_wound_has_healed(station):
    station.when(WoundPilot(station["bell"], 2, "crash"))
    station.when(Advance(3_650), {"bell.healing": [9, 9]})
    assert len(station.rolls("bell.healing")) == 2
    assert station.pilot("bell")["status"] == "active"
    assert [e.date for e in station.happened(DateReached)] == [
        "1940-07-11", "1940-07-12", "1950-07-08",
    ]  # fmt: skip


def test_a_day_of_flying_while_wounded_is_no_rest(station):
    station.when(WoundPilot(station["bell"], 2, "crash"))
    station.take_off().when(EndSortie()).when(Advance(2), {"bell.healing": 9})
    assert len(station.rolls("bell.healing")) == 1


def test_flying_while_wounded_is_no_rest_after_the_calendar_is_set_back(station):
    station.when(Advance(5)).when(WoundPilot(station["bell"], 2, "crash"))
    station.take_off().when(EndSortie())
    station.when(Correct((Amendment("campaign", "date", "1940-07-12"),), "a slip"))
    station.take_off().when(EndSortie()).when(Advance(1))
    assert station.rolls("bell.healing") == []


@pytest.mark.parametrize("status", ["killed", "captured", "missing", "retired", "transferred"])
def test_only_those_who_serve_heal(station, status):
    station.when(WoundPilot(station["bell"], 2, "crash"))
    station.when(SetPilotStatus(station["bell"], status)).when(Advance(30))
    assert (station.pilot("bell")["status"], station.pilot("bell")["hp"]) == (status, 8)


def test_the_forecast_of_healing_follows_from_ht(station):
    station.when(WoundPilot(station["bell"], 5, "crash"))
    # 3d6 is 11 or less in 135 of 216, so 5 HP take 8 days.
    assert station.raf.unfit[0].expected == "1940-07-18"


def test_leave_ends_on_its_day(station):
    station.when(SetPilotStatus(station["bell"], "on-leave", 7))
    assert station.raf.unfit[0].expected == "1940-07-17"
    assert station.when(Advance(6)).pilot("bell")["status"] == "on-leave"
    assert station.when(Advance(1)).pilot("bell")["status"] == "active"


def test_someone_who_dies_on_leave_does_not_come_back_from_it(station):
    station.when(SetPilotStatus(station["bell"], "on-leave", 7))
    station.when(SetPilotStatus(station["bell"], "killed")).when(Advance(10))
    assert station.pilot("bell")["status"] == "killed"


def test_no_day_passes_in_mid_sortie_or_beyond_the_calendar(station):
    with pytest.raises(Refused, match="still under way"):
        station.take_off().when(Advance(1))
    station.when(EndSortie())
    with pytest.raises(Refused, match="ends on 9999-12-31"):
        for _ in range(100):
            station.when(Advance(36_500))


def test_without_an_establishment_nobody_is_replaced(station):
    station.when(SetPilotStatus(station["bell"], "killed")).when(Advance(100))
    assert len(station.state.all(Pilot)) == 2


def test_vacancies_are_filled_after_three_days(station):
    establish(station, 3, 2)
    station.when(Advance(2))
    assert [(r.pilots, r.aircraft, r.due) for r in station.raf.replacements] == [
        (2, 1, "1940-07-13")
    ]
    station.when(Advance(1))
    assert [(e.profile.side, e.profile.piloting) for e in station.happened(PilotJoined)] == [
        ("RAF", 10)
    ] * 2
    station.when(Advance(50))
    assert (len(station.raf.fit), len(station.raf.serviceable)) == (3, 2)


def test_losses_and_changes_of_side_make_vacancies_but_wounds_and_leave_do_not(station):
    station.add("vlk", "RAF", "spitfire-1").add("marsh", "RAF", "spitfire-1")
    establish(station, 3, 3)
    station.when(WoundPilot(station["bell"], 5, "crash"))
    station.when(SetPilotStatus(station["bell"], "on-leave"))
    station.when(SetPilotStatus(station["vlk"], "captured"))
    marsh = station.state.get(Pilot, station["marsh"])
    station.when(ChangePilot(marsh.id, replace(marsh.profile, side="FAA")))
    station.when(SetAircraftStatus(station.plane("bell"), "written-off")).when(Advance(1))
    assert [(r.pilots, r.aircraft) for r in station.raf.replacements] == [(2, 1)]


def test_a_place_that_the_gm_has_filled_meanwhile_is_not_filled_twice(station):
    establish(station, 2, 1)
    station.when(Advance(1)).when(AddPilot(Profile("Vlk", "raf"))).when(Advance(5))
    assert [each.name for each in station.raf.fit] == ["bell", "Vlk"]


def test_ending_an_establishment_cancels_what_was_on_its_way(station):
    establish(station, 5, 5)
    station.when(Advance(1))
    establish(station, 0, 0)
    assert len(station.when(Advance(9)).raf.fit) == 1


def test_replacement_aircraft_may_be_of_another_game_system(station):
    establish(station, 0, 2, "dirtside", None)
    station.when(Advance(3))
    assert station.state.all(Aircraft)[-1].system == "dirtside"


def test_a_large_draft_gets_names_that_all_differ(station):
    establish(station, 500, 0)
    station.when(Advance(3))
    names = {each.name for each in station.raf.fit}
    assert len(names) == 500
    assert not any(name.startswith("RAF") for name in names)


def test_a_day_reads_nobody_who_has_nothing_to_do_with_it(station):
    establish(station, 1, 1)
    for number in range(30):
        station.when(AddPilot(Profile(f"Past {number}", "RAF")))
        station.when(SetPilotStatus(station.state.seq, "killed"))
    station.when(WoundPilot(station["bell"], 2, "crash"))
    read = []

    class Watched(State):
        def load(self, kind, id):
            read.append((kind, id))
            return super().load(kind, id)

        def load_all(self, kind):
            pytest.fail(f"every {kind} was read")

    Sandbox(Watched(station.state, station.state.seq)).execute(Advance(3_650))
    assert [id for kind, id in read if kind == "pilot"] == [station["bell"]]
