"""Four phones fly a mission under the referee, with no page of the GM's open."""

from playwright.sync_api import expect

from tests.web.browser import PATIENCE_MS, PHONE, fits_the_phone, served
from tracker import api

PLAYERS = ("Alice", "Bob", "Carol", "Dave")
COUNT_BUZZES = "window.buzzes = 0; navigator.vibrate = () => ++window.buzzes; null"
WATCH_THE_TAP = """(patience) => {
    window.taken = new Promise((tell) => {
        addEventListener("submit", () => tell(document.body.ariaBusy === "true"), {once: true});
        setTimeout(() => tell(false), patience);
    });
}"""


def tap_is_taken(phone):
    """The page turns a tap down if another player's news has moved the button just then."""
    phone.evaluate(WATCH_THE_TAP, PATIENCE_MS / 3)
    phone.locator("#first button").tap()
    return phone.evaluate("taken")


def test_four_phones_fly_a_mission_while_one_sleeps_and_wakes(shell, chromium):
    players = " ".join(f"--player {name}" for name in PLAYERS)
    shell.script(f"init Summer --theatre britain-1940 {players} --seed a\nreferee on")
    with shell.campaign() as campaign, served(chromium, campaign) as browse:
        gm, phones = api.Seat(campaign), {name: browse(name, **PHONE) for name in PLAYERS}

        def all_tap(names):
            """Each taps the large button, as soon as her own page says that it is her turn."""
            for name in names:
                expect(phones[name].locator("#lead")).to_contain_text("Your turn")
                expect(phones[name].locator("body")).to_have_attribute("data-seq", str(seq()))
            for name in names:
                with phones[name].expect_response(lambda sent: sent.request.method == "POST"):
                    assert any(tap_is_taken(phones[name]) for _ in range(3))

        def seq():
            return campaign.checkpoint().seq

        shell.script("mission next\nmission fly")
        alice, bob, dave = phones["Alice"], phones["Bob"], phones["Dave"]
        for phone in alice, bob:
            phone.evaluate(COUNT_BUZZES)
        bob.get_by_label("Sound").uncheck()
        all_tap(["Dave", "Alice", "Bob"])
        expect(dave.locator("#lead")).to_have_text("You are ready")
        expect(alice.locator("#lead")).to_have_text("You are ready")
        assert "Your turn" not in dave.title()

        dave.context.set_offline(True)
        all_tap(["Carol"])
        all_tap(["Alice", "Bob", "Carol"])
        expect(alice.locator("#turn")).to_contain_text("Waiting for Dave")
        assert (alice.evaluate("buzzes"), bob.evaluate("buzzes")) == (1, 0)
        expect(dave.locator("#lead")).to_have_text("You are ready")
        dave.context.set_offline(False)
        expect(dave.locator("#lead")).to_contain_text("Your turn")
        assert "Your turn" in dave.title()
        assert fits_the_phone(dave)

        while awaited := gm.turn().waiting_for:
            all_tap(awaited)
        dave.get_by_label("own account").fill("I never saw a thing.")
        dave.get_by_role("button", name="File the account").tap()
        expect(dave.get_by_role("button", name="Save the changes")).to_be_visible()
        given = [each.event for each in campaign.events(types=[api.events.CommandGiven])]
    by_name = {each.name: each.by for each in given}
    assert (by_name["round"], by_name["sortie end"]) == ("referee", "referee")
    assert "I never saw a thing." in shell.run("report sortie --format md -o -")
    assert shell.json("verify")["ok"]


def test_an_account_that_is_half_written_outlasts_the_next_take_off(shell, chromium):
    shell.script("init Summer --theatre britain-1940 --player Alice --seed a\nmission next")
    shell.script("mission fly\nsortie end\nmission next")
    with shell.campaign() as campaign, served(chromium, campaign) as browse:
        alice = browse("Alice", **PHONE)
        alice.get_by_label("own account").fill("We saw nothing")
        shell.run("mission fly")
        expect(alice.locator("#lead")).to_contain_text("Your turn")
        expect(alice.get_by_label("own account")).to_have_value("We saw nothing")
        shell.run("ready Alice")
        expect(alice.locator("#lead")).to_have_text("You are ready")
        alice.get_by_role("button", name="File the account").tap()
        expect(alice.get_by_label("own account")).to_have_count(0)
    assert "We saw nothing" in shell.run("report sortie 1 --format md -o -")
