"""The checker page in Chromium: its time on a long log, and the longest that it holds the page."""

import time

from playwright.sync_api import sync_playwright

from tests.benchmarks.campaigns import length, on
from tests.benchmarks.timing import Figure
from tests.web.browser import launch_chromium
from tracker.reports.checker import checker_page

SECONDS = 15
# A page that answers within this long does not feel frozen.
LONGEST_PAUSE_MS = 200
_WATCH_FRAMES = """() => {
  let last = performance.now();
  window.longestPause = 0;
  (function frame() {
    window.longestPause = Math.max(window.longestPause, performance.now() - last);
    last = performance.now();
    requestAnimationFrame(frame);
  })();
}"""


def figures(folder, paths):
    *_, middle, _ = sorted(paths)
    log, page = folder / "checked.jsonl", folder / "checker.html"
    on(paths[middle], f"export log '{log}' --force")
    page.write_text(checker_page(), encoding="utf-8")
    try:
        seconds, busy, pause = checked_in_chromium(page, log)
        title = f"The checker page, {length(paths[middle]):,} events"
        size = f"{log.stat().st_size / 1e6:.0f} MB, {busy:.1f} s of the page's processor time"
        yield Figure(title, f"{seconds:.1f} s", size, seconds, SECONDS, unit=" s")
        yield Figure(title, "longest wait for a frame", "", pause, LONGEST_PAUSE_MS, unit=" ms")
    finally:
        log.unlink()
        page.unlink()


def checked_in_chromium(checker, log):
    with sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page()
        page.goto(checker.as_uri())
        page.evaluate(_WATCH_FRAMES)
        metrics = page.context.new_cdp_session(page)
        metrics.send("Performance.enable")
        start = time.perf_counter()
        page.set_input_files("#log", log)
        verdict = page.locator(".verdict h2").text_content(timeout=20 * SECONDS * 1000)
        seconds = time.perf_counter() - start
        assert verdict == "This log is consistent", verdict
        measured = metrics.send("Performance.getMetrics")["metrics"]
        busy = next(each["value"] for each in measured if each["name"] == "ProcessTime")
        return seconds, busy, page.evaluate("window.longestPause")
