"""What all commands share: --at, --dice, --mod, and asking for real dice."""

import functools
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import click

from tracker.cli import digests, event_output, screen
from tracker.cli.commands import EPILOGUES
from tracker.cli.root import in_play, opened
from tracker.cli.showing import for_a_script, json_option, show_view
from tracker.cli.witnessed import await_witnesses
from tracker.core.command import Command
from tracker.core.commands.declarations import Answer
from tracker.core.errors import NothingToDo, Refused
from tracker.core.event import Event
from tracker.core.orders import CommandGiven
from tracker.core.phrasing import because
from tracker.core.state import State
from tracker.core.witness import awaiting_phrase
from tracker.service.submit import Extras, submit
from tracker.service.viewer import Viewer
from tracker.squadron.typed_dice import asked, read_roll

if TYPE_CHECKING:
    from tracker.campaign import Campaign, Outcome, Waiting

Callback = Callable[..., Any]
# A command's function is given the live state. It returns the command, or yields several for one
# transaction, in which case the state has moved on after each and the dice go to those that roll.
Build = Callable[..., Command | Iterable[Command]]

at_option = click.option(
    "--at", type=click.IntRange(1), metavar="SEQ", help="As things stood after this event."
)
by_option = click.option(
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
declare_option = click.option(
    "--declare", is_flag=True, help="Commit the orders, and wait for table dice."
)
await_phrase_option = click.option(
    "--await-phrase", is_flag=True, help="Commit the orders, and wait for `dice mix`."
)
_DICE_OPTIONS = (
    dice_option,
    mod_option,
    declare_option,
    await_phrase_option,
    click.option(
        "--reroll", is_flag=True, help="Discard the faces that an undo kept. Needs --reason."
    ),
)
reason_option = click.option(
    "--reason", metavar="TEXT", help="Why, for the log: for an override or a re-roll."
)


@dataclass(frozen=True)
class ExecutionOptions:
    """How a command is given: everything on its line that is not the command itself."""

    by: str = "gm"
    dice: tuple[str, ...] = ()
    mods: tuple[str, ...] = ()
    declare: bool = False
    await_phrase: bool = False
    reroll: str | None = None

    @property
    def viewer(self) -> Viewer:
        """Whoever has the campaign's file is the GM, under whatever name."""
        return Viewer(self.by, None)

    @property
    def asks(self) -> bool:
        """Whether somebody is at the terminal, to be asked for real dice."""
        return (screen.is_interactive() or in_play()) and not (for_a_script() or self.declare)


@dataclass(frozen=True)
class Epilogue:
    """What follows a command's events: on the screen, and as more keys of its JSON result.

    It `replaces` some events on the screen, which are then only in the log.
    """

    show: Callable[[State], None]
    sheet: Callable[[State], dict[str, Any]]
    replaces: Callable[[Event], bool] = lambda event: False


def writes(build: Build) -> Callback:
    """Make a command of a function from the state and its options to what should be executed."""

    @json_option
    @by_option
    @functools.wraps(build)
    def callback(by: str, **options: Any) -> None:
        with opened() as campaign:
            perform(campaign, lambda state: build(state, **options), ExecutionOptions(by))

    return callback


def rolls(build: Build) -> Callback:
    """As `writes`, for a command that rolls dice. Put it below the command's own options."""
    own_reason = "reason" in build.__annotations__

    @functools.wraps(build)
    def callback(
        by: str,
        dice: tuple[str, ...],
        mods: tuple[str, ...],
        declare: bool,
        await_phrase: bool,
        reroll: bool,
        **options: Any,
    ) -> None:
        reason = options["reason"] if own_reason else options.pop("reason")
        if reroll and not reason:
            raise Refused("A re-roll needs a reason, which the log will show: add --reason.")
        if reason and not (reroll or own_reason):
            raise Refused("Here --reason goes only with --reroll: add that, or leave it out.")
        execution = ExecutionOptions(
            by=by,
            dice=dice,
            mods=mods,
            declare=declare,
            await_phrase=await_phrase,
            reroll=reason if reroll else None,
        )
        with opened() as campaign:
            perform(campaign, lambda state: build(state, **options), execution)

    decorated: Callback = callback
    for option in reversed((*_DICE_OPTIONS, reason_option, by_option, json_option)):
        decorated = option(decorated)
    return decorated


def reads(show: Callback) -> Callback:
    """Give a function the state, now or `--at` an event, and the command --json."""

    @at_option
    @json_option
    @functools.wraps(show)
    def callback(at: int | None, **options: Any) -> None:
        with opened() as campaign:
            show(campaign.state(at), **options)

    return callback


def perform(
    campaign: "Campaign",
    build: Callable[[State], Command | Iterable[Command]],
    execution: ExecutionOptions,
) -> None:
    """Execute, then show what happened. Dice are shown only once they are committed."""
    asking = execution.asks
    extras = Extras(
        dice=execution.dice,
        mods=execution.mods,
        reroll=execution.reroll,
        await_phrase=execution.await_phrase,
    )
    try:
        outcomes = submit(
            campaign, execution.viewer, build, extras, wait=asking or execution.declare
        )
    except NothingToDo as nothing:
        screen.notice(str(nothing))
        outcomes = []
    report(campaign, outcomes, execution, asking=asking)


def report(
    campaign: "Campaign",
    outcomes: list["Outcome"],
    execution: ExecutionOptions,
    *,
    asking: bool = False,
) -> None:
    state = campaign.state()
    events = (entry.event for outcome in outcomes for entry in outcome.entries)
    verbs = (event.name for event in events if isinstance(event, CommandGiven))
    epilogues: list[Epilogue] = [EPILOGUES[verb].load() for verb in verbs if verb in EPILOGUES]
    waiting = outcomes[-1].waiting if outcomes else None
    notices = [notice for outcome in outcomes for notice in outcome.notices]
    if for_a_script():
        for notice in notices:
            screen.notice(notice)
        more = {key: value for each in epilogues for key, value in each.sheet(state).items()}
        show_view(event_output.result_of(state, outcomes, **more), ())
        return
    entries = (entry for outcome in outcomes for entry in outcome.entries)
    hiding = [] if digests.is_full() else epilogues
    digests.show(state, [e for e in entries if not any(x.replaces(e.event) for x in hiding)])
    for notice in notices:
        screen.notice(notice)
    for epilogue in epilogues:
        epilogue.show(state)
    if waiting and not waiting.needed:
        if asking:
            await_witnesses(campaign)
            state, waiting = campaign.state(), campaign.waiting()
        if awaiting_phrase(state):
            screen.say(f"The orders are fixed. Post this checkpoint: {campaign.checkpoint()}")
    if asking and waiting and waiting.needed:
        ask_for_dice(campaign, waiting, execution)
    else:
        if not (waiting or in_play()):
            event_output.show_turn(campaign, state)
        event_output.show_next(state, waiting)


def ask_for_dice(campaign: "Campaign", waiting: "Waiting", execution: ExecutionOptions) -> None:
    """The orders are already in the log, so leaving the prompt loses nothing."""
    from tracker.service.questions import occasion

    wanted, outcomes = waiting.needed[0], None
    while outcomes is None:
        try:
            state = campaign.state()
            which = because(occasion(state, waiting.order, wanted))
            question = screen.harmless(asked(state, wanted) + which)
            typed = read_roll(click.prompt(f"{question} (faces or total)"), wanted)
            outcomes = submit(campaign, execution.viewer, Answer(waiting.declaration, (typed,)))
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
    report(campaign, outcomes, execution, asking=True)


def settings(pairs: Iterable[str], example: str) -> dict[str, str]:
    """Options of the form KEY=VALUE."""
    found = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not equals or not key.strip():
            raise Refused(f"{pair!r} is not KEY=VALUE: write it like {example}.")
        found[key.strip().lower()] = value.strip()
    return found


def given(**options: Any) -> dict[str, Any]:
    """The options that the user gave, so that the rules' own defaults apply to the rest."""
    return {key: value for key, value in options.items() if value is not None}
