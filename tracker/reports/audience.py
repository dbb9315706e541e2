"""For whose eyes something is written that is meant to be handed on."""

from tracker.core.errors import Refused
from tracker.core.names import plain
from tracker.core.phrasing import listed
from tracker.core.remedy import Give, Omit
from tracker.core.state import State
from tracker.squadron.model.sides import own_side
from tracker.squadron.present import present_pilots


def audience(state: State, side: str | None, *, gm: bool) -> str | None:
    """The side that was named, or None for the `gm`, or else the players' side."""
    if gm and side is not None:
        raise Refused("The GM's view is not a side's", Omit("side"), Omit("gm"))
    if gm or side is not None:
        return side
    return players_side(state, Give("gm", words="show everything with {}")) or None


def players_side(state: State, *other_ways: Give) -> str:
    """Without players it is the campaign's own side, which is "" until there is any."""
    if len(played := played_sides(state)) > 1:
        reason = f"The players fly for {listed(played)}"
        raise Refused(reason, Give("side", words="choose one with {}"), *other_ways)
    return played[0] if played else own_side(state)


def played_sides(state: State) -> list[str]:
    played = (pilot for pilot in present_pilots(state) if pilot.profile.player)
    return list({plain(pilot.side): pilot.side for pilot in played}.values())
