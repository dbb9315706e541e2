"""A script is told of every real die that its order could need, and of no impossible one."""

from collections import Counter

import pytest

from tests.core.fights import any_fight, asked_in_runs
from tests.duel import Duel
from tracker.core.command import Command, Order
from tracker.core.names import name_of
from tracker.core.required_dice import DiceMissing, check_all_given, looked_ahead
from tracker.games.dogfight.rules.guns.firing import Fire
from tracker.games.dogfight.rules.manoeuvring.pairings import Engage
from tracker.games.dogfight.rules.manoeuvring.rounds import Round
from tracker.games.dogfight.rules.plane import plane_of
from tracker.squadron.life.free_roll import ROLL
from tracker.squadron.typed_dice import parse_dice, parse_modifier


def by_roll(wanted):
    return Counter((each.who, each.purpose) for each in wanted)


def demanded(state, order):
    try:
        check_all_given(state, order)
    except DiceMissing as missing:
        return by_roll(missing.wanted)
    return Counter()


def demands(duel, command, dice="", mods=()):
    typed = tuple(parse_dice(duel.state, text) for text in dice.split())
    modifiers = tuple(parse_modifier(duel.state, text) for text in mods)
    wanted = demanded(duel.state, Order(command, typed, modifiers)).elements()
    return [f"{name_of(duel.state, who)}.{purpose}" for who, purpose in wanted]


@pytest.mark.parametrize("seed", range(40))
def test_real_runs_ask_for_every_certain_die_and_for_none_that_was_not_listed(seed):
    state, order = any_fight(seed)
    listed, ahead = demanded(state, order), looked_ahead(state, order)
    certain, seen = by_roll(ahead.certain.elements()), Counter()
    for run, asked in enumerate(asked_in_runs(state, order, 2_000)):
        assert certain <= asked <= listed
        seen |= asked
        if run >= 20 and seen == listed:
            break
    assert seen == listed, "no run needed these, so a script should not have to give them"


def test_a_dodge_is_listed_if_only_the_best_win_brings_a_gunner_into_range():
    duel = Duel().bell(table_dice=True).keller(type="he-111h").take_off()
    reach = max(g.weapon.half_damage for g in plane_of(duel.state, duel["keller"]).gun_groups())
    # The table closes 500 yards at most.
    for yards, dodges in (reach + 499, ["bell.dodge"]), (reach + 500, []):
        far = duel.copy().when(Engage(duel["bell"], duel["keller"], yards))
        asked = demands(far, Round(), mods=["keller.attack=+20:lucky"])
        assert asked == ["bell.tactics", "bell.piloting", *dodges]


def test_an_attack_that_cannot_hit_calls_for_no_dodge():
    duel = Duel().keller(table_dice=True).start(100)
    assert demands(duel, Fire(duel["bell"])) == ["keller.dodge"]
    assert demands(duel, Fire(duel["bell"]), mods=["bell.attack=-30:blind"]) == []


def test_a_critical_hit_calls_for_no_dodge():
    duel = Duel().keller(table_dice=True).start(100)
    assert demands(duel, Fire(duel["bell"]), "bell.attack=3") == []


def test_no_second_burst_is_asked_for_once_the_typed_dice_have_shot_a_wing_off():
    duel = Duel().bell({"hp": 10, "dr": 0}).keller(table_dice=True).take_off()
    duel.when(Engage(duel["keller"], duel["bell"], 100))
    fire, mods = Fire(duel["keller"], aim_at="wing"), ["keller.attack=+3:close"]
    assert demands(duel, fire, "keller.attack=3 keller.damage=42", mods) == []
    assert demands(duel, fire, "keller.attack=18", mods) == ["keller.attack"]


def test_no_oil_roll_is_asked_of_a_pilot_whose_typed_dice_fly_him_into_the_ground():
    duel = Duel(hazards="on").bell(table_dice=True).start(height=100).damage("bell", "oil-leak")
    dive = "bell.tactics=10 bell.piloting=18"
    assert demands(duel, Round(), dive) == ["bell.oil"]
    assert demands(duel, Round(), f"{dive} bell.recovery=17") == []


def test_a_rule_that_rolls_again_without_looking_ahead_fails_on_its_first_use():
    class RollTwice(Command, frozen=True):
        verb = "twice"
        purposes = (ROLL,)

        def decide(self, state, dice):
            for _ in range(2):
                dice.check(duel["bell"], ROLL, 10)
            yield from ()

    duel = Duel().bell()
    with pytest.raises(TypeError, match="must override"):
        duel.when(RollTwice())
