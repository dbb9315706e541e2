"""A ruling makes the rolls that it calls for, once, and no preview can make them again."""

import hashlib

import pytest

from tests.audit.conftest import ROSTER
from tests.audit.forgery import judged, lines_of
from tests.checker.bridge import checked
from tests.shell import transplant
from tracker.squadron.secrecy import tell

MISS = "fire bell --dice bell.attack=15"
# Against 14, a 12 is two hits. Keller cannot dodge them on an 18.
HIT = "--dice 12 --extra keller.dodge=18"
BURST = "fire bell --dice bell.attack=12 --dice keller.dodge=18"


@pytest.fixture
def missed(shell):
    shell.prepare(f"init Summer --date 1940-07-10 --seed audit --set way-home=off{ROSTER}{MISS}")
    return disputing(shell)


def disputing(shell):
    (roll,) = shell.json("log --purpose attack --last 1")
    shell.roll = roll["seq"]
    shell.run(f"dispute open {shell.roll} --by Ann --reason misread")
    return shell


def rule(shell, change):
    return f"dispute rule {shell.roll} --reason photo {change}"


def kept(shell):
    events = (each["data"] for each in shell.json("log") if each["type"] == "RulingDiceKept")
    return [(each["purpose"], each["numbers"]) for each in events]


def test_a_miss_becomes_a_hit_in_one_command_just_as_those_dice_would_have_in_play(missed):
    transplant("campaign.db", "played.db")
    missed.run(rule(missed, f"{HIT} --yes"))
    dice = [f"--dice bell.{purpose}={','.join(map(str, faces))}" for purpose, faces in kept(missed)]
    missed.run("--campaign played.db undo")
    missed.run(f"--campaign played.db {BURST} {' '.join(dice)}")
    ruled, played = (
        missed.json(f"--campaign {f}.db aircraft show W4") for f in ("campaign", "played")
    )
    assert ruled["hp"] == played["hp"] < 65
    assert "Dice are rolled for a ruling on dispute" in missed.run("verify")
    assert "which #22 never made, is" in missed.run(f"dispute show {missed.roll}")
    assert "as rolled in" not in missed.run("report sortie 1 --format md -o -")


def test_no_later_preview_ruling_undo_or_what_if_finds_other_dice(missed):
    first = missed.json(rule(missed, f"{HIT} --preview"))["result"]
    rolled = kept(missed)
    assert [purpose for purpose, _ in rolled].count("location") == 2
    one_hit = missed.json(rule(missed, "--dice 14 --extra keller.dodge=18 --preview"))["result"]
    assert one_hit["rolls"][:2] == first["rolls"][:2]
    assert missed.json(f"what-if {missed.roll} {HIT}")["needed"] is None
    assert "stands for bell.location" in missed.refused(
        rule(missed, f"{HIT} --extra bell.location=3")
    )
    assert missed.json(rule(missed, f"{HIT} --yes"))["result"]["changes"] == first["changes"]
    missed.script(f"undo\nundo\n{MISS}")
    assert missed.json(rule(disputing(missed), f"{HIT} --yes"))["result"]["rolls"] == first["rolls"]
    assert kept(missed) == rolled


def test_play_rolls_the_same_dice_whether_or_not_a_ruling_was_previewed(missed):
    transplant("campaign.db", "unruled.db")
    missed.run(rule(missed, f"{HIT} --preview"))
    missed.script("undo\n--campaign unruled.db undo")
    one, other = (
        [(roll["purpose"], roll["faces"]) for roll in missed.rolls(f"--campaign {file} {BURST}")]
        for file in ("campaign.db", "unruled.db")
    )
    assert one == other
    assert one[2:4] != kept(missed)[:2]


def test_a_pilot_with_real_dice_is_asked_and_a_dodge_is_a_ruling_that_changes_no_figure(missed):
    missed.run("pilot set keller --table-dice")
    assert "--extra keller.dodge=…, or add --declare" in missed.refused(
        rule(missed, "--dice 12 --yes")
    )
    waiting = missed.json(rule(missed, "--dice 12 --yes --declare"))["result"]["waiting"]
    assert [each["option"] for each in waiting["needed"]] == ["keller.dodge"]
    missed.run("answer --dice keller.dodge=3")
    assert "changes no figure" in missed.run(rule(missed, "--dice 12 --yes"))
    assert missed.json("dispute list")[0]["status"] == "corrected"
    assert judged(lines_of(missed)).ok


def test_witnesses_protect_all_of_a_rulings_rolls_at_once(shell):
    shell.script(f"init Summer --date 1940-07-10{ROSTER}{MISS}\ndice witness on")
    assert disputing(shell).json(rule(shell, f"{HIT} --yes"))["result"]["waiting"]["needed"] == []
    digits = "5" * 32
    shell.run(f"dice call Ann={hashlib.sha256(digits.encode()).hexdigest()}")
    shell.script(f"dice attest Ann {digits}\n{rule(shell, HIT)} --yes")
    last = shell.json("log --purpose ruling --last 1")[0]["seq"]
    assert "It was unforeseeable" in shell.run(f"explain {last}")
    assert "without the witnesses" not in shell.run("verify")
    shell.run("dice reveal")
    assert checked(lines_of(shell))["rolls"]["unforeseeable"] == len(kept(shell))


def test_the_other_side_reads_nothing_of_a_previews_dice(missed):
    missed.run(rule(missed, f"{HIT} --preview"))
    with missed.campaign() as campaign:
        state, entries = campaign.state(), campaign.command_at(campaign.checkpoint().seq)[1:]
        assert all(tell(state, entry, "RAF") for entry in entries)
        assert not any(tell(state, entry, "Luftwaffe") for entry in entries)


def test_a_bomber_that_a_ruling_spares_in_fire_and_dice_is_fought_again(shell):
    bomber = "--set weapons=1d4 --set duck=d6 --set engines=2"
    shell.script(
        f"""
        init Raid --seed spared
        pilot add Bell --side RAF
        pilot add Keller --side Luftwaffe
        aircraft add F1 --system fire-and-dice --side RAF --set weapons=2d6+1d8 --set duck=d12
        aircraft add B1 --system fire-and-dice --side Luftwaffe {bomber}
        sortie start Raid --system fire-and-dice --fly bell:F1 --fly keller:B1
        """
    )
    shell.script("auto --await-phrase\ndice mix go")
    assert shell.json("aircraft show B1")["status"] == "lost"
    shell.roll = shell.json("log --purpose weapons")[1]["seq"]
    shell.script(f"dispute open {shell.roll} --reason misread\n{rule(shell, '--dice 1 --yes')}")
    assert "weapons" in dict(kept(shell))
    assert judged(lines_of(shell)).ok


@pytest.mark.parametrize("landed", [True, False], ids=["after landing", "in the air"])
@pytest.mark.parametrize(("rolled", "ruled"), [(5, 16), (16, 5)], ids=["to a miss", "to a hit"])
def test_a_claim_follows_the_hits_that_stand(squadron, rolled, ruled, landed):
    squadron.script("sortie start Patrol --fly bell:K9942 --fly keller:W4")
    squadron.run("engage bell keller --range 100")
    events = squadron.json(f"fire bell --dice bell.attack={rolled}")["events"]
    roll = next(each["seq"] for each in events if each["type"] == "DiceRolled")
    ruling = [
        f"dispute open {roll} --by Alice --reason cocked",
        f"dispute rule {roll} --dice {ruled} --reason misread --yes",
    ]
    squadron.script("\n".join(["sortie end", *ruling] if landed else [*ruling, "sortie end"]))
    standing = [c["pilots"] for c in squadron.json("debrief")["claims"] if c["verdict"] != "denied"]
    assert standing == ([["Ann Bell"]] if ruled == 5 else [])
    assert squadron.json("verify")["ok"]
