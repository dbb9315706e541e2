"""The board in Debian's Firefox, which Playwright cannot drive."""

import shutil
import socket

import pytest
from marionette_driver import By, Keys, Wait, errors
from marionette_driver.marionette import Marionette

from tests.web.browser import PATIENCE_MS, do_without, served

pytestmark = pytest.mark.slow


@pytest.fixture
def firefox(tmp_path):
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    if path is None:
        do_without("There is no firefox on PATH: install Debian's firefox-esr package.")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    browser = Marionette(
        bin=path, port=port, headless=True, workspace=str(tmp_path), gecko_log=str(tmp_path)
    )
    try:
        browser.start_session()
        yield browser
    finally:
        browser.cleanup()


def test_a_round_a_shot_with_the_tray_replay_and_news(fight, firefox):
    def part(selector):
        return firefox.find_element(By.CSS_SELECTOR, selector)

    def until(selector, words):
        changing = errors.NoSuchElementException, errors.StaleElementException
        wait = Wait(firefox, PATIENCE_MS / 1000, ignored_exceptions=changing)
        wait.until(lambda _: words in part(selector).text, message=f"No {words!r} in {selector}")

    with served(None, fight.campaign) as browse:
        firefox.navigate(browse.server.gm.url(browse.server.address))
        firefox.execute_script("window.wrappedJSObject.neverReloaded = true", sandbox="page")
        part(".steps a").click()
        until("dialog", "Guns, if not all")
        part("dialog .tray summary").click()
        part("dialog [name=tray-who] option:nth-child(2)").click()
        part("dialog [name=tray-purpose] [value=attack]").click()
        part("dialog [name=tray-dice]").send_keys("16" + Keys.ENTER)
        until("#feed", "Bell attack 16")
        part("#first button").send_keys("n")
        until(".round", "Round 1")
        fight.shell.run("round")
        until(".round", "Round 2")
        part("#step-back").click()
        until(".round", "Round 1")
        assert firefox.execute_script("return window.wrappedJSObject.neverReloaded", sandbox="page")
