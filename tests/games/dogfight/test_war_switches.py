"""The switches of the war preset that bear on the fight, and standing orders that fly well."""

import pytest

from tests.duel import Duel
from tracker.core.commands.beginning import preset
from tracker.core.errors import Refused
from tracker.games.dogfight.rules.damage.leaks import Throttle
from tracker.games.dogfight.rules.fight import live_pairings
from tracker.games.dogfight.rules.guns.firing import Fire
from tracker.games.dogfight.rules.home.choices import BailOut
from tracker.games.dogfight.rules.manoeuvring.rounds import Round
from tracker.games.dogfight.rules.standing.moves import next_command
from tracker.games.dogfight.rules.standing.orders import Orders, SetStandingOrders
from tracker.service.options import next_steps
from tracker.squadron.model.pilot_events import PilotWounded

STALEMATE = {"bell.piloting": 18, "keller.piloting": 18}
LEVEL = {"bell.tactics": 12, "keller.tactics": 12}
MISS = {"bell.attack": 18}


def test_war_is_campaign_with_switches_that_every_other_preset_has_off():
    new = {name for name, value in preset("war").items() if preset("campaign")[name] != value}
    assert new >= {"line-up", "convergence", "long-bursts", "speed-tells"}
    assert {preset(other)[name] for other in ("campaign", "prose", "example") for name in new} == {
        "off"
    }


def test_a_leak_has_to_be_flown_home_unless_the_rules_are_the_texts():
    on = [name for name in ("campaign", "prose", "example") if preset(name)["way-home"] == "on"]
    assert on == ["campaign"]


def test_nobody_fires_before_the_pairings_first_round():
    duel = Duel(line_up="on").start()
    with pytest.raises(Refused, match="line up"):
        duel.when(Fire(duel["bell"]))
    assert duel.when(Round(), STALEMATE).when(Fire(duel["bell"]), MISS).rolls("bell.attack")


@pytest.mark.parametrize(("yards", "penalty"), [(99, 0), (100, 1), (350, 3), (500, 5)])
def test_convergence_costs_one_per_full_100_yards(yards, penalty):
    plain, spread = (Duel(convergence=each).start(yards) for each in ("off", "on"))
    targets = [
        each.when(Fire(each["bell"]), MISS).target("bell.attack") for each in (plain, spread)
    ]
    assert targets[0] - targets[1] == penalty


def test_a_long_burst_spends_twice_as_much_and_hits_no_better():
    short, long = (Duel(long_bursts=each).start() for each in ("off", "on"))
    targets = [each.when(Fire(each["bell"]), MISS).target("bell.attack") for each in (short, long)]
    assert targets[0] == targets[1]
    assert long.aircraft("bell")["guns"][0]["rounds"] == 8 * (300 - 2 * 19)


@pytest.mark.parametrize(("yards", "penalty"), [(50, 0), (200, 2), (500, 5)])
def test_a_long_shot_costs_piloting_in_the_next_round_only(yards, penalty):
    duel = Duel(long_bursts="on").start(yards)
    duel.when(Fire(duel["bell"]), MISS).when(Round(), LEVEL | STALEMATE)
    assert duel.target("bell.piloting") == 13 + 2 - penalty
    assert duel.when(Round(), LEVEL).target("bell.piloting") == 13 + 2


@pytest.mark.parametrize(("speed", "bonus"), [(391, 0), (392, 1), (600, 4), (342, -1), (100, -2)])
def test_speed_tells_in_a_break_off(speed, bonus):
    """Bell's Spitfire makes 367 mph. Keller's Piloting is 12, and his Handling +2."""
    duel = Duel(speed_tells="on").keller({"speed": speed}).start()
    assert duel.copy().when(Round(), LEVEL).target("keller.piloting") == 12 + 2
    duel.when(Round(break_off=(duel["keller"],)), LEVEL)
    assert duel.target("keller.piloting") == 12 + 2 + bonus


def chased(yards, rules="war"):
    """Two equal pilots, with Bell about to fly a round and not to fire."""
    duel = Duel(rules).bell(piloting=12, gunner=12).start(500)
    live_pairings(duel.state)[0].range = yards
    return duel.when(
        SetStandingOrders(duel["bell"], Orders(fire_within=0, half_rate=True, attack="steady"))
    )


@pytest.mark.parametrize(
    ("yards", "field"), [(50, "wing_over"), (250, None), (350, "barrel_roll"), (500, None)]
)
def test_a_defender_manoeuvres_where_the_odds_favour_it(yards, field):
    duel = chased(yards)
    expected = Round(**({field: (duel["keller"],)} if field else {}))
    assert next_command(duel.state) == expected
    # Its words are posted to the players, and must not say what his figures made him choose.
    assert [(s.words, s.command) for s in next_steps(duel.state)][-1] == ("Fly round 1", expected)
    assert not [step for step in next_steps(duel.state) if step.advised]


def test_orders_can_forbid_the_manoeuvres():
    duel = chased(50)
    duel.when(SetStandingOrders(duel["keller"], Orders(manoeuvres=False)))
    assert next_command(duel.state) == Round()


def test_with_an_oil_leak_he_runs_from_close_in_and_throttles_back_for_a_weak_engine():
    sound = chased(100).damage("keller", "oil-leak")
    assert next_command(sound.state) == Round(break_off=(sound["keller"],))
    weak = Duel("war").keller({"ht": 5}).start(100).damage("keller", "oil-leak")
    assert next_command(weak.state) == Throttle(weak["keller"], half=True)


def test_a_pilot_at_0_hp_who_is_chased_jumps():
    duel = chased(100)
    PilotWounded(duel["keller"], "body", 10, 0, None, None).fold(duel.state)
    assert next_command(duel.state) == BailOut(duel["keller"])
