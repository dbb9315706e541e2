"""Character points, and experience that does not lapse."""

import pytest

from tests.squadron.station import Station
from tests.squadron.test_honours import after_sorties, proposed, titles
from tracker.core.errors import Refused
from tracker.service.permissions import Forbidden, check_allowed
from tracker.service.viewer import player_viewer
from tracker.squadron.pilots.skills import AwardPoints, ExportPoints, ImproveSkill


def played(sorties):
    return after_sorties(Station().bell(player="Alice", rank="Sergeant").keller(), sorties)


def points(station, name="bell"):
    found = station.pilot(name)["points"]
    return found["earned"], found["spent"]


def test_a_players_pilot_earns_a_point_a_sortie_in_place_of_experience():
    station = played(8)
    assert (points(station), points(station, "keller")) == ((8, 0), (0, 0))
    assert "Tactics 13" not in titles(station)


def test_a_level_costs_four_points_and_a_gift_costs_none():
    station = played(3)
    buy = ImproveSkill(station["bell"], "tactics", spend=True)
    with pytest.raises(Refused, match=r"costs 4 character points, and .* has 3"):
        station.when(buy)
    station.when(AwardPoints(station["bell"], 2))
    station.when(ImproveSkill(station["bell"], "tactics"))
    station.when(buy)
    assert (points(station), station.pilot("bell")["tactics"]) == ((5, 4), 14)


def test_a_player_buys_her_own_levels_and_gives_herself_nothing():
    station = played(4)
    alice, bell = player_viewer(station.state, "Alice"), station["bell"]
    check_allowed(station.state, alice, ImproveSkill(bell, "gunner", spend=True))
    for command in (
        ImproveSkill(bell, "gunner"),
        AwardPoints(bell, 1),
        ExportPoints(station["keller"]),
    ):
        with pytest.raises(Forbidden):
            check_allowed(station.state, alice, command)


def test_a_level_that_was_not_granted_in_time_is_still_due():
    station = after_sorties(Station().bell(rank="Sergeant").keller().house(improve_every=2), 5)
    for _ in range(2):
        station.when(proposed(station)[-1].command)
    assert titles(station) == []
    assert len(titles(after_sorties(station, 1))) == 1


def test_a_skill_that_an_earlier_release_gave_is_paid_for_once():
    station = played(6)
    station.state.revision = 2
    station.when(ImproveSkill(station["bell"], "tactics"))
    assert points(station) == (6, 4)
    station.when(ImproveSkill(station["bell"], "gunner"))
    assert points(station) == (6, 6)
