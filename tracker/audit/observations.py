"""What a player would want to know of a sound log: everything that is not ordinary play."""

from collections.abc import Callable, Iterator

from tracker.audit.course import DOUBTS, SPOILED
from tracker.audit.protection import Protection
from tracker.audit.standings import RollTally
from tracker.audit.verdict import Note, NoteKind, Phrase
from tracker.core.campaign_info import CampaignInfo, RuleOverridden
from tracker.core.command import Command
from tracker.core.command_names import order_name
from tracker.core.commands.seals import Occasion, Reseal
from tracker.core.dice.kept import FacesDiscarded, FacesLapsed
from tracker.core.dice.phrase import has_one_spelling
from tracker.core.dice.roll import GM, DiceRolled, Who
from tracker.core.dice.seal import DiceRevealed, DiceSealed, SealAbandoned
from tracker.core.event import Entry, Event
from tracker.core.names import name_of, surname_of
from tracker.core.orders import OrdersWithdrawn, PhraseMixed
from tracker.core.phrasing import counted, listed, signed
from tracker.core.reopening import CommandReopened
from tracker.core.state import State
from tracker.core.undo import CommandUndone
from tracker.core.witness import Scrutiny, WitnessesWaived
from tracker.squadron.corrections.dispute import CorrectionMade, Dispute
from tracker.squadron.corrections.rereading import repeats_a_roll
from tracker.squadron.order_words import with_order_name

_ALWAYS_NOTED: dict[type[Event], NoteKind] = {
    CommandUndone: "undo",
    FacesDiscarded: "re-roll",
    FacesLapsed: "lapsed-faces",
    OrdersWithdrawn: "withdrawal",
    WitnessesWaived: "unwitnessed",
}
_NOTED_APART = frozenset({*_ALWAYS_NOTED, RuleOverridden})
_OF_THE_SEAL = frozenset({PhraseMixed, DiceSealed, DiceRevealed, SealAbandoned})
_ABANDONED: dict[Occasion | None, str] = {
    "imported": "because the log was imported",
    "salvaged": "because the campaign was salvaged without its secret",
}
_REVEALED: dict[Occasion | None, str] = {
    "restored": "after a backup was restored",
    "salvaged": "after the campaign was salvaged",
    "copied": "after the campaign's file was copied, moved or put back",
}
_MOST_TOLD = 8


class Observations:
    def __init__(self, holds_secret: Callable[[str], bool]) -> None:
        self.tally = RollTally()
        self.protection = Protection()
        self.seal = self.reveals = self.testified = 0
        self._notes: list[Note] = []
        self._holds_secret = holds_secret
        self._commitment = ""
        self._made_before_seal = 0
        self._phrase: int | None = None
        self._at = ""

    def note(self, note: Note) -> None:
        self._notes.append(note)

    def read(self, state: State, entries: list[Entry], command: Command) -> None:
        """Take in a sound command. `state` is as it stands afterwards."""
        first = entries[0]
        if first.at < self._at:
            self.note(
                Note(first.seq, "clock", f"The clock runs back from {self._at} to {first.at}")
            )
        self._at = first.at
        drawn = []
        for entry in entries:
            event = entry.event
            self.protection.read(entry)
            if isinstance(event, DiceRolled):
                self._roll(state, entry.seq, event)
                if event.source == "sealed":
                    drawn.append(event)
            elif kind := _ALWAYS_NOTED.get(type(event)):
                self.note(Note(entry.seq, kind, with_order_name(event, event.words(state))))
            elif isinstance(event, CorrectionMade):
                told = (each.event for each in entries[2:] if not repeats_a_roll(each.event))
                changes = "; ".join(each.words(state) for each in told)
                self.note(Note(entry.seq, "correction", f"{event.words(state)}. {changes}"))
            elif isinstance(event, CommandReopened):
                self._note_luck(entry, event.command)
            elif type(event) in _OF_THE_SEAL:
                self._follow_the_seal(state, entry, command)
        if not command.is_ordinary(state):
            self._note_command(state, entries, command, drawn)
        if drawn and self._escaped_witnesses(state, first.seq):
            words = f"These orders ({order_name(command.verb)}) were rolled without the witnesses"
            self.note(Note(first.seq, "unwitnessed", words))

    def notes(self, state: State) -> list[Note]:
        typed = (
            Note(seq, "typed-dice", f"{roller(state, who)} also rolls sealed, and this was typed")
            for who, seq in self.tally.out_of_character()
        )
        unsettled = (
            Note(each.id, "open-dispute", f"{each.by} disputes #{each.event}: {each.reason}")
            for each in state.all(Dispute)
            if each.status(state) == "open"
        )
        everything = [*self._notes, *typed, *unsettled, *self._unprotected()]
        return sorted(everything, key=lambda note: note.seq)

    def phrases(self) -> list[Phrase]:
        return [
            Phrase(
                seq=course.released,
                phrase=course.phrase,
                declaration=course.declaration,
                witnesses=list(course.answers),
                unforeseeable=course.unforeseeable,
            )
            for course in self.protection.courses
            if course.released and course.phrase is not None
        ]

    def _unprotected(self) -> Iterator[Note]:
        """The other ways to spoil orders are events that have a note of their own."""
        for course in self.protection.courses:
            how, seq = course.spoiled or (None, 0)
            if how in ("resealed", "rephrased"):
                words = f"These orders {SPOILED[how]}, in #{seq}"
                yield Note(course.declaration, "unprotected", words)
            elif course.ran and not how and course.doubt in ("second-try", "repeated"):
                words = f"The GM could have foreseen these orders' dice: {DOUBTS[course.doubt]}"
                yield Note(course.declaration, "unprotected", words)

    def _note_command(
        self, state: State, entries: list[Entry], command: Command, drawn: list[DiceRolled]
    ) -> None:
        events = [each.event for each in entries[1:] if type(each.event) not in _NOTED_APART]
        if not events or any(isinstance(event, CorrectionMade) for event in events):
            return
        told = [event.words(state) for event in events[:_MOST_TOLD]]
        if more := len(events) - len(told):
            told.append(f"and {counted(more, 'more event')}")
        kind: NoteKind = "by-hand"
        if (conduct := command.conduct_shown()) in ("correction", "testimony"):
            kind = conduct
            self.testified += conduct == "testimony"
        elif spent := [roll for roll in drawn if roll.who != GM]:
            rolls = dict.fromkeys(f"{surname_of(state, r.who)}'s next {r.purpose}" for r in spent)
            kind = "spent-roll"
            told = [f"These orders ({order_name(command.verb)}) use up {listed(rolls)} roll"]
        self.note(Note(entries[0].seq, kind, command.in_brief(state) or "; ".join(told)))

    def _escaped_witnesses(self, state: State, command: int) -> bool:
        """A take-off is rolled before its sortie is under way, so it calls for none."""
        sortie = state.get(CampaignInfo).sortie
        due = state.get(Scrutiny).witnessing and sortie is not None and sortie < command
        return due and not self.protection.protects(command)

    def _note_luck(self, entry: Entry, reopened: int) -> None:
        if self.protection.protects(reopened) and not self.protection.protects(entry.command):
            words = f"Luck changes the protected #{reopened}, with dice that no phrase protects"
            self.note(Note(entry.seq, "unprotected", words))

    def _roll(self, state: State, seq: int, roll: DiceRolled) -> None:
        self.tally.count(state, seq, roll)
        for modifier in roll.modifiers:
            if modifier.rule == "gm":
                which = f"{surname_of(state, roll.who)}'s {roll.purpose} roll"
                words = f"The GM gives {which} {signed(modifier.value)}: {modifier.label}"
                self.note(Note(seq, "modifier", words))

    def _follow_the_seal(self, state: State, entry: Entry, command: Command) -> None:
        event = entry.event
        occasion = command.occasion if isinstance(command, Reseal) else None
        if isinstance(event, DiceSealed):
            self.seal, self._commitment, self._phrase = entry.seq, event.commitment, None
            self._made_before_seal = self.tally.made
        elif isinstance(event, PhraseMixed):
            self._note_phrase(entry, event.phrase)
        elif isinstance(event, DiceRevealed):
            self._note_reveal(state, entry.seq, occasion)
            self.tally.reveal(state)
            self.reveals += 1
        else:
            excuse = None if self._holds_secret(self._commitment) else _ABANDONED.get(occasion)
            why = excuse or "though its secret was at hand"
            lost = counted(self.tally.abandon(), "roll")
            words = f"Seal #{self.seal}, with {lost}, is abandoned {why}"
            self.note(Note(entry.seq, "abandoned-seal", words))

    def _note_phrase(self, entry: Entry, phrase: str) -> None:
        """A phrase that declared orders waited for is honest. Any other could be picked."""
        courses = self.protection.courses
        if not has_one_spelling(phrase):
            words = f"{phrase!a} could be one of many spellings that look alike"
            self.note(Note(entry.seq, "phrase-spelling", words))
        if not (courses and (courses[-1].released or 0) > entry.command):
            if self._phrase:
                words = f"“{phrase}” replaces the phrase of #{self._phrase}"
                self.note(Note(entry.seq, "replaced-phrase", words))
            else:
                self.note(Note(entry.seq, "loose-phrase", f"No orders waited for “{phrase}”"))
        self._phrase = entry.seq

    def _note_reveal(self, state: State, seq: int, occasion: Occasion | None) -> None:
        """Each new secret is one more that the GM can look at, and keep or throw away."""
        info = state.get(CampaignInfo)
        why = _REVEALED.get(occasion, "on request")
        made = self.tally.made - self._made_before_seal
        if info.sortie:
            words = f"The dice are resealed in the middle of sortie {info.sorties}, {why}"
            self.note(Note(seq, "early-reveal", words))
        elif occasion != "sortie-end":
            words = f"Seal #{self.seal} is changed after {counted(made, 'roll')}, {why}"
            self.note(Note(seq, "reseal", words))
        elif not made:
            words = f"Seal #{self.seal} is changed by a sortie in which nothing was rolled"
            self.note(Note(seq, "reseal", words))


def roller(state: State, who: Who) -> str:
    return "The GM" if who == GM else name_of(state, who)
