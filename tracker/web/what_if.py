"""Reading the other dice and modifiers that a what-if or a ruling supposes."""

from flask import request

from tracker.audit.what_if import Changes, parse_changes
from tracker.web.request_context import context


def supposed_changes(seq: int) -> Changes:
    """Each field may hold several, with semicolons between them."""
    dice, mods, extra = (
        [text for text in request.values.get(name, "").split(";") if text.strip()]
        for name in ("dice", "modifier", "extra")
    )
    return parse_changes(context().campaign, seq, dice, mods, extra)
