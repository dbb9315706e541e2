"""A view refuses or withholds by itself, whichever front end asks for it."""

import re
from pathlib import Path

import pytest

from tracker.audit.what_if import WhatIf
from tracker.campaign import Campaign
from tracker.core.state import State
from tracker.service.permissions import Forbidden
from tracker.service.viewer import THE_GM, Viewer
from tracker.squadron.lookup import find_aircraft, find_pilot
from tracker.views.aircraft import aircraft_layout
from tracker.views.markup import Markdown
from tracker.views.pilots import pilot_layout
from tracker.views.posts import as_post
from tracker.views.value import json_of
from tracker.views.what_if import what_if_layout

RAF = Viewer("Alice", "RAF")
RECIPE_IMPORTS = """
from fractions import Fraction
from tracker.core.phrasing import tally
from tracker.core.state import State
from tracker.service.viewer import Viewer
from tracker.squadron.model.pilot import Pilot
from tracker.views.blocks import Layout, Link, Table, number, section
from tracker.views.value import View
"""


@pytest.mark.parametrize(
    ("layout", "find", "own", "enemy"),
    [(pilot_layout, find_pilot, "Bell", "Keller"), (aircraft_layout, find_aircraft, "K9942", "W4")],
)
def test_the_enemys_sheet_is_not_laid_out_for_a_player(squadron, layout, find, own, enemy):
    with Campaign.open("campaign.db") as campaign:
        state = campaign.state()
        assert own in as_post(layout(state, RAF, find(state, own)), Markdown())
        with pytest.raises(Forbidden):
            list(layout(state, RAF, find(state, enemy)))


@pytest.mark.parametrize(("notices", "is_the_same"), [([], True), (["It is cut short."], False)])
def test_a_what_if_that_is_cut_short_does_not_claim_that_all_is_the_same(notices, is_the_same):
    supposed = WhatIf(22, "fire", [], [], None, notices)
    post = as_post(what_if_layout(supposed, State(), full=True), Markdown())
    assert ("all would be the same" in post) == is_the_same


def test_the_recipe_for_a_view_works(squadron):
    guide = (Path(__file__).parents[2] / "CONTRIBUTING.md").read_text(encoding="utf-8")
    recipe = {}
    exec(RECIPE_IMPORTS + re.search(r"### A view.*?```python\n(.*?)```", guide, re.S)[1], recipe)
    squadron.run("correct bell.victories=5 keller.victories=7 --reason earlier --yes")
    with Campaign.open("campaign.db") as campaign:
        own, every = (recipe["aces"](campaign.state(), viewer) for viewer in (RAF, THE_GM))
    assert json_of(own) == [{"name": "Ann Bell", "victories": "5"}]
    assert "| Max Keller | 7 |" in as_post(recipe["aces_layout"](every), Markdown())
