"""Beginning a campaign, and choosing its rules."""

import datetime
from collections.abc import Iterable, Mapping

from tracker.core.campaign_info import CampaignBegan, CampaignInfo, SwitchesSet
from tracker.core.command import END_SORTIE, Command, Events
from tracker.core.dice.rolling import Dice
from tracker.core.errors import Refused
from tracker.core.limits import Name
from tracker.core.phrasing import listed
from tracker.core.registry import Registry, all_contents
from tracker.core.rulebook import SWITCHES
from tracker.core.state import State


def _presets() -> Iterable[tuple[str, dict[str, str]]]:
    merged: dict[str, dict[str, str]] = {}
    for each in all_contents():
        for name, choices in each.presets.items():
            merged.setdefault(name, {}).update(choices)
    return merged.items()


PRESETS = Registry("presets", _presets)


class BeginCampaign(Command, frozen=True):
    verb = "init"
    noun = "new campaign"
    has_form = False
    conduct = "play"
    undoable = False

    format: int
    campaign: str
    name: Name
    date: str
    seeded: bool
    switches: dict[str, str]

    def decide(self, state: State, dice: Dice) -> Events:
        if state.get(CampaignInfo).campaign:
            raise Refused("This campaign has already begun.")
        try:
            day = datetime.date.fromisoformat(self.date)
        except ValueError:
            raise Refused(f"{self.date!r} is not a date: write it like 1940-07-10.") from None
        _check_switches(self.switches)
        yield CampaignBegan(self.format, self.campaign, self.name, day.isoformat(), self.seeded)
        yield SwitchesSet(self.switches)


class SetSwitches(Command, frozen=True):
    """Change switches, between sorties."""

    verb = "rules set"
    noun = "change of rules"

    switches: dict[str, str]

    def decide(self, state: State, dice: Dice) -> Events:
        _check_switches(self.switches)
        if state.get(CampaignInfo).sortie:
            raise Refused("The rules change only between sorties", END_SORTIE)
        changed = {k: v for k, v in self.switches.items() if SWITCHES[k].of(state) != v}
        if changed:
            yield SwitchesSet(changed)


def preset(name: str) -> dict[str, str]:
    if name not in PRESETS:
        raise Refused(f"There is no preset {name!r}: choose {listed(PRESETS, 'or')}.")
    return dict(PRESETS[name])


def _check_switches(switches: Mapping[str, str]) -> None:
    for name, value in switches.items():
        if name not in SWITCHES:
            raise Refused(f"There is no switch {name!r}: choose from {listed(SWITCHES)}.")
        if value not in SWITCHES[name].choices:
            choices = listed(SWITCHES[name].choices, "or")
            raise Refused(f"The switch {name} is {choices}, not {value!r}.")
