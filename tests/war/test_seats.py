"""Every player who is present flies every mission. The squadron has 4 pilots and 4 aircraft."""

import pytest
from msgspec.structs import replace

from tests.war.front import Front, theatre
from tracker.core.errors import Refused
from tracker.games.dogfight.rules.manoeuvring.pairings import Leave
from tracker.service.options import options_for
from tracker.service.permissions import Forbidden, check_allowed
from tracker.service.viewer import THE_GM, player_viewer
from tracker.squadron.aircraft.hangar import SetAircraftStatus
from tracker.squadron.calendar.advance import Advance
from tracker.squadron.calendar.supply import supply_of
from tracker.squadron.model.pilot import Profile
from tracker.squadron.model.player import Applicant, own_pilots
from tracker.squadron.model.sortie import sortie_or_latest
from tracker.squadron.model.strength import strength_of
from tracker.squadron.pilots.attendance import ComeBack, ExcusePlayer, GoAway
from tracker.squadron.pilots.health import HealPilot, SetPilotStatus, WoundPilot
from tracker.squadron.pilots.postings import posting_of
from tracker.squadron.pilots.profiles import AddPilot, ChangePilot
from tracker.squadron.pilots.successors import (
    AcceptCharacter,
    NamePilot,
    OfferCharacter,
    RefuseCharacter,
    TakeOverPilot,
)
from tracker.squadron.sorties.flying import Assignment
from tracker.views.players import players
from tracker.war.briefing import mission_sheet
from tracker.war.flying import FlyMission
from tracker.war.mission import Force, open_mission
from tracker.war.planning import NextMission


def table_of(*names):
    return Front(replace(theatre(), players=names))


def pilot_of(front, player):
    return own_pilots(front.state, player)[-1]


def seats(front, **tasking):
    """Fly a mission, and give the pilot whom each player flew."""
    home, _ = front.fly(**tasking)
    front.land()
    return {flight.player: flight.pilot for flight in home if flight.player}


def may(front, player, command):
    try:
        check_allowed(front.state, player_viewer(front.state, player), command)
    except Forbidden:
        return False
    return True


class TestGrowing:
    def test_a_rolled_mission_for_two_is_doubled_for_four(self):
        front = table_of("A", "B", "C", "D")
        front.do(NextMission(), "gm.duty=4", "gm.effort=3", "gm.leader=1", "gm.intelligence=3")
        sheet = mission_sheet(front.state, open_mission(front.state), None)
        assert (sheet.tasking.ours, sheet.enemy) == (4, (Force("JG 1", 4),))
        assert [each.count for each in sheet.believed] == [4]

    def test_it_grows_again_for_a_player_who_comes_back_after_the_briefing(self):
        front = table_of("A", "B")
        front.do(GoAway("B"))
        front.brief(ours=1, enemy=[("JG 1", 1), ("KG 2", 2)])
        front.do(ComeBack("B"))
        told = mission_sheet(front.state, open_mission(front.state), "RAF").believed
        front.do(FlyMission())
        flown = [(f.camp, f.player) for f in sortie_or_latest(front.state).flights]
        assert flown == [("home", "A"), ("home", "B"), *[("enemy", "")] * 6]
        assert [each.count for each in told] == [2, 4]

    def test_a_unit_bears_half_of_the_losses_of_a_mission_that_was_doubled(self):
        front = table_of("A", "B", "C", "D")
        home, foes = front.fly(ours=2, enemy=[("JG 1", 2)])
        for flight in foes:
            front.shoot_down(flight, by=home[0])
        front.land()
        unit = front.war.units["JG 1"]
        assert (unit.seen_down, unit.strength) == (4, 10 - 2)

    @pytest.mark.parametrize(("revision", "sorties", "fighters"), [(3, 5, 2), (3, 6, 3), (2, 6, 2)])
    def test_a_second_seasoned_player_adds_1_to_the_effort(self, revision, sorties, fighters):
        front = table_of("A", "B")
        front.state.revision = revision
        for name in "AB":
            pilot_of(front, name).record.sorties = sorties
        front.do(NextMission(), "gm.duty=4", "gm.effort=5", "gm.leader=1")
        sheet = mission_sheet(front.state, open_mission(front.state), None)
        assert sheet.enemy == (Force("JG 1", fighters),)

    def test_under_revision_2_it_stayed_as_it_was(self):
        front = table_of("A", "B")
        front.state.revision = 2
        front.brief(ours=1)
        assert open_mission(front.state).tasking.ours == 1


class TestStandIns:
    def test_she_keeps_one_until_her_own_pilot_is_fit(self):
        front = table_of("A", "B")
        own = pilot_of(front, "A").id
        front.do(WoundPilot(own, 3, "a fall"))
        first, second = seats(front, ours=1), seats(front, ours=1)
        assert first == second
        assert first["A"] not in (own, first["B"])
        (line, _) = players(front.state, THE_GM)
        assert [(each.id, each.stand_in) for each in line.flies] == [
            (own, False),
            (first["A"], True),
        ]
        front.do(HealPilot(own))
        assert player_viewer(front.state, "A").pilots == {own}
        assert seats(front)["A"] == own

    def test_her_link_gives_his_orders_and_she_rolls_his_dice(self):
        front = table_of("A", "B")
        own = pilot_of(front, "A")
        front.do(ChangePilot(own.id, replace(own.profile, table_dice=True)))
        front.do(SetPilotStatus(own.id, "missing"))
        home, _ = front.fly()
        (hers,) = (flight.pilot for flight in home if flight.player == "A")
        stand_in = front.state.get(type(own), hers)
        assert [may(front, name, Leave(hers)) for name in "AB"] == [True, False]
        assert stand_in.rolls_at_the_table
        front.land()
        assert not stand_in.rolls_at_the_table

    def test_she_has_one_if_the_gm_leaves_her_pilot_behind(self):
        front = table_of("A")
        ours = strength_of(front.state, "RAF")
        front.brief()
        front.do(FlyMission((Assignment(ours.aircraft[1], (ours.pilots[1],)),)))
        assert sortie_or_latest(front.state).flights[0].player == "A"

    def test_a_squadron_borrows_what_it_lacks_and_gives_it_back(self):
        front = table_of("A", "B", "C")
        ours = strength_of(front.state, "RAF")
        for id in ours.pilots[1:]:
            front.do(SetPilotStatus(id, "killed"))
        for id in list(ours.aircraft):
            front.do(SetAircraftStatus(id, "lost"))
        flown = seats(front)
        assert (sorted(flown), flown["A"]) == (["A", "B", "C"], pilot_of(front, "A").id)
        assert (ours.pilots, ours.aircraft) == ([flown["A"]], [])


def test_a_player_who_is_away_has_no_seat_until_she_is_back():
    front = table_of("A", "B", "C")
    front.do(SetPilotStatus(pilot_of(front, "B").id, "killed"))
    front.do(GoAway("a"))
    front.do(ExcusePlayer(pilot_of(front, "B").id))
    assert [sorted(seats(front)) for _ in range(2)] == [["C"], ["B", "C"]]
    assert [may(front, name, ComeBack("A")) for name in "AB"] == [True, False]
    front.do(ComeBack("A"))
    assert sorted(seats(front)) == ["A", "B", "C"]


def test_a_newcomer_takes_nobodys_place_or_aircraft():
    front = table_of("A", "B", "C", "D")
    before = {each: posting_of(front.state, each).aircraft for each in seats(front).values()}
    front.do(AddPilot(Profile("Eve Moss", "RAF", player="E")))
    home, _ = front.fly()
    front.land()
    assert before.items() < {flight.pilot: flight.aircraft for flight in home}.items()
    front.do(SetPilotStatus(pilot_of(front, "A").id, "killed"))
    front.do(Advance(3))
    ours = strength_of(front.state, "RAF")
    assert (len(ours.pilots), len(ours.aircraft)) == (5, 5)


class TestAfterALoss:
    ACE = Applicant(Profile("Max Power", "Luftwaffe", piloting=18, rank="Marshal"), "lucky")

    @pytest.fixture
    def front(self):
        front = table_of("A", "B")
        front.do(SetPilotStatus(pilot_of(front, "A").id, "captured"))
        return front

    def test_she_can_take_over_any_pilot_who_is_nobodys(self, front):
        offered = [
            each.command for each in options_for(front.state, player_viewer(front.state, "A"))
        ]
        free = strength_of(front.state, "RAF").pilots[1:]
        assert offered[1:] == [TakeOverPilot("A", id) for id in free]
        with pytest.raises(Refused, match="not free"):
            front.do(TakeOverPilot("A", pilot_of(front, "B").id))
        front.do(offered[-1])
        assert seats(front)["A"] == free[-1]

    def test_a_pilot_whom_she_names_is_a_recruit_and_one_of_the_spares(self, front):
        assert [may(front, name, NamePilot("A", "Ann Bell")) for name in "AB"] == [True, False]
        front.do(NamePilot("A", "Ann Bell"))
        sheet = pilot_of(front, "A").profile
        assert (sheet.name, sheet.piloting, sheet.rank) == ("Ann Bell", 12, "Cadet")
        assert supply_of(front.state, "RAF").spares.pilots == 0
        with pytest.raises(Refused, match="still has Ann Bell"):
            front.do(NamePilot("A", "Bob Bell"))

    def test_her_own_sheet_waits_for_the_gm(self, front):
        offer = OfferCharacter("A", self.ACE)
        assert [may(front, "A", each) for each in (offer, AcceptCharacter("A"))] == [True, False]
        front.do(offer)
        front.do(RefuseCharacter("A", "too good"))
        with pytest.raises(Refused, match="brought no character"):
            front.do(AcceptCharacter("A"))
        front.do(offer)
        assert pilot_of(front, "A").status == "captured"
        front.do(options_for(front.state, THE_GM)[-1].command)
        hers = pilot_of(front, "A")
        assert (hers.side, hers.profile.rank, hers.profile.piloting, hers.luck) == (
            "RAF",
            "Cadet",
            18,
            "lucky",
        )

    def test_she_waits_for_a_pilot_who_is_only_missing(self, front):
        front.do(SetPilotStatus(pilot_of(front, "B").id, "missing"))
        with pytest.raises(Refused, match="may yet come back"):
            front.do(NamePilot("B", "Ann Bell"))
