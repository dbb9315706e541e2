"""Command lines played on the rules alone, with no database, so that each test is quick."""

import inspect
import shlex

import click
import pytest

from tracker.cli.main import tracker
from tracker.cli.remedies import in_terminal_words
from tracker.core.command import Command
from tracker.core.commands.beginning import BeginCampaign
from tracker.core.dice.roll import DiceRolled
from tracker.core.errors import Refused
from tracker.core.log.line import FORMAT
from tracker.core.sandbox import Sandbox
from tracker.squadron.lookup import find_aircraft, find_pilot
from tracker.squadron.typed_dice import parse_dice, parse_modifier
from tracker.views.sheets import aircraft_sheet, pilot_sheet, status_sheet

_MANNER = ("as_json", "by", "dice", "mods", "declare", "await_phrase", "reroll")
_ALSO = ("words", "calculate")


class Tabletop:
    def __init__(self, script="", seed=0):
        self.sandbox = Sandbox(seed=seed)
        self.state = self.sandbox.state
        self.events = []
        self.execute(BeginCampaign(FORMAT, "test", "Test", "1940-07-10", True, {}))
        self.play(script)

    def play(self, script):
        """Play each line, and return the result of the last."""
        result = None
        for line in filter(str.strip, script.splitlines()):
            context = _parsed(line)
            with context:
                for command in self._commands(context):
                    result = self.execute(command, context.params)
        return result

    def command_for(self, line):
        with _parsed(line) as context:
            return next(iter(self._commands(context)))

    def execute(self, command, options=None):
        options, resolved = options or {}, command.resolved(self.state)
        dice = [parse_dice(self.state, text) for text in options.get("dice", ())]
        mods = [parse_modifier(self.state, text) for text in options.get("mods", ())]
        self.events = self.sandbox.execute(command, dice, mods)
        return resolved.result(self.state, self.events)

    def refused(self, line):
        with pytest.raises(Refused) as refusal:
            self.play(line)
        return in_terminal_words(refusal.value.advice, self.state)

    def happened(self, kind):
        """The last command's events of one kind."""
        return [event for event in self.events if isinstance(event, kind)]

    def rolled(self):
        """The last command's rolls, each as its purpose and its dice."""
        return [(roll.purpose, str(roll.notation)) for roll in self.happened(DiceRolled)]

    def told(self):
        return "\n".join(event.words(self.state) for event in self.events[1:])

    def aircraft(self, name):
        return aircraft_sheet(self.state, find_aircraft(self.state, name))

    def pilot(self, name):
        return pilot_sheet(self.state, find_pilot(self.state, name))

    @property
    def status(self):
        return status_sheet(self.state)

    def _commands(self, context):
        build = inspect.unwrap(context.command.callback)
        left_out = {*_MANNER, *_ALSO, *({"reason"} - build.__annotations__.keys())}
        built = build(self.state, **{k: v for k, v in context.params.items() if k not in left_out})
        return [built] if isinstance(built, Command) else built


def _parsed(line):
    words = shlex.split(line)
    command, context = tracker, click.Context(tracker)
    context.params = {"campaign": "nowhere/campaign.db", "catalogue": None}
    while isinstance(command, click.Group):
        command = command.commands[words.pop(0)]
    return command.make_context(command.name, words, parent=context)
