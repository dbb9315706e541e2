"""Carrying out commands for a viewer: the one way by which a front end writes to a campaign."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from tracker.campaign import Campaign, Outcome, Transaction
from tracker.campaign.actions import keep_action
from tracker.core.command import Command
from tracker.core.dice.roll import GM
from tracker.core.dice.rolling import Misfit
from tracker.core.dice.typed import TypedDice, TypedModifier
from tracker.core.errors import Stale
from tracker.core.event import Event
from tracker.core.orders import CommandGiven, Pending
from tracker.core.phrasing import listed
from tracker.core.state import State
from tracker.service.permissions import Forbidden, check_allowed, passed_over_by
from tracker.service.referee import play_on, thrown_for
from tracker.service.viewer import Viewer, player_viewer
from tracker.squadron.life.downtime import DowntimeChosen
from tracker.squadron.life.downtime_choice import ChooseDowntime
from tracker.squadron.pilots.players import warnings_of_two_sides
from tracker.squadron.sides import with_known_sides
from tracker.squadron.sorties.turn import REFEREE, EndTurn, TurnEnded
from tracker.squadron.typed_dice import fitted, fitted_to, parse_dice, parse_modifier

# Given the live state, it returns a command, or yields several and sees the state move on.
Build = Callable[[State], Command | Iterable[Command]]


@dataclass(frozen=True, kw_only=True)
class Extras:
    """What the GM alone may send with a command. Text is read as `WHO.PURPOSE=VALUE`.

    Of several commands, they go to those that roll.
    """

    dice: Sequence[TypedDice | str] = ()
    mods: Sequence[TypedModifier | str] = ()
    reroll: str | None = None
    await_phrase: bool = False

    def __bool__(self) -> bool:
        return bool(self.dice or self.mods or self.reroll or self.await_phrase)


NO_EXTRAS = Extras()


def submit(
    campaign: Campaign,
    viewer: Viewer,
    what: Command | Build,
    extras: Extras = NO_EXTRAS,
    *,
    wait: bool = True,
    expect: int | None = None,
    refereed: bool = True,
) -> list[Outcome]:
    """Carry out commands in one transaction, if the viewer may give every one of them.

    With `wait`, orders that could need real dice are declared, and without it they are refused.
    `expect` is the last event that the viewer has seen. If it is `refereed`, the outcomes of
    whatever the referee then plays come last.
    """
    if extras and not viewer.is_gm:
        raise Forbidden
    with _as_seen(campaign, viewer, expect) as transaction:
        state, outcomes = transaction.state, []
        # A pilot may have changed hands since the viewer last looked.
        viewer = viewer if viewer.is_gm else player_viewer(state, viewer.name)
        built = what if isinstance(what, Command) else what(state)
        for command in _one_by_one(campaign, state, built):
            check_allowed(state, viewer, command)
            own = extras if command is built or command.purposes_in(state) else NO_EXTRAS
            spelt, notices = with_known_sides(state, command)
            if lucky := listed(passed_over_by(state, viewer, command)):
                notices = [*notices, f"That ends {lucky}'s chance of Luck, unless it is undone."]
            outcome = _execute(transaction, spelt, viewer.name, own, wait=wait)
            warnings = warnings_of_two_sides(state, (entry.event for entry in outcome.entries))
            outcome.notices[:] = [*notices, *outcome.notices, *warnings]
            outcomes.append(outcome)
        if len(outcomes) > 1:
            keep_action(campaign.database, outcomes[0].entries[0].seq, transaction.head.seq)
        return outcomes + (play_on(campaign, transaction) if refereed else [])


def reveal_dice(campaign: Campaign, viewer: Viewer, *, expect: int | None = None) -> Outcome:
    """Reveal the dice's secret, and seal a new one."""
    if not viewer.is_gm:
        raise Forbidden
    with campaign.transaction(expect) as transaction:
        return transaction.reveal(viewer.name)


@contextmanager
def _as_seen(campaign: Campaign, viewer: Viewer, seen: int | None) -> Iterator[Transaction]:
    """Players choose side by side, so one player's order does not make another's view stale.

    Nor does anyone's being ready or choosing downtime, which changes nothing on the board.
    """
    with campaign.transaction() as transaction:
        transaction.for_the_gm = viewer.is_gm
        if seen is not None:
            since = (entry.event for entry in campaign.events(max(seen, 0) + 1, reverse=True))
            if seen > transaction.head.seq or any(_outdates(event, viewer) for event in since):
                raise Stale(f"The campaign has moved on since #{seen}: look again first.")
        yield transaction


def _one_by_one(
    campaign: Campaign, state: State, built: Command | Iterable[Command]
) -> Iterator[Command]:
    """To end a turn on which real dice are awaited is to have them thrown."""
    if not isinstance(built, Command):
        yield from built
        return
    declaration, thrown = state.get(Pending).declaration, False
    if isinstance(built, EndTurn) and built.up_to in (None, declaration):
        while (waiting := campaign.waiting(state)) and waiting.declaration == declaration:
            if (answer := thrown_for(waiting, built.pilots)) is None:
                break
            thrown = True
            yield answer
    if not thrown:
        yield built


def _outdates(event: Event, viewer: Viewer) -> bool:
    if not isinstance(event, CommandGiven):
        return viewer.is_gm and not isinstance(event, TurnEnded | DowntimeChosen)
    harmless = event.name in (EndTurn.verb, ChooseDowntime.verb)
    return not harmless and (viewer.is_gm or event.by in (GM, REFEREE, viewer.name))


def _execute(
    transaction: Transaction, command: Command, by: str, extras: Extras, *, wait: bool
) -> Outcome:
    state = transaction.state
    read = (parse_dice(state, each) if isinstance(each, str) else each for each in extras.dice)
    dice = [fitted_to(typed, command.purposes_in(state)) for typed in read]
    mods = [parse_modifier(state, each) if isinstance(each, str) else each for each in extras.mods]
    while True:
        try:
            return transaction.execute(
                command,
                dice=dice,
                mods=mods,
                by=by,
                reroll=extras.reroll,
                wait=wait,
                await_phrase=extras.await_phrase,
            )
        except Misfit as misfit:
            # Where the dice vary, as for damage, only the rules can tell that 43 is two faces.
            faces = fitted(misfit.typed, misfit.wanted.dice, misfit.wanted.sides)
            if faces == misfit.typed or misfit.typed not in dice:
                raise
            dice[dice.index(misfit.typed)] = faces
