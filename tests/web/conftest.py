import shutil
from contextlib import chdir

import pytest
from flask import Flask
from playwright.sync_api import expect, sync_playwright

from tests.shell import Shell, transplant
from tests.web.browser import PATIENCE_MS, launch_chromium
from tests.web.club import Club, Compiled


@pytest.fixture(scope="session")
def prepared(tmp_path_factory):
    """Two campaigns to copy: on the ground, and with Bell on Keller's tail at 300 yards."""
    folder, shell = tmp_path_factory.mktemp("prepared"), Shell()
    with chdir(folder), pytest.MonkeyPatch.context() as patch:
        patch.delenv("TRACKER_CAMPAIGN", raising=False)
        shell.script(
            """
            init "Summer 1940" --date 1940-07-10 --seed tests
            pilot add "Ann Bell" --side RAF --piloting 13 --gunner 13 --player Alice
            pilot add "Max Keller" --side Luftwaffe
            aircraft add K9942 --type spitfire-1 --side RAF
            aircraft add W4 --type bf-109e --side Luftwaffe
            """
        )
        shutil.copy("campaign.db", "club.db")
        shell.run('sortie start "Convoy patrol" --fly bell:K9942 --fly keller:W4')
        shell.run("engage bell keller --range 300")
    return folder


@pytest.fixture
def club(shell, prepared):
    """The pages of a campaign in which Alice plays Bell and the GM flies Keller."""
    transplant(prepared / "club.db", "campaign.db")
    with shell.campaign() as campaign:
        yield Club(campaign, shell)


@pytest.fixture
def fight(shell, prepared):
    """The same two in the air."""
    transplant(prepared / "campaign.db", "campaign.db")
    with shell.campaign() as campaign:
        yield Club(campaign, shell)


@pytest.fixture(scope="session")
def chromium():
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        yield browser
        browser.close()


@pytest.fixture(autouse=True)
def templates_compiled_once(monkeypatch):
    monkeypatch.setattr(Flask, "jinja_options", {"bytecode_cache": Compiled()})
