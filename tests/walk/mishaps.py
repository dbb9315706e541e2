"""Moves for today's code alone: a player's own seat, copies, restores and damage."""

import shlex
import shutil
from contextlib import suppress
from pathlib import Path

from tests.store.campaigns import contents, sql
from tracker import api


def play_from_a_seat(table):
    with api.Campaign.open("campaign.db") as campaign, suppress(api.Refused):
        seat = api.Seat(campaign, table.chance.choice(["Alice", "Carol"]))
        if wanted := seat.awaited():
            table.typed.append("# a player answers")
            seat.answer(table.faces({"dice": wanted[0].dice, "sides": wanted[0].sides}))
        elif option := table.any(o for o in seat.options() if isinstance(o.command, api.Command)):
            table.typed.append(f"# a player gives {option.command!r}")
            seat.submit(option.command)


def try_something_on_a_copy(table):
    copy, kept, live = f"{table.fresh('try')}.db", table.read("backups"), contents("campaign.db")
    if table.chance.random() < 0.5:
        table.must(f"backup {copy}")
    else:
        shutil.copy("campaign.db", copy)
    assert table.read(f"--campaign {copy} backups")["kept"] == []
    for line in "withdraw", "roll d6", "sortie end":
        table.attempt(f"--campaign {copy} {line}")
    assert (table.read("backups"), contents("campaign.db")) == (kept, live)
    assert table.read(f"--campaign {copy} verify")["ok"]


def go_back(table):
    notes = {text for (text,) in sql("campaign.db", "SELECT text FROM private_notes")}
    backup, sortie = table.any(table.read("backups")["kept"]), table.any(table.read("sortie list"))
    if backup and table.chance.random() < 0.6:
        table.must(f"restore {shlex.quote(backup['path'])} --yes")
    elif sortie:
        table.must(f"restore --before-sortie {sortie['number']} --yes")
    assert notes <= {text for (text,) in sql("campaign.db", "SELECT text FROM private_notes")}


def let_a_sync_client_put_a_stale_file_back(table):
    if Path("stale.db").exists() and table.chance.random() < 0.6:
        table.typed.append("# stale.db is put back")
        Path("stale.db").replace("campaign.db")
    else:
        table.typed.append("# stale.db is taken")
        shutil.copy("campaign.db", "stale.db")


def flip_a_bit_of_a_projection(table):
    newest = "SELECT max(seq), kind, id, state FROM subject_states GROUP BY kind, id"
    rows = [row for row in sql("campaign.db", newest) if row[1] in ("pilot", "aircraft")]
    seq, kind, id, state = table.any(row for row in rows if row[3])
    at = table.any(index for index, letter in enumerate(state) if letter.isdigit())
    flipped = f"substr(state, 1, {at}) || '{chr(ord(state[at]) ^ 1)}' || substr(state, {at + 2})"
    where = f"kind = '{kind}' AND id = {id} AND seq = {seq}"
    table.typed.append(f"# a bit flips in {kind} #{id}")
    sql("campaign.db", f"UPDATE subject_states SET state = {flipped} WHERE {where}")
    table.read(f"{kind} list")


MISHAPS = {
    play_from_a_seat: 8,
    try_something_on_a_copy: 1,
    go_back: 2,
    let_a_sync_client_put_a_stale_file_back: 2,
    flip_a_bit_of_a_projection: 1,
}
