"""The docs' examples run: each page's blocks in order, in one empty folder."""

import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# A TOML or CSV block whose fence names a file, as in ```toml title="catalogue.toml", is that file.
BLOCK = re.compile(r'^```(\w+)(?: title="([^"]+)")?\n(.*?)^```', re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\((?!https?:)([^)]+)\)")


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


def prose(page):
    return BLOCK.sub("", page.read_text(encoding="utf-8"))


def anchors(page):
    """Its headings, spelled as GitHub does in a link."""
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(link, page):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


def test_every_link_leads_to_a_file_and_its_heading():
    pages = [
        *PAGES,
        ROOT / "CHANGELOG.md",
        ROOT / "CONTRIBUTING.md",
        ROOT / "exports" / "README.md",
    ]
    links = [(link, page) for page in pages for link in LINK.findall(prose(page))]
    assert [each for each in links if not leads_somewhere(*each)] == []


def test_the_readme_leads_to_every_page():
    linked = {ROOT / link for link in LINK.findall(prose(ROOT / "README.md"))}
    assert set((ROOT / "docs").glob("*.md")) - linked == set()


def test_the_manual_imports_only_the_public_api():
    code = "".join(text for page in PAGES for _, _, text in blocks(page))
    imports = re.findall(r"^(?:from|import) tracker\b.*", code, re.MULTILINE)
    public = ("from tracker import api", "from tracker.api")
    assert imports
    assert [line for line in imports if not line.startswith(public)] == []
