"""Gunfire in words: the volleys that hit, and those that missed."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from tracker.core.phrasing import capitalised, listed
from tracker.games.dogfight.rules.airframe import DefectSuffered, DesignRecord, GunJammed
from tracker.games.dogfight.rules.damage.component_table import COMPONENTS
from tracker.games.dogfight.rules.damage.hits import AircraftHit
from tracker.games.dogfight.rules.damage.leaks import FuelCounted
from tracker.games.dogfight.rules.damage.occupants import ArmourHeld, CrewmanHit
from tracker.games.dogfight.story import phrases
from tracker.games.dogfight.story.combats import Volley
from tracker.games.dogfight.story.phrases import fired_from, yards
from tracker.reports.narrators.plain import Narrator
from tracker.reports.narrators.wordings import Wordings
from tracker.reports.prose import Sentence, nickname, number, several, times
from tracker.reports.sortie.luck import chance_of_success
from tracker.reports.sortie_data import Fact
from tracker.squadron.model.pilot_events import PilotWounded
from tracker.squadron.model.sortie_events import AircraftDowned

LONG_ODDS = Fraction(1, 5)


class Gunfire:
    """Tells one combat's gunfire. It keeps count, so that a second is told as a second."""

    def __init__(self, narrator: Narrator, pilots: list[int]) -> None:
        self._narrator = narrator
        self._data = narrator.data
        self._types = Counter(nickname(self._data.type_of(pilot)) for pilot in pilots)
        self._struck: set[tuple[int, int]] = set()
        self._leaking: set[int] = set()
        self._plight: dict[int, int] = {}
        hits = self._data.each(AircraftHit)
        self._first_blood = hits[0][0].seq if hits else None

    def is_routine(self, volley: Volley) -> bool:
        """More of the same, which can share a sentence with others like it."""
        burst = volley.first
        again = (burst.aircraft, burst.target) in self._struck and not burst.station
        return again and not (self._note(volley) or self.is_fatal(volley))

    def is_fatal(self, volley: Volley) -> bool:
        burst = volley.facts[0]
        return any(
            downed.aircraft == volley.first.target and fall.seq >= burst.seq
            for fall, downed in self._data.each(AircraftDowned)
            if (fall.command, fall.round) == (burst.command, burst.round)
        )

    def hit(
        self, volleys: list[Volley], *, closing: Fact | None = None, heard: int | None = None
    ) -> Iterator[Sentence]:
        """One shooter's volleys. `heard` is a range that needs no repeating, and `closing` the
        untold move that brought the shooter in.
        """
        narrator, burst = self._narrator, volleys[-1].first
        again = (burst.aircraft, burst.target) in self._struck
        if not burst.station:
            self._struck.add((burst.aircraft, burst.target))
        count = sum(len(volley.hits) for volley in volleys)
        ranges = [volley.first.range for volley in volleys]
        text = narrator.voice(
            self._wordings(volleys, again, closing is not None),
            a=self._shooter(volleys[0]),
            d=narrator.captain(burst.target),
            at="" if set(ranges) == {heard} else fired_from(ranges),
            range=yards(burst.range),
            shots=f"{volleys[0].shots:,}",
            weapon=listed(dict.fromkeys(b.weapon for _, b in volleys[0].bursts if b.hits)),
            hits=several(count, "hit"),
            more=several(count, "more hit"),
            bursts=several(len(volleys), "more burst"),
            part=self._parts(volleys, again),
            machine=self._the(burst.target),
        )
        harms = listed(self._harms([fact for volley in volleys for fact in volley.facts]))
        text = (capitalised(text) if burst.station else text) + (f", {harms}" if harms else "")
        evidence = [*filter(None, [closing]), *(volley.leading for volley in volleys)]
        evidence += [fact for volley in volleys for fact in volley.facts if fact.corrected][:1]
        yield replace(narrator.say(text, *evidence, note=self._note(volleys[0])), leads=True)
        yield from self._aftermath(volleys)

    def fruitless(self, volleys: list[Volley], heard: int | None) -> Sentence:
        """One sentence for a pilot's volleys at one target, none of which hit."""
        narrator, burst, count = self._narrator, volleys[0].first, len(volleys)
        ranges = [volley.first.range for volley in volleys]
        d = narrator.captain(burst.target)
        dodges = [volley.dodges[0] for volley in volleys if volley.dodges]
        every = {1: "it", 2: "both"}.get(count, "them all")
        dodged = every if len(dodges) == count else f"{number(len(dodges))} of them"
        single = phrases.DODGED if dodges else phrases.MISSED
        text = narrator.voice(
            phrases.MISSED_OFTEN if count > 1 else single,
            a=self._shooter(volleys[0]),
            d=d,
            at="" if set(ranges) == {heard} else fired_from(ranges),
            shots=f"{volleys[0].shots:,}",
            times=times(count),
            Bursts=capitalised(several(count, "burst")),
            dodged=f"; {d} dodged {dodged}" if dodges else "",
        )
        escapes = filter(None, map(self._long_odds, dodges))
        evidence = sorted([volley.leading for volley in volleys] + dodges)
        return narrator.say(text, *evidence, note=next(escapes, ""))

    def unanswered(self, volley: Volley) -> Sentence:
        """Return fire that did no harm."""
        machine = self._the(volley.first.aircraft)
        text = self._narrator.voice(phrases.GUNNERS_MISSED, machine=machine)
        return self._narrator.say(text, volley.leading)

    def _wordings(self, volleys: list[Volley], again: bool, closing: bool) -> Wordings:
        burst = volleys[0].first
        if burst.station:
            provoked = (burst.target, burst.aircraft) in self._struck
            return phrases.GUNNER_HIT_BACK if provoked else phrases.GUNNER_HIT
        if len(volleys) > 1:
            return phrases.POUNDED
        if closing:
            return phrases.CLOSED_AND_HIT
        if again:
            return phrases.LAST_BURST if self.is_fatal(volleys[0]) else phrases.HIT_AGAIN
        return phrases.HIT

    def _the(self, aircraft: int, *, capital: bool = False) -> str:
        """Such as "the Spitfire", if there is only one in the combat."""
        type = nickname(self._data.type_of(aircraft))
        if self._types[type] > 1 or self._narrator.since:
            return self._narrator.machine(aircraft)
        return f"{'The' if capital else 'the'} {type}"

    def _shooter(self, volley: Volley) -> str:
        burst = volley.first
        if not burst.station:
            return self._narrator.who(burst.shooter)
        stations = {each.station for _, each in volley.bursts if each.hits}
        gunner = f"{stations.pop()} gunner" if len(stations) == 1 else "gunners"
        return f"the {gunner} of {self._the(burst.aircraft)}"

    def _parts(self, volleys: list[Volley], again: bool) -> str:
        target = volleys[0].first.target
        struck = {hit.location for volley in volleys for _, hit in volley.hits}
        parts = listed(words for part, words in phrases.PARTS.items() if part in struck)
        machine = self._the(target)
        named = not machine.startswith("the ")
        if "vitals" in struck:
            return f"the {parts} of {machine}"
        return f"{self._narrator.captain(target) if again or named else machine}'s {parts}"

    def _harms(self, facts: list[Fact]) -> Iterator[str]:
        defects = [(f.event.kind, f.own) for f in facts if isinstance(f.event, DefectSuffered)]
        seen = (COMPONENTS[kind].trail for kind, own in defects if not own)
        if trails := dict.fromkeys(filter(None, seen)):
            yield f"leaving a trail of {listed(trails)}"
        for kind, count in Counter(kind for kind, own in defects if own).items():
            if kind == "weapon" and count > 1:
                yield f"knocking out {several(count, 'gun')}"
            else:
                yield self._narrator.voice(COMPONENTS[kind].told_as)
        if crew := {fact.event.seat for fact in facts if isinstance(fact.event, CrewmanHit)}:
            yield f"hitting {number(len(crew))} of the crew"

    def _aftermath(self, volleys: list[Volley]) -> Iterator[Sentence]:
        narrator, target = self._narrator, volleys[0].first.target
        facts = [fact for volley in volleys for fact in volley.facts]
        for fact in facts:
            match fact.event:
                case PilotWounded():
                    yield narrator.sentence(fact)
                case ArmourHeld(pilot=saved, place=place):
                    text = narrator.voice(phrases.ARMOUR, pilot=narrator.who(saved), place=place)
                    yield narrator.say(text, fact)
                case GunJammed(aircraft=aircraft):
                    yield narrator.say(f"One of {narrator.captain(aircraft)}'s guns jammed", fact)
        if self.is_fatal(volleys[-1]):
            return
        # The fuel counter is part of the story only if it ran out.
        counters = [(f, f.event) for f in facts if isinstance(f.event, FuelCounted)]
        ran_out = self._data.flight(target).out_how == "short of fuel"
        if ran_out and counters and counters[-1][1].rounds_left and target not in self._leaking:
            self._leaking.add(target)
            fact, counter = counters[-1]
            rounds = several(counter.rounds_left, "more round")
            text = narrator.voice(phrases.FUEL_LEFT, pilot=narrator.captain(target), rounds=rounds)
            yield narrator.say(text, fact)
        yield from self._state_of(target, [hit for volley in volleys for hit in volley.hits])

    def _state_of(self, target: int, hits: list[tuple[Fact, AircraftHit]]) -> Iterator[Sentence]:
        narrator, (fact, last) = self._narrator, hits[-1]
        if not fact.own:
            return
        full = self._data.then.get(DesignRecord, target).design.hp
        plight = (2 * last.hp <= full) + (last.hp <= 0)
        if not any(hit.penetration for _, hit in hits):
            yield narrator.say("Nothing got through", fact)
        elif plight > self._plight.get(target, 0):
            self._plight[target] = plight
            wordings = phrases.FALLING_APART if plight > 1 else phrases.BADLY_HIT
            names = {"machine": self._the(target), "Machine": self._the(target, capital=True)}
            yield narrator.say(narrator.voice(wordings, **names), fact)

    def _note(self, volley: Volley) -> str:
        if volley.hits[0][0].seq == self._first_blood:
            return "First blood"
        return self._long_odds(volley.leading)

    def _long_odds(self, fact: Fact) -> str:
        roll = self._data.known_roll(self._data.roll_behind(fact.seq))
        chance = chance_of_success(roll) if roll and roll.target is not None else None
        return (
            f"One chance in {number(round(1 / chance))}" if chance and chance <= LONG_ODDS else ""
        )
