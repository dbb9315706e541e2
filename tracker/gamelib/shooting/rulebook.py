"""The shooting text's rolls, optional rules and caps, each with its origin."""

from tracker.core.dice.notation import D6
from tracker.core.dice.purpose import Purpose
from tracker.core.rulebook import Rule, Switch

HOMING_SKILL = 10
WORST_VISIBILITY = -10
BEST_WHEN_STARRED = 9
PARTIAL_COVER_STOPS = 4

ATTACK = Purpose(
    "attack", "T", "Shooting or a Homing Attack: a hit, and another per full Recoil of margin."
)
LOCK = Purpose("lock", "T", "Aim and Lock: on a success the rounds make their own attack.")
PARTIAL_COVER = Purpose("cover", "T", "Partial cover stops a hit on 4 to 6.", D6)

_OFF = ("off", "on")
RETAINED_AIM = Switch(
    "retained-aim",
    _OFF,
    "T",
    "In a ranged attack, sighted shots after an aimed one keep some Accuracy.",
)
HUD_REFLEX = Switch(
    "hud-reflex", _OFF, "T", "In a ranged attack, a HUD link can be a micro-reflex sight."
)
AMMO_NIGHT_VISION = Switch(
    "ammo-night-vision", _OFF, "T", "In a ranged attack, good homing rounds can see in the dark."
)
FUMBLED_LOCK = Switch(
    "fumbled-lock",
    _OFF,
    "T",
    "In a ranged attack, a critical failure to lock loses the Aim bonuses.",
)
SURPRISE = Switch(
    "surprise-attack", _OFF, "T", "In a ranged attack, an unaware target can give +4."
)
OPTIONAL_RULES = {
    switch.name: switch
    for switch in (RETAINED_AIM, HUD_REFLEX, AMMO_NIGHT_VISION, FUMBLED_LOCK, SURPRISE)
}

SIGHTS_CAP = Rule("sights-cap", "T", "Sights, scopes and computers add at most the base Accuracy.")
STABILITY_CAP = Rule(
    "stability-cap", "T", "On a vehicle, unstabilized aiming adds at most its Stability Rating."
)
VISIBILITY_CAP = Rule("visibility-cap", "T", "Visibility costs at most −10 in all.")
STARRED_CAP = Rule("unseen-cap", "T", "Against a target that cannot be seen, skill is at most 9.")
DARK_SIGHT = Rule(
    "seeing-in-the-dark",
    "T",
    "What sights, night vision or a close unsighted shot save in the dark.",
)
