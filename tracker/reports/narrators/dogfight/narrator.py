"""The dogfight's narrator: the approach, then each combat, then what came home."""

from collections.abc import Iterator

from tracker.dice.success import SUCCESSES
from tracker.model.phrasing import because, listed
from tracker.model.sortie import Flight
from tracker.reports.chart import Mark, Track
from tracker.reports.dossier import Fact
from tracker.reports.form import claimed_as
from tracker.reports.narrators.dogfight import phrases
from tracker.reports.narrators.dogfight.combats import untangle
from tracker.reports.narrators.dogfight.drawings import plan_of, tracks_of
from tracker.reports.narrators.dogfight.telling import Telling
from tracker.reports.narrators.plain import Narrator
from tracker.reports.plan import Plan
from tracker.reports.prose import Chapter, Sentence, opening, several
from tracker.rules.dogfight import airframe, hazards, rulebook
from tracker.rules.dogfight.airframe import DEFECT_WORDS, Airframe
from tracker.rules.dogfight.approach import EnemyPlaced, SkySearched, SunTaken
from tracker.rules.dogfight.hits import AircraftHit
from tracker.rules.dogfight.leaks import ThrottleSet
from tracker.rules.dogfight.pairings import PairingFormed
from tracker.rules.system import Fault


class DogfightNarrator(Narrator):
    def headline(self) -> str:
        dossier = self.dossier
        if any(flight.status == "downed" for flight in dossier.sortie.flights):
            return super().headline()
        if not dossier.each(PairingFormed):
            spotters = [id for _, search in dossier.each(SkySearched) for id in search.spotted]
            if any(map(dossier.is_ours, spotters)):
                return "Sighted, but not engaged"
            return "Seen by the enemy, but not attacked" if spotters else "No contact"
        if probables := claimed_as(dossier, "probable"):
            return f"{opening(probables)} claimed as probable, without loss"
        hit = dossier.each(AircraftHit)
        return "Hits scored, but no aircraft lost" if hit else "An inconclusive combat"

    def action(self) -> list[Chapter]:
        before, combats = untangle(self.dossier, self.facts)
        fresh = [beat for beat in before if isinstance(beat, Fact) and beat.seq >= self.since]
        approach = [*self.sentences(fresh), *self._initiative()]
        chapters = [Telling(self, combat).chapter() for combat in combats]
        return [Chapter("", [approach]), *chapters]

    def sentences(self, facts: list[Fact]) -> Iterator[Sentence]:
        """What has no wording here is left to the appendix, unless it is grave."""
        for fact in facts:
            text = self.retold(fact)
            if text or (text is None and fact.event.grave):
                yield self.say(text or fact.words, fact, note=self.note_on(fact))

    def retold(self, fact: Fact) -> str | None:
        voice, who = self.voice, self.who
        match fact.event:
            case EnemyPlaced() as placed:
                return self._position(placed)
            case SunTaken(pilot=pilot):
                return voice(phrases.SUN, pilot=who(pilot))
            case SkySearched() as search:
                return self._sighting(fact, search)
            case ThrottleSet(pilot=pilot, half=False):
                return f"{who(pilot)} opened the throttle again"
            case ThrottleSet(pilot=pilot, aircraft=aircraft):
                leaks = self.dossier.aloft.get(Airframe, aircraft).having("oil-leak")
                nursing = any(leak.id < fact.seq for leak in leaks)
                return voice(phrases.NURSED if nursing else phrases.THROTTLED, pilot=who(pilot))
            case airframe.EngineChanged(aircraft=aircraft, state=state, cause=cause):
                engine = f"{self._which_engine(fact, aircraft)} engine of {self.machine(aircraft)}"
                return voice(phrases.ENGINE[state], engine=engine) if cause else None
            case airframe.DefectSuffered(aircraft=aircraft, kind=kind, reason=reason):
                if not fact.own:
                    return f"{self.machine(aircraft)} began to trail {kind.removesuffix('-leak')}"
                return f"{self.machine(aircraft)} suffered {DEFECT_WORDS[kind]}{because(reason)}"
            case airframe.HitPointsSet(aircraft=aircraft, reason=reason) as change:
                damaged = change.hp < change.before
                return f"{self.machine(aircraft)} was damaged{because(reason)}" * damaged
            case hazards.BlackedOut(pilot=pilot):
                return f"{who(pilot)} pulled too hard, and blacked out"
            case hazards.Dived(pilot=pilot):
                return f"{who(pilot)} lost control and fell into a dive"
            case hazards.HeightLost(pilot=pilot, feet_left=feet) if feet:
                # The next roll is another try at recovery. Only the end of the fall is told.
                recovery = self.dossier.roll_at(fact.seq + 1)
                if recovery and recovery.outcome in SUCCESSES:
                    return f"{who(pilot)} pulled out at {feet:,} feet"
        return super().retold(fact)

    def condition(self, flight: Flight) -> str | None:
        plan = self.plan(flight)
        defects = self.dossier.aloft.get(Airframe, flight.aircraft).defects
        kinds = dict.fromkeys(
            defect.kind for defect in defects if self.dossier.sees(flight.aircraft)
        )
        marks = [f"the marks of {several(len(plan.strikes), 'hit')}"] * bool(plan.strikes)
        marks += [DEFECT_WORDS[kind] for kind in kinds]
        machine = self.machine(flight.aircraft)
        return (
            self.voice(phrases.CAME_HOME, machine=machine, marks=listed(marks)) if marks else None
        )

    def trouble(self, fault: Fault) -> str:
        known = (words for kind, words in DEFECT_WORDS.items() if kind == fault.repair)
        return next(known, "a weakened airframe")

    def tracks(self) -> list[Track]:
        return tracks_of(self.dossier, self.facts)

    def marks(self) -> list[Mark]:
        bursts = [m for track in self.tracks() for m in track.marks if m.kind in ("hit", "miss")]
        return [*bursts, *super().marks()]

    def plan(self, flight: Flight) -> Plan:
        return plan_of(self.dossier, flight)

    def _which_engine(self, fact: Fact, aircraft: int) -> str:
        if len(self.dossier.aloft.get(Airframe, aircraft).engines) == 1:
            return "The"
        failures = (f for f, e in self.dossier.each(airframe.EngineChanged) if e.state != "running")
        again = any(each.mentions[0] == aircraft and each.seq < fact.seq for each in failures)
        return "Another" if again else "One"

    def _position(self, placed: EnemyPlaced) -> str:
        """The event is as the home camp sees it."""
        coming = placed.heading == "towards"
        if self.dossier.camp == "home":
            height: str = placed.altitude
            heading = "coming our way" if coming else "heading away"
        else:
            height = phrases.OPPOSITE[placed.altitude]
            heading = f"with our aircraft flying {'towards' if coming else 'away from'} them"
        return self.voice(phrases.PLACED, height=phrases.HEIGHTS[height], heading=heading)

    def _sighting(self, fact: Fact, search: SkySearched) -> str:
        dossier, who = self.dossier, self.who
        ours = listed(who(pilot) for pilot in search.spotted if dossier.is_ours(pilot))
        theirs = listed(who(pilot) for pilot in search.spotted if not dossier.is_ours(pilot))
        if ours and theirs:
            return self.voice(phrases.BOTH_SAW, ours=ours, theirs=theirs)
        if not search.spotted:
            first = dossier.each(SkySearched)[0][0] is fact
            return self.voice(phrases.UNSEEN if first else phrases.STILL_UNSEEN)
        warning = f" and warned {listed(map(who, search.warned))}" * bool(search.warned)
        wordings = phrases.WE_SAW if ours else phrases.THEY_SAW
        sighting = self.voice(wordings, spotters=ours or theirs, warning=warning)
        return sighting + f". {phrases.SLIPPED_AWAY}" * (search.contact == "none")

    def _initiative(self) -> Iterator[Sentence]:
        for fact, formed in self.dossier.each(PairingFormed)[:1]:
            roll = self.dossier.roll_at(formed.cause)
            if roll and roll.purpose == rulebook.INITIATIVE.key and fact.seq >= self.since:
                ours = self.dossier.is_ours(formed.attacker)
                yield self.say(
                    self.voice(phrases.OUR_INITIATIVE if ours else phrases.THEIR_INITIATIVE), fact
                )
