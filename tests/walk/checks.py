"""What must hold after any walk."""

import json
import re
import shlex
from pathlib import Path

from tests.shell import Shell, transplant
from tests.store.campaigns import contents, sql
from tests.walk.agreement import check_the_views_agree
from tests.walk.moves import see_to_waiting_orders
from tests.walk.table import GAMES
from tests.web.club import Club
from tests.web.test_secrecy import PAGES, differences, without_noise
from tracker import api
from tracker.core.arguments import players_fields
from tracker.core.command import COMMANDS
from tracker.reports.posting.posts import next_post

_LATEST_EVENTS = 6
_AMENDING = ("correct", "dispute rule", "claim", "raid judge", "undo")


class SecretWatch:
    """No new order is rolled from a secret that any file has revealed."""

    def __init__(self):
        self._revealed, self._seen = set(), set()

    def look(self):
        for file in sorted(Path().glob("*.db"), key=lambda file: file.name != "campaign.db"):
            kinds = "'DiceSealed', 'DiceRevealed', 'DiceRolled', 'CommandGiven'"
            rows = sql(file, f"SELECT hash, body FROM events WHERE type IN ({kinds}) ORDER BY seq")
            self._read(rows, live=file.name == "campaign.db")

    def _read(self, rows, *, live):
        seal = declared = None
        for hash, body in rows:
            type, data = (line := json.loads(body))["type"], line["data"]
            if type == "CommandGiven":
                declared = data["declaration"]
            elif type == "DiceSealed":
                seal = data["commitment"]
            elif type == "DiceRevealed":
                self._revealed.add(seal)
            elif live and hash not in self._seen and data["source"] == "sealed" and not declared:
                assert seal not in self._revealed, f"#{line['seq']} could be foreseen"
            self._seen.add(hash)


class AmendmentWatch:
    """After each correction, ruling, verdict and undo, the views of the sortie concerned agree."""

    def __init__(self):
        self._read = 0

    def look(self, table):
        typed, self._read = table.typed[self._read :], len(table.typed)
        if any(line.startswith(_AMENDING) and "  # " not in line for line in typed):
            named = re.findall(r"--sortie (\d+)", " ".join(typed))
            ended = sql("campaign.db", "SELECT max(number) FROM sorties WHERE end_seq")[0][0]
            if ended:
                check_the_views_agree("campaign.db", int(named[-1]) if named else ended)


def check_all(table):
    verdict = Shell().invoke("verify")
    assert verdict.exit_code == 0, verdict.output
    before = contents("campaign.db")
    table.must("rebuild")
    assert contents("campaign.db") == before
    _check_the_latest_backup(table)
    _check_secrecy(table)


def _check_the_latest_backup(table):
    kept = table.read("backups")["kept"]
    if kept:
        restored = table.must(f"--campaign restored.db restore {shlex.quote(kept[0]['path'])}")
        assert restored["misjudged"] is None


def _check_secrecy(table):
    """Two copies come to differ in nothing but what the RAF may not know."""
    for _ in range(200):
        if not table.read("status")["waiting"]:
            break
        see_to_waiting_orders(table, at_any_cost=True)
    table.attempt("dice witness off")
    if not table.attempt("roll d6"):
        # The referee lets no paperwork end a player's chance of Luck.
        table.must("referee off")
        table.must("roll d6")
    table.must("link issue Alice")
    sortie = table.read("status")["sortie"]
    flying = {flight["pilot"] for flight in sortie["flights"]} if sortie else set()
    enemies = table.pilots("Luftwaffe")
    enemy = table.any([each for each in enemies if each["id"] in flying] or enemies)
    one, other = (_as_the_raf_reads_it(table, twin, enemy) for twin in (1, 2))
    assert one.pop("gm") != other.pop("gm")
    assert one.keys() == other.keys()
    assert not (found := differences(one, other)), found


def _as_the_raf_reads_it(table, twin, enemy):
    path = transplant("campaign.db", f"twin-{twin}.sqlite")
    first = table.read("checkpoint")["seq"]
    for line in _hidden_changes(table.game, twin, enemy):
        table.attempt(f"--campaign {path} {line}")
    with api.Campaign.open(path) as campaign:
        club, state = Club(campaign, None), campaign.state()
        ids = [*([enemy["id"]] if enemy else []), api.pilot_id(state, f"Unmet{twin}")]
        forms = [
            verb.replace(" ", ".") for verb, shape in COMMANDS.items() if players_fields(shape)
        ]
        paths = [
            *PAGES,
            *(f"{page}{id}" for id in ids for page in ("pilot/", "order/plan?pilot=")),
            *(f"order/{form}" for form in forms),
            *(f"order/fire?target={id}" for id in ids),
            *(f"event/{seq}" for seq in range(first + 1, club.seq + 1)[-_LATEST_EVENTS:]),
        ]
        read = {path: club.alice.get(path).html for path in paths}
        read |= {f"fire at {id}": club.alice.post("order/fire", {"target": id}).html for id in ids}
        read["gm"] = club.gm.get("log").html
        read["Discord"] = "\n".join(next_post(campaign, first, "RAF")[0])
    for line in "report round", "report sortie --format md", "stats":
        read[line] = Shell().invoke(f"--campaign {path} {line} -o -").output
    return {name: without_noise(text) for name, text in read.items()}


def _hidden_changes(game, twin, enemy):
    """Each line is taken in both twins or in neither, and writes as many events in both."""
    yield f"pilot add Unmet{twin} --side Luftwaffe --piloting {10 + twin}"
    yield f"aircraft add Hidden{twin} --side Luftwaffe {GAMES[game][2]}"
    yield f"note add secret{twin} --private"
    if enemy:
        name = shlex.quote(enemy["name"])
        skills = (f"--{skill} {enemy[skill] + twin}" for skill in ("piloting", "tactics", "gunner"))
        yield f"pilot set {name} {' '.join(skills)}"
        yield f"pilot trait {name} Quirk{twin} --modifier {twin} --rolls spot"
        yield f"pilot orders {name} --fire-within {130 + twin}"
        yield f"plan {name} --fire-within {170 + twin}"
