"""A settled mission follows the record of its sortie."""

from types import SimpleNamespace

import pytest

from tracker.audit.preview import preview
from tracker.squadron.calendar.advance import Advance
from tracker.squadron.corrections.correcting import Correct, parse_amendments
from tracker.squadron.model.sortie import numbered_sortie
from tracker.squadron.sorties.claims import JudgeClaim
from tracker.squadron.sorties.flying import EndSortie
from tracker.squadron.sorties.raids import JudgeRaid
from tracker.war.judging import DeclineMission, JudgeMission
from tracker.war.model import the_theatre
from tracker.war.situation import situation
from tracker.war.targets import damage_to, has_radar


def correct(front, id, *figures):
    texts = [f"#{id}.{figure}" for figure in figures]
    front.do(Correct(parse_amendments(front.state, texts), "a misread die"))


def test_a_ruling_on_the_raid_moves_the_score(front):
    home, (bomber,) = front.fly("stop-raid", enemy=[("KG 2", 1)], target="the radar", points=3)
    front.shoot_down(bomber, by=home[0])
    front.land()
    sortie, scores = numbered_sortie(front.state, 1).id, [front.war.score]
    for got_through in True, False:
        front.do(JudgeRaid(sortie, got_through, "on reflection"))
        scores.append(front.war.score)
    assert (scores, front.war.units["KG 2"].strength) == ([3, -3, 3], 5)


def test_an_overturned_victory_loses_the_fight_and_gives_the_unit_its_aircraft_back(front):
    home, foes = front.fly("win-fight")
    front.shoot_down(foes[0], by=home[0])
    front.land()
    unit = front.war.units["JG 1"]
    assert (front.war.score, unit.strength, unit.seen_down) == (2, 9, 1)
    correct(front, foes[0].aircraft, "flight=landed", "status=in-service")
    assert (front.war.score, unit.strength, unit.seen_down) == (-2, 10, 0)


def test_the_preview_of_a_correction_shows_what_it_does_to_the_war(front):
    home, foes = front.fly("win-fight")
    front.shoot_down(foes[0], by=home[0])
    front.land()
    figures = [f"#{foes[0].aircraft}.{each}" for each in ("flight=landed", "status=in-service")]
    correction = Correct(parse_amendments(front.state, figures), "a misread die")
    seen = preview(SimpleNamespace(state=lambda: front.state), correction)
    assert [each.words for each in seen.changes if each.owner == "campaign"] == [
        "Mission 1 verdict: achieved → failed",
        "The war score: 2 → −2",
        "JG 1 strength: 9 → 10",
        "JG 1 seen-down: 1 → 0",
    ]


def test_the_gms_verdict_outlasts_a_correction_that_decides_nothing(front):
    home, foes = front.fly("win-fight")
    front.shoot_down(home[1], by=foes[0])
    front.land()
    front.do(JudgeMission(1, "achieved", "the enemy ran"))
    correct(front, home[0].aircraft, "flight=downed")
    assert front.war.score == 2


def test_an_enemy_is_not_remembered_for_a_claim_that_is_denied(front):
    home, foes = front.fly()
    front.shoot_down(home[0], by=foes[0])
    front.land()
    assert len(situation(front.state, None).foes) == 1
    (claim,) = numbered_sortie(front.state, 1).claims
    front.do(JudgeClaim(claim, (foes[0].pilot,), "destroyed", "denied", "it was flak"))
    assert situation(front.state, None).foes == []


@pytest.mark.parametrize(("said", "score", "damage"), [((), 3, 0), (("bombs=hit",), -3, 2)])
def test_the_score_and_the_target_follow_bombers_that_are_ruled_down(front, said, score, damage):
    _, bombers = front.fly("stop-raid", enemy=[("KG 2", 2)], target="the radar", points=3)
    front.do(EndSortie(), *(f"#{each.pilot}.bombing=3" for each in bombers))
    radar = the_theatre(front.state).target("the radar")
    assert (front.war.score, damage_to(front.state, radar)) == (-3, 2)
    for each in bombers:
        correct(front, each.aircraft, *said, "flight=downed")
    assert (front.war.score, damage_to(front.state, radar)) == (score, damage)
    assert has_radar(front.state, "home", "Gozo") == (not damage)


def test_the_chart_follows_a_new_verdict_from_its_mission_on(front):
    for _ in range(3):
        front.brief(points=2)
        front.do(DeclineMission())
        front.do(Advance(1))
    front.do(JudgeMission(2, "achieved", "the raid never came"))
    scores = [moment.score for moment in situation(front.state, None).history]
    assert scores == [0, -3, -3 + 2, -3 + 2 - 3, -3 + 2 - 3]


@pytest.mark.parametrize(("revision", "score"), [(3, 0), (2, -2)])
def test_the_gms_own_verdict_outlasts_a_correction_from_revision_3(front, revision, score):
    home, foes = front.fly("win-fight")
    front.shoot_down(foes[0], by=home[0])
    front.land()
    front.do(JudgeMission(1, "drawn", "agreed"))
    front.state.revision = revision
    correct(front, foes[0].aircraft, "flight=landed", "status=in-service")
    assert (front.war.score, front.war.units["JG 1"].strength) == (score, 10)
