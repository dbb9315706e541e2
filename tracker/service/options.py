"""What one viewer could do next, and which of those things is the likeliest."""

import secrets
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from tracker.core.campaign_info import CampaignInfo
from tracker.core.command import Command
from tracker.core.commands.seals import MixPhrase
from tracker.core.commands.witnessing import WaiveWitnesses
from tracker.core.names import surname_of
from tracker.core.orders import Pending
from tracker.core.phrasing import listed
from tracker.core.remedy import Draft
from tracker.core.state import State
from tracker.core.step import Waiting
from tracker.core.witness import Scrutiny, awaiting_phrase, open_call
from tracker.service.viewer import THE_GM, Viewer
from tracker.service.waits import LUCK, calls, ending, holders_against, unanswered, waits
from tracker.squadron.calendar.advance import Advance
from tracker.squadron.game import game_called, game_in_play
from tracker.squadron.life.downtime_choice import downtime_options
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.player import player_flying
from tracker.squadron.model.sortie import current_sortie
from tracker.squadron.option import Option
from tracker.squadron.pilots.luck import UseLuck, luck_options
from tracker.squadron.pilots.skills import spending_options
from tracker.squadron.pilots.successors import acceptance_options, successor_options
from tracker.squadron.sorties.flying import EndSortie
from tracker.squadron.sorties.turn import EndTurn, Referee
from tracker.war.model import War
from tracker.war.options import war_options


def options_for(
    state: State, viewer: Viewer, *, spare_for: Iterable[int] | None = None
) -> list[Option]:
    """Every move that is open to the viewer, in the game's order, with the odds that they may see.

    Spare moves come late. Their odds are slow to work out, so `spare_for` can name the only pilots
    to list them for. The GM's list is never empty.
    """
    wanted = None if spare_for is None else set(spare_for)
    luck = list(luck_options(state))
    options = [*(option for option in luck if option.kind == "choice"), *_called_for(state)]
    if not state.get(Pending).orders:
        options += (
            acceptance_options(state) if viewer.is_gm else successor_options(state, viewer.name)
        )
        options += () if viewer.is_gm else spending_options(state, viewer.name)
        if not viewer.is_gm:
            options += downtime_options(state, viewer.pilots)
    spare_luck = (option for option in luck if wanted is None or option.pilot in wanted)
    for option in (*_spare(state, viewer, wanted), *spare_luck):
        if all(option.command != listed.command for listed in options):
            options.append(option)
    if not viewer.is_gm and holders_against(state, viewer):
        options = [option for option in options if isinstance(option.command, UseLuck)]
    open_ones = [_as_seen(viewer, option) for option in options if _is_open(viewer, option)]
    return [*open_ones, *_ways_to_end_the_turn(state, viewer)]


def ways_to_answer(state: State, viewer: Viewer, waiting: Waiting) -> list[Option]:
    """How a player can end her turn while declared orders wait for her. The first is no Draft."""
    own = [wait for wait in waits(state, waiting) if wait.is_for(viewer)]
    if pilots := tuple(wait.pilot for wait in own if wait.pilot):
        return [Option("Have your dice thrown", EndTurn(pilots, waiting.declaration), "ready")]
    if not any(wait.matter == "phrase" for wait in own):
        return []
    drawn = MixPhrase(f"drawn by lot {secrets.randbits(64)}")
    return [
        Option("Have a phrase drawn for you", drawn, "ready"),
        Option("Give a phrase of your own", Draft("dice mix"), "choice"),
    ]


def next_steps(state: State) -> list[Option]:
    """The options that the moment calls for, through the GM's eyes."""
    return options_for(state, THE_GM, spare_for=())


def likeliest_first(state: State, options: Iterable[Option]) -> list[Option]:
    """The end of the turn, what standing orders would do, the ways onward, and then the rest.

    Luck cannot wait. Otherwise the GM's own pilots go before the players', who need time to think.
    """

    def rank(option: Option) -> tuple[bool, ...]:
        can_wait = not isinstance(option.command, UseLuck)
        players_own = option.advised and can_wait and bool(player_of(state, option))
        return option.kind != "ready", not option.advised, players_own, option.kind != "onward"

    return sorted(options, key=rank)


def likeliest(state: State, options: Iterable[Option]) -> Option | None:
    """What Enter takes. There is none where only a person can say what comes next."""
    likely = (option for option in options if option.advised or option.kind in ("ready", "onward"))
    return next(iter(likeliest_first(state, likely)), None)


def aircraft_given_up(state: State, viewer: Viewer, command: Command) -> list[str]:
    """A sentence for each aircraft that a command gives up, so that a front end can ask first.

    To end a turn is to give whatever standing orders advise.
    """
    given = [command]
    if isinstance(command, EndTurn):
        own = (each for each in options_for(state, viewer) if each.pilot in command.pilots)
        given = [each.command for each in own if each.advised and isinstance(each.command, Command)]
    return [loss for each in given if (loss := each.gives_up(state))]


def player_of(state: State, option: Option) -> str:
    """The player whose decision it is, if it is not the GM's."""
    if option.kind == "onward" or option.pilot is None:
        return ""
    return player_flying(state, option.pilot)


def short_words(state: State, option: Option) -> str:
    """Its words where they follow its pilot's name."""
    own_name = f"{surname_of(state, option.pilot)} " if option.pilot else ""
    return option.words.removeprefix(own_name)


def _ways_to_end_the_turn(state: State, viewer: Viewer) -> Iterator[Option]:
    """The GM needs one for the players only under the referee: his own next order goes on."""
    if state.get(Pending).orders or (viewer.is_gm and not state.get(Referee).on):
        return
    found = [wait for wait in waits(state, None) if wait.pilot]
    if own := [wait for wait in found if wait.is_for(viewer)]:
        end, luck = ending(state, own), own[0].what == LUCK
        yield Option("Let the roll stand" if luck else "Ready", end, "ready")
        # Another's moment keeps her from giving her orders now, so she may want to stay awaited.
        if len(own) < len(found) and own[0].matter == "moment" and end.up_to != own[0].since:
            yield Option("Pass, and give orders next", replace(end, up_to=own[0].since), "choice")
    elif found and viewer.is_gm:
        names = listed(dict.fromkeys(wait.name for wait in found))
        yield Option(f"Go on without {names}", ending(state, found), "ready")
    elif found and (coming := [w for w in unanswered(state, calls(state)) if w.is_for(viewer)]):
        yield Option("Be ready meanwhile", ending(state, coming), "choice")


def _called_for(state: State) -> list[Option]:
    if state.get(Pending).orders:
        if declaration := awaiting_phrase(state):
            return _without_a_phrase(state, declaration)
        return [Option("Give the dice that are waited for", Draft("answer"))]
    if game := game_in_play(state):
        return game.options(state) or [Option("End the sortie", EndSortie())]
    if for_the_war := war_options(state):
        return for_the_war
    if not state.get(CampaignInfo).sorties:
        if not state.all(Pilot):
            return [Option("Add a pilot", Draft("pilot add"))]
        if not state.all(Aircraft):
            return [Option("Add an aircraft", Draft("aircraft add"))]
    onward = [Option("Start a sortie", Draft("sortie start")), Option("Let a day pass", Advance(1))]
    if state.get(War).ending:
        onward.append(Option("Post the squadron to another theatre", Draft("theatre begin")))
    return onward


def _without_a_phrase(state: State, declaration: int) -> list[Option]:
    """Giving up on the witnesses is never the likeliest step."""
    mix = Option("Mix in a player's phrase", Draft("dice mix"))
    if not state.get(Scrutiny).witnessing and not open_call(state):
        return [mix]
    waive = Option("Roll without the witnesses", WaiveWitnesses(declaration), "choice")
    return [waive] if open_call(state) else [mix, waive]


def _spare(state: State, viewer: Viewer, wanted: set[int] | None) -> Iterator[Option]:
    sortie = current_sortie(state)
    if sortie is None or state.get(Pending).orders:
        return
    game = game_called(sortie.system)
    for flight in sortie.flights:
        asked_for = wanted is None or flight.pilot in wanted
        if asked_for and viewer.flies(flight.pilot) and game.is_airborne(state, flight):
            yield from game.spare_options(state, flight, for_gm=viewer.is_gm)


def _is_open(viewer: Viewer, option: Option) -> bool:
    for_a_player = option.kind in ("choice", "spare") and not option.gm_only
    return viewer.is_gm or (for_a_player and viewer.flies(option.pilot))


def _as_seen(viewer: Viewer, option: Option) -> Option:
    return option if viewer.is_gm or option.odds_are_own else replace(option, odds="")
