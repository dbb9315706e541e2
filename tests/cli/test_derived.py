"""A command's line and its defaults come from its class."""

import datetime
from typing import Annotated

import click
import pytest

from tracker import api
from tracker.api import commands as c
from tracker.cli.commands import EVENING
from tracker.cli.derived import derived_command
from tracker.cli.lines import command_line
from tracker.cli.main import tracker
from tracker.cli.parameters import read_fields, typed_arguments
from tracker.core.arguments import arguments_of
from tracker.core.ask import Ask, Grounds, Override
from tracker.core.command import COMMANDS, Command
from tracker.core.command_names import line_of, order_name, title_of
from tracker.core.event import id_fields
from tracker.core.limits import TimeOfDay
from tracker.core.state import State

FAR_OUT = "sortie start Sweep --fly bell:K9942 --distance 400"


class HoldParade(Command, frozen=True):
    """Hold a parade, whatever the weather."""

    verb = "parade"

    day: datetime.date
    time: TimeOfDay = "09:00"
    ranks: Annotated[int, Ask("How many abreast.")] = 3
    reason: Annotated[Override, Ask(folded=True)] = None


class CallTheRoll(Command, frozen=True):
    """Call the roll."""

    verb = "roll-call"
    purposes = c.FreeRoll.purposes

    reason: Grounds


def is_derived(shape):
    found = tracker
    for word in line_of(shape):
        found = found.commands[word]
    return found is derived_command(shape) if line_of(shape) else False


def test_a_fields_type_says_how_it_is_read():
    line = derived_command(HoldParade).make_context("parade", ["13 August 1940", "--time", "7:30"])
    parade = HoldParade(**read_fields(State(), HoldParade, line.params))
    assert parade == HoldParade(datetime.date(1940, 8, 13), "07:30", 3)


def test_the_help_is_the_docstring_and_names_each_default():
    parser = derived_command(HoldParade)
    text = parser.get_help(click.Context(parser))
    assert "Hold a parade, whatever the weather." in text
    assert "How many abreast. Default: 3." in text


def test_a_command_that_rolls_can_require_the_reason_that_it_shares_with_a_re_roll(squadron):
    parser = derived_command(CallTheRoll)
    with click.Context(tracker) as root, pytest.raises(click.UsageError, match="--reason"):
        root.params = {"campaign": "campaign.db"}
        parser.invoke(parser.make_context("roll-call", [], parent=root))


def test_a_title_is_the_opening_of_the_docstring_even_beside_a_field_of_that_name():
    assert title_of(HoldParade) == "Hold a parade"
    assert title_of(c.GrantHonour) == "Grant an honour"
    assert order_name("no such verb") == "no such verb"


def test_a_fields_ask_adds_to_that_of_its_type():
    ask = arguments_of(HoldParade)[-1].ask
    assert (ask.label, ask.folded) == ("Reason, to override a rule", True)


def test_a_pilot_is_still_known_for_one_under_an_ask():
    assert id_fields(c.Fire) == ["pilot", "target"]


def test_a_derived_line_can_give_all_that_its_command_requires():
    derived = list(filter(is_derived, COMMANDS.values()))
    assert len(derived) > 60
    for shape in derived:
        typed = {each.name for each in typed_arguments(shape)}
        required = (each for each in arguments_of(shape) if each.required and not each.struct)
        lacking = [each for each in required if each.name not in typed]
        assert all(each.spelling and each.spelling.usual for each in lacking), shape.verb
        assert shape.__doc__, shape.verb


def test_the_help_leads_with_an_evening_and_the_rest_is_one_step_away(shell):
    brief, whole = shell.run("--help"), shell.run("--help-all")
    assert "tracker --help-all" in brief
    assert [name for name in tracker.commands if f"\n  {name} " in brief] == [
        name for name in tracker.commands if name in EVENING
    ]
    assert set(EVENING) <= set(tracker.commands)
    assert len(EVENING) <= 13
    assert [name for name in tracker.commands if f"\n  {name} " not in whole] == []


def test_a_far_sortie_lasts_as_long_from_the_line_as_from_a_program(squadron):
    """400 miles at 240 mph, there and back, is 200 minutes, and the fight is 30 more."""
    squadron.run(FAR_OUT)
    typed = squadron.json("sortie end")["events"][0]["data"]["args"]
    assert typed == {"minutes": 230, "rearm": True, "turned_back": []}
    squadron.run(FAR_OUT)
    with squadron.campaign() as campaign:
        assert command_line(campaign.state(), c.EndSortie(230)) == "tracker sortie end"
        assert command_line(campaign.state(), c.EndSortie(60)) == "tracker sortie end --minutes 60"
        campaign.execute(c.EndSortie())
    assert squadron.json("pilot show bell")["minutes"] == 460


@pytest.mark.parametrize(("who", "per"), [("bell", 12), ("gm", 10)])
def test_a_shot_goes_by_the_shooters_own_perception(squadron, who, per):
    typed = squadron.json(f"shoot --skill 12 --range 11 --for {who}")["events"][0]["data"]["args"]
    with squadron.campaign() as campaign:
        shot = c.Shoot(api.Shot(12, 11), typed["who"]).resolved(campaign.state()).shot
    assert typed["shot"]["per"] == shot.per == per
