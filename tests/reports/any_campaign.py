"""Seeded random play in all three games, with undos, claims, honours and corrections."""

import datetime
import random
from contextlib import suppress

from tests.duel import book
from tracker import api
from tracker.api import commands
from tracker.core.command import Command
from tracker.core.undo import Latest
from tracker.service.options import next_steps
from tracker.squadron.corrections.correcting import parse_amendments
from tracker.squadron.game import game_called
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.claim import Claim
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sortie import Sortie, current_sortie

TYPES = {
    "dogfight": ["spitfire-1", "bf-109e", "he-111h"],
    "dirtside": [None],
    "fire-and-dice": ["bf-109f", "wellington-1a"],
}


def any_campaign(path, seed, moves=14):
    """Each game has one sortie that stands, and others that may be undone into the one before."""
    chance, day = random.Random(seed), datetime.date(1940, 7, 10)
    rules = "war" if seed % 2 else "campaign"
    campaign = api.Campaign.create(path, "Any", day, rules=rules, seed=str(seed))
    with campaign.transaction() as table:
        player = _Player(chance, table)
        for system in chance.sample(list(TYPES), 3):
            player.fly(system, moves)
            if chance.random() < 0.6:
                player.fly_and_take_back(chance.choice(list(TYPES)))
            for _ in range(8):
                player.rule()
        player.import_a_log()
        for _ in range(6):
            player.rule()
    return campaign


class _Player:
    def __init__(self, chance, table):
        self.chance, self.table, self.state = chance, table, table.state

    def give(self, command):
        with suppress(api.Refused):
            self.table.execute(command)

    def launch(self, system):
        flights = []
        for side in "Red", "Blue", "Red", "Blue":
            pilot = self._pilot(side, [flight.crew[0] for flight in flights])
            name, type = f"A{self.state.seq}", self.chance.choice(TYPES[system])
            self.table.execute(game_called(system).new_aircraft(name, side, type, {}, book()))
            flights.append(api.Assignment(api.aircraft_id(self.state, name), (pilot,)))
        briefing = api.Briefing("Sweep", over=self.chance.choice(["home", "enemy", "sea"]))
        self.table.execute(commands.StartSortie(briefing, tuple(flights), system, "unfit or not"))

    def _pilot(self, side, taken):
        free = (p for p in self.state.all(Pilot) if p.side == side and p.id not in taken)
        if fit := [pilot.id for pilot in free if pilot.standing == "active"]:
            return self.chance.choice(fit)
        name = f"P{self.state.seq}"
        self.table.execute(commands.AddPilot(api.Profile(name, side, gunner=20, parachuting=8)))
        return api.pilot_id(self.state, name)

    def fly(self, system, moves):
        self.launch(system)
        began = self.state.seq
        for _ in range(moves * (3 if system == "dogfight" else 1)):
            luck = self.chance.random()
            if luck < 0.06 and self._latest() > began:
                self.give(commands.Undo())
            elif luck < 0.1:
                self.rule()
            elif luck < 0.75 and (ordered := api.next_command(self.state)):
                self.give(ordered)
            else:
                legal = (option.command for option in next_steps(self.state))
                going_on = [c for c in legal if isinstance(c, Command) and c.verb != "sortie end"]
                self.give(self.chance.choice([*going_on, commands.FreeRoll("d6")]))
        self.table.execute(commands.EndSortie())

    def import_a_log(self):
        """Two paper sorties in one command, dated around today, with numbers that skip."""
        chance, state, sorties = self.chance, self.state, []
        for number in 20, 30:
            name, system = f"A{state.seq}", chance.choice(list(TYPES))
            self.table.execute(
                game_called(system).new_aircraft(name, "Red", TYPES[system][0], {}, book())
            )
            pilot = self._pilot("Red", [each.flights[0].crew[0] for each in sorties])
            harm = api.Harm("oil-leak" if system == "dogfight" else "damage")
            down = chance.choice([None, "shot down"])
            victim = api.Catalogue().stranger("He 111", "Blue", system)
            sorties.append(
                commands.RecordSortie(
                    api.Briefing("Paper"),
                    (
                        api.RecordedFlight(
                            api.aircraft_id(state, name), (pilot,), damage=(harm,), down=down
                        ),
                    ),
                    date=f"1940-07-{chance.randint(1, 20):02}",
                    number=number,
                    claims=(api.RecordedClaim((pilot,), victim, outsiders=chance.randint(0, 2)),),
                    casualties=(api.RecordedCasualty(pilot, 2, fate=down and "missing"),),
                )
            )
        self.table.execute(commands.ImportSorties(tuple(sorties)))

    def fly_and_take_back(self, system):
        """The undos reach back into the sortie before, which then ends again."""
        self.launch(system)
        self.give(api.next_command(self.state) or commands.FreeRoll("d6"))
        while current_sortie(self.state):
            self.table.execute(commands.Undo())
        while not current_sortie(self.state):
            self.table.execute(commands.Undo())
        self.table.execute(commands.EndSortie())

    def rule(self):
        chance, state = self.chance, self.state
        sortie = chance.choice(state.all(Sortie))
        victim = chance.choice(sortie.flights)
        foes = [flight.pilot for flight in sortie.flights if flight.camp != victim.camp]
        foes = tuple(chance.sample(foes, chance.randint(1, len(foes))))
        pilot, aircraft = state.get(Pilot, victim.pilot), state.get(Aircraft, victim.aircraft)
        result = chance.choice(["destroyed", "destroyed", "probable"])
        claims = (state.get(Claim, id) for id in sortie.claims)
        claim = next((each.id for each in claims if each.victim == aircraft.id), None)
        verdict = chance.choice(["confirmed", "confirmed", "denied", "open"])
        claiming = (
            commands.JudgeClaim(claim, foes, result, verdict, "seen")
            if claim
            else commands.MakeClaim(sortie.id, foes, aircraft.id, result, "seen")
        )
        figure = chance.choice(
            [
                f"{pilot.name}.status={'killed' if pilot.status == 'active' else 'active'}",
                f"{pilot.name}.status={'captured' if pilot.status == 'killed' else 'active'}",
                f"{pilot.name}.{chance.choice(['sorties=20', 'victories=9.5', 'hp=10'])}",
                f"{aircraft.name}.flight={'landed' if victim.status == 'downed' else 'downed'}",
                f"{aircraft.name}.victors={','.join(f'#{id}' for id in foes)}",
            ]
        )
        correcting = commands.Correct(parse_amendments(state, [figure], sortie.id), "misread")
        others = [
            commands.GrantHonour(pilot.id, "award", f"Medal {state.seq}"),
            commands.JudgeRaid(sortie.id, chance.random() < 0.5, "photographs", victim.side),
        ]
        before = self._latest()
        self.give(chance.choice([claiming, claiming, correcting, correcting, *others]))
        if chance.random() < 0.15 and self._latest() != before:
            self.give(commands.Undo())

    def _latest(self):
        return self.state.get(Latest).command
