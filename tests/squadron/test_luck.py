"""Keller fires his machine guns at Bell from 200 yards. He needs 11, and she dodges on 8."""

import datetime
import random
from contextlib import suppress

import pytest
from msgspec.structs import replace

from tests.audit.forgery import fault_in, first, judged, lines_of, parsed, rehashed
from tests.duel import book
from tracker.api import Campaign, Forbidden, Refused, Seat, TypedDice, commands, next_command
from tracker.importers.stock import stock_flights
from tracker.service.options import options_for
from tracker.service.viewer import THE_GM
from tracker.squadron.game import default_game
from tracker.squadron.model.sortie import Briefing, current_sortie
from tracker.views.sheets import status_sheet

FIRE = "fire keller --guns mg17"
HIT = f"{FIRE} --dice keller.attack=9 --dice bell.dodge=15"


@pytest.fixture
def chased(squadron):
    squadron.prepare(
        """
        pilot set bell --player Alice
        pilot luck bell
        sortie start Patrol --fly bell:K9942 --fly keller:W4 --over sea
        engage keller bell --range 200
        """
    )
    return squadron


def luck(who, *totals):
    return " ".join(f"--dice {who}.luck={total}" for total in totals)


def hp(shell):
    return shell.json("aircraft show K9942")["hp"]


def test_an_attacker_takes_the_worst_of_three_and_still_spends_his_ammunition(chased):
    chased.run(HIT)
    assert hp(chased) < 66
    fired = chased.json("aircraft show W4")
    (attack,) = chased.rolls(f"luck bell attack {luck('keller', 14, 5)}", "attack")
    assert (attack["total"], attack["outcome"]) == (14, "failure")
    assert hp(chased) == 66
    assert chased.json("aircraft show W4") == fired
    assert "already fired" in chased.refused(FIRE)
    assert judged(lines_of(chased)).ok


def test_a_pilot_takes_the_best_of_three_and_every_other_roll_stands(chased):
    before = chased.rolls(HIT)
    after = chased.rolls(f"luck bell dodge {luck('bell', 12, 8)}")[2:]
    # Made by 0, her Dodge avoids one of the two hits. The other is the first, as it was rolled.
    assert [(r["purpose"], r["total"]) for r in after[:2]] == [("attack", 9), ("dodge", 8)]
    assert [r["faces"] for r in after[2:4]] == [r["faces"] for r in before[2:4]]
    assert [r["purpose"] for r in after].count("damage") == 1
    assert {r["source"] for r in after} == {"carried"}


def test_luck_that_does_no_better_is_spent_and_changes_nothing(chased):
    chased.run(HIT)
    before = chased.json("aircraft show K9942")
    assert "Luck fails" in chased.run(f"luck bell attack {luck('keller', 9, 4)}")
    assert chased.json("aircraft show K9942") == before
    assert "used up" in chased.refused("luck bell dodge")
    assert judged(lines_of(chased)).ok


@pytest.mark.parametrize(
    ("level", "calls"), [("lucky", 1), ("extraordinary", 2), ("ridiculous", 6)]
)
def test_luck_lasts_for_so_many_calls_and_is_back_on_the_next_sortie(squadron, level, calls):
    fly = "sortie start Patrol --fly bell:K9942"
    squadron.script(f"pilot luck bell {level}\n{fly}")
    for _ in range(calls):
        squadron.script("roll 3d6 --for bell --against 10 --dice bell.roll=12\nluck bell")
    squadron.run("roll 3d6 --for bell --against 10")
    assert "used up" in squadron.refused("luck bell")
    squadron.script(f"sortie end\n{fly}")
    assert squadron.json("pilot show bell")["luck_left"] == calls


def test_one_roll_is_tried_only_once_however_often_its_command_runs(chased):
    chased.script(f"pilot luck bell ridiculous\n{HIT}")
    chased.run(f"luck bell attack {luck('keller', 10, 10)}")
    chased.run(f"luck bell dodge {luck('bell', 14, 14)}")
    assert "no roll that Ann Bell's Luck could change" in chased.refused("luck bell")


def test_luck_is_called_straight_after_the_roll_or_not_at_all(chased):
    assert "Max Keller has no Luck" in chased.refused("luck keller")
    chased.script(f"{HIT}\nthrottle bell half")
    assert "straight after" in chased.refused("luck bell")


def test_an_attack_that_missed_needs_no_luck(chased):
    chased.run(f"{FIRE} --dice keller.attack=15")
    assert "straight after" in chased.refused("luck bell")


def test_luck_is_no_undo_and_an_undo_does_not_give_it_back(chased):
    chased.script(f"{HIT}\nluck bell attack {luck('keller', 554, 111)}")
    assert "undo" not in [note["kind"] for note in chased.json("verify")["notes"]]
    assert "[replayed] Keller Attack" in chased.run("log")
    chased.run("undo")
    assert chased.json("pilot show bell")["luck_left"] == 0
    assert chased.rolls(FIRE, "attack")[0]["faces"] == [5, 5, 4]
    assert judged(lines_of(chased)).ok


def test_a_drowning_is_the_roll_that_luck_means_at_the_debrief(chased):
    chased.run("damage K9942 hp --points 400 --reason flak --dice bell.parachute=9")
    chased.run("sortie end --dice bell.rescue=18")
    assert chased.json("pilot show bell")["status"] == "killed"
    assert "tracker luck bell" in chased.run("status")
    told = chased.run(f"luck bell {luck('bell', 5, 17)}")
    assert "Luck holds" in told
    assert "picked up from the sea" in told
    assert chased.json("pilot show bell")["status"] == "active"
    assert chased.json("status")["sortie"] is None
    assert "luck" in chased.run("report sortie 1 --format md -o -").lower()
    assert judged(lines_of(chased)).ok


def test_real_dice_are_asked_for_and_the_orders_cannot_then_be_withdrawn(chased):
    chased.script("pilot set keller --table-dice\npilot luck keller")
    chased.script(f"pilot set bell --table-dice\n{FIRE} --dice keller.attack=15")
    assert "keller.luck" in chased.refused("luck keller")
    chased.script("luck keller --declare\nanswer --dice keller.luck=9 --dice keller.luck=16")
    assert "Luck is no undo" in chased.refused("withdraw")
    assert "dodges the burst" in chased.run("answer --dice bell.dodge=4")
    assert judged(lines_of(chased)).ok


def test_a_typed_roll_that_stands_is_still_testimony(chased):
    chased.run(HIT)
    events = chased.json(f"luck bell dodge {luck('bell', 4, 8)}")["events"]
    again = [each for each in events if each["data"].get("source") == "carried"]
    assert "this is testimony" in chased.run(f"explain {again[0]['seq']}")


def test_a_phrase_can_protect_the_two_new_rolls(chased):
    chased.script(f"{HIT}\nluck bell dodge --await-phrase")
    assert "Bell's Luck" in chased.run("dice mix tally-ho")
    assert judged(lines_of(chased)).ok


@pytest.mark.parametrize(
    "cheat",
    [
        lambda log: first(log, "LuckUsed")["data"].update(after=4),
        lambda log: first(log, "CommandReopened")["data"]["rolls"][0].update(total=17),
        lambda log: first(log, "CommandReopened")["data"]["rolls"].pop(2),
        lambda log: first(log, "OrdersDeclared")["data"]["orders"]["args"].update(half=True),
        lambda log: first(log, "DiceRolled", source="carried")["data"].update(total=10, margin=1),
    ],
)
def test_verify_finds_luck_that_changed_anything_else(chased, cheat):
    chased.script(f"{HIT}\nluck bell dodge {luck('bell', 12, 8)}")
    cheat(log := parsed(lines_of(chased)))
    assert fault_in(rehashed(log)).check in ("rules", "dice")


def test_a_player_calls_on_her_own_luck_and_is_not_told_the_enemys_skill(chased):
    chased.script(f"pilot luck keller\n{HIT}")
    with chased.campaign() as campaign:
        seat = Seat(campaign, "Alice")
        offers = [o for o in seat.options() if isinstance(o.command, commands.UseLuck)]
        # 56 of 216 make an 8, so two more tries do in 1 − (160 / 216)² of cases.
        assert [o.odds for o in offers] == ["", "45% to make it"]
        keller = chased.json("pilot show keller")["id"]
        with pytest.raises(Forbidden):
            seat.submit(commands.UseLuck(keller))
        seat.submit(offers[0].command)
        told = [line.words for line in seat.feed() if "Keller Luck" in line.words]
    assert len(told) == 2
    assert not any("Luck 11" in line for line in told)


@pytest.mark.parametrize("seed", range(1, 3))
def test_any_run_of_luck_undo_and_real_dice_verifies(tmp_path, seed):
    chance, calls = random.Random(seed), 0
    day = datetime.date(1940, 7, 10)
    with Campaign.create(tmp_path / "c.db", "Random", day, seed=str(seed)) as campaign:
        with campaign.transaction() as table:
            _take_off(table)
            for _ in range(90):
                command = _any_command(chance, campaign, table.state)
                with suppress(Refused):
                    table.execute(command, wait=True)
                    calls += isinstance(command, commands.UseLuck)
        assert calls > 3
        assert judged(list(campaign.lines())).ok
        assert status_sheet(campaign.replay()) == status_sheet(campaign.state())


def _take_off(table):
    flights = stock_flights(table.state, book(), ["2xspitfire-1", "2xbf-109e"])
    table.execute(added := commands.AddFlights(flights))
    crews = added.assignments(table.state)
    for flight in crews:
        table.execute(commands.SetLuck(flight.crew[0], "ridiculous"))
    real = replace(flights[0].profile, table_dice=True)
    table.execute(commands.ChangePilot(crews[0].crew[0], real))
    table.execute(commands.StartSortie(Briefing("Sweep"), crews))
    table.execute(commands.Engage(crews[2].crew[0], crews[0].crew[0], 200))
    table.execute(commands.Engage(crews[1].crew[0], crews[3].crew[0], 200))


def _any_command(chance, campaign, state):
    if waiting := campaign.waiting(state):
        wanted = waiting.needed[0]
        dice = TypedDice(wanted.who, wanted.purpose, (chance.randint(3, 18),))
        return commands.Answer(waiting.declaration, (dice,))
    options = options_for(state, THE_GM)
    lucky = [each.command for each in options if isinstance(each.command, commands.UseLuck)]
    if lucky and chance.random() < 0.5:
        return chance.choice(lucky)
    if chance.random() < 0.1 or not current_sortie(state):
        return commands.Undo()
    return default_game().by_standing_orders(state) or commands.EndSortie()


def test_of_two_bursts_luck_goes_for_the_one_that_did_far_more_harm(chased):
    bursts = "--dice keller.attack=11 --dice keller.attack=7" + " --dice bell.dodge=15" * 2
    hits = " --dice keller.location=10" * 3 + " --dice keller.damage=7"
    _, cannon = chased.rolls(f"fire keller {bursts}{hits}", "attack")
    tries = chased.rolls(f"luck bell {luck('keller', 3, 3)}", "luck")
    # The machine guns needed 11 and the cannon 10. A miss by the cannon is likelier than a Dodge.
    assert [each["target"] for each in tries] == [cannon["target"]] * 2 == [10, 10]


def test_a_script_that_follows_standing_orders_calls_on_luck_too(squadron):
    squadron.script(
        """
        pilot luck bell
        sortie start Patrol --fly bell:K9942 --fly keller:W4
        engage keller bell
        bail-out bell --dice bell.parachute=18
        """
    )
    with Campaign.open("campaign.db") as campaign:
        luck = next_command(campaign.state())
        campaign.execute(luck, dice=[TypedDice(luck.pilot, "luck", (9,))] * 2)
    assert squadron.json("pilot show bell")["status"] == "active"


def test_standing_orders_call_on_luck_to_save_an_aircraft_over_home_ground(squadron):
    squadron.script("pilot luck bell\npilot trait bell Jinx --modifier -1 --rolls oil")
    squadron.script("pilot orders bell --keep-throttle --leave-at -500 --fire-within 0")
    squadron.script("pilot orders keller --fire-within 0 --leave-at -500")
    squadron.script("sortie start Patrol --fly bell:K9942 --fly keller:W4\nengage bell keller")
    squadron.run("damage K9942 oil-leak --reason flak")
    told = squadron.run("auto")
    assert "Bell's Luck" in told
    assert told.count("K9942 is down") + told.count("K9942 is lost") <= 1
    assert judged(lines_of(squadron)).ok
