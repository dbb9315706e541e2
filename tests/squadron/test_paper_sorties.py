"""Sorties that were played on paper, recorded one at a time."""

from pathlib import Path

import pytest

from tracker import api

DOVER = 'sortie record "Dover patrol" --date 1940-07-02 --fly bell:K9942'


@pytest.fixture
def raf(shell):
    shell.prepare(
        """
        init Summer --date 1940-07-10 --seed paper
        pilot add "Ann Bell" --side RAF
        pilot add "Tom Reed" --side RAF
        aircraft add K9942 --type spitfire-1 --side RAF
        aircraft add P3700 --type hurricane-1 --side RAF
        """
    )
    return shell


def test_the_outcome_counts_with_no_roll_and_goes_with_one_undo(raf):
    before = raf.json("pilot list"), raf.json("aircraft list")
    harm = "--damage K9942=oil-leak:3 --damage bell=hp:12 --wound bell=2"
    done = raf.json(f"{DOVER} --claim bell=bf-109e {harm} --minutes 80")
    assert "DiceRolled" not in [event["type"] for event in done["events"]]
    bell, spitfire = raf.json("pilot show bell"), raf.json("aircraft show K9942")
    assert (bell["sorties"], bell["minutes"], bell["victories"], bell["hp"]) == (1, 80, 1, 8)
    assert (spitfire["sorties"], spitfire["hp"], spitfire["oil_rounds"]) == (1, 66 - 12, 3)
    assert bell["wounds"][0]["date"] == spitfire["defects"][0]["date"] == "1940-07-02"
    assert raf.json("status")["date"] == "1940-07-10"
    assert [note["kind"] for note in raf.json("verify")["notes"]] == ["testimony"]
    raf.run("undo")
    assert (raf.json("pilot list"), raf.json("aircraft list")) == before
    assert raf.json("sortie list") == []


def test_a_pilot_named_alone_flew_her_own_aircraft(raf):
    raf.run("pilot assign bell --aircraft P3700")
    assert "Bell in P3700" in raf.run("sortie record Dover --fly bell")


def test_a_recorded_leak_and_its_counter_fly_on_into_the_next_sortie(raf):
    raf.run(f"{DOVER} --damage K9942=oil-leak:3")
    assert "oil leak (counter 3)" in raf.run("sortie start Next --fly bell:K9942 --enemy bf-109e")


@pytest.mark.parametrize(
    ("claims", "bell", "reed"),
    [
        ("bell=2xbf-109e", "2", "0"),
        ("bell+reed=he-111h", "1/2", "1/2"),
        ("'bell=1/3 He 111'", "1/3", "0"),
        ("'bell=He 111 shared' --claim 'reed=he-111h shared'", "1/2", "1/2"),
        ("bell=bf-109e:probable --claim reed=bf-109e:open", "0", "0"),
        ("'bell=Do 215 unlisted' --claim reed=unknown", "1", "1"),
    ],
)
def test_claims(raf, claims, bell, reed):
    raf.run(f"{DOVER} --fly reed:P3700 --claim {claims}")
    scores = [raf.json(f"pilot show {who}")["exact_victories"] for who in ("bell", "reed")]
    assert scores == [bell, reed]


def test_a_paper_claim_is_judged_like_any_other(raf):
    raf.run(f"{DOVER} --claim bell=bf-109e:open")
    (claim,) = raf.json("sortie show")["claims"]
    raf.run(f"claim confirm {claim['id']}")
    assert raf.json("pilot show bell")["victories"] == 1


def test_a_known_enemy_can_be_the_victim_and_the_victor(raf):
    raf.script(
        """
        pilot add "Max Keller" --side Luftwaffe
        aircraft add W4 --type bf-109e --side Luftwaffe
        """
    )
    raf.run(f"{DOVER} --fly keller:W4 --claim bell=keller --claim keller=K9942 --fate bell=missing")
    assert [each["status"] for each in raf.json("sortie show")["flights"]] == ["downed", "downed"]
    assert raf.json("aircraft show W4")["status"] == "lost"
    assert raf.json("pilot show keller")["victories"] == 1


def test_an_aircraft_goes_with_a_pilot_who_is_lost_unless_it_was_only_forced_down(raf):
    raf.run(f"{DOVER} --fate bell=killed --fly reed:P3700 --forced-down reed")
    assert [each["status"] for each in raf.json("aircraft list")] == ["lost", "in-service"]
    assert [each["losses"] for each in raf.json("pilot list")] == [1, 1]


def test_a_loss_is_put_down_to_the_cause_that_its_words_name(raf):
    raf.run(f"{DOVER} --lost 'K9942=ditched, out of fuel'")
    assert "a fuel leak" in raf.run("stats")


def test_the_dead_may_have_flown_before_they_died_and_stay_dead(raf):
    raf.run("sortie record Last --fly bell:K9942 --fate bell=killed")
    raf.run(f"{DOVER} --fate bell=missing --forced-down bell")
    assert raf.json("pilot show bell")["status"] == "killed"
    assert [line["date"] for line in raf.json("pilot logbook bell")["sorties"]] == [
        "1940-07-02",
        "1940-07-10",
    ]
    later = "sortie record After --date 1940-07-11 --fly bell:P3700"
    assert "Ann Bell is killed since 1940-07-10" in raf.refused(later)


def test_nobody_is_killed_before_a_later_flight(raf):
    raf.run("sortie record Today --fly bell:P3700")
    assert "flew on 1940-07-10" in raf.refused(f"{DOVER} --fate bell=killed")


def test_the_missing_are_back_once_they_fly_and_a_later_date_moves_the_calendar(raf):
    raf.run(f"{DOVER} --fate bell=missing")
    assert "calendar moves on" in raf.run("sortie record Back --date 1940-08-01 --fly bell:P3700")
    assert raf.json("pilot show bell")["status"] == "active"
    assert raf.json("status")["date"] == "1940-08-01"


def test_numbers_start_anywhere_and_only_go_up(raf):
    raf.script(f"sortie number 48\n{DOVER}\n{DOVER} --number 60")
    raf.script("sortie start Live --fly bell:K9942 --enemy bf-109e\nsortie end")
    assert [each["number"] for each in raf.json("sortie list")] == [48, 60, 61]
    assert "3 sorties, from number 48 to 61" in raf.refused("sortie show 50")
    assert "the last was 61" in raf.refused("sortie number 50")
    raf.run("correct reed.piloting=13 --reason typo --yes")
    assert raf.json("verify")["ok"]


@pytest.mark.parametrize(
    ("system", "add", "damage", "key"),
    [
        ("fire-and-dice", "--type wellington-1a", "damage:2", "damage"),
        ("dirtside", "", "damaged", "damaged"),
    ],
)
def test_the_other_games(raf, system, add, damage, key):
    raf.run(f"aircraft add X1 --side RAF --system {system} {add}")
    raf.run(f"sortie record Raid --fly bell:X1 --claim bell=he-111h --damage X1={damage}")
    assert raf.json("aircraft show X1")[key]
    assert "Bell destroyed one He 111" in raf.run("report sortie 1 --format md -o -")
    assert raf.json("verify")["ok"]


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ("--claim bell=bf-190", "no aircraft type 'bf-190'"),
        ("--claim reed=bf-109e", "Tom Reed did not fly"),
        ("--claim bell=hurricane-1", "would fly for RAF"),
        ("--claim bell=K9942", "victim's own side"),
        ("--claim bell", "is not WHO=WHAT"),
        ("--damage K9942=gremlins", "choose from controls"),
        ("--damage K9942=hp", "how many HP"),
        ("--damage K9942=hp:500", "record it as lost"),
        ("--damage P3700=radio", "P3700 is not on this sortie"),
        ("--damage K9942=oil-leak@2", "has no engine 2"),
        ("--wound bell=lots", "whole number"),
        ("--wound bell=-2", "at least 1"),
        ("--fate bell=promoted", "is not known"),
        ("--fate bell=killed --fate bell=captured", "both killed and captured"),
        ("--fly bell:P3700", "already on this sortie"),
        ("--date 2026-07-02", "years after"),
        ("--minutes 0", "at least 1"),
    ],
)
def test_a_mistake_is_refused_and_nothing_is_written(raf, more, message):
    assert message in raf.refused(f"{DOVER} {more}")


def test_through_the_api(raf):
    with api.Campaign.open("campaign.db") as campaign:
        state = campaign.state()
        bell, spitfire = api.pilot_id(state, "bell"), api.aircraft_id(state, "K9942")
        flight = api.RecordedFlight(spitfire, (bell,), damage=(api.Harm("radio"),))
        claim = api.RecordedClaim((bell,), api.Catalogue().stranger("Me 110", "Luftwaffe"))
        record = api.commands.RecordSortie(api.Briefing("Dover"), (flight,), claims=(claim,))
        assert campaign.execute(record).result == {"sortie": 1}
    assert "Bf 110C" in raf.run("pilot logbook bell")


@pytest.mark.parametrize(("over", "end"), [("sea", "killed"), ("enemy", "captured")])
def test_there_is_news_of_a_pilot_who_went_missing_on_paper(raf, over, end):
    raf.run("pilot set bell --player Alice")
    raf.run(f"{DOVER} --fate bell=missing --over {over}")
    assert "1940-07-17" in raf.run("readiness")
    assert "pilot status" in raf.refused("player new-pilot Alice Heir")
    raf.run("advance 21" + " --dice bell.news=12" * 3)
    assert (raf.json("pilot show bell")["status"], raf.json("verify")["ok"]) == (end, True)


def test_a_log_awaits_news_only_of_those_who_went_missing_lately(raf):
    rows = "1940-07-12,Bell,K9942,missing\n1940-09-01,Reed,P3700,missing\n"
    Path("log.csv").write_text(f"Date,Pilot,Aircraft,Outcome\n{rows}")
    raf.script("sortie import log.csv\nadvance 7 --dice reed.news=3")
    assert [each["status"] for each in raf.json("pilot list")] == ["missing", "active"]


def test_a_loss_that_is_taken_back_gives_the_whole_flight_and_no_rescue(raf):
    raf.script(
        """
        sortie start Patrol --fly bell:K9942 --over sea
        correct K9942.flight=downed --reason flak --yes
        sortie end --minutes 80 --dice bell.rescue=5
        """
    )
    assert "picked up" in raf.run("pilot logbook bell")
    raf.run("correct K9942.status=in-service K9942.flight=landed --reason misheard --yes")
    assert "picked up" not in raf.run("pilot logbook bell") + raf.run("debrief")
    assert raf.json("pilot show bell")["minutes"] == 80
    raf.run("correct K9942.flight=downed --reason so --yes")
    assert raf.json("aircraft show K9942")["minutes"] == 40
    raf.run("correct K9942.flight=landed K9942.aloft=55 --reason timed --yes")
    book = raf.json("pilot logbook bell")
    assert (book["minutes"], book["sorties"][0]["minutes"]) == (55, 55)
    assert raf.json("verify")["ok"]


def test_none_clears_what_is_shown_as_none(raf):
    raf.script("pilot set bell --player Alice --rank Sgt\npilot set bell --player none --rank None")
    assert not any(raf.json("pilot show bell")[key] for key in ("player", "rank"))
