"""One pairing's manoeuvring in words. Uneventful rounds are summed up in one sentence."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from tracker.core.phrasing import listed
from tracker.games.dogfight.rules.attacks import AttackFlown
from tracker.games.dogfight.rules.contest import RangeChanged, RangeHeld
from tracker.games.dogfight.rules.pairings import PairingFormed, RolesSettled
from tracker.games.dogfight.story import phrases
from tracker.games.dogfight.story.combats import Beat, Volley
from tracker.games.dogfight.story.gunfire import Gunfire
from tracker.games.dogfight.story.phrases import yards
from tracker.reports.narrators.plain import Narrator
from tracker.reports.narrators.wordings import Wordings
from tracker.reports.prose import Sentence, opening, several, times
from tracker.reports.sortie_data import Fact

Move = RangeChanged | RangeHeld | RolesSettled
_SLIGHT = 2


class Chase:
    """The story of one pairing.

    `attacker`, `defender` and `range` are as the reader last heard them.
    """

    def __init__(self, narrator: Narrator, gunfire: Gunfire, formed: PairingFormed) -> None:
        self._narrator, self._gunfire = narrator, gunfire
        self.attacker, self.defender, self.range = formed.attacker, formed.defender, formed.range
        self.first_attacker = formed.attacker
        self.quiet: list[Beat] = []
        self.turned: Sentence | None = None
        self._pounding: list[Volley] = []
        self._pounded_from = 0
        self._attacks_told: set[tuple[int, str]] = set()

    def settle(self, move: Move | AttackFlown) -> None:
        self.attacker, self.defender, self.range = move.attacker, move.defender, move.range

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
        moves = _moves(self.quiet)
        plain = len(moves) == len(self.quiet) <= 1 and not _escapes(moves)
        if plain and self._gunfire.is_routine(volley):
            if not self._pounding:
                self._pounded_from = self.range
            self._pounding.append(volley)
            self.quiet, self.range = [], volley.first.range
            return
        yield from self.catch_up_on_hits()
        yield from self._contests()
        moves, heard = _moves(self.quiet), self.range
        if len(moves) == len(self.quiet) == 1 and not _escapes(moves):
            # One move is not worth a sentence of its own.
            closed = moves[0][1].range < self.range and not volley.first.station
            self.settle(moves[0][1])
            self.quiet = []
            yield from self._gunfire.hit(
                [volley], closing=moves[0][0] if closed else None, heard=heard
            )
            return
        missed = len(moves) < len(self.quiet)
        yield from self.catch_up()
        stale = missed and self.range != heard and self.range > 0
        yield from self._gunfire.hit([volley], heard=None if stale else self.range)

    def catch_up(self, *, briefly: bool = False) -> Iterator[Sentence]:
        """Tell what has been saved up. `briefly` drops last rounds that changed nothing much."""
        yield from self.catch_up_on_hits()
        yield from self._contests()
        quiet, self.quiet = self.quiet, []
        moves = _moves(quiet)
        if briefly and len(quiet) == len(moves) <= _SLIGHT:
            for _, move in moves:
                self.settle(move)
        else:
            yield from self._pursuit(quiet)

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
            yield self._in_vain(misses)

    def _in_vain(self, misses: list[Volley]) -> Sentence:
        """Looking back on gunfire that was not told in its turn."""
        counts = Counter(miss.first.shooter for miss in misses)
        shots = listed(f"{self._narrator.who(id)} had fired {times(n)}" for id, n in counts.items())
        text = self._narrator.voice(phrases.IN_VAIN, shots=shots)
        return self._narrator.say(text, *(miss.leading for miss in misses))

    def _pursuit(self, beats: list[Beat]) -> Iterator[Sentence]:
        """Rounds with the same Attacker throughout."""
        moves, start = _moves(beats), self.range
        misses = [beat for beat in beats if isinstance(beat, Volley)]
        if misses and (not moves or misses[-1].facts[0].seq < moves[0][0].seq):
            yield self._gunfire.fruitless(misses, start, on_the_way=False)
            misses = []
        moved = any(move.range != start or isinstance(move, RolesSettled) for _, move in moves)
        if moves and (moved or not misses):
            self.settle(moves[-1][1])
            yield self._manoeuvres(moves, start)
        if misses:
            early = moved and misses[-1].facts[0].seq < moves[-1][0].seq
            yield self._gunfire.fruitless(misses, self.range, on_the_way=early)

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
            Times=opening(times(escapes)),
        )


def _moves(beats: list[Beat]) -> list[tuple[Fact, Move]]:
    return [(b, b.event) for b in beats if isinstance(b, Fact) and isinstance(b.event, Move)]


def _escapes(moves: list[tuple[Fact, Move]]) -> int:
    return sum(isinstance(move, RolesSettled) for _, move in moves)


def _swaps(beat: Beat) -> bool:
    return isinstance(beat, Fact) and isinstance(beat.event, RolesSettled) and beat.event.swapped
