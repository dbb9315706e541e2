"""A ruling that reads a roll otherwise is recorded, shown, and never applied twice."""

import pytest

from tests.audit.forgery import judged


@pytest.fixture
def attack(holed, seq_of):
    """Two hits of 5 have left W4 with 55 of its 65 HP. A 14 is one hit, and a 15 none."""
    return seq_of(holed, "attack")


def ruling(shell, seq, change, by="Max"):
    dispute = shell.json(f"dispute open {seq} --by {by} --reason misread")["result"]["dispute"]
    return f"dispute rule {dispute} {change} --reason 'the photo' --yes"


def hp(shell):
    return shell.json("aircraft show W4")["hp"]


@pytest.mark.parametrize("change", ["--dice 14", "--mod=-2:cloud"])
def test_the_same_correction_is_not_applied_twice(holed, attack, change):
    first, second = (ruling(holed, attack, change, by) for by in ("Max", "Ann"))
    holed.run(first)
    assert hp(holed) == 60
    assert "already corrected" in holed.refused(second)
    holed.run("undo")
    holed.run(second)
    assert hp(holed) == 60


def test_a_later_ruling_starts_from_the_earlier(holed, attack, seq_of):
    holed.run(ruling(holed, attack, "--dice 15"))
    assert hp(holed) == 65
    holed.run(ruling(holed, attack, "--dice 14"))
    assert hp(holed) == 60
    # The one hit that is left then does (13 + 2 − 3) / 3 = 4.
    holed.run(ruling(holed, attack, "--dice bell.damage=13"))
    assert hp(holed) == 61
    with holed.campaign() as campaign:
        assert judged(list(campaign.lines())).ok


def test_the_right_faces_are_in_the_log_the_dispute_and_the_rolls_own_line(holed, attack):
    holed.run(ruling(holed, attack, "--dice 6,5,4"))
    for line in "log", f"dispute show {attack}":
        shown = holed.run(line)
        assert f"Bell's attack roll #{attack} is corrected to 6·5·4 = 15" in shown
        assert "made by 2 [corrected to 6·5·4 = 15]" in shown
    assert "[corrected to 6·5·4 = 15]" in holed.run(f"explain {attack}")


def test_an_undone_ruling_is_marked_even_after_another(holed, attack):
    holed.run(ruling(holed, attack, "--dice 15"))
    holed.run("undo")
    assert "[corrected to" not in holed.run("log")
    assert "is corrected: the photo [undone]" in holed.run("log")
    holed.run(f"dispute rule {attack} --dice 14 --reason 'a better photo' --yes")
    shown = holed.run(f"dispute show {attack}")
    assert "(undone) The GM rules that it is corrected: the photo" in shown
    assert "1940-07-10 The GM rules that it is corrected: a better photo" in shown
