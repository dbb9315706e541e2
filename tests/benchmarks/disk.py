"""The room that undoing, notes and a long dispute take."""

import datetime

from tests.benchmarks.timing import LINEAR, Figure
from tracker.campaign import Campaign
from tracker.core.commands.undoing import Undo
from tracker.squadron.corrections.dispute import find_dispute
from tracker.squadron.corrections.dispute_commands import CommentOnDispute, OpenDispute
from tracker.squadron.life.free_roll import FreeRoll
from tracker.squadron.notes import CAMPAIGN, AddNote

FEW, MANY = 100, 1_000


def _rolls_undone(state, count):
    return [FreeRoll("3d6")] * count + [Undo()] * count


def _notes(state, count):
    return [AddNote(CAMPAIGN, f"Note {number}") for number in range(count)]


def _comments(state, count):
    yield OpenDispute(1, "Ann", "The date is wrong")
    dispute = find_dispute(state, 1).id
    yield from (CommentOnDispute(dispute, "Ann", f"Point {number}") for number in range(count))


COURSES = {"rolls undone": _rolls_undone, "notes": _notes, "comments on a dispute": _comments}


def figures(folder, paths):
    for what, course in COURSES.items():
        few, many = (bytes_each(folder, course, count) for count in (FEW, MANY))
        title = f"Disk, {MANY:,} {what}"
        yield Figure(title, f"{many:,.0f} B each", f"at {FEW}: {few:,.0f} B", many / few, LINEAR)


def bytes_each(folder, course, count):
    path = folder / "disk.db"
    with Campaign.create(path, "Disk", datetime.date(1940, 7, 10), seed="benchmark") as campaign:
        empty = path.stat().st_size
        with campaign.transaction() as table:
            for command in course(table.state, count):
                table.execute(command)
    grown = path.stat().st_size - empty
    path.unlink()
    return grown / count
