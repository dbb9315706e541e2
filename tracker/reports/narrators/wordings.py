"""The ways of saying what happens in any system. None may say more than its event does."""

from tracker.reports.voice import Flourish

Wordings = tuple[str, ...]

TAKE_OFF = (
    "{Force} took off at {time}, flown by {crews}",
    "At {time} {force} left the ground, flown by {crews}",
    "{crews} took off at {time} in {force}",
)
BRIEFING = (
    "The duty was {duty}, at {height} feet {weather}",
    "The orders were for {duty}, at {height} feet {weather}",
    "The task was {duty}, at {height} feet {weather}",
)
COUNTABLE_DUTIES = ("patrol", "sweep", "interception", "raid", "scramble", "strike", "attack")
WEATHER = {
    "clear": "under a clear sky",
    "haze": "in haze",
    "cloud": "in cloud",
    "rain": "in rain",
    "overcast": "under an overcast sky",
    "dusk": "at dusk",
    "snow": "in snow",
    "fog": "in fog",
    "storm": "in a storm",
    "night": "by night",
}
ENEMY = (
    "The enemy had {force} in the air ({crews})",
    "The enemy flew {force} ({crews})",
    "Opposing them: {force} ({crews})",
    Flourish("Against them the enemy put up {force} ({crews})"),
)
RADAR = (
    "Ground radar was directing the {sides} aircraft",
    "The {sides} aircraft were under radar control",
    "Radar guided the {sides} aircraft",
)
ALL_HOME = (
    "{All} of our aircraft landed at {time}",
    Flourish("By {time} {all} of our aircraft were safely down"),
    "{All} of our aircraft had landed by {time}",
)
LEAVING: dict[str, Wordings] = {
    "draws clear of the fighters": (
        "{pilot} drew clear of the fighters",
        "{pilot} got out of reach",
    ),
    "breaks off": ("{pilot} made for home", "{pilot} left the fight", "{pilot} turned for base"),
    "heads for home": ("{pilot} turned for home", "{pilot} set course for home"),
    "stays with a straggler": ("{pilot} left the fight",),
    "short of fuel": (
        "Short of fuel, {pilot} had to turn for home",
        "{pilot} had no more fuel to fight with, and left",
    ),
}
DOWNED: dict[str, Wordings] = {
    "direct hit by flak": (
        "{machine} took a direct hit from the flak",
        "Flak brought down {machine}",
    ),
    "shot down": (
        "{machine} was shot down",
        Flourish("That was the end of {machine}"),
        "{machine} went down",
    ),
    "shot down by anti-aircraft fire": ("The ground fire brought {machine} down",),
    "shot to pieces": (
        "{machine} was shot to pieces",
        "{machine} was shot apart",
        Flourish("The burst tore {machine} apart"),
        Flourish("Little was left of {machine}"),
        Flourish("{machine} came apart under the fire"),
    ),
    "broke up": (
        Flourish("{machine} could stand no more, and broke up in the air"),
        Flourish("The damage told at last, and {machine} broke up"),
        Flourish("{machine} gave way under its damage and broke up"),
        "{machine} broke up",
        "{machine} broke up in the air",
        "{machine} came apart",
        "{machine} broke apart",
        Flourish("The airframe of {machine} failed"),
        Flourish("{machine} had taken too much, and fell apart"),
        Flourish("{machine} went down in pieces"),
    ),
    "wing shot off": (
        "{machine} lost a wing and went down",
        Flourish("A wing came away from {machine}"),
    ),
    "set on fire": ("{machine} caught fire and went down", "{machine} went down in flames"),
    "engine fire": (
        "{machine} was lost to the fire",
        "{machine} went down burning",
        Flourish("The fire finished {machine}"),
    ),
    "force-landed": (
        "{pilot} made a good forced landing",
        "{pilot} force-landed without further harm",
        Flourish("{pilot} put the machine down in one piece"),
    ),
    "wrecked in a forced landing": (
        "{pilot} tried a forced landing, and wrecked the aircraft",
        "{machine} was wrecked in the forced landing that followed",
    ),
    "ditched": (
        "{pilot} ditched",
        "{machine} was put down on the water",
        "{pilot} made a good ditching",
    ),
    "crashed into the sea": (
        "{pilot} tried to ditch, and hit the water hard",
        "The ditching went wrong, and {machine} broke up on the water",
    ),
    "crashed on landing": ("{machine} crashed on landing", "{machine} was wrecked on the airfield"),
    "abandoned": ("{machine} had to be abandoned", "{pilot} abandoned the aircraft"),
    "abandoned in a dive": ("{machine} would not pull out, and was abandoned",),
    "shot down as a straggler": (
        "The fighters shot {machine} down",
        "{machine} could not get away, and was shot down",
    ),
    "shot down covering a straggler": ("{machine} was shot down in trying to keep them off",),
    "dived into the ground": ("{machine} never pulled out",),
    "pilot killed": ("{machine} went down with its pilot dead",),
    "pilot unconscious": ("{machine} went down with its pilot senseless",),
}
BAILED_OUT = ("{pilot} bailed out", "{pilot} took to the parachute", "{pilot} jumped")
HURT_COMING_DOWN = {
    "parachute landing": "hurt in coming down",
    "crash landing": "hurt in the crash",
}
RESCUED = ("{pilot} was picked up from the sea", "{pilot} was pulled out of the sea alive")
FATES: dict[tuple[str, str | None], Wordings] = {
    ("killed", "the parachute failed"): ("The parachute failed, and {pilot} was killed",),
    ("killed", "went down with the aircraft"): ("{pilot} did not get out, and was killed",),
    ("killed", "wounds"): ("{pilot} died of wounds",),
    ("killed", "crashed"): ("{pilot} was killed in the crash",),
    ("killed", "drowned"): ("{pilot} came down in the sea, and drowned",),
    ("missing", "came down in the sea"): ("{pilot} came down in the sea, and was posted missing",),
    ("missing", "on the run behind the lines"): ("{pilot} was on the run behind the lines",),
    ("captured", "came down on enemy ground"): ("{pilot} was taken prisoner",),
    ("killed", None): ("{pilot} was killed{why}",),
    ("missing", None): ("{pilot} was posted missing{why}",),
    ("captured", None): ("{pilot} was taken prisoner{why}",),
}
LUCK_HELD = (
    "{pilot} had a stroke of luck in what came next",
    "But for a stroke of luck, what followed might have gone worse for {pilot}",
    "Then luck took a hand for {pilot}",
)
LUCK_FAILED = (
    "{pilot} trusted to luck, in vain",
    "{pilot}'s luck did not hold",
    "This time luck was not with {pilot}",
)
TIRED = (
    "{crews} took off tired",
    "Days of flying had told on {crews}",
    "{crews} had flown too much of late, and it showed",
)
