"""The latest round as a short post, for play-by-post: what happened, and who must act."""

from collections.abc import Iterator

from tracker.model.chronicle import Chronicle
from tracker.model.orders import Pending
from tracker.model.phrasing import listed, spaced
from tracker.model.roll import DiceRolled
from tracker.model.sortie import RoundBegan
from tracker.reports import appendix
from tracker.reports.dossier import Dossier
from tracker.reports.forum import joined, numbered
from tracker.reports.markup import Dialect, Marked
from tracker.reports.narrators import narrator_for
from tracker.rules.steps import next_steps

_MOST_CHOICES = 4


def latest_round(dossier: Dossier, dialect: Dialect) -> str:
    return joined(_blocks(dossier, dialect))


def _blocks(dossier: Dossier, dialect: Dialect) -> Iterator[Marked]:
    sortie = dossier.sortie
    rounds = dossier.each(RoundBegan)
    # The first round's post also has the approach, which no earlier round can have carried.
    since = rounds[-1][0].command if len(rounds) > 1 else 0
    narrator = narrator_for(dossier, since)
    stage = f", {narrator.ROUND} {sortie.rounds}" if sortie.rounds else ""
    yield dialect.heading(f"Sortie {sortie.number}: {sortie.briefing.name}{stage}", 1)
    if dossier.side:
        yield dialect.italic(f"{dossier.then.get(Chronicle).name}, for {dossier.side} eyes.")
    for chapter in narrator.story():
        for paragraph in chapter.paragraphs:
            yield dialect.paragraph(" ".join(sentence.text for sentence in paragraph))
    if not sortie.ended:
        yield dialect.bold("How things stand")
        yield dialect.bullets(_standing(dossier))
    yield dialect.bold("To act")
    yield dialect.bullets(_to_act(dossier))
    rolls = [(fact, roll) for fact, roll in dossier.each(DiceRolled) if fact.seq >= since]
    # Rolls for place and damage are many, and are in the full report.
    deciding = [fact for fact, roll in rolls if roll.target is not None] or [f for f, _ in rolls]
    shown = [appendix.Line(fact.seq, fact.words) for fact in deciding]
    shown += [line for line in appendix.irregularities(dossier) if line.seq >= since]
    if shown:
        yield dialect.folded("The deciding dice", numbered(dialect, sorted(shown)))
    yield dialect.paragraph("Checkpoint, to keep for tracker verify:")
    yield dialect.code(str(dossier.checkpoint))


def _standing(dossier: Dossier) -> Iterator[str]:
    who, unit = dossier.surname, dossier.system.range_unit
    for each in dossier.system.engagements(dossier.now):
        range = "" if each.range is None else f" at {each.range:,} {unit}"
        note = f" ({each.note})" if each.note else ""
        yield f"{who(each.attacker)} is attacking {who(each.defender)}{range}{note}"
    flights = dossier.ours + dossier.theirs
    for flight in flights:
        gauges = [g for g in dossier.gauges(flight) if flight.flying and (g.alarm or g.full)]
        if shown := ", ".join(f"{gauge.label} {gauge.text}" for gauge in gauges):
            yield f"{who(flight.pilot)}, {dossier.name(flight.aircraft)}: {shown}"
    if out := listed(f"{who(f.pilot)} ({f.out_how})" for f in flights if not f.flying):
        yield f"Out of the fight: {out}"


def _to_act(dossier: Dossier) -> Iterator[str]:
    state, who = dossier.now, dossier.surname
    if dossier.sortie.ended:
        yield "Nobody: the sortie is over."
    elif state.get(Pending).declaration:
        waiting = dossier.campaign.waiting(state)
        for wanted in waiting.needed if waiting else ():
            seen = isinstance(wanted.who, str) or dossier.sees(wanted.who)
            target = f" against {wanted.target}" if seen and wanted.target is not None else ""
            dice = f"{wanted.dice}d{wanted.sides}"
            yield f"{who(wanted.who)}: roll {dice} for {spaced(wanted.purpose)}{target}."
        if not waiting or not waiting.needed:
            yield "Any player: give a phrase to mix into the dice."
    else:
        steps = next_steps(state)
        for pilot in dict.fromkeys(step.pilot for step in steps if step.pilot):
            told = (s.say if dossier.side else s.with_odds for s in steps if s.pilot == pilot)
            choices = [words.removeprefix(f"{who(pilot)} ") for words in told]
            if len(choices) > _MOST_CHOICES:
                choices[_MOST_CHOICES - 1 :] = ["something else"]
            question = f": {listed(choices, 'or')}?" if dossier.sees(pilot) else "."
            yield f"{who(pilot)} to decide{question}"
        onward = [step.say[0].lower() + step.say[1:] for step in steps if not step.pilot]
        if onward:
            yield f"The GM: {listed(onward, 'or')}."
