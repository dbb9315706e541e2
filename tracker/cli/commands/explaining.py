"""explain and what-if."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction
from itertools import islice
from typing import TYPE_CHECKING, Any

import click

from tracker.cli import event_output, screen
from tracker.cli.decorators import json_option
from tracker.cli.findings import extra_option, say_indented, say_value, seq_argument
from tracker.cli.root import opened, tracker
from tracker.core.dice.odds import percent
from tracker.core.errors import Refused
from tracker.core.phrasing import counted, figure, signed, spaced
from tracker.core.required_dice import dice_key
from tracker.core.roll import DiceRolled
from tracker.core.undo import is_undone
from tracker.squadron.disputes.dispute import speaker
from tracker.squadron.model.sortie import numbered_sortie
from tracker.squadron.typed_dice import find_roller

if TYPE_CHECKING:
    from tracker.audit.explain import Cited, Explanation, Followed, RollExplained
    from tracker.audit.what_if import ComparedEvent
    from tracker.campaign import Campaign

_OTHERS_LISTED = 12
_DEEPEST = 12
_LINKS = {
    "modified": "(it modified this) ",
    "decided": "(it decided this) ",
    "carried": "(its faces again) ",
}

_MARKS = {"same": (" ", None), "gone": ("-", "red"), "new": ("+", "green"), "open": ("?", None)}
_MOST_COMPARED = 5


@tracker.command()
@seq_argument(required=False)
@click.option("--pilot", metavar="WHO", help="Find the roll by who made it.")
@click.option("--sortie", type=int, metavar="N", help="Find the roll by its sortie.")
@click.option("--purpose", help="Find the roll by what it was for, such as attack.")
@json_option
def explain(
    seq: int | None, pilot: str | None, sortie: int | None, purpose: str | None, as_json: bool
) -> None:
    """Show a roll's dice, modifiers, odds and consequences.

    Without SEQ it is the latest roll that fits the options, and earlier ones are listed.
    """
    from tracker.audit.explain import explain as explained

    if seq is not None and (pilot, sortie, purpose) != (None, None, None):
        raise click.UsageError("Give SEQ, or find the roll with options, but not both.")
    with opened() as campaign:
        seq, *others = [seq] if seq is not None else _find_rolls(campaign, pilot, sortie, purpose)
        explanation, state = explained(campaign, seq), campaign.state()
        if as_json:
            say_value(explanation, earlier=others)
            return
        _show(explanation)
        if others:
            screen.say("\nEarlier rolls that fit", bold=True)
            for entry in (next(campaign.events(other, other)) for other in reversed(others)):
                event_output.show_entry(state, entry, undone=is_undone(state, entry.command))


def _find_rolls(
    campaign: "Campaign", pilot: str | None, sortie: int | None, purpose: str | None
) -> list[int]:
    """The latest rolls that fit, newest first."""
    state = campaign.state()
    flown = None if sortie is None else numbered_sortie(state, sortie)
    first, last = (flown.id, flown.ended) if flown else (1, None)
    who = find_roller(campaign.state(last) if last else state, pilot) if pilot else None
    key = purpose and purpose.lower().replace("_", "-").replace(" ", "-")
    fitting = (
        entry.seq
        for entry in campaign.events(first, last, types=(DiceRolled,), reverse=True)
        if isinstance(roll := entry.event, DiceRolled)
        and who in (None, roll.who)
        and key in (None, roll.purpose)
    )
    searched = (pilot, sortie, purpose) != (None, None, None)
    if not (found := list(islice(fitting, 1 + _OTHERS_LISTED * searched))):
        raise Refused("No roll fits that: `tracker log --kind roll` shows them all.")
    return found


def _show(explanation: "Explanation") -> None:
    say_indented(f"#{explanation.seq} {explanation.words}", bold=True)
    if explanation.undone_by:
        void = "played again for Luck" if explanation.replayed else "undone"
        screen.say(f"It was {void} by #{explanation.undone_by}.", fg="yellow")
    declared = f", as declared in #{explanation.declaration}" if explanation.declaration else ""
    moment = [
        explanation.date,
        explanation.sortie and f"sortie {explanation.sortie}",
        explanation.round and f"round {explanation.round}",
    ]
    screen.say()
    given = f"{speaker(explanation.by)} at {explanation.at}{declared}"
    _fact("Command", f"#{explanation.command} {explanation.name}: {given}")
    _fact("In play", ", ".join(str(each) for each in moment if each))
    if explanation.roll:
        _show_roll(explanation.roll)
    if explanation.causes:
        screen.say("\nIt came from", bold=True)
        for cause in explanation.causes:
            say_indented(f"  #{cause.seq} {'[undone] ' if cause.undone else ''}{cause.words}")
    screen.say(
        "\nWhat followed" if explanation.consequences else "\nNothing else rests on it.", bold=True
    )
    for each, level in _as_a_tree(explanation):
        indent, link = "  " * min(level, _DEEPEST), _LINKS.get(each.link, "")
        style: dict[str, Any] = {"fg": "red"} if each.grave else {}
        say_indented(f"{indent}#{each.seq} {link}{each.words}", **style)
    if explanation.more:
        screen.say("  … and more: explain one of these to follow it further.")
    for dispute in explanation.disputes:
        about = f"Dispute #{dispute.id} by {dispute.by} ({dispute.status})"
        say_indented(f"{about}: {dispute.reason}", fg="yellow")


def _as_a_tree(explanation: "Explanation") -> "Iterator[tuple[Followed, int]]":
    """Each consequence under its cause. An only child is not indented, so a chain reads down."""
    children: defaultdict[int, list[Followed]] = defaultdict(list)
    for each in explanation.consequences:
        children[each.parent].append(each)
    waiting = [(each, 1) for each in reversed(children[explanation.seq])]
    while waiting:
        each, level = waiting.pop()
        yield each, level
        branches = len(children[each.seq]) > 1 or len(children[each.parent]) > 1
        waiting += [(child, level + branches) for child in reversed(children[each.seq])]


def _show_roll(roll: "RollExplained") -> None:
    faces = f"{'·'.join(map(str, roll.faces))} = " if roll.faces and len(roll.faces) > 1 else ""
    _fact("Dice", f"{roll.roller} rolled {roll.notation}: {faces}{roll.total} ({roll.source})")
    _fact("Proof", roll.proof.words)
    if roll.rule:
        _fact("Rule", _cited(roll.rule))
    if odds := roll.odds:
        total = roll.total
        _fact("Odds", f"exactly {total}: {_chance(odds.exactly)}")
        _fact(
            "",
            f"{total} or less: {_chance(odds.at_most)}; {total} or more: {_chance(odds.at_least)}",
        )
        if odds.success is not None and odds.outcome is not None:
            _fact("", f"to succeed: {_chance(odds.success)}")
            _fact("", f"this outcome, a {spaced(roll.outcome or '')}: {_chance(odds.outcome)}")
    if roll.terms:
        screen.say("\nModifiers", bold=True)
    if roll.terms and roll.base is not None:
        screen.say(f"  {figure(roll.base):>4} before modifiers")
    for term in roll.terms:
        say_indented(
            f"  {signed(term.value):>4} {term.name}"
            + (f": {_cited(term.rule)}" if term.rule else "")
        )
        if term.cause:
            say_indented(f"       from #{term.cause.seq} {term.cause.words}", dim=True)
    if roll.terms and roll.target is not None:
        screen.say(f"  {figure(roll.target):>4} to roll against")


def _fact(label: str, text: str) -> None:
    say_indented(f"{label:9}{text}")


def _cited(rule: "Cited") -> str:
    return f"{rule.text} [{rule.source}]"


def _chance(chance: Fraction) -> str:
    return f"{percent(chance)} ({chance})" if chance.denominator < 10**12 else percent(chance)


@tracker.command("what-if")
@seq_argument()
@click.option(
    "--dice",
    multiple=True,
    metavar="WHO.PURPOSE=9",
    help="Other dice: faces or a total. For the roll SEQ itself, the numbers are enough.",
)
@click.option(
    "--mod",
    "mods",
    multiple=True,
    metavar="WHO.PURPOSE=-2:LABEL",
    help="A further modifier, or a new value for one with the same label.",
)
@extra_option
@click.option("--full", is_flag=True, help="Show every event, changed or not.")
@json_option
def what_if(
    seq: int,
    dice: tuple[str, ...],
    mods: tuple[str, ...],
    extra: tuple[str, ...],
    full: bool,
    as_json: bool,
) -> None:
    """Replay a command with another die or modifier.

    All its other dice are kept, and nothing is written.

    Under --full, lines marked - would not have happened, + would have, and ? depend on a roll that
    was never made. Where a roll was repeated, --dice replaces the one that SEQ names, or else the
    first. `--mod WHO.PURPOSE=0:LABEL` takes a recorded modifier away.
    """
    from tracker.audit.what_if import parse_changes
    from tracker.audit.what_if import what_if as work_out_what_if

    with opened() as campaign:
        supposed = work_out_what_if(campaign, seq, *parse_changes(campaign, seq, dice, mods, extra))
        wanted, then = supposed.needed, campaign.state(campaign.command_at(seq)[-1].seq)
        for notice in supposed.notices:
            screen.notice(notice)
        if as_json:
            say_value(supposed)
            return
        screen.say(f"If #{supposed.command}, {supposed.name}, had gone otherwise:", bold=True)
        if wanted:
            key = dice_key(then, wanted.who, wanted.purpose)
            needed = event_output.asked(then, wanted)
            screen.say(f"Here it needs a roll that was never made: {needed}.", fg="yellow")
            screen.say(f"To go on, add --extra {key}=…", fg="yellow")
        else:
            differ = "this would differ:" if supposed.differences else "all would be the same."
            screen.say(f"Just after it, {differ}")
            for difference in supposed.differences:
                say_indented(f"  {difference}")
        screen.say()
        _show_replay(supposed.lines, len(f"#{seq}"), full=full)
        screen.say("Nothing was written, and later commands were not replayed.", dim=True)


def _show_replay(lines: "list[ComparedEvent]", width: int, *, full: bool) -> None:
    """In brief, only the first few events that would go, and the first few that would come."""
    seen: Counter[str] = Counter()
    shown = []
    for line in lines:
        seen[line.change] += 1
        if full or (line.change != "same" and seen[line.change] <= _MOST_COMPARED):
            shown.append(line)
    for line in shown:
        mark, colour = _MARKS[line.change]
        number = f"#{line.seq}" if line.seq else " " * width
        say_indented(f"{mark} {number} {line.words}", fg=colour, dim=colour is None)
    if more := len(lines) - len(shown):
        screen.say(f"--full shows the other {counted(more, 'line')}.", dim=True)
