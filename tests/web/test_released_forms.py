"""A program that posts only the fields of the first release gets what it got then."""

import pytest


@pytest.mark.parametrize("manoeuvres", [True, False])
def test_standing_orders_keep_what_the_post_does_not_name(club, manoeuvres):
    flag = "--manoeuvres" if manoeuvres else "--no-manoeuvres"
    club.shell.run(f"pilot orders bell --bail-out never {flag}")
    before = club.shell.json("pilot show bell")["orders"]
    sent = {"orders.fire_within": "150", "orders.throttle_back": "on", "orders.leave_at": "50"}
    club.gm.post("order/pilot.orders", {"pilot": club.id("bell"), **sent})
    assert club.shell.json("pilot show bell")["orders"] == before | {"fire_within": 150}


@pytest.mark.parametrize(("pilot", "aircraft"), [("bell", "K9942"), ("keller", "W4")])
def test_either_side_takes_off_alone_where_no_home_side_is_named(club, pilot, aircraft):
    id, seat = club.id(pilot), club.shell.json(f"aircraft show {aircraft}")["id"]
    club.gm.post("launch", {"flies": id, f"seat-{id}": seat, "name": "Air test"})
    assert club.givers("sortie start") == ["gm"]
