"""A ruling, a correction or a verdict on a claim reaches every view of its sortie."""

import ast
import importlib
import re
from pathlib import Path

import pytest

import tracker
from tests.reports import scenes
from tests.reports.reading import (
    Page,
    broken_links,
    report_of,
    sentence_with,
    sentences_of,
    story_of,
)
from tests.store.campaigns import sql
from tests.walk.agreement import check_the_views_agree
from tracker.core.event import Event

OIL, RADIO = 6, 4
RAID = """
    pilot add Dorn --side Luftwaffe
    aircraft add H1 --type he-111h --side Luftwaffe
    aircraft add H2 --type he-111h --side Luftwaffe
    sortie start Raid --target Dover --fly bell:K9942 --fly dorn:H1 --fly keller:H2
"""


def roll_for(events, purpose):
    return next(each["seq"] for each in events if each["data"].get("purpose") == purpose)


def rule(shell, roll, dice):
    shell.run(f"dispute open {roll} --by Max --reason cocked")
    shell.run(f"dispute rule {roll} {dice} --reason cocked --yes")
    check_the_views_agree("campaign.db", 1)


@pytest.fixture
def duel(squadron):
    squadron.script("sortie start Patrol --fly bell:K9942 --fly keller:W4\nengage bell keller")
    return squadron


@pytest.mark.parametrize("meanwhile", ["", "sortie end", "sortie end\nrepair W4 all"])
def test_a_hit_that_is_ruled_a_miss_is_told_drawn_and_counted_nowhere(duel, meanwhile):
    attack = roll_for(scenes.land(duel, scenes.hit(OIL)), "attack")
    duel.script(meanwhile or "status")
    rule(duel, attack, "--dice 16")
    if not meanwhile:
        duel.run("sortie end")
    report = report_of(duel)
    assert (report.plans, report.theirs[0].remarks) == ([], "")
    assert not re.search(r"\boil\b|one hit", story_of(duel))
    assert not re.search("oil|1 hit", duel.run("debrief --full") + duel.run("aircraft history W4"))
    assert sql("campaign.db", "SELECT * FROM defects") == []
    assert attack in report.cited(sentence_with(duel, "as corrected"))
    assert any("oil leak" in line.words and line.void == "overturned" for line in report.lines)


def test_a_miss_that_is_ruled_a_kill_is_told_as_one(duel):
    duel.run("correct W4.hp=-320 --reason 'barely flying' --yes")
    attack = roll_for(duel.json(scenes.MISS)["events"], "attack")
    duel.script("sortie end")
    rule(duel, attack, "--dice 3 --extra bell.location=10 --extra bell.damage=30")
    report = report_of(duel)
    assert report.headline.startswith("One Luftwaffe Bf 109 brought down")
    assert [each.note for each in sentences_of(report) if each.fall] == ["Victory to Bell"]
    assert report.plans[0].strikes and attack in report.cited(sentence_with(duel, "as corrected"))
    assert broken_links({"it.html": duel.run("report sortie -o -")}) == []


def test_undoing_the_ruling_brings_the_hit_back(duel):
    attack = roll_for(scenes.land(duel, scenes.hit(OIL)), "attack")
    duel.run("sortie end")
    before = story_of(duel), report_of(duel).plans
    rule(duel, attack, "--dice 16")
    duel.run("undo")
    assert (story_of(duel), report_of(duel).plans) == before


def test_another_component_is_told_and_drawn_in_place_of_the_first(duel):
    component = roll_for(scenes.land(duel, scenes.hit(OIL)), "component")
    duel.run("sortie end")
    rule(duel, component, f"--dice {RADIO}")
    (plan,) = report_of(duel).plans
    assert ["radio" in flaw.words for flaw in plan.flaws] == [True]
    assert "oil" not in story_of(duel)
    assert sql("campaign.db", "SELECT kind FROM defects WHERE sortie_id") == [("radio",)]


def test_damage_that_was_mended_long_ago_can_still_be_ruled_on(duel):
    scenes.land(duel, scenes.hit(RADIO, damage=15))
    if_so_rolled = duel.json("aircraft show W4")["hp"]
    duel.run("undo --reroll --reason trial")
    damage = roll_for(scenes.land(duel, scenes.hit(RADIO, damage=20)), "damage")
    duel.script("sortie end\nrepair W4 all")
    before = report_of(duel).plans[0].gauges[0].value
    rule(duel, damage, "--dice 15")
    assert report_of(duel).plans[0].gauges[0].value == if_so_rolled > before
    assert damage in report_of(duel).cited(sentence_with(duel, "as corrected"))


def test_corrected_damage_is_the_sorties_until_something_else_has_changed_it(duel):
    scenes.land(duel, scenes.hit(OIL))
    duel.script("sortie end\ncorrect W4.hp=30 W4.oil-leak=0 --reason miscounted --yes")
    duel.script("repair W4 all\ncorrect W4.hp=50 --reason 'a poor repair' --yes")
    (plan,) = report_of(duel).plans
    assert plan.gauges[0].value == 30
    assert "oil" not in story_of(duel) + str(plan.flaws)


def test_a_fate_that_a_correction_gives_is_the_sorties(duel):
    duel.script("sortie end\nadvance 3")
    duel.run("correct K9942.flight=downed K9942.status=lost bell.status=killed --reason x --yes")
    casualties = dict(report_of(duel).entries)["Our casualties"]
    assert casualties == "One Spitfire lost; one aircrew killed"
    check_the_views_agree("campaign.db", 1)


@pytest.mark.parametrize(
    ("said", "bombed"), [("", []), ("H1.bombs=hit", ["H1"]), ("H2.bombs=wide", ["H2"])]
)
def test_a_bomber_that_is_ruled_down_has_not_bombed_unless_the_ruling_says(squadron, said, bombed):
    squadron.script(f"{RAID} sortie end")
    squadron.run(f"correct {said} H1.flight=downed H2.flight=downed --reason 'gun camera' --yes")
    (raid,) = squadron.json("debrief")["raids"]
    assert (raid["bombed"], raid["got_through"]) == (bombed, bool(bombed))
    assert ("and then came down" in squadron.run("debrief")) == bool(bombed)
    check_the_views_agree("campaign.db", 1)
    assert squadron.json("verify")["ok"]


@pytest.mark.parametrize("victim", ["ju-88a", "W4"])
def test_a_paper_victim_stands_or_falls_with_its_claim(squadron, victim):
    squadron.run(f"sortie record Dover --fly bell:K9942 --fly keller:W4 --claim bell={victim}")
    (claim,) = squadron.json("debrief")["claims"]
    for verdict, down in ("deny", False), ("confirm", True):
        squadron.run(f"claim {verdict} {claim['id']}")
        assert ("brought down" in Page(squadron.run("report sortie -o -")).text) == down
        assert (squadron.json(f"aircraft show {claim['victim']}")["status"] == "lost") == down
        check_the_views_agree("campaign.db", 1)


def test_an_aircraft_that_the_paper_gives_as_lost_stays_lost_when_its_claim_is_denied(squadron):
    squadron.run("sortie record Dover --fly bell:K9942 --fly keller:W4 --lost W4 --claim bell=W4")
    squadron.run("claim deny W4")
    assert squadron.json("aircraft show W4")["status"] == "lost"


@pytest.mark.parametrize(
    "sharing",
    [
        "claim confirm {id} --pilot bell --pilot cole",
        "correct {victim}.victors=bell,cole --reason x --yes",
    ],
)
def test_a_half_share_goes_to_the_pilot_who_is_then_named(squadron, sharing):
    squadron.script("pilot add Cole --side RAF\naircraft add K2 --type spitfire-1 --side RAF")
    squadron.run("sortie record Dover --fly bell:K9942 --fly cole:K2 --claim 'bell=1/2 Ju 88'")
    squadron.run(sharing.format(**squadron.json("debrief")["claims"][0]))
    assert [squadron.json(f"pilot show {who}")["victories"] for who in ("bell", "cole")] == [
        0.5
    ] * 2


@pytest.mark.parametrize("outcome", ["killed", "missing"])
def test_a_log_adds_no_harm_to_the_roster_that_it_led_to(shell, outcome):
    files = {
        "pilot": "Name,Side,Wounds,Status\nAnn Bell,RAF,3,\nIan Moss,RAF,,KIA",
        "aircraft": "Serial,Side,Type,HP left\nK1,RAF,Spitfire I,50\nK2,RAF,Spitfire I,",
        "sortie": "Date,Pilot,Aircraft,Wounds,Damage,Outcome\n"
        f"1940-07-01,Bell,K1,3,10 hp,\n1940-07-01,Moss,K2,,,{outcome}",
    }
    shell.run("init Summer --date 1940-07-10")
    for kind, rows in files.items():
        Path("rows.csv").write_text(rows)
        shell.run(f"{kind} import rows.csv")
    assert (shell.json("pilot show bell")["hp"], shell.json("aircraft show K1")["hp"]) == (7, 50)
    for who, word in ("bell", "wounded"), ("moss", "killed"):
        milestones = shell.json(f"pilot logbook {who}")["milestones"]
        assert sum(each["text"].startswith(word) for each in milestones) == 1
    assert dict(report_of(shell).entries)["Our casualties"].endswith(f"one aircrew {outcome}")
    assert shell.json("verify")["ok"]


ROOT = Path(tracker.__file__).parent
SHOWING = ("views", "reports", "web/pages", "store/read_tables", "squadron/pilots/logbook.py")
# These tell what happened event by event. Anything that they sum up comes from the record.
NARRATIVE = ("narrators", "appendix.py", "diary.py", "posting")
OUTCOMES = ("RaidJudged", "BombsDropped", "MissionJudged", "TargetDamaged", "raids_in", "on_target")


def outcomes_imported_by(file):
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("tracker"):
            for name in (each.name for each in node.names):
                thing = getattr(importlib.import_module(node.module), name, None)
                is_event = isinstance(thing, type) and issubclass(thing, Event)
                harm = is_event and thing.category in ("hit", "damage", "fate", "claim")
                if harm or name in OUTCOMES:
                    yield name


def test_only_the_narrative_can_read_an_outcome_from_events():
    files = [
        file for part in SHOWING for file in ROOT.glob(f"{part}{'' if '.' in part else '/**/*.py'}")
    ]
    readers = {file for file in files if any(outcomes_imported_by(file))}
    assert readers
    assert [file.name for file in readers if not set(file.parts) & set(NARRATIVE)] == []
