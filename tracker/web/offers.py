"""Where the viewer's options stand on the board, as buttons."""

from typing import NamedTuple

from tracker.core.arguments import arguments_of
from tracker.core.command import Command, args_of
from tracker.core.phrasing import listed
from tracker.core.state import State
from tracker.service.options import likeliest, options_for, player_of, short_words
from tracker.service.viewer import Viewer
from tracker.squadron.game import game_called, game_in_play
from tracker.squadron.model.sortie import current_sortie
from tracker.squadron.option import Option
from tracker.squadron.pilots.luck import UseLuck
from tracker.squadron.sorties.turn import EndTurn
from tracker.web.game_pages import pages_of


class Offer(NamedTuple):
    """A button. `player` tells the GM that the choice is really someone else's.

    `form` is a link to the command's form: its label, and the pilots that it keeps.
    """

    label: str
    command: Command
    option: Option
    player: str
    form: tuple[str, dict[str, object]] | None
    # What standing orders will do, if it ends a player's turn.
    gloss: str = ""

    @property
    def key(self) -> str:
        return f"{self.command.verb} {bytes(args_of(self.command)).decode()}"


class Offers(NamedTuple):
    """`first` is what Enter gives, and `others` stand under it. `results` are those of a shot."""

    first: Offer | None
    others: list[Offer]
    by_pilot: dict[int, list[Offer]]
    results: list[Offer]

    @property
    def all(self) -> list[Offer]:
        on_cards = [offer for offers in self.by_pilot.values() for offer in offers]
        return [*filter(None, [self.first]), *self.others, *on_cards, *self.results]


NO_OFFERS = Offers(None, [], {}, [])


def offers_to(state: State, viewer: Viewer) -> Offers:
    game = game_in_play(state)
    options = options_for(state, viewer)
    if game is None:
        # All that is left of a sortie on the ground is Luck on its last rolls.
        options = [each for each in options if isinstance(each.command, UseLuck | EndTurn)]
    ready = next((option for option in options if option.kind == "ready"), None)
    likely = likeliest(state, options) if viewer.is_gm and game else ready
    offers = Offers(None, [], {}, [])
    crowded = game and pages_of(game).choices_on_cards
    on_cards = ("spare", "choice") if crowded else ("spare",) if game else ()
    for option in options:
        if not isinstance(command := option.command, Command):
            continue
        player = player_of(state, option) if viewer.is_gm else ""
        offer = Offer(option.words, command, option, player, _form(command))
        if isinstance(command, EndTurn) and not viewer.is_gm:
            offer = offer._replace(gloss=_by_standing_orders(state, viewer, options))
        if option is likely:
            offers = offers._replace(first=offer)
        if option.kind == "result":
            offers.results.append(_short(state, offer))
        elif option.pilot and option.kind in on_cards:
            offers.by_pilot.setdefault(option.pilot, []).append(_short(state, offer))
        elif option is not likely:
            offers.others.append(offer)
    return offers


def _by_standing_orders(state: State, viewer: Viewer, options: list[Option]) -> str:
    sortie = current_sortie(state)
    if sortie is None:
        return ""
    game, own = game_called(sortie.system), (f for f in sortie.flights if viewer.flies(f.pilot))
    aloft = [flight for flight in own if game.is_airborne(state, flight)]
    ways = (way.outlook for flight in aloft if (way := game.way_home(state, flight)))
    moves = [each for each in options if not isinstance(each.command, UseLuck)]
    deeds = [*(short_words(state, o) for o in moves if o.advised), *filter(None, ways)]
    chosen = [f"{o.label} as chosen" for o in moves if o.chosen and not deeds]
    return listed(deeds or chosen) or ("Keep standing orders" if aloft else "")


def _short(state: State, offer: Offer) -> Offer:
    words = offer.option.label or short_words(state, offer.option)
    return offer._replace(label=words[0].upper() + words[1:])


def _form(command: Command) -> tuple[str, dict[str, object]] | None:
    if not command.link:
        return None
    pilots = (each.name for each in arguments_of(type(command)) if each.kind == "pilot")
    return command.link, {name: getattr(command, name) for name in pilots}
