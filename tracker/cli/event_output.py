"""Showing events, what a command did, and what comes next."""

import json
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import Any

import click

from tracker.campaign import Campaign, Outcome, Waiting, clock
from tracker.cli import screen
from tracker.cli.hints import show_hints
from tracker.cli.root import in_play
from tracker.cli.showing import for_a_script
from tracker.core.dice.repeated import is_rerun
from tracker.core.dice.roll import DiceRolled
from tracker.core.event import Entry
from tracker.core.orders import CommandGiven
from tracker.core.phrasing import listed
from tracker.core.required_dice import dice_key
from tracker.core.state import State
from tracker.core.undo import is_reopened
from tracker.service.turn import turn_for
from tracker.service.viewer import THE_GM
from tracker.squadron.model.sortie_events import RoundBegan, SortieBegan
from tracker.squadron.secrecy import tell
from tracker.squadron.sorties.turn import Referee, span_in_words
from tracker.squadron.typed_dice import asked


def show_entry(state: State, entry: Entry, *, undone: bool = False) -> None:
    event = entry.event
    style: dict[str, Any] = {}
    if undone or isinstance(event, CommandGiven):
        style = {"dim": True}
    elif event.grave:
        style = {"fg": "red", "bold": True}
    elif isinstance(event, RoundBegan | SortieBegan):
        style = {"bold": True}
    elif not isinstance(event, DiceRolled):
        style = {"fg": "cyan"}
    void = "replayed" if undone and is_reopened(state, entry.command) else "undone"
    # An indent keeps a line break in someone's text from passing for another event.
    words = ((f"[{void}] " if undone else "") + (tell(state, entry, None) or "")).replace(
        "\n", "\n    "
    )
    click.echo(f"{screen.styled(f'#{entry.seq}', dim=True)} {screen.styled(words, **style)}")


def show_entries(state: State, entries: Iterable[Entry]) -> None:
    for entry in entries:
        if not isinstance(entry.event, CommandGiven) and not is_rerun(state, entry.seq):
            show_entry(state, entry)


def log_objects(entries: Iterable[Entry]) -> Iterator[Any]:
    return (json.loads(entry.body) for entry in entries)


def result_of(state: State, outcomes: Sequence[Outcome], **more: Any) -> dict[str, Any]:
    """The JSON of a command that writes."""
    result = {key: value for outcome in outcomes for key, value in outcome.result.items()}
    if outcomes and (waiting := outcomes[-1].waiting):
        result["waiting"] = waiting_sheet(state, waiting)
    events = log_objects(entry for outcome in outcomes for entry in outcome.entries)
    return {"events": events, "result": result | more}


def waiting_sheet(state: State, waiting: Waiting) -> dict[str, Any]:
    return {
        "declaration": waiting.declaration,
        "command": waiting.order.command.verb,
        "needed": [
            {
                "who": wanted.who,
                "purpose": wanted.purpose,
                "dice": wanted.dice,
                "sides": wanted.sides,
                "option": dice_key(state, wanted.who, wanted.purpose),
            }
            for wanted in waiting.needed
        ],
    }


def show_turn(campaign: Campaign, state: State) -> None:
    """Say who is awaited, unless the GM plays alone."""
    turn = turn_for(campaign, state, THE_GM)
    if turn.has_players and not for_a_script():
        ready = f" Ready: {listed(turn.ready)}." if turn.ready else ""
        due = f" The referee goes on at {turn.due}." if turn.due else ""
        if turn.due and datetime.fromisoformat(turn.due).timestamp() <= clock.seconds():
            again = span_in_words(state.get(Referee).deadline or 0).replace(" ", "")
            due = f" The deadline has passed: `tracker referee on --deadline {again}` enforces it."
        screen.say(f"{turn.words}.{ready}{due}", fg="yellow")


def show_next(state: State, waiting: Waiting | None = None) -> None:
    if in_play() or for_a_script():
        return
    if waiting and waiting.needed:
        screen.say(f"Waiting for: {'; '.join(asked(state, each) for each in waiting.needed)}")
        options = (f"--dice {dice_key(state, each.who, each.purpose)}=…" for each in waiting.needed)
        screen.say(f"Next: tracker answer {' '.join(options)}", fg="green")
        return
    show_hints(state)
