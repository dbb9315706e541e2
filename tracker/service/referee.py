"""The referee: the GM's part in a sortie, played by standing orders under its own name.

It keeps nothing but what is in the log, and decides under the campaign's lock. So it survives a
restart, and any number of programs can call on it without a step being taken twice.
"""

import secrets
from collections.abc import Collection, Iterator
from datetime import datetime

from tracker.campaign import Campaign, Outcome, Transaction, clock
from tracker.campaign.actions import keep_action
from tracker.core.command import Command
from tracker.core.commands.declarations import Answer
from tracker.core.commands.witnessing import WaiveWitnesses
from tracker.core.dice.roll import GM, Who
from tracker.core.dice.typed import TypedDice
from tracker.core.errors import Refused
from tracker.core.orders import CommandGiven
from tracker.core.state import State
from tracker.core.step import Waiting
from tracker.core.undo import Latest, TakenBack
from tracker.service.waits import Wait, awaited_for, ending, waits
from tracker.squadron.game import game_in_play
from tracker.squadron.model.player import player_flying
from tracker.squadron.model.turn import Beat, Readied
from tracker.squadron.pilots.luck import UseLuck, luck_options, sortie_of_the_moment
from tracker.squadron.sorties.flying import EndSortie
from tracker.squadron.sorties.turn import REFEREE, Referee


def play_on(campaign: Campaign, transaction: Transaction) -> list[Outcome]:
    """If the referee is on, play until somebody is awaited or the sortie has ended.

    Undo takes back all of that as one action.
    """
    outcomes: list[Outcome] = []
    try:
        for command in _commands(campaign, transaction.state):
            outcomes.append(transaction.execute(command, by=REFEREE, wait=True))
    except Refused as refusal:
        # The order that woke the referee stands, and the turn is then the GM's.
        transaction.check_whole()
        transaction.tell_the_gm(f"The referee cannot go on. {refusal}")
    if len(outcomes) > 1:
        keep_action(campaign.database, outcomes[0].entries[0].seq, transaction.head.seq)
    return outcomes


def catch_up(campaign: Campaign) -> list[Outcome]:
    """Play on in a transaction of its own, if a deadline has passed or nobody is awaited."""
    if next(_commands(campaign, campaign.state()), None) is None:
        return []
    with campaign.transaction() as transaction:
        transaction.for_the_gm = False
        return play_on(campaign, transaction)


def due_at(campaign: Campaign, state: State, found: list[Wait]) -> float | None:
    """When the referee stops waiting for these, in seconds, if it ever does.

    Nobody can give orders while dice or Luck are awaited, so the time starts again after those.
    """
    referee = state.get(Referee)
    if not referee.deadline or all(wait.matter == "gm" for wait in found):
        return None
    since = max(referee.since, *(wait.since for wait in found))
    given = campaign.events(since, state.seq, types=[CommandGiven], reverse=True)
    restarts = (entry for entry in given if _restarts_the_clock(entry.event))
    start = next(restarts, None) or next(campaign.events(since, since))
    return datetime.fromisoformat(start.at).timestamp() + referee.deadline


def _restarts_the_clock(given: object) -> bool:
    assert isinstance(given, CommandGiven)
    after_a_wait = given.declaration is not None or given.name in (Answer.verb, UseLuck.verb)
    return after_a_wait or given.by == REFEREE


def _commands(campaign: Campaign, state: State) -> Iterator[Command]:
    """Each has to be carried out on `state` before the next is asked for."""
    if not state.get(Referee).on:
        return
    found = waits(state, campaign.waiting(state))
    due, beat = due_at(campaign, state, found), state.get(Beat).everyone
    late = {wait.name for wait in found} if due and due <= clock.seconds() else set()
    # The late are not waited for again until the next round.
    while command := _next(campaign, state, late if beat == state.get(Beat).everyone else ()):
        yield command


def _next(campaign: Campaign, state: State, late: Collection[str]) -> Command | None:
    waiting = campaign.waiting(state)
    found = waits(state, waiting)
    overdue = [wait for wait in found if wait.name in late and wait.matter != "gm"]
    if waiting and waiting.needed:
        away = [w for w in found if w.name == GM and w.pilot and player_flying(state, w.pilot)]
        return thrown_for(waiting, [wait.pilot for wait in (*overdue, *away)])
    if waiting:
        return WaiveWitnesses(waiting.declaration) if overdue else None
    if not overdue and _is_held(state):
        return None
    if luck := _advised_luck(state, late):
        return luck
    if overdue:
        return ending(state, overdue)
    game = game_in_play(state)
    return None if found or game is None else game.by_standing_orders(state) or EndSortie()


def _is_held(state: State) -> bool:
    """What was taken back is not played again until somebody has given an order or is ready."""
    taken_back, sortie = state.get(TakenBack).seq, sortie_of_the_moment(state)
    if sortie is None or taken_back <= (state.get(Latest).command or 0):
        return False
    crews = (id for flight in sortie.flights for id in flight.crew)
    return all(state.get(Readied, id).up_to < taken_back for id in crews)


def _advised_luck(state: State, late: Collection[str]) -> Command | None:
    """Standing orders spend the Luck of the GM's pilots and the late, if they have not passed."""
    for option in luck_options(state):
        if option.advised and option.pilot and isinstance(option.command, Command):
            name = awaited_for(state, option.pilot)
            passed = state.get(Readied, option.pilot).up_to >= (state.get(Latest).command or 0)
            if not passed and (not name or name in late):
                return option.command
    return None


def thrown_for(waiting: Waiting, pilots: Collection[Who | None]) -> Answer | None:
    """The next real die that is wanted from these pilots, thrown in their stead.

    It is logged as any real die is: as the word of whoever gives it, which no seal proves.
    """
    for wanted in waiting.needed:
        if wanted.who in pilots:
            faces = tuple(secrets.randbelow(wanted.sides) + 1 for _ in range(wanted.dice))
            return Answer(waiting.declaration, (TypedDice(wanted.who, wanted.purpose, faces),))
    return None
