"""Reading a theatre's file: one of those beside this module, or a GM's own."""

from importlib.resources import files
from pathlib import Path
from typing import NoReturn

import msgspec
from msgspec.structs import replace

from tracker.core.errors import Refused
from tracker.core.mistakes import Key, Mistake, choice_among
from tracker.core.phrasing import listed
from tracker.importers.stock import nation_called
from tracker.importers.tables import parse_tables, tables_in
from tracker.importers.toml_text import LARGEST_FILE, misshapen, read_toml, refusal_at, toml_text
from tracker.squadron.game import Catalogue
from tracker.squadron.life.tables import SetTables
from tracker.war.beginning import BeginWar
from tracker.war.checking import first_misjudgement, first_mistake
from tracker.war.people import catalogue_design
from tracker.war.theatre import Side, Theatre

SHIPPED = ("britain-1940", "solomons-1943", "europe-1944")


def shipped(book: Catalogue, *, after: str = "") -> dict[str, Theatre]:
    """The theatres that come with the tool and begin `after` a day, by name."""
    theatres = {name: read_theatre(name, book).theatre for name in SHIPPED}
    return {name: theatre for name, theatre in theatres.items() if theatre.first_day > after}


def theatre_text(name: str | Path) -> str:
    return _decoded(_content(name), str(name))


def _content(name: str | Path) -> bytes:
    """The bytes of a shipped theatre, or else of the file of that name."""
    if name in SHIPPED:
        return files(__package__).joinpath(f"{name}.toml").read_bytes()
    try:
        with Path(name).open("rb") as file:
            return file.read(LARGEST_FILE + 1)
    except (OSError, ValueError):
        raise Refused(
            f"{str(name)[:200]!r} is neither a theatre nor a file that can be read",
            f"choose {listed(SHIPPED, 'or')}",
            "name a TOML file",
        ) from None


def read_theatre(name: str | Path, book: Catalogue) -> BeginWar:
    """The command that takes on a shipped theatre or a file, with all it needs of the catalogue.

    A mistake in the file is refused with its line and its key.
    """
    return parse_theatre(_content(name), str(name), book)


def parse_theatre(content: bytes, name: str, book: Catalogue) -> BeginWar:
    text = _decoded(content, name)

    def refuse(mistake: Mistake) -> NoReturn:
        raise refusal_at(mistake, text, name) from None

    try:
        written = msgspec.to_builtins(read_toml(text, name))
        theatre = msgspec.convert(written | {"tables": tables_in(written, text, name)}, Theatre)
    except RecursionError:
        raise Refused(f"{name} nests its lists or tables too deeply.") from None
    except msgspec.ValidationError as error:
        refuse(misshapen(error, "a theatre"))
    if mistake := first_mistake(theatre) or _unknown_nation(theatre, book):
        refuse(mistake)
    designs = {}
    for key, type in _types(theatre):
        try:
            designs[type] = catalogue_design(book, type)
        except Refused as refusal:
            refuse(Mistake(key, f"cannot be used. {refusal}"))
    if mistake := first_misjudgement(theatre, designs):
        refuse(mistake)
    named = replace(
        theatre,
        home=_with_names(theatre.home, book),
        enemy=_with_names(theatre.enemy, book),
        allies=theatre.allies and _with_names(theatre.allies, book),
    )
    return BeginWar(named, designs)


def read_tables(name: str | Path) -> SetTables:
    """The command that copies in the tables of a TOML file, or of a theatre that is shipped.

    A mistake in the file is refused with its line and its key.
    """
    return parse_tables(_content(name), str(name))


def _decoded(content: bytes, name: str) -> str:
    return toml_text(content, name, most=LARGEST_FILE, what="a theatre")


def _unknown_nation(theatre: Theatre, book: Catalogue) -> Mistake | None:
    for key, side in ("home", theatre.home), ("enemy", theatre.enemy), ("allies", theatre.allies):
        if side and side.nation and side.nation not in book["nation"]:
            way_out = choice_among(side.nation, book["nation"])
            return Mistake((key, "nation"), f"is not in the catalogue: {way_out}")
    return None


def _types(theatre: Theatre) -> list[tuple[Key, str]]:
    return [
        (("squadron", "type"), theatre.squadron.type),
        *((("units", n, "type"), each.type) for n, each in enumerate(theatre.units)),
        *((("arrivals", n, "type"), each.type) for n, each in enumerate(theatre.arrivals)),
    ]


def _with_names(side: Side, book: Catalogue) -> Side:
    nation = nation_called(book, side.nation)
    return replace(
        side,
        mark=side.mark or nation.mark,
        given=side.given or nation.given,
        surnames=side.surnames or nation.surnames,
    )
