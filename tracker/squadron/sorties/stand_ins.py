"""Stand-ins: a player whose own pilot is not flying takes one of the squadron who is (H)."""

from collections.abc import Sequence

from tracker.core.command import Events
from tracker.core.event import Event, PilotId
from tracker.core.names import name_of, plain
from tracker.core.revision import since
from tracker.core.state import State
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.player import Seats, has_fit_pilot, own_pilots, player_named
from tracker.squadron.model.sortie import flight_of, sortie_under_way
from tracker.squadron.pilots.attendance import players_present

# Those aboard each aircraft. The first flies it.
Crews = Sequence[Sequence[int]]


class StandInTaken(Event, frozen=True):
    """A player flies another pilot than her own. With `table_dice`, she rolls real dice for him."""

    player: str
    pilot: PilotId
    table_dice: bool

    owned_by = "pilot"
    category = "action"
    public = True

    def fold(self, state: State) -> None:
        player = player_named(state, self.player)
        player.stand_ins = [*(id for id in player.stand_ins if id != self.pilot), self.pilot]
        state.get(Seats).stand_ins[self.pilot] = flight_of(state, self.pilot).player = self.player
        state.get(Pilot, self.pilot).lent_dice = self.table_dice

    def words(self, state: State) -> str:
        return f"{self.player} flies {name_of(state, self.pilot)} as a stand-in"


def unseated(state: State, side: str, crews: Crews) -> list[str]:
    """The players of a side who are present, and have no pilot of their own in these crews."""
    aboard = {plain(state.get(Pilot, id).profile.player) for crew in crews for id in crew}
    return [name for name in players_present(state, side) if plain(name) not in aboard]


def free_seats(state: State, side: str, crews: Crews) -> list[int]:
    """The pilots of a side's aircraft that have no player's pilot aboard."""
    sheets = ([state.get(Pilot, id) for id in crew] for crew in crews)
    ours = (crew for crew in sheets if plain(crew[0].side) == plain(side))
    return [crew[0].id for crew in ours if not any(each.profile.player for each in crew)]


def stand_ins_among(state: State, players: Sequence[str], seats: Sequence[int]) -> dict[int, str]:
    """By pilot, who flies him. Each keeps her last stand-in, or takes the last free seat."""
    taken: dict[int, str] = {}
    for name in players:
        for last in player_named(state, name).stand_ins[-1:]:
            if last in seats:
                taken.setdefault(last, name)
    left = [id for id in reversed(seats) if id not in taken]
    return taken | dict(zip(left, [n for n in players if n not in taken.values()], strict=False))


@since(3)
def take_stand_ins(state: State, *, for_everyone: bool = False) -> Events:
    """For those without a fit pilot, or `for_everyone` who has no seat in the sortie under way."""
    flights, taken = sortie_under_way(state).flights, state.get(Seats).stand_ins
    crews, flying = [f.crew for f in flights], [f.crew for f in flights if f.flying]
    for side in dict.fromkeys(flight.side for flight in flights):
        waiting = [name for name in unseated(state, side, crews) if name not in taken.values()]
        players = [name for name in waiting if for_everyone or not has_fit_pilot(state, name)]
        seats = [id for id in free_seats(state, side, flying) if id not in taken] if players else []
        for pilot, name in stand_ins_among(state, players, seats).items():
            yield StandInTaken(name, pilot, own_pilots(state, name)[-1].profile.table_dice)
