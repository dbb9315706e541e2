"""The form for each command. One that is not worded here still gets a plain form."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from tracker.core.command import COMMANDS, Command
from tracker.core.phrasing import spaced
from tracker.core.state import State
from tracker.squadron.game import Game
from tracker.squadron.model.claim import Claim
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sides import own_side
from tracker.squadron.model.sortie import Sortie, numbered_sortie, sortie_under_way
from tracker.squadron.postings import posting_of
from tracker.squadron.sorties import usual_minutes
from tracker.web.fields import Field, Unfillable, fields_of
from tracker.web.game_pages import OVERRIDE, Form, every_games_pages, pages_of


def _home_side(state: State, fixed: Mapping[str, Any]) -> dict[str, Any]:
    return {"profile": {"side": own_side(state)}}


def _sheet(state: State, fixed: Mapping[str, Any]) -> dict[str, Any]:
    return {"profile": state.get(Pilot, fixed.get("pilot", 0)).profile}


def _claim(state: State, fixed: Mapping[str, Any]) -> dict[str, Any]:
    claim = state.get(Claim, fixed.get("claim", 0))
    return {"pilots": claim.pilots, "outcome": claim.result, "verdict": claim.verdict}


_DISPUTE_READERS = (
    "Your words are read by the GM and by your own side. The other side sees only that you spoke."
    " The GM's go to the side that opened the dispute, or else to the campaign's own."
)
_SHEET_LABELS = {"table_dice": "Rolls real dice"}
_SHEET_FOLDED = (
    "parachuting",
    "dx",
    "iq",
    "hp",
    "fp",
    "acute_vision",
    "combat_reflexes",
    "quality",
    "leadership",
    "rank",
    "squadron",
    "callsign",
)

FORMS: dict[str, Form] = {
    "pilot add": Form(
        "Add a pilot", "Add", labels=_SHEET_LABELS, folded=_SHEET_FOLDED, start=_home_side
    ),
    "pilot set": Form("Change the sheet", "Save", labels=_SHEET_LABELS, start=_sheet),
    "aircraft rename": Form("Rename", labels={"name": "New name"}),
    "sortie end": Form(
        "End the sortie",
        hint="Everyone lands, and the dice's secret is revealed.",
        labels={
            "minutes": "Minutes from take-off to landing",
            "turned_back": "Bombers that turned back",
        },
        folded=("turned_back",),
        start=lambda state, fixed: {"minutes": usual_minutes(state)},
        sortie=lambda state, fixed: sortie_under_way(state),
    ),
    "roll": Form(
        "Roll any dice",
        "Roll",
        "Every player sees the dice. The note of a pilot's roll is for that pilot's side alone, and"
        " that of the GM's is for everyone.",
        labels={"who": "For", "against": "Against skill", "note": "What it is for"},
        start=lambda state, fixed: {"dice": "3d6"},
    ),
    "undo": Form(
        "Undo and re-roll",
        hint="A plain undo keeps the sealed dice for the next try. This discards them, so the log"
        " shows your reason.",
    ),
    "withdraw": Form("Withdraw the orders", "Withdraw", "The log will show that you did."),
    "dice mix": Form(
        "Mix in a phrase",
        "Mix",
        "Any words will do. They change every sealed roll from here on.",
    ),
    "dice waive": Form("Roll anyway", hint="The log will show that you did not wait."),
    "dice witness": Form("Witnessing", "Save"),
    "link share-log": Form("Open the log to the players", "Save"),
    "advance": Form("Let days pass", "Advance", "Wounds heal, and the repair queue is worked off."),
    "pilot status": Form("Change status", "Change", labels={"days": "Back after so many days"}),
    "pilot assign": Form(
        "Aircraft and section",
        "Assign",
        labels={"aircraft": "Own aircraft", "position": "Place in it, 1 to lead"},
        start=lambda state, fixed: {"posting": posting_of(state, fixed.get("pilot", 0))},
    ),
    "pilot absent": Form(
        "Player away",
        "Save",
        "No line-up proposes this player's pilots meanwhile.",
        {"sorties": "Sorties to miss, or 0 if back"},
    ),
    "pilot wound": Form("Wound", hint="Harm on the ground."),
    "pilot trait": Form(
        "Give a trait",
        "Save",
        "A standing modifier, such as malaria or a sharp eye. A modifier of 0 takes it away.",
        {"rolls": "To rolls, such as spot, piloting, attack", "days": "Days, if not for good"},
    ),
    "pilot luck": Form("Give Luck", "Save", "It is called on once, twice or six times a sortie."),
    "luck": Form("Call on Luck", "Roll", labels={"roll": "The roll's number, if not the gravest"}),
    "pilot heal": Form("Heal", labels={"points": "Points, if not all"}),
    "pilot improve": Form("Improve a skill", "Improve"),
    "aircraft status": Form("Change status", "Change", labels=OVERRIDE),
    "hangar queue": Form(
        "Queue for repairs",
        "Queue",
        labels={"mechanic": "Mechanic skill, if not the usual", "first": "Before all others"},
    ),
    "honours grant": Form("Grant an honour", "Grant"),
    "honours withhold": Form("Withhold an honour", "Withhold"),
    "house side": Form(
        "Whose campaign it is",
        "Save",
        "This side is at home in every sortie, and the reports tell its story.",
        start=lambda state, fixed: {"side": own_side(state)},
    ),
    "house honour": Form(
        "Set what an honour takes", "Save", labels={"side": "Side, if not for all"}
    ),
    "claim add": Form(
        "Add a claim",
        "Add",
        labels={"pilots": "Claimed by", **OVERRIDE},
        sortie=lambda state, fixed: state.get(Sortie, fixed.get("sortie", 0)),
    ),
    "claim judge": Form(
        "Judge the claim",
        "Judge",
        labels={"pilots": "Shared by", **OVERRIDE},
        start=_claim,
        sortie=lambda state, fixed: state.get(
            Sortie, state.get(Claim, fixed.get("claim", 0)).sortie
        ),
    ),
    "mission decline": Form(
        "Decline the mission",
        "Decline",
        "It costs a point more than failing, and an enemy raid bombs unopposed.",
    ),
    "mission answer": Form(
        "Answer the mission",
        "Settle it",
        "The sortie counts as the mission, and its losses as the enemy's.",
        {"verdict": "Verdict, if not by the sortie"},
    ),
    "mission judge": Form("Overrule the verdict", "Judge", "Only the score changes."),
    "raid": Form("Judge the raid", "Judge", labels={"got_through": "It got through"}),
    "sortie number": Form(
        "Number the next sortie",
        "Save",
        "For a campaign that began on paper. Later sorties go on from it.",
        {"next": "Number"},
    ),
    "sortie account": Form(
        "A pilot's own account",
        "Add",
        "The sortie's report prints it beside the story.",
        {"text": "Account", "replace": "In place of the earlier account"},
        sortie=lambda state, fixed: numbered_sortie(state, fixed.get("sortie", 0)),
    ),
    "dispute open": Form(
        "Open a dispute",
        "Open",
        _DISPUTE_READERS,
        labels={"event": "Event", "by": "Raised by, if not you", "reason": "What is wrong"},
    ),
    "dispute comment": Form(
        "Comment", hint=_DISPUTE_READERS, labels={"by": "Said by, if not you", "text": "Comment"}
    ),
    "dispute withdraw": Form("Withdraw the dispute", "Withdraw", _DISPUTE_READERS, omitted=("by",)),
}

# These are given by the campaign itself, or by a page of their own.
_NO_FORM = {
    "init",
    "declare",
    "answer",
    "retype",
    "dice seal",
    "dice call",
    "dice attest",
    "dispute rule",
    "shoot",
    "hit-location",
}
_NO_FORM |= {"mission edit", "mission fly", "mission write", "theatre adjust", "theatre begin"}
_ANY_SORTIE = ("roll", "dice mix", "sortie end")


def form_for(verb: str) -> Form | None:
    if verb not in COMMANDS or verb in _NO_FORM or not _can_be_filled_in(COMMANDS[verb]):
        return None
    return worded_forms().get(verb) or Form(spaced(verb).capitalize())


@cache
def _can_be_filled_in(shape: type[Command]) -> bool:
    try:
        list(fields_of(shape))
    except Unfillable:
        return False
    return True


def worded_forms() -> dict[str, Form]:
    """The shared forms, and every game's own."""
    return FORMS | {v: form for pages in every_games_pages() for v, form in pages.forms.items()}


def fields_for(verb: str, form: Form, start: Mapping[str, Any] | None = None) -> list[Field]:
    """A command's `by` may be left empty, and is then whoever sends the form."""
    units = {name for pages in every_games_pages() for name in pages.unit_fields}
    labels = {
        f"profile.{name}": label
        for pages in every_games_pages()
        for name, label in pages.sheet_labels.items()
    }
    return [
        replace(
            each,
            kind="unit" if each.leaf in units else each.kind,
            label=form.labels.get(each.leaf) or labels.get(each.name, each.label),
            required=each.required and each.name != "by",
        )
        for each in fields_of(COMMANDS[verb], start)
    ]


def forms_in_flight(game: Game) -> dict[str, Form]:
    """The orders that a GM may want during a sortie by this game's rules."""
    own = pages_of(game).in_flight or [command.verb for command in game.contents.commands]
    return {verb: form for verb in (*own, *_ANY_SORTIE) if (form := form_for(verb))}
