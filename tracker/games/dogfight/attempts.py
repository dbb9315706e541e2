"""The manoeuvres that were tried and came to nothing, which no event of their own records."""

from collections.abc import Iterator, Sequence

from tracker.core.command import recorded_order
from tracker.core.dice.roll import DiceRolled
from tracker.core.event import Entry
from tracker.core.names import surname_of
from tracker.core.orders import CommandGiven
from tracker.core.state import State
from tracker.games.dogfight.rules.manoeuvring.contest import AimSpoiled, RangeChanged, RangeHeld
from tracker.games.dogfight.rules.manoeuvring.intents import ManoeuvreChosen
from tracker.games.dogfight.rules.manoeuvring.rounds import Round
from tracker.games.dogfight.rules.rulebook import BARREL_ROLL, PILOTING, WING_OVER
from tracker.squadron.model.sortie_events import RoundBegan
from tracker.squadron.readings import Attempt


def failed_manoeuvres(state: State, entries: Sequence[Entry]) -> Iterator[Attempt]:
    """A Wing Over or a break that comes off ends the contest, so the range is not moved."""
    chosen: dict[int, ManoeuvreChosen] = {}
    declared: Round | None = None
    breaking: set[int] = set()
    stunts: set[str] = set()
    barrel_rolls: dict[tuple[int, int], Attempt] = {}
    round_began = 0
    for entry in entries:
        match entry.event:
            case ManoeuvreChosen() as choice:
                chosen[choice.pilot] = choice
            case CommandGiven() as given:
                command = recorded_order(given).command if given.name == Round.verb else None
                declared = command if isinstance(command, Round) else None
            case RoundBegan(number=number):
                round_began = entry.seq
                meant = (
                    c for c in chosen.values() if (c.manoeuvre, c.round) == ("break-off", number)
                )
                breaking = set(declared.break_off) if declared else {c.pilot for c in meant}
            case DiceRolled(purpose=PILOTING.key) as roll:
                # The Defender rolls last, so that these are his when the range moves.
                stunts = {modifier.rule for modifier in roll.modifiers}
            case RangeChanged() | RangeHeld() as moved:
                pilot = moved.defender
                name, foe = surname_of(state, pilot), surname_of(state, moved.attacker)
                if BARREL_ROLL.key in stunts:
                    words = f"{name} tries a Barrel Roll"
                    if not (isinstance(moved, RangeChanged) and moved.change > 0):
                        words += f", which does not spoil {foe}'s aim"
                    # The Attacker has to follow it round, so it is no secret.
                    barrel_rolls[round_began, moved.pairing] = Attempt(entry.seq, None, words)
                elif WING_OVER.key in stunts:
                    yield Attempt(entry.seq, pilot, f"{name} tries a Wing Over, and fails")
                elif pilot in breaking:
                    yield Attempt(entry.seq, pilot, f"{name} tries to break off, and fails")
            case AimSpoiled(pairing=pairing):
                barrel_rolls.pop((round_began, pairing), None)
        if not isinstance(entry.event, DiceRolled):
            stunts = set()
    yield from barrel_rolls.values()
