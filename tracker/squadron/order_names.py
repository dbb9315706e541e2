"""What each command is called for people who never type one."""

import re

from tracker.core.campaign_info import RuleOverridden
from tracker.core.event import Event
from tracker.core.orders import CommandGiven, OrdersDeclared
from tracker.core.reopening import CommandReopened
from tracker.core.undo import CommandUndone
from tracker.squadron.game import GAMES

# Each fits after "Undo" and after "Alice orders:". A game has its own, in `Game.order_names`.
SHARED = {
    "advance": "passing of days",
    "aircraft import": "import of aircraft",
    "aircraft rename": "aircraft's new name",
    "aircraft status": "aircraft's status",
    "answer": "real dice",
    "auto": "flying by standing orders",
    "claim add": "new claim",
    "claim judge": "verdict on a claim",
    "correct": "correction",
    "declare": "a move that has to wait",
    "dice attest": "a witness's answer",
    "dice call": "a call for witnesses",
    "dice mix": "a phrase for the dice",
    "dice seal": "a new seal on the dice",
    "dice waive": "rolling without the witnesses",
    "dice witness": "witnessing",
    "dispute comment": "comment on a dispute",
    "dispute open": "new dispute",
    "dispute rule": "ruling on a dispute",
    "dispute withdraw": "withdrawal of a dispute",
    "establishment set": "replacements",
    "hangar drop": "removal from the repair queue",
    "hangar queue": "queueing for repairs",
    "hit-location": "hit location",
    "honours grant": "honour",
    "honours withhold": "refusal of an honour",
    "house honour": "what an honour takes",
    "house set": "house rule",
    "house side": "choice of own side",
    "init": "new campaign",
    "link share-log": "players' access to the log",
    "luck": "call on Luck",
    "mission answer": "answer to the mission",
    "mission decline": "declining the mission",
    "mission edit": "change to the mission",
    "mission fly": "take-off on the mission",
    "mission judge": "verdict on the mission",
    "mission next": "next mission",
    "mission write": "the GM's own mission",
    "note add": "note",
    "pilot absent": "player's absence",
    "pilot add": "new pilot",
    "pilot assign": "pilot's posting",
    "pilot heal": "healing",
    "pilot import": "import of pilots",
    "pilot improve": "better skill",
    "pilot luck": "gift of Luck",
    "pilot set": "change to the sheet",
    "pilot status": "pilot's status",
    "pilot trait": "trait",
    "pilot wound": "wound",
    "raid": "verdict on the raid",
    "retype": "a real die put right",
    "roll": "free roll",
    "rules set": "change of rules",
    "shoot": "ranged attack",
    "sortie account": "pilot's account",
    "sortie end": "end of the sortie",
    "sortie import": "import of sorties",
    "sortie join": "reinforcements",
    "sortie number": "sortie's number",
    "sortie record": "sortie from paper",
    "sortie start": "take-off",
    "theatre adjust": "change to the war",
    "theatre begin": "start of the war",
    "undo": "undo",
    "withdraw": "withdrawal of the waiting move",
}


# Some overridden rules are logged with a line to type, mostly in a last clause on the way out.
_LINE = r"`(?:tracker )?([a-z][a-z -]*)`"
_WAY_OUT = re.compile(rf"(?:, (?:and|so|which) [a-z ]*| until | with | \(){_LINE}[a-z )]*$")


def order_name(verb: str) -> str:
    own = (game.order_names[verb] for game in GAMES.values() if verb in game.order_names)
    return SHARED.get(verb) or next(own, verb)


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
