"""Rosters as a GM with a campaign under way keeps them."""

from pathlib import Path

import pytest

PILOTS = """Name,Side,Rank,Sorties,Hours,Kills,Awards,Wounds,Status
Ann Bell,RAF,P/O,12,14:30,6 1/2,"D.F.C. and bar, Croix de Guerre",3,
Ian Moss,RAF,Sgt,4,,,,,KIA
"""


@pytest.fixture
def gm(shell):
    shell.run("init Summer")

    def importing(what, content, options=""):
        Path("roster.csv").write_text(content)
        return f"{what} import roster.csv {options}"

    shell.importing = importing
    return shell


def test_a_pilot_brings_a_record_that_later_sorties_add_to(gm):
    said = gm.run(gm.importing("pilot", PILOTS))
    assert "No promotion is proposed from these ranks of RAF: Sgt" in said
    gm.run("aircraft add K1 --type spitfire-1 --side RAF")
    gm.run("sortie record Dover --fly bell:K1 --claim bell=bf-109e")
    bell = gm.json("pilot show bell")
    assert (bell["sorties"], bell["minutes"], bell["victories"], bell["hp"]) == (13, 930, 7.5, 7)
    assert bell["honours"] == ["DFC", "Bar to the DFC", "Croix de Guerre"]
    assert gm.json("pilot show moss")["status"] == "killed"
    assert "brought forward" in gm.run("pilot logbook bell")
    proposed = [each["title"] for each in gm.json("honours list") if each["pilot"] == "Ann Bell"]
    assert proposed == ["Ace", "Mention in Despatches", "Flying Officer"]
    assert "Nothing to import" in gm.run(gm.importing("pilot", PILOTS, "--update"))
    assert gm.json("verify")["ok"]


def test_a_record_can_be_added_or_put_right_until_the_pilot_flies(gm):
    gm.run(gm.importing("pilot", PILOTS, "--no-record"))
    assert "sorties 12 in the file, 0 in the campaign" in gm.run(gm.importing("pilot", PILOTS))
    gm.run(gm.importing("pilot", PILOTS, "--update"))
    gm.run(gm.importing("pilot", PILOTS.replace(",12,", ",10,"), "--update"))
    bell = gm.json("pilot show bell")
    assert (bell["sorties"], bell["victories"], bell["hp"], len(bell["honours"])) == (10, 6.5, 7, 3)


def test_an_export_of_the_pilots_comes_back_unchanged(gm):
    more = 'Roy Hale,RAF,,3,1:33,47/60,"Order of Merit, Gold;",,on leave\n'
    gm.run(gm.importing("pilot", PILOTS + more))
    gm.script(
        """
        export pilots first.csv
        --campaign next.db init Next
        --campaign next.db pilot import first.csv --record
        --campaign next.db export pilots second.csv
        """
    )
    assert Path("second.csv").read_text() == Path("first.csv").read_text()
    hale = gm.json("--campaign next.db pilot show hale")
    assert (hale["minutes"], hale["exact_victories"]) == (93, "47/60")
    assert hale["honours"] == ["Order of Merit, Gold"]
    assert len(gm.json("pilot import first.csv --record")["result"]["unchanged"]) == 3


def test_an_airframe_brings_its_hours_damage_and_status(gm):
    hangar = "Serial,Side,Type,Sorties,Hours,HP left,Damage,Status\n"
    hangar += 'K1,RAF,Spitfire Mk I,20,25,50,"oil leak (counter 2), radio",u/s\n'
    hangar += "K2,RAF,Hawker Hurricane,,,,,written off\n"
    gm.run(gm.importing("aircraft", hangar))
    one, two = gm.json("aircraft list")
    assert (one["sorties"], one["minutes"], one["hp"], one["oil_rounds"]) == (20, 1500, 50, 2)
    assert (one["radio_works"], one["status"], two["status"]) == (
        False,
        "in-service",
        "written-off",
    )


def test_an_export_brings_every_games_damage_into_another_campaign(gm):
    gm.script(
        """
        pilot add "Ann Bell" --side RAF
        aircraft add B1 --type he-111h --side RAF
        aircraft add B2 --type wellington-1a --side RAF --system fire-and-dice
        aircraft add B3 --side RAF --system dirtside
        sortie record One --fly bell:B1 --damage "B1=oil-leak:4@2, guns, controls, 30 hp"
        sortie record Two --fly bell:B2 --damage B2=2 --wound bell=2
        sortie record Three --fly bell:B3 --damage B3=damaged --claim "bell=1/3 unknown"
        export pilots pilots.csv
        export aircraft aircraft.csv
        --campaign next.db init Next
        --campaign next.db pilot import pilots.csv --record
        --campaign next.db aircraft import aircraft.csv --record
        """
    )
    figures = "sorties hp exact_victories minutes handling oil_rounds guns damage damaged"
    for what in ("pilot show bell", *(f"aircraft show B{number}" for number in (1, 2, 3))):
        old, new = gm.json(what), gm.json(f"--campaign next.db {what}")
        assert [old.get(key) for key in figures.split()] == [
            new.get(key) for key in figures.split()
        ]


@pytest.mark.parametrize(
    ("what", "content", "message"),
    [
        ("pilot", "name,side,victories\nAnn,RAF,lots", "row 2: victories is 'lots'"),
        ("pilot", "name,side,sorties\nAnn,RAF,-3", "sorties must be at least 0"),
        ("pilot", "name,side,hours\nAnn,RAF,1.200", "may mark thousands: write 1200"),
        ("pilot", "name,side,status\nAnn,RAF,grumpy", "write active, wounded"),
        ("pilot", "Name,Side,Hometown\nTom Reed,RAF,Leeds\nTom Reed,RAF,Perth", "under 'Hometown'"),
        ("aircraft", "name,side,type,damage\nK1,RAF,spit,gremlins", "no damage that is known"),
        ("aircraft", "name,side,type,status\nK1,RAF,spit,u/s", "but no damage is given"),
        ("aircraft", "name,side,type,hp now\nK1,RAF,spit,99", "does not fit 66 HP"),
        ("aircraft", "name,side,type\nK1,RAF,Spitfire Mk XIV", "no aircraft type"),
    ],
)
def test_what_cannot_be_brought_forward_is_refused(gm, what, content, message):
    assert message in gm.refused(gm.importing(what, content))


def test_horsepower_and_a_type_without_its_mark_are_pointed_out(gm):
    said = gm.run(gm.importing("aircraft", "name,side,type,HP\nW4,Luftwaffe,Me 109,1100"))
    assert "W4: hp 1,100 is taken as hit points, not horsepower" in said
    assert "W4: Me 109 is taken to be the Bf 109E" in said


def test_a_type_of_an_unknown_nation_flies_but_gives_no_side(gm):
    Path("catalogue.toml").write_text('[type.ms-406]\nlike = "hurricane-1"\nnation = "French"\n')
    assert gm.json("catalogue ms-406")["ms-406"]["nation"] == "French"
    gm.run("aircraft add N1 --type ms-406 --side France")
    assert "unknown nation 'French'" in gm.refused("sortie start Sweep --enemy ms-406")
    gm.run("odds --fly bf-109e --enemy ms-406 --runs 1")
    gm.run("sortie start Sweep --enemy ms-406 --enemy-side Vichy")
    assert gm.json("pilot list")[0]["side"] == "Vichy"


def test_a_catalogue_names_only_nations_that_it_has(gm):
    own = '[type.ms-406]\nlike = "hurricane-1"\nnation = "French"\n'
    Path("catalogue.toml").write_text(own)
    assert "unknown nation 'French'" in gm.invoke("catalogue").stderr
    Path("catalogue.toml").write_text(f"{own}[nation.french]\n")
    gm.run("sortie start Sweep --enemy ms-406")
    assert gm.json("pilot list")[0]["side"] == "french"
