"""The ranges of any game's fights, read from its engagements after each command."""

from tracker.core.event import evolve
from tracker.core.replay import by_command
from tracker.core.undo import CommandUndone
from tracker.reports.chart import Point, Track
from tracker.reports.sortie_data import SortieData
from tracker.squadron.model.sortie import current_sortie


def engagement_tracks(data: SortieData) -> list[Track]:
    tracks = dict[frozenset[int], Track]()
    state = data.campaign.state(data.history.entries[0].seq - 1)
    for entries in by_command(data.history.entries):
        # An undone command and its undo cancel out, and may even belong to another sortie.
        undoing = any(isinstance(entry.event, CommandUndone) for entry in entries)
        if undoing or entries[0].seq in data.history.undone:
            continue
        state.seq = entries[0].seq - 1
        for entry in entries:
            evolve(state, entry.event)
        if sortie := current_sortie(state):
            for each in data.system.engagements(state):
                if each.range is not None:
                    pair = each.attacker, each.defender
                    new = Track(len(tracks), pair, [])
                    point = Point(sortie.rounds, each.range, each.attacker)
                    tracks.setdefault(frozenset(pair), new).reach(point)
    return [track for track in tracks.values() if len({point.round for point in track.points}) > 1]
