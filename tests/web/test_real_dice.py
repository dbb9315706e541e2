"""Being asked for real dice, answering, and putting an answer right."""

import random

import pytest

from tests.audit.forgery import judged
from tracker import api
from tracker.core.commands.declarations import Answer
from tracker.core.dice.kept import has_kept_faces
from tracker.core.dice.typed import TypedDice
from tracker.service.questions import questions_for
from tracker.service.viewer import THE_GM
from tracker.squadron.sorties.auto import FlyOn


def give(seat, dice):
    page = seat.get()
    asked = [tag["name"] for tag in page.part("answer").all("input") if "inputmode" in tag]
    return page.press("Give the dice", {asked[0]: dice})


@pytest.fixture
def dodging(fight):
    """Keller's two guns have both hit, and Bell rolls real dice."""
    fight.shell.run("pilot set bell --table-dice")
    fight.shell.run("engage keller bell --range 100")
    fight.shell.run("fire keller --declare --dice keller.attack=7 --dice keller.attack=7")
    return fight


def test_a_second_dodge_does_not_look_like_the_first(dodging):
    assert "Bell Dodge , facing Keller" in dodging.alice.get().part("answer").text
    page = give(dodging.alice, "666")
    assert "Bell Dodge , the second, facing Keller" in page.part("answer").text
    assert "Given: Bell Dodge 6·6·6" in page.part("answers").text
    assert "(the second, facing Keller)" in dodging.gm.get("post").html


def test_a_script_that_is_one_dodge_short_is_not_asked_for_the_same_again(fight):
    fight.shell.script("pilot set bell --table-dice\nengage keller bell --range 100")
    assert "besides" not in fight.shell.refused("fire keller")
    assert "besides those that you gave" in fight.shell.refused("fire keller --dice bell.dodge=15")


def test_an_answer_is_put_right_before_the_orders_run(dodging):
    page = give(dodging.alice, "666")
    assert "has no 7" in page.attempt("Put it right", {"dice": "6 6 7"}).refusal
    page = page.press("Put it right", {"dice": "555"})
    assert "Given: Bell Dodge 5·5·5" in page.part("answers").text
    dodging.shell.run("answer --again --dice bell.dodge=556")
    assert "none to put right" in dodging.shell.refused("answer --again --dice bell.attack=9")
    give(dodging.alice, "17")
    dodges = [each for each in dodging.logged("DiceRolled") if each["purpose"] == "dodge"]
    assert [(each["faces"], each["total"]) for each in dodges] == [([5, 5, 6], 16), (None, 17)]
    assert "not waiting any more" in page.attempt("Put it right", {"dice": "3"}).refusal
    verdict = judged(list(dodging.campaign.lines()))
    assert verdict.ok
    assert sum("put right" in note.words for note in verdict.notes) == 2


def test_nobody_puts_anothers_answer_right(dodging):
    give(dodging.alice, "666")
    bell, declaration = dodging.id("bell"), dodging.campaign.waiting().declaration
    with pytest.raises(api.Refused, match="Only the GM"):
        api.Seat(dodging.campaign, "Max Keller").submit(
            api.commands.Retype(declaration, 1, TypedDice(bell, "dodge", (3,)))
        )


def test_a_free_roll_from_the_table_page_asks_for_its_dice(club):
    club.shell.run("pilot set bell --table-dice")
    form = club.gm.get("table").follow("Roll any dice")
    page = form.press("Roll", {"who": club.id("bell"), "against": "12"})
    assert "Bell Roll 3d6 against 12" in page.part("answer").text
    assert "rolled 9 at the table, made by 3" in give(club.gm, "9").text


@pytest.mark.parametrize("orders", [api.commands.Round(), FlyOn(1)], ids=["round", "auto"])
def test_a_question_stays_until_it_is_answered(shell, orders):
    shell.script(
        """
        init Summer --seed questions
        rules set g-forces=on
        pilot add "Ann Bell" --side RAF --table-dice
        pilot add "Tom Cole" --side RAF --table-dice
        pilot add "Max Keller" --side Luftwaffe --table-dice
        pilot add "Otto Lang" --side Luftwaffe
        aircraft add K1 --type spitfire-1 --side RAF
        aircraft add K2 --type spitfire-1 --side RAF
        aircraft add W1 --type bf-109e --side Luftwaffe
        aircraft add W2 --type bf-109e --side Luftwaffe
        sortie start Patrol --fly bell:K1 --fly cole:K2 --fly keller:W1 --fly lang:W2
        engage keller bell --range 600
        engage lang cole --range 600
        intend bell barrel-roll
        intend cole barrel-roll
        """
    )
    chance, answered = random.Random(1), []
    with shell.campaign() as campaign:

        def asked():
            return dict(questions_for(campaign.state(), THE_GM, campaign.waiting()))

        for attempt in range(6):
            again = "again" if has_kept_faces(campaign.state()) else None
            campaign.execute(orders, reroll=again, wait=True, await_phrase=True)
            shell.run(f"dice mix phrase-{attempt}")
            while before := asked():
                firsts = {(each.who, each.purpose): key for key, each in reversed(before.items())}
                wanted = before[key := chance.choice(sorted(firsts.values()))]
                dice = TypedDice(wanted.who, wanted.purpose, (chance.randint(3, 18),))
                campaign.execute(Answer(campaign.waiting().declaration, (dice,)), wait=True)
                assert before.keys() - {key} <= asked().keys(), (attempt, key)
                answered.append(wanted.purpose)
            shell.run("undo")
    assert answered.count("g-force") > 6
