import re

from tests.reports import scenes
from tests.reports.reading import report_of, sentence_with, sentences_of, story_of
from tests.reports.scenes import BELL_TURNS, CLOSE_100, HOLD, KELLER_TURNS, MISS, hit, land
from tracker.reports.prose import Sentence, formation, knit, whereabouts
from tracker.reports.voice import Voice

FALLING = "--dice keller.recovery=16 --dice keller.recovery=16 --dice keller.recovery=5"


def test_quiet_rounds_are_told_in_one_sentence(airborne):
    airborne.script("\n".join([HOLD] * 5))
    combat = report_of(airborne).story[-1]
    assert (combat.title, combat.when) == ("Bell against Keller", "rounds 1–5")
    assert len(combat.sentences) == 2
    assert "five rounds" in combat.sentences[1].text


def test_a_steady_approach_gives_its_length_and_its_end(airborne):
    airborne.script("\n".join([CLOSE_100] * 3))
    assert "200 yards" in sentence_with(airborne, "three rounds").text


def test_changes_of_role_are_counted_and_not_listed(airborne):
    airborne.script("\n".join([KELLER_TURNS, BELL_TURNS, KELLER_TURNS]))
    assert "three rounds" in sentence_with(airborne, "three times").text


def test_misses_share_a_sentence_that_links_to_their_rolls(airborne):
    seqs = []
    for _ in range(2):
        airborne.run(HOLD)
        seqs.append(airborne.json(MISS)["events"][1]["seq"])
    sentence = sentence_with(airborne, "twice|[Tt]wo bursts")
    assert list(sentence.evidence) == seqs


def test_a_hit_is_told_with_its_place_and_its_harm_and_links_to_the_attack(airborne):
    events = land(airborne, hit(component=4))
    sentence = sentence_with(airborne, "one hit")
    assert "fuselage" in sentence.text and "radio" in sentence.text
    assert (sentence.note, sentence.evidence) == ("First blood", (events[1]["seq"],))


def test_later_hits_in_a_run_are_added_up(airborne):
    for component in 4, 1, 5:
        airborne.run(HOLD)
        land(airborne, hit(component))
    run = sentence_with(airborne, "two (more )?hits").text
    assert "controls" in run and "instruments" in run


def test_the_turning_point_is_where_the_victor_took_the_attack(airborne):
    airborne.script(f"{KELLER_TURNS}\n{HOLD}")
    land(airborne, hit(6, 30, shooter="keller", target="bell", guns="--guns mg17"))
    airborne.script(f"{HOLD} --dice bell.oil=18 --dice bell.parachute=9\nsortie end")
    report = report_of(airborne)
    notes = [sentence.note for sentence in sentences_of(report) if sentence.note]
    assert notes == ["The turning point", "First blood", "K9942 down"]
    assert report.headline == "Bell was shot down by Keller"
    theirs = report_of(airborne, 1, "Luftwaffe").headline
    assert theirs == "One RAF Spitfire brought down, with no Luftwaffe loss"


def test_an_undone_burst_is_in_the_appendix_and_not_in_the_story(airborne):
    events = land(airborne, hit(component=4))
    airborne.run("undo")
    report = report_of(airborne)
    assert not re.search("hit|radio", story_of(airborne))
    assert (report.plans, report.luck) == ([], [])
    assert {event["seq"] for event in events} <= {n.seq for n in report.lines if n.void == "undone"}
    assert f"Command #{events[0]['seq']}, shot, is undone" in report.rulings[-1].words


def test_a_sortie_without_contact_says_so(squadron):
    squadron.script(
        """
        sortie start Patrol --fly bell:K9942 --fly keller:W4 --time 23:30
        spot --dice bell.spot=17 --dice keller.spot=17
        sortie end --minutes 45
        """
    )
    report = report_of(squadron)
    assert report.headline == "No contact"
    assert (report.ours[0].up, report.ours[0].down) == ("23:30", "00:15")
    assert (report.overview, report.plans, report.claims) == (None, [], [])


def test_what_befalls_those_on_the_ground_is_not_in_the_story(airborne):
    airborne.run("aircraft add X1 --type spitfire-1 --side RAF")
    airborne.run("damage X1 radio --reason mice")
    assert "mice" not in story_of(airborne)


def test_the_chart_follows_the_range_and_the_roles(airborne):
    airborne.script(f"{KELLER_TURNS}\n{BELL_TURNS}\n{CLOSE_100}\n{MISS}\n{CLOSE_100}")
    land(airborne, hit(component=6))
    report = report_of(airborne)
    (chart,) = report.charts(report.story[-1])
    (track,), (bell, keller) = chart.tracks, chart.pilots
    assert [who for *_, who in chart.spells] == [bell, keller, bell]
    assert track.points == [
        (0, 500, bell), (1, 500, keller), (2, 500, bell), (3, 400, bell), (4, 300, bell),
    ]  # fmt: skip
    marks = [(mark.round, mark.kind, mark.pilot, mark.hits) for mark in track.marks]
    assert marks == [(3, "miss", bell, 0), (4, "hit", bell, 1), (4, "leak", keller, 0)]


def test_a_dirtside_sortie_has_its_own_story(shell):
    shell.script(scenes.DIRTSIDE)
    story, report = story_of(shell), report_of(shell)
    assert re.search(r"\(3 against 3\).*\(2 against 5\).*laser.*\(8 against 2\).*missile", story)
    assert "Victory to Vega" in [sentence.note for sentence in sentences_of(report)]
    assert [[mark.kind for *_, mark in lane.marks] for lane in report.overview.lanes] == [
        ["hit"],
        ["hit", "loss"],
    ]


def test_fruitless_fire_and_dice_attacks_are_told_as_one(shell):
    shell.script(scenes.FIRE_AND_DICE)
    assert re.search(r"Turns 1–3\. Keller .* three times.* Turn 4\..* 4 points", story_of(shell))
    assert report_of(shell).luck[0].in_pips


def test_a_system_without_a_narrator_is_told_in_its_events_own_words(airborne, monkeypatch):
    monkeypatch.setattr("tracker.games.dogfight.game.Dogfight.narrator", None)
    airborne.run(CLOSE_100)
    land(airborne, hit(component=4))
    report = report_of(airborne)
    assert "Bell wins by 1 and closes 100 yards on Keller" in story_of(airborne)
    assert "a dead radio" in report.plans[0].flaws[0].words
    assert [point.range for point in report.charts(report.story[-1])[0].tracks[0].points] == [
        500,
        400,
    ]


def test_a_wording_is_not_used_twice_running():
    voice, wordings = Voice(7), ("a", "b", "c")
    assert sorted(voice(wordings) for _ in range(3)) == ["a", "b", "c"]


def test_short_sentences_are_joined_by_subject_or_by_deed():
    texts = "Bell jumped.", "Bell was hurt.", "Dorn was killed.", "Falk was killed."
    joined = knit([Sentence(text, (n,)) for n, text in enumerate(texts)], ["Bell", "Dorn", "Falk"])
    assert [(each.text, each.evidence) for each in joined] == [
        ("Bell jumped and was hurt.", (0, 1)),
        ("Dorn and Falk were killed.", (2, 3)),
    ]


def test_types_and_places_fit_into_a_sentence():
    types = "Spitfire I", "Spitfire I", "Bf 109E", "P-51D Mustang", "B-17G"
    assert formation(types) == "two Spitfires, one Bf 109, one Mustang and one B-17"
    places = "Off Dover", "The patrol line", "Offenbach"
    assert list(map(whereabouts, places)) == [
        "off Dover",
        "along the patrol line",
        "over Offenbach",
    ]


def test_a_long_dive_is_told_by_where_it_ended(squadron):
    squadron.script(
        f"""
        rules set hazards=on
        sortie start Patrol --fly bell:K9942 --fly keller:W4 --height 3000
        engage bell keller
        round {scenes.EVEN} --dice bell.piloting=10 --dice keller.piloting=18 {FALLING}
        """
    )
    # Two failed recoveries, each of 178 yards.
    assert re.findall(r"[\d,]+ feet\.", story_of(squadron)) == ["1,932 feet."]


def test_old_damage_is_named_once_at_take_off(squadron):
    squadron.script(
        "damage K9942 controls --reason flak\n" * 2 + "sortie start Up --fly bell:K9942"
    )
    assert "Bell's Spitfire went up with damaged controls." in story_of(squadron)


def test_a_correction_in_mid_fight_is_owned_up_to(airborne):
    airborne.run("correct W4.hp=30 --reason 'flak forgotten' --yes")
    assert "corrected the record (flak forgotten)" in story_of(airborne)


def test_a_sea_or_a_strait_takes_an_article():
    places = ["Straits of Dover", "North Sea", "The North Sea", "Kula Gulf"]
    assert list(map(whereabouts, places)) == [
        "over the Straits of Dover",
        "over the North Sea",
        "over the North Sea",
        "over Kula Gulf",
    ]
