"""What checking a log found: what is proved, what is not, and what a player would want to know."""

from typing import Any

from tracker.audit.verdict import NOTE_HEADINGS, Phrase, Verdict
from tracker.core.phrasing import counted, listed
from tracker.views.blocks import (
    Layout,
    Paragraph,
    Text,
    event,
    items,
    latest,
    section,
)
from tracker.views.value import json_of


def verdict_sheet(verdict: Verdict) -> dict[str, Any]:
    """Its JSON has the verdict in words, and the head as a checkpoint."""
    sheet = {"ok": verdict.ok, "words": verdict.words} | json_of(verdict)
    del sheet["head"]
    return dict(sheet, seq=verdict.head.seq, checkpoint=str(verdict.head))


def proof_layout(verdict: Verdict) -> Layout:
    """What a log without a fault proves."""
    rolls = verdict.rolls
    yield Paragraph(
        f"Rolls: {rolls.unforeseeable:,} unforeseeable, {rolls.sealed:,} sealed (the GM could look"
        f" ahead), {rolls.testimony:,} testimony",
        "strong",
    )
    findings = {
        "Proved": verdict.proved,
        "Only testimony": verdict.testimony,
        "Not revealed yet": verdict.unrevealed,
        "Not proved": verdict.unproved,
    }
    for heading, sentences in findings.items():
        yield section(heading, [items(sentences or ["Nothing."])])
    yield Paragraph(f"Its checkpoint is {verdict.head}")


def remarks_layout(verdict: Verdict, *, most: int | None) -> Layout:
    """The latest notes of each kind, and the phrases that orders waited for."""
    for kind, heading in NOTE_HEADINGS.items():
        notes = [(event(n.seq), f" {n.words}") for n in verdict.notes if n.kind == kind]
        yield section(f"{heading}: {len(notes):,}", latest(notes, most))
    if not verdict.notes and verdict.ok:
        yield Paragraph(
            "No undos, re-rolls, withdrawals, overrides or corrections: only ordinary play."
        )
    phrases = list(map(_phrase, verdict.phrases))
    yield section(f"Phrases that orders waited for: {len(phrases):,}", latest(phrases, most))


def _phrase(phrase: Phrase) -> Text:
    given = f"From {listed(phrase.witnesses)}" if phrase.witnesses else f"“{phrase.phrase}”"
    protected = counted(phrase.unforeseeable, "unforeseeable roll")
    return event(phrase.seq), f" {given}, for #{phrase.declaration}: {protected}"
