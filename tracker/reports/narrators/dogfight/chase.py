"""One pairing's manoeuvring. Rounds in which nothing told are saved up, and said in a sentence."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from tracker.model.phrasing import listed
from tracker.reports.dossier import Fact
from tracker.reports.narrators.dogfight import phrases
from tracker.reports.narrators.dogfight.combats import Beat, Volley
from tracker.reports.narrators.dogfight.gunfire import Gunfire
from tracker.reports.narrators.dogfight.phrases import yards
from tracker.reports.narrators.plain import Narrator
from tracker.reports.prose import Sentence, opening, several, times
from tracker.rules.dogfight.contest import RangeChanged, RangeHeld
from tracker.rules.dogfight.pairings import PairingFormed, RolesSettled

Move = RangeChanged | RangeHeld | RolesSettled


class Chase:
    """`attacker`, `defender` and `range` are as the reader last heard them."""

    def __init__(self, narrator: Narrator, gunfire: Gunfire, formed: PairingFormed) -> None:
        self._narrator, self._gunfire = narrator, gunfire
        self.attacker, self.defender, self.range = formed.attacker, formed.defender, formed.range
        self.quiet: list[Beat] = []
        self.turned: Sentence | None = None

    def settle(self, move: Move) -> None:
        self.attacker, self.defender, self.range = move.attacker, move.defender, move.range

    def catch_up(self, then: Volley | None = None) -> Iterator[Sentence]:
        """Tell what has been saved up, and `then` the volley that it led to."""
        quiet, self.quiet = self.quiet, []
        swaps = [index for index, beat in enumerate(quiet) if _swaps(beat)]
        if swaps:
            yield from self._contest(quiet[: swaps[-1] + 1], len(swaps))
            quiet = quiet[swaps[-1] + 1 :]
        moves = _moves(quiet)
        if then and not then.first.station and len(quiet) == len(moves) == 1:
            fact, move = moves[0]
            if move.range < self.range:
                self.settle(move)
                yield from self._gunfire.hit(then, closing=fact)
                return
        before = self.range
        yield from self._pursuit(quiet)
        if then:
            said = len(quiet) == len(moves) > 0 and self.range != before
            yield from self._gunfire.hit(then, range_said=said)

    def say(self, wordings: tuple[str, ...], *facts: Fact, **blanks: object) -> Sentence:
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
            yield self.in_vain(misses)

    def in_vain(self, misses: list[Volley]) -> Sentence:
        """Looking back on gunfire that was not told in its turn."""
        counts = Counter(miss.first.shooter for miss in misses)
        shots = listed(f"{self._narrator.who(id)} had fired {times(n)}" for id, n in counts.items())
        text = self._narrator.voice(phrases.IN_VAIN, shots=shots)
        return self._narrator.say(text, *(miss.leading for miss in misses))

    def _pursuit(self, beats: list[Beat]) -> Iterator[Sentence]:
        """Rounds with the same Attacker throughout."""
        moves, start = _moves(beats), self.range
        misses = [beat for beat in beats if isinstance(beat, Volley)]
        if misses and moves and misses[-1].facts[0].seq < moves[0][0].seq:
            yield self._gunfire.fruitless(misses)
            misses = []
        if moves:
            self.settle(moves[-1][1])
            yield self._manoeuvres(moves, start)
        if misses:
            yield self._gunfire.fruitless(
                misses, range_said=None if start == self.range else self.range
            )

    def _manoeuvres(self, moves: list[tuple[Fact, Move]], start: int) -> Sentence:
        ends = [list(round)[-1][1].range for _, round in groupby(moves, lambda m: m[0].round)]
        ranges, long = [start, *ends], len(ends) > 1
        escapes = sum(isinstance(move, RolesSettled) for _, move in moves)
        wordings: tuple[str, ...]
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
            start=f"{start:,}",
            times=times(escapes),
            Times=opening(times(escapes)),
        )


def _moves(beats: list[Beat]) -> list[tuple[Fact, Move]]:
    return [(b, b.event) for b in beats if isinstance(b, Fact) and isinstance(b.event, Move)]


def _swaps(beat: Beat) -> bool:
    return isinstance(beat, Fact) and isinstance(beat.event, RolesSettled) and beat.event.swapped
