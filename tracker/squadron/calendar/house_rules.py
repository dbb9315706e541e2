"""The house rules for the time between sorties (H): figures that a GM can change."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import asdict

from tracker.core.command import Command, Events
from tracker.core.dice.rolling import Dice
from tracker.core.errors import Refused
from tracker.core.event import Event
from tracker.core.limits import converted
from tracker.core.phrasing import listed
from tracker.core.state import Implicit, State

Target = Annotated[int, Meta(ge=3, le=18)]
Days = Annotated[int, Meta(ge=1, le=365)]
Percent = Annotated[int, Meta(ge=0, le=100)]


class House(Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    mechanic: Annotated[int, Meta(ge=5, le=40)] = 12
    repair_crews: Annotated[int, Meta(ge=1, le=100)] = 2
    work_hours: Annotated[int, Meta(ge=1, le=24)] = 8
    defect_hours: Annotated[int, Meta(ge=1, le=1_000)] = 4
    queue_on_landing: bool = False
    replacement_days: Days = 3
    evasion: Target = 9
    rescue: Target = 11
    news: Target = 9
    news_days: Days = 7
    news_rolls: Annotated[int, Meta(ge=1, le=100)] = 3
    take_prisoners: bool = False
    breakout: Target = 6
    happenings: bool = True
    probable_at: Percent = 33
    turn_back_at: Percent = 50
    raid_share: Annotated[int, Meta(ge=1, le=100)] = 50
    improve_every: Annotated[int, Meta(ge=0, le=1_000)] = 8
    improve_up_to: Annotated[int, Meta(ge=1, le=40)] = 16


MEANINGS = {
    "mechanic": "The ground crews' Mechanic skill.",
    "repair-crews": "How many aircraft a side can work on at once.",
    "work-hours": "The hours that a crew works in a day.",
    "defect-hours": "The hours that one try at a defect takes.",
    "queue-on-landing": "Whether damaged aircraft join the repair queue by themselves.",
    "replacement-days": "The days that it takes to fill a vacancy in an establishment.",
    "evasion": "The roll to stay free after coming down on enemy ground.",
    "rescue": "The roll to be picked up from the sea at once.",
    "news": "The roll for a missing pilot to come back.",
    "news-days": "The days between rolls for a missing pilot.",
    "news-rolls": "How many of those rolls fail before hope is given up.",
    "take-prisoners": "Whether the enemy, down on home ground, is captured.",
    "breakout": "The monthly roll for a prisoner to escape, under the switch breakouts.",
    "happenings": "Whether a theatre rolls on its table of squadron life before each mission.",
    "probable-at": "The percentage of HP at or under which a damaged enemy is a probable.",
    "turn-back-at": "The percentage of HP at or under which a bomber turns back.",
    "raid-share": "The percentage of its bombers that must bomb for a raid to get through.",
    "improve-every": "The sorties that earn a better skill. With 0, none is proposed.",
    "improve-up-to": "The highest level that is proposed for a skill.",
}
_USUAL = House()
_YES_OR_NO = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}


class HouseChanges(Implicit):
    kind = "house"

    values: dict[str, int | bool] = {}


def house_rules(state: State) -> House:
    changes = state.get(HouseChanges).values
    return converted(changes, House, "The house rules") if changes else _USUAL


def figures_of(house: House) -> dict[str, int | bool]:
    return {key.replace("_", "-"): value for key, value in asdict(house).items()}


def shown(value: int | bool) -> str:
    return ("off", "on")[value] if isinstance(value, bool) else str(value)


def read_house_rules(typed: Mapping[str, Any]) -> dict[str, int | bool]:
    """Figures from what a GM typed, or a refusal of an unknown rule or an impossible value."""
    usual, loose = figures_of(_USUAL), {}
    for key, value in typed.items():
        name = key.replace("_", "-")
        if name not in usual:
            raise Refused(f"There is no house rule {key[:60]!r}: choose from {listed(usual)}.")
        loose[name] = _YES_OR_NO.get(str(value).lower()) if isinstance(usual[name], bool) else value
        if loose[name] is None:
            raise Refused(f"The house rule {name} is on or off: write it like {name}=on.")
    figures = figures_of(converted(loose, House, "The house rules"))
    return {name: figures[name] for name in loose}


class HouseRulesSet(Event, frozen=True):
    category = "campaign"
    public = True

    values: dict[str, int | bool]

    def fold(self, state: State) -> None:
        state.get(HouseChanges).values.update(self.values)

    def words(self, state: State) -> str:
        return "House rules (H): " + listed(f"{k} {shown(v)}" for k, v in self.values.items())


class SetHouseRules(Command, frozen=True):
    """Change house rules."""

    verb = "house set"
    noun = "house rule"

    values: dict[str, int | bool]

    def decide(self, state: State, dice: Dice) -> Events:
        now = figures_of(house_rules(state))
        if changed := {k: v for k, v in read_house_rules(self.values).items() if now[k] != v}:
            yield HouseRulesSet(changed)
