"""Seeded random play: legal and illegal commands alike, through a real campaign."""

import datetime
import random
from contextlib import suppress
from typing import get_args

from tests.duel import book
from tracker.campaign import Campaign
from tracker.core.commands.declarations import Answer, Withdraw
from tracker.core.commands.seals import MixPhrase
from tracker.core.commands.undoing import Undo
from tracker.core.dice.typed import TypedDice
from tracker.core.errors import Refused
from tracker.core.rulebook import SWITCHES
from tracker.games.dogfight.rules.airframe import DefectKind
from tracker.games.dogfight.rules.damage.leaks import Throttle
from tracker.games.dogfight.rules.design import design_from
from tracker.games.dogfight.rules.guns.firing import Fire
from tracker.games.dogfight.rules.manoeuvring.pairings import Engage, Leave
from tracker.games.dogfight.rules.manoeuvring.rounds import Round
from tracker.games.dogfight.rules.stock import AddFlights, StockFlight
from tracker.games.dogfight.rules.workshop import Damage, Repair
from tracker.service.options import next_steps
from tracker.squadron.life.free_roll import FreeRoll
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.pilot import Pilot, Profile
from tracker.squadron.model.sortie import Briefing, current_sortie
from tracker.squadron.sorties.flying import Assignment, EndSortie, JoinSortie, StartSortie

TYPES = ("spitfire-1", "bf-109e", "p-47d", "a6m2", "bf-110c", "fw-190a", "he-111h", "b-17g")


def random_campaign(path, seed, commands=80, watch=lambda table: None):
    """`watch` sees the transaction before each command."""
    chance = random.Random(seed)
    switches = {name: chance.choice(SWITCHES[name].choices) for name in sorted(SWITCHES)}
    day = datetime.date(1940, 7, 10)
    campaign = Campaign.create(path, "Random", day, switches=switches, seed=str(seed))
    with campaign.transaction() as table:
        for _ in range(commands):
            watch(table)
            command = _any_command(chance, campaign, table.state)
            with suppress(Refused):
                table.execute(command, wait=True)
    return campaign


def _any_command(chance, campaign, state):
    if waiting := campaign.waiting(state):
        wanted = chance.choice(waiting.needed)
        faces = tuple(chance.randint(1, wanted.sides) for _ in range(wanted.dice))
        answer = Answer(waiting.declaration, (TypedDice(wanted.who, wanted.purpose, faces),))
        return answer if chance.random() < 0.95 else Withdraw(waiting.declaration)
    if chance.random() < 0.15:
        return chance.choice(
            [
                Undo(),
                Undo(),
                Undo(),
                Undo(None, True, "cocked"),
                MixPhrase("tally-ho"),
                FreeRoll("2d+1"),
            ]
        )
    sortie = current_sortie(state)
    if sortie is None:
        return _on_the_ground(chance, state)
    if chance.random() < 0.65:
        return chance.choice(next_steps(state)).command
    one, other = chance.choice(sortie.flights), chance.choice(sortie.flights)
    return chance.choice(
        [
            Engage(one.pilot, other.pilot, chance.choice([0, 100, 300])),
            Engage(one.pilot, other.pilot, 50),
            Round(barrel_roll=(one.pilot,)),
            Round(wing_over=(one.pilot,), break_off=(other.pilot,)),
            Round(),
            Fire(one.pilot, half=True, aim_at=chance.choice(["wing", "canopy", "vitals"])),
            Throttle(one.pilot, chance.random() < 0.5),
            Damage(one.aircraft, chance.choice(get_args(DefectKind)), "flak"),
            Damage(one.aircraft, "hp", "flak", chance.randint(1, 150)),
            chance.choice([Leave(one.pilot), EndSortie(rearm=chance.random() < 0.5)]),
            JoinSortie((Assignment(one.aircraft, one.crew),)),
        ]
    )


def _on_the_ground(chance, state):
    pilots = [pilot for pilot in state.all(Pilot) if pilot.status == "active"]
    fleet = [aircraft for aircraft in state.all(Aircraft) if aircraft.status == "in-service"]
    if min(len(pilots), len(fleet)) < 3:
        return AddFlights(tuple(_flight(chance, f"{state.seq}-{n}", n) for n in range(4)))
    if chance.random() < 0.3:
        return Repair(chance.choice(fleet).id, chance.choice(["all", "controls", "hp"]))
    flights = tuple(Assignment(a.id, (p.id,)) for p, a in zip(pilots, fleet, strict=False))
    return StartSortie(Briefing("Sweep", height=chance.choice([600, 15_000])), flights)


def _flight(chance, tag, number):
    skills = {name: chance.randint(9, 17) for name in ("piloting", "tactics", "gunner", "per")}
    side, table_dice = ("Red", "Blue")[number % 2], chance.random() < 0.1
    profile = Profile(f"Pilot {tag}", side, table_dice=table_dice, **skills)
    return StockFlight(profile, f"Plane {tag}", design_from(book(), chance.choice(TYPES)))
