"""The rolls of the latest command on which a pilot could call on Luck, the gravest first."""

from collections import Counter
from collections.abc import Iterator, Mapping
from enum import IntEnum
from fractions import Fraction
from typing import NamedTuple

from tracker.core.command import COMMANDS
from tracker.core.dice.notation import THREE_D6
from tracker.core.dice.odds import success_odds
from tracker.core.dice.roll import DiceRolled
from tracker.core.dice.success import SUCCESSES
from tracker.core.event import Entry, Event, cause_of
from tracker.core.orders import CommandGiven
from tracker.core.reopening import LuckSpent
from tracker.core.state import State
from tracker.squadron.game import Game, game_called
from tracker.squadron.model.pilot_events import PilotStatusChanged, PilotWounded
from tracker.squadron.model.sortie import Sortie
from tracker.squadron.model.sortie_events import AircraftDowned

_USUAL_SHOT = 10


class Stake(IntEnum):
    """The worst that a roll has led to for the pilot."""

    NOTHING = 0
    HARM = 1
    AIRCRAFT = 2
    PILOT = 3


class Chance(NamedTuple):
    """A success roll that Luck could change: the pilot's own, or an attack that hit."""

    seq: int
    roll: DiceRolled
    own: bool
    defence: bool
    stake: Stake
    # What it cost the aircraft.
    injury: int

    @property
    def went_badly(self) -> bool:
        return (self.roll.outcome in SUCCESSES) != self.own

    @property
    def odds(self) -> Fraction:
        """The chance that one of two more rolls makes it succeed, or makes an attack miss."""
        assert self.roll.target is not None
        return self._odds_against(self.roll.target)

    @property
    def guessed_odds(self) -> Fraction:
        """The same as the pilot can know it, so that advice gives no enemy's skill away."""
        return self.odds if self.own else self._odds_against(max(self.roll.total, _USUAL_SHOT))

    def _odds_against(self, target: int) -> Fraction:
        success = success_odds(target, defence=self.defence)
        as_before = 1 - success if self.own else success
        return 1 - as_before**2 if self.went_badly else Fraction()


def origin_of(seq: int, roll: DiceRolled) -> int:
    """The event whose dice a roll shows."""
    return roll.carried_from or seq


def chances_in(state: State, entries: list[Entry], sortie: Sortie, pilot: int) -> list[Chance]:
    """`entries` are one command's."""
    flight, given = sortie.flight_of(pilot), entries[0].event
    assert flight is not None
    assert isinstance(given, CommandGiven)
    game, events = game_called(sortie.system), {entry.seq: entry.event for entry in entries}
    bursts = {seq for seq, event in events.items() if _is(game, event, "burst", flight.aircraft)}
    attacks = {cause_of(events[burst]) for burst in bursts}
    stakes = _stakes(game, events, pilot, flight.aircraft)
    injuries = _injuries(game, events, flight.aircraft)
    defences = {purpose.key for purpose in COMMANDS[given.name].purposes if purpose.defence}
    settled, chances = state.get(LuckSpent, sortie.id).settled, []
    for seq, roll in events.items():
        if not isinstance(roll, DiceRolled) or roll.target is None or roll.notation != THREE_D6:
            continue
        own = roll.who == pilot
        could_be_better = roll.total > 3 if own else seq in attacks and roll.outcome in SUCCESSES
        if could_be_better and origin_of(seq, roll) not in settled:
            defence = roll.purpose in defences
            # The hits are put down to the burst, and not to the Dodge that let them through.
            link = roll.cause if defence and roll.cause else seq
            stake = stakes.get(link, Stake.NOTHING)
            chances.append(Chance(seq, roll, own, defence, stake, injuries[link]))
    return sorted(chances, key=_urgency, reverse=True)


def _urgency(chance: Chance) -> tuple[Stake, Fraction, int]:
    """Of rolls with the same stake, the likeliest to turn, or to save most of the aircraft."""
    weight = max(chance.injury, 1) if chance.stake == Stake.HARM else 1
    return chance.stake, chance.guessed_odds * weight, chance.seq


def _injuries(game: Game, events: Mapping[int, Event], aircraft: int) -> Counter[int]:
    injuries: Counter[int] = Counter()
    for seq, event in events.items():
        if (gunfire := game.gunfire(event)) and gunfire.target == aircraft:
            injuries.update(dict.fromkeys(_trail(events, seq), gunfire.injury))
    return injuries


def _stakes(game: Game, events: Mapping[int, Event], pilot: int, aircraft: int) -> dict[int, Stake]:
    stakes: dict[int, Stake] = {}
    for seq, event in events.items():
        if stake := _stake_of(game, event, pilot, aircraft):
            for link in _trail(events, seq):
                stakes[link] = max(stake, stakes.get(link, stake))
    return stakes


def _stake_of(game: Game, event: Event, pilot: int, aircraft: int) -> Stake:
    match event:
        case PilotStatusChanged() if event.pilot == pilot and event.status != "active":
            return Stake.PILOT
        case AircraftDowned() if event.aircraft == aircraft:
            return Stake.AIRCRAFT
        case PilotWounded() if event.pilot == pilot:
            return Stake.HARM
    return Stake.HARM if _is(game, event, "hit", aircraft) else Stake.NOTHING


def _trail(events: Mapping[int, Event], seq: int) -> Iterator[int]:
    """An event and all that led to it within the command."""
    while seq in events:
        yield seq
        cause = cause_of(events[seq])
        seq = cause if cause and cause < seq else 0


def _is(game: Game, event: Event, kind: str, target: int) -> bool:
    gunfire = game.gunfire(event)
    return gunfire is not None and (gunfire.kind, gunfire.target) == (kind, target)
