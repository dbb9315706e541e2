"""The players, and the pilots that they fly and have flown."""

from tracker.core.names import plain
from tracker.core.phrasing import because, spaced
from tracker.core.state import State
from tracker.service.viewer import Viewer
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.player import Player, excuse_of, player_flying
from tracker.views.blocks import Layout, Link, Table, Text, joined, quiet
from tracker.views.value import View


class PlayersPilot(View, frozen=True):
    id: int
    name: str
    status: str
    stand_in: bool


class PlayerLine(View, frozen=True):
    """`flies` has her stand-in and her pilots who are not gone for good, and `earlier` the rest.

    `offer` is the name of a character that she has brought, while it waits for the GM.
    """

    name: str
    flies: list[PlayersPilot]
    earlier: list[PlayersPilot]
    away: bool
    offer: str | None


def players(state: State, viewer: Viewer) -> list[PlayerLine]:
    """Every player, by name, with those of her pilots that the viewer may see."""
    by_name = sorted(state.all(Player), key=lambda player: plain(player.name))
    return [player_line(state, viewer, player) for player in by_name]


def player_line(state: State, viewer: Viewer, player: Player) -> PlayerLine:
    seen = [
        id for id in dict.fromkeys([*player.pilots, *player.stand_ins]) if viewer.sees(state, id)
    ]
    offer = player.offer.profile.name if player.offer and seen else None
    line = PlayerLine(player.name, [], [], bool(excuse_of(state, player.name)), offer)
    for pilot in (state.get(Pilot, id) for id in seen):
        now = pilot.remains and player_flying(state, pilot.id) == player.name
        (line.flies if now else line.earlier).append(
            PlayersPilot(pilot.id, pilot.name, pilot.standing, pilot.id not in player.pilots)
        )
    return line


def players_layout(lines: list[PlayerLine]) -> Layout:
    rows = [
        ((line.name, quiet(" (away)" if line.away else "")), _seat(line), _named(line.earlier))
        for line in lines
    ]
    yield Table(["Player", "Flies", "Earlier"], rows)


def _seat(line: PlayerLine) -> Text:
    """One who has no fit pilot gets a stand-in as the next sortie takes off."""
    seated = line.away or any(pilot.status == "active" for pilot in line.flies)
    waiting = f"{line.offer} waits for the GM" if line.offer else ""
    remarks = "" if seated or not (line.flies or line.earlier) else "a stand-in", waiting
    return joined([_named(line.flies) if line.flies else "", *remarks], ", ")


def _named(pilots: list[PlayersPilot]) -> Text:
    def named(pilot: PlayersPilot) -> Text:
        status = "" if pilot.status == "active" else spaced(pilot.status)
        remark = ", ".join(filter(None, ["stand-in" if pilot.stand_in else "", status]))
        return Link(pilot.name, "pilot", pilot.id), quiet(because(remark))

    return joined(list(map(named, pilots)), ", ")
