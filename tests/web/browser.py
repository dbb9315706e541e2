"""Driving the pages in a real Chromium, under the real server."""

import io
import os
import shutil
import threading
from contextlib import contextmanager

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tracker.importers.catalogue import load_catalogue
from tracker.web import links
from tracker.web.server import Server

PATIENCE_MS = 30_000
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
# Browsers trust "localhost" as they do HTTPS, so the loopback address has this name as well.
ON_THE_NETWORK = "club.test"
# The first is the same engine without a browser's windows, and takes a quarter of the time.
_CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser")


def do_without(reason):
    """Skip a test whose program is missing, except in CI."""
    (pytest.fail if "CI" in os.environ else pytest.skip)(reason)


def launch_chromium(playwright):
    path = next(filter(None, map(shutil.which, _CHROMIUMS)), None)
    if path is None:
        do_without("There is no chromium on PATH: install Debian's chromium-headless-shell.")
    args = [f"--host-resolver-rules=MAP {ON_THE_NETWORK} 127.0.0.1", "--no-proxy-server"]
    return playwright.chromium.launch(executable_path=path, args=args)


@contextmanager
def served(chromium, campaign, **how):
    """Gives a function that opens a link, or someone's link, in a browser of its own.

    `chromium` is None if another browser is to be used. `campaign` may be the path where one is
    to be. The function's `server` is the server.
    """
    server = Server(campaign, load_catalogue, "127.0.0.1", 0, **how)
    thread = threading.Thread(target=server.run, daemon=True)
    thread.start()
    errors, fetched = [], []

    def browse(who, **options):
        link = who if "://" in who else None
        if link is None:
            link = (server.gm if who == "gm" else links.issue(campaign, who)).url(server.address)
        page = chromium.new_page(**options)
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda request: fetched.append(request.url))
        page.goto(link)
        return page

    browse.server = server
    try:
        yield browse
    finally:
        for context in chromium.contexts if chromium else ():
            context.close()
        server.stop()
        thread.join()
    assert not errors
    assert all(url.startswith((server.address, server.local_address, "data:")) for url in fetched)


def enter(page):
    """Press Enter, and wait for the page that comes of it."""
    seq = page.locator("body").get_attribute("data-seq")
    page.keyboard.press("Enter")
    expect(page.locator("body")).not_to_have_attribute("data-seq", seq)


def scanned(image):
    """What a phone's camera would read in a picture on the page."""
    return zxingcpp.read_barcode(Image.open(io.BytesIO(image.screenshot()))).text


def fits_the_phone(page):
    return page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
