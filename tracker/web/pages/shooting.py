"""Any GURPS ranged attack, and the place of a hit, in or out of a sortie."""

from typing import Any

from flask import request
from werkzeug import Response

from tracker.core.limits import converted
from tracker.gamelib.hit_location.places import parse_cover
from tracker.gamelib.shooting.legality import parse_terms
from tracker.gamelib.shooting.modifiers import ENTRIES, SECTIONS
from tracker.web.fields import filled
from tracker.web.forms import COVERS, SHOT_COMMANDS, shot_fields
from tracker.web.request_context import gm_only, page, site
from tracker.web.submit import give

_FIRST = ("skill", "range", "speed", "size", "shots", "rcl", "ammo", "aim", "acc", "who", "target")


@site.get("/<any(shoot, 'hit-location'):verb>")
@gm_only
def shot_form(verb: str) -> str:
    fields, shooting = shot_fields(verb), verb == "shoot"
    chosen = [entry for entry in ENTRIES.values() if not entry.follows]
    return page(
        "shoot",
        verb=verb,
        fields=[each for each in fields if each.leaf in _FIRST or not shooting],
        folded=[each for each in fields if each.leaf not in _FIRST and shooting],
        sections={
            title: [entry for entry in chosen if entry.section == key]
            for key, title in (SECTIONS.items() if shooting else ())
        },
        purposes=list(dict.fromkeys(purpose.key for purpose in SHOT_COMMANDS[verb].purposes)),
    )


@site.post("/<any(shoot, 'hit-location'):verb>")
@gm_only
def shoot(verb: str) -> Response:
    values = filled(shot_fields(verb), request.form)
    shot: dict[str, Any] = values.get("shot", values)
    for key in COVERS:
        if places := shot.pop(key, None):
            shot[key] = parse_cover(",".join(places))
    if verb == "shoot":
        shot["terms"] = parse_terms([_term(name) for name in request.form.getlist("term")])
    return give(lambda state: converted(values, SHOT_COMMANDS[verb], "The shot"))


def _term(name: str) -> str:
    amount = request.form.get(f"amount-{name}", "").strip()
    return f"{name}={amount}" if amount else name
