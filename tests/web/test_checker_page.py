"""The checker as the one file that it is shipped as."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.audit.forgery import judged
from tests.checker.bridge import ScriptError, as_bytes, checked
from tests.trust.table import SETTING, Table
from tests.web.browser import PHONE, fits_the_phone
from tracker.core import limits
from tracker.reports.checker import checker_page

ROOT = Path(__file__).parents[2]
RELEASED = sorted((ROOT / "tests/frozen/campaigns").glob("*/log.jsonl"))
LINES = RELEASED[0].read_text("utf-8").removesuffix("\n").split("\n")


def test_the_repository_holds_todays_page():
    shipped = (ROOT / "docs/checker.html").read_text("utf-8")
    assert shipped == checker_page(), "Run: tracker report checker -o docs/checker.html"


@pytest.mark.parametrize("path", RELEASED, ids=lambda path: path.parent.name)
def test_it_agrees_with_verify_on_each_frozen_log(path):
    assert judged(path.read_text("utf-8").removesuffix("\n").split("\n")).ok


def test_a_log_that_has_been_through_an_editor():
    edited = b"\xef\xbb\xbf" + as_bytes(LINES).replace(b"\n", b"\r\n \r\n").rstrip()
    assert checked(edited)["head"] == checked(LINES)["head"]


@pytest.mark.parametrize(
    ("line", "word"),
    [
        ('{"a":1,"\\u0061":2}', "same key twice"),
        ('{"a":1.0}', "float"),
        ('{"a":"' + "x" * limits.LINE_BYTES + '"}', "longer than"),
    ],
    ids=range(3),
)
def test_a_line_past_the_formats_limits(line, word):
    fault = checked([*LINES[:3], line])["fault"]
    assert (fault["seq"], word in fault["problem"]) == (4, True)


@pytest.mark.parametrize(
    ("start", "word"), [(b"SQLite format 3\0", "campaign file"), ("{}".encode("utf-16"), "UTF-16")]
)
def test_a_file_that_is_no_log(start, word):
    with pytest.raises(ScriptError, match=word):
        checked(start)


def test_on_a_phone_with_no_network(shell, chromium):
    shell.run("report checker")
    table = Table()
    table.script(SETTING.replace("Summer 1940", "<img src=x>"))
    receipt = table.protected("roll", "tally ho")
    table.script("sortie end\nexport log log.jsonl")
    Path("receipts.txt").write_text(f"// Alice\n{receipt}\n")
    page, requests, errors = chromium.new_page(offline=True, **PHONE), [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(address := Path("exports/checker.html").absolute().as_uri())
    verdict = page.locator(".verdict")

    page.set_input_files("#log", "log.jsonl")
    expect(verdict).to_contain_text("This log is consistent<img src=x>")
    page.set_input_files("#receipts", "receipts.txt")
    expect(verdict).to_contain_text("This log passes")
    expect(page.locator("#result")).to_contain_text("1 unforeseeable")
    expect(page.locator("#result")).to_contain_text("This page does not know them")
    assert fits_the_phone(page)
    page.fill("#typed", f"{receipt.checkpoint} other words")
    expect(verdict).to_contain_text("fails 1 of your 2 receipts")
    page.fill("#typed", "nonsense")
    expect(verdict).to_contain_text("Line 1 is not a receipt")
    page.fill("#typed", "")
    for junk, words in (b"Dear GM", "Line 1 is not a receipt"), (b"1:\xff", "not UTF-8"):
        page.set_input_files("#receipts", {"name": "x", "mimeType": "text/plain", "buffer": junk})
        expect(verdict).to_contain_text(words)
    Path("forged.jsonl").write_text(Path("log.jsonl").read_text().replace("Max", "Moritz", 1))
    page.set_input_files("#log", "forged.jsonl")
    expect(verdict).to_contain_text("so it was changed")
    page.close()
    assert (requests, errors) == ([address], [])
