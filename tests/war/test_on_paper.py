"""Missions that are answered by a sortie from paper."""

import pytest

from tests.war.front import book
from tracker.core.errors import Refused
from tracker.importers.paper.enemies import Enemies
from tracker.importers.paper.typed import typed_sortie
from tracker.squadron.model.raid import raids_in
from tracker.squadron.model.sortie import Briefing, numbered_sortie
from tracker.squadron.model.strength import strength_of
from tracker.war.judging import AnswerMission
from tracker.war.mission import Force, Mission


def answer(front, victim=None, verdict=None, **outcome):
    state, squadron = front.state, strength_of(front.state, "RAF")
    pilot, aircraft = f"#{squadron.pilots[0]}", f"#{squadron.aircraft[0]}"
    outcome |= {"fly": [f"{pilot}:{aircraft}"], "claim": [f"{pilot}={victim}"] if victim else []}
    front.do(typed_sortie(state, Enemies(state, book()), Briefing("Paper"), **outcome))
    front.do(AnswerMission(numbered_sortie(state, 1).id, verdict))
    return {name: damage.points for name, damage in front.war.damage.items()}


def test_a_unit_loses_those_that_were_brought_down_and_not_all_who_were_met(front):
    front.brief("win-fight")
    answer(front, "bf-109e", enemy=["4xbf-109e"])
    assert (front.war.score, front.war.units["JG 1"].strength) == (2, 9)


@pytest.mark.parametrize(
    ("raid", "score", "damage", "bombed"),
    [("got-through", -2, {"the radar": 2}, 2), ("beaten-off", 2, {}, 0)],
)
def test_the_raids_result_settles_an_interception(front, raid, score, damage, bombed):
    front.brief("stop-raid", enemy=[("KG 2", 3)], target="the radar")
    assert answer(front, "he-111h", enemy=["3xhe-111h"], raid=raid) == damage
    (judged,) = raids_in(front.state, numbered_sortie(front.state, 1).id)
    assert (front.war.score, len(judged.bombed), len(judged.downed)) == (score, bombed, 1)


@pytest.mark.parametrize("said", [{"raid": "raf=got through"}, {"verdict": "achieved"}])
def test_half_of_the_bombers_hit_where_the_paper_lists_none(front, said):
    front.brief("cover-raid", "Sicily", target="Comiso", allies=(Force("Strike Flight", 4),))
    assert (answer(front, **said), front.war.score) == ({"Comiso": 2}, 2)
    why = "It was so ruled." if "verdict" in said else "The bombers got through to Comiso."
    assert front.state.get(Mission, 1).why == why


@pytest.mark.parametrize(
    ("raid", "complaint"),
    [
        (None, "does not say what became of the raid"),
        ("got-through", "Say whose raid it was, or whom it flew with: RAF"),
        ("Navy=beaten-off", "Say whose raid"),
        ("won", "write got-through or beaten-off"),
    ],
)
def test_a_raid_that_is_unclear_is_refused(front, raid, complaint):
    front.brief("stop-raid", enemy=[("KG 2", 3)], target="the radar")
    with pytest.raises(Refused, match=complaint):
        answer(front, raid=raid)
