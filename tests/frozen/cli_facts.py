"""What a script relies on: the commands and what they take, their JSON, and the web's routes."""

import re
from functools import cache

import click

from tests.frozen.snapshot import ANYTHING, named_in_the_manual, ranged, read, requires
from tracker.cli.main import tracker
from tracker.core.command import COMMANDS
from tracker.core.commands.beginning import PRESETS
from tracker.core.rulebook import SWITCHES
from tracker.gamelib.shooting.modifiers import ENTRIES
from tracker.importers.catalogue import load_catalogue
from tracker.squadron.game import GAMES
from tracker.web.app import create_app

_LINE_KEYS = {"seq", "prev", "type", "data"}


def every_command(group=tracker, path="tracker"):
    yield path, group
    for name, command in getattr(group, "commands", {}).items():
        yield from every_command(command, f"{path} {name}")


def cli_facts():
    facts = {fact for path, command in every_command() for fact in _command(path, command)}
    for verb, command in COMMANDS.items():
        facts.update(f"--dice in `{verb}`: {purpose.key}" for purpose in command.purposes)
    for name, switch in SWITCHES.items():
        facts.update(f"switch {name}: choice {choice}" for choice in switch.choices)
    for name, switches in PRESETS.items():
        facts.update(f"preset {name}: {key}={value}" for key, value in switches.items())
    for name, system in GAMES.items():
        facts.update(f"--set in {name}: {figure}" for figure in system.figures)
    for section, entries in load_catalogue().items():
        facts.update(f"catalogue {section}: {key}" for key in entries)
    return facts | {f"shoot --with: {name}" for name in ENTRIES}


def _command(path, command):
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    names = {
        param: [f"#{arguments.index(param) + 1}"] if param in arguments else param.opts
        for param in command.params
    }
    yield f"{path}: {requires(max(names[each], key=len) for each in names if each.required)}"
    for param in command.params:
        for name in names[param]:
            yield from (f"{path} {name}: {claim}" for claim in _parameter(param))


def _parameter(param):
    info = param.to_info_dict()
    many = " repeated" if param.multiple or param.nargs == -1 else ""
    if info.get("is_flag"):
        yield f"flag {info['flag_value']}{many}"
        yield from (f"opposite {name}" for name in param.secondary_opts)
    elif isinstance(param.type, click.Choice):
        yield from (f"choice {choice}{many}" for choice in param.type.choices)
    elif isinstance(param.type, click.types.IntParamType):
        yield ranged(f"int{many and 's'}", info["type"].get("min"), info["type"].get("max"))
    else:
        yield f"{param.type.name}{many}"
    if not param.required and info["default"] is not None and info["default"] is not False:
        yield f"default {info['default']!r}"
    if param.envvar:
        yield f"from ${param.envvar}"


def json_facts(printed):
    """The outer keys that were printed, and those that the manual names, with their types.

    Events' own keys are facts of the log.
    """
    facts = {fact for command, value in printed for fact in _keys(f"{command} ", value)}
    typed = {fact.split(": ")[0] for fact in facts if not fact.endswith(ANYTHING)}
    return facts - {f"{subject}: {ANYTHING}" for subject in typed}


@cache
def _frozen_keys():
    """A key stays promised when the manual stops naming it."""
    return {fact.split(": ")[0] for fact in read("json")}


def _keys(path, value):
    if isinstance(value, dict) and value.keys() >= _LINE_KEYS:
        yield f"{path}: event"
        return
    yield f"{path.rstrip()}: {ANYTHING if value is None else type(value).__name__}"
    if isinstance(value, list):
        for each in value:
            yield from _keys(f"{path}[]", each)
    elif isinstance(value, dict):
        for key, each in value.items():
            is_outer = "." not in path.replace(".result", "")
            if is_outer or key in named_in_the_manual() or f"{path}.{key}" in _frozen_keys():
                yield from _keys(f"{path}.{key}", each)


def route_facts(app=None):
    return {
        f"{address}: GET"
        for rule in (app or create_app(None)).url_map.iter_rules()
        for address in _addresses(rule.rule)
        if "GET" in rule.methods
    }


def _addresses(rule):
    """Each choice of an `any` is an address of its own, and a variable's name is part of none."""
    if choice := re.search(r"<any\((.*?)\):\w+>", rule):
        for word in re.findall(r"[\w.-]+", choice[1]):
            yield from _addresses(rule.replace(choice[0], word))
    else:
        yield re.sub(r"<(?:(\w+)[^:>]*:)?\w+>", lambda found: f"<{found[1] or 'text'}>", rule)
