"""What a log holds after some event, in a few words, for a GM who must choose between two."""

from collections import Counter
from contextlib import suppress

from tracker.core.command_names import order_name
from tracker.core.commands.declarations import Answer
from tracker.core.commands.seals import Reseal
from tracker.core.commands.witnessing import Attest, CallWitnesses
from tracker.core.errors import DamagedLog
from tracker.core.event import read_entry
from tracker.core.orders import CommandGiven
from tracker.core.phrasing import counted, listed, some
from tracker.squadron.model.sortie_events import SortieBegan
from tracker.store import events
from tracker.store.database import Database

_TOLD = (CommandGiven.__name__, SortieBegan.__name__)
_NO_PLAY = {each.verb for each in (Reseal, Answer, CallWitnesses, Attest)}
_MOST_KINDS = 8


def play_after(database: Database, seq: int) -> str | None:
    """Such as "sortie 2 (Sweep), and 5 commands in all: …". None if that is no play."""
    last, verbs, sorties = events.head(database).seq, Counter[str](), []
    for body in events.bodies(database, seq + 1, last, _TOLD):
        with suppress(DamagedLog):
            match event := read_entry(body).event:
                case CommandGiven() if event.name not in _NO_PLAY:
                    verbs[order_name(event.name).strip("“”")] += 1
                case SortieBegan():
                    sorties.append(f"sortie {event.number} ({event.briefing.name})")
    if not verbs:
        return None
    kinds = [f"“{name}”{f' {n:,} times' if n > 1 else ''}" for name, n in verbs.items()]
    kinds[_MOST_KINDS:] = ["others"] if kinds[_MOST_KINDS:] else []
    commands = f"{counted(verbs.total(), 'command')} ({listed(kinds)})"
    return f"{some(sorties)}, with {commands} in all" if sorties else commands
