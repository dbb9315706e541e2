"""Sentences that could be true to the log and still mislead or jar."""

import re

import pytest

from tests.reports.reading import Page, report_of, sentence_with, sentences_of, story_of
from tests.reports.scenes import HOLD, hit, land
from tracker.games.dogfight.rules.damage.component_table import COMPONENTS
from tracker.games.dogfight.story.phrases import fired_from
from tracker.reports.prose import Sentence, knit

FUEL, OIL = 2, 6
RETURN_FIRE = (
    "round --dice bell.tactics=12 --dice dorn.tactics=12 --dice bell.piloting=11"
    " --dice dorn.piloting=12"
)


@pytest.fixture
def raid(squadron):
    squadron.script(
        """
        pilot add Dorn --side Luftwaffe
        aircraft add H1 --type he-111h --side Luftwaffe
        sortie start Raid --fly bell:K9942 --fly dorn:H1
        """
    )
    return squadron


def test_no_two_kinds_of_harm_share_a_verb():
    verbs = [wording.split()[0] for row in COMPONENTS.values() for wording in row.told_as]
    assert len(verbs) == len(set(verbs))


def test_the_enemys_leaks_are_one_trail(airborne):
    for component in 4, FUEL, FUEL, OIL:
        airborne.run(HOLD)
        land(airborne, hit(component))
    assert sentence_with(airborne, "trail", "RAF").text.endswith("a trail of fuel and oil.")
    flaws = report_of(airborne, 1, "RAF").plans[0].flaws
    assert [flaw.words for flaw in flaws] == ["trailing fuel", "trailing oil"]


def test_a_repeated_defect_is_counted(airborne, tmp_path):
    for _ in range(2):
        airborne.run(HOLD)
        land(airborne, hit(component=1))
    assert "from Bell's fire, twice." in airborne.run("report sortie --gm --format md -o -")
    airborne.run("report campaign --gm -o book")
    pages = " ".join(Page(page.read_text()).text for page in tmp_path.glob("book/aircraft-*"))
    assert re.findall("W4 has damaged controls.*?\\.", pages) == ["W4 has damaged controls, twice."]


def test_several_ranges_are_told_by_the_nearest():
    assert fired_from([200, 200]) == " from 200 yards"
    assert fired_from([300, 250]) == " at ranges down to 250 yards"
    assert fired_from([0, 50]) == " at ranges down to point-blank"


def test_a_crew_with_one_fate_shares_a_sentence():
    texts = "Dorn jumped.", "Dorn was hurt.", "Falk jumped.", "Falk was hurt."
    names, sentences = ["Dorn", "Falk"], [Sentence(text) for text in texts]
    (joined,) = knit(knit(sentences, names), names)
    assert joined.text == "Dorn and Falk jumped and were hurt."


def test_the_default_briefing_does_not_repeat_itself(airborne):
    assert "a patrol along the line, at 15,000 feet" in story_of(airborne)


def test_a_lone_survivor_came_home(airborne):
    airborne.script(
        """
        pilot add Cole --side RAF
        aircraft add K2 --type spitfire-1 --side RAF
        sortie join --fly cole:K2
        correct K2.status=lost K2.flight=downed --reason flak --yes
        sortie end --minutes 30
        """
    )
    assert "Only Bell came home, landing at 12:30." in story_of(airborne)


def test_bombers_that_alone_see_us_slip_away(raid):
    raid.script("spot --dice bell.spot=17 --dice dorn.spot=5\nsortie end")
    assert report_of(raid).headline.endswith("Seen by the enemy, but not attacked")
    assert report_of(raid, 1, "Luftwaffe").headline.endswith("Sighted, but not engaged")
    assert "The bombers slipped away" in story_of(raid)


def test_a_gunner_who_fires_first_does_not_fire_back(raid):
    raid.run("engage bell dorn --range 100")
    for _ in range(2):
        raid.run(
            f"{RETURN_FIRE} --dice dorn.attack=3 --mod dorn.attack=+3:close"
            " --dice dorn.location=10 --dice dorn.damage=7 --dice dorn.component=1"
        )
    story = story_of(raid)
    assert story.count("gunner") == 2
    assert not re.search("Firing back|answered", story)


def test_return_fire_is_told_before_the_bomber_goes(raid):
    raid.script(f"engage bell dorn --range 100\n{RETURN_FIRE} --dice dorn.attack=17")
    raid.run("leave dorn --reason cloud")
    *_, fire, gone = (sentence.text for sentence in sentences_of(report_of(raid)))
    assert re.search("Return fire|gunners", fire) and gone.startswith("Dorn")


def test_a_probable_makes_the_headline(airborne):
    airborne.run(HOLD)
    land(airborne, hit(component=4))
    airborne.script("correct W4.hp=5 --reason flak --yes\nsortie end")
    assert report_of(airborne).headline == "One Bf 109 claimed as probable, without loss"


def test_a_citation_is_given_once(squadron, tmp_path):
    squadron.script("honours grant bell DFC --citation gallantry\nreport campaign -o book")
    pages = " ".join(Page(page.read_text()).text for page in tmp_path.glob("book/pilot-*"))
    assert pages.count("gallantry") == 1


def test_a_climb_to_attack_says_attack_once(shell):
    shell.script(
        """
        init Raid --date 1939-12-18 --seed scenes
        pilot add Keller --side Luftwaffe
        pilot add Bell --side RAF
        aircraft add F1 --system fire-and-dice --type bf-109f --side Luftwaffe
        aircraft add B1 --system fire-and-dice --type wellington-1a --side RAF
        sortie start Raid --system fire-and-dice --fly keller:F1 --fly bell:B1
        fire-and-dice altitude bell high
        fire-and-dice engage keller bell
        """
    )
    assert re.search(r"Keller climbed to high altitude(\.| and )", story_of(shell)), story_of(shell)
