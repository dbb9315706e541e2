"""The same command with another die or modifier."""

import pytest


def differences(supposed):
    return {(d["name"], d["figure"]): (d["before"], d["after"]) for d in supposed["differences"]}


def words(supposed, change):
    return [line["words"] for line in supposed["lines"] if line["change"] == change]


@pytest.fixture
def attack(holed, seq_of):
    return seq_of(holed, "attack")


def test_a_miss_takes_away_all_that_followed_and_nothing_is_written(holed, attack):
    before = holed.run("checkpoint")
    assert differences(holed.json(f"what-if {attack} --dice bell.attack=15")) == {
        ("Ann Bell", "hits"): (2, 0),
        ("W4", "hp"): (55, 65),
        ("W4", "oil-leak"): (1, 0),
        ("W4", "oil-rounds"): (0, None),
    }
    assert "W4 hp: 55 → 65" in holed.run(f"what-if {attack} --dice 15")
    assert holed.run("checkpoint") == before


def test_a_modifier_keeps_every_die(holed, attack):
    supposed = holed.json(f"what-if {attack} --mod bell.attack=-1:cloud")
    assert differences(supposed)["W4", "hp"] == (55, 60)
    assert "W4's engine has an oil leak" in words(supposed, "same")


def test_a_modifier_with_the_same_label_replaces_the_one_that_was_given(holed, seq_of):
    holed.run("roll --against 10 --dice gm.roll=10 --mod gm.roll=-2:cloud")
    roll = seq_of(holed, "roll")
    assert "made by 0" in words(holed.json(f"what-if {roll} --mod 0:cloud"), "new")[0]
    assert "failed by 1" in words(holed.json(f"what-if {roll} --mod 1:sun"), "new")[0]


def test_it_stops_where_a_roll_was_never_made_and_can_be_given_it(holed, attack):
    line = f"what-if {attack} --dice bell.attack=9"
    supposed = holed.json(line)
    assert (supposed["needed"]["purpose"], supposed["differences"]) == ("location", [])
    assert "W4's engine has an oil leak" in words(supposed, "open")
    assert "--extra bell.location=" in holed.run(line)
    supposed = holed.json(f"{line} --extra bell.location=10 --extra bell.damage=22")
    assert differences(supposed)["W4", "hp"] == (55, 48)


def test_dice_for_a_repeated_roll_begin_at_the_one_that_is_named(holed, seq_of):
    second = seq_of(holed, "damage")
    supposed = holed.json(f"what-if {second} --dice bell.damage=22")
    assert [line["seq"] for line in supposed["lines"] if line["change"] == "gone"] == [
        second, second + 1,
    ]  # fmt: skip


def test_it_never_draws_on_the_secret(sealed, monkeypatch, seq_of):
    monkeypatch.setattr("hmac.digest", lambda *_: pytest.fail("a sealed die was drawn"))
    line = f"what-if {seq_of(sealed, 'piloting')} --dice bell.piloting=16 --dice keller.piloting=3"
    assert sealed.json(line)["needed"]["purpose"] == "initiative"


def test_declared_orders_can_be_replayed(holed, seq_of):
    holed.script(
        """
        pilot add Vega --side RAF --table-dice
        roll --for vega --against 10 --declare
        answer --dice vega.roll=12
        """
    )
    assert "made by 1" in holed.run(f"what-if {seq_of(holed, 'roll')} --dice 9")


def test_dice_that_are_not_needed_get_a_notice(holed, attack):
    assert "Not needed" in holed.run(f"what-if {attack} --dice bell.wound=3")


@pytest.mark.parametrize(
    "options",
    [
        "",
        "--dice 19",
        "--dice bell.damage=99",
        "--dice bell.damage=1,2",
        "--dice bell.atack=9",
        "--mod x",
    ],
)
def test_impossible_changes_are_refused(holed, attack, options):
    holed.refused(f"what-if {attack} {options}")


def test_a_command_without_dice_is_refused(holed):
    assert "rolls no dice" in holed.refused("what-if 7 --dice bell.attack=9")
