"""A pilot of one's own again: the choices of a player whose last is gone for good (H)."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from tracker.core.ask import Ask, Reason
from tracker.core.command import Command, Events, Run
from tracker.core.dice.rolling import Dice
from tracker.core.errors import Refused
from tracker.core.event import Event, PilotId
from tracker.core.limits import Name
from tracker.core.phrasing import because
from tracker.core.remedy import Draft
from tracker.core.state import State
from tracker.squadron.calendar.replacements import establishment_of
from tracker.squadron.model.pilot import Pilot, Profile
from tracker.squadron.model.player import Applicant, own_pilots, player_named
from tracker.squadron.model.sides import is_same_side, side_today
from tracker.squadron.model.sortie import check_between_sorties, current_sortie
from tracker.squadron.option import Option
from tracker.squadron.pilots.attendance import PlayersCommand, all_players, known_player
from tracker.squadron.pilots.profiles import AddPilot, ChangePilot, check_name
from tracker.squadron.pilots.traits import SetLuck
from tracker.squadron.present import present_pilots

# What a character from a file takes from the squadron.
_NOT_HERS_TO_CHOOSE = ("side", "squadron", "rank", "player", "table_dice", "quality", "leadership")


def lost_pilot(state: State, player: str) -> Pilot | None:
    """A player's last pilot, if she has none left. One who is missing may yet come back."""
    own = own_pilots(state, player)
    if not own or any(pilot.remains for pilot in own):
        return None
    return max(own, key=lambda pilot: player_named(state, player).pilots[pilot.id])


def free_pilots(state: State, lost: Pilot) -> list[Pilot]:
    """Those who could take a lost pilot's place: they serve on his side, and are nobody's."""
    ours = (each for each in present_pilots(state) if is_same_side(state, each.side, lost.side))
    return [each for each in ours if each.serving and not each.profile.player]


def offers_waiting(state: State) -> Iterator[tuple[str, Applicant]]:
    """Each player whose character waits for the GM, with that character."""
    for name in all_players(state):
        if (offer := player_named(state, name).offer) and lost_pilot(state, name):
            yield name, offer


def skills_in_words(sheet: Profile) -> str:
    return f"Piloting {sheet.piloting}, Tactics {sheet.tactics}, Gunner {sheet.gunner}"


def character_in_words(character: Applicant) -> str:
    """Every figure that counts in the air, so that the GM knows what he accepts."""
    sheet = character.profile
    figures = [
        skills_in_words(sheet),
        f"Parachuting {sheet.parachuting}, DX {sheet.dx}, IQ {sheet.iq}, Per {sheet.per}",
        f"HT {sheet.ht}, HP {sheet.hp}, FP {sheet.fp}",
        f"Acute Vision {sheet.acute_vision}" if sheet.acute_vision else "",
        "Combat Reflexes" if sheet.combat_reflexes else "",
        f"Luck ({character.luck})" if character.luck != "none" else "",
    ]
    return f"{sheet.name}: {', '.join(filter(None, figures))}"


class TakeOverPilot(PlayersCommand, frozen=True):
    """Give a player who has lost her pilot one of the squadron, with his record and aircraft."""

    verb = "player take-over"
    title = "Take over a pilot"
    noun = "choice of a pilot"

    successor: Annotated[PilotId, Ask(label="Pilot", players=True)]

    def decide(self, state: State, dice: Dice) -> Events:
        lost, pilot = _bereft_of(state, self.player), state.get(Pilot, self.successor)
        if pilot not in free_pilots(state, lost):
            raise Refused(
                f"{pilot.name} is not free to be taken over",
                f"choose a pilot who serves with {side_today(state, lost.side)} and has no player",
            )
        hers = replace(
            pilot.profile, player=lost.profile.player, table_dice=lost.profile.table_dice
        )
        yield from ChangePilot(pilot.id, hers, f"in place of {lost.name}").decide(state, dice)


class NamePilot(PlayersCommand, frozen=True):
    """Give a player who has lost her pilot a new one, with the skills of any other recruit."""

    verb = "player new-pilot"
    title = "Name a new pilot"
    noun = "new pilot"
    button = "Join the squadron"
    hint = "A new pilot has the skills of any other recruit."

    name: Annotated[Name, Ask(label="The pilot's name", players=True)]

    def decide(self, state: State, dice: Dice) -> Events:
        lost = _bereft_of(state, self.player)
        yield from AddPilot(_recruit(state, lost, self.name)).decide(state, dice)


class CharacterOffered(Event, frozen=True):
    """A later offer of the same player takes the place of an earlier one."""

    player: str
    character: Applicant

    category = "roster"

    def owning_side(self) -> str:
        return self.character.profile.side

    def fold(self, state: State) -> None:
        player_named(state, self.player).offer = self.character

    def words(self, state: State) -> str:
        return f"{self.player} asks to play {character_in_words(self.character)}"


class CharacterRefused(Event, frozen=True):
    player: str
    side: str
    name: str
    reason: str | None

    category = "roster"

    def owning_side(self) -> str:
        return self.side

    def fold(self, state: State) -> None:
        player_named(state, self.player).offer = None

    def words(self, state: State) -> str:
        return f"The GM turns down {self.player}'s {self.name}{because(self.reason)}"


class OfferCharacter(PlayersCommand, frozen=True):
    """Bring a GCS sheet for a player who has lost her pilot. It waits for the GM to accept it."""

    verb = "player offer"
    noun = "offer of a character"
    has_form = False

    character: Annotated[Applicant, Ask(players=True)]

    def decide(self, state: State, dice: Dice) -> Events:
        lost, brought = _bereft_of(state, self.player), self.character.profile
        check_name(state, brought.name)
        recruit = _recruit(state, lost, brought.name)
        sheet = replace(brought, **{key: getattr(recruit, key) for key in _NOT_HERS_TO_CHOOSE})
        yield CharacterOffered(
            known_player(state, self.player), replace(self.character, profile=sheet)
        )


class AcceptCharacter(Command, frozen=True):
    """Accept the character that a player has brought, who joins the squadron."""

    verb = "player accept"
    title = "Accept the character"
    noun = "acceptance of a character"
    conduct = "ground"

    player: Name

    def decide(self, state: State, dice: Dice) -> Events:
        _bereft_of(state, self.player)
        character, id = _offer_of(state, self.player), state.seq + 1
        yield from AddPilot(character.profile).decide(state, dice)
        if character.luck != "none":
            yield from SetLuck(id, character.luck).decide(state, dice)


class RefuseCharacter(Command, frozen=True):
    """Turn down the character that a player has brought. She can then choose again."""

    verb = "player refuse"
    title = "Turn down the character"
    noun = "refusal of a character"
    conduct = "play"

    player: Name
    reason: Annotated[Reason, Ask("Why, for the player.")] = None

    def decide(self, state: State, dice: Dice) -> Events:
        name, sheet = known_player(state, self.player), _offer_of(state, self.player).profile
        yield CharacterRefused(name, sheet.side, sheet.name, self.reason)


def successor_options(state: State, player: str) -> Iterator[Option]:
    """Between sorties, the choices of a player who has lost her pilot. None of them is pressing."""
    lost = None if current_sortie(state) else lost_pilot(state, player)
    if lost is None:
        return
    yield Option("Name a new pilot", Draft(NamePilot.verb, {"player": player}), "spare", lost.id)
    for pilot in free_pilots(state, lost):
        yield Option(
            f"Take over {pilot.name}",
            TakeOverPilot(player, pilot.id),
            "spare",
            lost.id,
            odds=skills_in_words(pilot.profile),
            odds_are_own=True,
        )


def acceptance_options(state: State) -> Iterator[Option]:
    """Between sorties, the GM's answer to each character that waits for him."""
    for name, offer in () if current_sortie(state) else offers_waiting(state):
        words = f"Accept {name}'s {character_in_words(offer)}"
        yield Option(words, AcceptCharacter(name), "choice", gm_only=True)


def _bereft_of(state: State, player: str) -> Pilot:
    """The pilot whom a player has lost, or a refusal if she may not choose another now."""
    name = known_player(state, player)
    check_between_sorties(state)
    if lost := lost_pilot(state, name):
        return lost
    pilot = next(each for each in own_pilots(state, name) if each.remains)
    if pilot.status == "missing":
        settle = Run("say what became of him", Draft("pilot status", {"pilot": pilot.id}))
        raise Refused(
            f"{pilot.name} may yet come back, and {name} gets a stand-in until then", settle
        )
    raise Refused(f"{name} still has {pilot.name}, and gets a stand-in when one is needed.")


def _offer_of(state: State, player: str) -> Applicant:
    name = known_player(state, player)
    if offer := player_named(state, name).offer:
        return offer
    raise Refused(f"{name} has brought no character.")


def _recruit(state: State, lost: Pilot, name: str) -> Profile:
    """As the side's replacements are, if it gets any."""
    old = replace(lost.profile, side=side_today(state, lost.side))
    establishment = establishment_of(state, old.side)
    sheet = (
        establishment.recruit if establishment else Profile(name, old.side, squadron=old.squadron)
    )
    return replace(sheet, name=name, side=old.side, player=old.player, table_dice=old.table_dice)
