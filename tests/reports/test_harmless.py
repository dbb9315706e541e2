"""Users' text stays text."""

import re
from collections import Counter
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from tests.reports.reading import Page, broken_links, rows_of
from tracker.reports.checker import checker_page
from tracker.views.blocks import Paragraph
from tracker.views.markup import DIALECTS
from tracker.views.posts import as_post

NAMES = ["<script>", "=1+1", "[/b]", '"><svg onload=x>{a}|**![b](c)`', "../坂井\u202e"]
BB_TAGS = {"b", "i", "u", "s", "list", "quote", "code", "spoiler"}


def markdown(text):
    return Page(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(text))


# Their names hold nothing that anyone typed.
OWN_FILES = ("campaign.db", ".edition.json")


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.upkeep
def test_a_name_is_harmless_in_every_format(shell, name):
    for line in [
        ["init", name, "--date", "1940-07-10", "--seed", "1"],
        ["pilot", "add", name, "--side", name, "--rank", name, "--squadron", name],
        ["pilot", "add", "Keller", "--side", "Red"],
        ["aircraft", "add", f"{name}1", "--type", "spitfire-1", "--side", name],
        ["aircraft", "add", "W4", "--type", "bf-109e", "--side", "Red"],
    ]:
        shell.run(line)
    pilot = shell.json("pilot list")[0]["id"]
    briefing = [word for key in ("duty", "place", "weather") for word in (f"--{key}", name)]
    briefing += ["--visibility", "0"]
    shell.run(["sortie", "start", name, "--fly", f"{pilot}:{name}1", "--fly=Keller:W4", *briefing])
    shell.script(f"engage {pilot} keller --range 100\nauto --rounds 3\nsortie end")
    shell.run(["sortie", "account", str(pilot), f"{name}\n# {name}\n1. x\n[/quote]\n```"])
    shell.run(["report", "sortie", "--side", name])
    shell.script("report campaign\nexport pilots\nexport rolls\nexport sorties\nexport aircraft")
    shown = name.replace("\u202e", "")

    written = [path for path in Path().rglob("*.*") if path.name not in OWN_FILES]
    backups = [path for path in written if path.parts[0] != "exports"]
    assert all(re.fullmatch(r"[A-Za-z0-9./-]+", str(path)) for path in backups)
    written = [path for path in written if path not in backups]
    assert all(re.fullmatch(r"exports/(campaign/)?[a-z0-9-]+\.\w+", str(path)) for path in written)
    book = {path.name: path.read_text("utf-8") for path in Path("exports/campaign").iterdir()}
    assert broken_links(book) == []
    written.remove(checker := Path("exports/campaign/checker.html"))
    assert checker.read_text("utf-8") == checker_page()
    for page in (Page(path.read_text("utf-8")) for path in written if path.suffix == ".html"):
        assert "script" not in page.tags and "onload" not in page.attributes
        assert shown in page.text and "\u202e" not in page.text

    for command in "sortie", "round":
        page = markdown(shell.run(f"report {command} --format md -o -"))
        assert shown in page.text
        assert not {"script", "svg", "a", "img", "ol"} & set(page.tags)
        assert page.tags.count("h1") == page.tags.count("pre") == 1
        post = shell.run(f"report {command} --format bbcode -o -")
        tags = Counter(re.findall(r"\[([^]]*)\]", post.replace("[*]", "")))
        assert {tag.lstrip("/") for tag in tags} <= BB_TAGS and "<" not in post
        assert all(tags[tag] == tags[f"/{tag}"] for tag in BB_TAGS)

    for path in Path("exports").glob("*.csv"):
        cells = [cell for row in rows_of(path.read_text("utf-8")) for cell in row.values()]
        assert not [cell for cell in cells if re.match(r"[=+@]|-(?!\d+$)", cell)]
        assert {shown, f"'{shown}"} & set(cells)


@pytest.mark.parametrize(
    "text",
    ["- a", "+ a", "1. a", "2) a", "# a", "> a", "---", "===", "&amp;", "a_b_", "\\", "~~a~~"],
)
def test_markdown_shows_a_line_as_it_was_typed(text):
    page = markdown(as_post([Paragraph(text)], DIALECTS["md"]))
    assert (page.tags, page.text) == (["p"], text)
