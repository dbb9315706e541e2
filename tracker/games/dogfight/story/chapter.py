"""One combat as a chapter."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from tracker.core.phrasing import listed
from tracker.games.dogfight.rules.attacks import AttackFlown
from tracker.games.dogfight.rules.contest import AimSpoiled, Overshot, RangeChanged, RangeHeld
from tracker.games.dogfight.rules.pairings import PairingEnded, PairingFormed, RolesSettled
from tracker.games.dogfight.story import phrases
from tracker.games.dogfight.story.chase import Chase
from tracker.games.dogfight.story.combats import Beat, Combat, Volley
from tracker.games.dogfight.story.gunfire import Gunfire
from tracker.games.dogfight.story.phrases import yards
from tracker.reports.narrators.plain import Narrator
from tracker.reports.narrators.wordings import Wordings
from tracker.reports.prose import Chapter, Sentence, paragraphs_of, rounds_span
from tracker.reports.sortie_data import Fact
from tracker.squadron.model.sortie_events import AircraftDowned, FlightLeft

TURNING_POINT = "The turning point"


class ChapterWriter:
    def __init__(self, narrator: Narrator, combat: Combat) -> None:
        self._narrator, self._gunfire, self._combat = (
            narrator,
            Gunfire(narrator, combat.pilots),
            combat,
        )
        self._data = narrator.data
        self._chases: dict[int, Chase] = {}
        self._over: set[int] = set()
        self._return_fire: dict[int, list[Volley]] = {}

    def chapter(self) -> Chapter:
        combat, since = self._combat, self._narrator.since
        # Any earlier rounds are told to nobody, to learn where they left things.
        self._tell([beat for beat in combat.beats if _seq(beat) < since])
        sentences = self._tell([beat for beat in combat.beats if _seq(beat) >= since])
        when = rounds_span(min(combat.began, combat.ended), combat.ended)
        return Chapter(self._title(), paragraphs_of(sentences), when, combat.pairings)

    def _title(self) -> str:
        pilots, who = self._combat.pilots, self._narrator.who
        ours = listed(who(pilot) for pilot in pilots if self._data.is_ours(pilot))
        theirs = listed(who(pilot) for pilot in pilots if not self._data.is_ours(pilot))
        return " against ".join(filter(None, (ours, theirs)))

    def _tell(self, beats: list[Beat]) -> list[Sentence]:
        sentences: list[Sentence] = []
        for beat in beats:
            sentences += self._volley(beat) if isinstance(beat, Volley) else self._fact(beat)
        sentences += self._catch_up(self._chases.values(), briefly=False)
        sentences += map(self._gunfire.unanswered, self._return_fire.values())
        self._return_fire.clear()
        return sentences

    def _volley(self, volley: Volley) -> Iterator[Sentence]:
        chase = self._chases[volley.first.pairing]
        if volley.hits:
            target = self._data.flight(volley.first.target).pilot
            others = [other for other in self._involving(target) if other is not chase]
            if self._gunfire.is_fatal(volley):
                yield from self._catch_up(others)
            elif not self._gunfire.is_routine(volley):
                yield from (sentence for other in others for sentence in other.catch_up_on_hits())
            yield from chase.hit(volley)
        elif volley.first.station:
            self._return_fire.setdefault(volley.first.aircraft, []).append(volley)
        else:
            chase.quiet.append(volley)

    def _fact(self, fact: Fact) -> Iterator[Sentence]:
        event = fact.event
        if isinstance(event, PairingFormed):
            yield from self._catch_up(self._involving(event.attacker, event.defender))
            yield self._attack(fact, event)
            self._chases[fact.seq] = Chase(self._narrator, self._gunfire, event)
        elif isinstance(event, AttackFlown):
            yield from self._chases[event.pairing].attack(fact, event)
        elif isinstance(event, RangeChanged | RangeHeld) or (
            isinstance(event, RolesSettled) and event.how == "initiative"
        ):
            self._chases[event.pairing].quiet.append(fact)
        elif isinstance(event, RolesSettled | Overshot | AimSpoiled | PairingEnded):
            chase = self._chases[event.pairing]
            yield from chase.catch_up(briefly=isinstance(event, PairingEnded))
            yield self._stunt(chase, fact, event)
        elif sentences := list(self._narrator.sentences([fact])):
            pilot = self._data.flight(fact.owner).pilot if fact.owner else 0
            chases = self._involving(pilot)
            yield from self._catch_up(chases)
            if isinstance(event, AircraftDowned):
                self._find_the_turning_point(event)
            if isinstance(event, AircraftDowned | FlightLeft):
                yield from self._last_return_fire(fact)
            yield from sentences
            if isinstance(event, AircraftDowned | FlightLeft):
                self._over.update(id for id, each in self._chases.items() if each in chases)

    def _last_return_fire(self, exit: Fact) -> Iterator[Sentence]:
        """It is told while the aircraft is still there, but never between a burst and its kill."""
        aircraft = self._data.flight_of_owner(exit).aircraft
        volleys = (beat for beat in self._combat.beats if isinstance(beat, Volley))
        shot_down = any(volley.facts[0].command == exit.command for volley in volleys)
        if aircraft in self._return_fire and not shot_down:
            yield self._gunfire.unanswered(self._return_fire.pop(aircraft))

    def _involving(self, *pilots: int) -> list[Chase]:
        return [
            chase
            for id, chase in self._chases.items()
            if id not in self._over and {chase.attacker, chase.defender} & set(pilots)
        ]

    def _catch_up(self, chases: Iterable[Chase], *, briefly: bool = True) -> Iterator[Sentence]:
        """A post about one round has room for every move."""
        briefly = briefly and not self._narrator.since
        return (sentence for chase in chases for sentence in chase.catch_up(briefly=briefly))

    def _attack(self, fact: Fact, formed: PairingFormed) -> Sentence:
        narrator, quarry = self._narrator, formed.defender
        others = self._involving(quarry)
        friend = next((chase.defender for chase in others if chase.attacker == quarry), None)
        earlier = [each for each, _ in self._data.each(PairingFormed) if each.seq < fact.seq]
        wordings: Wordings
        if any(set(each.mentions) == set(fact.mentions) for each in earlier):
            wordings = phrases.ATTACKED_AGAIN
        elif friend and self._data.is_ours(friend) == self._data.is_ours(formed.attacker):
            wordings = phrases.TO_THE_RESCUE
        elif any(chase.defender == quarry for chase in others):
            wordings = phrases.JOINED_IN
        elif any(formed.attacker in each.mentions for each in earlier):
            wordings = phrases.ATTACKED_NEXT
        else:
            wordings = phrases.ATTACKED
        text = narrator.voice(
            wordings,
            a=narrator.who(formed.attacker),
            d=narrator.who(quarry),
            machine=narrator.machine(quarry),
            friend=friend and narrator.who(friend),
            range=yards(formed.range),
        )
        return replace(narrator.say(text, fact), leads=True)

    def _stunt(
        self, chase: Chase, fact: Fact, event: RolesSettled | Overshot | AimSpoiled | PairingEnded
    ) -> Sentence:
        if isinstance(event, Overshot):
            sentence = chase.say(phrases.OVERSHOT, fact, yards=event.yards)
            sentence.note = "Overshoot"
            return sentence
        if isinstance(event, AimSpoiled):
            return chase.say(phrases.SPOILED, fact)
        if isinstance(event, PairingEnded):
            self._over.add(event.pairing)
            return chase.say(phrases.PARTED.get(event.how, phrases.BROKEN_OFF), fact)
        chase.settle(event)
        sentence = chase.say(phrases.SETTLED[event.how, event.swapped], fact)
        chase.turned = sentence if event.swapped else chase.turned
        return sentence

    def _find_the_turning_point(self, downed: AircraftDowned) -> None:
        """If the victor had been the hunted, it is the moment when that changed."""
        for chase in self._involving(downed.pilot):
            victor = chase.attacker in downed.shooters and chase.attacker != chase.first_attacker
            if chase.turned and victor:
                chase.turned.note = TURNING_POINT
                return


def _seq(beat: Beat) -> int:
    return beat.facts[0].seq if isinstance(beat, Volley) else beat.seq
