"""Taking off, in a real browser."""

from playwright.sync_api import expect

from tests.web.browser import PHONE, enter, fits_the_phone, served
from tracker.core.names import name_of
from tracker.service.launching import candidates_by_side
from tracker.squadron.game import default_game
from tracker.squadron.model.sortie import sortie_under_way

SURNAMES = ("Bell", "Carey", "Deere", "Frame", "Gray", "Hart")


def raise_squadron(shell, size):
    shell.run('init "Summer 1940" --seed launching')
    for number, surname in enumerate(SURNAMES[:size]):
        shell.run(f'pilot add "Pat {surname}" --side RAF')
        shell.run(f"aircraft add K{number} --type spitfire-1 --side RAF")


def launch_page(browse, **options):
    gm = browse("gm", **options)
    gm.get_by_role("link", name="Launch a sortie").click()
    return gm


def take_off(gm):
    gm.get_by_role("button", name="Take off").click()
    expect(gm.get_by_role("link", name="Board")).to_have_attribute("aria-current", "page")


def camps(campaign):
    return [(each.side, each.camp) for each in sortie_under_way(campaign.state()).flights]


def test_the_campaigns_side_is_at_home_though_an_enemy_is_older_than_all_its_pilots(chromium, club):
    club.shell.script(
        """
        pilot status bell killed --reason "Lost over Dover"
        pilot add "Tom Reed" --side RAF
        """
    )
    with served(chromium, club.campaign) as browse:
        take_off(launch_page(browse))
    assert camps(club.campaign) == [("RAF", "home"), ("Luftwaffe", "enemy")]


def test_six_pilots_meet_an_enemy_in_the_first_sortie_and_the_same_type_in_the_next(
    chromium, shell
):
    raise_squadron(shell, 6)
    with shell.campaign() as campaign, served(chromium, campaign) as browse:
        gm = launch_page(browse, **PHONE)
        expect(gm.get_by_label("Type of enemy flight 1")).to_have_value("bf-109e")
        assert fits_the_phone(gm)
        gm.get_by_label("Type of enemy flight 1").select_option("bf-110c")
        take_off(gm)
        assert camps(campaign) == 6 * [("RAF", "home")] + 6 * [("Luftwaffe", "enemy")]
        shell.run("sortie end")
        gm.get_by_role("link", name="Launch a sortie").click()
        expect(gm.get_by_label("Type of enemy flight 1")).to_have_value("bf-110c")
        take_off(gm)
        assert camps(campaign) == 6 * [("RAF", "home")] + 6 * [("Luftwaffe", "enemy")]


def test_one_side_takes_off_alone_only_when_the_gm_means_it(chromium, club):
    with served(chromium, club.campaign) as browse:
        gm = launch_page(browse)
        gm.get_by_role("checkbox", name="Ann Bell").uncheck()
        gm.get_by_role("button", name="Take off").click()
        expect(gm.get_by_role("alert")).to_contain_text("Nobody flies for RAF")
        gm.get_by_role("checkbox", name="Ann Bell").check()
        gm.get_by_role("checkbox", name="Max Keller").uncheck()
        gm.get_by_role("button", name="Take off").click()
        expect(gm.get_by_role("alert")).to_contain_text("RAF would fly alone")
        gm.get_by_label("No enemy in the air yet").check()
        take_off(gm)
    assert camps(club.campaign) == [("RAF", "home")]


def test_on_a_slow_network_a_refusal_leaves_the_form_in_place(chromium, club):
    with served(chromium, club.campaign) as browse:
        gm = browse("gm")
        network = gm.context.new_cdp_session(gm)
        network.send("Network.enable")
        network.send("Network.setCacheDisabled", {"cacheDisabled": True})
        slow = {"offline": False, "latency": 500, "downloadThroughput": -1, "uploadThroughput": -1}
        network.send("Network.emulateNetworkConditions", slow)
        gm.get_by_role("link", name="Launch a sortie").click()
        gm.get_by_role("checkbox", name="Ann Bell").uncheck()
        gm.get_by_role("button", name="Take off").click()
        expect(gm.get_by_role("alert")).to_contain_text("Nobody flies for RAF")
        expect(gm.get_by_role("checkbox", name="Max Keller")).to_be_checked()


def test_an_aircraft_shows_its_hp_defects_and_counters_before_take_off(chromium, club):
    club.shell.script(
        """
        damage K9942 oil-leak --reason Flak
        correct K9942.hp=41 K9942.oil-rounds=3 --reason "From the paper sheet" --yes
        """
    )
    with served(chromium, club.campaign) as browse:
        gm = launch_page(browse)
        expect(gm.get_by_label("Aircraft of Ann Bell")).to_contain_text("41/66 HP · oil leak")
        condition = gm.get_by_role("article", name="Condition of K9942")
        expect(condition).to_contain_text("41/66")
        expect(condition).to_contain_text("counter 3")
        expect(gm.get_by_role("article", name="Condition of W4")).to_have_count(0)


def test_one_undo_takes_back_a_take_off_with_its_stock_enemy_and_one_an_auto_round(chromium, shell):
    raise_squadron(shell, 1)
    with shell.campaign() as campaign, served(chromium, campaign) as browse:
        gm = launch_page(browse)
        take_off(gm)
        before = shell.json("status")
        gm.get_by_role("button", name="Auto round").click()
        expect(gm.locator(".round")).to_have_text("Round 1")
        gm.get_by_role("button", name="Undo").first.click()
        expect(gm.locator(".round")).not_to_have_text("Round 1")
        assert shell.json("status")["next"] == before["next"]
        gm.get_by_role("button", name="Undo").first.click()
        expect(gm.get_by_role("heading", name="On the ground")).to_be_visible()
    assert [each["name"] for each in shell.json("pilot list")] == ["Pat Bell"]
    assert [each["name"] for each in shell.json("aircraft list")] == ["K0"]
    shell.run("verify")


def test_a_side_typed_another_way_is_the_same_side_and_an_aircraft_can_change_sides(chromium, club):
    with served(chromium, club.campaign) as browse:
        gm = browse("gm")
        board = gm.url
        gm.get_by_role("link", name="Add a pilot…").click()
        gm.get_by_label("Name", exact=True).fill("Tom Reed")
        gm.get_by_label("Side", exact=True).fill("R.A.F.")
        enter(gm)
        expect(gm.locator("#receipt")).to_contain_text("R.A.F. is taken to be RAF")
        gm.goto(f"{board}aircraft/{club.shell.json('aircraft show W4')['id']}")
        gm.get_by_role("link", name="Correct").click()
        gm.get_by_label("Side").fill("Raf")
        gm.get_by_label("Reason").fill("Captured")
        gm.get_by_role("button", name="Preview").click()
        gm.get_by_role("button", name="Correct").click()
        expect(gm.locator("#receipt")).to_contain_text("from Luftwaffe to RAF")
    assert club.shell.json("pilot show reed")["side"] == "RAF"


def test_saving_an_open_sheet_keeps_a_promotion_made_meanwhile(chromium, club):
    with served(chromium, club.campaign) as browse:
        gm = browse("gm")
        gm.goto(f"{gm.url}pilot/{club.id('bell')}")
        gm.get_by_role("link", name="Change the sheet").click()
        gm.get_by_label("Gunner", exact=True).fill("15")
        club.shell.run('pilot set bell --rank "Flight Lieutenant" --table-dice')
        expect(gm.locator("body")).to_have_attribute("data-seq", str(club.seq))
        enter(gm)
    sheet = club.shell.json("pilot show bell")
    assert (sheet["rank"], sheet["table_dice"], sheet["gunner"]) == ("Flight Lieutenant", True, 15)


def test_a_flight_that_left_is_offered_only_as_it_was(fight):
    fight.shell.script(
        """
        pilot add "Tom Reed" --side RAF
        leave bell --reason "Called away"
        """
    )
    form = fight.gm.get("launch")
    reed, bell = (form.part(f"seat-{fight.id(name)}") for name in ("reed", "bell"))
    assert "K9942" not in reed.text
    assert "disabled" in next(reed.all("input"))
    assert [option.text.split()[0] for option in bell.all("option")] == ["K9942"]
    assert "comes back into the fight" in form.press("Join", {"flies": fight.id("bell")}).text


def test_a_stock_enemy_who_has_not_been_met_lately_is_nowhere_on_the_page(club):
    for _ in range(6):
        club.shell.script("sortie start Patrol --fly bell:K9942 --enemy 1xbf-109e\nsortie end")
    first, last = (club.shell.json(f"sortie show {n}")["flights"][1]["crew"][0] for n in (1, 6))
    page = club.gm.get("launch").text
    assert last in page
    assert first not in page


def test_a_wounded_player_is_not_offered_a_fit_pilots_own_aircraft(shell):
    shell.script(
        """
        init Summer
        pilot add Bell --side RAF --player Alice
        pilot add Cole --side RAF
        pilot add Dunn --side RAF
        aircraft add K1 --type spitfire-1 --side RAF
        aircraft add K2 --type spitfire-1 --side RAF
        aircraft add K3 --type spitfire-1 --side RAF
        pilot assign cole --aircraft K2
        pilot assign dunn --aircraft K3
        sortie start First --fly cole:K2
        sortie end
        damage K1 radio --reason flak
        pilot wound bell 7 --reason fell
        """
    )
    with shell.campaign() as campaign:
        state = campaign.state()
        offered = candidates_by_side(state, default_game())["RAF"]
        seats = {each.pilot.name: name_of(state, each.suggested) for each in offered}
    assert seats == {"Bell": "K1", "Cole": "K2", "Dunn": "K3"}
