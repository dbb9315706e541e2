"""The dogfight's narrator: the approach, each combat, and what came home."""

from collections.abc import Iterator
from functools import cached_property
from itertools import takewhile

from tracker.core.dice.success import SUCCESSES
from tracker.core.phrasing import because, capitalised, listed
from tracker.games.dogfight.rules import airframe, rulebook
from tracker.games.dogfight.rules.airframe import Condition
from tracker.games.dogfight.rules.contact.approach import ApproachFlown, SkySearched, SunTaken
from tracker.games.dogfight.rules.contact.position import EnemyPlaced
from tracker.games.dogfight.rules.damage.component_table import COMPONENTS
from tracker.games.dogfight.rules.damage.hits import AircraftHit
from tracker.games.dogfight.rules.damage.leaks import ThrottleSet
from tracker.games.dogfight.rules.damage.loss import AircraftDisabled
from tracker.games.dogfight.rules.guns.bombing import FlakStruck
from tracker.games.dogfight.rules.manoeuvring import hazards
from tracker.games.dogfight.rules.manoeuvring.pairings import PairingFormed
from tracker.games.dogfight.story import phrases
from tracker.games.dogfight.story.chapter import ChapterWriter
from tracker.games.dogfight.story.combats import Beat, untangle
from tracker.games.dogfight.story.drawings import plan_of, tracks_of
from tracker.games.dogfight.story.way_home import WayHomeWriter, facts_of_the_way_home
from tracker.reports.chart import Mark, Track
from tracker.reports.narrators.plain import Narrator
from tracker.reports.plan import Plan
from tracker.reports.prose import Chapter, Sentence, several
from tracker.reports.sortie.form import claimed_as
from tracker.reports.sortie_data import Fact
from tracker.squadron.model.raid import BombsDropped, RaidJudged
from tracker.squadron.model.sortie import Flight
from tracker.squadron.readings import Fault


class DogfightNarrator(Narrator):
    MARKS = ("miss", "hit", "leak", "loss", "left")

    @cached_property
    def facts(self) -> list[Fact]:
        """Other dice may lead to a pairing that the table never played, and that is not told."""
        formed = {None, *(fact.seq for fact, _ in self.data.each(PairingFormed))}
        return [fact for fact in super().facts if getattr(fact.event, "pairing", None) in formed]

    def headline(self) -> str:
        data = self.data
        if data.record.downed():
            return super().headline()
        if not data.each(PairingFormed):
            spotters = [id for _, search in data.each(SkySearched) for id in search.spotted]
            if any(map(data.is_ours, spotters)):
                return "Sighted, but not engaged"
            return "Seen by the enemy, but not attacked" if spotters else "No contact"
        if probables := claimed_as(data, "probable"):
            return f"{capitalised(probables)} claimed as probable, without loss"
        hit = data.each(AircraftHit)
        return "Hits scored, but no aircraft lost" if hit else "An inconclusive combat"

    def action(self) -> list[Chapter]:
        before, combats, elsewhere = untangle(self.data, self._not_homeward(self.facts))
        approach = [*self.sentences(self._fresh(before)), *self._initiative()]
        chapters = [each for combat in combats for each in ChapterWriter(self, combat).chapters()]
        chapters.append(Chapter("Elsewhere", [list(self.sentences(self._fresh(elsewhere)))]))
        return [
            Chapter("", [approach]),
            *sorted(
                filter(lambda each: each.sentences, chapters), key=lambda c: c.sentences[0].seq
            ),
            Chapter("Over the target", [list(super().debrief(self._last_runs))]),
            WayHomeWriter(self).chapter(self._ways_home),
        ]

    def _fresh(self, beats: list[Beat]) -> list[Fact]:
        return [beat for beat in beats if isinstance(beat, Fact) and beat.seq >= self.since]

    def debrief(self, facts: list[Fact]) -> Iterator[Sentence]:
        return super().debrief([f for f in self._not_homeward(facts) if f not in self._last_runs])

    @cached_property
    def _last_runs(self) -> list[Fact]:
        """Ending the sortie lets the bombers make their runs, before anyone flies home."""
        facts = self._not_homeward(self._last_facts)
        return (
            list(takewhile(lambda fact: not isinstance(fact.event, RaidJudged), facts))
            if self.data.record.raids
            else []
        )

    @cached_property
    def _ways_home(self) -> dict[int, list[Fact]]:
        """Ending the sortie flies whatever legs are left."""
        return facts_of_the_way_home(self.data, [*self.facts, *self._last_facts])

    def _not_homeward(self, facts: list[Fact]) -> list[Fact]:
        homeward = {fact.seq for way in self._ways_home.values() for fact in way}
        return [fact for fact in facts if fact.seq not in homeward]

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
            case ApproachFlown(pilot=pilot, how="climb"):
                return voice(phrases.CLIMBED, pilot=who(pilot))
            case SkySearched() as search:
                return self._sighting(fact, search)
            case ThrottleSet(pilot=pilot, half=False):
                return f"{who(pilot)} opened the throttle again"
            case ThrottleSet(pilot=pilot, aircraft=aircraft):
                leaks = self.data.record.landing.get(Condition, aircraft).having("oil-leak")
                nursing = any(leak.id < fact.seq for leak in leaks)
                return voice(phrases.NURSED if nursing else phrases.THROTTLED, pilot=who(pilot))
            case airframe.EngineChanged(aircraft=aircraft, state=state, cause=cause):
                engine = f"{self._which_engine(fact, aircraft)} engine of {self.machine(aircraft)}"
                return voice(phrases.ENGINE[state], engine=engine) if cause else None
            case airframe.DefectSuffered(aircraft=aircraft, kind=kind, reason=reason):
                if not fact.own:
                    return f"{self.machine(aircraft)} began to trail {COMPONENTS[kind].trail}"
                defect = COMPONENTS[kind].words
                return f"{self.machine(aircraft)} suffered {defect}{because(reason)}"
            case airframe.HitPointsSet(aircraft=aircraft, reason=reason) as change:
                damaged = change.hp < change.before
                return f"{self.machine(aircraft)} was damaged{because(reason)}" if damaged else ""
            case BombsDropped(pilot=pilot, hit=hit):
                return voice(phrases.BOMBS_HIT if hit else phrases.BOMBS_WIDE, pilot=who(pilot))
            case FlakStruck(aircraft=aircraft):
                return voice(phrases.FLAK, machine=self.machine(aircraft))
            case AircraftDisabled(aircraft=aircraft):
                return voice(phrases.DISABLED, machine=self.machine(aircraft))
            case airframe.AircraftSlowed(aircraft=aircraft):
                return voice(phrases.SLOWED, machine=self.machine(aircraft))
            case hazards.BlackedOut(pilot=pilot):
                return f"{who(pilot)} pulled too hard, and blacked out"
            case hazards.Dived(pilot=pilot):
                return f"{who(pilot)} lost control and fell into a dive"
            case hazards.HeightLost(pilot=pilot, feet_left=feet) if feet:
                # The next roll is another try at recovery. Only the end of the fall is told.
                recovery = self.data.roll_at(fact.seq + 1)
                if recovery and recovery.outcome in SUCCESSES:
                    return f"{who(pilot)} pulled out at {feet:,} feet"
        return super().retold(fact)

    def condition(self, flight: Flight) -> str | None:
        plan = self.plan(flight)
        defects = self.data.record.landing.get(Condition, flight.aircraft).defects
        kinds = dict.fromkeys(defect.kind for defect in defects if self.data.sees(flight.aircraft))
        marks = [f"the marks of {several(len(plan.strikes), 'hit')}"] if plan.strikes else []
        marks += [COMPONENTS[kind].words for kind in kinds]
        machine = self.machine(flight.aircraft)
        wordings = phrases.LANDED_AWAY if self.data.landed_away(flight) else phrases.CAME_HOME
        return self.voice(wordings, machine=machine, marks=listed(marks)) if marks else None

    def trouble(self, fault: Fault) -> str:
        component = COMPONENTS.get(fault.repair)
        return component.words if component else "a weakened airframe"

    def tracks(self) -> list[Track]:
        return tracks_of(self.data, self.facts)

    def marks(self) -> list[Mark]:
        bursts = [m for track in self.tracks() for m in track.marks if m.kind in ("hit", "miss")]
        return [*bursts, *super().marks()]

    def plan(self, flight: Flight) -> Plan:
        return plan_of(self.data, flight)

    def _which_engine(self, fact: Fact, aircraft: int) -> str:
        if len(self.data.record.landing.get(Condition, aircraft).engines) == 1:
            return "The"
        failures = (f for f, e in self.data.each(airframe.EngineChanged) if e.state != "running")
        again = any(each.owner == aircraft and each.seq < fact.seq for each in failures)
        return "Another" if again else "One"

    def _position(self, placed: EnemyPlaced) -> str:
        """The event is as the home camp sees it."""
        coming = placed.heading == "towards"
        if self.data.camp == "home":
            height: str = placed.altitude
            heading = "coming our way" if coming else "heading away"
        else:
            height = phrases.OPPOSITE[placed.altitude]
            heading = f"with our aircraft flying {'towards' if coming else 'away from'} them"
        return self.voice(phrases.PLACED, height=phrases.HEIGHTS[height], heading=heading)

    def _sighting(self, fact: Fact, search: SkySearched) -> str:
        data, who = self.data, self.who
        ours = listed(who(pilot) for pilot in search.spotted if data.is_ours(pilot))
        theirs = listed(who(pilot) for pilot in search.spotted if not data.is_ours(pilot))
        if ours and theirs:
            return self.voice(phrases.BOTH_SAW, ours=ours, theirs=theirs)
        if not search.spotted:
            first = data.each(SkySearched)[0][0] is fact
            return self.voice(phrases.UNSEEN if first else phrases.STILL_UNSEEN)
        warning = f" and warned {listed(map(who, search.warned))}" if search.warned else ""
        wordings = phrases.WE_SAW if ours else phrases.THEY_SAW
        sighting = self.voice(wordings, spotters=ours or theirs, warning=warning)
        return sighting + (f". {phrases.SLIPPED_AWAY}" if search.contact == "none" else "")

    def _initiative(self) -> Iterator[Sentence]:
        for fact, formed in self.data.each(PairingFormed)[:1]:
            roll = self.data.roll_at(formed.cause)
            if roll and roll.purpose == rulebook.INITIATIVE.key and fact.seq >= self.since:
                ours = self.data.is_ours(formed.attacker)
                yield self.say(
                    self.voice(phrases.OUR_INITIATIVE if ours else phrases.THEIR_INITIATIVE), fact
                )
