"""The latest round as a short post, for play-by-post: what happened, and who must act."""

from collections.abc import Iterator

from tracker.core.campaign_info import CampaignInfo
from tracker.core.dice.roll import FREE_ROLL, GM, DiceRolled
from tracker.core.orders import Pending
from tracker.core.phrasing import because, listed, spaced
from tracker.reports.narrators import narrator_for
from tracker.reports.prose import stopped
from tracker.reports.sortie.appendix import AppendixRow, irregularities, mixed_in
from tracker.reports.sortie.forum import checkpoint_layout, log_items
from tracker.reports.sortie.report import title_of
from tracker.reports.sortie_data import SortieData
from tracker.service.board import board_for
from tracker.service.options import next_steps, short_words
from tracker.service.questions import occasion, questions_for
from tracker.service.turn import turn_for
from tracker.service.viewer import Viewer
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sortie_events import RoundBegan
from tracker.views.blocks import Layout, Paragraph, Title, filled, items, section
from tracker.views.news import mission_in_words

_MOST_CHOICES = 4


def latest_round(data: SortieData) -> Layout:
    rounds = data.each(RoundBegan)
    # The first round's post also has the approach, which no earlier round can have carried.
    since = rounds[-1][0].command if len(rounds) > 1 else 0
    yield from _heading(data)
    yield from _story(data, since)
    yield from _situation(data)
    yield from _asked(data)
    yield from _dice(data, since)
    yield from checkpoint_layout(data.checkpoint)


def latest_news(data: SortieData, since: int, *, asking: bool) -> Layout:
    """What has happened from event `since` on, if that is anything to post.

    Only a post that is `asking` says who must act.
    """
    since = since if since > data.sortie.id else 0
    story, dice = list(filled(_story(data, since))), list(filled(_dice(data, since)))
    opens = not since or any(fact.seq >= since for fact, _ in data.each(RoundBegan))
    declared = (data.now.get(Pending).declaration or 0) >= since
    if opens or story or dice or declared:
        yield from _heading(data) if opens else ()
        yield from story
        yield from _situation(data) if asking and opens else ()
        yield from _asked(data) if asking else ()
        yield from dice
        yield from checkpoint_layout(data.checkpoint)


def _heading(data: SortieData) -> Layout:
    stage = f", {data.system.round_name} {data.sortie.rounds}" if data.sortie.rounds else ""
    yield Title(title_of(data.sortie) + stage)
    if data.side:
        yield Paragraph(f"{data.then.get(CampaignInfo).name}, for {data.side} eyes.", "quiet")


def _story(data: SortieData, since: int) -> Layout:
    yield Paragraph(" ".join(map(stopped, data.news(since))), "strong")
    if data.sortie.ended:
        yield Paragraph(" ".join(mission_in_words(data.mission)))
    for chapter in narrator_for(data, since).story():
        for paragraph in chapter.paragraphs:
            yield Paragraph(" ".join(sentence.plain for sentence in paragraph))


def _situation(data: SortieData) -> Layout:
    if not data.sortie.ended and (lines := list(_standing(data))):
        yield Paragraph("How things stand", "strong")
        yield items(lines)


def _asked(data: SortieData) -> Layout:
    yield Paragraph("To act", "strong")
    if data.sortie.ended:
        yield items(["Nobody: the sortie is over."])
    else:
        yield items(_to_roll(data) if data.now.get(Pending).declaration else _to_decide(data))


def _dice(data: SortieData, since: int) -> Layout:
    rolls = [(fact, roll) for fact, roll in data.each(DiceRolled) if fact.seq >= since]
    # Rolls for place and damage are many, and are in the full report.
    deciding = [fact for fact, roll in rolls if roll.target is not None] or [f for f, _ in rolls]
    shown = [AppendixRow(fact.seq, fact.words) for fact in deciding]
    shown += [line for line in irregularities(data) if line.seq >= since]
    yield section("The deciding dice", [log_items(sorted(shown))], folded=True)
    yield Paragraph(mixed_in(data, since))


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
    turn = turn_for(data.campaign, state, Viewer(GM, data.side))
    if turn.referee and turn.has_players:
        yield f"{turn.words}{f', until {turn.due}' if turn.due else ''}."
    elif onward := [step.words[0].lower() + step.words[1:] for step in steps if not step.pilot]:
        yield f"The GM: {listed(onward, 'or')}."
