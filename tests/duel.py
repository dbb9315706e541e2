"""A table for testing the rules alone: no database, and every die that matters typed."""

import copy
from functools import cache

from tracker.core.commands.beginning import BeginCampaign, preset
from tracker.core.dice.roll import DiceRolled
from tracker.core.log.line import FORMAT
from tracker.core.sandbox import Sandbox
from tracker.games.dogfight.rules.design import design_from
from tracker.games.dogfight.rules.manoeuvring.pairings import Engage
from tracker.games.dogfight.rules.workshop import AddAircraft, Damage
from tracker.importers.assemble_flights import parse_assignment
from tracker.importers.catalogue import load_catalogue
from tracker.squadron.lookup import find_aircraft, find_flyer, find_pilot
from tracker.squadron.model.pilot import Profile
from tracker.squadron.model.sortie import Briefing, flight_of
from tracker.squadron.pilots.profiles import AddPilot
from tracker.squadron.sorties.flying import StartSortie
from tracker.squadron.typed_dice import parse_dice, parse_modifier
from tracker.views.sheets import aircraft_sheet, pilot_sheet, status_sheet

book = cache(load_catalogue)


class Duel:
    """Each flyer's aircraft is called after its pilot: bell flies bell-1."""

    def __init__(self, rules=None, **switches):
        """Without `rules` they are the campaign's, except that leaving the fight is safe."""
        switches = switches if rules else {"way_home": "off"} | switches
        self.sandbox = Sandbox()
        self.state = self.sandbox.state
        self.flyers = []
        self.events = []
        chosen = preset(rules or "campaign") | {
            name.replace("_", "-"): v for name, v in switches.items()
        }
        self.when(BeginCampaign(FORMAT, "test", "Test", "1940-07-10", True, chosen))

    def copy(self):
        twin = copy.copy(self)
        twin.sandbox = Sandbox(self.state)
        twin.state = twin.sandbox.state
        return twin

    def add(self, name, side, type, figures=None, **sheet):
        settings = {key: str(value) for key, value in (figures or {}).items()}
        self.when(AddPilot(Profile(name, side, **sheet)))
        self.when(AddAircraft(f"{name}-1", side, design_from(book(), type, settings)))
        self.flyers.append(name)
        return self

    def bell(self, figures=None, type="spitfire-1", **sheet):
        return self.add("bell", "RAF", type, figures, **{"piloting": 13, "gunner": 13, **sheet})

    def keller(self, figures=None, type="bf-109e", **sheet):
        return self.add("keller", "Luftwaffe", type, figures, **sheet)

    def take_off(self, dice=None, **briefing):
        """Bell and Keller are there, with their usual figures unless they were added."""
        if "bell" not in self.flyers:
            self.bell()
        if "keller" not in self.flyers:
            self.keller()
        self.flyers.sort(key=lambda name: name != "bell")
        flights = tuple(parse_assignment(self.state, f"{n}:{n}-1") for n in self.flyers)
        self.when(StartSortie(Briefing("Patrol", **briefing), flights), dice)
        return self

    def start(self, range=500, **briefing):
        self.take_off(**briefing)
        self.when(Engage(self["bell"], self["keller"], range))
        return self

    def when(self, command, dice=None, mods=()):
        """`dice` maps WHO.PURPOSE to a total, a tuple of faces, or a list of either."""
        typed = [
            parse_dice(self.state, f"{key}={str(roll).strip('(,)')}")
            for key, rolls in (dice or {}).items()
            for roll in (rolls if isinstance(rolls, list) else [rolls])
        ]
        modifiers = [parse_modifier(self.state, text) for text in mods]
        self.events = self.sandbox.execute(command, typed, modifiers)
        return self

    def damage(self, name, what, dice=None, **details):
        aircraft = find_aircraft(self.state, f"{name}-1").id
        return self.when(Damage(aircraft, what, "flak", **details), dice)

    def __getitem__(self, name):
        return find_flyer(self.state, name).id

    def happened(self, kind):
        """The last command's events of one kind."""
        return [event for event in self.events if isinstance(event, kind)]

    def rolls(self, key):
        """The last command's rolls for WHO.PURPOSE."""
        name, purpose = key.split(".")
        who = name if name == "gm" else self[name]
        return [r for r in self.happened(DiceRolled) if (r.who, r.purpose) == (who, purpose)]

    def target(self, key):
        return self.rolls(key)[0].target

    def aircraft(self, name):
        return aircraft_sheet(self.state, find_aircraft(self.state, f"{name}-1"))

    def pilot(self, name):
        return pilot_sheet(self.state, find_pilot(self.state, name))

    def flight(self, name):
        return flight_of(self.state, self[name])

    @property
    def pairings(self):
        return [tuple(each.values()) for each in status_sheet(self.state)["pairings"]]
