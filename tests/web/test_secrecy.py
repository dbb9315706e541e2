"""A player's pages must be the same whatever the enemy's figures are."""

import re

from tests.web.club import Club

# Keller's typed dice have the same outcomes with either sheet: he fails, and then dodges nothing.
PLAY = """
    init Summer --date 1940-07-10 --seed secrecy
    pilot add "Ann Bell" --side RAF --player Alice
    pilot add "Max Keller" --side Luftwaffe {pilot}
    aircraft add K9942 --type spitfire-1 --side RAF
    aircraft add W4 --type bf-109e --side Luftwaffe {aircraft}
    note add "{note}" --pilot bell --private
    note add "{note}" --sortie 1 --private
    damage W4 oil-leak --reason flak
    engage bell keller --range 100
    fire bell --dice bell.attack=4,4,5 --dice keller.dodge=18 --dice bell.location=10 \
      --dice bell.location=10 --dice bell.damage=8 --dice bell.damage=8 --dice bell.occupant=18
    engage keller bell --range 200
    damage K9942 hp --points 40 --reason flak
    pilot orders keller --fire-within {within}
    intend keller {intent}
    dispute open 9 --by Alice --reason "Who is he?"
"""
ONE = {"pilot": "", "aircraft": "", "note": "a spy", "within": 100, "intent": "break-off"}
OTHER = ONE | {
    "pilot": "--piloting 15 --tactics 16 --gunner 9 --per 14 --ht 13 --hp 12",
    "aircraft": "--set hp=80 --set ht=12 --set handling=1 --set dr=4",
    "note": "a hero",
    "within": 400,
}


def everything_alice_can_reach(shell, monkeypatch, folder, figures):
    folder.mkdir()
    monkeypatch.chdir(folder)
    lines = PLAY.format(**figures).strip().splitlines()
    lines.insert(5, "sortie start Patrol --fly bell:K9942 --fly keller:W4")
    shell.script("\n".join(lines))
    with shell.campaign() as campaign:
        club = Club(campaign, shell)
        seqs = range(6, club.seq + 1)
        paths = [
            *("", "roster", "hangar", "sorties", "sortie/1", "log", "disputes", "fairness"),
            *("verify", "odds", "table", "correct", "export/log.jsonl", "book/aces.html"),
            *(
                "sortie/1/report",
                "sortie/1/report?side=Luftwaffe",
                "post",
            ),
            *(f"export/{table}.csv?side=" for table in ("pilots", "aircraft", "rolls")),
            *(f"{kind}/{id}" for kind in ("pilot", "aircraft") for id in range(6, 16)),
            *(f"{page}{seq}" for page in ("event/", "?at=") for seq in seqs),
        ]
        pages = {path: club.alice.get(path).html for path in paths} | {"gm": club.gm.get().html}
    # Keys, hashes and the clock differ between any two campaigns.
    noise = r"\b[0-9a-f]{8,}\b|\d{4}-\d\d-\d\d.\d\d:\d\d(:\d\d)?"
    return {path: re.sub(noise, "", html) for path, html in pages.items()}


def test_no_page_depends_on_the_enemys_figures_or_the_gms_notes(shell, monkeypatch, tmp_path):
    one = everything_alice_can_reach(shell, monkeypatch, tmp_path / "one", ONE)
    other = everything_alice_can_reach(shell, monkeypatch, tmp_path / "other", OTHER)
    assert one.pop("gm") != other.pop("gm")
    assert "Bell tries to break off" in one[""]
    assert "Bell hits" in one["log"]
    assert not [path for path in one if "means to" in one[path]]
    for path in one:
        assert one[path] == other[path], path
