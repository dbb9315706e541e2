"""The board's traps, each as a moment at the table. One served campaign is rewound for them all."""

import re
from contextlib import chdir
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.shell import Shell, transplant
from tests.web.browser import PHONE, enter, fits_the_phone, served
from tests.web.club import Club
from tracker.core.undo import Latest


@pytest.fixture(scope="module")
def evening(chromium, prepared, tmp_path_factory):
    folder, shell = tmp_path_factory.mktemp("evening"), Shell()
    transplant(prepared / "campaign.db", folder)
    with chdir(folder), shell.campaign() as campaign, served(chromium, campaign) as browse:
        gm, alice = browse("gm", **PHONE), browse("Alice", **PHONE)
        yield SimpleNamespace(
            folder=folder, club=Club(campaign, shell), gm=gm, alice=alice, board=gm.url
        )


@pytest.fixture
def table(evening, monkeypatch):
    """Bell is on Keller's tail at 300 yards, and no undone dice are kept."""
    monkeypatch.chdir(evening.folder)
    monkeypatch.delenv("TRACKER_CAMPAIGN", raising=False)
    club = evening.club
    start = club.campaign.state().get(Latest).command

    def after(lines):
        club.shell.script(lines)
        evening.gm.goto(evening.board)
        return evening.gm

    yield SimpleNamespace(**vars(evening), after=after, shell=club.shell)
    evening.gm.goto("about:blank")
    while club.campaign.state().get(Latest).command != start:
        club.shell.run("undo --reroll --reason Rewinding")


def in_the_tray(page, who, roll, field, text):
    page.locator("#press summary").click()
    page.get_by_label("Roller 1").select_option(label=who)
    if roll:
        page.get_by_label("Roll 1", exact=True).select_option(roll)
    page.get_by_label(field, exact=True).fill(text)


def press(page, name):
    seq = page.locator("body").get_attribute("data-seq")
    page.get_by_role("button", name=name).last.click()
    expect(page.locator("body")).not_to_have_attribute("data-seq", seq)


def last_rolls(table, who, purpose):
    rolls = table.club.logged("DiceRolled")
    return [r for r in rolls if (r["who"], r["purpose"]) == (table.club.id(who), purpose)]


def test_an_automatic_round_takes_the_trays_modifier(table):
    gm = table.after("status")
    in_the_tray(gm, "Ann Bell", "tactics", "Modifier 1", "-3")
    press(gm, "Auto round")
    roll = last_rolls(table, "bell", "tactics")[-1]
    assert roll["target"] == roll["base"] - 3
    expect(gm.get_by_label("Modifier 1", exact=True)).to_have_value("")


def test_aiming_takes_the_tray_along_and_lists_the_guns(table):
    gm = table.after("engage keller bell --range 100")
    in_the_tray(gm, "Max Keller", "attack", "Modifier 1", "-9")
    gm.locator(".steps li", has_text="Keller fires").get_by_role("link", name="Aim…").click()
    guns = gm.get_by_label("Guns, if not all")
    expect(guns.locator("option")).to_have_count(3)
    guns.select_option(index=2)
    chosen = guns.input_value()
    press(gm, re.compile("^Fire$"))
    assert table.club.logged("BurstFired")[-1]["weapon"] == chosen
    assert -9 in [each["value"] for each in last_rolls(table, "keller", "attack")[-1]["modifiers"]]


def test_one_of_two_attack_rolls_is_typed_again_after_an_undo(table):
    gm = table.after("engage keller bell --range 100\nfire keller --dice keller.attack=16")
    sealed = last_rolls(table, "keller", "attack")[-1]
    press(gm, "Undo shot")
    # The second gun's roll still cannot be typed over.
    assert "still stands" in table.shell.refused(
        "fire keller --dice keller.attack=15 --dice keller.attack=3"
    )
    in_the_tray(gm, "Max Keller", "attack", "Dice 1", "15")
    press(gm, "Keller fires at Bell")
    first, second = last_rolls(table, "keller", "attack")[-2:]
    assert (first["total"], first["source"]) == (15, "table")
    assert (second["faces"], second["from"]) == (sealed["faces"], sealed["seq"])
    table.shell.run("verify")


def test_enter_in_the_tray_does_not_judge_a_dirtside_shot(table):
    gm = table.after(
        """sortie end
        aircraft add Hawk --system dirtside --side RAF
        aircraft add Kite --system dirtside --side Luftwaffe
        sortie start Raid --system dirtside --fly bell:Hawk --fly keller:Kite
        dirtside dogfight bell keller --dice bell.quality=8 --dice keller.quality=1 """
        "--dice bell.ecm=4 --dice keller.ecm=1"
    )
    before = table.club.seq
    in_the_tray(gm, "Ann Bell", None, "Modifier 1", "1")
    gm.keyboard.press("Enter")
    expect(gm.get_by_role("alert")).to_contain_text("Press the button")
    assert table.club.seq == before
    gm.get_by_label("Modifier 1", exact=True).fill("")
    press(gm, "Destroyed, on the rear armour")
    expect(gm.get_by_role("article", name="Max Keller")).to_contain_text("Down in turn 1")
    gm.goto(f"{table.board}sortie/2")
    expect(gm.locator("main")).to_contain_text("1 turn")
    expect(gm.locator("main")).not_to_contain_text(re.compile(r"\bround"))


def test_replay_leaves_out_an_undone_shot_and_steps_by_touch(table):
    table.shell.run("fire bell --dice bell.attack=3")
    shot = table.club.seq
    gm = table.after("undo --reroll --reason Slip\nround\nround")
    gm.get_by_label("Replay").fill(str(shot))
    expect(gm.locator("#console")).to_contain_text("was undone")
    expect(gm.get_by_role("article", name="Max Keller")).to_contain_text("65/65")
    expect(gm.locator("#feed")).not_to_contain_text("fires")
    for button, shown in ("on", "Round 1"), ("on", "Round 2"), ("back", "Round 1"), ("back", ""):
        gm.get_by_role("button", name=f"A step {button}").tap()
        expect(gm.locator(".round")).to_have_text(shown)
        expect(gm.locator("#feed")).not_to_contain_text("fires")


def test_six_pairings_and_the_next_step_fit_a_phones_first_screen(table):
    others = "Carter", "Dunn", "Evans", "Fairweather", "Grant"
    for name in others:
        table.shell.run(f"pilot add {name} --side RAF")
        table.shell.run(f"aircraft add {name}-1 --type spitfire-1 --side RAF")
    flights = " ".join(f"--fly {name}:{name}-1" for name in others)
    table.shell.run(f"sortie join {flights} --enemy 5xbf-109e")
    for name, foe in zip(others, ("Adler", "Brandt", "Dorn", "Eckert", "Falk"), strict=True):
        table.shell.run(f"engage {foe} {name} --range 250")
    gm = table.after("status")
    for page in gm, table.alice:
        expect(page.locator(".track")).to_have_count(6)
        # A player's page leads with her turn, and has only her own pairing beside it.
        pairings = page.locator(".track" if page is gm else ".predicament")
        for part in *pairings.all(), page.locator("#console button:visible").first:
            expect(part).to_be_in_viewport(ratio=1)
        assert fits_the_phone(page)
        shot = page.get_by_role("button", name="Bell fires at Keller")
        expect(shot).to_contain_text("300 yards")
        card = page.get_by_role("article", name="Dunn")
        expect(card).to_contain_text("Brandt on the tail, 250 yards")


@pytest.mark.parametrize(
    ("manoeuvre", "words", "is_secret"),
    [
        ("wing-over", "Keller tries a Wing Over, and fails", True),
        ("break-off", "Keller tries to break off, and fails", True),
        ("barrel-roll", "Keller tries a Barrel Roll, which does not spoil Bell's aim", False),
    ],
)
def test_the_feed_tells_of_a_failed_manoeuvre_and_whose_dice(table, manoeuvre, words, is_secret):
    dice = "--dice bell.tactics=5 --dice bell.piloting=5 --dice keller.piloting=16"
    gm = table.after(f"round --{manoeuvre} keller {dice}")
    expect(gm.locator("#feed")).to_contain_text(words)
    expect(gm.locator("#feed")).to_contain_text("Keller piloting 16")
    expect(table.alice.locator("body")).to_have_attribute("data-seq", str(table.club.seq))
    assert (words not in table.alice.locator("#feed").inner_text()) == is_secret


def test_a_manoeuvre_that_comes_off_is_not_called_a_failure(table):
    rolls = "keller.tactics=3", "keller.piloting=5", "bell.tactics=3", "bell.piloting=5"
    dice = " ".join(f"--dice {roll}" for roll in rolls)
    feed = table.after(f"round --barrel-roll keller {dice}").locator("#feed")
    expect(feed).to_contain_text("Keller's Barrel Roll gives Bell")
    expect(feed).not_to_contain_text("does not spoil")


def test_a_multiplied_roll_shows_its_arithmetic(table):
    gm = table.after(
        "engage keller bell --range 100\n"
        'fire keller --guns "MG FF" --dice keller.attack=4 --dice keller.damage=16'
    )
    expect(gm.locator("#feed")).to_contain_text("Keller damage 16 × 2 = 32")


def test_orders_are_not_called_by_their_verbs(table):
    gm = table.after("pilot set bell --table-dice")
    expect(gm.get_by_role("button", name="Undo change to the sheet")).to_be_visible()
    table.alice.get_by_role("button", name="Bell fires at Keller").wait_for()
    table.alice.reload()
    press(table.alice, "Bell fires at Keller")
    expect(gm.get_by_role("link", name="Withdraw shot…")).to_be_visible()
    table.shell.run("answer --dice bell.attack=16")
    gm.goto(f"{table.board}log")
    expect(gm.locator("main")).to_contain_text("Alice orders: a move that has to wait")
    expect(gm.locator("main")).not_to_contain_text(re.compile("declare\\b|pilot set"))


def test_an_award_is_taken_back_and_recruits_get_a_rank(table):
    gm = table.after("honours grant bell DFC")
    gm.goto(f"{table.board}pilot/{table.club.id('bell')}")
    gm.get_by_role("link", name="Take it back…").click()
    gm.get_by_label("Reason").fill("The wrong Bell")
    enter(gm)
    expect(gm.locator("#receipt")).to_contain_text("Bell is stripped of DFC")
    gm.goto(f"{table.board}establishment")
    gm.get_by_label("Pilots").fill("2")
    gm.get_by_label("Recruits' rank").fill("Sergeant")
    enter(gm)
    table.shell.script("sortie end\nadvance 30")
    assert "Sergeant" in [each["rank"] for each in table.shell.json("pilot list --side RAF")]


def test_a_page_that_moves_on_keeps_a_tap_and_an_open_form_from_doing_harm(table):
    gm = table.after("round --dice bell.piloting=5 --dice keller.piloting=14")
    undo = gm.get_by_role("button", name="Undo round")
    undo.hover()
    gm.mouse.down()
    table.shell.run("pilot set keller --gunner 9")
    # However long the thumb rests there, it was put down for the round.
    expect(gm.get_by_role("button", name="Undo change to the sheet")).to_be_enabled()
    gm.get_by_role("button", name="Undo change to the sheet").hover()
    gm.mouse.up()
    expect(gm.locator("#toast")).to_contain_text("just moved on")

    gm.goto(f"{table.board}pilot/{table.club.id('keller')}")
    gm.locator("a[href*='order/pilot.set']").click()
    gm.locator("[name='profile.tactics']").fill("15")
    gm.locator("[name='profile.gunner']").fill("9")
    table.shell.run("pilot set keller --gunner 14 --piloting 10 --table-dice")
    expect(gm.locator("[name='profile.piloting']")).to_have_value("10")
    enter(gm)
    sheet = table.shell.json("pilot show keller")
    assert [sheet[key] for key in ("tactics", "gunner", "piloting", "table_dice")] == [
        15,
        14,
        10,
        True,
    ]
