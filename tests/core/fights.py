"""Seeded dogfights in odd states, each with an order and some of its dice typed."""

import random
from collections import Counter
from contextlib import suppress

from tests.duel import Duel
from tracker.core.command import Order
from tracker.core.decide import decide
from tracker.core.dice.faces import Faces
from tracker.core.dice.typed import TypedDice, TypedModifier
from tracker.core.errors import Refused
from tracker.gamelib.shooting.firing import Shoot
from tracker.gamelib.shooting.shot import Shot
from tracker.games.dogfight.rules.contact.approach import Spot
from tracker.games.dogfight.rules.fight import live_pairings
from tracker.games.dogfight.rules.guns.firing import Fire
from tracker.games.dogfight.rules.manoeuvring.pairings import Engage
from tracker.games.dogfight.rules.manoeuvring.rounds import Round

FIGHTERS = ("spitfire-1", "bf-109e", "fw-190a", "bf-110c")
GUNNED = ("bf-110c", "he-111h", "b-17g")
TYPED = ("g-force", "tactics", "piloting", "oil", "attack", "dodge", "airframe", "recovery")


class WildDice(Faces):
    """Rolls every die and counts those from the table. Extremes come up far more than is fair."""

    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.asked = Counter()

    def sealed(self, wanted, n, phrase):
        sides = wanted.sides
        faces = self.chance.choice([(1,), (sides,), (1, 2), range(1, sides + 1), (2, sides // 2)])
        return tuple(min(self.chance.choice(faces), sides) for _ in range(wanted.dice))

    def from_the_table(self, wanted):
        self.asked[wanted.who, wanted.purpose] += 1
        return self.sealed(wanted, 0, "")


def asked_in_runs(state, order, runs):
    for seed in range(runs):
        dice = WildDice(seed)
        decide(state, order, dice)
        yield dice.asked


def any_fight(seed):
    """A state and a legal order."""
    chance = random.Random(seed)
    switches = {name: chance.choice(["on", "off"]) for name in ("hazards", "g_forces", "jams")}
    duel = Duel(attacks="on", **switches)
    names = ["bell", "keller", "moss", "roth"][: chance.randint(2, 4)]
    for number, name in enumerate(names):
        skills = {key: chance.randint(8, 18) for key in ("piloting", "tactics", "gunner")}
        side, type = ("RAF", "Luftwaffe")[number % 2], chance.choice(FIGHTERS + GUNNED)
        duel.add(name, side, type, table_dice=chance.random() < 0.7, **skills)
    duel.take_off(height=chance.choice([600, 15_000]))
    pilots = [duel[name] for name in names]
    if chance.random() < 0.08:
        return duel.state, Order(Spot(sun=(pilots[0],)))
    for _ in range(chance.randint(1, 4)):
        yards = chance.choice([0, 100, 300, 600, 900, 1_500])
        duel.when(Engage(*chance.sample(pilots, 2), yards, "a test"))
    for name in names:
        with suppress(Refused):
            for _ in range(chance.choice([0, 0, 1, 2])):
                duel.damage(name, "oil-leak")
            if chance.random() < 0.2:
                duel.damage(name, "hp", points=chance.randint(50, 150))
    for _ in range(20):
        order = _any_order(chance, duel.state, pilots)
        with suppress(Refused):
            decide(duel.state, order, WildDice(0))
            return duel.state, order
    return any_fight(f"{seed} again")


def _any_order(chance, state, pilots):
    commands = [Shoot(_any_shot(chance), pilots[0], hold_fire=chance.random() < 0.5)]
    for pairing in live_pairings(state):
        stunt = chance.choice(["barrel_roll", "wing_over", "break_off"])
        aim_at = chance.choice([None, "wing", "vitals"])
        defence = {stunt: (pairing.defender,)}
        attack = {chance.choice(["press_in", "hang_back", "dive_through"]): (pairing.attacker,)}
        commands += [Round(), Round(**defence), Round(**attack), Round(**attack, **defence)]
        commands.append(Fire(pairing.attacker))
        commands.append(Fire(pairing.attacker, aim_at=aim_at))
    often = chance.choice([0, 0.3, 0.8])
    dice = [
        TypedDice(who, purpose, (chance.choice([3, 5, 8, 10, 13, 17, 18]),))
        for who in pilots * 2
        for purpose in (*TYPED, "lock")
        if chance.random() < often
    ]
    mods = [
        TypedModifier(who, purpose, chance.randint(-12, 12), "a test")
        for who in pilots
        for purpose in ("attack", "piloting")
        if chance.random() < 0.2
    ]
    return Order(chance.choice(commands), tuple(dice), tuple(mods))


def _any_shot(chance):
    return Shot(
        skill=chance.randint(6, 16),
        range=10,
        shots=2,
        rof=4,
        aim=1,
        ammo=chance.choice(["dumb", "homing"]),
        malf=chance.choice([None, 12]),
        terms=chance.choice([{}, {"rapid-attack": None}]),
    )
