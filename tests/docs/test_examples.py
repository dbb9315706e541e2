"""The docs' examples run: each page's blocks in order, in one empty folder."""

import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# A TOML or CSV block whose fence names a file, as in ```toml title="catalogue.toml", is that file.
BLOCK = re.compile(r'^```(\w+)(?: title="([^"]+)")?\n(.*?)^```', re.MULTILINE | re.DOTALL)


def blocks(page):
    return BLOCK.findall(page.read_text(encoding="utf-8"))


def shown_in(expected, output):
    """An ellipsis stands for anything, and spacing does not matter."""
    parts = (re.escape(" ".join(part.split())) for part in expected.split("…"))
    pattern = re.compile(".*".join(parts))
    return any(pattern.search(" ".join(line.split())) for line in output.splitlines())


def run_console(shell, text):
    output = ""
    for line in text.replace("\\\n", " ").splitlines():
        if line.startswith("$ "):
            program, *words = shlex.split(line[2:], comments=True)
            assert program == "tracker", line
            output = shell.run(words)
        elif line.strip():
            assert shown_in(line, output), f"{line!r} is not in:\n{output}"


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if any(language == "console" for language, *_ in blocks(page))],
    ids=lambda page: page.name,
)
def test_the_commands_of_a_page_print_what_it_shows(shell, page):
    for language, title, text in blocks(page):
        if title:
            Path(title).write_text(text, encoding="utf-8")
        elif language == "console":
            run_console(shell, text)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_of_a_page_lead_somewhere(page):
    prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
    targets = re.findall(r"\]\((?!https?:)([^)#]+)(?:#[^)]*)?\)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
