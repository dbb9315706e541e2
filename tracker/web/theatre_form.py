"""Reading the theatre and the players that a form has chosen."""

from flask import request
from msgspec.structs import replace
from werkzeug.datastructures import FileStorage

from tracker.core.errors import Refused
from tracker.importers.theatres import SHIPPED, parse_theatre, read_theatre
from tracker.importers.toml_text import LARGEST_FILE
from tracker.squadron.game import Catalogue
from tracker.war.beginning import BeginWar


def chosen_war(name: str | None, file: FileStorage | None, book: Catalogue) -> BeginWar:
    """A page may name only a shipped theatre or upload one, never a file on the GM's machine."""
    if file and file.filename:
        beginning = parse_theatre(file.read(LARGEST_FILE + 1), file.filename[:100], book)
    elif name in SHIPPED:
        beginning = read_theatre(name, book)
    else:
        raise Refused("No theatre is chosen", "pick one, or a file of your own")
    players = map(str.strip, request.form.get("players", "").split(","))
    return replace(beginning, players=tuple(filter(None, players)))
