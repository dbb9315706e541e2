"""Where the viewer's options stand on the board, as buttons."""

from typing import NamedTuple

from tracker.core.arguments import arguments_of
from tracker.core.command import Command, args_of
from tracker.core.phrasing import capitalised, listed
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

    @property
    def key(self) -> str:
        return f"{self.command.verb} {bytes(args_of(self.command)).decode()}"


class Offers(NamedTuple):
    """`first` is what Enter gives, and `others` stand under it. `results` are those of a shot."""

    first: Offer | None
    others: list[Offer]
    by_pilot: dict[int, list[Offer]]
    results: list[Offer]
    # What a player's pilots will do if she gives no other order.
    in_store: str = ""

    @property
    def all(self) -> list[Offer]:
        on_cards = [offer for offers in self.by_pilot.values() for offer in offers]
        return [*filter(None, [self.first]), *self.others, *on_cards, *self.results]


NO_OFFERS = Offers(None, [], {}, [])


def offers_to(state: State, viewer: Viewer) -> Offers:
    game = game_in_play(state)
    options = options_for(state, viewer)
    if game is None:
        # On the ground the buttons are Luck on a sortie's last rolls, and choices under a heading.
        options = [o for o in options if o.heading or isinstance(o.command, UseLuck | EndTurn)]
    likely = likeliest(state, options) if viewer.is_gm and game else _leading(options)
    offers = Offers(None, [], {}, [], _in_store(state, viewer, options))
    crowded = game and pages_of(game).choices_on_cards
    on_cards = ("spare", "choice") if crowded else ("spare",) if game else ()
    for option in options:
        if not isinstance(command := option.command, Command):
            continue
        player = player_of(state, option) if viewer.is_gm else ""
        offer = Offer(option.words, command, option, player, _form(command))
        if option is likely:
            offers = offers._replace(first=offer)
        if option.kind == "result":
            offers.results.append(_short(state, offer))
        elif option.pilot and (option.kind in on_cards or (option.heading and not game)):
            offers.by_pilot.setdefault(option.pilot, []).append(_short(state, offer))
        elif option is not likely:
            offers.others.append(offer)
    return offers


def _leading(options: list[Option]) -> Option | None:
    """A player's large button ends her turn, unless a tap from habit would waste her Luck."""
    luck = (each for each in options if each.advised and isinstance(each.command, UseLuck))
    return next(luck, None) or next((each for each in options if each.kind == "ready"), None)


def _in_store(state: State, viewer: Viewer, options: list[Option]) -> str:
    """What a player's pilots will do if she gives no other order. Empty if none is in the air."""
    sortie = current_sortie(state)
    if sortie is None or viewer.is_gm:
        return ""
    game, own = game_called(sortie.system), (f for f in sortie.flights if viewer.flies(f.pilot))
    aloft = [flight for flight in own if game.is_airborne(state, flight)]
    ways = [way.outlook for flight in aloft if (way := game.way_home(state, flight))]
    moves = (each for each in options if not isinstance(each.command, UseLuck))
    deeds = [
        short_words(state, each) if each.advised else f"{each.label}, as chosen"
        for each in moves
        if each.advised or each.chosen
    ]
    next_up = listed(ways or deeds)
    return f"Next: {next_up}" if next_up else "Keep standing orders" if aloft else ""


def _short(state: State, offer: Offer) -> Offer:
    words = offer.option.label or short_words(state, offer.option)
    return offer._replace(label=capitalised(words))


def _form(command: Command) -> tuple[str, dict[str, object]] | None:
    if not command.link:
        return None
    pilots = (each.name for each in arguments_of(type(command)) if each.kind == "pilot")
    return command.link, {name: getattr(command, name) for name in pilots}
