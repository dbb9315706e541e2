"""What a bombed target costs, and how strength runs out."""

from tests.war.front import ISLAND, Front, of_type, theatre
from tracker.core.dice.roll import DiceRolled
from tracker.games.dogfight.rules.contact.approach import Spot
from tracker.games.dogfight.rules.contact.position import Position
from tracker.games.dogfight.rules.workshop import Damage
from tracker.squadron.aircraft.hangar import AircraftWorkedOn, QueueRepairs, SetAircraftStatus
from tracker.squadron.calendar.advance import Advance
from tracker.squadron.calendar.supply import Requisitions
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.strength import strength_of
from tracker.war.judging import DeclineMission
from tracker.war.mission import Force, Opposition
from tracker.war.mission_edits import AdjustWar
from tracker.war.planning import NextMission


def bombed(front, target, place="Gozo"):
    """One bomber meets nobody, and hits."""
    front.brief("stop-raid", place, [("KG 2", 1)], target=target)
    front.do(DeclineMission())


def radar_bonus(front):
    """On the leader's roll to spot, in a sortie over the radar."""
    home, _ = front.fly()
    front.do(Position())
    rolls = of_type(front.do(Spot()), DiceRolled)
    (spot,) = (roll for roll in rolls if (roll.who, roll.purpose) == (home[0].pilot, "spot"))
    front.land()
    return sum(each.value for each in spot.modifiers if each.rule == "radar")


def fleet(front):
    return strength_of(front.state, "RAF").aircraft


def lose_aircraft(front, count):
    for id in fleet(front)[:count]:
        front.do(SetAircraftStatus(id, "lost"))


def test_a_bombed_radar_station_costs_a_later_sortie_its_bonus_until_it_is_mended(front):
    assert radar_bonus(front) == 3
    bombed(front, "the radar")
    front.do(Advance(3))
    assert radar_bonus(front) == 0
    front.do(Advance(1))
    assert radar_bonus(front) == 3


def test_damage_stops_one_point_past_out_of_action_and_mends_a_point_at_a_time(front):
    front.brief("stop-raid", enemy=[("KG 2", 5)], target="the radar")
    front.do(DeclineMission())
    left = []
    for days in 3, 1, 3, 1:
        front.do(Advance(days))
        left.append([damage.points for damage in front.war.damage.values()])
    assert left == [[2], [1], [1], []]


def test_a_bombed_airfield_halves_the_days_work(front):
    def a_days_work():
        return of_type(front.do(Advance(1)), AircraftWorkedOn)[0].minutes

    wreck = fleet(front)[0]
    front.do(Damage(wreck, "hp", "test", points=50))
    front.do(QueueRepairs((wreck,)))
    assert a_days_work() == 8 * 60
    bombed(front, "the airfield", "Luqa")
    assert a_days_work() == 4 * 60


def test_a_lost_convoy_holds_up_replacements_asked_for_before_it_and_after(front):
    def due():
        return [order.due for order in front.state.get(Requisitions).waiting]

    lose_aircraft(front, 1)
    front.do(Advance(1))
    assert due() == ["1941-01-13"]
    bombed(front, "the convoy")
    lose_aircraft(front, 1)
    front.do(Advance(9))
    assert (due(), len(fleet(front))) == (["1941-01-21"] * 2, 2)
    front.do(Advance(1))
    assert len(fleet(front)) == 4


def test_the_spares_run_out(front):
    lose_aircraft(front, 3)
    front.do(Advance(10))
    front.do(Advance(10))
    assert len(fleet(front)) == 4 - 3 + 2
    assert not front.state.get(Requisitions).waiting


def test_a_bombed_enemy_airfield_sends_one_fighter_fewer(front):
    front.do(AdjustWar("test", damage={"Comiso": 1}))
    front.do(NextMission(), "gm.duty=4", "gm.effort=3", "gm.leader=1")
    assert front.state.get(Opposition, 1).forces == (Force("JG 1", 1),)


def test_a_unit_is_reinforced_weekly_up_to_its_strength_unless_its_supply_is_cut():
    def after_three_weeks(**damage):
        front = Front()
        front.do(AdjustWar("test", strength={"JG 1": 8}, damage=damage))
        front.do(Advance(21))
        return front.war.units["JG 1"].strength

    assert after_three_weeks() == 10
    assert after_three_weeks(**{"the depot": 1}) == 8


def test_new_types_arrive_by_date(front):
    def types(ids):
        return {front.state.get(Aircraft, id).type for id in ids}

    _, before = front.fly()
    front.land()
    front.do(Advance(11))
    old = list(fleet(front))
    assert types(old) == {"Hurricane I"}
    front.do(Advance(1))
    assert {front.state.get(Aircraft, id).status for id in old} == {"transferred"}
    assert (types(fleet(front)), len(fleet(front))) == ({"Spitfire I"}, 4)
    _, after = front.fly()
    assert types(flight.aircraft for flight in after) == {"Bf 109F"}
    assert [flight.pilot for flight in after] == [flight.pilot for flight in before]


def test_without_an_exchange_the_new_type_comes_as_replacements():
    front = Front(theatre(ISLAND.replace("exchange = true", "")))
    front.do(Advance(12))
    lose_aircraft(front, 1)
    front.do(Advance(3))
    types = [front.state.get(Aircraft, id).type for id in fleet(front)]
    assert types == ["Hurricane I"] * 3 + ["Spitfire I"]
