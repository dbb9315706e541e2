"""The dogfight's part of the web pages."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import asdict

from tracker.core.state import State
from tracker.games.dogfight.rules.orders import orders_of
from tracker.games.dogfight.rules.plane import planes_flying
from tracker.games.dogfight.rules.plans import coming_plan
from tracker.web.game_pages import OVERRIDE, Form, GamePages


def _orders(state: State, fixed: Mapping[str, Any]) -> dict[str, Any]:
    return {"orders": orders_of(state, fixed.get("pilot", 0))}


def _plan(state: State, fixed: Mapping[str, Any]) -> dict[str, Any]:
    return asdict(coming_plan(state, fixed.get("pilot", 0)))


def _guns(state: State, pilots: list[int]) -> list[str]:
    planes = (plane for plane in planes_flying(state) if plane.pilot.id in pilots)
    return [group.weapon.name for plane in planes for group in plane.fixed_guns()]


_YARDS = {"range": "Starting range, in yards"}
_FIGURES = ("hp", "dr", "ht", "handling", "stability", "size", "speed", "accel", "camouflage")

_FORMS = {
    "pilot orders": Form(
        "Standing orders",
        "Save",
        "How this pilot flies when the fight is played by standing orders.",
        {
            "fire_within": "Fire within, in yards",
            "half_rate": "Fire at half rate",
            "throttle_back": "Throttle back on an oil leak",
            "leave_at": "Leave at this % of HP",
            "manoeuvres": "Try Barrel Rolls and Wing Overs",
            "bail_out": "Jump, on having to come down",
            "way_home": "The throttle on the way home",
        },
        start=_orders,
        optional=("manoeuvres", "bail_out", "way_home"),
    ),
    "damage": Form(
        "Damage",
        hint="Harm from outside the dogfight, such as flak.",
        labels={"points": "Points, for hp", "engine": "Engine, for an oil leak"},
    ),
    "repair": Form(
        "Repair at once", "Repair", labels={"points": "Points, for hp"}, omitted=("defect",)
    ),
    "rearm": Form("Rearm", labels=OVERRIDE),
    "position": Form("Set the position", "Set", "Whatever you leave open is rolled."),
    "spot": Form("Spot", "Roll", labels={"sun": "Who tries for the sun", **_YARDS}),
    "initiative": Form("Initiative", "Roll", labels=_YARDS),
    "engage": Form("Engage", hint="Set up a pairing, or switch targets.", labels=_YARDS | OVERRIDE),
    "fire": Form(
        "Fire",
        labels={"half": "At half rate", "guns": "Guns, if not all", **OVERRIDE},
        folded=("target", "reason"),
        names={"guns": _guns},
        link="Aim…",
        link_keeps=("pilot", "target"),
    ),
    "plan": Form(
        "Plan the next round",
        "Save",
        "For a round that is flown in one go. What you leave open follows the standing orders.",
        {
            "fire_within": "Fire only within, in yards",
            "half": "At half rate",
            "press_on": "Press on, whatever the damage",
        },
        start=_plan,
    ),
    "bomb": Form("Bomb", labels={"weave": "Weave, to throw off the flak", **OVERRIDE}),
    "throttle": Form("Throttle", "Set", labels={"half": "Half throttle"}),
    "bail-out": Form("Bail out", hint="The aircraft is lost."),
    "put-down": Form("Put it down", hint="A forced landing, or a ditching."),
    "leave": Form("Leave the fight", "Leave", labels=OVERRIDE),
}

PAGES = GamePages(
    forms=_FORMS,
    in_flight=(
        "position",
        "spot",
        "initiative",
        "engage",
        "fire",
        "bomb",
        "plan",
        "throttle",
        "leave",
        "bail-out",
        "put-down",
        "damage",
    ),
    on_aircraft={"damage": "Damage", "repair": "Repair", "rearm": "Rearm"},
    on_pilot={"pilot orders": "Standing orders"},
    in_cockpit={"plan": "Plan the next round"},
    has_odds=True,
    figures=dict.fromkeys(_FIGURES, ""),
    has_stock=True,
)
