"""The ways a request is turned down. Each message is one sentence: the cause and the way out."""

from tracker.core.remedy import Advice, Remedy

# The package index's "tracker" is another project, so the way must never be to fetch that name.
UPGRADE = (
    "upgrade tracker by running “pip install .” or “uv tool install --reinstall .” in a newer"
    " copy of dogfight-tracker"
)


class Refused(Exception):
    """The request cannot be carried out, and nothing was written.

    It is a `reason` and any ways out: remedies, or plain words. `str` gives the whole sentence.
    """

    def __init__(self, reason: object = "", *ways: Remedy | str) -> None:
        self.advice = Advice(reason if isinstance(reason, str) else str(reason), *ways)
        super().__init__(str(self.advice))

    @property
    def reason(self) -> str:
        return self.advice.reason

    @property
    def remedies(self) -> tuple[Remedy, ...]:
        """The ways out that a program can act on, the likeliest first."""
        return self.advice.remedies


class NothingToDo(Refused):
    """What was asked for already holds, so there is nothing to write."""


class Stale(Refused):
    """The campaign has moved on since the caller last looked at it."""


class DamagedLog(Refused):
    """A line is not a well-formed event that this version of the tool knows."""
