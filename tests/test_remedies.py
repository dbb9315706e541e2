"""Below the front ends a way out is a value, and no string holds command-line syntax."""

import ast
import pickle
import re
from functools import cache
from pathlib import Path
from typing import get_args

import click
import pytest

import tracker
from tracker import api
from tracker.cli.lines import bare_line
from tracker.cli.main import tracker as root
from tracker.cli.remedies import ACTION_LINES, in_terminal_words
from tracker.core.command import COMMANDS, Run
from tracker.core.remedy import VERIFY, ActionName, Advice, Draft, Give, Omit, prefixed

SOURCE = Path(tracker.__file__).parent
# The terminal's own, and the pages' messages to whoever runs `tracker serve`.
FRONT_ENDS = ("cli", "cli.py", "web", "__main__.py")
NOT_SENTENCES = {
    "core/limits.py": "patterns for msgspec's messages",
    "core/dice/notation.py": "patterns for rolls pasted from a chat",
    "squadron/order_words.py": "patterns for the lines that released logs hold",
    "reports/discord.py": "Markdown",
    "views/markup.py": "Markdown",
}
# A report is read away from the tool, and tells its reader how to check the log.
INSTRUCTIONS = re.compile(r"uv tool install|tracker verify(:$| log\.jsonl)")


@cache
def below_the_front_ends():
    paths = {path.relative_to(SOURCE): path for path in sorted(SOURCE.rglob("*.py"))}
    return {
        name.as_posix(): ast.parse(path.read_text(encoding="utf-8"))
        for name, path in paths.items()
        if not set(name.parts) & set(FRONT_ENDS)
    }


def strings(node):
    """All but docstrings and an `Ask`'s help."""
    if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Ask":
        for keyword in (each for each in node.keywords if each.arg != "flag"):
            yield from strings(keyword)
        return
    docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    if docstring:
        return
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node
    for child in ast.iter_child_nodes(node):
        yield from strings(child)


def has_syntax(text):
    verbs = "|".join(root.list_commands(click.Context(root)))
    found = re.search(rf"(?<![\w-])--[a-z]|(?<!`)`(?!`)|\btracker ({verbs})\b", text)
    return bool(found) and not INSTRUCTIONS.search(text)


def first_arguments(function):
    return {
        node.args[0].value
        for tree in below_the_front_ends().values()
        for node in ast.walk(tree)
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == function
        if node.args and isinstance(node.args[0], ast.Constant)
    }


@pytest.mark.parametrize("text", ["give --side.", "use `fire`", "tracker sortie end"])
def test_command_line_syntax_is_recognised(text):
    assert has_syntax(text)


def test_no_string_below_the_front_ends_holds_command_line_syntax():
    found = [
        f"{name}:{node.lineno}: {node.value}"
        for name, tree in below_the_front_ends().items()
        if name not in NOT_SENTENCES
        for node in strings(tree)
        if re.search("--|`|tracker ", node.value) and has_syntax(node.value)
    ]
    assert found == [], "Give the refusal a remedy: see tracker/core/remedy.py"


def test_every_draft_names_a_command_that_can_be_typed():
    verbs = first_arguments("Draft")
    assert len(verbs) > 10
    assert verbs - set(COMMANDS) == set()
    assert all(bare_line(verb) for verb in verbs)


def test_every_argument_that_a_remedy_names_is_an_option():
    def options(command):
        context = click.Context(command)
        yield from (name for param in command.params for name in param.opts)
        for name in command.list_commands(context) if isinstance(command, click.Group) else ():
            yield from options(command.get_command(context, name))

    settings = {"duck", "guns", "positions", "weapons"}
    arguments = (first_arguments("Give") | first_arguments("Omit")) - settings
    typed = {in_terminal_words(Advice("", Omit(name, "{}"))).strip(": .") for name in arguments}
    assert len(typed) > 20
    assert typed - set(options(root)) == set()


@pytest.mark.parametrize("name", get_args(ActionName))
def test_every_action_has_a_line_that_parses(shell, name):
    assert "Usage" in shell.run(f"{ACTION_LINES[name]} --help")


def test_a_program_gets_a_sentence_and_a_command_that_it_can_give(airborne):
    with airborne.campaign() as campaign:
        bell, keller = (api.pilot_id(campaign.state(), name) for name in ("bell", "keller"))
        with pytest.raises(api.Refused) as caught:
            campaign.execute(api.commands.Fire(keller, bell))
        refusal = caught.value
        assert refusal.reason == "Keller is not attacking Bell"
        assert str(refusal) == "Keller is not attacking Bell: set up the attack first."
        campaign.execute(refusal.remedies[0].command)
        assert campaign.execute(api.commands.Fire(keller, bell)).entries


def test_the_terminal_gets_the_line_to_type(airborne):
    assert airborne.refused("fire keller --target bell") == (
        "Keller is not attacking Bell: set up the attack first with `tracker engage keller bell`.\n"
    )
    assert airborne.refused("leave keller") == (
        "Keller must first shake off Bell: try to break off with"
        " `tracker round --break-off keller`, or the GM can override that with --reason.\n"
    )


def test_an_override_logs_its_rule_without_its_way_out(airborne):
    events = airborne.json("leave keller --reason cloud")["events"]
    (rule,) = [event["data"]["rule"] for event in events if event["type"] == "RuleOverridden"]
    assert rule == "Keller must first shake off Bell"


def test_a_refusal_of_plain_text_is_that_text():
    refusal = api.Refused("No `fire` --today")
    assert (str(refusal), refusal.args, refusal.remedies) == (
        "No `fire` --today",
        ("No `fire` --today",),
        (),
    )
    assert in_terminal_words(refusal.advice) == "No `fire` --today"


def test_remedies_survive_a_prefix_and_another_process():
    ways = ("add one", Give("side"), Run("begin one", Draft("init")), VERIFY)
    refusal = pickle.loads(pickle.dumps(api.Stale(prefixed("Row 2: ", Advice("no side", *ways)))))
    assert (type(refusal), refusal.reason, refusal.remedies) == (
        api.Stale,
        "Row 2: no side",
        ways[1:],
    )
    assert (
        str(refusal) == "Row 2: no side: add one, or give “side”, or begin one, or check the log."
    )
