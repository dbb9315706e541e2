"""The time between sorties, as typed."""

from pathlib import Path

import pytest

# A tie leaves the range at 500 yards, where Bell's skill is 13. One hit does 7 and kills the radio.
A_HIT_ON_KELLER = (
    "round --dice bell.tactics=12 --dice keller.tactics=12"
    " --dice bell.piloting=13 --dice keller.piloting=12\n"
    "fire bell --aim-at body --dice bell.attack=13 --dice keller.dodge=17"
    " --dice bell.damage=24 --dice bell.component=4 --dice bell.occupant=18\n"
)


@pytest.fixture
def debriefed(airborne):
    airborne.script(A_HIT_ON_KELLER)
    airborne.run("sortie end --minutes 75")
    return airborne


def test_advance_says_who_is_fit_and_when_the_rest_will_be(squadron):
    squadron.script(
        """
        pilot wound bell 6 --reason "car crash"
        damage K9942 radio --reason flak
        """
    )
    shown = squadron.run("advance 1 --dice bell.healing=9")
    assert "Ann Bell (wounded, 5 of 10 HP): fit about 1940-07-19" in shown
    assert "K9942 (radio): not in the repair queue" in shown
    result = squadron.json("advance --to '12 July 1940'")["result"]
    assert result["date"] == "1940-07-12"
    assert [each["name"] for each in result["readiness"][1]["fit"]] == ["Max Keller"]


def test_undoing_an_advance_takes_back_the_days_but_not_the_dice(squadron):
    squadron.run('pilot wound bell 6 --reason "car crash"')
    first = squadron.rolls("advance 3")
    squadron.run("undo")
    assert squadron.json("status")["date"] == "1940-07-10"
    assert [roll["faces"] for roll in squadron.rolls("advance 3")] == [r["faces"] for r in first]


def test_a_pilot_with_real_dice_does_not_stop_a_script_from_advancing(squadron):
    squadron.run("pilot set bell --table-dice")
    squadron.run('pilot wound bell 6 --reason "car crash"')
    assert [roll["source"] for roll in squadron.rolls("advance 2")] == ["sealed", "sealed"]


def test_the_debrief_puts_a_claim_beside_its_evidence(debriefed):
    (claim,) = debriefed.json("debrief")["claims"]
    assert (claim["pilots"], claim["victim"], claim["result"]) == (["Ann Bell"], "W4", "damaged")
    assert "Bell fired 1 burst" in claim["findings"][0]
    assert "for 1 hit" in claim["findings"][0]
    types = {event["seq"]: event["type"] for event in debriefed.json("log --sortie 1")}
    assert [types[seq] for seq in claim["evidence"]] == [
        "BurstFired", "AircraftHit", "DefectSuffered",
    ]  # fmt: skip
    assert "7 injury" in debriefed.run("debrief --full")
    debriefed.run(f"claim deny {claim['id']}")
    assert debriefed.json("debrief")["claims"][0]["verdict"] == "denied"
    debriefed.run("claim confirm w4 --result probable")
    assert "W4 probable by Bell: confirmed" in debriefed.run("sortie show")


def test_what_was_undone_is_no_evidence_and_no_part_of_a_biography(airborne):
    airborne.script(A_HIT_ON_KELLER + "undo\nclaim add bell W4")
    assert airborne.json("debrief")["claims"][0]["findings"][0].startswith("The log shows no shot")
    assert airborne.json("aircraft history W4")["hits"] == 0


def test_an_airframes_biography_runs_from_delivery_to_its_fate(debriefed):
    debriefed.script(
        """
        hangar queue --side luftwaffe
        advance 1 --dice gm.mechanic=9 --dice gm.mechanic=4
        aircraft write-off W4 --reason "taxied into a ditch"
        """
    )
    life = debriefed.json("aircraft history W4")
    assert (life["pilots"], life["sorties"], life["minutes"]) == ({"Max Keller": 1}, [1], 75)
    told = [(h["kind"], h["date"][-2:], h["sortie"]) for h in life["happenings"]]
    assert [each for each in told if each[0] != "other"] == [
        ("hit", "10", 1), ("damage", "10", 1), ("repair", "11", None), ("repair", "11", None),
        ("fate", "11", None),
    ]  # fmt: skip
    assert "written off on 1940-07-11 (taxied into a ditch)" in debriefed.run("aircraft history W4")


def test_a_renamed_pilot_keeps_one_record(debriefed):
    debriefed.script(
        """
        pilot rename bell "Ann Skalski"
        sortie start Second --fly skalski:K9942
        sortie end --minutes 50
        """
    )
    book = debriefed.json("pilot logbook bell")
    assert (book["name"], book["minutes"]) == ("Ann Skalski", 125)
    assert [line["sortie"] for line in book["sorties"]] == [1, 2]
    assert book["sorties"][0]["claims"][0]["pilots"] == ["Ann Skalski"]
    assert "Sorties 2  Hours 2h05" in debriefed.run("pilot logbook skalski")
    assert len(debriefed.json("pilot list")) == 2


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Stanisław Skalski", "stanislaw"),
        ("Josef František", "frantisek"),
        ("Werner Mölders", "MOLDERS"),
        ("Sean O'Brien", "o’brien"),
        ("坂井 三郎", "坂井"),
    ],
)
def test_names_from_anywhere_work_through_a_career(squadron, name, typed):
    for words in (
        ["pilot", "add", name, "--side", "RAF"],
        ["sortie", "start", "Patrol", "--fly", f"{typed}:K9942", "--fly", "keller:W4"],
        ["sortie", "end"],
        ["claim", "add", typed, "W4", "--result", "damaged"],
        ["pilot", "wound", typed, "1", "--reason", "fall"],
        ["advance", "1", "--dice", f"{typed}.healing=5"],
        ["honours", "grant", typed, "Virtuti Militari"],
        ["note", "add", "Keen.", "--pilot", typed],
    ):
        squadron.run(words)
    book = squadron.run(["pilot", "logbook", typed])
    assert book.startswith(f"{name}\n#17 · RAF (active)")
    assert "W4 damaged (unconfirmed)" in book
    assert "awarded Virtuti Militari" in book
    assert "Keen." in squadron.run(["pilot", "show", typed])


def test_two_pilots_may_share_a_surname(squadron):
    squadron.run('pilot add "Tom Bell" --side RAF')
    assert "Tom Bell" in squadron.refused("pilot status bell retired")
    assert "Tom Bell is retired" in squadron.run("pilot status tom retired")
    assert squadron.json("pilot show ann")["status"] == "active"


def test_a_private_note_never_enters_the_log(squadron):
    before = squadron.json("status")["seq"]
    squadron.run('note add "Keller is a spy" --pilot keller --private')
    assert squadron.json("status")["seq"] == before
    assert "spy" not in squadron.run("note list") + squadron.run("pilot show keller")
    (note,) = squadron.json("note list --private")
    assert (note["about"], note["text"]) == ("Max Keller", "Keller is a spy")
    squadron.run(f"note remove {note['id']}")
    assert squadron.json("note list --private") == []


def test_house_rules_are_in_the_log_and_follow_the_state_of_their_time(squadron):
    before = squadron.json("status")["seq"]
    assert "House rules (H): mechanic 14" in squadron.run("house set mechanic=14")
    assert squadron.json("house show")["rules"]["mechanic"] == 14
    assert squadron.json(f"house show --at {before}")["rules"]["mechanic"] == 12


def test_the_end_of_a_sortie_shows_what_is_proposed_and_one_command_grants_it(airborne):
    airborne.run('house honour "Wings" --side RAF --sorties 1')
    assert airborne.json("sortie end")["result"]["proposals"][0]["title"] == "Wings"
    airborne.run("honours grant --all")
    assert airborne.json("pilot show bell")["honours"] == ["Wings"]
    assert airborne.json("honours list") == []


def test_an_establishment_keeps_the_figures_that_its_type_had_when_it_was_set(squadron):
    Path("catalogue.toml").write_text('[type.special]\nlike = "spitfire-1"\nspeed = 400\n')
    squadron.run("establishment set raf --aircraft 2 --type special")
    Path("catalogue.toml").unlink()
    squadron.run("establishment set RAF --pilots 2 --rank Sergeant")
    squadron.run("advance 3")
    assert squadron.json("aircraft list")[-1]["speed"] == 400
    recruit = squadron.json("pilot list")[-1]
    assert (recruit["side"], recruit["rank"]) == ("RAF", "Sergeant")


@pytest.mark.parametrize("figures", ["K9942.flight=landed", "K9942.status=in-service"])
def test_a_loss_that_is_overturned_leaves_the_aircrafts_history(squadron, figures):
    def is_listed():
        return "K9942 is lost: shot down" in squadron.run("aircraft history K9942")

    squadron.run("sortie record Patrol --fly bell:K9942 --lost K9942")
    squadron.run(f"correct {figures} --reason 'the wrong line' --yes")
    assert not is_listed()
    squadron.run("undo")
    assert is_listed()


def test_the_hangar_mends_an_aircraft_of_another_game_system(squadron):
    squadron.script(
        """
        aircraft add F1 --system fire-and-dice --side RAF --type wellington-1a
        fire-and-dice correct F1 --damage 1 --reason flak
        hangar queue F1
        """
    )
    assert squadron.json("hangar show")[0]["expected"] == "1940-07-11"
    squadron.run("advance 1 --dice gm.mechanic=9")
    assert squadron.json("aircraft show F1")["damage"] == 0
    assert "repair" in [each["kind"] for each in squadron.json("aircraft history F1")["happenings"]]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("advance 0", "at least 1"),
        ("advance 99999999999999999999", "days"),
        ("advance --to 1940-07-10", "only go forward"),
        ("house set mechanic=high", "whole number"),
        ("house set mechanic=1", "at least 5"),
        ("house set take-prisoners=3", "on or off"),
        ("house set luck=3", "no house rule"),
        ("house honour Nothing --remove", "no threshold"),
        ("establishment set RAF --aircraft 3", "--type"),
        ("establishment set RAF --pilots -1", "at least 0"),
        ("establishment set RAF --pilots 2 --nation Mars", "no nation"),
        ("hangar queue K9942", "nothing to repair"),
        ("pilot status bell active --days 2", "leave out --days"),
        ("pilot status bell wounded", "pilot wound"),
        ("pilot wound bell 0 --reason x", "at least 1"),
        ("honours withhold bell DFC", "no such award"),
        ("honours grant bell ' '", "blank"),
        ("debrief", "no sortie 1"),
        ("claim deny 7", "no sortie 1"),
        ("raid judge got-through --reason x", "no sortie 1"),
        ("note add ' ' --private", "blank"),
        ("note remove 99999999999999999999", "no private note"),
    ],
)
def test_bad_input_gets_a_sentence(squadron, line, cause):
    assert cause in squadron.refused(line)
