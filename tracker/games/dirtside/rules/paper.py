"""Damage that was rolled on paper, marked on a craft."""

from tracker.core.errors import Refused
from tracker.core.state import State
from tracker.games.dirtside.rules.craft import CraftConditionSet, CraftState, RepairCraft
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.sorties.paper.game_rules import Harm, Harming, PaperRules


class DirtsideOnPaper(PaperRules):
    kinds = {"damage": r"(battle )?damaged?|yes"}
    points = "damage"

    def suffer(self, state: State, aircraft: Aircraft, harm: Harm, reason: str | None) -> Harming:
        if harm.kind != "damage" or harm.engine or harm.amount not in (None, 1):
            raise Refused("A Dirtside craft is damaged or it is not: write only damaged.")
        if state.get(CraftState, aircraft.id).damaged:
            return []
        yield CraftConditionSet(aircraft.id, True, reason, None)
        return [RepairCraft(aircraft.id)]
