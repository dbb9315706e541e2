"""The log, and the explanation of any one event."""

from itertools import islice

from flask import abort, request

from tracker.audit.explain import explain as explanation_of
from tracker.core.dice.roll import DiceRolled
from tracker.service.feed import lines_of
from tracker.service.typed import event_meant
from tracker.squadron.game import default_game, game_in_play
from tracker.squadron.model.sortie import numbered_sortie
from tracker.squadron.order_words import with_order_name
from tracker.views.explanation import explanation_layout
from tracker.web.request_context import asked_number, asked_text, context, page, site

_PAGE = 200


@site.get("/log")
def log() -> str:
    now, sortie, pilot = context(), asked_number("sortie"), asked_number("pilot")
    first, last = 1, min((asked_number("before") or now.state.seq + 1) - 1, now.state.seq)
    if sortie is not None:
        flown = numbered_sortie(now.state, sortie)
        first, last = flown.id - 1, min(last, flown.ended or last)
    if since := asked_text("since"):
        first = max(first, event_meant(now.campaign, since))
    types = [DiceRolled] if "rolls" in request.args else None
    newest_first = now.campaign.events(first, last, types=types, reverse=True)
    entries = (each for each in newest_first if pilot is None or pilot in each.mentions())
    lines = list(islice(lines_of(now.state, now.viewer, entries), _PAGE + 1))
    older = lines[_PAGE - 1].seq if len(lines) > _PAGE else None
    checkpoint = now.campaign.checkpoint(now.state.seq)
    return page(
        "log", lines=lines[:_PAGE], older=older, sortie=sortie, pilot=pilot, checkpoint=checkpoint
    )


@site.get("/event/<int:seq>")
def explain(seq: int) -> str:
    now = context()
    entry = next(each for each in now.campaign.command_at(seq) if each.seq == seq)
    if now.viewer.told(now.state, entry) is None:
        abort(403, f"Event #{seq} is not for your side to see.")
    told = explanation_of(now.campaign, seq, now.viewer.side)
    game = game_in_play(now.campaign.state(seq)) or default_game()
    words = with_order_name(entry.event, told.words)
    return page("explain", told=told, layout=explanation_layout(told, words, game.round_name))
