"""One combat as chapters, with everything in the order in which it happened."""

from bisect import bisect
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import groupby

from tracker.core.phrasing import listed
from tracker.games.dogfight.rules.manoeuvring.attacks import AttackFlown
from tracker.games.dogfight.rules.manoeuvring.contest import (
    AimSpoiled,
    Overshot,
    RangeChanged,
    RangeHeld,
)
from tracker.games.dogfight.rules.manoeuvring.pairings import (
    PairingEnded,
    PairingFormed,
    RolesSettled,
)
from tracker.games.dogfight.story import phrases
from tracker.games.dogfight.story.chase import Chase
from tracker.games.dogfight.story.combats import (
    Beat,
    Combat,
    Volley,
    first_fact,
    without_idle_attacks,
)
from tracker.games.dogfight.story.gunfire import Gunfire
from tracker.games.dogfight.story.phrases import yards
from tracker.reports.narrators.plain import Narrator
from tracker.reports.narrators.wordings import Wordings
from tracker.reports.prose import Chapter, Sentence, paragraphs_of, rounds_span
from tracker.reports.sortie_data import Fact
from tracker.squadron.model.sortie_events import AircraftDowned, FlightLeft

TURNING_POINT = "The turning point"
_EXITS = (AircraftDowned, FlightLeft)


class ChapterWriter:
    def __init__(self, narrator: Narrator, combat: Combat) -> None:
        self._narrator, self._data, self._combat = narrator, narrator.data, combat
        self._gunfire = Gunfire(narrator, combat.pilots)
        self._chases: dict[int, Chase] = {}
        self._over: set[int] = set()
        # Gunners' misses are told once at most, and not at all of those who go on to score.
        scoring = (b.first for b in combat.beats if isinstance(b, Volley) and b.hits)
        self._gunners_heard = {burst.aircraft for burst in scoring if burst.station}

    def chapters(self) -> Iterator[Chapter]:
        """A new one begins with each arrival, so that the fight just left can come first."""
        combat, since = self._combat, self._narrator.since
        # Any earlier rounds are told to nobody, to learn where they left things.
        self._tell([beat for beat in combat.beats if first_fact(beat).seq < since])
        fresh = [beat for beat in combat.beats if first_fact(beat).seq >= since]
        beats = fresh if since else without_idle_attacks(fresh)
        for part, run in groupby(beats, lambda beat: bisect(combat.arrivals, first_fact(beat).seq)):
            yield self._chapter(list(run), combat.pairings if part == len(combat.arrivals) else [])

    def _chapter(self, beats: list[Beat], charted: list[int]) -> Chapter:
        facts = list(map(first_fact, beats))
        chased = [*self._live()]
        sentences = self._tell(beats)
        chased += [self._chases[fact.seq] for fact in facts if fact.seq in self._chases]
        pilots = dict.fromkeys(id for chase in chased for id in (chase.attacker, chase.defender))
        # A pairing is formed between rounds, and is first fought in the next.
        began = facts[0].round + isinstance(facts[0].event, PairingFormed)
        fought = (f for f in facts if hasattr(f.event, "pairing") or isinstance(f.event, _EXITS))
        ended = max((fact.round for fact in fought), default=facts[0].round)
        when = rounds_span(min(began, ended), ended)
        return Chapter(self._title(pilots), paragraphs_of(sentences), when, charted)

    def _title(self, pilots: Collection[int]) -> str:
        who = self._narrator.who
        ours = listed(who(pilot) for pilot in pilots if self._data.is_ours(pilot))
        theirs = listed(who(pilot) for pilot in pilots if not self._data.is_ours(pilot))
        return " against ".join(filter(None, (ours, theirs)))

    def _tell(self, beats: list[Beat]) -> list[Sentence]:
        sentences: list[Sentence] = []
        for beat in beats:
            sentences += self._volley(beat) if isinstance(beat, Volley) else self._fact(beat)
        return sentences + self._catch_up(briefly=False)

    def _volley(self, volley: Volley) -> list[Sentence]:
        chase = self._chases[volley.first.pairing]
        if volley.hits:
            earlier = [] if chase.can_save_up(volley) else self._catch_up(but=chase)
            return _in_order([*earlier, *chase.hit(volley)])
        if not volley.first.station:
            chase.quiet.append(volley)
        elif volley.first.aircraft not in self._gunners_heard:
            self._gunners_heard.add(volley.first.aircraft)
            return [*self._catch_up(), self._gunfire.unanswered(volley)]
        return []

    def _fact(self, fact: Fact) -> Iterator[Sentence]:
        event = fact.event
        if isinstance(event, PairingFormed):
            yield from self._catch_up()
            yield self._attack(fact, event)
            self._chases[fact.seq] = Chase(self._narrator, self._gunfire, event)
        elif isinstance(event, AttackFlown):
            if sentences := list((chase := self._chases[event.pairing]).attack(fact, event)):
                yield from _in_order([*self._catch_up(but=chase), *sentences])
        elif isinstance(event, RangeChanged | RangeHeld) or (
            isinstance(event, RolesSettled) and event.how == "initiative"
        ):
            self._chases[event.pairing].quiet.append(fact)
        elif isinstance(event, RolesSettled | Overshot | AimSpoiled | PairingEnded):
            chase = self._chases[event.pairing]
            own = chase.catch_up(briefly=isinstance(event, PairingEnded))
            yield from _in_order([*self._catch_up(but=chase), *own])
            yield self._stunt(chase, fact, event)
        elif sentences := list(self._narrator.sentences([fact])):
            yield from self._catch_up()
            if isinstance(event, AircraftDowned):
                self._find_the_turning_point(event)
            yield from sentences
            if isinstance(event, _EXITS):
                chases = self._involving(event.pilot)
                self._over.update(id for id, each in self._chases.items() if each in chases)

    def _live(self) -> list[Chase]:
        return [chase for id, chase in self._chases.items() if id not in self._over]

    def _involving(self, pilot: int) -> list[Chase]:
        return [chase for chase in self._live() if pilot in (chase.attacker, chase.defender)]

    def _catch_up(self, *, but: Chase | None = None, briefly: bool = True) -> list[Sentence]:
        """Tell what the chases have saved up. A post about one round has room for every move."""
        briefly = briefly and not self._narrator.since
        chases = (chase for chase in self._chases.values() if chase is not but)
        return _in_order([each for chase in chases for each in chase.catch_up(briefly=briefly)])

    def _attack(self, fact: Fact, formed: PairingFormed) -> Sentence:
        narrator, quarry = self._narrator, formed.defender
        others = self._involving(quarry)
        friend = next((chase.defender for chase in others if chase.attacker == quarry), None)
        earlier = [each for each, _ in self._data.each(PairingFormed) if each.seq < fact.seq]
        wordings: Wordings
        if any(each.mentions == fact.mentions for each in earlier):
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
            return replace(chase.say(phrases.OVERSHOT, fact, yards=event.yards), note="Overshoot")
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


def _in_order(sentences: list[Sentence]) -> list[Sentence]:
    return sorted(sentences, key=lambda sentence: sentence.seq)
