"""A witness in a real Chromium, on a page of the local network: plain HTTP, no `crypto.subtle`."""

import shutil
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.trust.table import SETTING, Table
from tests.web.browser import ON_THE_NETWORK, PATIENCE_MS, PHONE, fits_the_phone
from tracker.core.commands.witnessing import pledge_of
from tracker.core.dice.receipt import parse_receipts
from tracker.importers.catalogue import load_catalogue
from tracker.web import links
from tracker.web.server import Server


@pytest.fixture
def phone(chromium):
    page, errors = chromium.new_page(**PHONE), []
    page.set_default_timeout(PATIENCE_MS)
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    page.context.close()
    assert not errors


@contextmanager
def serving(table, port=0):
    with table.campaign() as campaign:
        server = Server(campaign, load_catalogue, "127.0.0.1", port, [ON_THE_NETWORK])
        thread = threading.Thread(target=server.run, daemon=True)
        thread.start()
        try:
            yield campaign, server.address
        finally:
            server.stop()
            thread.join()


def saved(page, label):
    with page.expect_download() as download:
        page.get_by_text(label, exact=True).click()
    download.value.save_as(name := download.value.suggested_filename)
    return name


def test_a_witness_answers_and_raises_its_alarm_when_the_gm_rolls_again(shell, phone):
    table, feed, alarm = Table(), phone.locator("#feed"), phone.locator("#alarm")
    table.script(f"{SETTING}dice witness on\nlink share-log on")
    with serving(table) as (campaign, address):
        phone.goto(links.issue(campaign, "Alice").url(address))
        assert phone.evaluate("[isSecureContext, typeof crypto.subtle]") == [False, "undefined"]
        table.script("backup safe.db\nround")
        expect(feed).to_contain_text("Round 1")
        assert table.verdict().rolls.unforeseeable >= 4
        expect(alarm).to_be_hidden()

    shutil.copy("safe.db", "campaign.db")
    with serving(table, int(address.rpartition(":")[2])):
        table.run("round")
        expect(alarm).to_contain_text("The campaign was put back or rewritten")
        expect(feed).to_contain_text("Round 1")
        phone.reload()
        expect(alarm).to_be_visible()

        table.run("sortie end")
        alarm.get_by_role("link").click()
        expect(phone.locator("#own-receipts")).to_have_text(
            "The campaign fails 1 of your 2 receipts."
        )
        expect(phone.locator("#own-rolls")).to_contain_text("came out the same")
        assert fits_the_phone(phone)
        log, receipts = saved(phone, "The log"), saved(phone, "My receipts for it")
        assert table.json(f"verify {log}")["ok"]
        assert "rewritten" in table.refused(f"verify {log} --receipts {receipts}")

        phone.on("dialog", lambda dialog: dialog.accept())
        phone.get_by_text("We agreed to this").click()
        expect(alarm).to_be_hidden()
        kept = parse_receipts(Path(saved(phone, "Save my receipts")).read_text("utf-8"))
        assert len(kept) == 1 and table.verdict(*kept).ok


def test_a_typed_phrase_leaves_a_receipt_which_an_undo_breaks(shell, phone):
    table = Table()
    table.script(f"{SETTING}round --await-phrase")
    with serving(table) as (campaign, address):
        phone.goto(links.issue(campaign, "Alice").url(address))
        phone.get_by_role("link", name="Mix in a phrase").click()
        phone.locator("[name=phrase]").fill("Tally  HO")
        phone.get_by_role("button", name="Mix", exact=True).click()
        expect(phone.locator("#feed")).to_contain_text("“tally ho”")
        table.run("undo")
        expect(phone.locator("#alarm")).to_contain_text("were undone")

        table.run("roll --await-phrase")
        table.script(f"dice call Alice={pledge_of('0' * 32)}\ndice attest Alice {'0' * 32}")
        phone.get_by_role("link", name="Check the campaign").click()
        expect(phone.locator("#strangers")).to_contain_text("no receipt for 1 answer")


@pytest.mark.upkeep
def test_her_receipts_for_a_log_that_was_cut_back_hold_the_one_that_fails(shell, phone):
    table = Table()
    table.script(f"{SETTING}link share-log on\nsortie end\ndice witness on")
    table.run("sortie start Next --fly bell:K9942")
    with serving(table) as (campaign, address):
        phone.goto(links.issue(campaign, "Alice").url(address))
        table.run("roll --for bell --note lost")
        expect(phone.locator("#feed")).to_contain_text("lost")
        table.run("restore --before-sortie 2 --yes")
        phone.locator("#alarm").get_by_role("link").click()
        log, receipts = saved(phone, "The log"), saved(phone, "My receipts for it")
        assert "but a checkpoint is for" in table.refused(f"verify {log} --receipts {receipts}")


def test_she_is_asked_to_save_her_receipts_and_told_when_they_are_gone(shell, phone):
    table, reminder, own = Table(), phone.locator("#reminder"), phone.locator("#own-receipts")
    table.script(f"{SETTING}dice witness on")
    with serving(table) as (campaign, address):
        phone.goto(links.issue(campaign, "Alice").url(address))
        table.run("round")
        expect(phone.locator("#feed")).to_contain_text("Round 1")
        expect(reminder).to_be_hidden()
        table.script("dice witness off\nsortie end")
        expect(reminder).to_contain_text("may clear 1 receipt that you have not saved")
        file = saved(phone, "Save them")
        expect(reminder).to_be_hidden()

        phone.evaluate("localStorage.clear()")
        phone.reload()
        expect(reminder).to_contain_text("no receipt for 1 answer of yours")
        reminder.get_by_role("link").click()
        expect(own).to_contain_text("Some of your receipts are gone")
        assert fits_the_phone(phone)
        phone.locator("#load").set_input_files(file)
        expect(own).to_have_text("The campaign fits your 1 receipt.")
        expect(reminder).to_be_hidden()
