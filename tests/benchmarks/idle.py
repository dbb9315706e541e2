"""What twelve open pages cost the server while nobody plays."""

import os
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urljoin

from playwright.sync_api import sync_playwright

from tests.benchmarks.campaigns import on
from tests.benchmarks.timing import Figure
from tests.web.browser import launch_chromium
from tracker.campaign import Campaign
from tracker.web import links

PLAYERS = [f"Player{letter}" for letter in "ABCDEFGHIJK"]
SETTLING_SECONDS, WATCHED_SECONDS = 12, 30
# Of one core, in percent.
TARGETS = {"off": 2, "on": 5}


def figures(folder, paths):
    path = folder / "idle.db"
    path.unlink(missing_ok=True)
    on(path, f"init Idle --theatre britain-1940 --player {' --player '.join(PLAYERS[:4])}")
    for name in PLAYERS[4:]:
        on(path, f"pilot add {name} --side RAF --player {name}")
    on(path, "mission next")
    on(path, "mission fly")
    for witnessing, target in TARGETS.items():
        if witnessing == "on":
            on(path, "dice witness on")
        share = _share_of_a_core(path)
        what = f"Twelve idle pages, with witnessing {witnessing}"
        yield Figure(
            what, f"{share * 1000:.1f} ms a second", "One core", share * 100, target, unit="%"
        )


def _share_of_a_core(path):
    """The GM and eleven players, each in a browser context of their own."""
    tracker = [sys.executable, "-m", "tracker", "--campaign", path]
    with (
        subprocess.Popen([*tracker, "serve", "--port", "0"], stdout=subprocess.PIPE) as server,
        sync_playwright() as playwright,
    ):
        try:
            gm = server.stdout.readline().split()[-1].decode()
            with Campaign.open(path) as campaign:
                others = [links.issue(campaign, name).url("") for name in PLAYERS]
            browser = launch_chromium(playwright)
            for link in gm, *others:
                browser.new_page().goto(urljoin(gm, link))
            time.sleep(SETTLING_SECONDS)
            before = _processor_seconds(server.pid)
            time.sleep(WATCHED_SECONDS)
            return (_processor_seconds(server.pid) - before) / WATCHED_SECONDS
        finally:
            server.terminate()


def _processor_seconds(pid):
    """User and system time, as Linux counts them."""
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")
