"""Own aircraft, sections, absences and the line-up that follows from them."""

import pytest

from tests.squadron.station import Station
from tracker.core.errors import NothingToDo, Refused
from tracker.core.names import name_of
from tracker.importers.assemble_flights import parse_assignment
from tracker.squadron.model.sortie import Briefing
from tracker.squadron.pilots.attendance import ExcusePlayer
from tracker.squadron.pilots.health import WoundPilot
from tracker.squadron.pilots.postings import AssignPilot, Posting, posting_of
from tracker.squadron.sorties.flying import EndSortie, StartSortie
from tracker.squadron.sorties.line_up import line_up
from tracker.squadron.sorties.numbering import NumberSorties
from tracker.squadron.sorties.paper.outcome import RecordedFlight
from tracker.squadron.sorties.paper.recording import RecordSortie


class Unit(Station):
    def assign(self, name, aircraft=None, section="", position=None):
        posting = Posting(aircraft and self.plane(aircraft), section, position)
        return self.when(AssignPilot(self[name], posting))

    def fly(self, *seats):
        flights = tuple(parse_assignment(self.state, seat) for seat in seats)
        return self.when(StartSortie(Briefing("Patrol"), flights)).when(EndSortie())

    def proposed(self, count=None):
        return [
            "+".join(name_of(self.state, id) for id in flight.crew)
            + f":{name_of(self.state, flight.aircraft)}"
            for flight in line_up(self.state, "RAF", count)
        ]


@pytest.fixture
def unit():
    """Four pilots, each with a Spitfire. Sam plays the last to join."""
    unit = Unit()
    for name in ("ash", "cole", "dunn"):
        unit.add(name, "RAF", "spitfire-1").assign(name, name)
    return unit.bell(player="Sam").assign("bell", "bell").keller()


def test_players_come_first_and_everyone_has_their_own_aircraft(unit):
    assert unit.proposed(2) == ["bell:bell-1", "ash:ash-1"]


def test_the_rest_take_turns(unit):
    unit.fly("bell:bell-1", "ash:ash-1")
    assert unit.proposed(3) == ["bell:bell-1", "cole:cole-1", "dunn:dunn-1"]


def test_a_section_flies_together_behind_its_leader(unit):
    unit.assign("dunn", "dunn", "Red").assign("bell", "bell", "red")
    assert posting_of(unit.state, unit["bell"]).place == "Red 2"
    assert unit.proposed(2) == ["dunn:dunn-1", "bell:bell-1"]


def test_a_player_is_given_a_sound_spare_and_not_a_wreck(unit):
    unit.fly("bell:bell-1").damage("bell", "hp", points=61)
    assert unit.proposed(2) == ["bell:cole-1", "ash:ash-1"]
    assert len(unit.proposed()) == 3


def test_a_damaged_aircraft_flies_last_and_not_with_a_player(unit):
    unit.damage("bell", "oil-leak")
    flights = unit.proposed()
    assert flights[0] == "bell:ash-1"
    assert sum(flight.endswith("bell-1") for flight in flights) == 1
    assert not any(flight.endswith("bell-1") for flight in unit.proposed(3))


def test_a_spare_is_lent_before_the_aircraft_of_one_who_rests(unit):
    unit.add("eve", "RAF", "spitfire-1").damage("bell", "oil-leak")
    assert unit.proposed(1) == ["bell:eve-1"]


def test_the_wounded_stay_behind(unit):
    unit.when(WoundPilot(unit["bell"], 2, "a fall"))
    assert unit.proposed(1) == ["ash:ash-1"]


def test_an_absent_player_misses_that_many_sorties(unit):
    unit.when(ExcusePlayer(unit["bell"], 2))
    for _ in range(2):
        assert "bell:bell-1" not in unit.proposed()
        unit.fly("ash:ash-1")
    assert unit.proposed(1) == ["bell:bell-1"]


def test_a_player_can_come_back_early(unit):
    unit.when(ExcusePlayer(unit["bell"], 5)).when(ExcusePlayer(unit["bell"], 0))
    assert unit.proposed(1) == ["bell:bell-1"]
    with pytest.raises(NothingToDo):
        unit.when(ExcusePlayer(unit["bell"], 0))
    with pytest.raises(Refused, match="Nobody plays ash: name a pilot of Sam"):
        unit.when(ExcusePlayer(unit["ash"]))


def test_an_aircraft_and_a_place_have_one_holder(unit):
    unit.assign("ash", "ash", "Red", 1).assign("cole", "ash", "Red", 1)
    assert posting_of(unit.state, unit["ash"]) == Posting()
    with pytest.raises(Refused, match="belongs to Luftwaffe"):
        unit.assign("ash", "keller")


def test_a_crew_stays_with_its_captain():
    unit = Unit().add("ash", "RAF", "b-17g").add("bell", "RAF", "b-17g", player="Sam")
    unit.add("cole", "RAF", "b-17g").fly("ash+bell:ash-1")
    assert unit.proposed() == ["ash+bell:ash-1", "cole:bell-1"]


def flying(shell):
    flights = shell.json("sortie show")["flights"]
    return [(flight["side"], flight["aircraft"]) for flight in flights]


def test_a_pilot_named_alone_takes_their_own_aircraft(squadron):
    squadron.run("aircraft add N3180 --type spitfire-1 --side RAF")
    squadron.run("pilot assign bell --aircraft N3180 --section Red")
    assert "Flies as Red 1. Own aircraft: N3180" in squadron.run("pilot show bell")
    squadron.run("sortie start Patrol --fly bell --fly keller")
    assert flying(squadron) == [("RAF", "N3180"), ("Luftwaffe", "W4")]


def test_the_line_up_and_stock_friends_fly_against_the_enemy(squadron):
    squadron.run("sortie start Patrol --line-up 4 --ally 2xhurricane-1 --enemy bf-109e")
    assert [side for side, _ in flying(squadron)] == ["RAF", *["RAF allies"] * 2, "Luftwaffe"]
    assert squadron.json("sortie show")["allies"] == ["RAF allies"]
    squadron.run("sortie end")
    squadron.run("sortie start Again --line-up 4")
    assert flying(squadron) == [("RAF", "K9942")]


def test_a_mistyped_ally_is_refused(squadron):
    assert "no aircraft type" in squadron.refused(
        "sortie start Patrol --fly bell --ally 3xhuricane"
    )


def test_an_absence_is_used_up_only_by_sorties_that_take_off_after_it(unit):
    ash = RecordedFlight(unit.plane("ash"), (unit["ash"],))
    unit.when(StartSortie(Briefing("Patrol"), (parse_assignment(unit.state, "ash:ash-1"),)))
    unit.when(ExcusePlayer(unit["bell"], 2)).when(EndSortie())
    unit.when(RecordSortie(Briefing("On paper"), (ash,))).when(NumberSorties(50)).fly("ash:ash-1")
    assert "bell:bell-1" not in unit.proposed()
    assert unit.fly("ash:ash-1").proposed(1) == ["bell:bell-1"]
