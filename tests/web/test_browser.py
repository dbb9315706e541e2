"""The pages in a real Chromium, under the real server."""

import re

import pytest
from playwright.sync_api import expect

from tests.store.campaigns import sql, unguard
from tests.web.browser import PHONE, enter, fits_the_phone, scanned, served
from tracker.web import links


def test_a_sortie_from_an_empty_campaign_to_its_report_with_a_player_following(chromium, shell):
    shell.run('init "Summer 1940" --seed browser')
    with shell.campaign() as campaign, served(chromium, campaign) as browse:
        gm = browse("gm")
        gm.get_by_role("link", name="Add a pilot…").click()
        gm.get_by_label("Name", exact=True).fill("Ann Bell")
        gm.get_by_label("Side", exact=True).fill("RAF")
        gm.get_by_label("Player", exact=True).fill("Alice")
        gm.get_by_label("Rolls real dice").check()
        enter(gm)
        gm.keyboard.press("Enter")
        gm.get_by_label("Name, or several").fill("K9942")
        enter(gm)

        gm.get_by_role("link", name="Make links").click()
        gm.get_by_role("button", name="Make a link for Alice").click()
        alice = browse(gm.get_by_label("Link of Alice").input_value(), **PHONE)
        expect(alice.get_by_text("No sortie is under way")).to_be_visible()
        assert links.issue(campaign, "Alice").token not in alice.url

        gm.get_by_role("link", name="Board").click()
        gm.get_by_role("link", name="Launch a sortie").click()
        gm.get_by_label("Name", exact=True).fill("Convoy patrol")
        gm.get_by_label("Number in enemy flight 1").fill("1")
        enter(gm)
        expect(alice.get_by_role("article", name="Anton Adler")).to_contain_text("unknown")
        expect(gm.get_by_role("article", name="Anton Adler")).to_contain_text("65/65")
        enter(gm)
        enter(gm)

        expect(alice.get_by_label("Bell Spot")).to_be_focused()
        assert fits_the_phone(alice)
        alice.keyboard.type("123")
        enter(alice)
        expect(gm.locator("#feed")).to_contain_text("Bell spot 6")
        assert shell.json("log --kind DiceGiven")[0]["data"]["numbers"] == [1, 2, 3]
        assert "Alice orders: answer" in shell.run("log")

        before = campaign.checkpoint()
        offer = gm.locator("#first button").get_attribute("value")
        alice.locator("#press").evaluate(
            """(form, value) => {
                form.append(Object.assign(document.createElement("input"), {name: "offer", value}));
                form.requestSubmit();
            }""",
            offer,
        )
        expect(alice.get_by_role("alert")).to_contain_text("That is not on offer now")
        assert campaign.checkpoint() == before

        gm.reload()
        while not gm.get_by_role("heading", name="On the ground").count():
            for die in gm.locator(".die input").all():
                die.fill("4")
            enter(gm)
        expect(alice.get_by_role("heading", name="On the ground")).to_be_visible()
        assert shell.json("pilot show bell")["victories"] == 1
        for page in gm, alice:
            page.get_by_role("link", name="Report", exact=True).click()
            expect(page.locator("body")).to_contain_text(re.compile("Convoy patrol.*Bell", re.S))
    shell.run("verify")


def test_double_clicks_keys_the_slider_and_an_explanation(chromium, fight):
    with served(chromium, fight.campaign) as browse:
        gm, start = browse("gm"), fight.seq
        round_button = gm.get_by_role("button", name="Fly round 1")
        round_button.hover()
        gm.mouse.down(), gm.mouse.up()
        expect(gm.locator(".round")).to_have_text("Round 1")
        # The second click of two lands on the next step, which is by now in the same place.
        gm.get_by_role("button", name="Fly round 2").hover()
        gm.mouse.down(click_count=2), gm.mouse.up(click_count=2)
        gm.keyboard.press("u")
        expect(round_button).to_be_visible()
        assert len(fight.logged("RoundBegan")) == 1
        gm.keyboard.press("n")

        gm.locator("#feed").get_by_role("link", name="piloting").first.click()
        expect(gm.get_by_role("dialog")).to_contain_text("to roll against")
        gm.keyboard.press("Escape")

        gm.get_by_label("Replay").fill(str(start))
        expect(gm.locator("#console")).to_contain_text(f"after event #{start}")
        expect(gm.locator(".range")).to_have_text("300 yards")
        gm.keyboard.press("End")
        expect(gm.get_by_role("button", name="Fly round 2")).to_be_visible()


def test_what_is_being_typed_survives_news_and_a_refusal(chromium, fight):
    fight.shell.script(
        """
        pilot set bell --table-dice
        pilot set keller --table-dice
        round --declare
        """
    )
    with served(chromium, fight.campaign) as browse:
        alice = browse("Alice", **PHONE)
        tactics = alice.get_by_label("Bell Tactics")
        tactics.fill("7 7")
        fight.shell.run("answer --dice keller.tactics=9")
        expect(alice.locator(".awaited")).to_have_text("Keller Piloting")
        expect(tactics).to_be_focused()
        alice.keyboard.press("Enter")
        expect(alice.get_by_role("alert")).to_contain_text("3d6")
        expect(tactics).to_have_value("7 7")
        fight.shell.run("link revoke Alice")
        expect(alice.get_by_role("alert")).to_contain_text("ask the GM")


def test_the_pages_fit_a_phone(chromium, fight):
    with served(chromium, fight.campaign) as browse:
        gm = browse("gm", **PHONE)
        board, bell = gm.url, fight.id("bell")
        for path in "", "roster", f"pilot/{bell}", "hangar", "sortie/1", "log", "table", "launch":
            gm.goto(board + path)
            assert fits_the_phone(gm), path


def test_a_refusal_offers_its_remedy_in_place(chromium, fight):
    with served(chromium, fight.campaign) as browse:
        page = browse("gm")
        page.goto(f"{page.url}order/fire?pilot={fight.id('keller')}&target={fight.id('bell')}")
        page.get_by_role("button", name="Fire").click()
        expect(page.locator("#toast")).to_contain_text("Keller is not attacking Bell")
        page.get_by_role("button", name="Set up the attack first").click()
        expect(page.locator("#toast")).to_have_count(0)
    assert len(fight.givers("engage")) == 2


@pytest.mark.upkeep
def test_a_damaged_campaign_is_salvaged_and_put_back_by_its_buttons(chromium, club):
    unguard("campaign.db")
    sql("campaign.db", "UPDATE events SET body = replace(body, '\"W4\"', '\"W5\"')")
    with served(chromium, club.campaign) as browse:
        page = browse("gm")
        page.goto(f"{page.url}verify")
        page.get_by_role("button", name="Save what it still holds").click()
        page.get_by_role("button", name="Put it in the damaged one's place").click()
        page.get_by_role("button", name="Drop that, and go back").click()
        expect(page.locator("#receipt")).to_contain_text("Restored")


def test_the_code_that_is_open_is_that_of_the_link_just_made(chromium, club):
    for name in "Bob", "Carol":
        club.shell.run(f"pilot add {name}son --side RAF --player {name}")
    with served(chromium, club.campaign) as browse:
        page = browse("gm")
        page.get_by_role("link", name="Table").click()
        for name in "Bob", "Carol":
            page.get_by_role("button", name=f"Make a link for {name}").click()
            expect(page.locator("details.qr[open]")).to_contain_text(f"for {name} alone")
            link = page.get_by_label(f"Link of {name}").input_value()
            assert scanned(page.locator("details.qr[open] img")) == link
