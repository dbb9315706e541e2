"""Posts to copy, the way back from a report, and the webhook."""

import re
import threading

import pytest
from playwright.sync_api import expect

from tests.reports.stand_in import TOKEN, StandIn
from tracker.api import send_posts, set_webhook
from tracker.importers.catalogue import load_catalogue
from tracker.web.server import Server


@pytest.fixture
def discord():
    stand_in = StandIn()
    yield stand_in
    stand_in.close()


@pytest.fixture
def served(fight):
    server = Server(fight.campaign, load_catalogue, "127.0.0.1", 0)
    thread = threading.Thread(target=server.run)
    thread.start()
    yield server
    server.stop()
    thread.join()


def test_the_short_report_of_a_large_fight_prints_on_one_page(club, chromium):
    flights = []
    for n in range(8):
        club.shell.run(f"pilot add Featherstonehaugh{n} --side RAF --gunner 15 --rank Sergeant")
        club.shell.run(f"aircraft add R{n} --type spitfire-1 --side RAF")
        flights.append(f"--fly Featherstonehaugh{n}:R{n}")
    club.shell.run(f"sortie start Raid {' '.join(flights)} --enemy 5xbf-109e --enemy 3xhe-111h")
    club.shell.script("auto --rounds 12\nsortie end")
    with chromium.new_context() as browser:
        page = browser.new_page()
        page.set_content(club.shell.run("report sortie --short -o -"))
        expect(page.get_by_text("General report")).to_be_visible()
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="Letter"))) == 1


def test_a_report_and_the_book_link_back(fight):
    report = fight.alice.get("sortie/1/report")
    assert "Who flew" in report.follow("← The debrief").text
    assert "Downloads" in fight.gm.get("book/index.html").follow("← The sorties").text


def test_a_players_post_is_for_the_players_side(fight):
    assert "For RAF eyes" in fight.alice.get("sortie/1/post?format=bbcode&short=on").text
    assert fight.alice.get("sortie/1/post?round=md").status == 403
    assert fight.alice.get("discord").status == 403


def test_the_server_posts_by_itself_and_never_shows_the_address(fight, discord, served):
    page = fight.gm.get("discord").press("Post to it", {"address": discord.address})
    assert "for RAF eyes" in page.text
    fight.gm.get().press("Fly round 1")
    discord.wait_for("Convoy patrol, round 1")
    assert TOKEN not in fight.gm.client.get(fight.gm.address("discord")).text
    assert "Stop posting" not in fight.gm.get("discord").press("Stop posting").buttons


def test_every_page_of_the_gms_says_that_posts_have_stopped(fight, discord):
    fight.gm.get("discord").press("Post to it", {"address": discord.address})
    discord.answers.append((404, {"message": "Unknown Webhook"}, {}))
    send_posts(fight.campaign)
    assert "have stopped" not in fight.alice.get("roster").text
    fight.gm.get("roster").follow("See why").press("Try again now")
    assert "have stopped" not in fight.gm.get("roster").text


def test_an_open_board_learns_that_posts_have_stopped(fight, discord, served, chromium):
    with chromium.new_context() as browser:
        page = browser.new_page()
        page.goto(served.gm.url(served.address))
        discord.answers.append((404, {"message": "Unknown Webhook"}, {}))
        set_webhook(fight.campaign, discord.address, None)
        send_posts(fight.campaign, patience=10)
        page.get_by_role("button", name="Fly round 1").click()
        expect(page.get_by_role("alert")).to_contain_text("Posts to Discord have stopped")


def test_an_account_takes_paragraphs_and_a_post_is_copied(fight, served, chromium):
    with chromium.new_context(permissions=["clipboard-read"]) as browser:
        page = browser.new_page()
        page.goto(served.gm.url(served.address) + "sortie/1")
        page.get_by_role("link", name="Add a pilot's account").click()
        page.locator("dialog select[name=pilot]").select_option(str(fight.id("bell")))
        page.locator("dialog textarea").press_sequentially("Tally-ho.\nSo I did.")
        page.keyboard.press("Control+Enter")
        expect(page.locator("#receipt")).to_contain_text("So I did.")
        assert [each["text"] for each in fight.logged("AccountGiven")] == ["Tally-ho.\nSo I did."]

        page.get_by_role("button", name="Discord", exact=True).click()
        page.get_by_role("button", name="Copy").first.click()
        expect(page.get_by_role("button", name="Copied")).to_be_visible()
        copied = page.evaluate("navigator.clipboard.readText()")
        assert copied == fight.shell.json("report sortie --for discord")["parts"][0]
        assert "> Tally-ho.\n> So I did." in copied


def test_a_player_gives_her_own_discord_id_and_nobody_elses(fight, discord):
    fight.shell.run("pilot set keller --player Bob")
    fight.gm.get("discord").press("Post to it", {"address": discord.address, "side": "RAF"})
    before, id = fight.seq, "123456789012345678"
    fight.alice.get().follow("Be called on Discord").press("Save", {"id": id})
    assert fight.alice.post("discord/mention", {"player": "Bob", "id": id}).status == 403
    assert (fight.gm.get("discord").html.count(id), fight.seq) == (1, before)
