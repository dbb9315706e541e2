"""An event explained: its dice, modifiers and odds, what led to it and what followed."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction

from tracker.audit.explain import Cited, Explanation, Followed, RollExplained, Term
from tracker.core.command_names import order_name
from tracker.core.dice.odds import percent
from tracker.core.phrasing import figure, signed, spaced
from tracker.squadron.corrections.dispute import speaker
from tracker.views.blocks import (
    Faces,
    Facts,
    Figures,
    Item,
    Items,
    Layout,
    Link,
    Paragraph,
    Tag,
    Text,
    Title,
    event,
    items,
    joined,
    quiet,
    section,
    strong,
)

_LINKS = {
    "modified": "(it modified this) ",
    "decided": "(it decided this) ",
    "carried": "(its faces again) ",
}


def explanation_layout(told: Explanation, words: str, round_name: str) -> Layout:
    """`words` tell the event itself, and `round_name` is what its game calls a round."""
    roll = told.roll
    moment = [
        told.date,
        f"sortie {told.sortie}" if told.sortie else "",
        f"{round_name} {told.round}" if told.round else "",
    ]
    subject = f" {roll.roller}: {spaced(roll.purpose)}" if roll else ""
    yield Title(f"#{told.seq}{subject}", joined(moment))
    yield Paragraph(words)
    if told.undone_by:
        void = "played again for Luck" if told.replayed else "undone"
        yield Paragraph((f"It was {void} by ", event(told.undone_by), "."), "warning")
    if roll:
        yield from _roll(roll)
    yield Facts([*(_grounds(roll) if roll else ()), ("Command", _command(told))])
    causes = ((event(c.seq), " [undone] " if c.undone else " ", c.words) for c in told.causes)
    yield section("It came from", [items(causes)])
    more = "… and more: explain one of these to follow it further." if told.more else ""
    followed = Items(list(_as_a_tree(told)))
    yield section("What followed", [followed, Paragraph(more, "quiet")], name="followed")
    if not told.consequences:
        yield Paragraph("Nothing else rests on it.", "quiet")
    for dispute in told.disputes:
        named = Link(f"Dispute #{dispute.id}", "dispute", dispute.id)
        reason = dispute.reason and f": {dispute.reason}"
        yield Paragraph((named, f" by {dispute.by} ", Tag(dispute.status), reason))


def _command(told: Explanation) -> str:
    declared = f", as declared in #{told.declaration}" if told.declaration else ""
    at = told.at.replace("T", " ").replace("Z", " UTC")
    return f"#{told.command} {order_name(told.name)}: {speaker(told.by)} at {at}{declared}"


def _roll(roll: RollExplained) -> Layout:
    total = f"= {roll.total}" if roll.faces else roll.total
    dice = f" on {roll.notation}" if roll.notation else ""
    yield Faces(roll.faces or (), (strong(total), quiet(f"{dice} ({roll.source})")))
    if odds := roll.odds:
        chances = {
            "To succeed": odds.success,
            f"{roll.total} or less": odds.at_most,
            f"{roll.total} or more": odds.at_least,
        }
        yield Figures([(k, percent(chance)) for k, chance in chances.items() if chance is not None])
    if roll.terms:
        yield section("Modifiers", [Items(list(_arithmetic(roll)))])


def _arithmetic(roll: RollExplained) -> Iterator[Item]:
    if roll.base is not None:
        yield Item((strong(f"{figure(roll.base):>4}"), " before modifiers"))
    yield from map(_term, roll.terms)
    if roll.target is not None:
        yield Item(strong(f"{figure(roll.target):>4} to roll against"))


def _term(term: Term) -> Item:
    rule = quiet(f": {_cited(term.rule)}") if term.rule else ""
    cause = ("from ", event(term.cause.seq), f" {term.cause.words}") if term.cause else ""
    return Item((strong(f"{signed(term.value):>4}"), f" {term.name}", rule), details=cause)


def _grounds(roll: RollExplained) -> Iterator[tuple[str, Text]]:
    if roll.rule:
        yield "Rule", _cited(roll.rule)
    if odds := roll.odds:
        chances = {
            f"exactly {roll.total}": odds.exactly,
            "to succeed": odds.success,
            f"this outcome, a {spaced(roll.outcome or '')}": odds.outcome,
        }
        yield "Odds", "; ".join(f"{k}: {_exact(c)}" for k, c in chances.items() if c is not None)
    yield "Proof", roll.proof.words


def _as_a_tree(told: Explanation) -> Iterator[Item]:
    """Each consequence under its cause. An only child is not indented, so a chain reads down.

    One whose cause is hidden from the viewer stands at the top.
    """
    seen = {each.seq for each in told.consequences}
    children: defaultdict[int, list[Followed]] = defaultdict(list)
    for each in told.consequences:
        children[each.parent if each.parent in seen else told.seq].append(each)
    waiting = [(each, 0) for each in reversed(children[told.seq])]
    while waiting:
        each, depth = waiting.pop()
        words = f" {_LINKS.get(each.link, '')}{each.words}"
        yield Item((event(each.seq), words), "alarm" if each.grave else "", depth)
        branches = len(children[each.seq]) > 1 or len(children[each.parent]) > 1
        waiting += [(child, depth + branches) for child in reversed(children[each.seq])]


def _cited(rule: Cited) -> str:
    return f"{rule.text} [{rule.source}]"


def _exact(chance: Fraction) -> str:
    return f"{percent(chance)} ({chance})" if chance.denominator < 10**12 else percent(chance)
