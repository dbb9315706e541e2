"""Recording paper sorties, and importing, from the pages."""

import io

from playwright.sync_api import expect

from tests.web.browser import served

LOG = b"Date,Sortie,Pilot,Aircraft,Victories\n02/07/1940,Dover,Bell,K9942,1\n"
FLOWN = {
    "name": "Dover patrol",
    "date": "2 July 1940",
    "pilot": ["Ann Bell", "keller"],
    "aircraft": ["K9942", "W4"],
    "claims": ["W4, He 111 probable", ""],
    "damage": ["12 HP, oil leak 3", ""],
    "wound": ["2 (left arm)", ""],
    "outcome": ["", "Shot down, captured"],
    "account": "Out of the sun.",
}


def files(content):
    return {"files": (io.BytesIO(content), "log.csv")}


def test_a_sortie_is_previewed_recorded_and_undone(club):
    form, before = club.gm.get("sorties").follow("Record one from paper"), club.seq
    assert "W4 destroyed by Bell" in form.press("Preview", FLOWN).part("preview").text
    assert club.seq == before
    debrief = form.press("Record", FLOWN)
    bell, spitfire = club.shell.json("pilot show bell"), club.shell.json("aircraft show K9942")
    assert (bell["victories"], bell["hp"], spitfire["hp"], spitfire["oil_rounds"]) == (1, 8, 54, 3)
    assert club.shell.json("pilot show keller")["status"] == "captured"
    assert club.shell.json("sortie show")["date"] == "1940-07-02"
    assert "as testimony" in debrief.part("receipt").text
    debrief.seat.post("order/undo")
    assert club.shell.json("sortie list") == []


def test_the_form_takes_the_result_of_a_raid(club):
    club.gm.get("record").press("Record", FLOWN | {"raid": "beaten-off"})
    (raid,) = club.shell.json("debrief")["raids"]
    assert (raid["side"], raid["got_through"]) == ("Luftwaffe", False)
    club.shell.run("raid judge got-through --reason 'craters were seen'")
    page = club.gm.get(f"order/raid?sortie={club.shell.json('sortie show')['id']}")
    assert "already" in page.attempt("Judge", {"reason": "unchanged"}).text
    assert club.shell.json("debrief")["raids"][0]["got_through"]


def test_a_mistake_names_its_flight(club):
    refused = club.gm.get("record").attempt("Record", FLOWN | {"damage": ["", "gremlins"]})
    assert "Flight 2: 'gremlins' is no damage" in refused.refusal


def test_a_player_cannot_record_a_sortie(club):
    assert club.alice.get("record").status == club.alice.post("record", FLOWN).status == 403


def test_a_log_is_previewed_and_then_imported(club):
    form = club.gm.get("record").follow("Import a whole log")
    assert "“Dates like 02/07/1940: day-first”" in form.attempt("Preview", files(LOG)).refusal
    looked = form.press("Preview", files(LOG) | {"dates": "day-first"})
    assert "Sortie 1, 1940-07-02, Dover: Bell in K9942" in looked.part("preview").text
    assert "Added 1 sortie" in form.press("Import", files(LOG) | {"dates": "day-first"}).text
    assert club.shell.json("pilot show bell")["victories"] == 1


def test_a_receipt_lists_every_remark_or_says_how_many_it_leaves_out(club):
    def receipt(repeats):
        roster = files(b"name,side\n" + b"Tom Reed,RAF\n" * repeats)
        return club.gm.get("import/pilots").press("Import", roster).part("receipt").text

    assert receipt(12).count("repeats Tom Reed") == 11
    assert "11 more remarks are not shown" in receipt(111)


def test_the_list_of_sorties_begins_where_their_numbers_do(club):
    club.gm.get("record").follow("Number the next sortie").press("Save", {"next": "48"})
    club.shell.run("sortie record Dover --fly bell:K9942")
    club.shell.run("sortie record Calais --number 60 --fly bell:K9942")
    listed = club.gm.get("sorties").text
    assert "Dover" in listed
    assert "Calais" in listed
    assert "Older sorties" not in listed
    assert "Dover" in club.gm.get("sortie/48").text
    assert "2 sorties flown" in club.gm.get().text


def test_a_refused_preview_takes_the_last_one_away(club, chromium):
    with served(chromium, club.campaign) as browse:
        page = browse("gm")
        page.goto(f"{page.url}import/pilots")
        roster = {"name": "r.csv", "mimeType": "text/csv", "buffer": b"name,side\nTom Reed,RAF\n"}
        page.set_input_files("[name=files]", roster)
        page.get_by_role("button", name="Preview").click()
        expect(page.locator("#preview")).to_contain_text("Would add 1 pilot")
        page.evaluate("document.querySelector('[name=sheet]').value = 'Pilots'")
        page.get_by_role("button", name="Preview").click()
        expect(page.locator("#toast")).to_contain_text("has no sheets")
        expect(page.locator("#preview")).to_have_count(0)
