"""Figures read back from every view of a sortie, which must all be the same.

Each reader gives what its view says, under the same keys. No reader knows the others' answers.
"""

import re
from collections import Counter, defaultdict
from fractions import Fraction

from tests.reports.reading import Page, rows_of
from tests.store.campaigns import sql
from tracker import api
from tracker.core.names import name_of
from tracker.reports.book.text import Book
from tracker.service.viewer import THE_GM
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sortie import numbered_sortie
from tracker.squadron.pilots.logbook import logbook
from tracker.views.debrief import debrief_layout, debrief_of
from tracker.views.markup import DIALECTS
from tracker.views.posts import as_post
from tracker.views.sheets import logbook_sheet

GONE = ("killed", "missing", "captured")
RESULTS, VERDICTS = "destroyed|probable|damaged", "open|confirmed|denied"
MISSION = r"Mission \d+.*?\b(achieved|drawn|failed)\b"


def check_the_views_agree(path, number):
    with api.Campaign.open(path) as campaign:
        reading = Reading(campaign, number)
        said = defaultdict(dict)
        for view in VIEWS:
            for figure, value in view(reading).items():
                said[figure][view.__name__] = value
    for figure, views in said.items():
        assert len(views) > 1, f"Only one view gives {figure}"
        first, *others = views.values()
        assert all(each == first for each in others), f"Sortie {number}, {figure}: {views}"


class Reading:
    def __init__(self, campaign, number):
        self.campaign, self.number, self.state = campaign, number, campaign.state()
        self.sortie = numbered_sortie(self.state, number)
        self.crews = [id for flight in self.sortie.flights for id in flight.crew]

    def name(self, id):
        return name_of(self.state, id)

    def aircraft_in(self, texts):
        names, texts = [self.name(flight.aircraft) for flight in self.sortie.flights], list(texts)
        return {
            name for name in names for text in texts if re.search(rf"\b{re.escape(name)}\b", text)
        }

    def flight_rows(self, text, *, width):
        rows = [line.strip("| ").split(" | ") for line in text.splitlines() if line.startswith("|")]
        return [row for row in rows if len(row) >= width and self.aircraft_in(row[1:2])]


def _plain(markdown):
    return markdown.replace("\\", "").replace("**", "").replace("&#39;", "'")


def _first(pattern, text):
    return next(iter(re.findall(pattern, text)), None)


def _raid(text):
    return "through" in (
        _first(r"(?:raid[^.:]*?|The bombers) (g[oe]ts? through|(?:was|is) beaten off)", text) or ""
    )


def debrief(r):
    sheet = debrief_of(r.campaign, r.state, THE_GM, r.sortie)
    text = _plain(as_post(debrief_layout(r.state, sheet, full=False), DIALECTS["md"]))
    rows = r.flight_rows(text, width=4)
    return {
        "down": r.aircraft_in(row[1] for row in rows if row[3].startswith("Down")),
        "claims": Counter(re.findall(rf"(?m)^#\d+ .* ({RESULTS}) by .*: ({VERDICTS})$", text)),
        "gone": Counter(
            re.findall(rf"; [^;]* ({'|'.join(GONE)})", " ".join(row[3] for row in rows))
        ),
        "got through": _raid(text),
        "mission": _first(MISSION, text),
    }


def report(r):
    text = _plain(api.sortie_report(r.campaign, r.number, "md", gm=True))
    head, _, rest = text.partition("## General report")
    rows = [line.split("|")[1:-1] for line in head.splitlines() if line.startswith("|")]
    remarks = {name: row[-1] for row in rows for name in r.aircraft_in(row[1:2])}
    damage = rest.partition("## Damage")[2].partition("##")[0]
    leaks = (
        line for line in damage.splitlines() if re.search(r"(?i)oil leak\b(?![^;]*sortie)", line)
    )
    return {
        "down": {name for name, said in remarks.items() if "Down" in said},
        "claims": Counter(
            re.findall(rf"(?m)^- .*, by .*\. ({RESULTS}), ({VERDICTS})", head.lower())
        ),
        "gone": Counter(
            re.findall("|".join(GONE), re.sub(r"Down[^.]*", "", " ".join(remarks.values())).lower())
        ),
        "bombed": {name for name, said in remarks.items() if re.search("the target|wide", said)},
        "got through": _raid(head),
        "mission": _first(MISSION, head),
        "new oil leaks": r.aircraft_in(line.partition(":")[0] for line in leaks),
    }


def post(r):
    text = _plain(api.sortie_report(r.campaign, r.number, "discord", short=True, gm=True))
    casualties = _first("Our casualties: (.*)", text)
    return {
        "we lost any": bool(re.search("lost|forced down", casualties)),
        "got through": _raid(text),
        "mission": _first(MISSION, text),
    }


def book(r):
    pages = Book(r.campaign, None)
    losses = re.findall(r"(?s)<tr>.*?</tr>", pages.page("losses.html"))
    rows = [Page(row).text for row in losses if f'"sortie-{r.number}.html"' in row]
    entry = _first(
        rf'(?s)<h4><a href="sortie-{r.number}.html">.*?</article>', pages.page("index.html")
    )
    return {
        "down": r.aircraft_in(rows),
        "all losses": sum('href="sortie-' in row for row in losses),
        "mission": _first(MISSION, entry),
        "got through": _raid(entry),
    }


def statistics(r):
    sides = api.stats_sheet(r.campaign)["sides"]
    scores = {shot["id"]: shot["victories"] for side in sides for shot in side["shots"]}
    # The nameless enemies of a paper sortie are kept off the board of shots.
    crews = (r.state.get(Pilot, id) for id in r.crews)
    scores |= {pilot.id: float(pilot.victories) for pilot in crews if pilot.stranger}
    return {
        "all losses": sum(each["losses"] for side in sides for each in side["exchanges"]),
        "all leaks": sum(each["count"] for side in sides for each in side["leaks"]),
        "victories": {r.name(id): round(scores[id], 2) for id in r.crews if scores.get(id)},
    }


def logbooks(r):
    books = [logbook_sheet(r.state, logbook(r.state, id)) for id in r.crews]
    lines = [line for each in books for line in each["sorties"] if line["sortie"] == r.number]
    claims = {claim["id"]: claim for line in lines for claim in line["claims"]}
    remarks = [remark for line in lines for remark in line["remarks"]]
    scores = {each["name"]: Fraction(each["exact_victories"]) for each in books}
    return {
        "down": {ln["aircraft"] for ln in lines if "own aircraft down" in " ".join(ln["remarks"])},
        "claims": Counter((each["result"], each["verdict"]) for each in claims.values()),
        "gone": Counter(word for word in GONE for remark in remarks if remark.startswith(word)),
        "victories": {name: round(float(score), 2) for name, score in scores.items() if score},
    }


def csv_files(r):
    sorties = rows_of(api.csv_text(r.campaign, "sorties"))
    (own,) = (row for row in sorties if int(row["number"]) == r.number)
    victories = rows_of(api.csv_text(r.campaign, "victories"))
    claims = {row["claim"]: row for row in victories if int(row["sortie"]) == r.number}
    return {
        "all losses": sum(int(row["home_downed"]) + int(row["enemy_downed"]) for row in sorties),
        "we lost any": own["home_downed"] != "0",
        "claims": Counter((row["result"], row["verdict"]) for row in claims.values()),
    }


def read_tables(r):
    def rows(query):
        return sql(r.campaign.location, query.format(id=r.sortie.id))

    down = rows("SELECT aircraft_id FROM flights WHERE sortie_id = {id} AND outcome = 'downed'")
    leaks = rows("SELECT aircraft_id FROM defects WHERE sortie_id = {id} AND kind = 'oil-leak'")
    claims = rows("SELECT DISTINCT id, result, status FROM claims WHERE sortie_id = {id}")
    return {
        "down": {r.name(id) for (id,) in down},
        "claims": Counter(claim[1:] for claim in claims),
        "new oil leaks": {r.name(id) for (id,) in leaks if r.sortie.flight_of(id)},
        "all leaks": len(rows("SELECT id FROM defects WHERE kind LIKE '%-leak'")),
    }


def sheets(r):
    raids = api.sortie_sheet(r.state, r.sortie.id)["raids"]
    return {"bombed": {name for raid in raids for name in raid["bombed"]}}


VIEWS = debrief, report, post, book, statistics, logbooks, csv_files, read_tables, sheets
