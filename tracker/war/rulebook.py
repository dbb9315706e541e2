"""The war's rolls and modifiers. All are house rules."""

from tracker.core.dice.notation import Notation
from tracker.core.dice.purpose import Purpose
from tracker.core.rulebook import Rule

REVISION_2 = "tracker.war.revision_2"

_D6 = Notation(1, 6)

LULL = Purpose("lull", "H", "The days until the next mission, within the phase's range.", None)
WAR_NEWS = Purpose("war-news", "H", "Once a week, one of the phase's unheard news.", None)
DUTY = Purpose("duty", "H", "A row of the phase's missions that both sides can still fly.", None)
SITE = Purpose("site", "H", "One of the mission's targets or places.", None)
WEATHER = Purpose("weather", "H", "A row of the phase's weather.", None)
HEIGHT = Purpose("mission-height", "H", "The height, by thousands of feet.", None)
HOUR = Purpose("hour", "H", "The time of take-off, by quarters of an hour.", None)
ALLIED_UNIT = Purpose("allied-unit", "H", "Which allied unit of a role flies.", None)
ENEMY_UNIT = Purpose("enemy-unit", "H", "Which enemy unit of a role flies.", None)
EFFORT = Purpose("effort", "H", "The enemy's fighters: −1 up to 1, +1 from 6 and +2 from 9.", _D6)
LEADER = Purpose("leader", "H", "On a 6 a unit's leader flies with it.", _D6)
INTELLIGENCE = Purpose(
    "intelligence",
    "H",
    "A success tells the truth. A failure miscounts, and one by 4 or more misses a formation.",
)
MISCOUNT = Purpose("miscount", "H", "Intelligence is out by −2, −1, −1, +1, +1 or +2.", _D6)
STUDY = Purpose("study", "H", "The IQ of a pilot who has studied. A success tells the truth.")
PLANNING_ROLLS = (
    LULL,
    WAR_NEWS,
    DUTY,
    SITE,
    WEATHER,
    HEIGHT,
    HOUR,
    ALLIED_UNIT,
    ENEMY_UNIT,
    EFFORT,
    LEADER,
    INTELLIGENCE,
    MISCOUNT,
    STUDY,
)
# A player who saw these could work out the true enemy, or a rival's IQ.
SECRET_ROLLS = (ENEMY_UNIT, EFFORT, LEADER, INTELLIGENCE, MISCOUNT, STUDY)

PRESSURE = Rule(
    "pressure",
    "H",
    "A losing enemy tries harder: ±1 to his effort for each 4 points off par, up to 5.",
)
PLOTTED = Rule("plotted", "H", "+3 to intelligence where a working radar covers the place.")
RENOWN = Rule(
    "renown",
    "H",
    "+1 to the enemy's effort for each player after the first whose pilot has 6 sorties, up to 3.",
)
