"""One pairing's manoeuvring in words. Uneventful rounds are summed up in one sentence."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from tracker.core.phrasing import capitalised, listed
from tracker.games.dogfight.rules.manoeuvring.attacks import AttackFlown
from tracker.games.dogfight.rules.manoeuvring.contest import RangeChanged, RangeHeld
from tracker.games.dogfight.rules.manoeuvring.pairings import PairingFormed, RolesSettled
from tracker.games.dogfight.story import phrases
from tracker.games.dogfight.story.combats import Beat, Volley
from tracker.games.dogfight.story.gunfire import Gunfire
from tracker.games.dogfight.story.phrases import yards
from tracker.reports.narrators.plain import Narrator
from tracker.reports.narrators.wordings import Wordings
from tracker.reports.prose import Sentence, several, times
from tracker.reports.sortie_data import Fact

Move = RangeChanged | RangeHeld | RolesSettled
_SLIGHT = 2


class Chase:
    """The story of one pairing.

    `attacker`, `defender` and `range` are as far as it has been told. The reader has not `heard`
    a range that came of moves too slight to tell.
    """

    def __init__(self, narrator: Narrator, gunfire: Gunfire, formed: PairingFormed) -> None:
        self._narrator, self._gunfire = narrator, gunfire
        self.attacker, self.defender, self.range = formed.attacker, formed.defender, formed.range
        self.first_attacker = formed.attacker
        self.heard: int | None = formed.range
        self.quiet: list[Beat] = []
        self.turned: Sentence | None = None
        self._pounding: list[Volley] = []
        self._pounded_from: int | None = None
        self._attacks_told: set[tuple[int, str]] = set()

    def settle(self, move: Move | AttackFlown) -> None:
        self.attacker, self.defender, self.range = move.attacker, move.defender, move.range
        self.heard = move.range

    def _pass_over(self, beats: list[Beat]) -> None:
        heard = self.heard
        for _, move in _moves(beats):
            self.settle(move)
        self.heard = heard if heard == self.range else None

    def can_save_up(self, volley: Volley) -> bool:
        """Whether a volley that struck is more of the same, and can wait to share a sentence."""
        moves = _moves(self.quiet)
        plain = len(moves) == len(self.quiet) <= 1 and not _escapes(moves)
        return plain and self._gunfire.is_routine(volley)

    def attack(self, fact: Fact, flown: AttackFlown) -> Iterator[Sentence]:
        """A dive is always told. Otherwise a player's pilot has each manoeuvre told once."""
        told = flown.attacker, flown.how
        fresh = self._narrator.data.is_played(flown.attacker) and told not in self._attacks_told
        if flown.how == "dive-through" or fresh:
            self._attacks_told.add(told)
            yield from self.catch_up()
            self.settle(flown)
            yield self.say(phrases.ATTACKS[flown.how], fact)

    def hit(self, volley: Volley) -> Iterator[Sentence]:
        """A volley that struck, after the rounds that led to it."""
        if self.can_save_up(volley):
            if not self._pounding:
                self._pounded_from = self.heard
            self._pounding.append(volley)
            self.quiet, self.range, self.heard = [], volley.first.range, volley.first.range
            return
        yield from self.catch_up_on_hits()
        yield from self._contests()
        closing, last = None, _moves(self.quiet[-1:])
        # One move after the last thing told is not worth a sentence of its own.
        if last and not _escapes(last) and not _moves(self.quiet[-2:-1]):
            self.quiet.pop()
            yield from self.catch_up()
            closed = last[0][1].range < self.range and not volley.first.station
            closing = last[0][0] if closed else None
            self._pass_over([last[0][0]])
        yield from self.catch_up()
        yield from self._gunfire.hit([volley], closing=closing, heard=self.heard)
        self.heard = self.range

    def catch_up(self, *, briefly: bool = False) -> Iterator[Sentence]:
        """Tell what has been saved up. `briefly` drops last rounds that changed nothing much."""
        yield from self.catch_up_on_hits()
        yield from self._contests()
        quiet, self.quiet = self.quiet, []
        yield from self._pursuit(quiet, briefly=briefly)

    def catch_up_on_hits(self) -> Iterator[Sentence]:
        volleys, self._pounding = self._pounding, []
        if volleys:
            yield from self._gunfire.hit(volleys, heard=self._pounded_from)

    def _contests(self) -> Iterator[Sentence]:
        if swaps := [index for index, beat in enumerate(self.quiet) if _swaps(beat)]:
            contest, self.quiet = self.quiet[: swaps[-1] + 1], self.quiet[swaps[-1] + 1 :]
            yield from self._contest(contest, len(swaps))

    def say(self, wordings: Wordings, *facts: Fact, **blanks: object) -> Sentence:
        who = self._narrator.who
        names = {"a": who(self.attacker), "d": who(self.defender), "range": yards(self.range)}
        return self._narrator.say(self._narrator.voice(wordings, **names, **blanks), *facts)

    def _contest(self, beats: list[Beat], swaps: int) -> Iterator[Sentence]:
        """Rounds that end with a change of roles."""
        moves = _moves(beats)
        last, turn = moves[-1]
        if swaps == 1:
            earlier = [b for b in beats if isinstance(b, Volley) or b.round < last.round]
            if len(earlier) > 1 or any(isinstance(beat, Volley) for beat in earlier):
                yield from self._pursuit(earlier)
            self.settle(turn)
            self.turned = self.say(phrases.TURNED, last)
            yield self.turned
            return
        self.settle(turn)
        rounds = several(len({fact.round for fact, _ in moves}), "round")
        self.turned = self.say(
            phrases.CIRCLED, moves[0][0], last, rounds=rounds, times=times(swaps)
        )
        yield self.turned
        misses = [beat for beat in beats if isinstance(beat, Volley)]
        if misses:
            yield replace(self._in_vain(misses), round=last.round, seq=last.seq)

    def _in_vain(self, misses: list[Volley]) -> Sentence:
        """The gunfire of rounds that are summed up in one sentence."""
        counts = Counter(miss.first.shooter for miss in misses)
        shots = listed(f"{self._narrator.who(id)} fired {times(n)}" for id, n in counts.items())
        text = self._narrator.voice(phrases.IN_VAIN, shots=shots)
        return self._narrator.say(text, *(miss.leading for miss in misses))

    def _pursuit(self, beats: list[Beat], *, briefly: bool = False) -> Iterator[Sentence]:
        """Rounds with the same Attacker throughout: those up to any misses, and those after."""
        if fired := [place for place, beat in enumerate(beats) if isinstance(beat, Volley)]:
            yield from self._moved(beats[: fired[0]], briefly=not self._narrator.since)
            misses = [beat for beat in beats if isinstance(beat, Volley)]
            yield self._gunfire.fruitless(misses, self.heard)
            self._pass_over(beats[fired[0] : fired[-1]])
            self.heard, beats = self.range, beats[fired[-1] :]
        yield from self._moved(beats, briefly=briefly)

    def _moved(self, beats: list[Beat], *, briefly: bool) -> Iterator[Sentence]:
        moves, start = _moves(beats), self.range
        if not moves or (briefly and len(moves) <= _SLIGHT):
            self._pass_over(beats)
        else:
            self.settle(moves[-1][1])
            yield self._manoeuvres(moves, start)

    def _manoeuvres(self, moves: list[tuple[Fact, Move]], start: int) -> Sentence:
        ends = [list(round)[-1][1].range for _, round in groupby(moves, lambda m: m[0].round)]
        ranges, long = [start, *ends], len(ends) > 1
        escapes = _escapes(moves)
        wordings: Wordings
        if ends[-1] < start and not escapes and ranges == sorted(ranges, reverse=True):
            wordings = phrases.CLOSED_SLOWLY if long else phrases.CLOSED
        elif escapes and isinstance(moves[-1][1], RolesSettled):
            wordings = phrases.CAME_ROUND_OFTEN if escapes > 1 else phrases.CAME_ROUND
        elif escapes and ends[-1] < max(ranges):
            wordings = phrases.CAME_ROUND_AND_CLOSED
        elif not any(ranges):
            wordings = phrases.CLUNG
        elif len(set(ranges)) == 1 and not escapes:
            wordings = phrases.HELD_LONG if long else phrases.HELD
        elif ends[-1] > start and ranges == sorted(ranges):
            wordings = phrases.OPENED
        else:
            wordings = phrases.SWUNG
        return self.say(
            wordings,
            moves[0][0],
            moves[-1][0],
            rounds=several(len(ends), "round"),
            start=yards(start),
            times=times(escapes),
            often=f" {times(escapes)}" if escapes > 1 else "",
            Times=capitalised(times(escapes)),
        )


def _moves(beats: list[Beat]) -> list[tuple[Fact, Move]]:
    return [(b, b.event) for b in beats if isinstance(b, Fact) and isinstance(b.event, Move)]


def _escapes(moves: list[tuple[Fact, Move]]) -> int:
    return sum(isinstance(move, RolesSettled) for _, move in moves)


def _swaps(beat: Beat) -> bool:
    return isinstance(beat, Fact) and isinstance(beat.event, RolesSettled) and beat.event.swapped
