"""An event's words for people who never type a command, and so know none by its verb."""

from tracker.core.command_names import order_name
from tracker.core.event import Event
from tracker.core.orders import CommandGiven, OrdersDeclared
from tracker.core.reopening import CommandReopened
from tracker.core.undo import CommandUndone


def with_order_name(event: Event, words: str) -> str:
    """An event's words, in which any command that it records is no longer called by its verb."""
    if isinstance(event, OrdersDeclared):
        verb, lead = event.orders.name, "Declared: "
    elif isinstance(event, CommandGiven):
        verb, lead = event.name, " orders: "
    elif isinstance(event, CommandUndone | CommandReopened):
        verb, lead = event.name, f"#{event.command}, "
    else:
        return words
    return words.replace(lead + verb, lead + order_name(verb), 1)
