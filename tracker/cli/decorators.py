"""Making a click command of a function, giving what it builds, and showing what came of that."""

import functools
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import click

from tracker.campaign import Campaign, Outcome, Waiting
from tracker.cli import digests, event_output, screen
from tracker.cli.commands import EPILOGUES
from tracker.cli.options import Texts, at_option, reason_option, together
from tracker.cli.root import in_play, opened
from tracker.cli.showing import (
    Callback,
    for_a_script,
    json_option,
    shared_option,
    shared_value,
    show_view,
)
from tracker.core.command import Command
from tracker.core.commands.declarations import Answer
from tracker.core.dice.roll import GM
from tracker.core.errors import NothingToDo, Refused
from tracker.core.event import Event
from tracker.core.orders import CommandGiven
from tracker.core.phrasing import because
from tracker.core.state import State
from tracker.core.witness import Scrutiny, awaiting_phrase
from tracker.service.submit import NO_EXTRAS, Extras, submit
from tracker.service.viewer import Viewer
from tracker.squadron.typed_dice import asked, read_roll

_PATIENCE_SECONDS = 5.0
_LOOK_SECONDS = 0.1

# A command's function is given the live state. It returns the command, or yields several for one
# transaction, in which case the state has moved on after each and the dice go to those that roll.
Build = Callable[..., Command | Iterable[Command]]

by_option = shared_option(
    "--by", default="gm", metavar="NAME", help="Who gives the command. Default: gm."
)
dice_option = click.option(
    "--dice",
    multiple=True,
    metavar="WHO.PURPOSE=4,3,2",
    help="Physical dice: each face, or the total. Repeat it for repeated rolls, in order.",
)
mod_option = click.option(
    "--mod", "mods", multiple=True, metavar="WHO.PURPOSE=-2:LABEL", help="A labelled modifier."
)
declare_option = shared_option(
    "--declare", is_flag=True, help="Commit the orders, and wait for table dice."
)
await_phrase_option = click.option(
    "--await-phrase", is_flag=True, help="Commit the orders, and wait for `dice mix`."
)
reroll_option = click.option(
    "--reroll", is_flag=True, help="Discard the faces that an undo kept. Needs --reason."
)


@dataclass(frozen=True)
class Epilogue:
    """What follows a command's events: on the screen, and as more keys of its JSON result.

    It `replaces` some events on the screen, which are then only in the log.
    """

    show: Callable[[State], None] = lambda state: None
    sheet: Callable[[State], dict[str, Any]] = lambda state: {}
    replaces: Callable[[Event], bool] = lambda event: False


def giver() -> Viewer:
    """Whoever has the campaign's file is the GM, under whatever name --by gives."""
    return Viewer(shared_value("by", GM), None)


def asks_for_dice() -> bool:
    """Whether real dice are asked for at a prompt, as soon as they are needed."""
    return (screen.is_interactive() or in_play()) and not (
        for_a_script() or shared_value("declare")
    )


def may_wait() -> bool:
    """Whether orders that need real dice are declared, and not refused."""
    return asks_for_dice() or bool(shared_value("declare"))


def writes(build: Build) -> Callback:
    """Make a command of a function from the state and its options to what should be executed."""

    @json_option
    @by_option
    @functools.wraps(build)
    def callback(**options: Any) -> None:
        with opened() as campaign:
            perform(campaign, lambda state: build(state, **options))

    return callback


def rolls(build: Build) -> Callback:
    """As `writes`, for a command that rolls dice. Put it below the command's own options."""
    own_reason = "reason" in build.__annotations__

    @together(dice_option, mod_option, declare_option, await_phrase_option, reroll_option)
    @together(reason_option, by_option, json_option)
    @functools.wraps(build)
    def callback(
        dice: Texts, mods: Texts, await_phrase: bool, reroll: bool, **options: Any
    ) -> None:
        reason = options["reason"] if own_reason else options.pop("reason")
        if reroll and not reason:
            raise Refused("A re-roll needs a reason, which the log will show: add --reason.")
        if reason and not (reroll or own_reason):
            raise Refused("Here --reason goes only with --reroll: add that, or leave it out.")
        why = reason if reroll else None
        extras = Extras(dice=dice, mods=mods, reroll=why, await_phrase=await_phrase)
        with opened() as campaign:
            perform(campaign, lambda state: build(state, **options), extras)

    return callback


def reads(show: Callback) -> Callback:
    """Give a function the state, now or `--at` an event, and the command --json."""

    @at_option
    @json_option
    @functools.wraps(show)
    def callback(at: int | None, **options: Any) -> None:
        with opened() as campaign, campaign.database.held():
            show(campaign.state(at), **options)

    return callback


def perform(campaign: Campaign, what: Command | Build, extras: Extras = NO_EXTRAS) -> None:
    """Execute, then show what happened. Dice are shown only once they are committed."""
    try:
        outcomes = submit(campaign, giver(), what, extras, wait=may_wait())
    except NothingToDo as nothing:
        screen.notice(str(nothing))
        outcomes = []
    report(campaign, outcomes)


def report(campaign: Campaign, outcomes: list[Outcome]) -> None:
    """Show what commands did, and then ask for their dice or say what comes next."""
    state, entries = campaign.state(), [entry for each in outcomes for entry in each.entries]
    verbs = (entry.event.name for entry in entries if isinstance(entry.event, CommandGiven))
    epilogues: list[Epilogue] = [EPILOGUES[verb].load() for verb in verbs if verb in EPILOGUES]
    if not for_a_script():
        hiding = [] if digests.is_full() else epilogues
        digests.show(state, [e for e in entries if not any(x.replaces(e.event) for x in hiding)])
    for notice in (notice for outcome in outcomes for notice in outcome.notices):
        screen.notice(notice)
    if for_a_script():
        more = {key: value for each in epilogues for key, value in each.sheet(state).items()}
        show_view(event_output.result_of(state, outcomes, **more), ())
        return
    for epilogue in epilogues:
        epilogue.show(state)
    waiting = outcomes[-1].waiting if outcomes else None
    if waiting and not waiting.needed:
        if asks_for_dice():
            _await_witnesses(campaign)
            state, waiting = campaign.state(), campaign.waiting()
        if awaiting_phrase(state):
            screen.say(f"The orders are fixed. Post this checkpoint: {campaign.checkpoint()}")
    if asks_for_dice() and waiting and waiting.needed:
        ask_for_dice(campaign, waiting)
    else:
        if not (waiting or in_play()):
            event_output.show_turn(campaign, state)
        event_output.show_next(state, waiting)


def ask_for_dice(campaign: Campaign, waiting: Waiting) -> None:
    """The orders are already in the log, so leaving the prompt loses nothing."""
    from tracker.service.questions import occasion

    wanted, outcomes = waiting.needed[0], None
    while outcomes is None:
        try:
            state = campaign.state()
            which = because(occasion(state, waiting.order, wanted))
            question = screen.harmless(asked(state, wanted) + which)
            typed = read_roll(click.prompt(f"{question} (faces or total)"), wanted)
            outcomes = submit(campaign, giver(), Answer(waiting.declaration, (typed,)))
        except click.Abort:
            screen.notice(
                "\nThe orders stand: `tracker answer` goes on, `tracker withdraw` does not."
                " `tracker answer --again` puts a mistyped die right."
            )
            raise click.exceptions.Exit(1) from None
        except Refused as refusal:
            if campaign.waiting() != waiting:
                raise
            screen.complain(refusal.advice)
    report(campaign, outcomes)


def _await_witnesses(campaign: Campaign) -> None:
    """Show what the orders did, if they are witnessed within a few seconds."""
    before = campaign.state()
    declaration = awaiting_phrase(before)
    if declaration is None or not before.get(Scrutiny).witnessing:
        return
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while awaiting_phrase(now := campaign.state()) == declaration and time.monotonic() < deadline:
        time.sleep(_LOOK_SECONDS)
    event_output.show_entries(now, campaign.events(before.seq + 1, now.seq))
    if awaiting_phrase(now) == declaration:
        screen.notice("No witness has answered yet. The orders run as soon as they all have.")
