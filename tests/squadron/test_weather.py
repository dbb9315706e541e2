"""Every way of briefing a sortie gets the weather's penalty from one table."""

import pytest

from tracker import api
from tracker.api import commands
from tracker.squadron.lookup import find_aircraft, find_pilot
from tracker.squadron.model.sortie import current_sortie


@pytest.mark.parametrize(("weather", "penalty"), [("clear", 0), ("Fog", -6), ("cloudy, rain", -3)])
def test_the_worst_word_of_the_weather_gives_the_penalty(weather, penalty):
    briefing = api.with_weather(api.Briefing("Patrol", over="sea"), weather)
    assert briefing == api.Briefing("Patrol", over="sea", weather=weather, visibility=penalty)


def test_the_gms_own_penalty_stands_even_when_it_is_none_at_all():
    assert api.with_weather(api.Briefing("Patrol"), "fog", visibility=0).visibility == 0


@pytest.mark.parametrize(("given", "penalty"), [(None, -6), (0, 0), (-2, -2)])
def test_a_sortie_from_python_is_flown_in_its_weather(squadron, given, penalty):
    briefing = api.Briefing("Patrol", weather="fog", visibility=given)
    with api.Campaign.open("campaign.db") as campaign:
        state = campaign.state()
        bell, spitfire = find_pilot(state, "bell"), find_aircraft(state, "K9942")
        campaign.execute(commands.StartSortie(briefing, (api.Assignment(spitfire.id, (bell.id,)),)))
        assert current_sortie(campaign.state()).briefing.visibility == penalty
