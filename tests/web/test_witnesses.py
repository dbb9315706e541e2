"""What a witness asks of the server, and a player's own check of the campaign."""

import json

import pytest
from freezegun import freeze_time

from tests.audit.forgery import judged
from tests.shell import transplant
from tests.trust.table import SETTING, Table
from tests.web.club import Club
from tracker.core.commands.witnessing import pledge_of
from tracker.core.dice.receipt import parse_receipt

A, B, NEXT = "a1" * 16, "b2" * 16, "c3" * 16
HIT = (
    "fire bell --dice bell.attack=13 --dice keller.dodge=14 --dice bell.location=10"
    " --dice bell.damage=18 --dice bell.component=6 --dice bell.occupant=12"
)


@pytest.fixture(scope="module")
def _file(tmp_path_factory):
    path = tmp_path_factory.mktemp("witnessed") / "campaign.db"
    for line in SETTING.strip().split("\n"):
        Table().run(f"--campaign '{path}' {line}")
    return path


@pytest.fixture
def club(shell, _file):
    """Alice's Bell is on the tail of Bob's Keller, and the dice are not seeded."""
    transplant(_file, "campaign.db")
    with shell.campaign() as campaign:
        club = Club(campaign, Table())
        club.bob = club.seat("Bob")
        yield club


def attend(seat, digits):
    return json.loads(seat.post("witness", {"pledge": pledge_of(digits)}).html)["summons"]


def answer(seat, summons, digits):
    form = {"declaration": summons["declaration"], "digits": digits, "pledge": pledge_of(NEXT)}
    return seat.post("witness/answer", form).status


def receipt_for(summons, digits):
    return parse_receipt("{seq}:{hash} ".format(**summons["checkpoint"]) + digits)


class TestWitnessing:
    @pytest.fixture(autouse=True)
    def _on(self, club):
        club.gm.get("table").press("Turn witnessing on")

    def test_everyone_present_pledges_before_anyone_answers(self, club):
        assert attend(club.alice, A) is attend(club.bob, B) is None
        assert "Open just now: Alice and Bob" in club.gm.get("table").text
        club.gm.get().press("Auto round")
        alices, bobs = attend(club.alice, A), attend(club.bob, B)
        assert answer(club.bob, bobs, NEXT) == 422
        assert answer(club.bob, bobs, B) == 200
        assert "Waiting for Alice" in club.gm.get().text and not club.logged("RoundBegan")
        assert "The witnesses give the phrase" in club.shell.refused("dice mix instead")
        assert answer(club.alice, alices, A) == 200
        assert club.logged("PhraseMixed")[0]["phrase"] == f"{A} {B}"
        verdict = club.shell.verdict(receipt_for(alices, A), receipt_for(bobs, B))
        assert (verdict.rolls.unforeseeable, verdict.notes) == (len(club.logged("DiceRolled")), [])
        assert "Witnessed by Alice and Bob." in club.shell.run("report round --side RAF -o -")
        assert A not in club.alice.get().part("feed").text

    def test_orders_from_the_command_line_wait_for_a_page_that_opens_later(self, club):
        assert club.shell.json("round")["result"]["waiting"]["command"] == "round"
        assert answer(club.alice, attend(club.alice, A), A) == 200
        assert len(club.logged("RoundBegan")) == 1

    def test_the_gm_may_roll_anyway_and_the_log_says_so(self, club):
        attend(club.bob, B)
        club.shell.run("round")
        summons = attend(club.alice, A)
        answer(club.alice, summons, A)
        assert "without waiting for Bob" in club.gm.get().press("Roll anyway").text
        assert (club.shell.verdict().rolls.unforeseeable, club.shell.noted()) == (
            0,
            ["unwitnessed"],
        )
        found = club.alice.get(f"witness/receipts?seqs={summons['checkpoint']['seq']}")
        assert "without waiting for every witness" in json.loads(found.html)[0]["problem"]

    def called(self, club):
        return [p["witness"] for p in club.logged("WitnessesCalled")[-1]["pledges"]]

    def test_a_phone_that_sleeps_is_waited_for_even_by_a_server_that_has_restarted(self, club):
        with freeze_time("2026-07-10 19:00"):
            attend(club.bob, B)
        with freeze_time("2026-07-10 19:40"):
            club.shell.run("round")
            restarted = Club(club.campaign, club.shell)
            answer(restarted.alice, attend(restarted.alice, A), A)
            assert "Waiting for Bob" in club.gm.get().text and not club.logged("RoundBegan")
            assert answer(club.bob, attend(club.bob, B), B) == 200
        assert len(club.logged("RoundBegan")) == 1
        assert "no part" not in club.bob.get().text

    def test_one_who_has_gone_home_is_waived_once_and_told_what_she_missed(self, club):
        with freeze_time("2026-07-10 19:00"):
            attend(club.bob, B)
        with freeze_time("2026-07-10 19:01"):
            first = club.shell.json("roll")["result"]["waiting"]["declaration"]
            answer(club.alice, attend(club.alice, A), A)
            club.shell.run("dice waive")
            second = club.shell.json("roll")["result"]["waiting"]["declaration"]
            summons = attend(club.alice, NEXT)
            form = {"declaration": second, "digits": NEXT, "pledge": pledge_of("d4" * 16)}
            assert club.alice.post("witness/answer", form).status == 200
        assert (summons["declaration"], self.called(club)) == (second, ["Alice"])
        told = club.bob.get().part("missed").text
        assert f"no part in the dice of 2 orders of sortie 1: #{first}, #{second}." in told
        assert "no part" not in club.alice.get().text

    def test_a_player_of_last_week_is_not_waited_for(self, club):
        with freeze_time("2026-07-10 19:00"):
            attend(club.bob, B)
        with freeze_time("2026-07-17 19:00"):
            club.shell.run("round")
            attend(club.alice, A)
        assert self.called(club) == ["Alice"]

    @pytest.mark.upkeep
    def test_a_landing_that_a_witness_completes_is_backed_up(self, club):
        club.shell.run("sortie end --await-phrase")
        assert not club.logged("SortieEnded")
        answer(club.alice, attend(club.alice, A), A)
        (latest, *_) = club.shell.json("backups")["kept"]
        assert club.shell.json(f"--campaign {latest['path']} checkpoint")["seq"] == club.seq

    def test_only_a_player_witnesses_and_only_the_gm_waives(self, club):
        club.shell.run("round")
        assert club.gm.post("witness", {"pledge": pledge_of(A)}).status == 403
        assert club.alice.post("order/dice.waive", {"declaration": club.seq}).status == 403
        assert club.alice.post("witness", {"pledge": "no hash"}).status == 422


class TestAPlayersCheck:
    def test_gives_a_verdict_with_their_own_rolls_and_without_the_enemys_figures(self, club):
        club.shell.protected("roll --for bell")
        club.shell.script("roll --for keller\npilot set keller --gunner 17\npilot set bell --per 9")
        page = club.alice.get("log").follow("Check the campaign")
        assert "The log passes its check" in page.text
        assert "1 unforeseeable" in page.text and "0 sealed" in page.text
        assert "Ann Bell" in page.text and "gunner" not in page.text.lower()
        assert "leaves out 1 note" in page.text

    def test_takes_a_kept_checkpoint_or_receipt(self, club):
        receipt = club.shell.protected("roll")
        checks = {
            str(receipt): "ran with what you gave",
            str(receipt.checkpoint): "nothing up to it has changed",
            f"{receipt.checkpoint} other words": "not rolled with what you gave",
            f"{receipt.checkpoint.seq}:{'0' * 64}": "does not fit",
            f"999:{'0' * 64}": "cut back",
            # Its hash is right, but to say so would let a hidden line be guessed.
            str(club.campaign.checkpoint(club.seq - 1)): "does not fit",
        }
        for kept, words in checks.items():
            assert words in club.alice.get("check").press("Check it", {"kept": kept}).text

    def test_gives_out_no_hash_but_those_of_declared_orders(self, club):
        receipt = club.shell.protected("roll")
        found = club.alice.get("witness/receipts?seqs=" + "+".join(map(str, range(club.seq + 3))))
        hashes = [each["hash"] for each in json.loads(found.html) if each["hash"]]
        assert hashes == [receipt.checkpoint.hash]

    def test_gets_secrets_only_for_their_own_rolls_of_finished_sorties(self, club):
        club.shell.script("roll --for bell\nroll --for keller\ndice reveal")
        assert json.loads(club.alice.get("witness/rolls").html) == []
        club.shell.run("sortie end")
        rolls = json.loads(club.alice.get("witness/rolls").html)
        assert {each["roll"]["who"] for each in rolls} == {club.id("bell")}
        club.shell.run("undo")
        assert json.loads(club.alice.get("witness/rolls").html) == []

    def test_gets_the_log_once_it_is_opened_up_to_the_last_finished_sortie(self, club):
        club.shell.run("sortie end")
        assert club.alice.get("export/shared.jsonl").status == 403
        finished = club.campaign.checkpoint()
        club.gm.get("table").press("Open the log")
        club.shell.run("sortie start Next --fly bell:K9942 --fly keller:W4")
        lines = club.alice.get("check").follow("The log").html.splitlines()
        assert judged(lines).head == finished
        club.gm.get("table").press("Close the log")
        assert club.alice.get("export/shared.jsonl").status == 403


class TestWhatIf:
    def supposing(self, club, seat, purpose, **typed):
        seq = next(r["seq"] for r in club.logged("DiceRolled") if r["purpose"] == purpose)
        return seat.get(f"event/{seq}/what-if", query_string=typed)

    def test_a_player_supposes_their_own_roll(self, club):
        club.shell.run(HIT)
        page = self.supposing(club, club.bob, "dodge", dice="4")
        assert "instead Keller dodges the burst" in page.text and "W4 hp" in page.text

    def test_and_nobody_elses(self, club):
        club.shell.run(HIT)
        assert self.supposing(club, club.alice, "dodge").status == 403
        assert self.supposing(club, club.alice, "attack", dice="keller.dodge=3").status == 403
        assert (
            self.supposing(club, club.alice, "attack", dice="9", extra="keller.dodge=3").status
            == 403
        )

    def test_trying_numbers_does_not_find_the_enemys_hit_points(self, club):
        pages = []
        for hp in 65, 6:
            if hp != 65:
                club.shell.script(f"undo\ncorrect W4.hp={hp} --reason secret --yes")
            fired = club.shell.json(HIT.replace("damage=18", "damage=6"))["events"]
            seq = next(e["seq"] for e in fired if e["data"].get("purpose") == "damage")
            page = club.alice.get(f"event/{seq}/what-if?dice=30")
            pages.append(page.part("main").text.replace(f"#{seq}", ""))
        assert pages[0] == pages[1]
        assert "for the GM to say" in pages[0]


def test_a_player_comments_on_a_dispute_and_withdraws_only_their_own(club):
    club.shell.run("dispute open 9 --by Alice --reason Misread")
    club.bob.get("disputes").follow("Comment").press("Comment", {"text": "I saw it too"})
    assert "Withdraw" not in club.bob.get("disputes").text
    dispute = club.logged("DisputeOpened")[0]["seq"]
    assert club.bob.post("order/dispute.withdraw", {"dispute": dispute}).status == 422
    assert club.bob.post("order/dispute.withdraw", {"dispute": dispute, "by": "gm"}).status == 403
    club.alice.get("disputes").follow("Withdraw").press("Withdraw")
    assert (club.givers("dispute comment"), club.givers("dispute withdraw")) == (["Bob"], ["Alice"])


def test_a_player_plans_their_own_round(club):
    club.alice.get().follow("Plan the next round").press("Save", {"fire_within": "200"})
    assert club.logged("RoundPlanned")[0]["plan"]["fire_within"] == 200
    assert "200" not in club.bob.get().part("feed").text
    assert club.bob.post("order/plan", {"pilot": club.id("bell"), "hold_fire": "on"}).status == 403
    club.gm.get().press("Auto round on a player's phrase")
    club.bob.get().follow("Mix in a phrase").press("Mix", {"phrase": "horrido"})
    assert club.givers("auto") == ["gm"]
