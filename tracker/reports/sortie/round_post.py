"""The latest round as a short post, for play-by-post: what happened, and who must act."""

from collections.abc import Iterator
from itertools import chain

from tracker.core.campaign_info import CampaignInfo
from tracker.core.dice.roll import FREE_ROLL, GM, DiceRolled
from tracker.core.orders import Pending
from tracker.core.phrasing import because, listed, spaced
from tracker.reports.narrators import narrator_for
from tracker.reports.narrators.plain import Narrator
from tracker.reports.prose import stopped
from tracker.reports.sortie import appendix
from tracker.reports.sortie.appendix import mixed_in
from tracker.reports.sortie.forum import checkpoint_blocks, joined, numbered
from tracker.reports.sortie_data import SortieData
from tracker.service.board import board_for
from tracker.service.options import next_steps, short_words
from tracker.service.questions import occasion, questions_for
from tracker.service.viewer import Viewer
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sortie_events import RoundBegan
from tracker.views.markup import Dialect, Marked
from tracker.views.news import mission_in_words

_MOST_CHOICES = 4


def latest_round(data: SortieData, dialect: Dialect) -> str:
    rounds = data.each(RoundBegan)
    # The first round's post also has the approach, which no earlier round can have carried.
    since = rounds[-1][0].command if len(rounds) > 1 else 0
    narrator = narrator_for(data, since)
    parts = (
        _heading(narrator, dialect),
        _story(narrator, dialect),
        _situation(data, dialect),
        _asked(data, dialect),
        _dice(data, dialect, since),
        checkpoint_blocks(dialect, data.checkpoint),
    )
    return joined(chain(*parts))


def latest_news(data: SortieData, dialect: Dialect, since: int, *, asking: bool) -> str:
    """What has happened from event `since` on, or "" if that is nothing to post.

    Only a post that is `asking` says who must act.
    """
    since = since if since > data.sortie.id else 0
    narrator = narrator_for(data, since)
    story, dice = list(_story(narrator, dialect)), list(_dice(data, dialect, since))
    opens = not since or any(fact.seq >= since for fact, _ in data.each(RoundBegan))
    declared = (data.now.get(Pending).declaration or 0) >= since
    if not (opens or story or dice or declared):
        return ""
    parts = (
        _heading(narrator, dialect) if opens else (),
        story,
        _situation(data, dialect) if asking and opens else (),
        _asked(data, dialect) if asking else (),
        dice,
        checkpoint_blocks(dialect, data.checkpoint),
    )
    return joined(chain(*parts))


def _heading(narrator: Narrator, dialect: Dialect) -> Iterator[Marked]:
    data, sortie = narrator.data, narrator.data.sortie
    stage = f", {narrator.ROUND} {sortie.rounds}" if sortie.rounds else ""
    yield dialect.heading(f"Sortie {sortie.number}: {sortie.briefing.name}{stage}", 1)
    if data.side:
        yield dialect.italic(f"{data.then.get(CampaignInfo).name}, for {data.side} eyes.")


def _story(narrator: Narrator, dialect: Dialect) -> Iterator[Marked]:
    if news := narrator.data.news(narrator.since):
        yield dialect.paragraph(dialect.bold(" ".join(map(stopped, news))))
    if narrator.data.sortie.ended:
        yield dialect.paragraph(" ".join(mission_in_words(narrator.data.mission)))
    for chapter in narrator.story():
        for paragraph in filter(None, chapter.paragraphs):
            yield dialect.paragraph(" ".join(sentence.plain for sentence in paragraph))


def _situation(data: SortieData, dialect: Dialect) -> Iterator[Marked]:
    if not data.sortie.ended and (lines := list(_standing(data))):
        yield dialect.bold("How things stand")
        yield dialect.bullets(lines)


def _asked(data: SortieData, dialect: Dialect) -> Iterator[Marked]:
    yield dialect.bold("To act")
    yield dialect.bullets(_to_act(data))


def _dice(data: SortieData, dialect: Dialect, since: int) -> Iterator[Marked]:
    rolls = [(fact, roll) for fact, roll in data.each(DiceRolled) if fact.seq >= since]
    # Rolls for place and damage are many, and are in the full report.
    deciding = [fact for fact, roll in rolls if roll.target is not None] or [f for f, _ in rolls]
    shown = [appendix.AppendixRow(fact.seq, fact.words) for fact in deciding]
    shown += [line for line in appendix.irregularities(data) if line.seq >= since]
    if shown:
        yield dialect.folded("The deciding dice", numbered(dialect, sorted(shown)))
    if phrases := mixed_in(data, since):
        yield dialect.paragraph(phrases)


def _standing(data: SortieData) -> Iterator[str]:
    who, unit = data.surname, data.system.range_unit
    board = board_for(data.now, Viewer(GM, data.side))
    for each in board.engagements:
        range = "" if each.range is None else f" at {each.range:,} {unit}"
        note = f" ({each.note})" if each.note else ""
        yield f"{who(each.attacker)} is attacking {who(each.defender)}{range}{note}"
    flights, cards = data.ours + data.theirs, {card.aircraft: card for card in board.cards}
    for card in (cards[flight.aircraft] for flight in flights if flight.flying):
        gauges = [gauge for gauge in card.gauges or [] if gauge.alarm or gauge.full]
        if shown := ", ".join(f"{gauge.label} {gauge.text}" for gauge in gauges):
            yield f"{who(card.pilot)}, {card.aircraft_name}: {shown}"
    for card in cards.values():
        if (way := card.way_home) and way.outlook:
            yield f"{who(card.pilot)} has {way.where}, and {way.outlook}"
    if out := listed(f"{who(f.pilot)} ({f.out_how})" for f in flights if not f.flying):
        yield f"Out of the fight: {out}"


def _to_act(data: SortieData) -> Iterator[str]:
    if data.sortie.ended:
        yield "Nobody: the sortie is over."
    elif data.now.get(Pending).declaration:
        yield from _to_roll(data)
    else:
        yield from _to_decide(data)


def _to_roll(data: SortieData) -> Iterator[str]:
    waiting = data.campaign.waiting(data.now)
    questions = questions_for(data.now, Viewer(GM, data.side), waiting)
    for question in questions:
        wanted = question.wanted
        which = occasion(data.now, waiting.order, wanted, question.earlier) if waiting else ""
        target = "" if wanted.target is None else f" against {wanted.target}"
        dice = f"{wanted.dice}d{wanted.sides}"
        purpose = "" if wanted.purpose == FREE_ROLL else f" for {spaced(wanted.purpose)}"
        yield f"{data.surname(wanted.who)}: roll {dice}{purpose}{target}{because(which)}."
    if not questions:
        yield (
            "Any player: give a phrase to mix into the dice. Use fresh words, and keep them with"
            " the checkpoint below."
        )


def _to_decide(data: SortieData) -> Iterator[str]:
    """A post for one side has no odds. That an enemy has a choice to make would itself tell."""
    state = data.now
    steps = next_steps(state)
    for pilot in dict.fromkeys(s.pilot for s in steps if s.pilot and data.sees(s.pilot)):
        choices = [
            short_words(state, step) + ("" if data.side else because(step.odds))
            for step in steps
            if step.pilot == pilot
        ]
        if len(choices) > _MOST_CHOICES:
            choices[_MOST_CHOICES - 1 :] = ["something else"]
        yield f"{data.surname(pilot)} to decide: {listed(choices, 'or')}?"
    for pilot in (flight.pilot for flight in data.theirs if flight.flying):
        if not data.sees(pilot) and state.get(Pilot, pilot).profile.player:
            yield f"{data.surname(pilot)} to give any orders."
    if onward := [step.words[0].lower() + step.words[1:] for step in steps if not step.pilot]:
        yield f"The GM: {listed(onward, 'or')}."
