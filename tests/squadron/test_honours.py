"""Proposals by thresholds, and the GM's word on them."""

import re
from pathlib import Path

import pytest

from tests.squadron.station import Station
from tracker.core.errors import NothingToDo, Refused
from tracker.squadron.calendar.house_rules import House, figures_of, shown
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.pilots.health import SetPilotStatus
from tracker.squadron.pilots.honours import GrantHonour, WithholdHonour, proposals
from tracker.squadron.pilots.skills import ImproveSkill
from tracker.squadron.pilots.thresholds import SetThreshold, Threshold
from tracker.squadron.sorties.flying import EndSortie


def proposed(station, name="bell"):
    return proposals(station.state, [station.state.get(Pilot, station[name])])


def titles(station, name="bell"):
    return [each.title for each in proposed(station, name)]


def with_victories(station, victories):
    station.state.get(Pilot, station["bell"]).record.victories = victories
    return station


def after_sorties(station, count):
    for _ in range(count):
        station.take_off().when(EndSortie())
    return station


@pytest.mark.parametrize(
    ("victories", "due"), [("29/6", []), ("5", ["Ace"]), ("6", ["Ace", "DFC"])]
)
def test_a_threshold_is_reached_by_the_exact_score(station, victories, due):
    assert titles(with_victories(station, victories)) == due


def test_nothing_is_granted_until_the_gm_says_so_and_then_only_once(station):
    assert with_victories(station, "5").pilot("bell")["honours"] == []
    grant = proposed(station)[0].command
    assert (station.when(grant).pilot("bell")["honours"], titles(station)) == (["Ace"], [])
    with pytest.raises(NothingToDo):
        station.when(grant)


def test_what_is_withheld_or_taken_back_is_not_proposed_again(station):
    with_victories(station, "6").when(GrantHonour(station["bell"], "ace", "Ace"))
    for title in ("ace", "dfc"):
        station.when(WithholdHonour(station["bell"], title))
    assert (station.pilot("bell")["honours"], titles(station)) == ([], [])


def test_promotion_climbs_the_sides_own_ladder_one_rung_at_a_time(station):
    after_sorties(station.house(improve_every=0), 15)
    assert (titles(station), titles(station, "keller")) == (["Flying Officer"], ["Oberleutnant"])
    station.when(proposed(station)[0].command)
    assert station.pilot("bell")["rank"] == "Flying Officer"
    assert titles(station) == ["Flight Lieutenant"]


def test_a_rank_that_is_not_on_the_ladder_is_left_alone():
    assert titles(after_sorties(Station().bell(rank="Air Marshal").keller(), 6)) == []


def test_the_dead_are_decorated_but_not_promoted(station):
    with_victories(after_sorties(station, 8), "2").when(SetPilotStatus(station["bell"], "killed"))
    assert titles(station) == ["Mention in Despatches"]


def test_eight_sorties_earn_the_weakest_fighting_skill_and_the_count_begins_again():
    station = after_sorties(Station().bell(rank="Sergeant").keller(), 7)
    assert titles(station) == []
    assert titles(after_sorties(station, 1)) == ["Tactics 13"]
    station.when(proposed(station)[0].command)
    assert (station.pilot("bell")["tactics"], titles(station)) == (13, [])


def test_no_skill_passes_the_sheets_limit(station):
    station.when(ImproveSkill(station["bell"], "gunner", 20))
    with pytest.raises(Refused, match="at most 40"):
        station.when(ImproveSkill(station["bell"], "gunner", 8))


def test_the_gm_can_change_and_remove_thresholds(station):
    station.when(SetThreshold(Threshold("ace", "Ace", victories=3)))
    station.when(SetThreshold(Threshold("award", "dfc", "raf"), remove=True))
    assert titles(with_victories(station, "3")) == ["Ace"]
    assert titles(with_victories(station, "7")) == ["Ace"]


def test_the_manual_gives_every_house_rule_with_its_default():
    manual = (Path(__file__).parents[2] / "docs" / "squadron.md").read_text(encoding="utf-8")
    for name, value in figures_of(House()).items():
        figure = rf"\b{shown(value)}\b[^.(|]*\(`{name}`\)"
        assert re.search(figure, manual) or f"`{name}`, {shown(value)} by default" in manual


def test_one_honour_goes_to_several_pilots_or_to_all_who_serve(shell):
    shell.run("init Club")
    for name, side in ("Ash", "RAF"), ("Birch", "RAF"), ("Cedar", "RAF"), ("Eiche", "Luftwaffe"):
        shell.run(f"pilot add {name} --side {side}")
    shell.script("honours grant ash cedar Star\npilot status cedar killed")
    shell.script("honours grant --side RAF Star\nhonours grant --side RAF Clasp")
    assert {each["name"]: each["honours"] for each in shell.json("pilot list")} == {
        "Ash": ["Star", "Clasp"], "Birch": ["Star", "Clasp"], "Cedar": ["Star"], "Eiche": [],
    }  # fmt: skip
