"""Explaining a roll: its dice, its modifiers, its odds, and what followed."""

from fractions import Fraction

import icepool
import pytest

from tracker.audit.explain import explain
from tracker.core.errors import Refused


def followed(explanation):
    return {each["words"]: each["link"] for each in explanation["consequences"]}


def test_a_roll_shows_who_gave_it_its_rule_and_where_each_modifier_came_from(holed):
    damaged = holed.json("damage K9942 controls --reason flak")["events"][1]["seq"]
    holed.run("round --by Ann --dice bell.tactics=8 --dice bell.piloting=4,3,2 --dice keller.oil=8")
    explained = holed.json("explain --pilot bell --sortie 1 --purpose piloting")
    roll = explained["roll"]
    assert (explained["by"], explained["name"], explained["round"]) == ("Ann", "round", 1)
    assert (roll["faces"], roll["source"], roll["proof"]["standing"]) == (
        [4, 3, 2], "table", "testimony",
    )  # fmt: skip
    terms = {term["name"]: term for term in roll["terms"]}
    assert {name: term["value"] for name, term in terms.items()} == {
        "handling": 2, "controls": -1, "tactics": 2,
    }  # fmt: skip
    assert terms["controls"]["cause"]["seq"] == damaged
    assert "Tactics 12, rolled 8" in terms["tactics"]["cause"]["words"]
    assert (roll["rule"]["origin"], terms["controls"]["rule"]["origin"]) == ("T", "T")
    shown = holed.run(f"explain {explained['seq']}")
    assert f"from #{damaged} K9942 has damaged controls (flak)" in shown
    assert "[the rule text]" in shown


def test_an_attack_is_followed_down_to_a_loss_three_rounds_later(burnt):
    attack = burnt.json("explain --purpose attack")
    assert "Keller's W4 is lost: engine fire" in followed(attack)
    loss = next(each for each in attack["consequences"] if "is lost" in each["words"])
    back = burnt.json(f"explain {loss['seq']}")
    assert (back["round"], back["causes"][-1]["seq"]) == (3, attack["seq"])
    assert "engine fire" not in burnt.run("explain --purpose occupant")


def test_the_losers_roll_in_a_contest_leads_to_its_result(holed):
    holed.run("round --dice bell.piloting=4 --dice keller.piloting=16 --dice keller.oil=8")
    assert list(followed(holed.json("explain --pilot keller --purpose piloting")).values()) == [
        "contested"
    ]


def test_what_was_undone_did_not_follow(holed):
    holed.script("round --dice keller.oil=18\nundo")
    assert "engine fire" not in holed.run("explain --purpose attack")
    assert "It was undone by" in holed.run("explain --purpose oil")
    assert "engine fire" in holed.run("explain --purpose oil")


def test_a_defect_answers_only_for_the_rolls_that_it_turns_round(holed):
    defect = holed.json("damage K9942 controls --reason flak")["events"][1]["seq"]
    holed.run("throttle keller half")
    # Piloting 13 + 2 − 1 + 2 for the acceleration, and no Tactics margin.
    for total in 10, 17:
        holed.run(f"round --dice bell.tactics=12 --dice bell.piloting={total}")
    holed.run("round --dice bell.tactics=12 --dice bell.piloting=15 --mod bell.piloting=-2:cloud")
    links = [each["link"] for each in holed.json(f"explain {defect}")["consequences"]]
    assert [link for link in links if link in ("modified", "decided")] == [
        "modified", "modified", "decided",
    ]  # fmt: skip


class Counting:
    """A campaign that counts the events that are read from it."""

    def __init__(self, campaign):
        self.state, self.command_at = campaign.state, campaign.command_at
        self._campaign, self.read = campaign, 0

    def events(self, *span, **which):
        for entry in self._campaign.events(*span, **which):
            self.read += 1
            yield entry


def test_a_defect_is_followed_into_a_later_sortie_without_reading_those_between(holed, seq_of):
    def cost():
        with holed.campaign() as campaign:
            counting = Counting(campaign)
            words = [each.words for each in explain(counting, attack, None).consequences]
        return counting.read, words

    attack, alone = seq_of(holed, "attack"), "sortie start Alone --fly bell:K9942\nsortie end\n"
    holed.script("sortie end\n" + alone)
    at_first = cost()
    holed.script(alone * 5)
    assert cost() == at_first
    holed.script(
        "sortie start Again --fly keller:W4\nround --dice keller.oil=8\nsortie end\n"
        + alone * 2
        + "repair W4 oil-leak\n"
        + alone
    )
    read, words = cost()
    assert "Keller Oil 10, rolled 8 at the table, made by 2" in words
    assert "W4 is repaired: an oil leak" in words[-1]
    holed.script(alone * 3)
    assert cost()[0] == read


def test_a_sealed_roll_is_checked_against_its_secret_once_that_is_revealed(sealed):
    def standings():
        rolls = sealed.json("log --purpose roll")
        return [
            sealed.json(f"explain {roll['seq']}")["roll"]["proof"]["standing"] for roll in rolls
        ]

    assert standings() == ["proved"] * 3 + ["unrevealed"] * 2
    sealed.script(
        "export log log.jsonl\n--campaign copy.db import log.jsonl\n--campaign copy.db roll"
    )
    copied = sealed.json("--campaign copy.db explain --pilot keller")
    assert copied["roll"]["proof"]["standing"] == "abandoned"


@pytest.mark.parametrize(
    ("line", "die", "total"),
    [
        ("roll 3d6 --against 11", 3 @ icepool.d6, 9),
        ("roll 6dx2", 6 @ icepool.d6, 30),
        ("roll 2d10+1 --against 8", 2 @ icepool.d10, 12),
        ("roll d20", icepool.d20, 1),
    ],
)
def test_the_odds_agree_with_icepool(holed, line, die, total):
    holed.run(f"{line} --dice gm.roll={total}")
    odds = {k: v and Fraction(v) for k, v in holed.json("explain")["roll"]["odds"].items()}
    assert odds["exactly"] == die.probability(total)
    assert odds["at_most"] == die.probability("<=", total)
    assert odds["at_least"] == die.probability(">=", total)
    if line.startswith("roll 3d6"):
        assert odds["success"] == die.probability("<=", 11)
        assert odds["outcome"] == die.probability("<=", 11) - die.probability("<=", 4)
    elif "against" in line:
        assert odds["outcome"] == 1 - odds["success"] == (die + 1).probability(">", 8)


def test_the_other_side_sees_the_dice_and_not_the_figures(holed, seq_of):
    with holed.campaign() as campaign:
        dodge = explain(campaign, seq_of(holed, "dodge"), "RAF")
        assert (dodge.roll.total, dodge.roll.target, dodge.roll.terms) == (14, None, ())
        attack = explain(campaign, seq_of(holed, "attack"), "RAF")
        assert attack.roll.target == 14
        assert not any("HP" in each.words for each in attack.consequences)
        with pytest.raises(Refused):
            explain(campaign, dodge.seq + 11, "Nobody")


def test_a_dispute_is_given_with_all_that_was_said_in_it(holed, seq_of):
    attack = seq_of(holed, "attack")
    holed.script(
        f"""
        dispute open {attack} --by Max --reason "It was cocked"
        dispute rule {attack} --stands --reason "It lay flat"
        """
    )
    (dispute,) = holed.json(f"explain {attack}")["disputes"]
    assert (dispute["event"], dispute["closed"], dispute["corrections"]) == (attack, "stands", [])
    assert [(each["by"], each["act"], each["text"]) for each in dispute["remarks"]] == [
        ("Max", "opened", "It was cocked"),
        ("gm", "stands", "It lay flat"),
    ]


def test_earlier_rolls_that_fit_are_listed(burnt):
    rolls = [event["seq"] for event in burnt.json("log --purpose oil")]
    explained = burnt.json("explain --pilot keller --purpose oil")
    assert [explained["seq"], *explained["earlier"]] == rolls[::-1]


@pytest.mark.parametrize("line", ["9999", "--purpose sun", "--sortie 4", "--pilot nobody"])
def test_what_is_not_there_is_refused(holed, line):
    holed.refused(f"explain {line}")
