"""Gunfire in words: the volleys that told, and the ones that came to nothing."""

from collections.abc import Iterator
from fractions import Fraction

from tracker.model.phrasing import listed
from tracker.model.pilot import PilotWounded
from tracker.reports.dossier import Fact
from tracker.reports.luck import chance_of_success
from tracker.reports.narrators.dogfight import phrases
from tracker.reports.narrators.dogfight.combats import Volley
from tracker.reports.narrators.dogfight.phrases import yards
from tracker.reports.narrators.plain import Narrator
from tracker.reports.prose import Sentence, number, opening, several, times
from tracker.rules.dogfight.airframe import Blueprint, DefectSuffered, GunJammed
from tracker.rules.dogfight.hits import AircraftHit
from tracker.rules.dogfight.leaks import FuelCounted
from tracker.rules.dogfight.occupants import ArmourHeld, CrewmanHit

LONG_ODDS = Fraction(1, 5)


class Gunfire:
    """It remembers who has hit whom, so that a second burst is told as a second."""

    def __init__(self, narrator: Narrator) -> None:
        self._narrator = narrator
        self._dossier = narrator.dossier
        self._struck: set[tuple[int, int]] = set()
        hits = narrator.dossier.each(AircraftHit)
        self._first_blood = hits[0][0].seq if hits else None

    def hit(
        self, volley: Volley, *, closing: Fact | None = None, range_said: bool = False
    ) -> Iterator[Sentence]:
        """`closing` is the move that brought the shooter in, if that has not been told."""
        narrator, burst, count = self._narrator, volley.first, len(volley.hits)
        again = (burst.aircraft, burst.target) in self._struck
        self._struck.add((burst.aircraft, burst.target))
        if burst.station:
            wordings: tuple[str, ...] = phrases.GUNNER_HIT
        else:
            wordings = (
                phrases.CLOSED_AND_HIT if closing else (phrases.HIT, phrases.HIT_AGAIN)[again]
            )
        text = narrator.voice(
            wordings,
            a=self._shooter(volley),
            at="" if range_said else f" from {yards(burst.range)}",
            range=yards(burst.range),
            shots=f"{sum(each.shots for _, each in volley.bursts):,}",
            hits=several(count, "hit"),
            more=f"{number(count)} more hit{'s' * (count > 1)}",
            part=self._parts(volley, again),
        )
        harms = dict.fromkeys(filter(None, map(self._harm, volley.facts)))
        text += f", {listed(harms)}" if harms else ""
        evidence = [*([closing] if closing else []), volley.leading]
        yield narrator.say(
            opening(text) if burst.station else text, *evidence, note=self._note(volley)
        )
        yield from self._aftermath(volley)

    def fruitless(self, volleys: list[Volley], *, range_said: int | None = None) -> Sentence:
        """One pilot's, at one target."""
        narrator, burst = self._narrator, volleys[0].first
        ranges = sorted({volley.first.range for volley in volleys})
        at = f" from {yards(ranges[0])}"
        if len(ranges) > 1:
            at = f", from {ranges[-1]:,} yards down to {ranges[0] or 'point-blank'}"
            if volleys[0].first.range != ranges[-1] or volleys[-1].first.range != ranges[0]:
                at = f", from as close as {yards(ranges[0])}"
        a, d = self._shooter(volleys[0]), narrator.who(self._dossier.flight(burst.target).pilot)
        dodges = [volley.dodges[0] for volley in volleys if volley.dodges]
        if len(volleys) > 1:
            wordings: tuple[str, ...] = phrases.MISSED_OFTEN
        else:
            wordings = phrases.DODGED if dodges else phrases.MISSED
        text = narrator.voice(
            wordings,
            a=a,
            d=d,
            at="" if ranges == [range_said] else at,
            shots=f"{sum(each.shots for _, each in volleys[0].bursts):,}",
            times=times(len(volleys)),
            Times=opening(times(len(volleys))),
            dodged=f"; {times(len(dodges))} it was {d}'s dodge that made the difference"
            * bool(dodges),
        )
        escapes = filter(None, (self._long_odds(dodge) for dodge in dodges))
        evidence = [volley.leading for volley in volleys] + dodges
        return narrator.say(text, *sorted(evidence), note=next(escapes, ""))

    def unanswered(self, volleys: list[Volley]) -> Sentence:
        """The return fire of one aircraft that did no harm."""
        narrator, aircraft = self._narrator, volleys[0].first.aircraft
        gunners = {hit.shooter for _, hit in self._dossier.each(AircraftHit)}
        scored = gunners & set(self._dossier.flight(aircraft).crew)
        text = narrator.voice(
            phrases.GUNNERS_ALSO_MISSED if scored else phrases.GUNNERS_MISSED,
            machine=narrator.machine(aircraft),
            bursts=several(sum(len(volley.bursts) for volley in volleys), "burst"),
        )
        return narrator.say(text, *(volley.leading for volley in volleys))

    def _shooter(self, volley: Volley) -> str:
        narrator, burst = self._narrator, volley.first
        if not burst.station:
            return narrator.who(burst.shooter)
        stations = {each.station for _, each in volley.bursts if each.hits}
        gunner = f"{stations.pop()} gunner" if len(stations) == 1 else "gunners"
        return f"the {gunner} of {narrator.machine(burst.aircraft)}"

    def _parts(self, volley: Volley, again: bool) -> str:
        narrator, target = self._narrator, volley.first.target
        parts = listed(dict.fromkeys(phrases.PARTS[hit.location] for _, hit in volley.hits))
        if again:
            return f"{narrator.who(self._dossier.flight(target).pilot)}'s {parts}"
        return f"the {parts} of {narrator.machine(target)}"

    def _harm(self, fact: Fact) -> str | None:
        if isinstance(fact.event, DefectSuffered):
            kind = fact.event.kind
            return self._narrator.voice(phrases.HARM[kind]) if fact.own else phrases.TRAILS[kind]
        return "hitting one of the crew" if isinstance(fact.event, CrewmanHit) else None

    def _aftermath(self, volley: Volley) -> Iterator[Sentence]:
        narrator, target = self._narrator, volley.first.target
        flight = self._dossier.flight(target)
        pilot, last = narrator.who(flight.pilot), volley.facts[-1]
        fatal = flight.status == "downed" and self._dossier.same_command(last.seq, flight.out_event)
        for fact in volley.facts:
            match fact.event:
                case PilotWounded():
                    yield narrator.sentence(fact)
                case ArmourHeld(pilot=saved, place=place):
                    text = narrator.voice(phrases.ARMOUR, pilot=narrator.who(saved), place=place)
                    yield narrator.say(text, fact)
                case FuelCounted(rounds_left=left) if not fatal:
                    text = narrator.voice(
                        phrases.FUEL_LEFT, pilot=pilot, rounds=several(left, "more round")
                    )
                    yield narrator.say(text, fact)
                case GunJammed():
                    yield narrator.say(
                        f"One of {narrator.who(volley.first.shooter)}'s guns jammed", fact
                    )
        fact, hit = volley.hits[-1]
        if fact.own and not fatal:
            full = self._dossier.then.get(Blueprint, target).design.hp
            before = hit.hp + sum(each.injury for _, each in volley.hits)
            machine = narrator.machine(target)
            if before == hit.hp:
                yield narrator.say("Nothing got through", fact)
            elif hit.hp <= 0 < before:
                yield narrator.say(narrator.voice(phrases.FALLING_APART, machine=machine), fact)
            elif 2 * hit.hp <= full < 2 * before:
                yield narrator.say(narrator.voice(phrases.BADLY_HIT, machine=machine), fact)

    def _note(self, volley: Volley) -> str:
        if volley.hits[0][0].seq == self._first_blood:
            return "First blood"
        return self._long_odds(volley.leading)

    def _long_odds(self, fact: Fact) -> str:
        roll = self._dossier.known_roll(self._dossier.roll_behind(fact.seq))
        chance = chance_of_success(roll) if roll and roll.target is not None else None
        return (
            f"One chance in {number(round(1 / chance))}" if chance and chance <= LONG_ODDS else ""
        )
