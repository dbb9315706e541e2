"""A game that is only declared works in every front end."""

from pathlib import Path

import pytest

import tracker
from tests.kites.installing import extra_game
from tests.web.club import Club

KITES = "tests.kites.game:Kites"
TAKE_OFF = "sortie start Breeze --system kites --fly bell:Lark --fly keller:Crow"
CLEAN_LAUNCH = "--dice bell.launch=4 --dice keller.launch=4"


@pytest.fixture
def kites(squadron):
    """Bell's Lark has three ribs and Keller's Crow has two."""
    with extra_game(KITES):
        squadron.run("aircraft add Lark --side RAF --system kites")
        squadron.run("aircraft add Crow --side Luftwaffe --system kites --set ribs=2")
        yield squadron


def ribs(shell):
    return [shell.json(f"aircraft show {name}")["ribs"] for name in ("Lark", "Crow")]


def test_it_is_flown_corrected_reported_and_verified_at_the_command_line(kites):
    kites.run(f"{TAKE_OFF} --dice bell.launch=1 --dice keller.launch=2")
    assert ribs(kites) == [2, 2]
    assert "tracker kites swoop bell keller" in kites.run("status")
    kites.run("kites swoop bell keller --dice bell.swoop=3")
    kites.run("kites swoop bell keller --dice bell.swoop=4")
    assert ribs(kites) == [2, 1]
    kites.run('correct Lark.ribs=3 --reason "it was only bent" --yes')
    kites.run("kites swoop bell keller --dice bell.swoop=6")
    assert ribs(kites) == [3, 0]
    kites.run("sortie end --dice bell.bounce=1")
    assert ribs(kites) == [2, 0]
    assert kites.json("pilot show bell")["victories"] == 1
    kites.run("report sortie 1 --gm --format md -o breeze.md")
    assert "Bamboo snaps in Crow" in Path("breeze.md").read_text(encoding="utf-8")
    kites.run("rebuild")
    assert ribs(kites) == [2, 0]
    kites.run("export log kites.jsonl")
    assert kites.json("verify")["ok"]
    assert kites.json("verify kites.jsonl")["ok"]


def test_a_take_off_roll_has_the_dice_and_the_reason_of_the_game_in_play(kites):
    assert "d6" in kites.refused(f"{TAKE_OFF} --dice bell.launch=7")
    assert "2d6" in kites.refused("sortie start Patrol --fly bell:K9942 --dice bell.fuel=20")
    events = kites.json(f"{TAKE_OFF} --dice bell.fuel=20")["events"]
    roll = next(each for each in events if each["data"].get("purpose") == "fuel")
    assert (roll["data"]["sides"], roll["data"]["total"]) == (20, 20)
    assert "lantern" in kites.run(f"explain {roll['seq']}")


def test_its_preset_turns_on_its_switch_and_its_modifier_is_explained(kites):
    kites.run("rules set --preset gale")
    kites.run(f"{TAKE_OFF} {CLEAN_LAUNCH}")
    events = kites.json("kites swoop bell keller --dice bell.swoop=3")["events"]
    assert ribs(kites) == [3, 1]
    roll = next(each for each in events if each["type"] == "DiceRolled")
    assert "in a high wind" in kites.run(f"explain {roll['seq']}")


def test_it_is_flown_in_play(kites):
    typed = [
        f"{TAKE_OFF} {CLEAN_LAUNCH}",
        "kites swoop bell keller --dice bell.swoop=5",
        "kites swoop bell keller --dice bell.swoop=5",
        "",
        "q",
    ]
    result = kites.invoke("play --manual", "\n".join(typed) + "\n")
    assert "> 1  Bell swoops on Keller" in result.output
    assert "Sortie 1 is over" in result.output
    assert kites.json("aircraft show Crow")["status"] == "lost"
    assert kites.json("verify")["ok"]


def test_it_flies_by_standing_orders(kites):
    kites.script(f"{TAKE_OFF}\nauto\nsortie end")
    assert kites.json("pilot show bell")["victories"] == 1


def test_it_is_flown_corrected_reported_and_verified_on_the_web_page(squadron):
    squadron.run("pilot set bell --player Alice")
    with extra_game(KITES), squadron.campaign() as campaign:
        club = Club(campaign, squadron)

        def tray(*rolls):
            who, purposes, dice = zip(*rolls, strict=True)
            rows = {"tray-who": map(club.id, who), "tray-purpose": purposes, "tray-dice": dice}
            return {name: list(cells) for name, cells in rows.items()}

        for name, side in ("Lark", "RAF"), ("Crow", "Luftwaffe"):
            form = club.gm.get("hangar").follow("Add aircraft").follow("Kites")
            form.press("Add", {"name": name, "side": side, "ribs": "2"})
        form = club.gm.get().follow("Launch a sortie").follow("Kites")
        launch = tray(("bell", "launch", "1"), ("keller", "launch", "6"))
        form.press("Take off", {"flies": [club.id("bell"), club.id("keller")]} | launch)
        assert ribs(squadron) == [1, 2]
        assert [label for label in club.alice.get().buttons if "swoops on" in label.lower()][
            1:
        ] == ["Bell swoops on Keller"]
        page = club.gm.get("hangar").follow("Crow").follow("Correct")
        page.press("Preview", {"figure-ribs": "1", "reason": "it came with one"}).press("Correct")
        assert ribs(squadron) == [1, 1]
        board = club.gm.get().press("woops on Keller", tray(("bell", "swoop", "4")))
        ground = board.press("End the sortie")
        assert "Bamboo snaps in Crow" in ground.follow("Report").follow("Everything").text
        assert "The log passes its check" in club.gm.get("verify").text


def test_without_the_game_its_commands_are_gone_and_its_log_is_refused(squadron):
    with extra_game(KITES):
        assert "Kites: swoop." in squadron.run("--help-all")
        squadron.run("aircraft add Lark --side RAF --system kites")
    assert "kites" not in squadron.run("--help-all")
    result = squadron.invoke("verify")
    assert result.exit_code == 1
    assert "KiteBuilt" in result.output


def test_no_other_file_knows_of_it():
    here, source = Path(__file__).parent, Path(tracker.__file__).parent
    files = [*source.rglob("*.py"), *source.rglob("*.html"), *here.parent.rglob("*.py")]
    others = [file for file in files if file.parent != here]
    assert [file for file in others if "kites" in file.read_text(encoding="utf-8").lower()] == []
