"""What one side can read must be the same whatever the other side's hidden figures are."""

import difflib
import io
import re
import zipfile
from pathlib import Path
from urllib.parse import urlencode, urljoin

import pytest

from tests.web.club import Club
from tracker.api import Forbidden, Seat, round_post, sortie_report
from tracker.api.commands import Fire
from tracker.reports.book.text import Book
from tracker.reports.posting.posts import next_post

pytestmark = pytest.mark.slow

# In each `<one|other>` the two campaigns differ. The dice are typed so that all that the RAF can
# see comes out the same, and both take as many events, since events' numbers are no secret.
ROSTER = """
    init Summer --date 1940-07-10 --seed secrecy
    pilot add "Ann Bell" --side RAF --player Alice
    pilot add "Max Keller" --side Luftwaffe --player Bob <|--piloting 15 --tactics 16 --per 14 --ht 13 --hp 12>
    pilot add "<Otto Lang|Kurt Weiss>" --side Luftwaffe
    aircraft add <W8|Y2> --type <bf-109e|bf-110c> --side Luftwaffe
    pilot trait keller <Malaria|Hawkeye> --modifier <-1|2> --rolls spot
    pilot luck keller <lucky|extraordinary>
    note add "<a spy|a hero>" --pilot bell --private
"""  # noqa: E501
TALK = """
    note add "<a spy|a hero>" --sortie 1 --private
    roll 3d6 --for keller --note "<to spy|to flee>"
    dispute open 9 --by Bob --reason "<My skill is 12|My skill is 15>"
    dispute comment 9 "<So it is|It is not>"
    dispute open 10 --by Alice --reason "Who is he?"
"""
GAMES = {
    "dogfight": """
        rules set way-home=off
        aircraft add K9942 --type spitfire-1 --side RAF
        aircraft add W4 --type bf-109e --side Luftwaffe <|--set hp=80 --set ht=12 --set handling=1 --set dr=4>
        sortie start Patrol --fly bell:K9942 --fly keller:W4
        damage W4 oil-leak --reason flak
        damage W4 fuel-leak --reason flak --dice keller.fuel=<5|11>
        engage bell keller --range 100
        fire bell --dice bell.attack=4,4,5 --dice keller.dodge=18 --dice bell.location=10 \
          --dice bell.location=10 --dice bell.damage=8 --dice bell.damage=8 --dice bell.occupant=18
        engage keller bell --range 200
        damage K9942 hp --points 40 --reason flak
        pilot orders keller --fire-within <100|400>
        <intend keller break-off|plan keller --fire-within 200>
        undo
        <throttle keller half|intend keller break-off>
    """,  # noqa: E501
    "way home": """
        rules set way-home=on
        aircraft add K9942 --type spitfire-1 --side RAF
        aircraft add W4 --type bf-109e --side Luftwaffe <|--set hp=80 --set ht=12>
        sortie start Patrol --fly bell:K9942 --fly keller:W4 --distance 10 --enemy-distance 30
        damage W4 oil-leak --reason flak
        damage W4 fuel-leak --reason flak --dice keller.fuel=<9|12>
        pilot orders keller --way-home <race|nurse>
        course keller <race|nurse --divert>
        course keller nurse
        leg --dice gm.straggler=18
    """,
    "dirtside": """
        aircraft add K9942 --system dirtside --side RAF --set ecm=basic
        aircraft add W4 --system dirtside --side Luftwaffe --set ecm=<basic|superior>
        sortie start Sweep --system dirtside --fly bell:K9942 --fly keller:W4
        dirtside dogfight bell keller --dice bell.ecm=3 --dice bell.quality=5 --dice keller.ecm=4 \
          --dice keller.quality=2
        dirtside shot bell --result miss
        dirtside turn
    """,
    "fire-and-dice": """
        pilot add "Jan Roth" --side Luftwaffe
        aircraft add K9942 --system fire-and-dice --side RAF --set weapons=2d6 --set duck=d8
        aircraft add W4 --system fire-and-dice --side Luftwaffe --set weapons=<1d6|1d10> \
          --set duck=<d6|d10> --set engines=<2|4>
        aircraft add W5 --system fire-and-dice --side Luftwaffe --set weapons=1d6 --set duck=d6 \
          --set engines=3
        sortie start Raid --system fire-and-dice --fly bell:K9942 --fly keller:W4 --fly roth:W5
        fire-and-dice engage bell keller --dice bell.weapons=4,1 --dice keller.duck=3 \
          --dice keller.weapons=2 --dice bell.duck=5
        fire-and-dice turn
    """,
}
THEATRE = Path(__file__).parents[1] / "frozen/scripts/war/island.toml"
WAR = """
    init Island --date 1941-01-10 --seed war
    pilot add "Ann Bell" --side RAF --player Alice
    aircraft add K9942 --type hurricane-1 --side RAF
    theatre begin "{theatre}"
    mission next --dice gm.duty=4 --dice gm.effort={effort} --dice gm.leader=1 \
      --dice gm.intelligence=12 --dice gm.miscount={miscount}
"""
PAGES = (
    *("", "roster", "hangar", "sorties", "sortie/1", "log", "disputes", "fairness", "check"),
    *("recap", "stats", "war", "sortie/1/report?side=Luftwaffe", "sortie/1/post?format=discord"),
    *("verify", "odds", "table", "correct", "export/log.jsonl", "post", "witness/rolls"),
    *(f"export/{table}.csv?side=" for table in ("pilots", "aircraft", "rolls", "victories")),
)
# Keys, hashes and the clock differ between any two campaigns.
NOISE = r"\b[0-9a-f]{8,}\b|\d{4}-\d\d-\d\d.\d\d:\d\d(:\d\d)?|\b\d\d:\d\d\b"


def without_noise(text):
    return re.sub(NOISE, "", text)


def differences(one, other):
    return {
        name: [
            line.strip()
            for line in difflib.unified_diff(one[name].split("\n"), other[name].split("\n"), n=0)
            if not line.startswith(("--- ", "+++ ", "@@"))
        ]
        for name in one
        if one[name] != other[name]
    }


def all_that_the_raf_reads(shell, script, twin):
    chosen = re.sub(r"<(.*?)\|(.*?)>", lambda choice: choice[twin], script)
    shell.script(re.sub(r"\n\s*\n", "\n", chosen))
    with shell.campaign() as campaign:
        club = Club(campaign, shell)
        paths = [
            *PAGES,
            *(f"{kind}/{id}" for kind in ("pilot", "aircraft") for id in range(6, 24)),
            *(f"event/{seq}" for seq in range(6, club.seq + 1)),
            *(f"?at={seq}" for seq in range(club.seq, 20, -7)),
        ]
        read = {path: club.alice.get(path).html for path in paths}
        read["gm"] = club.gm.get("log").html
        read["round"] = round_post(campaign, "md", "RAF")
        read["report so far"] = sortie_report(campaign, 1, "md", "RAF")
        shell.run("sortie end")
        read |= {f"later {path}": club.alice.get(path).html for path in PAGES}
        read |= dict(Book(campaign, "RAF").pages())
        posted = 0
        while posted < club.seq:
            messages, posted = next_post(campaign, posted, "RAF")
            read[f"Discord to #{posted}"] = "\n".join(messages)
    return {name: without_noise(text) for name, text in read.items()}


@pytest.mark.parametrize("game", GAMES)
def test_nothing_depends_on_the_enemys_figures_or_the_gms_notes(shell, monkeypatch, tmp_path, game):
    def played(twin):
        (folder := tmp_path / str(twin)).mkdir()
        monkeypatch.chdir(folder)
        return all_that_the_raf_reads(shell, ROSTER + GAMES[game] + TALK, twin)

    one, other = played(1), played(2)
    assert one.pop("gm") != other.pop("gm")
    assert "Who is he?" in one["disputes"]
    assert "Keller" in one["log"]
    assert "Keller" in one["pilots.html"]
    assert one.keys() == other.keys()
    assert not (found := differences(one, other)), found


def test_the_enemys_strain_is_not_told(shell):
    shell.script(re.sub(r"<(.*?)\|.*?>", r"\1", ROSTER))
    shell.script("rules set strain=on\naircraft add K9942 --type spitfire-1 --side RAF")
    shell.script("sortie start Early --fly keller:W8\nsortie end\n" * 4)
    shell.script("sortie start Late --fly bell:K9942 --fly keller:W8\nengage keller bell\nround")
    with shell.campaign() as campaign:
        club = Club(campaign, shell)
        keller, tired = shell.json("pilot show keller")["id"], r"(?i)\bstrain \d|\btired"
        paths = ("", "log", "roster", "recap", "sortie/5", f"pilot/{keller}", "export/rolls.csv")
        read = {path: club.alice.get(path).html for path in paths}
        read |= dict(Book(campaign, "RAF").pages()) | {"round": round_post(campaign, "md", "RAF")}
        assert re.search(tired, club.gm.get("log").html)
    assert [name for name, text in read.items() if re.search(tired, text)] == []


def test_the_wars_true_enemy_is_hidden_behind_its_intelligence(shell, monkeypatch, tmp_path):
    def briefed(effort, miscount):
        (folder := tmp_path / str(effort)).mkdir()
        monkeypatch.chdir(folder)
        shell.script(WAR.format(theatre=THEATRE, effort=effort, miscount=miscount))
        with shell.campaign() as campaign:
            club = Club(campaign, shell)
            paths = ("", "war", "log", "recap", "check", "fairness", "export/rolls.csv")
            read = {path: club.alice.get(path).html for path in paths}
            read |= dict(Book(campaign, "RAF").pages()) | {"gm": club.gm.get("war").html}
        return {name: without_noise(text) for name, text in read.items()}

    # One fighter is counted as two, and so are three.
    one, other = briefed(effort=1, miscount=4), briefed(effort=6, miscount=2)
    assert one.pop("gm") != other.pop("gm")
    assert [name for name in one if one[name] != other[name]] == []


def test_a_players_forms_show_no_enemys_plan_and_name_no_enemy_who_has_not_been_met(fight):
    fight.shell.script('pilot add "Otto Lang" --side Luftwaffe\nplan keller --fire-within 137')
    bell, keller, lang = map(fight.id, ("bell", "keller", "lang"))
    assert 'value="137"' in fight.gm.get(f"order/plan?pilot={keller}").html
    assert "Otto Lang" in fight.gm.get("order/fire").html
    assert "Max Keller" in fight.alice.get("order/fire").html
    refused = [
        fight.alice.get(f"order/plan?pilot={keller}"),
        fight.alice.post("order/plan", {"pilot": keller}),
        fight.alice.get(f"order/fire?pilot={bell}&target={lang}"),
        fight.alice.post("order/fire", {"pilot": bell, "target": lang}),
        fight.alice.get(f"order/luck?pilot={lang}"),
    ]
    assert [page.status for page in refused] == [403] * 5
    forms = [fight.alice.get(f"order/{verb}") for verb in ("fire", "plan", "bomb", "luck")]
    assert [page for page in forms + refused if "Lang" in page.html] == []
    with pytest.raises(Forbidden):
        Seat(fight.campaign, "Alice").submit(Fire(bell, lang))


def test_what_the_gm_takes_from_the_page_to_hand_on_is_the_players_view(fight):
    fight.shell.script('pilot add "Otto Lang" --side Luftwaffe\nround\nsortie end')
    shared = "sortie/1/report", "sortie/1/share?format=md", "post", "book/pilots.html", "stats"
    for path in shared:
        views = ({}, {"side": "RAF"}, {"side": "*"})
        address, _, query = path.partition("?")
        texts = [fight.gm.get(f"{address}?{query}&{urlencode(view)}").html for view in views]
        unasked, ours, everything = (re.sub("<nav class=.back.*?</nav>", "", t) for t in texts)
        assert unasked == ours != everything, path
    book = fight.gm.get("book/index.html").follow("Everything")
    assert "Lang" in fight.gm.get(urljoin(book.address, "pilots.html")).text
    assert "Lang" not in fight.alice.get("book/*/pilots.html").text
    archive = zipfile.ZipFile(io.BytesIO(fight.gm.client.get(fight.gm.address("book.zip")).data))
    assert b"Lang" not in archive.read("campaign/pilots.html")
