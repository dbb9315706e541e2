"""Refusals and notices in a page's terms: each remedy as a button, a link or a field's label."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from flask import g, request, url_for
from msgspec.structs import asdict

from tracker.core.command import COMMANDS, Run
from tracker.core.dice.roll import GM
from tracker.core.phrasing import capitalised, spaced
from tracker.core.remedy import (
    SALVAGE,
    Action,
    ActionName,
    Advice,
    Amend,
    Draft,
    Give,
    Omit,
    Remedy,
    naming,
)
from tracker.web.fields import Field
from tracker.web.forms import fields_for, has_form, shot_fields
from tracker.web.request_context import context, way_back

_POSTED: dict[ActionName, str] = {
    "rebuild": "site.rebuild",
    "reveal": "site.reveal",
    "salvage": "site.salvage",
}
_LINKED: dict[ActionName, str] = {
    "verify": "site.verify",
    "backup": "site.backup",
    "status": "site.board",
    "log": "site.log",
    "pilots": "site.roster",
    "aircraft": "site.hangar",
    "disputes": "site.disputes",
    "honours": "site.roster",
    "house-rules": "site.table",
    "figures": "site.correction_form",
}
# The commands whose form is a page of its own, or a part of one.
_OWN_PAGES: dict[str, tuple[str, dict[str, Any]]] = {
    "sortie start": ("site.launch_form", {}),
    "sortie join": ("site.launch_form", {}),
    "pilot import": ("site.import_form", {"what": "pilots"}),
    "aircraft import": ("site.import_form", {"what": "aircraft"}),
    "sortie import": ("site.import_form", {"what": "sorties"}),
    "sortie record": ("site.record_form", {}),
    "rules set": ("site.table", {}),
    "house tables": ("site.table", {}),
    "dispute rule": ("site.disputes", {}),
    "answer": ("site.board", {}),
    "mission fly": ("site.war", {}),
    "theatre begin": ("site.war", {}),
}
_SUPPOSING = {
    "dice": "Other dice",
    "mods": "Another modifier",
    "extra": "Dice for rolls that were never made",
}
# By the endpoint of a hand-made form: the label of each argument that a remedy can name.
LABELS: dict[str, Mapping[str, str]] = {
    "site.import_roster": {
        "side": "Side",
        "sheet": "Sheet of the workbook",
        "encoding": "Encoding",
        "update": "Update pilots who are there",
        "record": "Bring the record forward",
        "hours": "Hours like 1.25",
        "dates": "Dates like 02/07/1940",
        "enemy_side": "Side of the enemy",
        "reason": "Reason",
    },
    "site.record": {"enemy_side": "Side of the enemy", "reason": "Reason"},
    "site.launch": {"enemy_side": "Side of the stock enemy", "reason": "Reason"},
    "site.add_aircraft": {"type": "Type"},
    "site.set_establishment": {
        "pilots": "Pilots",
        "aircraft": "Aircraft",
        "type": "Type of the new aircraft",
    },
    "site.what_if": _SUPPOSING,
    "site.correct": _SUPPOSING,
}


@dataclass(frozen=True)
class Control:
    """A button that posts its `values` to `url`, or without them a link to it."""

    label: str
    url: str
    values: Mapping[str, Any] | None = None
    in_dialog: bool = False
    # Its answer has no masthead, so the script cannot show it in the present page.
    leaves_the_page: bool = False


def in_page_words(sentence: str) -> str:
    """A remedy that this viewer cannot follow from this page is left out."""
    return sentence.worded(_words) if isinstance(sentence, Advice) else sentence


def controls_for(sentence: str) -> list[Control]:
    """The buttons and links that go under a sentence, one for each place that they lead to."""
    remedies = sentence.remedies if isinstance(sentence, Advice) else ()
    return list({each.url: each for each in map(_control, remedies) if each}.values())


def _words(remedy: Remedy) -> str | None:
    if remedy == SALVAGE and "context" not in g:
        # The file is too damaged to say whose link this is, so no button can be offered.
        return "the GM can salvage it with “tracker salvage” in a terminal"
    if not isinstance(remedy, Give | Omit):
        return str(remedy) if _control(remedy) else None
    if isinstance(remedy, Give) and remedy.setting:
        return naming(remedy, str.capitalize) if request.endpoint == "site.add_aircraft" else None
    if remedy.argument == "reroll" and "tray-reroll" in request.form:
        # One field of the dice tray stands for both the re-roll and its reason.
        return remedy.words.replace("{}", "“Reason to re-roll undone dice”")
    labels = _labels()
    if remedy.argument not in labels or not _for_the_gm():
        return None
    return naming(remedy, lambda argument: labels.get(argument, spaced(argument)))


def _control(remedy: Remedy) -> Control | None:
    if not _for_the_gm():
        return None
    match remedy:
        case Run():
            return _to_run(remedy)
        case Action(words, name) if name in _POSTED:
            return Control(
                capitalised(words), url_for(_POSTED[name]), {}, leaves_the_page=name == "salvage"
            )
        case Action(words, name, about) if name in _LINKED:
            return Control(capitalised(words), url_for(_LINKED[name], about=about))
        case Amend() if str(remedy.owner) != request.values.get("about"):
            url = url_for("site.correction_form", about=remedy.owner, back=way_back())
            return Control(f"Correct {remedy.name}", url, in_dialog=True)
        case Give():
            return _to_the_whole_form(remedy)
    return None


def _to_run(remedy: Run) -> Control | None:
    label, command = capitalised(remedy.words), remedy.command
    if command.verb in _OWN_PAGES:
        endpoint, values = _OWN_PAGES[command.verb]
        return Control(label, url_for(endpoint, **values))
    if not has_form(command.verb):
        return None
    if isinstance(command, Draft):
        return Control(label, _form_url(command.verb, command.args), in_dialog=True)
    given = {name: value for name, value in asdict(command).items() if value is not False}
    return Control(label, url_for("site.order", verb=command.verb.replace(" ", ".")), given)


def _to_the_whole_form(remedy: Give) -> Control | None:
    """A button sends only some of a form's fields, so the one that is wanted may not be in view."""
    if request.endpoint != "site.order":
        return None
    fields = _fields()
    wanted = next((each for each in fields if each.leaf == remedy.argument), None)
    if wanted is None or wanted.kind == "tick" or wanted.name in request.form:
        return None
    sent = {each.name: request.form.getlist(each.name) for each in fields}
    return Control("Open the form", _form_url(_verb(), sent), in_dialog=True)


def _form_url(verb: str, fixed: Mapping[str, Any]) -> str:
    return url_for("site.order_form", verb=verb.replace(" ", "."), back=way_back(), **fixed)


def _labels() -> Mapping[str, str]:
    """What the form that was sent calls its fields, without the hints that follow a comma."""
    own = {each.leaf: each.label.partition(",")[0] for each in _fields()}
    return own or LABELS.get(request.endpoint or "", {})


def _fields() -> list[Field]:
    if request.endpoint == "site.shoot":
        return shot_fields(_verb())
    is_form = request.endpoint == "site.order" and has_form(_verb())
    return fields_for(COMMANDS[_verb()]) if is_form else []


def _verb() -> str:
    return str((request.view_args or {})["verb"]).replace(".", " ")


def _for_the_gm() -> bool:
    # The link is asked and not the state, which may be what is damaged.
    return "context" in g and context().link.role == GM
