"""Points, the sheet to print and repairs, on the pages."""

import io
import json

SHEET = b"""{"version": 5, "total_points": 100, "profile": {"name": "Ann Bell"},
"attributes": [{"attr_id": "dx"}]}"""


def upload(seat, pilot):
    return seat.post(f"pilot/{pilot}/gcs", {"file": (io.BytesIO(SHEET), "../../mine.gcs")})


def test_a_player_spends_some_points_on_her_page_and_takes_the_rest_to_gcs(club, tmp_path):
    club.shell.script("pilot award bell 6\npilot award keller 6")
    assert "2 to spend" in club.alice.get().press("Gunner to").text
    files = set(tmp_path.rglob("*"))
    assert json.loads(upload(club.alice, club.id("bell")).html)["total_points"] == 102
    assert upload(club.alice, club.id("keller")).status == 403
    assert club.givers("pilot export") == ["Alice"]
    assert set(tmp_path.rglob("*")) == files


def test_the_sheet_to_print_crosses_off_what_is_lost_and_is_for_its_own_side(club):
    club.shell.run("pilot wound bell 3 --reason fall")
    health = next(club.alice.get().follow("Sheet to print").root.all("ol"))
    crossed = [box.text for box in health.all("li") if box.attributes.get("class") == "used"]
    assert crossed == ["10", "9", "8"]
    assert club.alice.get(f"pilot/{club.id('keller')}/sheet").status == 403
    assert "--gm" in club.shell.refused("report pilot keller")


def test_the_newer_of_two_leaks_can_be_mended_first(club):
    club.shell.run("aircraft add Z1 --type spitfire-1 --side RAF")
    for _ in range(2):
        club.shell.run("damage Z1 fuel-leak --reason flak")
    z1 = club.shell.json("aircraft show Z1")
    older, newer = (defect["id"] for defect in z1["defects"])
    inputs = club.gm.get(f"aircraft/{z1['id']}").root.all("input")
    assert [int(each["value"]) for each in inputs if each["name"] == "defect"] == [older, newer]
    club.gm.post(f"aircraft/{z1['id']}/repair", {"what": "fuel-leak", "defect": newer})
    assert [each["id"] for each in club.shell.json("aircraft show Z1")["defects"]] == [older]
