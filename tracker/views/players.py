"""The players, and the pilots that they fly and have flown."""

from tracker.core.names import plain
from tracker.core.phrasing import spaced
from tracker.core.state import State
from tracker.service.viewer import Viewer
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.player import Player, player_flying
from tracker.views.blocks import Layout, Link, Table, Text, joined, quiet
from tracker.views.value import View


class PlayersPilot(View, frozen=True):
    id: int
    name: str
    status: str


class PlayerLine(View, frozen=True):
    """`flies` has the pilots who are hers now and not gone for good, and `earlier` the rest."""

    name: str
    flies: list[PlayersPilot]
    earlier: list[PlayersPilot]


def players(state: State, viewer: Viewer) -> list[PlayerLine]:
    """Every player, by name, with those of her pilots that the viewer may see."""
    by_name = sorted(state.all(Player), key=lambda player: plain(player.name))
    return [player_line(state, viewer, player) for player in by_name]


def player_line(state: State, viewer: Viewer, player: Player) -> PlayerLine:
    line = PlayerLine(player.name, [], [])
    for pilot in (state.get(Pilot, id) for id in player.pilots if viewer.sees(state, id)):
        now = pilot.remains and player_flying(state, pilot.id) == player.name
        (line.flies if now else line.earlier).append(
            PlayersPilot(pilot.id, pilot.name, pilot.standing)
        )
    return line


def players_layout(lines: list[PlayerLine]) -> Layout:
    rows = [(line.name, _named(line.flies), _named(line.earlier)) for line in lines]
    yield Table(["Player", "Flies", "Earlier"], rows)


def _named(pilots: list[PlayersPilot]) -> Text:
    def named(pilot: PlayersPilot) -> Text:
        status = "" if pilot.status == "active" else f" ({spaced(pilot.status)})"
        return Link(pilot.name, "pilot", pilot.id), quiet(status)

    return joined(list(map(named, pilots)), ", ")
