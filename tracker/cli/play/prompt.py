"""The loop: show the fight, offer the next step, do what is typed."""

import shlex
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import click
from prompt_toolkit import PromptSession
from prompt_toolkit.history import FileHistory, History, InMemoryHistory

from tracker.campaign import Campaign
from tracker.campaign.actions import keep_action
from tracker.cli import board, screen
from tracker.cli.decorators import perform
from tracker.cli.event_output import show_turn
from tracker.cli.lines import command_line
from tracker.cli.play.completion import CommandCompleter
from tracker.cli.play.menu import Menu, menu_for, to_fill_in, unattended
from tracker.cli.remedies import in_terminal_words
from tracker.cli.root import IN_PLAY, tracker
from tracker.core.campaign_info import CampaignInfo, Moment
from tracker.core.command import Command
from tracker.core.errors import Refused, Stale
from tracker.core.names import surname_of
from tracker.core.phrasing import because
from tracker.core.remedy import Draft
from tracker.core.state import State
from tracker.core.undo import Latest
from tracker.service.options import aircraft_given_up, short_words
from tracker.service.viewer import THE_GM
from tracker.squadron.game import game_in_play
from tracker.squadron.option import Option

KEYS = """\
Enter     take the step marked >
1, 2, …   take that step
n         turn down the step marked >
u         undo the last action
q         stop; everything is already saved
Tab       complete a command or a name; the up arrow recalls a line
Any command works without the word `tracker`, such as `fire bell --half` or `explain 41`.
`status` shows the whole fight again, and `help COMMAND` tells more."""


class Prompt:
    """The loop of `play`. With `manual`, no pilot moves by standing orders unasked."""

    def __init__(self, campaign: Campaign, options: list[str], *, manual: bool) -> None:
        self._campaign = campaign
        self._options = options
        self._manual = manual
        self._passed: dict[Moment, list[Command | Draft]] = {}
        self._read = _reader(campaign)
        self._draft = ""

    def run(self) -> None:
        screen.say("Enter takes the marked step. Type ? for help and q to stop.", dim=True)
        shown = drawn = None
        while True:
            state = self._campaign.state()
            menu = menu_for(state, self._passed_in(state), manual=self._manual)
            if shown is None or shown.seq != menu.seq:
                screen.say()
                board.show_board(state, drawn)
                drawn = state
            if menu != shown:
                show_turn(self._campaign, state)
                _show_menu(state, menu)
            shown = menu
            draft, self._draft = self._draft, ""
            try:
                line = self._read(draft).strip()
            except KeyboardInterrupt:
                screen.say("Nothing is lost. Type q to stop.", dim=True)
                continue
            except EOFError:
                return
            if line.lower() in ("q", "quit", "exit"):
                return
            try:
                self._obey(line, menu)
            except Refused as refusal:
                screen.complain(in_terminal_words(refusal.advice, self._campaign.state()))
            except click.ClickException as mistake:
                screen.complain(mistake.format_message())
            except (click.exceptions.Exit, click.Abort, KeyboardInterrupt):
                screen.say()

    def _obey(self, line: str, menu: Menu) -> None:
        word = line.lower()
        if word in ("", "y", "yes", "n", "no"):
            if menu.default is None:
                raise Refused("Only you can make this choice: type its number.")
            if not word.startswith("n"):
                self._take(menu.default, menu.seq)
            elif menu.default.kind == "choice":
                self._passed_in(self._campaign.state()).append(menu.default.command)
            else:
                raise Refused("That step is no choice to turn down: type another command, or q.")
        elif word.isdecimal() and len(word) < 5:
            if not 1 <= int(word) <= len(menu.steps):
                raise Refused(f"The steps are numbered 1 to {len(menu.steps)}.")
            self._take(menu.steps[int(word) - 1], menu.seq)
        elif word in ("?", "h", "help"):
            screen.say(KEYS)
        else:
            self._type("undo" if word == "u" else line)

    def _take(self, step: Option, seq: int) -> None:
        if isinstance(step.command, Draft):
            state = self._campaign.state()
            line = _line(state, step)
            if any(word.isupper() for word in words_of(line)):
                screen.say("Change the line as you like, then press Enter.", dim=True)
                self._draft = to_fill_in(state, line)
            else:
                self._type(line)
            return
        if losses := aircraft_given_up(self._campaign.state(seq), THE_GM, step.command):
            screen.say(" ".join(losses), fg="yellow")
            click.confirm("Give up the aircraft?", abort=True)
        self._perform(step.command, seq)
        self._move_the_others()

    def _perform(self, command: Command, seq: int) -> None:
        def as_offered(state: State) -> Command:
            if state.seq != seq:
                raise Stale("Someone else has played meanwhile, so here is the fight as it stands.")
            return command

        perform(self._campaign, as_offered)

    def _type(self, line: str) -> None:
        try:
            words = words_of(line.removeprefix("tracker "))
        except ValueError:
            raise Refused("A quotation mark is not closed: write O'Brien as \"O'Brien\".") from None
        if words[:1] in (["play"], ["serve"]):
            raise Refused(f"Run `tracker {words[0]}` in a terminal of its own.")
        if words[:1] == ["help"]:
            words = [*words[1:], "--help"]
        before = self._campaign.state().get(Latest).command or 0
        first = self._campaign.checkpoint().seq + 1
        tracker.main([*self._options, *words], "", standalone_mode=False, obj=IN_PLAY)
        if words[:1] == ["auto"]:
            # It commits its commands one by one, so nothing else knows them for one action.
            keep_action(self._campaign.database, first, self._campaign.checkpoint().seq)
        # After an undo nobody moves unasked, or the undone move would be made again at once.
        if (self._campaign.state().get(Latest).command or 0) > before:
            self._move_the_others()

    def _move_the_others(self) -> None:
        while not self._manual:
            state = self._campaign.state()
            step = game_in_play(state) and unattended(state)
            if not step or isinstance(step.command, Draft):
                return
            self._perform(step.command, state.seq)

    def _passed_in(self, state: State) -> list[Command | Draft]:
        return self._passed.setdefault(state.get(CampaignInfo).moment, [])


def words_of(line: str) -> list[str]:
    """Split a line as a shell would, except that a backslash is itself, as in a Windows path."""
    reader = shlex.shlex(line, posix=True)
    reader.whitespace_split, reader.commenters, reader.escape = True, "", ""
    return list(reader)


def _line(state: State, step: Option) -> str:
    return command_line(state, step.command).removeprefix("tracker ")


def _show_menu(state: State, menu: Menu) -> None:
    """Each pilot's spare moves share one line, below the steps that the moment calls for."""
    spare: dict[int, list[str]] = {}
    for number, step in enumerate(menu.steps, 1):
        if step.kind == "spare" and step.pilot:
            label = step.label or short_words(state, step)
            chosen = " [chosen]" if step.chosen else ""
            spare.setdefault(step.pilot, []).append(f"{number} {label}{because(step.odds)}{chosen}")
            continue
        marked, drafted = step is menu.default, isinstance(step.command, Draft)
        say = f"{step.words}: {_line(state, step)}" if drafted else step.with_odds
        say += f". {step.hint}" if step.hint else ""
        screen.say(f"{'>' if marked else ' '} {number}  {say}", fg="green", bold=marked)
    for pilot, moves in spare.items():
        screen.say(f"  {surname_of(state, pilot)} may also:  {',  '.join(moves)}", dim=True)


def _reader(campaign: Campaign) -> Callable[[str], str]:
    """Reads a line, which starts out as the text that it is given."""
    if not screen.is_interactive():
        return _read_from_a_pipe
    completer = CommandCompleter(campaign.state, ("help", "quit"))
    session: PromptSession[str] = PromptSession(
        "play> ", history=_history(), completer=completer, complete_while_typing=False
    )
    return lambda draft: session.prompt(default=draft)


def _read_from_a_pipe(draft: str) -> str:
    if draft:
        screen.say(draft)
    if line := sys.stdin.readline():
        return line
    raise EOFError


class _HistoryWithoutSecrets(FileHistory):
    def store_string(self, string: str) -> None:
        super().store_string(screen.without_passwords(string))


def _history() -> History:
    path = Path(click.get_app_dir("tracker")) / "history"
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(0o600)
        return _HistoryWithoutSecrets(path)
    return InMemoryHistory()
