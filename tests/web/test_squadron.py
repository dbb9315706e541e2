"""Running the time between sorties from the pages alone."""

import io

import pytest

ROSTER = "Name;Side;Piloting\nJosef František;RAF;15\n".encode("cp1250")


def test_a_roster_is_previewed_and_then_imported(club):
    form, before = club.gm.get("roster").follow("Import…"), club.seq
    looked = form.press("Preview", {"files": (io.BytesIO(ROSTER), "roster.csv")})
    assert "Would add 1 pilot" in looked.part("preview").text
    assert club.seq == before
    roster = form.press("Import", {"files": (io.BytesIO(ROSTER), "roster.csv")})
    assert "Added 1 pilot" in roster.part("receipt").text
    assert club.shell.json("pilot show frantisek")["piloting"] == 15


def test_changing_a_sheet_keeps_what_was_not_touched(club):
    before = club.shell.json("pilot show bell")
    form = club.gm.get("roster").follow("Ann Bell").follow("Change the sheet")
    form.press("Save", {"profile.tactics": "14", "profile.player": ""})
    assert club.shell.json("pilot show bell") == before | {"tactics": 14, "player": ""}


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"profile.name": " "}, "“Name” is empty"),
        ({"profile.name": "ann bell"}, "already a pilot called Ann Bell"),
        ({"profile.name": "Cole", "profile.gunner": "41"}, "gunner must be at most 40"),
        ({"profile.name": "Cole", "profile.ht": "1e3"}, "“HT” must be a whole number"),
    ],
)
def test_a_bad_field_is_named(club, typed, cause):
    assert cause in club.gm.get("roster").follow("Add a pilot").attempt("Add", typed).refusal


def test_several_aircraft_are_added_together_or_not_at_all(club):
    form = club.gm.get("hangar").follow("Add aircraft")
    assert "already" in form.attempt("Add", {"name": "L1, W4"}).refusal
    form.press("Add", {"name": "L1, L2", "type": "hurricane-1", "handling": "1"})
    added = club.shell.json("aircraft list")[2:]
    assert [(a["name"], a["side"], a["hp"], a["handling"]) for a in added] == [
        ("L1", "RAF", 67, 1),
        ("L2", "RAF", 67, 1),
    ]


def test_a_bomber_takes_off_with_its_crew_behind_the_home_side(club):
    club.shell.run('pilot add "Otto Lang" --side Luftwaffe')
    heinkel = club.shell.json("aircraft add H1 --type he-111h --side Luftwaffe")["result"]["id"]
    bell, keller, lang = map(club.id, ("bell", "keller", "lang"))
    seats = {"flies": [keller, lang, bell], f"seat-{lang}": heinkel, "weather": "fog"}
    form = club.gm.get().follow("Launch a sortie")
    assert "two pilots" in form.attempt("Take off", seats | {f"seat-{keller}": heinkel}).refusal
    form.press("Take off", seats | {f"seat-{keller}": f"+{heinkel}"})
    sortie = club.shell.json("sortie show")
    assert [flight["crew"] for flight in sortie["flights"]] == [
        ["Ann Bell"],
        ["Otto Lang", "Max Keller"],
    ]
    assert sortie["visibility"] == -6


def test_a_stock_enemy_joins_a_sortie(fight):
    form = fight.gm.get().follow("Join the sortie")
    board = form.press("Join", {"enemy-count": "2", "enemy-type": "bf-110c"})
    assert "Luftwaffe 3 of 3 in the fight" in board.text


def test_the_debrief_the_repairs_and_the_calendar(fight):
    one_hit = "--dice keller.dodge=18 --dice bell.location=10 --dice bell.damage=20"
    fight.shell.run(f"fire bell --dice bell.attack=14 {one_hit}")
    ground = fight.gm.get().follow("End the sortie").press("End the sortie")
    debrief = ground.follow("Debrief")
    assert "Bell fired 1 burst, the closest from 300 yards" in debrief.text
    debrief.press("Deny").follow("Change…").press("Judge", {"outcome": "probable"})
    judged = [(each["result"], each["verdict"]) for each in fight.logged("ClaimJudged")]
    assert judged == [("damaged", "denied"), ("probable", "denied")]
    queued = fight.gm.get().press("Queue the repairs")
    queued.follow("Several days").press("Advance", {"days": "30"})
    assert fight.shell.json("status")["date"] == "1940-08-09"
    assert fight.shell.json("aircraft show W4")["hp"] == 65


def test_one_defect_is_repaired_at_once_and_that_can_be_undone(club):
    club.shell.run("damage K9942 radio --reason flak")
    club.shell.run("damage K9942 controls --reason flak")
    page = club.gm.get("hangar").follow("K9942").press("Repair at once")
    assert [each["kind"] for each in club.shell.json("aircraft show K9942")["defects"]] == [
        "controls"
    ]
    page.press("Undo")
    assert not club.shell.json("aircraft show K9942")["radio_works"]


def test_replacements_switches_and_house_rules(club):
    wanted = {"pilots": "2", "aircraft": "2", "type": "hurricane-1"}
    club.gm.get("roster").follow("Replacements").press("Save", wanted)
    table = club.gm.get("table").press("Save the rules", {"hazards": "on"})
    table.press("Save the house rules", {"replacement-days": "1"})
    club.shell.run("advance 1")
    assert club.shell.json("rules show")["hazards"] == "on"
    assert len(club.shell.json("pilot list --side RAF")) == 2
    assert club.shell.json("aircraft list --side RAF")[1]["type"] == "Hurricane I"


def test_a_private_note_is_kept_once_and_out_of_the_log(club):
    page, before = club.gm.get(f"pilot/{club.id('bell')}"), club.seq
    noted = page.press("Add the note", {"text": "Secretly a spy"})
    assert page.attempt("Add the note", {"text": "Secretly a spy"}).status == 409
    assert ("a spy" in noted.text, club.seq) == (True, before)
    assert "a spy" not in noted.press("Remove").text


def test_any_ranged_attack_takes_the_tables_modifiers_and_cover(club):
    shot = {"shot.skill": "12", "shot.range": "100", "shot.cover": ["thigh", "shins"]}
    shot |= {"term": "bad-footing"}
    club.gm.get("table").follow("Any ranged attack").press("Roll", shot)
    assert club.logged("CommandGiven")[-1]["args"]["shot"]["cover"] == [5, 6]
    # 100 yards is −10, and bad footing −2.
    assert club.logged("DiceRolled")[0]["target"] == 0


def test_a_skill_that_is_emptied_on_the_sheet_is_not_reset(club):
    form = club.gm.get(f"order/pilot.set?pilot={club.id('bell')}")
    assert "“Piloting” is empty" in form.attempt("Save", {"profile.piloting": ""}).text
    assert club.shell.json("pilot show bell")["piloting"] == 13


def test_the_launch_page_opens_after_a_sortie_of_another_game(club):
    club.shell.script(
        """
        aircraft add D1 --side RAF --system dirtside
        aircraft add D2 --side Luftwaffe --system dirtside
        sortie start Drop --system dirtside --fly bell:D1 --fly keller:D2
        sortie end
        pilot status keller on-leave
        """
    )
    assert club.gm.get().follow("Launch a sortie").status == 200
