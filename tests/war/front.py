"""A small theatre, and a war in memory in which a test says what happens."""

from functools import cache

from tracker.core.event import evolve
from tracker.demo.trial import war_in_memory
from tracker.games.dogfight.rules.fight import note_fighting
from tracker.importers.catalogue import load_catalogue
from tracker.importers.theatres import parse_theatre
from tracker.squadron.model.sortie import sortie_under_way
from tracker.squadron.sorties.flying import EndSortie
from tracker.squadron.sorties.losses import bring_down
from tracker.squadron.typed_dice import parse_dice
from tracker.war.flying import FlyMission
from tracker.war.mission import Force, Tasking
from tracker.war.mission_edits import WriteMission
from tracker.war.model import War

ISLAND = """\
title = "The Island"
home = { name = "RAF", nation = "British", ranks = ["Cadet", "Ensign", "Captain"] }
enemy = { name = "Luftwaffe", nation = "German" }
allies = { name = "Navy", nation = "American" }
forms = { report = "Island Report", number = "Form 9", book = "Island Log" }

[house]
queue-on-landing = true

[squadron]
name = "Falcon Flight"
base = "Luqa"
type = "hurricane-1"
pilots = { veteran = 1, regular = 3 }
aircraft = 4
spare_pilots = 1
spare_aircraft = 2

[[places]]
name = "Luqa"
at = [0, 0]

[[places]]
name = "Gozo"
at = [-3, 4]

[[places]]
name = "Sicily"
at = [10, 60]
over = "enemy"

[[targets]]
name = "the radar"
place = "Gozo"
kind = "radar"
covers = ["Gozo"]
mend_days = 4

[[targets]]
name = "the airfield"
place = "Luqa"
kind = "airfield"

[[targets]]
name = "the convoy"
place = "Gozo"
kind = "supply"
mend_days = 10

[[targets]]
name = "Comiso"
place = "Sicily"
kind = "airfield"
side = "enemy"

[[targets]]
name = "the depot"
place = "Sicily"
kind = "supply"
side = "enemy"
mend_days = 30

[[units]]
name = "JG 1"
role = "fighters"
type = "bf-109e"
strength = 10
leader = "Kurt Habicht"
weekly = 1

[[units]]
name = "KG 2"
role = "bombers"
type = "he-111h"
strength = 6

[[units]]
name = "Strike Flight"
side = "allies"
role = "bombers"
type = "blenheim-4"
strength = 4

[[arrivals]]
date = 1941-01-20
unit = "JG 1"
type = "bf-109f"
exchange = true

[[arrivals]]
date = 1941-01-22
unit = "Falcon Flight"
type = "spitfire-1"
exchange = true

[[phases]]
name = "The siege"
begins = 1941-01-10
weather = { clear = 2, fog = 1 }

[[phases.missions]]
name = "Raid"
objective = "stop-raid"
weight = 3
at = ["the radar", "the airfield"]
enemy = { bombers = 2, fighters = 1 }

[[phases.missions]]
name = "Sweep"
objective = "win-fight"
at = ["Sicily"]
ours = 2
enemy = { fighters = 2 }

[[phases.news]]
text = "A tanker is sunk."
points = -1
damage = { "the convoy" = 1 }
losses = { "KG 2" = 1 }

[[endings]]
result = "victory"
title = "Raiders beaten"
enemy_at_most = 25

[[endings]]
result = "victory"
title = "The island holds"
after = 1941-02-01
score_at_least = 1

[[endings]]
result = "defeat"
title = "The island starves"
after = 1941-02-01
"""

book = cache(load_catalogue)


def theatre(text=ISLAND):
    return parse_theatre(text.encode(), "island.toml", book())


class Front:
    def __init__(self, beginning=None, seed=0):
        self.sandbox = war_in_memory(beginning or theatre(), seed)
        self.state = self.sandbox.state

    @property
    def war(self):
        return self.state.get(War)

    def do(self, command, *dice):
        return self.sandbox.execute(command, [parse_dice(self.state, each) for each in dice])

    def brief(self, objective="hold", place="Gozo", enemy=(("JG 1", 2),), **tasking):
        orders = Tasking("Test", place, objective, **tasking)
        self.do(WriteMission(orders, tuple(Force(*each) for each in enemy)))

    def fly(self, *args, **tasking):
        """Brief a mission and take off. Gives our flights and the enemy's."""
        self.brief(*args, **tasking)
        self.do(FlyMission())
        flights = sortie_under_way(self.state).flights
        return [[f for f in flights if f.camp == camp] for camp in ("home", "enemy")]

    def shoot_down(self, victim, by):
        note_fighting(self.state, by.aircraft, victim.aircraft)
        for event in bring_down(self.state, victim, "shot down", harm={by.pilot: 1}, cause=None):
            evolve(self.state, event)

    def land(self):
        return self.do(EndSortie())


def of_type(events, kind):
    return [event for event in events if isinstance(event, kind)]
