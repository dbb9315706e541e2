"""dice witness, call, attest and waive; link share-log."""

import click

from tracker.cli.decorators import writes
from tracker.cli.lines import Values, spelt
from tracker.cli.root import dice, link
from tracker.core.commands.declarations import open_declaration
from tracker.core.commands.witnessing import (
    Attest,
    CallWitnesses,
    SetLogSharing,
    SetWitnessing,
    WaiveWitnesses,
)
from tracker.core.state import State
from tracker.core.witness import Pledge

_setting_argument = click.argument("setting", type=click.Choice(["on", "off"]))


def _spell_setting(state: State, values: Values) -> Values:
    return {"setting": "on" if values["on"] else "off"} if "on" in values else {}


@dice.command()
@spelt(_spell_setting)
@_setting_argument
@writes
def witness(state: State, setting: str) -> SetWitnessing:
    """Have players' open pages witness each roll of a sortie.

    Orders that roll are then declared, and run once the pages have answered through `tracker
    serve`. Nobody can know those dice beforehand, and each page keeps receipts.
    """
    return SetWitnessing(setting == "on")


@dice.command()
@click.argument("pledges", metavar="NAME=PLEDGE...", nargs=-1, required=True)
@writes
def call(state: State, pledges: tuple[str, ...]) -> CallWitnesses:
    """Call witnesses by hand, as players' pages do by themselves.

    Each pledge is the SHA-256 of 32 random hex digits, which that witness shows only afterwards.
    """
    pairs = (text.rpartition("=") for text in pledges)
    called = tuple(Pledge(name, pledge.lower()) for name, _, pledge in pairs)
    return CallWitnesses(open_declaration(state), called)


@dice.command()
@click.argument("name")
@click.argument("digits")
@writes
def attest(state: State, name: str, digits: str) -> Attest:
    """Give the digits that a witness pledged."""
    return Attest(open_declaration(state), name, digits)


@dice.command()
@spelt(lambda state, values: {"declaration": None})
@writes
def waive(state: State) -> WaiveWitnesses:
    """Roll without the phrase or witnesses that are waited for."""
    return WaiveWitnesses(open_declaration(state))


@link.command("share-log")
@spelt(_spell_setting)
@_setting_argument
@writes
def share_log(state: State, setting: str) -> SetLogSharing:
    """Let players download the log, up to the last finished sortie.

    It shows every side's figures up to there.
    """
    return SetLogSharing(setting == "on")
