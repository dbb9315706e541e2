"""Carrying out what a form asks for, once, and saying on the next page what came of it."""

import secrets
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from flask import current_app, redirect, request, session, url_for
from werkzeug import Response

from tracker.audit.what_if import Changes, parse_changes
from tracker.campaign import Outcome
from tracker.core.command import Command
from tracker.core.commands.declarations import Answer
from tracker.core.dice.roll import GM, Who
from tracker.core.dice.typed import TypedDice, TypedModifier
from tracker.core.errors import Refused
from tracker.core.phrasing import counted
from tracker.core.state import State
from tracker.core.undo import Latest
from tracker.service.feed import ShownLine, lines_of
from tracker.service.options import aircraft_given_up
from tracker.service.questions import answer_from
from tracker.service.submit import NO_EXTRAS, Build, Extras, submit
from tracker.service.undoing import Undoable, undoable
from tracker.squadron.typed_dice import parse_numbers
from tracker.web.remedies import in_page_words
from tracker.web.request_context import asked_number, context, page, site, way_back, whole_number

_TRAY = ("tray-who", "tray-purpose", "tray-dice", "tray-modifier", "tray-label")
_DIE = "die:"
_MOST_NOTICES = 100
_MOST_LINES = 12


class Receipt(NamedTuple):
    """What the last form did. `undo` is its command, while that is the one to be undone."""

    lines: list[ShownLine]
    more: int
    notices: list[str]
    undo: Undoable | None


class _Unconfirmed(Exception):
    """Its arguments are sentences, each of an aircraft that would be given up."""


@site.errorhandler(_Unconfirmed)
def _ask_first(unconfirmed: _Unconfirmed) -> str:
    return page("confirm", losses=unconfirmed.args)


def give(what: Command | Build, onward: str | None = None) -> Response:
    """Submit as the viewer, with any real dice and modifiers that the GM put on the form.

    A command that gives up an aircraft has to be confirmed first.
    """

    def confirmed(state: State) -> Command | Iterable[Command]:
        built = what if isinstance(what, Command) else what(state)
        if "confirmed" in request.form or not isinstance(built, Command):
            return built
        if losses := aircraft_given_up(state, context().viewer, built):
            raise _Unconfirmed(*losses)
        return built

    return done(submitted(confirmed, from_the_tray()), onward)


def submitted(build: Build, extras: Extras = NO_EXTRAS) -> list[Outcome]:
    return submit(context().campaign, context().viewer, build, extras, expect=last_seen())


def last_seen() -> int:
    """The event that the form's page showed last."""
    seen = asked_number("expect")
    if seen is None:
        raise Refused("That form does not say which event it follows: load the page again.")
    return seen


def done(
    outcomes: Sequence[Outcome] = (),
    onward: str | None = None,
    notices: Sequence[str] = (),
    *,
    with_events: bool = True,
) -> Response:
    """Go on to the page that the form came from, or to `onward`.

    Orders that wait go to the board, which alone asks for their dice.
    Its receipt lists the events too, unless the `notices` already tell what happened.
    """
    written = [entry.seq for outcome in outcomes for entry in outcome.entries] or [1, 0]
    said = [*notices, *(notice for outcome in outcomes for notice in outcome.notices)]
    shown = [in_page_words(notice) for notice in said[:_MOST_NOTICES]]
    if left_out := len(said[_MOST_NOTICES:]):
        shown.append(f"{counted(left_out, 'more remark is', 'more remarks are')} not shown.")
    seat, ticket = context().link.seat, secrets.token_hex(8)
    _kept_notices()[seat] = ticket, shown
    session[seat] = written[0], written[-1], ticket, with_events
    if outcomes and outcomes[-1].waiting and outcomes[-1].waiting.declaration >= written[0]:
        onward = url_for("site.board")
    return redirect(onward or way_back(), 303)


def receipt() -> Receipt | None:
    now = context()
    if now.link.seat not in session:
        return None
    first, last, ticket, with_events = session.pop(now.link.seat)
    kept_for, notices = _kept_notices().get(now.link.seat, ("", []))
    notices = notices if kept_for == ticket else []
    entries = now.campaign.events(first, min(last, first + 200)) if with_events else ()
    lines = [line for line in lines_of(now.state, now.viewer, entries) if not line.routine]
    latest = now.state.get(Latest).command or 0
    undo = undoable(now.campaign, now.state, now.viewer) if first <= latest <= last else None
    return Receipt(lines[:_MOST_LINES], len(lines[_MOST_LINES:]), notices, undo)


def _kept_notices() -> dict[str, tuple[str, list[str]]]:
    """Each seat's latest notices, which would not fit in its cookie, with the ticket for them."""
    kept: dict[str, tuple[str, list[str]]] = current_app.extensions.setdefault("notices", {})
    return kept


def typed_for_questions() -> dict[str, str]:
    """The real dice that the form gives, under each question's key."""
    fields = ((name, text) for name, text in request.form.items() if name.startswith(_DIE))
    return {name.removeprefix(_DIE): text for name, text in fields if text.strip()}


def typed_answer(state: State) -> Answer:
    now, declaration = context(), asked_number("declaration")
    waiting = now.campaign.waiting(state)
    return answer_from(state, now.viewer, waiting, declaration, typed_for_questions())


def roller(text: str) -> Who:
    return GM if text == GM else whole_number(text, "A roller")


def from_the_tray() -> Extras:
    """The real dice and modifiers that the GM put on the form."""
    dice, mods = [], []
    rows = zip_longest(*(request.form.getlist(name) for name in _TRAY), fillvalue="")
    for who, purpose, faces, modifier, label in ([cell.strip() for cell in row] for row in rows):
        if (faces or modifier) and not (who and purpose):
            raise Refused("Real dice and modifiers need a roller and a roll: choose both.")
        if faces:
            dice.append(TypedDice(roller(who), purpose, parse_numbers(faces)))
        if modifier:
            value = whole_number(modifier, "A modifier")
            mods.append(TypedModifier(roller(who), purpose, value, label or "by the GM"))
    return Extras(
        dice=dice,
        mods=mods,
        reroll=request.form.get("tray-reroll", "").strip() or None,
        await_phrase="tray-await-phrase" in request.form or "await-phrase" in request.values,
    )


def supposed_changes(seq: int) -> Changes:
    """The dice and modifiers that a what-if or a ruling supposes, with semicolons between."""
    dice, mods, extra = (
        [text for text in request.values.get(name, "").split(";") if text.strip()]
        for name in ("dice", "modifier", "extra")
    )
    return parse_changes(context().campaign, seq, dice, mods, extra)
