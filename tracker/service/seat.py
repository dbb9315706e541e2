"""A seat at the table: the whole service for one viewer, as a bot uses it."""

from collections.abc import Iterable

from msgspec import Struct

from tracker.campaign import Campaign, Outcome
from tracker.core.command import Command
from tracker.core.dice.faces import Wanted
from tracker.core.dice.typed import TypedDice, TypedModifier
from tracker.core.errors import Refused
from tracker.core.event import Entry
from tracker.core.phrasing import counted
from tracker.core.state import State
from tracker.service.board import Board, board_for
from tracker.service.feed import FeedLine, story_lines
from tracker.service.options import likeliest_first, options_for, ways_to_answer
from tracker.service.questions import Question, answer_from, questions_for
from tracker.service.submit import Extras, submit
from tracker.service.turn import Turn, turn_for
from tracker.service.viewer import THE_GM, Viewer, player_called, player_viewer
from tracker.squadron.option import Option


class Reply(Struct, frozen=True, kw_only=True):
    """What came of a submission, as far as the seat may know."""

    lines: list[FeedLine]
    notices: list[str]


class Seat:
    """The GM's place, or with a `player` (or a pilot's name) that player's.

    It shows only what its holder may see, and gives only the commands that its holder may give.
    """

    def __init__(self, campaign: Campaign, player: str | None = None) -> None:
        self._campaign = campaign
        self._player = None if player is None else player_called(campaign.state(), player)

    def board(self) -> Board:
        state = self._campaign.state()
        return board_for(state, self._viewer(state))

    def feed(self, after: int = 0) -> list[FeedLine]:
        """What has happened since event `after`, oldest first, without what was undone."""
        state = self._campaign.state()
        return self._lines(state, self._campaign.events(after + 1, state.seq))

    def turn(self) -> Turn:
        """Who is awaited, and for what."""
        state = self._campaign.state()
        return turn_for(self._campaign, state, self._viewer(state))

    def options(self) -> list[Option]:
        """The seat's legal moves, the likeliest first. An awaited player's first ends her turn."""
        state = self._campaign.state()
        viewer = self._viewer(state)
        waiting = None if viewer.is_gm else self._campaign.waiting(state)
        first = ways_to_answer(state, viewer, waiting) if waiting else []
        return [*first, *likeliest_first(state, options_for(state, viewer))]

    def awaited(self) -> list[Wanted]:
        """The real dice that declared orders want from this seat."""
        state = self._campaign.state()
        viewer = self._viewer(state)
        asked = questions_for(state, viewer, self._campaign.waiting(state))
        return [question.wanted for question in _own(viewer, asked)]

    def submit(
        self,
        command: Command,
        *,
        dice: Iterable[TypedDice | str] = (),
        mods: Iterable[TypedModifier | str] = (),
        reroll: str | None = None,
        await_phrase: bool = False,
        expect: int | None = None,
    ) -> Reply:
        """Give a command. If it could need real dice, it is declared and waits for them."""
        if not isinstance(command, Command):
            raise Refused("That is not a whole command: a draft has to be filled in first.")
        viewer = self._viewer(self._campaign.state())
        extras = Extras(dice=list(dice), mods=list(mods), reroll=reroll, await_phrase=await_phrase)
        return self._reply(submit(self._campaign, viewer, command, extras, expect=expect))

    def answer(self, *dice: str) -> Reply:
        """Give the first of the `awaited` rolls in order, each like "432", "4 3 2" or "9"."""
        viewer = self._viewer(self._campaign.state())

        def answered(state: State) -> Command:
            waiting = self._campaign.waiting(state)
            own = _own(viewer, questions_for(state, viewer, waiting))
            if waiting is None or len(dice) > len(own):
                raise Refused(f"This seat has {counted(len(own), 'roll')} to make just now.")
            typed = {question.key: text for question, text in zip(own, dice, strict=False)}
            return answer_from(state, viewer, waiting, waiting.declaration, typed)

        return self._reply(submit(self._campaign, viewer, answered))

    def _viewer(self, state: State) -> Viewer:
        return THE_GM if self._player is None else player_viewer(state, self._player)

    def _lines(self, state: State, entries: Iterable[Entry]) -> list[FeedLine]:
        return [
            FeedLine(seq=line.seq, words=line.words, style=line.style, brief=line.brief)
            for line in story_lines(state, self._viewer(state), entries)
        ]

    def _reply(self, outcomes: list[Outcome]) -> Reply:
        state = self._campaign.state()
        entries = (entry for outcome in outcomes for entry in outcome.entries)
        return Reply(
            lines=self._lines(state, entries),
            notices=[str(notice) for outcome in outcomes for notice in outcome.notices],
        )


def _own(viewer: Viewer, questions: list[Question]) -> list[Question]:
    return [question for question in questions if viewer.flies(question.wanted.who)]
