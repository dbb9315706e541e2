"""Everything that the log knows about one event, at a cost that does not grow with the log."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from tracker.audit.consequences import Link, consequences
from tracker.audit.fairness import roller_named
from tracker.audit.history import History, entry_at
from tracker.audit.roll_proof import Proof, proof_of
from tracker.core.campaign_info import CampaignInfo
from tracker.core.command import COMMANDS, recorded_order
from tracker.core.dice.notation import THREE_D6
from tracker.core.dice.odds import outcome_odds, total_odds
from tracker.core.dice.purpose import Purpose
from tracker.core.dice.roll import DiceRolled, has_fixed_dice
from tracker.core.dice.success import SUCCESSES
from tracker.core.errors import DamagedLog, Refused
from tracker.core.event import Entry, cause_of
from tracker.core.orders import CommandGiven
from tracker.core.phrasing import spaced
from tracker.core.remedy import VERIFY
from tracker.core.rulebook import ORIGINS, RULES, Modifier, Origin, Rule
from tracker.core.state import State
from tracker.core.undo import Voided, is_undone
from tracker.squadron.corrections.dispute import Remark, Status, disputes_about
from tracker.squadron.model.sortie import Sortie
from tracker.squadron.secrecy import is_own, remarks_heard, tell

MOST_CONSEQUENCES = 300


class Told(Struct, frozen=True):
    """Another event, in words."""

    seq: int
    words: str
    undone: bool


class Followed(Struct, frozen=True):
    """A consequence. `parent` is the event that it follows from, `depth` steps down the line."""

    seq: int
    words: str
    link: Link
    parent: int
    depth: int
    grave: bool


class Cited(Struct, frozen=True):
    """A rule. `source` is its `origin` in words."""

    key: str
    text: str
    origin: Origin
    source: str


class Term(Struct, frozen=True):
    """A modifier, with its rule and the event that it came from."""

    value: int
    name: str
    rule: Cited | None
    cause: Told | None


class Odds(Struct, frozen=True):
    """The chances of this sum of faces. A success roll adds those of success and of its outcome."""

    exactly: Fraction
    at_most: Fraction
    at_least: Fraction
    success: Fraction | None
    outcome: Fraction | None


class RollExplained(Struct, frozen=True):
    """A roll with its proof, its modifiers and its odds.

    From a side that may not see the roller's figures, `base` to `odds` are withheld, and so is
    the `notation` of dice that differ from one roller to another.
    """

    roller: str
    purpose: str
    notation: str
    faces: tuple[int, ...] | None
    total: int
    source: str
    proof: Proof
    rule: Cited | None
    base: int | None = None
    terms: tuple[Term, ...] = ()
    target: int | None = None
    margin: int | None = None
    outcome: str | None = None
    odds: Odds | None = None


class DisputeTold(Struct, frozen=True):
    """A dispute about the event. `closed` is how it last ended, even if that has been undone."""

    id: int
    event: int
    remarks: list[Remark]
    closed: Status
    corrections: list[int]
    status: Status

    @property
    def by(self) -> str:
        return self.remarks[0].by

    @property
    def reason(self) -> str:
        return self.remarks[0].text


class Explanation(Struct, frozen=True):
    """An event with what led to it and what followed.

    `causes` run from the nearest back. `more` says that there are further consequences.
    """

    seq: int
    type: str
    words: str
    command: int
    name: str
    by: str
    at: str
    declaration: int | None
    date: str
    sortie: int | None
    round: int | None
    undone_by: int | None
    # Whether that was a call on Luck, after which its command ran again.
    replayed: bool
    roll: RollExplained | None
    causes: list[Told]
    consequences: list[Followed]
    more: bool
    disputes: list[DisputeTold]


def explain(history: History, seq: int, side: str | None) -> Explanation:
    """Explain event `seq`. With a `side`, it holds only what that side may see."""
    command, now, then = history.command_at(seq), history.state(), history.state(seq)
    given = command[0].event
    if not isinstance(given, CommandGiven) or not 0 <= seq - command[0].seq < len(command):
        raise DamagedLog(f"Event #{seq} belongs to no command", VERIFY)
    entry = command[seq - command[0].seq]
    words = tell(now, entry, side)
    if words is None:
        raise Refused(f"Event #{seq} is not for {side} to see.")
    info, voided = then.get(CampaignInfo), now.find(Voided, entry.command)
    followed = list(islice(consequences(history, now, command, seq), MOST_CONSEQUENCES + 1))
    return Explanation(
        seq=seq,
        type=type(entry.event).__name__,
        words=words,
        command=entry.command,
        name=given.name,
        by=given.by,
        at=entry.at,
        declaration=given.declaration,
        date=info.date,
        sortie=then.get(Sortie, info.sortie).number if info.sortie else None,
        round=info.round or None,
        undone_by=voided.undo if voided else None,
        replayed=bool(voided and voided.reopened),
        roll=_roll(history, now, entry, given, side),
        causes=[told for each in _causes(history, entry) if (told := _told(now, each, side))],
        consequences=[
            Followed(
                each.entry.seq, text, each.link, each.parent, each.depth, each.entry.event.grave
            )
            for each in followed[:MOST_CONSEQUENCES]
            if (text := tell(now, each.entry, side))
        ],
        more=len(followed) > MOST_CONSEQUENCES,
        disputes=_disputes(now, seq, side),
    )


def _disputes(state: State, seq: int, side: str | None) -> list[DisputeTold]:
    return [
        DisputeTold(
            id=each.id,
            event=each.event,
            remarks=remarks_heard(state, each, side),
            closed=each.closed,
            corrections=each.corrections,
            status=each.status(state),
        )
        for each in disputes_about(state, seq)
    ]


def _purpose(history: History, roll: DiceRolled, seq: int, given: CommandGiven) -> Purpose | None:
    known = COMMANDS[given.name].purposes if given.name in COMMANDS else ()
    named = {purpose for purpose in known if purpose.key == roll.purpose}
    if len(named) > 1:
        # Two games have a take-off or a landing roll of this name.
        named.intersection_update(recorded_order(given).command.purposes_in(history.state(seq)))
    return next((purpose for purpose in known if purpose in named), None)


def odds_of(roll: DiceRolled, *, defence: bool = False) -> Odds:
    totals = total_odds(roll.dice, roll.sides)
    exactly = totals.get(roll.total, Fraction())
    at_most = sum((chance for total, chance in totals.items() if total <= roll.total), Fraction())
    success = outcome = None
    if roll.target is not None and roll.outcome and roll.notation == THREE_D6:
        outcomes = outcome_odds(roll.target, defence=defence)
        success = sum((outcomes[each] for each in SUCCESSES), Fraction())
        outcome = outcomes[roll.outcome]
    elif roll.target is not None:
        made = (c for total, c in totals.items() if (total + roll.add) * roll.times <= roll.target)
        success = sum(made, Fraction())
        outcome = success if roll.outcome in SUCCESSES else 1 - success
    return Odds(exactly, at_most, 1 - at_most + exactly, success, outcome)


def _roll(
    history: History, now: State, entry: Entry, given: CommandGiven, side: str | None
) -> RollExplained | None:
    roll = entry.event
    if not isinstance(roll, DiceRolled):
        return None
    purpose = _purpose(history, roll, entry.seq, given)
    seen_by_all = RollExplained(
        roller=roller_named(now, roll.who),
        purpose=roll.purpose,
        notation=str(roll.notation),
        faces=roll.faces,
        total=roll.total,
        source=roll.source,
        proof=proof_of(history, entry.seq, roll),
        rule=_cited(purpose),
    )
    if not is_own(now, entry, side):
        return seen_by_all if has_fixed_dice(roll.purpose) else replace(seen_by_all, notation="")
    return replace(
        seen_by_all,
        base=roll.base,
        terms=tuple(_term(history, now, modifier, side) for modifier in roll.modifiers),
        target=roll.target,
        margin=roll.margin,
        outcome=roll.outcome,
        odds=odds_of(roll, defence=bool(purpose and purpose.defence)),
    )


def _term(history: History, now: State, modifier: Modifier, side: str | None) -> Term:
    cause = entry_at(history, modifier.cause) if modifier.cause else None
    name = modifier.label or spaced(modifier.rule)
    rule = _cited(RULES.get(modifier.rule))
    return Term(modifier.value, name, rule, _told(now, cause, side) if cause else None)


def _cited(rule: Rule | Purpose | None) -> Cited | None:
    return Cited(rule.key, rule.text, rule.origin, ORIGINS[rule.origin]) if rule else None


def _told(now: State, entry: Entry, side: str | None) -> Told | None:
    words = tell(now, entry, side)
    return Told(entry.seq, words, is_undone(now, entry.command)) if words else None


def _causes(history: History, entry: Entry) -> Iterator[Entry]:
    while (cause := cause_of(entry.event)) and cause < entry.seq:
        if (earlier := entry_at(history, cause)) is None:
            return
        yield (entry := earlier)
