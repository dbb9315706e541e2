"""Players: the people at the table, and the pilots that each has flown."""

from msgspec import Struct

from tracker.core.campaign_info import CampaignInfo
from tracker.core.names import id_of_name, plain
from tracker.core.phrasing import counted
from tracker.core.state import Implicit, State
from tracker.squadron.model.pilot import Pilot, Profile
from tracker.squadron.model.strength import keep_listed, note_presence
from tracker.squadron.model.trait import LuckLevel


class Applicant(Struct, frozen=True, forbid_unknown_fields=True):
    """A pilot as a player's own file gives him."""

    profile: Profile
    luck: LuckLevel = "none"


class Player(Implicit):
    """Someone at the table. Her id is a hash of her name.

    `pilots` has every pilot who is or was hers, in order, with the event that gave him to her.
    `stand_ins` are those of the squadron whom she has flown in place of her own, the latest last.
    `offer` is a character that she has brought, while it waits for the GM.
    """

    kind = "player"

    name: str = ""
    pilots: dict[int, int] = {}
    stand_ins: list[int] = []
    offer: Applicant | None = None


class Excuse(Struct, frozen=True):
    """A `player` misses so many of the `sorties` that take off after the event `since`.

    If she is away `until_back`, they are not counted off.
    """

    player: str
    sorties: int
    since: int
    until_back: bool = False

    @property
    def words(self) -> str:
        how_long = (
            "until further notice" if self.until_back else f"for {counted(self.sorties, 'sortie')}"
        )
        return f"{self.player} is away {how_long}"


class Seats(Implicit):
    """The table as a whole.

    `players` are ids, in the order of their coming. `excuses` has those who are away, by plain
    name. `stand_ins` names the player of each stand-in of the latest sortie.
    """

    kind = "seats"

    players: list[int] = []
    excuses: dict[str, Excuse] = {}
    stand_ins: dict[int, str] = {}


def player_named(state: State, name: str) -> Player:
    """A player, however her name is capitalised. One who does not exist has no name or pilots."""
    return state.get(Player, id_of_name(Player.kind, name))


def player_flying(state: State, pilot: int) -> str:
    """The name of the player who flies a pilot now, or nothing if he is the GM's.

    Links, permissions and the turn all go by this answer.
    """
    if name := state.get(Pilot, pilot).profile.player:
        return player_named(state, name).name
    name = state.get(Seats).stand_ins.get(pilot, "")
    is_up = state.get(CampaignInfo).sortie is not None
    return name if name and (is_up or not has_fit_pilot(state, name)) else ""


def own_pilots(state: State, name: str) -> list[Pilot]:
    """The pilots whose sheets name a player, oldest first, whether or not they still serve."""
    pilots = (state.get(Pilot, id) for id in sorted(player_named(state, name).pilots))
    return [pilot for pilot in pilots if plain(pilot.profile.player) == plain(name)]


def has_fit_pilot(state: State, name: str) -> bool:
    return any(pilot.standing == "active" for pilot in own_pilots(state, name))


def excuse_of(state: State, name: str) -> Excuse | None:
    """A player's absence, if she is away."""
    return state.get(Seats).excuses.get(plain(name))


def give_pilot(state: State, name: str, pilot: int) -> None:
    """For folds: a player takes a pilot, who is then no stock enemy."""
    player = player_named(state, name)
    player.name = name
    if pilot not in player.pilots:
        player.offer = None
    player.pilots.setdefault(pilot, state.seq)
    keep_listed(state.get(Seats).players, player.id, wanted=True)
    state.get(Pilot, pilot).stock_seen = None
    note_presence(state, state.get(Pilot, pilot))


def take_pilot_back(state: State, name: str, pilot: int) -> None:
    """For folds: a player gives a pilot up. If she never flew him, nothing remembers it."""
    player = player_named(state, name)
    if (state.get(Pilot, pilot).last_flown or 0) < player.pilots.get(pilot, 0):
        del player.pilots[pilot]
    if not player.pilots:
        player.name, player.stand_ins = "", []
        keep_listed(state.get(Seats).players, player.id, wanted=False)
