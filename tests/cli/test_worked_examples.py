"""The dogfight text's examples, typed at the command line."""

import pytest


@pytest.fixture
def example(shell):
    """The examples' pilots, in aircraft with no Handling and equal accel."""

    def begin(rules):
        shell.script(
            f"""
            init Examples --rules {rules} --set way-home=off
            pilot add Attacker --side Red --piloting 12 --tactics 12
            pilot add Defender --side Blue --piloting 11 --tactics 11
            aircraft add A --type spitfire-1 --side Red --set handling=0
            aircraft add D --type spitfire-1 --side Blue --set handling=0
            sortie start Example --fly attacker:A --fly defender:D
            engage attacker defender
            """
        )
        return shell

    return begin


def change_of_range(shell, tactics, piloting):
    before = shell.json("status")["pairings"][0]["range"]
    shell.run(
        f"round --dice attacker.tactics={tactics[0]} --dice defender.tactics={tactics[1]}"
        f" --dice attacker.piloting={piloting[0]} --dice defender.piloting={piloting[1]}"
    )
    return shell.json("status")["pairings"][0]["range"] - before


@pytest.mark.parametrize(("rules", "change"), [("example", -100), ("prose", -150)])
def test_example_one_both_succeed(example, rules, change):
    assert change_of_range(example(rules), (10, 8), (9, 10)) == change


@pytest.mark.parametrize("rules", ["campaign", "prose", "example"])
def test_examples_three_and_two_one_of_them_fails(example, rules):
    shell = example(rules)
    for _ in range(2):
        assert change_of_range(shell, (12, 11), (10, 13)) == -150
    assert change_of_range(shell, (12, 11), (16, 8)) == +300


def test_eight_brownings_from_two_hundred_yards(airborne):
    airborne.run("engage bell keller --range 200")
    hits = " --dice bell.location=9 --dice bell.damage=20" * 3
    rest = "--dice keller.dodge=12 --dice bell.component=4 --dice bell.occupant=12"
    printed = airborne.run(f"fire bell --dice bell.attack=4,3,3 {hits} {rest}")
    assert "13 +3 aim +5 size −14 speed range +7 rapid fire = 14, rolled 4·3·3 = 10" in printed
    assert printed.count("(22 − DR 3) × 1/3 = 6 injury") == 3
    assert airborne.json("aircraft show W4")["hp"] == 65 - 18
    bell = airborne.json("pilot show bell")
    assert (bell["sorties"], bell["bursts"], bell["hits"]) == (1, 1, 3)


def test_damage_carries_over_and_is_repaired_item_by_item(airborne):
    stalemate = "round --dice bell.piloting=18 --dice keller.piloting=18 --dice keller.oil=5"
    for component in (1, 1, 6):
        airborne.run(
            "fire bell --dice bell.attack=13 --dice keller.dodge=12 --dice bell.location=9"
            f" --dice bell.damage=10 --dice bell.occupant=12 --dice bell.component={component}"
        )
        airborne.run(stalemate)
    airborne.script(f"{stalemate}\n{stalemate}\nsortie end\nrepair W4 controls")

    assert "Warning: W4 flies with" in airborne.run(
        "sortie start Again --fly bell:K9942 --fly keller:W4"
    )
    w4 = airborne.json("aircraft show W4")
    assert (w4["handling"], w4["oil_rounds"], w4["hp"]) == (1, 3, 65 - 9)
    second_hit = airborne.json("log --kind AircraftHit")[1]["seq"]
    why = f"#{second_hit} damaged controls (Handling −1) from Bell's fire in sortie 1"
    assert why in airborne.run("aircraft show W4")
    assert airborne.rolls("round --dice keller.oil=5", "oil")[0]["target"] == 10 - 4 // 2

    airborne.script("sortie end\nrepair W4 all\nrebuild")
    w4 = airborne.json("aircraft show W4")
    assert (w4["handling"], w4["oil_rounds"], w4["hp"]) == (2, None, 65)
