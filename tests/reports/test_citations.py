"""Each number in a story leads to what its sentence tells, and the way home is told truly."""

import datetime
import re

import pytest

from tests.reports.reading import Page, report_of, sentences_of, story_of
from tracker import api
from tracker.api import commands, events
from tracker.reports.book.text import Book
from tracker.reports.sortie.report import Report
from tracker.reports.sortie.short import ShortReport
from tracker.reports.sortie_data import SortieData

# What a sentence with these words has to cite.
TOLD_BY = {
    "bailed out|to the parachute|jumped": events.BailedOut,
    "to go,|miles from home|miles to base": events.TurnedForHome,
    "limped|half speed, for|throttle open| covered|nursed|crept": events.LegFlown,
    "ran dry|out of fuel|fell silent": events.TanksRanDry,
    "in reserve|fuel to spare": events.ReserveSpent,
    "abandoned|ditch|forced landing|force-landed|in flames|shot down": events.AircraftDowned,
    "That was over": events.CameDown,
    "(made|at) (base|the nearer field)": events.GotHome,
    "picked up from|pulled out of the sea": events.PilotRescued,
    "hits? (on|into)|missed\\.|went wide": events.BurstFired,
}


@pytest.fixture(scope="module")
def campaign(tmp_path_factory):
    """The first sortie is flown home leg by leg, and the second as it ends."""
    path, day = tmp_path_factory.mktemp("cited") / "campaign.db", datetime.date(1940, 7, 10)
    with api.Campaign.create(path, "Cited", day, rules="war", seed="cited") as campaign:
        with campaign.transaction() as table:
            for last in None, "leg":
                flights = []
                for wanted in "5xspitfire-1", "5xbf-109e":
                    stock = commands.AddFlights(api.Catalogue().flights(table.state, wanted))
                    table.execute(stock)
                    flights += stock.assignments(table.state)
                briefing = api.Briefing("Sweep", over="sea", distance=60)
                table.execute(commands.StartSortie(briefing, tuple(flights)))
                while (command := api.next_command(table.state)) and command.verb != last:
                    table.execute(command)
                table.execute(commands.EndSortie())
        yield campaign


def test_every_citation_is_the_event_that_is_told_or_the_roll_that_decided_it(campaign):
    log = {entry.seq: entry for entry in campaign.events()}

    def shown_at(seq):
        if not isinstance(log[seq].event, events.DiceRolled):
            return [log[seq]]
        command = campaign.command_at(seq)
        return [entry for entry in command if getattr(entry.event, "cause", None) == seq]

    met = set()
    for number, side in (1, None), (2, None), (2, "RAF"):
        report = Report(SortieData(campaign, number, side))
        flights = report.sortie.flights
        names = {id: report.data.surname(f.pilot) for f in flights for id in (f.pilot, f.aircraft)}
        for sentence in sentences_of(report):
            cited = [shown_at(seq) for seq in sentence.evidence]
            assert cited and all(cited), sentence
            for words, kind in TOLD_BY.items():
                if re.search(words, sentence.text):
                    met.add(words)
                    assert any(type(e.event) is kind for each in cited for e in each), sentence
            named = {name for name in names.values() if name in sentence.text}
            for each in cited:
                concerned = {names.get(id) for entry in each for id in entry.mentions()}
                assert not (named and concerned) or named & concerned, sentence
    assert len(met) >= 8, "too few kinds of sentence came up to prove anything"


def limping_home(shell, leak, briefing):
    shell.script(
        f"""
        rules set way-home=on
        sortie start Patrol --fly bell:K9942 {briefing}
        damage K9942 {leak} --reason flak
        """
    )


def test_a_loss_on_the_way_home_is_not_put_in_a_round_of_the_fight(squadron):
    limping_home(squadron, "fuel-leak --dice bell.fuel=2", "--over enemy --distance 200")
    squadron.script(
        """
        damage K9942 hp --points 50 --reason flak
        course bell race
        sortie end --dice bell.landing=5
        """
    )
    report = report_of(squadron)
    assert report.ours[0].remarks.startswith("Down on the way home: force-landed.")
    assert dict(report.entries)["Our casualties"].startswith("One Spitfire lost;")
    assert [gauge.text for gauge in report.plans[0].gauges if gauge.label == "Fuel"] == [
        "tanks dry"
    ]
    assert re.search("(half speed,|limped on) for 25 miles", story_of(squadron))


def test_the_report_has_what_befell_an_aircraft_as_the_sortie_ended(squadron):
    limping_home(squadron, "oil-leak", "--distance 60")
    squadron.script("course bell nurse --divert\nsortie end")
    report = report_of(squadron)
    # Thirty miles to the nearer field are two legs at half throttle.
    assert "counter 2" in report.plans[0].flaws[0].words
    assert report.ours[0].remarks.endswith("Landed away.")
    assert "was left at the other airfield" in story_of(squadron)


def test_what_befalls_one_who_is_in_no_combat_is_not_told_as_part_of_another(airborne):
    airborne.script(
        """
        pilot add "Tom Reed" --side RAF
        aircraft add R1 --type spitfire-1 --side RAF
        sortie join --fly reed:R1
        leave reed
        """
    )
    chapters = {each.title: each.sentences for each in report_of(airborne).story}
    assert all("Reed" not in each.text for each in chapters["Bell against Keller"])
    assert all("Reed" in each.text for each in chapters["Elsewhere"])


def test_a_day_of_patching_is_one_repair_in_an_aircraft_s_history(squadron):
    squadron.run("damage K9942 hp --points 20 --reason storm")
    with squadron.campaign() as campaign:
        aircraft = api.aircraft_id(campaign.state(), "K9942")
        for points in 3, 4, 5:
            campaign.execute(commands.Repair(aircraft, "hp", points=points))
        history = Page(dict(Book(campaign, None).pages())[f"aircraft-{aircraft}.html"]).text
    assert re.findall(r"from (\d+) to (\d+) HP", history) == [("66", "46"), ("46", "58")]


def test_the_round_post_says_how_far_a_pilot_in_trouble_has_to_go(squadron):
    limping_home(squadron, "fuel-leak", "--over sea --distance 120")
    squadron.run("leg")
    with squadron.campaign() as campaign:
        post = api.round_post(campaign, "md", "RAF")
    assert "Bell has 90 miles to go, over the sea, and races home: 100% to get home" in post


def test_a_short_report_tells_how_each_way_home_that_it_begins_ended(squadron):
    limping_home(squadron, "fuel-leak", "--distance 120")
    squadron.run("sortie end")
    (passage,) = ShortReport(report_of(squadron)).passages
    assert re.search(r"120 miles .* (made|at) base\.$", passage.text)
