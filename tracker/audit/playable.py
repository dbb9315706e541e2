"""How much of a log can be played on, even if the rules deny one of its commands.

That play did happen, so it is kept, and `verify` goes on naming the command.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress

from tracker.audit.chain import commands, links
from tracker.audit.verdict import Unsound, Verdict
from tracker.audit.verify import owed_after
from tracker.core.errors import DamagedLog
from tracker.core.log.checkpoint import Checkpoint
from tracker.core.replay import Replay, undone_in


def playable_head(
    lines: Callable[[], Iterable[str]], verdict: Verdict, *, end_is_proved: bool
) -> Checkpoint:
    """The end of the whole commands that are chained, and fit those before them.

    No hash covers an exported log's last line, so there a denied last command counts as damage.
    """
    if not (verdict.fault and verdict.fault.is_misjudged):
        return verdict.head
    head, replay, kept = verdict.head, Replay(undone_in(lines())), 0
    with suppress(Unsound, DamagedLog):
        for command in commands(links(lines())):
            replay.run(link.entry for link in command)
            kept = command[0].entry.seq
            if not owed_after(command, []):
                head = Checkpoint(command[-1].entry.seq, command[-1].hash)
        if not end_is_proved and kept <= verdict.fault.seq:
            return verdict.head
    return head
