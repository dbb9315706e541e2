"""Whose turn it is: the one answer that every front end shows."""

from datetime import UTC, datetime

from msgspec import Struct

from tracker.campaign import Campaign
from tracker.core.dice.roll import GM
from tracker.core.phrasing import listed
from tracker.core.state import State
from tracker.service.referee import due_at
from tracker.service.viewer import Viewer
from tracker.service.waits import Matter, Wait, calls, waits
from tracker.squadron.life.downtime_choice import yet_to_choose
from tracker.squadron.model.sortie import current_sortie
from tracker.squadron.sorties.turn import Referee


class Awaited(Struct, frozen=True, kw_only=True):
    """Someone whom play waits for, and `what` for, in words. The GM's `name` is "gm"."""

    name: str
    matter: Matter
    what: str
    mine: bool


class Turn(Struct, frozen=True, kw_only=True):
    """Who is awaited, as one viewer may know it. During a sortie somebody always is.

    `ready` names the players who have ended their turn. `due` is when the `referee` will go on
    without the late, in UTC. `meanwhile` is what the viewer has still to choose, though nobody
    waits for it.
    """

    mine: bool
    waiting_for: list[str]
    awaited: list[Awaited]
    ready: list[str]
    referee: bool
    due: str | None
    meanwhile: str | None

    @property
    def words(self) -> str:
        """Such as "Waiting for Alice and Bob: orders for round 3". Empty if nobody is awaited."""
        by_what: dict[str, list[str]] = {}
        for each in self.awaited:
            by_what.setdefault(each.what, []).append("the GM" if each.name == GM else each.name)
        parts = [f"{listed(names)}: {what}" for what, names in by_what.items()]
        return f"Waiting for {'; '.join(parts)}" if parts else ""

    @property
    def has_players(self) -> bool:
        """Whether anyone but the GM is awaited, or is waiting for him."""
        return bool(self.ready) or any(self.referee or name != GM for name in self.waiting_for)

    @property
    def own(self) -> Awaited | None:
        """What the viewer is awaited for."""
        return next((each for each in self.awaited if each.mine), None)


def turn_for(campaign: Campaign, state: State, viewer: Viewer) -> Turn:
    found = waits(state, campaign.waiting(state))
    if current_sortie(state) is None:
        # Luck after the landing holds up no other side, which therefore need not hear of it.
        found = [w for w in found if w.matter != "moment" or viewer.sees(state, w.pilot or 0)]
    elif not found:
        found = [Wait(GM, None, "gm", "the next move", state.seq)]
    due = due_at(campaign, state, found)
    awaited = list(dict.fromkeys(_as_told(state, viewer, wait) for wait in found))
    names = list(dict.fromkeys(wait.name for wait in found))
    ordering = all(wait.matter in ("orders", "gm") for wait in found)
    asked = dict.fromkeys(wait.name for wait in calls(state) if wait.pilot) if ordering else ()
    return Turn(
        mine=any(each.mine for each in awaited),
        waiting_for=names,
        awaited=awaited,
        ready=[name for name in asked if name not in names],
        referee=state.get(Referee).on,
        due=f"{datetime.fromtimestamp(due, UTC):%Y-%m-%dT%H:%M:%SZ}" if due else None,
        meanwhile="downtime" if yet_to_choose(state, viewer.pilots) and not found else None,
    )


def _as_told(state: State, viewer: Viewer, wait: Wait) -> Awaited:
    """What another side's pilot has to decide is that side's secret."""
    if wait.pilot and wait.matter != "dice" and not viewer.sees(state, wait.pilot):
        return Awaited(name=wait.name, matter="orders", what="orders", mine=False)
    # A witness's page answers by itself, with digits that only it holds. She has no move to make.
    mine = wait.is_for(viewer) and wait.matter != "witness"
    return Awaited(name=wait.name, matter=wait.matter, what=wait.what, mine=mine)
