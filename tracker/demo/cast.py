"""Who is in the demo, and the missions that they fly. They are nobody in particular."""

from typing import NamedTuple

from msgspec.structs import replace

from tracker.squadron.model.pilot import Profile
from tracker.squadron.model.sortie import Briefing

NAME = "Summer 1940 (demo)"
SIDE = "RAF"
ENEMY = "Luftwaffe"
FIGHTER = "spitfire-1"
HOUSE_RULES: dict[str, int | bool] = {
    "queue-on-landing": True,
    "take-prisoners": True,
    "repair-crews": 1,
    "news-days": 4,
    "improve-every": 5,
}

RECRUIT = Profile("Recruit", SIDE, rank="Pilot Officer", squadron="Kestrel Squadron")
FOUNDERS = (
    replace(
        RECRUIT,
        name="Ann Bell",
        rank="Flight Lieutenant",
        callsign="Red Leader",
        piloting=14,
        tactics=13,
        gunner=14,
        per=12,
    ),
    replace(RECRUIT, name="Jan Nowak", piloting=14, gunner=13, combat_reflexes=True),
    replace(RECRUIT, name="Sean O'Brien", piloting=13, tactics=11, gunner=13),
    replace(RECRUIT, name="František Vlk", piloting=13, gunner=14, ht=12),
    replace(RECRUIT, name="Edith Marsh", per=13),
)
SERIALS = ("K9942", "N3180", "P9374", "R6614", "X4110")


class Unit(NamedTuple):
    """An enemy unit. `crew` is how many of those aboard have names."""

    name: str
    type: str
    crew: int
    skill: int


FIGHTERS = Unit("JG 90", "bf-109e", 1, 13)
HEINKELS = Unit("KG 91", "he-111h", 2, 11)
STUKAS = Unit("StG 92", "ju-87b", 2, 11)


class Mission(NamedTuple):
    """One sortie of the sample campaign.

    `ours` is how many of the squadron fly, and `rest` how many days pass afterwards.
    """

    briefing: Briefing
    ours: int
    theirs: tuple[tuple[Unit, int], ...]
    minutes: int
    rest: int


def _scramble(name: str, place: str, time: str, height: int, target: str = "") -> Briefing:
    return Briefing(
        name,
        "Interception",
        place,
        height=height,
        time=time,
        radar=(SIDE,),
        target=target,
        distance=20,
        enemy_distance=70,
        sea=25,
    )


MISSIONS = (
    Mission(
        Briefing(
            name="Convoy patrol",
            duty="Patrol",
            place="Off Dover",
            over="sea",
            height=8_000,
            weather="haze",
            time="08:40",
            distance=40,
        ),
        2,
        ((FIGHTERS, 2),),
        70,
        2,
    ),
    Mission(_scramble("Scramble", "Over Ashford", "10:15", 18_000), 3, ((FIGHTERS, 3),), 45, 0),
    Mission(
        _scramble("Evening raiders", "Over Sheppey", "17:30", 12_000, "Chatham dockyard"),
        3,
        ((HEINKELS, 2), (FIGHTERS, 1)),
        55,
        4,
    ),
    Mission(
        Briefing(
            name="Channel sweep",
            duty="Sweep",
            place="Near Calais",
            over="enemy",
            height=20_000,
            weather="cloud",
            time="06:20",
            distance=70,
            sea=25,
        ),
        2,
        ((FIGHTERS, 2),),
        80,
        5,
    ),
    Mission(
        _scramble("Stukas", "Over Folkestone", "13:05", 9_000, "Hawkinge airfield"),
        3,
        ((STUKAS, 2), (FIGHTERS, 1)),
        40,
        1,
    ),
    Mission(_scramble("Free hunt", "Over Canterbury", "15:50", 22_000), 3, ((FIGHTERS, 3),), 50, 3),
    Mission(
        Briefing(
            "Dawn patrol", "Patrol", "Off Dungeness", "sea", 10_000, time="05:30", distance=45
        ),
        2,
        ((FIGHTERS, 2),),
        75,
        6,
    ),
    Mission(
        _scramble("The big raid", "Over Maidstone", "12:10", 16_000, "Biggin Hill"),
        4,
        ((HEINKELS, 2), (FIGHTERS, 2)),
        60,
        3,
    ),
)
