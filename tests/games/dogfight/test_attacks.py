"""The Attacker's manoeuvres and the leader's approach.

Bell flies at 13 + 2 Handling = 15 and Keller at 12 + 2 = 14. Both have Tactics 12.
"""

import pytest

from tests.duel import Duel
from tracker.core.errors import Refused
from tracker.games.dogfight.rules.contact.approach import RollInitiative, Spot
from tracker.games.dogfight.rules.contact.position import Position
from tracker.games.dogfight.rules.guns.bombing import rounds_to_the_target
from tracker.games.dogfight.rules.guns.firing import Fire
from tracker.games.dogfight.rules.manoeuvring.intents import Intend
from tracker.games.dogfight.rules.manoeuvring.pairings import Engage
from tracker.games.dogfight.rules.manoeuvring.rounds import Round
from tracker.games.dogfight.rules.plane import plane_of
from tracker.games.dogfight.rules.standing.moves import next_command
from tracker.service.options import options_for
from tracker.service.viewer import Viewer
from tracker.squadron.pilots.traits import SetTrait

EVEN = {"bell.tactics": 12, "keller.tactics": 12}
MISS = {"bell.attack": 16}


def fight(bell="spitfire-1", keller="bf-109e", **briefing):
    return Duel("war").bell(type=bell).keller(type=keller).start(**briefing)


def flies(duel, how, bell=10, keller=10, **keller_tries):
    duel.when(Intend(duel["bell"], how))
    defence = dict.fromkeys(keller_tries, (duel["keller"],))
    return duel.when(Round(**defence), EVEN | {"bell.piloting": bell, "keller.piloting": keller})


def modifiers(duel, key):
    return {each.rule: each.value for each in duel.rolls(key)[0].modifiers}


def test_pressing_in_adds_two_to_the_attackers_roll_alone():
    duel = flies(fight(), "press-in", bell=12, keller=12)
    assert (duel.target("bell.piloting"), duel.target("keller.piloting")) == (17, 14)
    assert duel.pairings == [("bell", "keller", 350)]


def test_one_who_presses_in_and_loses_is_in_front_and_can_be_shot_at():
    duel = flies(flies(fight(), "press-in", bell=12, keller=12), "press-in", bell=16, keller=11)
    assert duel.pairings == [("keller", "bell", 350)]
    assert duel.when(Fire(duel["keller"]), {"keller.attack": [16, 16]}).rolls("keller.attack")


def test_one_who_overshoots_a_bomber_comes_round_again():
    duel = flies(fight(keller="he-111h"), "steady", bell=5, keller=16)
    assert flies(duel, "press-in", bell=18, keller=3).pairings == [("bell", "keller", 500)]


def test_hanging_back_closes_by_half():
    assert flies(fight(), "hang-back", bell=9, keller=12).pairings == [("bell", "keller", 400)]


@pytest.mark.parametrize("tries", [{}, {"wing_over": True}, {"barrel_roll": True}])
def test_one_who_hangs_back_is_never_turned_on(tries):
    duel = flies(fight(), "hang-back", bell=17, keller=3, **tries)
    assert duel.pairings == [("bell", "keller", 500)]
    assert not duel.rolls("bell.initiative")


def test_a_quarry_still_gets_away_from_one_who_hangs_back():
    duel = flies(fight(), "hang-back", bell=17, keller=3, break_off=True)
    assert duel.flight("keller").status == "left"


def test_hanging_back_spoils_both_his_aim_and_the_gunners():
    duel = flies(fight(keller="he-111h"), "hang-back", bell=5, keller=16)
    assert modifiers(duel, "keller.attack")["hang-back"] == -2
    assert modifiers(duel.when(Fire(duel["bell"]), MISS), "bell.attack")["hang-back"] == -2


def dived():
    duel = fight("p-51d", "a6m2")
    return duel.when(Round(dive_through=(duel["bell"],)))


def test_a_dive_is_one_burst_from_150_yards_with_no_contest():
    duel = dived()
    assert (duel.rolls("bell.piloting"), duel.pairings) == ([], [("bell", "keller", 150)])
    assert modifiers(duel.when(Fire(duel["bell"]), MISS), "bell.attack")["dive-through"] == -1
    assert duel.pairings == []


@pytest.mark.parametrize("pair", [("bell", "keller"), ("keller", "bell")])
def test_one_who_has_dived_neither_attacks_nor_is_attacked_until_he_has_climbed_back(pair):
    duel = dived()
    duel.when(Fire(duel["bell"]), MISS)
    with pytest.raises(Refused, match="bell has yet to climb back"):
        duel.when(Engage(*(duel[name] for name in pair)))
    assert next_command(duel.state) == Round()


@pytest.mark.parametrize("fires", [True, False])
def test_after_a_round_of_climbing_his_speed_tells_in_a_new_initiative(fires):
    """437 mph against 331 is four full steps of 25."""
    duel = dived()
    if fires:
        duel.when(Fire(duel["bell"]), MISS)
    duel.when(Round(), {"bell.initiative": 2, "keller.initiative": 5})
    assert (duel.rolls("bell.piloting"), duel.pairings) == ([], [("bell", "keller", 500)])


def test_the_slower_aircraft_dives_only_from_above_and_only_once():
    duel = fight("hurricane-1")
    with pytest.raises(Refused, match="neither the speed nor the height"):
        duel.when(Intend(duel["bell"], "dive-through"))
    duel = Duel("war").bell(type="hurricane-1").take_off().when(Position("below", "away"))
    duel.when(Engage(duel["bell"], duel["keller"])).when(Round(dive_through=(duel["bell"],)))
    duel.when(Round(), {"bell.initiative": 6, "keller.initiative": 1})
    with pytest.raises(Refused, match="neither the speed nor the height"):
        duel.when(Intend(duel["bell"], "dive-through"))


@pytest.mark.parametrize("rules", ["prose", "example", "campaign"])
def test_the_other_presets_have_none_of_this_but_the_sun(rules):
    duel = Duel(rules).take_off()
    with pytest.raises(Refused, match="approaches is off"):
        duel.when(Intend(duel["bell"], "climb"))
    duel.when(Intend(duel["bell"], "sun"))
    duel.when(Spot(), {"bell.sun": 5, "bell.spot": 3, "keller.spot": 18})
    assert modifiers(duel, "keller.spot")["sun"] == -3
    with pytest.raises(Refused, match="attacks is off"):
        duel.when(Intend(duel["bell"], "press-in"))


def test_climbing_first_gains_the_height_for_both_sides_search():
    duel = Duel("war").take_off().when(Position("above", "away"))
    duel.when(Intend(duel["bell"], "climb")).when(Spot(), {"bell.spot": 3, "keller.spot": 3})
    assert modifiers(duel, "bell.spot")["altitude"] == 2
    assert modifiers(duel, "keller.spot")["altitude"] == -2


@pytest.mark.parametrize(
    ("how", "leader", "left"), [("climb", "bell", 3), ("sun", "bell", 3), ("climb", "roth", 4)]
)
def test_only_the_enemys_delay_gives_the_bombers_a_round_of_their_run(how, leader, left):
    duel = Duel("war").keller(type="he-111h").add("roth", "Luftwaffe", "bf-109e").take_off(run_in=4)
    duel.when(Spot(**{how: (duel[leader],)}), {"bell.spot": 3, "keller.spot": 18, "roth.spot": 18})
    assert rounds_to_the_target(duel.state) == left


@pytest.mark.parametrize(("rules", "attacker"), [("war", "bell"), ("campaign", "keller")])
def test_in_a_war_the_sun_is_worth_two_on_the_first_initiative(rules, attacker):
    duel = Duel(rules).take_off()
    duel.when(Spot(sun=(duel["bell"],)), {"bell.sun": 5, "bell.spot": 3, "keller.spot": 3})
    duel.when(RollInitiative(), {"bell.initiative": 3, "keller.initiative": 4})
    assert duel.pairings[0][0] == attacker


def test_the_first_player_leads_and_nobody_else_chooses_the_approach():
    duel = Duel("war").bell().add("moss", "RAF", "spitfire-1", player="Alice").take_off()
    duel.when(Intend(duel["moss"], "climb"))
    with pytest.raises(Refused, match="does not lead"):
        duel.when(Intend(duel["bell"], "sun"))


def test_a_novice_bores_in_on_a_better_turner_where_an_ace_dives_through():
    def first_round(tactics):
        duel = (
            Duel("war").bell(type="p-51d", tactics=tactics).keller(type="a6m2", piloting=15).start()
        )
        return next_command(duel.state), (duel["bell"],)

    (novice, bell), (ace, _) = first_round(11), first_round(14)
    assert (novice.press_in, ace.dive_through) == (bell, bell)


def test_a_players_odds_rest_on_nothing_that_is_hidden_from_her():
    def offered(piloting):
        duel = Duel("war").bell(player="Alice").keller(piloting=piloting).start()
        duel.when(Round(), EVEN | {"bell.piloting": 17, "keller.piloting": 18})
        alice = Viewer("Alice", "RAF", frozenset({duel["bell"]}))
        return {o.label: (o.odds, o.hint) for o in options_for(duel.state, alice) if o.label}

    assert offered(9) == offered(16)
    wanted = {"Press in", "Hang back", "Dive through", "Half rate", "At the vitals"}
    assert all(all(offered(9)[label]) for label in wanted)


def test_the_odds_of_a_diving_shot_count_the_pilots_traits():
    def odds(gunner, trait=0):
        duel = Duel("war").bell(player="Alice", gunner=gunner).keller().start()
        if trait:
            duel.when(SetTrait(duel["bell"], "a squint", trait, ("attack",)))
        alice = Viewer("Alice", "RAF", frozenset({duel["bell"]}))
        return next(o.odds for o in options_for(duel.state, alice) if o.label == "Dive through")

    assert odds(13, trait=-2) == odds(11) != odds(13)


def test_an_ace_calls_an_easy_shot_and_makes_his_last_burst_go_further():
    def shot(gunner, rounds):
        duel = Duel("war").bell(piloting=15, gunner=gunner).keller(type="he-111h").start(50)
        duel.when(Round(), EVEN | {"bell.piloting": 17, "keller.piloting": 18, "keller.attack": 16})
        plane_of(duel.state, duel["bell"]).airframe.ammunition[:] = [rounds] * 8
        return next_command(duel.state).aim_at, next_command(duel.state).half

    assert [shot(13, 300), shot(15, 300), shot(13, 30)] == [
        (None, False),
        ("vitals", False),
        (None, True),
    ]


@pytest.mark.parametrize(
    ("wingmen", "enemy", "how"), [(1, "below", "sun"), (1, "above", "climb"), (0, "above", None)]
)
def test_a_leader_with_a_wingman_climbs_or_from_above_seeks_the_sun(wingmen, enemy, how):
    duel = Duel("war").bell()
    if wingmen:
        duel.add("moss", "RAF", "spitfire-1")
    duel.take_off().when(Position(enemy, "away"))
    spot = next_command(duel.state)
    assert [name for name in ("sun", "climb") if duel["bell"] in getattr(spot, name)] == [
        how
    ] * wingmen
