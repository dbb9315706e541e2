"""One combat as a chapter."""

from collections.abc import Iterable, Iterator

from tracker.model.phrasing import listed
from tracker.model.sortie import AircraftDowned, FlightLeft
from tracker.reports.dossier import Fact
from tracker.reports.narrators.dogfight import phrases
from tracker.reports.narrators.dogfight.chase import Chase
from tracker.reports.narrators.dogfight.combats import Beat, Combat, Volley
from tracker.reports.narrators.dogfight.gunfire import Gunfire
from tracker.reports.narrators.dogfight.phrases import yards
from tracker.reports.narrators.plain import Narrator
from tracker.reports.prose import Chapter, Sentence, rounds_span
from tracker.rules.dogfight.contest import AimSpoiled, Overshot, RangeChanged, RangeHeld
from tracker.rules.dogfight.pairings import PairingEnded, PairingFormed, RolesSettled

_FULL_PARAGRAPH = 5
TURNING_POINT = "The turning point"


class Telling:
    def __init__(self, narrator: Narrator, gunfire: Gunfire, combat: Combat) -> None:
        self._narrator, self._gunfire, self._combat = narrator, gunfire, combat
        self._dossier = narrator.dossier
        self._chases: dict[int, Chase] = {}
        self._over: set[int] = set()
        self._return_fire: dict[int, list[Volley]] = {}
        self._also_fired: list[Sentence] = []
        self._paragraphs: list[list[Sentence]] = [[]]

    def chapter(self) -> Chapter:
        combat, since = self._combat, self._narrator.since
        if since:
            # The earlier rounds are told to nobody, to learn where they left things.
            self._tell([beat for beat in combat.beats if _seq(beat) < since])
            self._paragraphs = [[]]
        self._tell([beat for beat in combat.beats if _seq(beat) >= since])
        when = rounds_span(min(combat.began, combat.ended), combat.ended)
        return Chapter(self._title(), list(filter(None, self._paragraphs)), when, combat.pairings)

    def _title(self) -> str:
        pilots, who = self._combat.pilots, self._narrator.who
        ours = listed(who(pilot) for pilot in pilots if self._dossier.is_ours(pilot))
        theirs = listed(who(pilot) for pilot in pilots if not self._dossier.is_ours(pilot))
        return " against ".join(filter(None, (ours, theirs)))

    def _tell(self, beats: list[Beat]) -> None:
        for beat in beats:
            sentences = list(self._volley(beat) if isinstance(beat, Volley) else self._fact(beat))
            fresh = isinstance(beat, Volley) or isinstance(beat.event, PairingFormed)
            if sentences and fresh and len(self._paragraphs[-1]) >= _FULL_PARAGRAPH:
                self._paragraphs.append([])
            self._paragraphs[-1] += sentences
        self._paragraphs[-1] += self._catch_up(self._chases.values())
        self._paragraphs[-1] += map(self._gunfire.unanswered, self._return_fire.values())
        self._paragraphs[-1] += self._also_fired
        self._return_fire.clear()
        self._also_fired.clear()

    def _volley(self, volley: Volley) -> Iterator[Sentence]:
        chase = self._chases[volley.first.pairing]
        if volley.hits:
            yield from chase.catch_up(volley)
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
        elif isinstance(event, RangeChanged | RangeHeld) or (
            isinstance(event, RolesSettled) and event.how == "initiative"
        ):
            self._chases[event.pairing].quiet.append(fact)
        elif isinstance(event, RolesSettled | Overshot | AimSpoiled | PairingEnded):
            chase = self._chases[event.pairing]
            yield from chase.catch_up()
            yield self._stunt(chase, fact, event)
        elif sentences := list(self._narrator.sentences([fact])):
            pilot = self._dossier.flight(fact.mentions[0]).pilot if fact.mentions else 0
            chases = self._involving(pilot)
            if isinstance(event, AircraftDowned):
                # Another's quiet rounds must not come between a burst and the fall.
                chases = [] if self._just_hit(fact) else chases
                self._find_the_turning_point(event)
            yield from self._catch_up(chases)
            yield from sentences
            if isinstance(event, AircraftDowned | FlightLeft):
                self._end_chases(pilot)

    def _end_chases(self, pilot: int) -> None:
        """Of the rounds that are still untold, only the gunfire is worth going back for."""
        for id, chase in self._chases.items():
            if id not in self._over and pilot in (chase.attacker, chase.defender):
                self._over.add(id)
                misses = [beat for beat in chase.quiet if isinstance(beat, Volley)]
                chase.quiet = []
                if misses:
                    self._also_fired.append(chase.in_vain(misses))

    def _just_hit(self, fact: Fact) -> bool:
        volleys = (beat for beat in self._combat.beats if isinstance(beat, Volley))
        return any(volley.hits and volley.facts[0].command == fact.command for volley in volleys)

    def _involving(self, *pilots: int) -> list[Chase]:
        return [
            chase
            for id, chase in self._chases.items()
            if id not in self._over and {chase.attacker, chase.defender} & set(pilots)
        ]

    def _catch_up(self, chases: Iterable[Chase]) -> Iterator[Sentence]:
        return (sentence for chase in chases for sentence in chase.catch_up())

    def _attack(self, fact: Fact, formed: PairingFormed) -> Sentence:
        narrator, quarry = self._narrator, formed.defender
        others = self._involving(quarry)
        friend = next((chase.defender for chase in others if chase.attacker == quarry), None)
        earlier = (each for each, _ in self._dossier.each(PairingFormed) if each.seq < fact.seq)
        wordings: tuple[str, ...]
        if friend and self._dossier.is_ours(friend) == self._dossier.is_ours(formed.attacker):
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
        return narrator.say(text, fact)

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
            escaped = event.how == "shaken-off"
            return chase.say(phrases.SHAKEN_OFF if escaped else phrases.BROKEN_OFF, fact)
        chase.settle(event)
        wing_over = event.how == "wing-over"
        sentence = chase.say(
            phrases.WING_OVER if wing_over else phrases.AFTER_OVERSHOOT[event.swapped], fact
        )
        chase.turned = sentence if event.swapped else chase.turned
        return sentence

    def _find_the_turning_point(self, downed: AircraftDowned) -> None:
        """If the victor had been the hunted, it is the moment when that changed."""
        for chase in self._involving(downed.pilot):
            if chase.turned and chase.attacker in downed.shooters:
                chase.turned.note = TURNING_POINT
                return


def _seq(beat: Beat) -> int:
    return beat.facts[0].seq if isinstance(beat, Volley) else beat.seq
