"""An event's words for people who never type a command: plain names, and no lines to type."""

import re

from tracker.core.campaign_info import RuleOverridden
from tracker.core.command_names import order_name
from tracker.core.event import Event
from tracker.core.orders import CommandGiven, OrdersDeclared
from tracker.core.reopening import CommandReopened
from tracker.core.undo import CommandUndone

# Some overridden rules are logged with a line to type, mostly in a last clause on the way out.
_LINE = r"`(?:tracker )?([a-z][a-z -]*)`"
_WAY_OUT = re.compile(rf"(?:, (?:and|so|which) [a-z ]*| until | with | \(){_LINE}[a-z )]*$")


def with_order_name(event: Event, words: str) -> str:
    """An event's words, in which any command that it records is no longer called by its verb."""
    if isinstance(event, RuleOverridden):
        return words.replace(event.rule, _without_lines(event.rule), 1)
    if isinstance(event, OrdersDeclared):
        verb, lead = event.orders.name, "Declared: "
    elif isinstance(event, CommandGiven):
        verb, lead = event.name, " orders: "
    elif isinstance(event, CommandUndone | CommandReopened):
        verb, lead = event.name, f"#{event.command}, "
    else:
        return words
    return words.replace(lead + verb, lead + order_name(verb), 1)


def _without_lines(rule: str) -> str:
    return re.sub(f"{_LINE}$", lambda line: f"the {order_name(line[1])}", _WAY_OUT.sub("", rule))
