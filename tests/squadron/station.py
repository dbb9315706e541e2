"""A duel that goes on between sorties."""

from tests.duel import Duel
from tracker.core.campaign_info import CampaignInfo
from tracker.squadron.calendar.house_rules import SetHouseRules
from tracker.squadron.calendar.readiness import readiness
from tracker.squadron.model.claim import Claim


class Station(Duel):
    @property
    def date(self):
        return self.state.get(CampaignInfo).date

    @property
    def claims(self):
        return self.state.all(Claim)

    @property
    def raf(self):
        return readiness(self.state, "RAF")[0]

    def plane(self, name):
        return self.aircraft(name)["id"]

    def house(self, **rules):
        return self.when(SetHouseRules(rules))

    def shoot_down(self, name, parachute=10):
        """Flak takes the aircraft past five times its HP below 0, which none survives."""
        return self.damage(name, "hp", {f"{name}.parachute": parachute}, points=1_000)
