"""Where the viewer's options stand on the board, as buttons."""

from typing import NamedTuple

from tracker.core.arguments import arguments_of
from tracker.core.command import Command, args_of
from tracker.core.state import State
from tracker.service.options import likeliest, options_for, player_of, short_words
from tracker.service.viewer import Viewer
from tracker.squadron.game import game_in_play
from tracker.squadron.option import Option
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

    @property
    def all(self) -> list[Offer]:
        on_cards = [offer for offers in self.by_pilot.values() for offer in offers]
        return [*filter(None, [self.first]), *self.others, *on_cards, *self.results]


NO_OFFERS = Offers(None, [], {}, [])


def offers_to(state: State, viewer: Viewer) -> Offers:
    game = game_in_play(state)
    if game is None:
        return NO_OFFERS
    pages, options = pages_of(game), options_for(state, viewer)
    likely = likeliest(state, options) if viewer.is_gm else None
    offers = Offers(None, [], {}, [])
    on_cards = ("spare", "choice") if pages.choices_on_cards else ("spare",)
    for option in options:
        if not isinstance(command := option.command, Command):
            continue
        player = player_of(state, option) if viewer.is_gm else ""
        offer = Offer(option.words, command, option, player, _form(command))
        if option is likely:
            offers = offers._replace(first=offer)
        if option.kind == "result":
            offers.results.append(_short(state, offer))
        elif option.pilot and option.kind in on_cards:
            offers.by_pilot.setdefault(option.pilot, []).append(_short(state, offer))
        elif option is not likely:
            offers.others.append(offer)
    return offers


def _short(state: State, offer: Offer) -> Offer:
    words = offer.option.label or short_words(state, offer.option)
    return offer._replace(label=words[0].upper() + words[1:])


def _form(command: Command) -> tuple[str, dict[str, object]] | None:
    if not command.link:
        return None
    pilots = (each.name for each in arguments_of(type(command)) if each.kind == "pilot")
    return command.link, {name: getattr(command, name) for name in pilots}
