"""Every page under axe-core, in light and dark, and the size of its targets on a phone.

`python -m tests.web.accessibility` runs it. The suite has a short version.
"""

import re
import tempfile
from contextlib import chdir
from functools import cache
from pathlib import Path
from urllib.parse import urldefrag

import click
from playwright.sync_api import sync_playwright

from tests.shell import Shell
from tests.web.browser import PHONE, launch_chromium, served

AXE = Path(__file__).parent / "node_modules/axe-core/axe.min.js"
NO_AXE = "There is no axe-core: run `npm install --prefix tests/web --no-package-lock`."
TOUCH = PHONE | {"is_mobile": True}
DESK = {"width": 1280, "height": 800}

_SERIOUS = """async (options) => {
    const { violations } = await axe.run({ resultTypes: ["violations"], ...options });
    return violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .flatMap(({ id, nodes }) => nodes.slice(0, 3).map(({ html }) => `${id}: ${html}`));
}"""
# As WCAG 2.5.8 has it, a link within a sentence may be as small as the line.
_TOO_SMALL = """() => {
    const block = (each) =>
        getComputedStyle(each).display === "inline" ? block(each.parentElement) : each;
    const inASentence = (each) => each.matches("a") && block(each) !== each
        && block(each).textContent.trim() !== each.textContent.trim();
    return [...document.querySelectorAll("a[href], button, input, select, textarea, summary")]
        .filter((each) => each.checkVisibility() && !inASentence(each))
        .filter((each) => {
            const { width, height } = (each.closest("label") ?? each).getBoundingClientRect();
            return Math.min(width, height) < 23.95;
        })
        .slice(0, 5)
        .map((each) => `under 24 px: ${each.outerHTML}`);
}"""
_TARGETS = {"rules": {"target-size": {"enabled": True}}}
_COLOURS = {"runOnly": ["color-contrast", "link-in-text-block"]}


@cache
def _axe():
    return AXE.read_text(encoding="utf-8")


def faults_of(page):
    """What is wrong with the page that a phone has open, with every fold opened."""
    page.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
    page.evaluate(_axe())
    page.emulate_media(color_scheme="light")
    page.set_viewport_size(PHONE["viewport"])
    faults = [*page.evaluate(_SERIOUS, _TARGETS), *page.evaluate(_TOO_SMALL)]
    page.emulate_media(color_scheme="dark")
    faults += (f"in the dark, {each}" for each in page.evaluate(_SERIOUS, _COLOURS))
    return [" ".join(each.split())[:220] for each in faults]


def _faults_at_a_desk(page):
    """A wide screen shows columns that a phone leaves out."""
    page.set_viewport_size(DESK)
    for scheme, options in ("light", {}), ("dark", _COLOURS):
        page.emulate_media(color_scheme=scheme)
        for each in page.evaluate(_SERIOUS, options):
            yield f"at a desk, {scheme}, {' '.join(each.split())[:220]}"


class Sweep:
    """Follows every link, and checks one page of each kind."""

    def __init__(self):
        self.kinds, self.pages, self.faults = set(), 0, 0

    def check(self, page, name):
        faults = [*faults_of(page), *_faults_at_a_desk(page)]
        self.pages, self.faults = self.pages + 1, self.faults + len(faults)
        click.echo("\n  ".join([name, *faults]))

    def follow(self, page, who, *also, within=".*"):
        """Only the board, and the pages whose path fits `within`, are checked."""
        home = page.url
        self.check(page, f"{who}: the board")
        queue = [*(home + path for path in also), *_links(page)]
        while queue:
            address = urldefrag(queue.pop(0)).url
            path = address.removeprefix(home)
            kind = re.sub(r"\?.*|(?<=book/pilot|.book/airc).*|\d+", "", path)
            wanted = address.startswith(home) and kind and re.fullmatch(within, path)
            if wanted and (who, kind) not in self.kinds:
                self.kinds.add((who, kind))
                if _is_a_page(page.request.get(address).headers):
                    page.goto(address)
                    self.check(page, f"{who}: {path}")
                    queue += _links(page)


def _is_a_page(headers):
    return "html" in headers["content-type"] and "content-disposition" not in headers


def _links(page):
    return page.evaluate(
        "[...document.querySelectorAll('a[href]:not([download])')].map((a) => String(a.href))"
    )


def _sweep_a_war(chromium, sweep, shell):
    def look(moment, *also):
        with shell.campaign() as campaign, served(chromium, campaign) as browse:
            click.secho(moment, bold=True)
            sweep.follow(browse("gm", **TOUCH), "GM", *also)
            sweep.follow(browse("Alice", **TOUCH), "Player")

    shell.run("init War --theatre britain-1940 --seed sweep")
    pilot = shell.json("pilot list --side RAF")[0]["name"]
    shell.run(["pilot", "set", pilot, "--player", "Alice"])
    shell.script("mission next\nmission fly\nauto\nsortie end\nmission next")
    shell.run('dispute open 9 --by Alice --reason "That cannot be"')
    posts = "sortie/1/post?format=discord", "post?format=discord"
    look("On the ground", "discord", "no-such-page", *posts)
    shell.script("mission fly\nauto --rounds 2")
    look("In the air")
    shell.run("auto --rounds 1 --await-phrase")
    look("Waiting")
    shell.script("dice mix tally-ho\nauto")
    look("Home")


def _sweep_the_miniatures(chromium, sweep, shell):
    def look(moment):
        with shell.campaign() as campaign, served(chromium, campaign) as browse:
            click.secho(moment, bold=True)
            for who, seat in ("GM", "gm"), ("Player", "Alice"):
                sweep.follow(browse(seat, **TOUCH), who, within=r"order/.*")

    shell.script(
        """
        init Miniatures --seed sweep
        pilot add "Ana Vega" --side Blue --player Alice
        pilot add "Ivan Orlov" --side Red
        aircraft add Hawk --system dirtside --side Blue --set ecm=superior
        aircraft add Kite --system dirtside --side Red
        sortie start Sweep --system dirtside --fly vega:Hawk --fly orlov:Kite
        dirtside troops Paras --side Red
        dirtside battery Guns --side Red
        dirtside fire guns
        """
    )
    look("Dirtside")
    won = "vega.ecm=9", "vega.quality=1", "orlov.ecm=2", "orlov.quality=2"
    shell.run(f"dirtside dogfight vega orlov --dice {' --dice '.join(won)}")
    look("A Dirtside shot")
    shell.script(
        """
        dirtside shot vega --result damaged
        sortie end
        aircraft add F1 --system fire-and-dice --side Blue --type bf-109f
        aircraft add B1 --system fire-and-dice --side Red --type wellington-1a
        sortie start Raid --system fire-and-dice --fly vega:F1 --fly orlov:B1 --target Bunker
        fire-and-dice unit Bunker --side Blue --duck d8
        fire-and-dice unit Flak --side Blue --weapons 2d8
        """
    )
    look("Fire and Dice")
    shell.script("fire-and-dice patrol vega\nfire-and-dice pass orlov --target bunker")
    look("A Fire and Dice pass")


def _sweep_the_checker(chromium, sweep, shell):
    shell.script("report checker -o checker.html\nexport log log.jsonl")
    page = chromium.new_page(**TOUCH)
    page.goto(Path("checker.html").absolute().as_uri())
    sweep.check(page, "The checker")
    page.locator("input[type=file]").first.set_input_files("log.jsonl")
    page.get_by_text("This log is consistent").wait_for()
    sweep.check(page, "The checker's verdict")


@click.command(help=__doc__)
def main():
    if not AXE.exists():
        raise click.ClickException(NO_AXE)
    sweep = Sweep()
    with tempfile.TemporaryDirectory() as folder, chdir(folder), sync_playwright() as playwright:
        chromium = launch_chromium(playwright)
        with served(chromium, Path("campaign.db").absolute()) as browse:
            sweep.check(browse("gm", **TOUCH), "The start page")
        _sweep_a_war(chromium, sweep, Shell())
        _sweep_the_checker(chromium, sweep, Shell())
        Path("miniatures").mkdir()
        with chdir("miniatures"):
            _sweep_the_miniatures(chromium, sweep, Shell())
    click.echo(f"{sweep.pages} pages, {sweep.faults} faults")
    raise SystemExit(bool(sweep.faults))


if __name__ == "__main__":
    main()
