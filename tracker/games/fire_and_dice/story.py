"""A Fire and Dice sortie: exchanges of fire, flak, and passes at the ground."""

from collections.abc import Iterator
from itertools import chain, groupby

from tracker.core.phrasing import counted, listed
from tracker.games.fire_and_dice.rules import combat, flak, ground_units, passes, turns
from tracker.games.fire_and_dice.rules.damage import Carded, DamageMarked
from tracker.reports.chart import Mark, Track
from tracker.reports.narrators.plain import Narrator
from tracker.reports.plan import Plan
from tracker.reports.prose import Sentence, times
from tracker.reports.sortie_data import Fact
from tracker.squadron.model.sortie import Flight

ENGAGED = ("{a} went for {machine}", "{a} attacked {machine}", "{a} closed with {machine}")
INTERCEPTED = ("{a} intercepted {machine}", "{a} cut off {machine}")
EVADED = ("{a} attacked {machine}, which took evasive action",)
HIT = ("{a}'s fire went home, for {damage}", "{a} hit {d} for {damage}")
HIT_BACK = ("{a} did {damage} in return", "{a} hit back for {damage}")
NOTHING = ("Nobody was hit", "The exchange did no harm", "Nothing came of it")
NOTHING_OFTEN = ("{a} attacked {machine} {times}, and nobody was hit",)
FLAK_HIT = ("{name} caught {machine} at {altitude} altitude, for {damage}",)
FLAK_MISSED = (
    "{machine} flew through the fire of {name} unharmed",
    "{name} fired at {machine}, and missed",
)


class FireAndDiceNarrator(Narrator):
    def tracks(self) -> list[Track]:
        """Fire and Dice keeps no ranges, so there is none to follow."""
        return []

    def commands(self) -> Iterator[list[Fact]]:
        """Fruitless attacks by one aircraft on another, one after the other, are told as one."""
        for pair, run in groupby(super().commands(), _fruitless):
            commands = list(run)
            yield from [list(chain(*commands))] if pair else commands

    def sentences(self, facts: list[Fact]) -> Iterator[Sentence]:
        attacks = [(f, f.event) for f in facts if isinstance(f.event, combat.AircraftEngaged)]
        volleys = [(f, f.event) for f in facts if isinstance(f.event, combat.VolleyFired)]
        if len(attacks) > 1 and _fruitless(facts):
            first = attacks[0][1]
            a, machine = self.who(first.attacker), self.machine(first.defender)
            text = self.voice(NOTHING_OFTEN, a=a, machine=machine, times=times(len(attacks)))
            yield self.say(text, *(fact for fact, _ in volleys))
            if lost := [fact for fact in facts if isinstance(fact.event, turns.PassLost)]:
                pilot = self.who(self.data.flight_of_owner(lost[0]).pilot)
                yield self.say(f"But {pilot} had to give up the pass {times(len(lost))}", *lost)
            return
        answered = False
        for fact in facts:
            if isinstance(volley := fact.event, combat.VolleyFired):
                if volley.damage:
                    yield self._hit(fact, volley, answered=answered)
                    answered = True
                elif fact is volleys[-1][0] and not answered:
                    yield self.say(self.voice(NOTHING), *(each for each, _ in volleys))
            elif (retold := self.retold(fact)) != "":
                yield self.say(retold or fact.words, fact, note=self.note_on(fact))

    def retold(self, fact: Fact) -> str | None:
        who, voice = self.who, self.voice
        match fact.event:
            case combat.AircraftEngaged() as e:
                wordings = EVADED if e.evading else INTERCEPTED if e.intercepted else ENGAGED
                return voice(wordings, a=who(e.attacker), machine=self.machine(e.defender))
            case combat.DrivenOff(pilot=pilot, victor=victor, pursued=pursued):
                chase = f", with {who(victor)} ready to follow" if pursued else ""
                return f"{who(pilot)} was driven off to high altitude{chase}"
            case turns.AltitudeReached(pilot=pilot, altitude=altitude, why=why):
                move = "climbed" if altitude == "high" else "came down"
                reason = " in pursuit" if why == "pursuit" else ""
                return f"{who(pilot)} {move} to {altitude} altitude{reason}"
            case turns.PatrolBegun(pilot=pilot):
                return f"{who(pilot)} took up a patrol, ready to intercept"
            case turns.PassLost(pilot=pilot):
                return f"{who(pilot)} had to give up the pass"
            case ground_units.GroundUnitPlaced(name=name, side=side):
                return f"On the ground stood {name} ({side})"
            case passes.PassBegun(pilot=pilot, name=name):
                return f"{who(pilot)} began a {f'run on {name}' if name else 'ground attack'}"
            case passes.PassCompleted() as done:
                return self._pass(done)
            case flak.FlakFired(name=name, target=target, altitude=altitude, damage=damage):
                blanks = {"name": name, "machine": self.machine(target), "altitude": altitude}
                return voice(FLAK_HIT if damage else FLAK_MISSED, damage=_points(damage), **blanks)
            case turns.StationTaken() | DamageMarked():
                return ""
        return super().retold(fact)

    def note_on(self, fact: Fact) -> str:
        destroyed = isinstance(fact.event, passes.PassCompleted) and fact.event.destroyed
        return "Target destroyed" if destroyed else super().note_on(fact)

    def marks(self) -> list[Mark]:
        volleys = [(f, e.shooter, e.damage) for f, e in self.data.each(combat.VolleyFired)]
        strikes = [(f, e.pilot, e.damage) for f, e in self.data.each(passes.PassCompleted)]
        fired = [
            Mark(
                round=fact.round,
                range=0,
                kind="hit" if damage else "miss",
                pilot=pilot,
                seq=fact.seq,
                words=fact.words,
                hits=damage,
            )
            for fact, pilot, damage in volleys + strikes
        ]
        return [*fired, *super().marks()]

    def plan(self, flight: Flight) -> Plan:
        plan = super().plan(flight)
        plan.engines = self.data.record.landing.get(Carded, flight.aircraft).card.engines
        return plan

    def _hit(self, fact: Fact, volley: combat.VolleyFired, *, answered: bool) -> Sentence:
        a, d = self.who(volley.shooter), self.who(self.data.flight(volley.target).pilot)
        text = self.voice(HIT_BACK if answered else HIT, a=a, d=d, damage=_points(volley.damage))
        text += f" ({listed(map(str, volley.scores))} against {volley.duck})"
        damaging = (each for each, other in self.data.each(combat.VolleyFired) if other.damage)
        return self.say(text, fact, note="First blood" if next(damaging) is fact else "")

    def _pass(self, done: passes.PassCompleted) -> str:
        pilot, target = self.who(done.pilot), done.name
        if not done.name:
            return f"{pilot} completed the run"
        if done.destroyed:
            return f"{pilot} pressed the attack home, and destroyed {target}"
        if done.damage:
            return f"{pilot} hit {target} for {_points(done.damage)}"
        return f"{pilot} completed the run on {target}" + (
            ", but did no harm" if done.duck is not None else ""
        )


def _points(damage: int) -> str:
    return f"{counted(damage, 'point')} of damage"


def _fruitless(facts: list[Fact]) -> tuple[int, int] | None:
    """Who attacked whom, if that is all that happened."""
    events = [fact.event for fact in facts]
    attacks = [event for event in events if isinstance(event, combat.AircraftEngaged)]
    misses = [e for e in events if isinstance(e, combat.VolleyFired) and not e.damage]
    lost = [event for event in events if isinstance(event, turns.PassLost)]
    if attacks and misses and len(attacks) + len(misses) + len(lost) == len(events):
        return attacks[0].attacker, attacks[0].defender
    return None
