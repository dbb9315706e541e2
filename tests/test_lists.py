"""Nothing registers itself, so whatever is defined must be in a module that is listed."""

import importlib
import inspect
import os
import pkgutil
import subprocess
import sys
from functools import cache

import click
import pytest

import tracker
from tracker.cli import commands
from tracker.cli.decorators import Epilogue
from tracker.cli.lazy_group import MODULES, help_sections
from tracker.cli.main import tracker as root
from tracker.core.command import COMMANDS, Command
from tracker.core.event import EVENTS, Event
from tracker.core.registry import Lazy, Registry
from tracker.core.rulebook import RULES, SWITCHES, Rule, Switch
from tracker.core.state import SUBJECTS, Subject
from tracker.squadron.corrections.fields import FIELDS, CorrectableField
from tracker.squadron.game import GAMES, Game


@cache
def defined():
    """Every value at the top of a module of ours, and those that its tuples hold."""
    names = (each.name for each in pkgutil.walk_packages(tracker.__path__, "tracker."))
    values = [value for name in names for value in vars(importlib.import_module(name)).values()]
    return values + [each for value in values if type(value) is tuple for each in value]


def classes(base):
    return {each for each in defined() if inspect.isclass(each) and base in each.__mro__[1:]}


def instances(kind):
    return [each for each in defined() if isinstance(each, kind)]


def with_subcommands(command):
    yield command
    for each in getattr(command, "commands", {}).values():
        yield from with_subcommands(each)


def test_every_command_is_in_a_contents():
    assert {each for each in classes(Command) if "verb" in vars(each)} == set(COMMANDS.values())


def test_every_event_is_in_a_contents():
    logged = {each for each in classes(Event) if not vars(each).get("abstract")}
    assert logged == set(EVENTS.values())


def test_every_subject_is_in_a_contents():
    assert {each for each in classes(Subject) if "kind" in vars(each)} == set(SUBJECTS.values())


@pytest.mark.parametrize(
    ("kind", "registry"), [(Rule, RULES), (Switch, SWITCHES), (CorrectableField, FIELDS)]
)
def test_every_rule_switch_and_field_is_in_a_contents(kind, registry):
    assert instances(kind)
    assert set(instances(kind)) - set(registry.values()) == set()


def test_every_kind_of_field_is_used():
    used = {kind for field in FIELDS.values() for kind in type(field).__mro__}
    assert classes(CorrectableField) - used == set()


def test_every_game_is_installed_and_has_the_parts_that_it_names():
    assert classes(Game) == {type(game) for game in GAMES.values()}
    parts = [part for game in classes(Game) for part in vars(game).values() if type(part) is Lazy]
    assert parts
    assert all(part.load() for part in parts)


def test_two_things_of_one_name_are_an_error():
    with pytest.raises(TypeError, match="Two rules are called aim"):
        len(Registry("rules", lambda: [("aim", 1), ("aim", 2)]))


def test_every_command_line_is_listed():
    assert set(instances(click.Command)) - set(with_subcommands(root)) == set()
    assert sorted(name for names in help_sections().values() for name in names) == sorted(
        root.commands
    )


@pytest.mark.parametrize("name", MODULES)
def test_a_parser_is_listed_with_its_modules(name):
    defined()
    parsers = (each for each in with_subcommands(root.commands[name]) if each.callback)
    homes = {each.callback.__module__ for each in parsers}
    shared = {home.rpartition(".")[2] for home in homes if home.startswith(commands.__name__)}
    assert shared == set(MODULES[name].split())


def test_every_epilogue_is_listed_under_a_verb():
    assert {each.load() for each in commands.EPILOGUES.values()} == set(instances(Epilogue))
    assert set(commands.EPILOGUES) <= set(COMMANDS)


def test_the_help_imports_no_command_rule_or_page():
    code = (
        "import sys; from tracker.cli.main import tracker;"
        "tracker(['--help'], standalone_mode=False); print(*sys.modules)"
    )
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    words = subprocess.check_output(
        [sys.executable, "-c", code], env=environment, text=True
    ).split()
    assert "debrief" in words
    heavy = (
        "tracker.cli.commands.",
        "tracker.web",
        "tracker.games",
        "tracker.squadron",
        "tracker.store",
        "sqlmodel",
        "flask",
        "rich",
    )
    assert [word for word in words if word.startswith(heavy) or ".rules" in word] == []
