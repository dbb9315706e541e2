"""After any play, ruling or undo, every document tells the same record."""

import re
from collections import Counter
from fractions import Fraction

import pytest

from tests.reports import scenes
from tests.reports.any_campaign import any_campaign
from tests.reports.reading import Page, report_of, rows_of, sentences_of, story_of
from tracker import api
from tracker.api import csv_text, round_post, sortie_report
from tracker.core.phrasing import tally
from tracker.reports.book.text import Book
from tracker.reports.discord import messages
from tracker.reports.posting.posts import next_post
from tracker.reports.sortie.report import Report, digest_of
from tracker.reports.sortie_data import SortieData
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.pilots.logbook import logbook
from tracker.views.sheets import logbook_sheet

pytestmark = pytest.mark.slow

SEEDS = (0, 1, 2, 12)
GONE = ("killed", "missing", "captured")


@pytest.fixture(scope="module", params=SEEDS)
def campaign(request, tmp_path_factory):
    with any_campaign(tmp_path_factory.mktemp("any") / "campaign.db", request.param) as played:
        yield played


@pytest.fixture(scope="module")
def sorties(campaign):
    return api.sortie_sheets(campaign.state())


@pytest.fixture(scope="module")
def reports(campaign, sorties):
    return {each["number"]: Report(SortieData(campaign, each["number"], None)) for each in sorties}


@pytest.fixture(scope="module")
def book(campaign):
    kept = re.compile(r"(pilot|aircraft)-\d+\.html|index\.html")
    return {
        name: Page(text).text for name, text in Book(campaign, None).pages() if kept.fullmatch(name)
    }


def test_every_report_and_post_can_be_written(campaign, sorties):
    assert {each["system"] for each in sorties} == {"dogfight", "dirtside", "fire-and-dice"}
    posts = [round_post(campaign, "discord", "Red")]
    for each in sorties:
        posts.append(sortie_report(campaign, each["number"], "discord", "Blue"))
        assert each["name"] in sortie_report(campaign, each["number"], short=True, side="Red")
    sent, written = [part for post in posts for part in messages(post)], 1
    while written < campaign.checkpoint().seq:
        parts, written = next_post(campaign, written, "Red")
        sent += parts
    assert all(0 < len(part) <= 2_000 for part in sent)


def test_claims_are_the_same_in_sheets_reports_and_the_table(campaign, sorties, reports):
    table = rows_of(csv_text(campaign, "victories"))
    for sortie in sorties:
        report = reports[sortie["number"]]
        assert [row.standing.lower() for row in report.claims] == [
            f"{claim['result']}, {claim['verdict']}" for claim in sortie["claims"]
        ]
        for claim, row in zip(sortie["claims"], report.claims, strict=True):
            listed = [each["pilot"] for each in table if int(each["claim"]) == claim["id"]]
            assert listed == claim["pilots"] == re.findall(r"P\d+", row.pilots)
        scorers = {p for c in sortie["claims"] if Fraction(c["share"]) for p in c["pilots"]}
        notes = [s.note for s in sentences_of(report) if s.note.startswith(("Victory", "Shared"))]
        assert set(re.findall(r"P\d+", " ".join(notes))) <= scorers
        ours = {row.crew[0][1] for row in report.ours}
        told = re.findall(r"[^.]* (?:destroyed|shared) ", digest_of(report.data).summary)
        assert set(re.findall(r"P\d+", " ".join(told))) == scorers & ours


def test_a_pilots_record_is_the_same_in_every_place(campaign, reports, book):
    state = campaign.state()
    table = {row["name"]: row for row in rows_of(csv_text(campaign, "pilots"))}
    for sheet in api.pilot_sheets(state):
        if state.get(Pilot, sheet["id"]).stranger:
            assert sheet["name"] not in table
            continue
        log, row = logbook_sheet(state, logbook(state, sheet["id"])), table[sheet["name"]]
        lines, forward = log["sorties"], log["brought_forward"]
        victories = Fraction(sheet["exact_victories"])
        shares = [Fraction(claim["share"]) for line in lines for claim in line["claims"]]
        assert len(lines) + forward["sorties"] == sheet["sorties"] == int(row["sorties"])
        assert sum(shares) + Fraction(forward["exact_victories"]) == victories
        assert float(row["victories"]) == pytest.approx(float(victories), abs=0.001)
        page = book[f"pilot-{sheet['id']}.html"]
        assert f"Sorties {sheet['sorties']} Victories {tally(victories)} " in page
        assert ("killed" in page.lower()) == (sheet["status"] == "killed")
        for line in lines:
            report = reports[line["sortie"]]
            (crew,) = (r for r in report.ours + report.theirs if sheet["id"] in r.flight.crew)
            standing = [c for c in line["claims"] if c["verdict"] != "denied"]
            assert ("Claims" in crew.remarks) == any(c["result"] == "destroyed" for c in standing)
            remarks = " ".join(line["remarks"])
            assert ("Down" in crew.remarks) == ("own aircraft down" in remarks)
            assert {word for word in GONE if word in crew.remarks.lower()} <= {
                word for word in GONE if word in remarks
            }
            assert crew.remarks in book[f"aircraft-{crew.flight.aircraft}.html"]
        awards = " ".join(honour for report in reports.values() for honour in report.honours)
        assert set(re.findall(rf"{sheet['name']} was awarded (Medal \d+)", awards)) <= set(
            sheet["honours"]
        )


def test_losses_are_the_same_in_sheets_reports_the_diary_and_the_table(campaign, sorties, reports):
    table, total = rows_of(csv_text(campaign, "sorties")), Counter()
    for sortie, row in zip(sorties, table, strict=True):
        down = Counter(f["side"] for f in sortie["flights"] if f["status"] == "downed")
        report = reports[sortie["number"]]
        assert int(row["home_downed"]) + int(row["enemy_downed"]) == down.total()
        assert sum("Down" in r.remarks for r in report.ours + report.theirs) == down.total()
        assert bool(re.search("brought down[,.]", f"{report.headline}. {report.lead}")) == bool(
            down and sortie["end_seq"]
        )
        total += down
    today = Book(campaign, "Red").diary.days[-1]
    assert (today.ours_down, today.theirs_down) == (total["Red"], total["Blue"])


@pytest.fixture
def victory(squadron):
    """Bell has shot down Keller, whose parachute failed. Cole flew too."""
    squadron.script(
        """
        pilot add Cole --side RAF
        aircraft add K2 --type spitfire-1 --side RAF
        sortie start Patrol --fly bell:K9942 --fly cole:K2 --fly keller:W4
        engage bell keller
        """
    )
    scenes.land(squadron, scenes.hit(component=6))
    squadron.script(f"{scenes.HOLD} --dice keller.oil=18 --dice keller.parachute=18\nsortie end")
    squadron.claim = report_of(squadron).claims[0].claim.id
    return squadron


def margin(report):
    return [sentence.note for sentence in sentences_of(report) if sentence.note]


def test_a_denied_claim_is_credited_nowhere(victory):
    assert "Bell destroyed one Bf 109." in digest_of(report_of(victory).data).summary
    victory.run(f"claim deny {victory.claim} --reason 'no witness'")
    report = report_of(victory)
    assert dict(report.entries)["Enemy casualties claimed"] == "Nil (as amended)"
    assert (report.ours[0].remarks, margin(report)[-1]) == ("", "Claim denied")
    assert "destroyed" not in digest_of(report.data).summary
    for options in "--format bbcode", "--short --format md", "--short":
        post = victory.run(f"report sortie {options} -o -")
        assert "W4, first claimed as destroyed by Bell, is now denied." in post


def test_a_shared_claim_names_both(victory):
    victory.run("correct W4.victors=bell,cole --reason 'gun camera' --yes")
    report = report_of(victory)
    assert [row.remarks for row in report.ours] == ["Claims one destroyed (shared)."] * 2
    assert margin(report)[-1] == "Shared by Bell and Cole"
    assert "Bell and Cole shared one Bf 109." in digest_of(report.data).summary


def test_an_award_is_in_the_report_of_the_sortie_before_it(victory):
    victory.script(
        """
        honours grant bell DFC --citation gallantry
        sortie start Later --fly bell:K9942
        sortie end
        honours grant bell DSO
        honours withhold bell DSO
        """
    )
    assert "Bell was awarded DFC (gallantry)." in victory.run("report sortie 1 --format md -o -")
    assert report_of(victory, 2).honours == []


def test_a_death_that_a_dispute_reverses_leaves_the_record(victory):
    assert "killed" in victory.run("pilot logbook keller")
    with victory.campaign() as campaign:
        rolls = campaign.events(types=[api.events.DiceRolled])
        (jump,) = (each.seq for each in rolls if each.event.purpose == "parachute")
    victory.script(
        f"""
        advance 2
        dispute open {jump} --by Max --reason cocked
        dispute rule {jump} --dice keller.parachute=6 --reason cocked --yes
        """
    )
    report = report_of(victory)
    assert "killed" not in victory.run("pilot logbook keller") + report.theirs[0].remarks.lower()
    assert "killed" not in story_of(victory)
    assert report.amendments == ["Keller is now held to have come through"]
    victory.run("undo")
    assert "killed" in report_of(victory).theirs[0].remarks


def test_a_wound_that_is_corrected_away_leaves_the_logbook_and_a_healed_one_stays(squadron):
    squadron.script("pilot wound bell 2 --reason bicycle\npilot heal bell")
    squadron.script("pilot wound bell 3 --reason ladder\ncorrect bell.hp=10 --reason slip --yes")
    assert re.findall(r"wounded \((\w+)", squadron.run("pilot logbook bell")) == ["bicycle"]


def test_a_logbook_totals_the_corrected_record(victory):
    victory.run("correct bell.sorties=20 bell.minutes=600 bell.victories=3 --reason earlier --yes")
    assert "Sorties 20  Hours 10h00" in victory.run("pilot logbook bell")
    forward = victory.json("pilot logbook bell")["brought_forward"]
    assert (forward["sorties"], forward["exact_victories"]) == (19, "2")


def test_a_raids_result_and_its_bombers_are_on_the_form(squadron):
    squadron.script(
        """
        pilot add Dorn --side Luftwaffe
        aircraft add H1 --type he-111h --side Luftwaffe
        aircraft add H2 --type he-111h --side Luftwaffe
        sortie start Raid --target Dover --fly bell:K9942 --fly dorn:H1 --fly keller:H2
        sortie end --turned-back H2
        raid judge beaten-off --reason "the bombs fell in the sea"
        """
    )
    report = report_of(squadron)
    result = dict(report.entries)["Result of raid"]
    assert re.match("The Luftwaffe raid on Dover was beaten off: H1 .*; H2 turned back", result)
    assert report.headline.startswith("The Luftwaffe raid was beaten off.")
    assert report.theirs[1].remarks == "Turned back."
    assert report.amendments == ["The GM has ruled that the Luftwaffe raid was beaten off"]


def test_another_games_sortie_that_was_undone_does_not_break_the_report(squadron):
    squadron.script(
        """
        aircraft add F1 --system fire-and-dice --side Luftwaffe --type bf-109f
        sortie start Raid --system fire-and-dice --fly keller:F1
        sortie end
        sortie start Patrol --fly bell:K9942 --fly keller:W4
        roll d6
        undo
        undo
        undo
        sortie end
        report campaign
        """
    )
    assert report_of(squadron).headline == "No enemy met"
