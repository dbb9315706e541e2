"""Reports that are short, fresh and easy to post."""

import re
from collections import defaultdict

import pytest

from tests.reports.reading import report_of
from tests.reports.scenes import HOLD
from tracker.games.dirtside import story as dirtside
from tracker.games.dogfight.story import phrases
from tracker.games.fire_and_dice import story as fire_and_dice
from tracker.reports.discord import messages
from tracker.reports.narrators import wordings
from tracker.reports.voice import Flourish, Voice
from tracker.views.blocks import Paragraph, Quote, section, strong
from tracker.views.markup import Discord
from tracker.views.posts import as_post


def in_discord(block):
    return as_post([block], Discord()).strip()


def all_wordings():
    for module in wordings, phrases, dirtside, fire_and_dice:
        for value in vars(module).values():
            for each in value.values() if isinstance(value, dict) else [value]:
                if isinstance(each, tuple) and any(isinstance(one, Flourish) for one in each):
                    yield each


def test_a_flourish_is_heard_once_in_ten_sorties_however_often_its_event_comes():
    heard, blanks = defaultdict(list), defaultdict(str)
    for choices in all_wordings():
        said = {each.format_map(blanks): each for each in choices}
        for sortie in range(1, 31):
            voice = Voice(sortie)
            for _ in range(6):
                if isinstance(wording := said[voice(choices, **blanks)], Flourish):
                    heard[wording, choices].append(sortie)
    assert any("The damage told at last" in wording for wording, _ in heard)
    for first, *later in heard.values():
        assert later == [first + 10, first + 20]


def test_fights_are_told_in_order_and_one_is_cut_where_a_pilot_arrives_from_another(airborne):
    airborne.script(
        f"""
        pilot add Cole --side RAF
        pilot add Dorn --side Luftwaffe
        aircraft add K2 --type spitfire-1 --side RAF
        aircraft add W5 --type bf-109e --side Luftwaffe
        sortie join --fly cole:K2 --fly dorn:W5
        engage cole dorn
        {HOLD}
        """
    )
    titles = ["Bell against Keller", "Cole against Dorn"]
    assert [chapter.title for chapter in report_of(airborne).story[-2:]] == titles
    airborne.script("leave dorn --reason cloud\nengage cole keller")
    titles.append("Bell and Cole against Keller")
    assert [chapter.title for chapter in report_of(airborne).story[-3:]] == titles


def test_six_against_six_fits_one_post_and_its_round_goes_in_parts(shell):
    shell.run("init Big --date 1940-07-10 --seed six")
    for n in range(6):
        shell.run(f"pilot add Pilot{n} --side RAF --gunner 15")
        shell.run(f"aircraft add K{n} --type spitfire-1 --side RAF")
    flights = " ".join(f"--fly Pilot{n}:K{n}" for n in range(6))
    shell.script(f"sortie start Big {flights} --enemy 6xbf-109e\nauto --rounds 2")
    parts = shell.json("report round --for discord")["parts"]
    assert len(parts) > 1 and all(len(part) <= 2_000 for part in parts)
    assert " ".join(parts).split() == shell.run("report round -o -").split()

    shell.script("auto\nsortie end")
    post, report = shell.run("report sortie --short --format bbcode -o -"), report_of(shell)
    falls = [each.text for chapter in report.story for each in chapter.sentences if each.fall]
    assert len(post) < 5_000 and falls
    assert all(text in post for text in [report.headline, *falls, shell.run("checkpoint").strip()])
    whole = "\n".join(shell.json("report sortie --for discord")["parts"])
    assert all(text in whole for text in falls) and "|" not in whole


def test_for_and_format_do_not_go_together(airborne):
    assert airborne.invoke("report round --for discord --format bbcode").exit_code == 2


def test_users_text_is_plain_text_in_discord():
    assert in_discord(Paragraph("-# R&R ||x|| <#1> [a](b) @here")) == (
        r"\-\# R&R \|\|x\|\| \<#1\> \[a\](b) @" + "\u200bhere"
    )


@pytest.mark.parametrize("word", ["Tally-ho. ", "- ", "*", "😀", "x"])
def test_a_long_account_is_cut_without_loss_and_stays_quoted(word):
    quoted = Quote([word * 3_000])
    parts = messages(in_discord(section("In the words of Bell", [quoted])))
    assert all(len(part.encode("utf-16-le")) <= 4_000 for part in parts)
    lines = "\n".join(parts).split("\n")[1:]
    assert all(line.startswith("> ") and not line.endswith("\\") for line in lines)
    assert re.sub("[>… ]", "", "".join(lines)) == re.sub("[> ]", "", in_discord(quoted))


def test_no_cut_falls_inside_bold_text():
    sentences = (strong("Bell fired. Keller went down."), " Then more. ") * 200
    parts = messages(in_discord(Paragraph(sentences)))
    assert len(parts) > 3 and all(part.count("**") % 2 == 0 for part in parts)
