"""The commands that move play on, or back: play, auto, answer, luck, referee, advance and undo."""

from collections.abc import Callable

import click

from tracker.campaign import Campaign
from tracker.cli import digests, event_output, screen
from tracker.cli.decorators import (
    ask_for_dice,
    asks_for_dice,
    by_option,
    dice_option,
    giver,
    perform,
    rolls,
    writes,
)
from tracker.cli.options import Texts
from tracker.cli.parameters import asks
from tracker.cli.root import IN_PLAY, in_play, opened, tracker
from tracker.cli.showing import json_option, show_view
from tracker.core.commands.declarations import Answer, open_declaration
from tracker.core.commands.undoing import Undo
from tracker.core.errors import Refused
from tracker.core.event import evolve
from tracker.core.names import plain
from tracker.core.phrasing import listed
from tracker.core.required_dice import DiceMissing, dice_key
from tracker.core.state import State
from tracker.core.undo import Latest
from tracker.core.witness import Scrutiny
from tracker.importers.dates import parse_date
from tracker.service.questions import latest_retyped
from tracker.service.referee import catch_up
from tracker.service.submit import Extras, submit
from tracker.service.typed import given
from tracker.service.undoing import left_standing, undo_action
from tracker.squadron.calendar.advance import Advance
from tracker.squadron.calendar.days import days_between, today
from tracker.squadron.lookup import find_pilot
from tracker.squadron.pilots.luck import UseLuck, open_chances
from tracker.squadron.sorties.auto import FlyOn, standing_commands
from tracker.squadron.sorties.turn import SetReferee, read_deadline
from tracker.squadron.typed_dice import asked, parse_dice


@tracker.command()
@click.option("--manual", is_flag=True, help="Ask for every pilot's choices, the enemy's too.")
def play(manual: bool) -> None:
    """Play at a prompt that stays open, where Enter takes the next step."""
    from tracker.cli.play.prompt import Prompt

    root = click.get_current_context().find_root()
    root.obj = IN_PLAY
    options = [f"--{name}={value}" for name, value in root.params.items() if value]
    with opened() as campaign:
        Prompt(campaign, options, manual=manual).run()


@tracker.command()
@asks(FlyOn)
@click.option("--rounds", type=click.IntRange(1), help="Stop after this many rounds.")
@click.option("--await-phrase", is_flag=True, help="Commit whole rounds, and wait for `dice mix`.")
@digests.full_option
@by_option
@json_option
def auto(rounds: int | None, await_phrase: bool) -> None:
    outcomes, stopped = [], None
    with opened() as campaign:
        if await_phrase or campaign.state().get(Scrutiny).witnessing:
            perform(campaign, FlyOn(rounds), Extras(await_phrase=await_phrase))
            return
        look = _following(campaign)
        try:
            for command in standing_commands(look, rounds):
                outcomes += submit(campaign, giver(), command, wait=False, refereed=False)
        except DiceMissing as missing:
            stopped = asked(campaign.state(), missing.wanted[0])
        outcomes += catch_up(campaign)
        state, entries = look(), [entry for outcome in outcomes for entry in outcome.entries]
        result = event_output.result_of(state, outcomes, stopped_for=stopped)
        show_view(result, lambda: digests.show(state, entries, digests.fought))
        if stopped:
            screen.notice(f"Stopped for real dice: {stopped}.")
        event_output.show_turn(campaign, state)
        event_output.show_next(state, campaign.waiting(state))


def _following(campaign: Campaign) -> Callable[[], State]:
    """Gives the state now, each time it is called: one state, which catches up with the log.

    A fresh one would read every aircraft in the air again after each shot.
    """
    state = campaign.state()

    def look() -> State:
        for entry in campaign.events(state.seq + 1):
            evolve(state, entry.event)
        return state

    return look


@tracker.command()
@dice_option
@click.option("--again", is_flag=True, help="Put right the last dice given for each such roll.")
@by_option
@json_option
def answer(dice: Texts, again: bool) -> None:
    """Give the real dice that declared orders wait for."""
    with opened() as campaign:
        state = campaign.state()
        declaration, waiting = open_declaration(state), campaign.waiting(state)
        if again:
            if not dice:
                raise click.UsageError("--again needs the right dice, as in --dice bell.dodge=9.")
            perform(campaign, lambda now: latest_retyped(now, declaration, dice))
        elif dice:
            perform(campaign, Answer(declaration, tuple(parse_dice(state, text) for text in dice)))
        elif not waiting or not waiting.needed:
            raise Refused('The orders wait for a phrase: give one with `tracker dice mix "…"`.')
        elif asks_for_dice():
            ask_for_dice(campaign, waiting)
        else:
            keys = (dice_key(state, each.who, each.purpose) for each in waiting.needed)
            raise Refused(f"The orders wait for {' '.join(f'--dice {key}=…' for key in keys)}.")


@tracker.command()
@asks(UseLuck)
@click.argument("who")
@click.argument("roll", required=False)
@rolls
def luck(state: State, who: str, roll: str | None, reason: str | None) -> UseLuck:
    pilot = find_pilot(state, who).id
    return UseLuck(pilot, _roll_meant(state, pilot, roll.removeprefix("#")) if roll else None)


def _roll_meant(state: State, pilot: int, text: str) -> int:
    chances = open_chances(state, pilot)
    for chance in chances:
        if plain(text) in (str(chance.seq), plain(chance.roll.purpose)):
            return chance.seq
    rolls = listed((f"{each.seq} ({each.roll.purpose})" for each in chances), "or")
    raise Refused(f"Luck cannot change the roll {text[:40]!r}: choose {rolls}.")


@tracker.command()
@asks(SetReferee, "on")
@click.option("--deadline", metavar="24h", help="How long to wait for a player: 90s, 10m, 24h, 3d.")
@writes
def referee(state: State, on: str, deadline: str | None) -> list[SetReferee]:
    command = SetReferee(on == "on", None if deadline is None else read_deadline(deadline))
    # Given again, it still lets the referee see who is late.
    return [] if command.stands(state) else [command]


@tracker.command()
@asks(Advance)
@click.argument("days", type=int, required=False)
@click.option("--to", "date", metavar="DATE", help="Go to this day, in place of DAYS.")
@digests.full_option
@rolls
def advance(state: State, days: int | None, date: str | None) -> Advance:
    if date is None:
        return Advance(**given(days=days))
    if days is not None:
        raise click.UsageError("Give DAYS or --to, not both.")
    days = days_between(today(state), str(parse_date(date)))
    if days < 1:
        raise Refused(f"It is {today(state)}, and days only go forward: name a later one.")
    return Advance(days)


@tracker.command()
@asks(Undo, "reroll", "reason")
@click.option("--whole", is_flag=True, help="Also the commands that were given with it.")
@by_option
@json_option
def undo(reroll: bool, reason: str | None, whole: bool) -> None:
    step = Undo(None, reroll, reason)
    with opened() as campaign:
        undone = campaign.state().get(Latest).command
        if whole or in_play():
            perform(campaign, lambda state: undo_action(campaign, state, step))
            return
        perform(campaign, step)
        state = campaign.state()
        if undone and (left := left_standing(campaign, state, undone)):
            screen.notice(
                f"Command #{left}, {state.get(Latest).name}, was given with it and still stands:"
                " `tracker undo` takes that back too."
            )
