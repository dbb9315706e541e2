"""Opening a dispute, ruling on it, and what a correction would conflict with."""

import pytest


@pytest.fixture
def dispute(holed, seq_of):
    """Max disputes Bell's attack."""
    line = f"dispute open {seq_of(holed, 'attack')} --by Max --reason 'the die was cocked'"
    return holed.json(line)["result"]["dispute"]


def status(shell):
    return [each["status"] for each in shell.json("dispute list")]


def test_a_dispute_keeps_all_that_was_said(holed, dispute, seq_of):
    attack = seq_of(holed, "attack")
    holed.run(f"dispute comment {attack} 'it lay flat' --by Ann")
    holed.run(f"dispute rule {dispute} --stands --reason 'I saw it'")
    shown = holed.json(f"dispute show {dispute}")
    assert (shown["event"], shown["status"]) == (attack, "stands")
    assert [(each["by"], each["text"]) for each in shown["remarks"]] == [
        ("Max", "the die was cocked"), ("Ann", "it lay flat"), ("gm", "I saw it"),
    ]  # fmt: skip
    assert "The GM rules that it stands: I saw it" in holed.run(f"dispute show {dispute}")
    assert f"Dispute #{dispute} by Max (stands)" in holed.run(f"explain {attack}")
    assert holed.json("dispute list --open") == []
    assert "has been ruled on" in holed.refused(f"dispute rule {dispute} --stands --reason again")


def test_only_its_opener_or_the_gm_withdraws_it(holed, dispute):
    assert "is Max's" in holed.refused(f"dispute withdraw {dispute} --by Ann")
    holed.run(f"dispute withdraw {dispute} --by max")
    assert status(holed) == ["withdrawn"]


def test_undo_passes_over_a_dispute(holed, dispute):
    holed.run("undo")
    assert (holed.json("aircraft show W4")["hp"], status(holed)) == (65, ["open"])
    assert "undone" in holed.refused(f"dispute rule {dispute} --dice 15 --reason x --yes")


def test_a_correction_is_previewed_before_anything_is_written(holed, dispute):
    line, before = f"dispute rule {dispute} --correct W4.hp=60 --reason x", holed.run("checkpoint")
    assert "W4 hp: 55 → 60" in holed.run(f"{line} --preview")
    assert holed.json(f"{line} --dry-run")["events"] == []
    unconfirmed = holed.invoke(line)
    assert (unconfirmed.exit_code, "W4 hp: 55 → 60" in unconfirmed.stdout) == (1, True)
    assert holed.run("checkpoint") == before


def test_a_correction_points_to_its_dispute_and_undoing_it_reopens_that(holed, dispute):
    line = f"dispute rule {dispute} --correct W4.hp=60 --reason x --yes"
    *_, made, change = holed.json(line)["events"]
    assert (made["data"]["dispute"], change["data"]["cause"]) == (dispute, made["seq"])
    assert (holed.json("aircraft show W4")["hp"], status(holed)) == (60, ["corrected"])
    holed.run("undo")
    assert (holed.json("aircraft show W4")["hp"], status(holed)) == (55, ["open"])
    holed.script(f"{line}\ncorrect W4.oil-leak=0 --dispute {dispute} --reason x --yes\nverify")
    assert len(holed.json(f"dispute show {dispute}")["corrections"]) == 2


def test_a_ruling_whose_correction_is_refused_is_not_written(holed, dispute):
    holed.refused(f"dispute rule {dispute} --correct W4.hp=99 --reason x --yes")
    assert status(holed) == ["open"]


def test_a_ruling_by_other_dice_moves_todays_figures_by_the_difference(holed, dispute):
    holed.script("damage W4 hp --points 7 --reason flak\nsortie end")
    result = holed.json(f"dispute rule {dispute} --dice 15 --reason cocked --yes")["result"]
    plane = holed.json("aircraft show W4")
    assert (plane["hp"], plane["oil_rounds"]) == (58, None)
    assert any("later play has made it 48" in each for each in result["conflicts"])


def test_the_preview_tells_of_a_loss_that_followed_from_the_disputed_roll(burnt, seq_of):
    burnt.run(f"dispute open {seq_of(burnt, 'attack')} --reason cocked")
    preview = burnt.run(f"dispute rule {seq_of(burnt, 'attack')} --dice 15 --reason x --preview")
    assert "and stands: Keller's W4 is lost: engine fire" in preview


def test_a_loss_and_its_victory_are_taken_back_and_the_aircraft_flies_again(burnt, seq_of):
    oil = seq_of(burnt, "oil")
    burnt.script(
        f"dispute open {oil} --reason typo\ndispute rule {oil} --dice 8 --reason typo --yes"
    )
    plane = burnt.json("aircraft show W4")
    assert (plane["status"], plane["engines"]) == ("in-service", ["running"])
    assert burnt.json("pilot show bell")["victories"] == 0
    burnt.script("sortie start Again --fly keller:W4\nround\nverify")


def test_a_pilot_who_would_have_died_has_flown_since(burnt, seq_of):
    chute = seq_of(burnt, "parachute")
    burnt.script(
        f"""
        aircraft add W5 --type bf-109e --side Luftwaffe
        sortie start Revenge --fly keller:W5 --fly bell:K9942
        correct K9942.flight=downed K9942.status=lost K9942.victors=keller --reason x --yes
        sortie end
        dispute open {chute} --reason misread
        """
    )
    result = burnt.json(f"dispute rule {chute} --dice 18 --reason misread --yes")["result"]
    assert "Max Keller would be killed, but has flown since, in sortie 2." in result["conflicts"]
    assert "Max Keller would be killed, but has since shot down K9942." in result["conflicts"]
    assert burnt.json("pilot show keller")["status"] == "killed"


def test_an_old_loss_is_ruled_on_while_the_aircraft_is_flying_again(holed, seq_of):
    holed.script("round --dice keller.oil=8\nsortie end\nsortie start Again --fly keller:W4")
    oil = seq_of(holed, "oil")
    holed.run(f"dispute open {oil} --reason misread")
    line = f"dispute rule {oil} --dice 18 --extra keller.parachute=9 --reason misread --yes"
    assert "W4.flight=left --sortie 2" in holed.refused(line)
    result = holed.json(f"{line} --correct W4.flight=left --sortie 2")["result"]
    assert result["conflicts"][0] == "W4 would be lost, but has flown since, in sortie 2."
    holed.script("sortie end\nverify")


def test_a_dispute_can_be_opened_while_orders_wait(holed):
    holed.script("roll --await-phrase\ndispute open 9 --reason why\ndice mix go\nverify")
    assert status(holed) == ["open"]


@pytest.mark.parametrize(
    "line",
    [
        "open 9999 --reason x",
        "open 9 --reason ' '",
        "comment 9 hello",
        "show 9999",
    ],
)
def test_what_is_not_there_is_refused(holed, line):
    holed.refused(f"dispute {line}")


def test_a_ruling_is_either_that_it_stands_or_a_correction(holed, dispute):
    for options in "", "--stands --correct W4.hp=1":
        assert holed.invoke(f"dispute rule {dispute} --reason x {options}").exit_code == 2
