"""Any squadron's log imports as its rows say, or is refused in a line and changes nothing."""

import csv
import datetime
import io
import random
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest

from tests.importers.test_log import HANGAR, PILOTS, planned, squadron
from tracker.core import limits
from tracker.core.errors import Refused
from tracker.squadron.lookup import find_aircraft, find_pilot
from tracker.squadron.model.claim import Claim
from tracker.squadron.model.sortie import Sortie

NAMES = {
    "Ann Bell": ("Ann Bell", "P/O Bell", "BELL", "Bell, A."),
    "Tom Reed": ("Tom Reed", "Sgt T. Reed"),
    "Roy Hale": ("Roy Hale", "hale DFC"),
}
SERIALS = ("K9942", "P3700", "N2980")
SCORES = {
    Fraction(0): ("", "0", "-"),
    Fraction(1): ("1", "1.0"),
    Fraction(2): ("2",),
    Fraction(1, 2): ("0.5", "1/2", "½", "0,5"),
    Fraction(1, 3): ("0.33", "1/3"),
    Fraction(3, 2): ("1.5", "1 1/2"),
}
FATES = {"landed": "active", "KIA": "killed", "shot down, missing": "missing", "PoW": "captured"}
JUNK = ("-1", "1e99", "9" * 3000, '"', "\x1b[0m", "#REF!", "31/02/1940", "Nobody", "K9942", "0.37")


def any_log(chance):
    """The facts of each flight. Only on the last day is anyone hurt or lost."""
    days = sorted(chance.sample(range(60), chance.randint(1, 4)))
    flights = []
    for day in days:
        for sortie in chance.sample(["Dover", "Convoy"], 1 if day == days[-1] else 2):
            crews = zip(chance.sample(sorted(NAMES), 3), chance.sample(SERIALS, 3), strict=True)
            for pilot, aircraft in list(crews)[: chance.randint(1, 3)]:
                last = day == days[-1]
                flights.append(
                    {
                        "date": datetime.date(1940, 6, 13) + datetime.timedelta(day),
                        "sortie": sortie,
                        "pilot": pilot,
                        "aircraft": aircraft,
                        "minutes": chance.randint(5, 200),
                        "victories": chance.choice(list(SCORES)),
                        "probables": chance.randint(0, 2),
                        "wounds": chance.randint(0, 4) if last else 0,
                        "outcome": chance.choice(list(FATES)) if last else "landed",
                    }
                )
    return flights


def as_written(flights, chance):
    """Each cell in one of the ways that people write it."""
    style = chance.choice(["%Y-%m-%d", "%d %B %Y", "%a %d %b %y"])
    return [
        flight
        | {
            "date": flight["date"].strftime(style),
            "pilot": chance.choice(NAMES[flight["pilot"]]),
            "minutes": chance.choice(["{2}", "{2} min", "{0}:{1:02}"]).format(
                *divmod(flight["minutes"], 60), flight["minutes"]
            ),
            "victories": chance.choice(SCORES[flight["victories"]]),
        }
        for flight in flights
    ]


def saved(rows, chance):
    """With its rows and its columns in any order."""
    headings = chance.sample(list(rows[0]), len(rows[0]))
    writer = csv.DictWriter(text := io.StringIO(), headings, delimiter=chance.choice(",;\t"))
    writer.writeheader()
    writer.writerows(chance.sample(rows, len(rows)))
    return text.getvalue().encode(chance.choice(["utf-8", "utf-8-sig", "utf-16"]))


def spoiled(seed):
    chance = random.Random(seed)
    rows = as_written(any_log(chance), chance)
    row = chance.choice(rows)
    row[chance.choice(list(row))] = chance.choice(JUNK)
    return saved(rows, chance)


@pytest.mark.parametrize("seed", range(15))
def test_what_is_imported_is_what_the_rows_said(seed):
    chance, sandbox = random.Random(seed), squadron()
    flights, state = any_log(chance), sandbox.state
    content = saved(as_written(flights, chance), chance)
    sandbox.execute(planned(content, sandbox).command)
    assert Counter(
        (sortie.date, sortie.briefing.name, flight.pilot, flight.aircraft, flight.minutes)
        for sortie in state.all(Sortie)
        for flight in sortie.flights
        if flight.camp == "home"
    ) == Counter(
        (
            str(each["date"]),
            each["sortie"],
            find_pilot(state, each["pilot"]).id,
            find_aircraft(state, each["aircraft"]).id,
            each["minutes"],
        )
        for each in flights
    )
    probables = Counter(c.pilots for c in state.all(Claim) if c.result == "probable")
    for name in NAMES:
        pilot, own = find_pilot(state, name), [each for each in flights if each["pilot"] == name]
        assert pilot.victories == sum(each["victories"] for each in own)
        assert probables[pilot.id,] == sum(each["probables"] for each in own)
        assert pilot.profile.hp - pilot.hp == sum(each["wounds"] for each in own)
        assert pilot.status == FATES[own[-1]["outcome"] if own else "landed"]
    lost = {each["aircraft"] for each in flights if each["outcome"] != "landed"}
    assert {name for name in SERIALS if find_aircraft(state, name).status == "lost"} == lost
    assert planned(content, sandbox).command is None


def test_a_log_with_a_spoiled_cell_imports_or_is_refused_by_its_row():
    refusals = 0
    for seed in range(30):
        sandbox = squadron()
        try:
            command = planned(spoiled(seed), sandbox).command
        except Refused as refusal:
            (line,) = str(refusal).splitlines()
            assert line.startswith("log.csv, row ") and len(line) < 400
            assert not sandbox.state.all(Sortie)
            refusals += 1
        else:
            sandbox.execute(command)
    assert 0 < refusals < 30


def test_a_refused_import_writes_nothing(shell):
    Path("pilots.csv").write_text(PILOTS)
    Path("hangar.csv").write_text(HANGAR)
    shell.script("init Summer\npilot import pilots.csv\naircraft import hangar.csv")
    checkpoint = shell.run("checkpoint")
    for seed in range(4):
        chance = random.Random(seed)
        rows = as_written(any_log(chance), chance)
        # Only playing the log through shows that this flight cannot be.
        rows[-1]["outcome"] = "KIA"
        rows.append(rows[-1] | {"date": "1940-09-30"})
        Path("log.csv").write_bytes(saved(rows, chance))
        assert "since 1940" in shell.refused("sortie import log.csv")
    assert shell.run("checkpoint") == checkpoint


def daily(heading, cell, rows=1):
    days = (datetime.date(1910, 1, 1) + datetime.timedelta(day) for day in range(rows))
    return f"date,pilot,aircraft,{heading}\n" + "".join(f"{d},Bell,K9942,{cell}\n" for d in days)


@pytest.mark.parametrize(
    ("heading", "cell", "rows", "complaint"),
    [
        ("victories", "0", 10_001, "over 10,000 rows"),
        ("victories", "99", 51, "at most 5,000 claims"),
        ("victories", "100.0", 1, "row 2: A sortie takes at most 100 aircraft"),
        ("claims", "60 He 111; 60 Ju 88", 1, "row 2: A sortie takes at most 100 aircraft"),
        ("claims", "nil;" * 500 + "He 111", 1, "row 2: .* over 2,000 characters"),
        ("damage", "nil;" * 500 + "radio", 1, "row 2: .* over 2,000 characters"),
        ("outcome", "ok;" * 667 + "killed", 1, "row 2: .* over 2,000 characters"),
        ("damage", "controls 60; controls 41", 1, "row 2: .* hit 1 to 100 times"),
        ("remarks", "x" * 10_001, 1, "row 2: .* at most 10000 characters"),
        ("minutes", "1441", 1, "row 2: .* at most 1440"),
    ],
    ids=range(10),
)
def test_a_log_past_a_limit_is_refused(heading, cell, rows, complaint):
    with pytest.raises(Refused, match=complaint):
        planned(daily(heading, cell, rows))


def test_a_cell_is_read_to_its_end():
    assert planned(daily("outcome", "ok;" * 600 + "killed")).lines[0].endswith("Bell killed")


def test_even_a_preview_refuses_a_log_that_would_not_fit_in_one_line(monkeypatch):
    monkeypatch.setattr(limits, "LINE_BYTES", 20_000)
    assert planned(daily("remarks", "x" * 5_000)).command
    with pytest.raises(Refused, match="import fewer at once"):
        planned(daily("remarks", "x" * 5_000, rows=4))
