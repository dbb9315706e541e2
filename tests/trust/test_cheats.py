"""Each way to steer a roll is refused, changes nothing, or is listed and earns no credit."""

import json
from pathlib import Path

import pytest

from tests.audit.forgery import first, judged, lines_of, parsed, rehashed
from tests.core.dice.test_phrase import DISGUISES
from tests.shell import transplant
from tracker.core.dice.receipt import parse_receipt

ROLL = "roll 20d100"


class TestTheHonestRoutine:
    def test_earns_credit_and_no_note(self, table):
        receipts = [table.protected(line) for line in (ROLL, "round", ROLL)]
        table.run("sortie end")
        verdict = table.verdict(*receipts)
        assert verdict.rolls.unforeseeable == len(table.logged("DiceRolled")) >= 6
        assert verdict.notes == []
        assert "3 receipts: the orders ran as declared" in " ".join(verdict.proved)

    def test_protects_only_the_declared_orders(self, table):
        table.protected(ROLL)
        table.script(f"{ROLL}\nroll --dice gm.roll=9")
        rolls = table.json("verify")["rolls"]
        assert (rolls["unforeseeable"], rolls["sealed"], rolls["testimony"]) == (1, 1, 1)
        proofs = [
            table.json(f"explain {e['seq']}")["roll"]["proof"] for e in table.logged("DiceRolled")
        ]
        assert [proof["unforeseeable"] for proof in proofs] == [True, False, False]

    def test_shows_its_phrase_wherever_the_rolls_are(self, table):
        table.protected("round", "buster and angels")
        roll = table.logged("DiceRolled")[0]["seq"]
        for line in (
            "verify",
            "report round --gm -o -",
            "report round --side Luftwaffe --format bbcode -o -",
            "report sortie --side RAF --format md -o -",
            "export rolls -",
            f"explain {roll}",
        ):
            assert "buster and angels" in table.run(line), line

    def test_earns_nothing_with_seeded_dice(self, airborne):
        airborne.script("roll --await-phrase\ndice mix fresh")
        rolls = judged(lines_of(airborne)).rolls
        assert (rolls.unforeseeable, rolls.sealed, rolls.testimony) == (0, 0, 1)


class TestSpellingThePhrase:
    def test_every_disguise_gives_the_same_dice(self, table):
        table.run(f"{ROLL} --await-phrase")
        outcomes = set()
        for phrase in "tally-ho, it's on", *DISGUISES.values():
            transplant("campaign.db", "copy.db")
            mixed = table.run(["--campaign", "copy.db", "dice", "mix", phrase, "--json"])
            events = json.loads(mixed)["events"]
            outcomes.add(
                str([first(events, kind)["data"] for kind in ("PhraseMixed", "DiceRolled")])
            )
        assert len(outcomes) == 1

    def test_a_phrase_of_nothing_visible_is_refused(self, table):
        assert "nothing in it that can be seen" in table.refused(["dice", "mix", "\u200b\u3164"])

    def test_one_that_was_logged_in_disguise_verifies_with_a_note_and_no_credit(self, table):
        receipt = table.protected(ROLL, "tally ho")
        forged = rehashed(
            parsed(line.replace("tally ho", "tally ho\u200b") for line in lines_of(table))
        )
        verdict = judged(forged)
        assert verdict.rolls.unforeseeable == 0
        assert [(n.kind, "\\u200b" in n.words) for n in verdict.notes] == [
            ("phrase-spelling", True)
        ]
        assert judged(forged, receipt).fault.check == "receipt"

    def test_another_phrase_fails_the_receipt(self, table):
        receipt = table.declare(ROLL, "tally ho")
        table.run("dice mix 'tally ho.'")
        assert "not rolled with what you gave" in table.fault(receipt).problem

    def test_a_phrase_that_was_used_before_could_be_foreseen(self, table):
        receipts = [table.protected(ROLL, "tally ho"), table.protected(ROLL, "Tally Ho")]
        assert table.verdict(*receipts).rolls.unforeseeable == 1
        assert table.noted() == ["unprotected"]


class TestUsingUpARoll:
    @pytest.mark.parametrize(
        ("line", "spent"),
        [
            ("shoot --for keller --skill 12 --range 10", "Keller's next attack roll"),
            ("hit-location --for keller", "Keller's next location roll"),
        ],
    )
    def test_is_listed(self, table, line, spent):
        table.script(f"sortie end\n{line}")
        note = table.verdict().notes[-1]
        assert (note.kind, spent in note.words) == ("spent-roll", True)

    def test_the_gms_own_shot_uses_up_nobodys(self, table):
        table.run("shoot --skill 12 --range 10")
        assert table.noted() == []

    def test_a_shot_outside_play_cannot_plant_its_faces_in_a_whole_round(self, table):
        table.script("shoot --for bell --skill 12 --range 10\nundo")
        table.protected("auto --rounds 1")
        assert table.verdict().rolls.carried == 0


class TestTakingOrdersBack:
    @pytest.mark.parametrize("again", ["fire bell", "auto --rounds 1"])
    def test_no_phrase_is_asked_for_while_undone_faces_stand(self, table, again):
        table.script("fire bell\nundo")
        assert "no phrase can change it" in table.refused(f"{again} --await-phrase")

    def test_a_phrase_for_typed_dice_is_said_to_be_idle(self, table):
        assert "will not change them" in table.run("roll --dice gm.roll=9 --await-phrase")

    def test_a_whole_round_that_is_undone_keeps_its_faces_for_single_commands(self, table):
        receipt = table.protected("auto --rounds 1")
        attack = table.logged("DiceRolled")[0]
        table.run("undo")
        assert table.rolls("fire bell")[0]["from"] == attack["seq"]
        assert table.verdict().rolls.unforeseeable == 0
        assert "were undone" in table.fault(receipt).problem

    def test_a_re_roll_with_a_new_phrase_is_a_second_try(self, table):
        table.script(f"{ROLL}\nundo")
        table.protected(f"{ROLL} --reroll --reason cocked")
        assert table.verdict().rolls.unforeseeable == 0

    def test_orders_that_are_withdrawn_and_declared_again_earn_credit_only_next_round(self, table):
        receipt = table.declare("round")
        table.script(
            f"withdraw\nround --barrel-roll keller --await-phrase\ndice mix '{receipt.phrase}'"
        )
        assert table.verdict().rolls.unforeseeable == 0
        assert table.noted() == ["withdrawal", "unprotected"]
        assert "were withdrawn" in table.fault(receipt).problem
        table.protected(ROLL)
        assert table.verdict().rolls.unforeseeable == 1

    def test_a_day_that_passes_and_is_undone_does_not_launder_a_second_try(self, table):
        table.script(f"sortie end\n{ROLL} --await-phrase\nwithdraw\nadvance 1\nundo")
        table.protected(ROLL)
        assert table.verdict().rolls.unforeseeable == 0

    def test_rolling_without_the_phrase_is_listed(self, table):
        receipt = table.declare(ROLL)
        table.run("dice waive")
        assert (table.verdict().rolls.sealed, table.noted()) == (1, ["unwitnessed"])
        assert table.fault(receipt).check == "receipt"


class TestAChoiceAfterThePhrase:
    def test_other_orders_are_refused(self, table):
        table.declare("auto --rounds 1")
        for line in "plan bell --hold-fire", "intend keller barrel-roll", "undo", "dice reveal":
            assert "waiting" in table.refused(line)

    def test_a_die_that_is_typed_takes_the_credit_from_the_rolls_after_it(self, table):
        table.run("pilot set keller --table-dice")
        receipt = table.protected("round")
        table.run("answer --dice keller.tactics=10 --dice keller.piloting=10")
        sources = [each["data"]["source"] for each in table.logged("DiceRolled")]
        assert table.verdict(receipt).rolls.unforeseeable == sources.index("table") > 0
        assert table.verdict().rolls.sealed == sources[sources.index("table") :].count("sealed")

    def test_a_second_phrase_spoils_the_first(self, table):
        table.run("pilot set bell --table-dice")
        receipt = table.protected("round")
        table.script("dice mix luckier\nanswer --dice bell.tactics=10 --dice bell.piloting=10")
        assert "second phrase" in table.fault(receipt).problem
        assert "unprotected" in table.noted()


class TestShoppingForASecret:
    def test_each_reveal_on_request_is_listed(self, table):
        table.script(f"{ROLL}\nsortie end\n" + "dice reveal\n" * 15)
        assert table.noted() == ["reseal"] * 15

    def test_so_is_an_empty_sortie(self, table):
        table.run("sortie end")
        assert table.noted() == ["reseal"]

    def test_an_import_under_waiting_orders_spoils_them(self, table):
        receipt = table.declare(ROLL)
        table.run("export log log.jsonl")
        Path("campaign.db").unlink()
        table.script(f"import log.jsonl\ndice mix '{receipt.phrase}'")
        assert table.verdict().rolls.unforeseeable == 0
        assert "sealed anew" in table.fault(receipt).problem

    def test_abandoning_the_seal_afterwards_does_too(self, table):
        receipt = table.protected(ROLL)
        table.run("export log log.jsonl")
        Path("campaign.db").unlink()
        table.script("import log.jsonl\nsortie end")
        assert table.verdict().rolls.testimony == 1
        assert "abandoned" in table.fault(receipt).problem


@pytest.mark.parametrize(
    "line",
    [
        "pilot improve bell gunner",
        "pilot add Reserve --side Luftwaffe",
        "damage W4 hp --points 5 --reason flak",
        "sortie end\nhouse set mechanic=18",
        "damage W4 oil-leak --reason flak\nsortie end\nrepair W4 all",
        "round\nengage keller bell --range 20 --reason because",
        "dice witness on\ndice witness off",
    ],
)
def test_what_is_not_ordinary_play_is_listed(table, line):
    table.script(line)
    last = table.logged("CommandGiven")[-1]["seq"]
    assert (last, "by-hand") in [(note.seq, note.kind) for note in table.verdict().notes]


def test_the_same_on_the_ground_is_ordinary(table):
    table.script(f"{ROLL}\nsortie end\npilot improve bell gunner\npilot add Reserve --side RAF")
    assert table.noted() == []


class TestReceiptsAtTheCommandLine:
    def test_typed_or_in_a_file(self, table):
        receipt = table.protected(ROLL, "tally ho")
        Path("receipts.txt").write_text(f"// Alice\r\n{receipt}\r\n", encoding="utf-8")
        assert "1 receipt: the orders ran" in table.run("verify --receipts receipts.txt")
        assert "1 receipt" in table.run(f"verify --receipt '{receipt.checkpoint} TALLY  HO'")
        refusal = table.refused(f"verify --receipt '{receipt.checkpoint} another'")
        assert refusal.startswith(f"Your receipt for #{receipt.checkpoint.seq} fails")

    def test_one_for_orders_that_still_wait_is_not_proved(self, table):
        assert "have not run yet" in " ".join(table.verdict(table.declare(ROLL)).unproved)

    def test_a_checkpoint_from_before_the_orders_protects_nothing(self, table):
        early = table.run("checkpoint").strip()
        table.protected(ROLL, "tally ho")
        assert "protected nothing" in table.fault(parse_receipt(f"{early} tally ho")).problem

    def test_bad_files(self, table):
        Path("wide.txt").write_text("1:ab", encoding="utf-16")
        assert "UTF-8" in table.refused("verify --receipts wide.txt")
        assert "missing.txt" in table.refused("verify --receipts missing.txt")


def test_a_ruling_that_corrects_a_protected_roll_fails_its_receipt(table):
    receipt = table.protected("round")
    roll = table.logged("DiceRolled")[0]["seq"]
    table.script(f"dispute open {roll} --reason unfair\ndispute rule {roll} --stands --reason fair")
    assert table.verdict(receipt).rolls.unforeseeable > 0
    table.run(f"dispute open {roll} --reason again")
    dispute = table.logged("DisputeOpened")[-1]["seq"]
    table.run(f"dispute rule {dispute} --correct W4.hp=5 --reason agreed --yes")
    assert table.verdict().rolls.unforeseeable == 0
    assert "corrected by a ruling" in table.fault(receipt).problem
    assert not table.json(f"explain {roll}")["roll"]["proof"]["unforeseeable"]


def test_luck_after_protected_orders_is_listed_and_an_undo_then_still_fails_the_receipt(table):
    table.script("sortie end\npilot luck bell ridiculous")
    table.script("sortie start Again --fly bell:K9942 --fly keller:W4\nengage bell keller")
    receipt = table.protected("round --dice bell.piloting=18 --dice bell.tactics=10")
    roll = next(e for e in table.logged("DiceRolled") if e["data"]["total"] == 18)
    table.run(f"luck bell {roll['seq']}")
    assert "unprotected" in [note.kind for note in table.verdict(receipt).notes]
    table.run("undo")
    assert "were undone" in table.fault(receipt).problem
