"""Luck (B66): roll twice more and take the best, or make an attacker take the worst."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace as changed
from typing import Annotated, Self

from msgspec.structs import replace

from tracker.core.ask import Ask
from tracker.core.command import Command, Events, Run, recorded_order
from tracker.core.dice.lookahead import Lookahead
from tracker.core.dice.odds import percent
from tracker.core.dice.purpose import Purpose
from tracker.core.dice.repeated import RepeatedRoll
from tracker.core.dice.roll import DiceRolled
from tracker.core.dice.rolling import Dice
from tracker.core.errors import DamagedLog, Refused
from tracker.core.event import Entry, PilotId, entries_of
from tracker.core.names import surname_of
from tracker.core.orders import CommandGiven, Declared, OrdersDeclared, Pending
from tracker.core.phrasing import listed, spaced
from tracker.core.remedy import Draft
from tracker.core.reopening import CommandReopened, LuckSpent, LuckUsed
from tracker.core.state import State
from tracker.core.undo import Latest
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sortie import Sortie, last_sortie
from tracker.squadron.model.trait import LuckLevel
from tracker.squadron.option import Option
from tracker.squadron.pilots.luck_chances import Chance, Stake, chances_in, origin_of
from tracker.squadron.pilots.traits import SetLuck

LUCK = Purpose("luck", "G", "Two more tries at a roll. The one that suits the pilot stands (B66).")
# H: the book counts hours of play, which a log cannot.
CALLS_IN_A_SORTIE: dict[LuckLevel, int] = {
    "none": 0,
    "lucky": 1,
    "extraordinary": 2,
    "ridiculous": 6,
}
_WORTH_A_TRY = 0.25


class UseLuck(Command, frozen=True):
    """Call on a pilot's Luck, straight after a roll.

    It is rolled twice more: the pilot takes the best, or an attacker the worst. If that changes the
    roll, the command runs again with the same orders and its other dice. ROLL is its number or its
    purpose, such as dodge. By default it is the roll that did the pilot most harm.
    """

    verb = "luck"
    title = "Call on Luck"
    noun = "call on Luck"
    button = "Roll"
    conduct = "play"
    purposes = (LUCK,)
    undoable = False

    pilot: Annotated[PilotId, Ask(players=True)]
    roll: Annotated[
        int | None, Ask(label="The roll's number, if not the gravest", players=True, flag="ROLL")
    ] = None

    def given_for(self) -> int:
        return self.pilot

    def resolved(self, state: State) -> Self:
        return replace(self, roll=self._chance(state).seq)

    def decide(self, state: State, dice: Dice) -> Events:
        if declaration := state.get(Pending).declaration:
            raise Refused(
                f"The orders of #{declaration} are waiting", Run("go on", Draft("answer"))
            )
        chance, sortie = self._chance(state), sortie_of_the_moment(state)
        first, entries = chance.roll, _latest_entries(state)
        assert sortie is not None
        assert first.target is not None
        assert isinstance(first.who, int)
        purpose = changed(LUCK, defence=chance.defence)
        tries = [dice.check(first.who, purpose, first.target, cause=chance.seq) for _ in range(2)]
        best = (min if chance.own else max)(tries, key=lambda each: each.total)
        stands = _standing(chance.seq, first)
        if turned := best.total < first.total if chance.own else best.total > first.total:
            stands = replace(stands, roll=best.seq, faces=best.faces, total=best.total)
        yield LuckUsed(
            pilot=self.pilot,
            sortie=sortie.id,
            command=entries[0].seq,
            roll=chance.seq,
            who=first.who,
            purpose=first.purpose,
            before=first.total,
            after=stands.total,
            stands=stands.roll,
            cause=best.seq,
        )
        if turned:
            yield from _run_again(entries, chance.seq, stands)

    def look_ahead(self, ahead: Lookahead) -> None:
        ahead.same_rolls_always()

    def _chance(self, state: State) -> Chance:
        pilot, chances = state.get(Pilot, self.pilot), open_chances(state, self.pilot)
        for chance in chances:
            if self.roll in (None, chance.seq):
                return chance
        rolls = listed((f"#{each.seq} ({spaced(each.roll.purpose)})" for each in chances), "or")
        raise Refused(f"{pilot.name}'s Luck cannot change #{self.roll}: choose {rolls}.")


def open_chances(state: State, id: int) -> list[Chance]:
    """What a pilot's Luck could change now, the gravest first. It refuses if that is nothing."""
    pilot, sortie = state.get(Pilot, id), sortie_of_the_moment(state)
    if pilot.luck == "none":
        raise Refused(f"{pilot.name} has no Luck", Run("the GM can give it", SetLuck(pilot.id)))
    if sortie is None or not sortie.flight_of(pilot.id):
        raise Refused(f"{pilot.name} is not on a sortie, and Luck is for the rolls of one.")
    if not luck_left(state, pilot, sortie):
        raise Refused(f"{pilot.name} has used up this sortie's Luck: it is back on the next.")
    if not (chances := chances_in(state, _latest_entries(state), sortie, pilot.id)):
        raise Refused(
            f"The latest command has no roll that {pilot.name}'s Luck could change: call on it"
            " straight after a success roll of the pilot's own, or an attack that hits."
        )
    return chances


def luck_left(state: State, pilot: Pilot, sortie: Sortie | None) -> int:
    """How many calls the pilot has left in that sortie. With none, in the next."""
    calls = CALLS_IN_A_SORTIE[pilot.luck]
    if not (calls and sortie):
        return calls
    return max(calls - state.get(LuckSpent, sortie.id).calls.get(pilot.id, 0), 0)


def luck_options(state: State) -> Iterator[Option]:
    """The gravest roll is a choice if it did harm. Any other that went badly is a spare move."""
    for pilot in _lucky_pilots(state):
        # A state that was folded from a log recalls no command, and so offers no Luck.
        with suppress(Refused, DamagedLog):
            bad = [chance for chance in open_chances(state, pilot) if chance.went_badly]
            for chance in bad:
                yield _option(state, pilot, chance, gravest=chance is bad[0])


def advised_luck(state: State) -> UseLuck | None:
    """Standing orders call on Luck to save the pilot, or with a fair chance the aircraft."""
    advised = (option.command for option in luck_options(state) if option.advised)
    return next((command for command in advised if isinstance(command, UseLuck)), None)


def _option(state: State, pilot: int, chance: Chance, *, gravest: bool) -> Option:
    purpose = spaced(chance.roll.purpose)
    total, name = chance.roll.total, surname_of(state, pilot)
    whose = "the" if chance.own else f"{surname_of(state, chance.roll.who)}'s"
    return Option(
        words=f"{name} tries Luck on {whose} {purpose} roll of {total}",
        command=UseLuck(pilot, chance.seq),
        kind="choice" if gravest and chance.stake else "spare",
        pilot=pilot,
        advised=gravest and _is_worth_it(state, pilot, chance),
        odds=f"{percent(chance.odds)} to {'make it' if chance.own else 'make it miss'}",
        odds_are_own=chance.own,
        label=f"Luck: {purpose} {total}" if not (gravest and chance.stake) else "",
    )


def _is_worth_it(state: State, pilot: int, chance: Chance) -> bool:
    """Away from friendly ground, the last call is kept for the roll to be rescued or to evade."""
    if chance.stake != Stake.AIRCRAFT:
        return chance.stake == Stake.PILOT
    sortie = sortie_of_the_moment(state)
    assert sortie is not None
    flight = sortie.flight_of(pilot)
    kept = 0 if flight and flight.camp == sortie.briefing.over else 1
    left = luck_left(state, state.get(Pilot, pilot), sortie)
    return chance.guessed_odds >= _WORTH_A_TRY and left > kept


def _lucky_pilots(state: State) -> list[int]:
    sortie = None if state.get(Pending).declaration else sortie_of_the_moment(state)
    crews = (member for flight in (sortie.flights if sortie else ()) for member in flight.crew)
    return [member for member in crews if state.get(Pilot, member).luck != "none"]


def sortie_of_the_moment(state: State) -> Sortie | None:
    """The one under way, or the one that the latest command ended."""
    sortie, latest = last_sortie(state), state.get(Latest).command or 0
    return sortie if sortie and (not sortie.ended or sortie.id < latest < sortie.ended) else None


def _latest_entries(state: State) -> list[Entry]:
    latest = state.get(Latest).command
    assert latest is not None, "a command began the sortie"
    return entries_of(state, latest)


def _standing(seq: int, roll: DiceRolled) -> RepeatedRoll:
    return RepeatedRoll(
        roll=origin_of(seq, roll),
        who=roll.who,
        purpose=roll.purpose,
        dice=roll.dice,
        sides=roll.sides,
        faces=roll.faces,
        total=roll.total,
    )


def _run_again(entries: list[Entry], seq: int, lucky: RepeatedRoll) -> Events:
    given = entries[0].event
    assert isinstance(given, CommandGiven)
    rolls = tuple(
        lucky if entry.seq == seq else _standing(entry.seq, entry.event)
        for entry in entries
        if isinstance(entry.event, DiceRolled)
    )
    yield CommandReopened(entries[0].seq, given.name, rolls)
    yield OrdersDeclared(_declared_again(given, rolls))


def _declared_again(given: CommandGiven, rolls: tuple[RepeatedRoll, ...]) -> Declared:
    """Typed dice for a kind of roll that was never made may yet be needed."""
    made = {(roll.who, roll.purpose) for roll in rolls}
    spare = tuple(typed for typed in given.dice if (typed.who, typed.purpose) not in made)
    again = replace(recorded_order(given), dice=spare, reroll=None).declared()
    return replace(again, args=given.args)
