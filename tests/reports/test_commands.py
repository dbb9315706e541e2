from pathlib import Path

import pytest

from tests.reports import scenes
from tests.reports.reading import Page, report_of, rows_of
from tests.reports.scenes import CLOSE_100, HOLD, hit, land
from tracker.reports.files import for_side, write_atomically


def test_a_report_goes_to_exports_beside_the_campaign(airborne):
    Path("game").mkdir()
    Path("campaign.db").rename("game/campaign.db")
    result = airborne.json("--campaign game/campaign.db report sortie 1")
    assert result["path"] == "game/exports/sortie-1-convoy-patrol.html"
    assert result["checkpoint"] in Path(result["path"]).read_text("utf-8")


def test_the_format_follows_the_files_ending_unless_it_is_given(airborne):
    airborne.script("report sortie -o a.md\nreport sortie 1 --format bbcode -o b.md")
    assert Path("a.md").read_text("utf-8").startswith("# Combat report")
    assert Path("b.md").read_text("utf-8").startswith("[u][b]Combat report")


def test_the_command_that_a_report_gives_verifies_the_log(airborne):
    airborne.script(f"{HOLD}\nsortie end")
    command = report_of(airborne).verification
    airborne.run("export log log.jsonl")
    assert airborne.invoke(command.removeprefix("tracker ")).exit_code == 0


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("report sortie 2", "no sortie 2"),
        ("report sortie 0", "no sortie 0"),
        ("report sortie 1 --side Navy", "choose Luftwaffe or RAF"),
        ("report campaign --side Navy", "choose Luftwaffe or RAF"),
        ("export rolls --side Navy", "choose Luftwaffe or RAF"),
        ("report sortie 1 -o campaign.db", "never overwritten"),
        ("export pilots campaign.db", "never overwritten"),
        ("report sortie 1 -o .", "a folder"),
        ("report campaign -o campaign.db", "cannot be written"),
        ("sortie account bell ' '", "must not be blank"),
        ("sortie account bell Hello --sortie 4", "no sortie 4"),
    ],
)
def test_a_bad_request_is_refused_and_leaves_no_file(airborne, line, cause):
    assert cause in airborne.refused(line)
    assert [path.name for path in Path().iterdir()] == ["campaign.db"]


def test_a_campaign_without_sorties_has_a_book_but_no_post(squadron):
    assert "No sortie has been flown" in squadron.refused("report round")
    assert "Ann Bell" in Path(squadron.json("report campaign")["path"]).read_text("utf-8")


def test_a_write_that_fails_halfway_leaves_the_old_file(tmp_path):
    def halfway():
        yield "new"
        raise KeyboardInterrupt

    write_atomically(tmp_path / "a.md", "old")
    with pytest.raises(KeyboardInterrupt):
        write_atomically(tmp_path / "a.md", halfway())
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("a.md", "old")]


def test_no_two_sides_share_a_file_name():
    sides = ["RAF", "R.A.F.", "R A F", "R-A-F", "日本", "中国", None]
    assert len({for_side(side) for side in sides}) == len(sides)


def test_the_book_drops_its_own_stale_pages_and_nothing_else(squadron):
    squadron.script("sortie start Patrol --fly bell:K9942\nreport campaign -o site\nundo")
    Path("site/pilot-999.html").write_text("mine")
    squadron.run("report campaign -o site")
    assert not Path("site/sortie-1.html").exists()
    assert Path("site/pilot-999.html").read_text() == "mine"
    Path("site/index.html").write_text("my own site")
    assert "not a page of a campaign book" in squadron.refused("report campaign -o site")


def test_the_round_post_has_only_the_latest_round_and_who_must_act(airborne):
    airborne.script(f"{CLOSE_100}\n{scenes.MISS}\n{CLOSE_100}")
    post = airborne.run("report round")
    assert "round 2" in post and "400 yards" not in post and "Bell Attack" not in post
    assert "Bell is attacking Keller at 300 yards" in post
    assert "Bell to decide: fires at Keller" in post and "The GM: fly round 3" in post
    assert "% at skill" in airborne.run("report round --gm") and "%" not in post
    assert airborne.run("checkpoint").strip() in post
    assert Path("exports/sortie-1-round-2.md").read_text("utf-8") in post


def test_the_round_post_names_the_dice_that_are_waited_for(squadron):
    squadron.script(
        """
        pilot add Nowak --side RAF --tactics 11 --table-dice
        sortie start Patrol --fly nowak:K9942 --fly keller:W4
        engage nowak keller
        round --declare
        """
    )
    assert "Nowak: roll 3d6 for tactics against 11 (facing " in squadron.run("report round")
    assert "Nowak: roll 3d6 for tactics (facing " in squadron.run("report round --side Luftwaffe")


def test_accounts_are_added_replaced_and_undone(airborne):
    def accounts():
        return [(each.pilot, each.paragraphs) for each in report_of(airborne).accounts]

    Path("mine.txt").write_bytes("\ufeffTally-ho.\r\n\r\nSo I did.\r\n".encode())
    airborne.script("sortie end\nsortie account bell --file mine.txt\nsortie account keller Ach")
    both = [("Ann Bell", ["Tally-ho.", "So I did."]), ("Max Keller", ["Ach"])]
    assert accounts() == both
    assert "So I did. Ann Bell" in Page(airborne.run("report sortie -o -")).text
    airborne.run("sortie account bell 'On second thoughts' --replace")
    assert accounts() == [both[1], ("Ann Bell", ["On second thoughts"])]
    airborne.run("undo")
    assert accounts() == both


def test_only_one_who_flew_can_give_an_account(airborne):
    airborne.run("pilot add Nowak --side RAF")
    assert "did not fly in sortie 1" in airborne.refused("sortie account nowak 'I saw it all'")


def test_an_exported_roster_imports_again_as_it_was_built(airborne):
    land(airborne, hit(component=1))
    airborne.script(
        """
        sortie end
        pilot add "=Mölders" --side Luftwaffe --rank Major --table-dice --hp 12
        pilot add "'=坂井" --side IJN --piloting -1 --quality green
        aircraft add Z1 --type he-111h --side Luftwaffe --set handling=-3 --set seat-armour=none
        aircraft add Hawk --system dirtside --side Blue --set ecm=superior
        aircraft add F1 --system fire-and-dice --side Blue --set weapons=2d6+1d8 --set duck=d12
        export pilots pilots.csv
        export aircraft aircraft.csv
        --campaign new.db init New --date 1940-07-10
        --campaign new.db pilot import pilots.csv
        --campaign new.db aircraft import aircraft.csv
        --campaign new.db export pilots pilots-again.csv
        --campaign new.db export aircraft aircraft-again.csv
        """
    )
    for table, count in ("pilots", 4), ("aircraft", 5):
        first, again = (rows_of(Path(f"{table}{n}.csv").read_text("utf-8")) for n in ("", "-again"))
        columns = list(first[0])
        built = columns[1 : columns.index("status")]
        assert len(first) == count
        assert [[row[key] for key in built] for row in again] == [
            [row[key] for key in built] for row in first
        ]
    assert airborne.json("--campaign new.db aircraft show W4")["handling"] == 2
    assert airborne.json("--campaign new.db aircraft show Hawk")["ecm"] == "superior"


def test_the_sorties_csv_names_who_played_each_flight(squadron):
    squadron.script(
        """
        pilot add "Tom Hale" --side RAF --player Alice
        aircraft add K2 --type spitfire-1 --side RAF
        sortie start Patrol --fly bell:K9942 --fly hale:K2 --fly keller:W4
        export sorties sorties.csv
        """
    )
    (row,) = rows_of(Path("sorties.csv").read_text("utf-8"))
    assert (row["home_players"], row["enemy_players"]) == ("Alice (Tom Hale)", "")


def test_a_csv_has_a_bom_crlf_and_numbers_that_stay_numbers(airborne):
    airborne.script("roll 3d6 --for bell --against 9 --dice bell.roll=4,5,6\nexport rolls")
    content = Path("exports/rolls.csv").read_bytes()
    assert content.count(b"\r\n") == content.count(b"\n") == 2
    (row,) = rows_of(content.decode())
    assert (row["sortie"], row["faces"], row["margin"]) == ("1", "4·5·6", "-6")


HANDED_ON = ["report sortie", "report round", "stats"]


@pytest.mark.parametrize("line", HANDED_ON)
def test_what_is_written_to_be_handed_on_is_the_players_view(airborne, line):
    airborne.script("damage W4 oil-leak --reason flak\nround")
    unasked, ours, everything = (
        airborne.run(f"{line} -o - {view}") for view in ("", "--side RAF", "--gm")
    )
    assert unasked == ours != everything
    airborne.run("pilot set keller --player Bob")
    assert airborne.run(f"{line} -o -") == airborne.run(f"{line} -o - --side Luftwaffe")
    airborne.run("pilot set bell --player Alice")
    assert "--side, or show everything with --gm" in airborne.refused(f"{line} -o -")


def test_the_players_book_takes_the_place_of_an_earlier_one_that_showed_everything(airborne):
    airborne.script('pilot add "Otto Lang" --side Luftwaffe\nsortie end')
    airborne.script("report campaign --gm\nreport campaign --gm -o exports/campaign")

    def naming_him(folder):
        return [file for file in Path("exports", folder).iterdir() if b"Lang" in file.read_bytes()]

    assert naming_him("campaign")
    airborne.run("report campaign")
    assert naming_him("campaign-gm-only") and not naming_him("campaign")


def test_a_post_does_not_show_that_an_enemy_has_a_hidden_reason_to_choose(airborne):
    def to_act():
        return airborne.run("report round --side RAF -o -").partition("To act")[2].split("\n\n")[1]

    sound = to_act()
    airborne.run("damage W4 oil-leak --reason flak")
    assert to_act() == sound and "Keller to" not in sound
    airborne.run("pilot set keller --player Bob")
    assert "Keller to give any orders" in to_act()
