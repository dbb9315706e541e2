"""Alice flies Bell and Bob flies Reed. The GM has Keller on Bell's tail, and Roth ahead of Reed."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta

import pytest
from freezegun import freeze_time

from tracker import api
from tracker.api import commands
from tracker.service.referee import catch_up

SHOT_DOWN = "fire keller --dice keller.attack=3 --dice bell.dodge=17"


class Table:
    def __init__(self, shell, campaign):
        self.shell, self.campaign, self.run = shell, campaign, shell.script
        self.gm, self.alice, self.bob = (api.Seat(campaign, who) for who in (None, "Alice", "Bob"))

    @property
    def awaited(self):
        return self.gm.turn().waiting_for

    @property
    def round(self):
        return self.gm.board().round

    def given_by(self, who):
        given = self.campaign.events(types=[api.events.CommandGiven])
        return [each.event.name for each in given if each.event.by == who]


def ready(*seats):
    for seat in seats:
        seat.submit(seat.options()[0].command)


def luck_of(seat):
    return [each for each in seat.options() if isinstance(each.command, commands.UseLuck)]


@pytest.fixture
def table(squadron):
    squadron.prepare(
        """
        rules set way-home=on
        pilot set bell --player Alice
        pilot add "Tom Reed" --side RAF --player Bob
        pilot add "Jan Roth" --side Luftwaffe
        aircraft add K9943 --type spitfire-1 --side RAF
        aircraft add W5 --type bf-109e --side Luftwaffe
        sortie start Patrol --fly bell:K9942 --fly reed:K9943 --fly keller:W4 --fly roth:W5
        engage keller bell --range 2000
        engage reed roth --range 2000
        """
    )
    with squadron.campaign() as campaign:
        yield Table(squadron, campaign)


@pytest.fixture
def downed(table):
    """Keller has just finished off Bell's worn aircraft, and she has Luck."""
    table.run("pilot luck bell\ncorrect K9942.hp=-329 --reason worn --yes")
    table.run(f"engage keller bell --range 100\n{SHOT_DOWN}")
    assert next(card for card in table.gm.board().cards if card.pilot_name == "Ann Bell").downed
    return table


def test_players_get_ready_side_by_side_and_then_the_gm_is_awaited(table):
    seen = table.gm.board().seq
    assert table.alice.turn().words == "Waiting for Alice and Bob: orders for round 1"
    ready(table.alice)
    assert "Waiting for Bob: orders for round 1. Ready: Alice." in table.run("status")
    assert (table.alice.turn().mine, table.bob.turn().mine) == (False, True)
    ready(table.bob)
    assert (table.awaited, table.gm.turn().mine, table.round) == (["gm"], True, 0)
    table.gm.submit(commands.Round(), expect=seen)
    assert table.shell.json("status")["turn"]["waiting_for"] == ["Alice", "Bob"]


def test_a_player_who_is_ready_is_asked_again_when_she_is_attacked(table):
    ready(table.alice, table.bob)
    table.run("engage roth reed")
    assert table.awaited == ["Bob"]


def test_a_player_who_is_away_is_not_awaited(table):
    table.run("player away Bob")
    assert table.awaited == ["Alice"]


def test_nobody_ends_anothers_turn(table):
    with pytest.raises(api.Forbidden):
        table.bob.submit(table.alice.options()[0].command)


def test_no_other_players_order_takes_away_her_luck(downed):
    manoeuvre = commands.Intend(api.pilot_id(downed.campaign.state(), "reed"), "break-off")
    assert downed.awaited == ["Alice"]
    assert [each.words for each in downed.bob.options()] == ["Be ready meanwhile"]
    with pytest.raises(api.Refused, match="Wait for Alice"):
        downed.bob.submit(manoeuvre)
    assert "Wait for Alice" in downed.shell.refused("intend reed break-off --by Bob")
    downed.run("referee on")
    assert luck_of(downed.alice)
    ready(downed.alice)
    downed.bob.submit(manoeuvre)
    assert "luck" not in downed.given_by("referee")


def test_the_prompt_moves_nobody_while_her_luck_is_open_but_the_gm_can_go_on(downed):
    downed.shell.invoke("play", f"undo\n{SHOT_DOWN}\nq\n")
    assert luck_of(downed.alice)
    downed.run("round")
    assert not luck_of(downed.alice)
    assert downed.awaited == ["Bob"]


def test_the_referee_waits_for_her_way_home_before_each_leg(table):
    table.run("correct K9942.hp=0 --reason holed --yes\nreferee on")
    table.run("leave keller --reason home\nleave roth --reason home")
    assert table.alice.turn().words == "Waiting for Alice: the way home"
    assert "leg" not in table.given_by("referee")
    ready(table.alice)
    assert table.given_by("referee").count("leg") == 1


@pytest.mark.parametrize("hp", [0, 65])
def test_the_wait_on_the_way_home_does_not_tell_whether_a_rival_is_in_trouble(table, hp):
    table.run("pilot set keller --player Eve\ncorrect W4.hp=1 --reason holed --yes")
    table.run(f"correct W4.hp={hp} --reason miscounted --yes")
    table.run("leave keller --reason home\nleave roth --reason home")
    assert table.alice.turn().words == "Waiting for Alice and Bob: the way home; Eve: orders"


def test_a_rival_who_is_hit_is_awaited_first_though_she_has_no_luck(table):
    table.run("pilot set keller --player Eve\nengage keller bell --range 500")
    assert table.awaited == ["Alice", "Bob", "Eve"]
    table.run("fire keller --guns mg17 --dice keller.attack=4 --dice bell.dodge=17")
    assert api.Seat(table.campaign, "Eve").turn().words == "Waiting for Alice: orders"
    table.run("intend keller break-off --by Eve")


def test_the_last_player_to_be_ready_has_the_round_flown_and_an_undo_asks_again(table):
    table.run("referee on")
    ready(table.alice)
    assert table.round == 0
    ready(table.bob)
    assert (table.round, table.given_by("referee")) == (1, ["round"])
    table.run("undo")
    assert catch_up(table.campaign) == []
    assert (table.round, table.awaited) == (0, ["Alice", "Bob"])


def test_with_no_player_left_an_undone_landing_waits_for_the_gm(table):
    table.run("player away Alice\nplayer away Bob\nreferee on")
    assert table.gm.board().sortie is None
    table.run("undo")
    assert (catch_up(table.campaign), table.awaited) == ([], ["gm"])


def test_two_programs_that_give_the_last_tap_fly_one_round(table):
    table.run("player away Bob\nreferee on")
    tap = table.alice.options()[0].command

    def give(_):
        with table.shell.campaign() as campaign, suppress(api.Stale):
            api.Seat(campaign, "Alice").submit(tap)
            catch_up(campaign)

    with ThreadPoolExecutor() as pool:
        list(pool.map(give, range(3)))
    assert (table.round, table.given_by("Alice")) == (1, ["ready"])


def test_after_the_deadline_the_late_are_flown_for_one_round_with_their_dice(table):
    table.run("pilot set reed --table-dice")
    with freeze_time() as clock:
        table.run("referee on --deadline 24h")
        clock.tick(timedelta(hours=23))
        ready(table.alice)
        assert catch_up(table.campaign) == []
        clock.tick(timedelta(hours=1))
        table.run("referee on --deadline 24h")
        assert (table.round, table.awaited) == (1, ["Alice", "Bob"])
        assert {"ready", "answer"} < set(table.given_by("referee"))
        clock.tick(timedelta(hours=23))
        assert catch_up(table.campaign) == []
    assert table.shell.json("verify")["ok"]


def test_a_late_players_luck_is_spent_as_standing_orders_would(downed):
    advised = any(each.advised for each in luck_of(downed.alice))
    with freeze_time() as clock:
        downed.run("referee on --deadline 90s")
        clock.tick(90)
        catch_up(downed.campaign)
    assert advised
    assert downed.given_by("referee")[0] == "luck"


@pytest.mark.parametrize("deadline", ["24", "0h", "1.5h", "-1d", "61d", "h", "2 fortnights"])
def test_a_deadline_that_cannot_be_read_is_refused(table, deadline):
    assert "deadline" in table.shell.refused(f"referee on --deadline='{deadline}'")


def test_the_first_option_gives_a_phrase_that_is_awaited(table):
    table.run("round --await-phrase")
    assert isinstance(table.alice.options()[1].command, api.Draft)
    ready(table.alice)
    assert (table.round, table.given_by("Alice")[0]) == (1, "dice mix")


def test_a_witness_whose_page_is_awaited_has_no_move_to_make(table):
    table.run(f"dice witness on\nround\ndice call Alice={'0' * 64}")
    assert (table.awaited, table.alice.turn().mine) == (["Alice"], False)
    assert table.alice.options() == []


def test_the_gms_paperwork_never_ends_her_luck_unawares(downed):
    assert "ends Alice's chance of Luck" in downed.shell.invoke("note add Rain").output
    downed.run("undo\nreferee on")
    assert "tracker ready" in downed.shell.refused("note add Rain")
    assert luck_of(downed.alice)
    downed.run("ready Alice\nnote add Rain")


def test_a_player_who_will_miss_the_next_sortie_is_awaited_in_this_one(table):
    table.run("pilot absent Bob")
    assert table.awaited == ["Alice", "Bob"]


def test_the_referee_throws_the_real_dice_of_a_player_who_is_away(table):
    table.run("pilot set reed --table-dice\nreferee on\nplayer away Bob\nready Alice")
    assert (table.round, table.awaited) == (1, ["Alice"])


def test_status_and_the_post_say_whom_the_referee_waits_for_and_how_long(table):
    with freeze_time("2026-03-01 19:00") as clock:
        table.run("referee on --deadline 36h\nready Bob")
        post = table.shell.run("report round -o -")
        assert "Waiting for Alice: orders for round 1" in post and "The GM:" not in post
        clock.move_to("2030-01-01")
        table.run(table.shell.run("status").split("`tracker ")[1].split("`")[0])
    assert table.round == 1


def test_auto_tells_of_a_sortie_that_the_referee_has_landed(table):
    assert "Sortie 1 is over" in table.shell.run("referee on") + table.shell.run("auto")


def test_a_player_whose_luck_is_awaited_can_be_sent_away(downed):
    downed.run("referee on\nplayer away Alice")
    assert "Alice" not in downed.awaited
