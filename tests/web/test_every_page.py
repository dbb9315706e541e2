"""Following every link, in a campaign whose names and notes are all markup."""

import io
import re
import zipfile
from urllib.parse import urljoin

import pytest

MARKUP = '"><script>x</script>'


@pytest.fixture
def lived_in(fight):
    for words in (
        ["pilot", "set", "bell", "--name", f"{MARKUP} Bell", "--rank", MARKUP],
        ["aircraft", "rename", "K9942", MARKUP],
        ["damage", MARKUP, "oil-leak", "--reason", MARKUP],
        ["fire", "bell", "--dice", "bell.attack=4", "--mod", f"bell.attack=1:{MARKUP}"],
        ["sortie", "end"],
        ["note", "add", MARKUP, "--pilot", "bell"],
        ["dispute", "open", "9", "--by", MARKUP, "--reason", MARKUP],
        ["sortie", "start", MARKUP, "--fly", f"bell:{MARKUP}", "--enemy", "1xhe-111h"],
        ["engage", "bell", "adler"],
        ["round"],
    ):
        fight.shell.run(words)
    return fight


def crawl(seat):
    """Two pages of each kind are enough."""
    pages, kinds, queue = {}, [], [seat.address("")]
    while queue:
        address = queue.pop()
        kind = re.sub(r"back=[^&]*|\d+", "", address)
        if address not in pages and kinds.count(kind) < 1 + ("back=" not in address):
            kinds.append(kind)
            page = pages[address] = seat.get(address)
            found = [a["href"].partition("#")[0] for a in page.root.all("a") if "download" not in a]
            queue += [urljoin(address, href) for href in found if href]
    return pages


@pytest.mark.parametrize("who", ["gm", "alice"])
def test_every_link_works_and_text_stays_text(lived_in, who, monkeypatch):
    monkeypatch.setattr("tracker.web.pages.odds._FLIGHTS_PLAYED", 4)
    pages = crawl(getattr(lived_in, who))
    assert len(pages) > 20
    for address, page in pages.items():
        assert page.status == 200, (address, page.text)
        assert "<script>x" not in page.html, address
        for control in page.root.all("input", "select", "textarea"):
            hidden = control.attributes.get("type") == "hidden"
            labelled = control.within("label") or "aria-label" in control or "id" in control
            assert hidden or labelled, (address, control.attributes)


def test_the_downloads_are_files(fight):
    page = fight.gm.get("sorties")
    files = [fight.gm.client.get(a["href"]) for a in page.root.all("a") if "download" in a]
    assert len(files) == 6
    assert all("attachment" in each.headers["Content-Disposition"] for each in files)
    assert "campaign/sortie-1.html" in zipfile.ZipFile(io.BytesIO(files[0].data)).namelist()
    assert "Ann Bell" in files[1].text
