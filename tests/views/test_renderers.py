"""One layout, as each front end renders it."""

from fractions import Fraction

import click
import pytest

from tracker.cli.terminal import print_layout
from tracker.core.remedy import VERIFY
from tracker.views.blocks import (
    Link,
    Next,
    Paragraph,
    Slot,
    Table,
    Title,
    items,
    number,
    section,
    strong,
)
from tracker.views.markup import BBCode, Discord, Markdown
from tracker.views.posts import as_post
from tracker.views.value import View, json_of

ACES = Table(
    ["Pilot", number("Victories", short="Vic"), ""],
    [(Link("Ann *Bell*", "pilot", 4), 12, Slot("medal")), ("Tom Hale", 5, Slot("medal"))],
)
LAYOUT = [
    Title("The ace board", "August 1940"),
    section("Aces", [ACES, Paragraph(("Led by ", strong("Bell")))]),
    section("Prisoners", [items([]), Paragraph("")]),
    section("A form", [Slot("form")]),
    Next(VERIFY),
]


def printed(layout, capsys):
    with click.Context(click.Command("view")):
        print_layout(layout)
    return capsys.readouterr().out.splitlines()


def test_a_terminal_aligns_a_table_and_leaves_out_what_is_empty_or_for_a_page(capsys):
    *lines, step = printed(LAYOUT, capsys)
    assert lines[:9] == [
        "The ace board",
        "August 1940",
        "",
        "Aces",
        "Pilot       Vic",
        "Ann *Bell*   12",
        "Tom Hale      5",
        "Led by Bell",
        "",
    ]
    assert "Prisoners" not in lines
    assert "A form" not in lines
    assert "tracker verify" in step


def test_someones_text_cannot_steer_a_terminal_or_pass_for_a_line_of_its_own(capsys):
    lines = printed([items([Link("Bell\x1b[2J\n#9 forged", "pilot", 4)])], capsys)
    assert lines == ["  Bell?[2J", "        #9 forged"]


def test_markdown_has_the_same_table_with_names_escaped():
    assert as_post(LAYOUT, Markdown()).split("\n\n") == [
        "# The ace board",
        "August 1940",
        "## Aces",
        "| Pilot | Victories |\n| --- | --- |\n| Ann \\*Bell\\* | 12 |\n| Tom Hale | 5 |",
        "Led by **Bell**",
        "Next: check the log.\n",
    ]


@pytest.mark.parametrize(
    ("dialect", "row"),
    [(BBCode(), "[*][b]Tom Hale[/b] · Victories: 5"), (Discord(), "- **Tom Hale** · Victories: 5")],
)
def test_a_dialect_without_tables_names_the_columns(dialect, row):
    assert row in as_post(LAYOUT, dialect).splitlines()


@pytest.mark.parametrize("dialect", [Markdown(), BBCode(), Discord()])
def test_a_cell_is_escaped_once(dialect):
    post = as_post([Table(["Pilot", "Note"], [("Bell", "a_b [c]")])], dialect)
    assert dialect.escape("a_b [c]") in post


def test_a_field_for_the_layout_alone_is_not_in_the_json():
    class Ace(View, frozen=True):
        victories: Fraction
        flown: dict[str, int]
        _pilot: int

    ace = Ace(Fraction(11, 2), {"_K9942": 3}, 4)
    assert json_of([ace]) == [{"victories": "11/2", "flown": {"_K9942": 3}}]
