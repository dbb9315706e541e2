"""A dispute about an event: what was said, and how the GM ruled. No undo takes any of it back."""

from typing import Literal

from msgspec import Struct

from tracker.core.campaign_info import CampaignInfo
from tracker.core.errors import Refused
from tracker.core.event import Event
from tracker.core.phrasing import because, listed
from tracker.core.remedy import Action
from tracker.core.state import Implicit, State, Subject
from tracker.core.undo import is_undone
from tracker.squadron.model.amended import Correcting, note_amendment
from tracker.squadron.model.sortie import Sortie, sortie_at, sortie_begun_by
from tracker.squadron.pilots.players import side_of_speaker

Ruling = Literal["stands", "corrected"]
Act = Literal["opened", "commented", "withdrawn", "stands", "corrected"]
Status = Literal["open", "withdrawn", "stands", "corrected"]


class Remark(Struct, frozen=True):
    """One step in a dispute, with the campaign's date.

    Every side reads a ruling. Other text is for one `side`: the speaker's, or else the opener's,
    or with None the campaign's own.
    """

    seq: int
    date: str
    by: str
    act: Act
    text: str
    side: str | None = None

    @property
    def is_ruling(self) -> bool:
        return self.act in ("stands", "corrected")


class RemarkRecord(Subject):
    """A remark, under its event's `seq`. `earlier` is the one before it in the same dispute."""

    kind = "remark"
    outlasts_undo = True

    remark: Remark
    earlier: int | None


class Dispute(Subject):
    """An objection to an event, and what came of it.

    `latest` is its last remark, and `closing` the last that ruled on it or withdrew it.
    `corrections` are the commands that carried out its ruling, undone ones included.
    """

    kind = "dispute"
    outlasts_undo = True

    event: int
    opening: Remark
    latest: int
    closed: Status = "open"
    closing: int | None = None
    corrections: list[int] = []

    @property
    def by(self) -> str:
        return self.opening.by

    @property
    def reason(self) -> str:
        return self.opening.text

    def status(self, state: State) -> Status:
        """Undoing the correction leaves the dispute open again."""
        undone = self.corrections and all(is_undone(state, each) for each in self.corrections)
        return "open" if self.closed == "corrected" and undone else self.closed

    def is_taken_back(self, state: State, remark: Remark) -> bool:
        """Whether that was a ruling whose correction has been undone."""
        reopened = self.closing != remark.seq or self.status(state) == "open"
        return remark.act == "corrected" and reopened

    def remarks(self, state: State) -> list[Remark]:
        """Oldest first."""
        found = [state.get(RemarkRecord, self.latest)]
        while found[-1].earlier is not None:
            found.append(state.get(RemarkRecord, found[-1].earlier))
        return [each.remark for each in reversed(found)]

    def note(self, state: State, by: str, act: Act, text: str) -> None:
        """For folds: the present event is a further remark."""
        self.latest = _record(state, by, act, text, self).seq

    def close(self, state: State, by: str, how: Ruling | Literal["withdrawn"], text: str) -> None:
        """For folds: the present event ends it."""
        self.note(state, by, how, text)
        self.closed, self.closing = how, state.seq


def _record(state: State, by: str, act: Act, text: str, within: Dispute | None = None) -> Remark:
    side = side_of_speaker(state, by) or (within.opening.side if within else None)
    remark = Remark(state.seq, state.get(CampaignInfo).date, by, act, text, side)
    state.add(RemarkRecord(state.seq, remark, within.latest if within else None))
    return remark


def remark_at(state: State, seq: int) -> Remark | None:
    record = state.find(RemarkRecord, seq)
    return record.remark if record else None


class Disputed(Implicit):
    """The disputes about one event. Its id is an event's `seq`."""

    kind = "disputed"
    outlasts_undo = True

    disputes: list[int] = []


def disputes_about(state: State, seq: int) -> list[Dispute]:
    return [state.get(Dispute, id) for id in state.get(Disputed, seq).disputes]


class SortieDisputed(Implicit):
    """The disputes about the events from one sortie to the next. Its id is the sortie's."""

    kind = "sortie-disputed"
    outlasts_undo = True

    disputes: list[int] = []


def find_dispute(state: State, number: int) -> Dispute:
    """By its own number, or by that of the event in dispute."""
    if dispute := state.find(Dispute, number):
        return dispute
    about = disputes_about(state, number)
    about = [each for each in about if each.status(state) == "open"] or about
    if not about:
        raise Refused(f"There is no dispute #{number}", Action("see them all", "disputes"))
    if len(about) > 1:
        numbers = listed((f"#{each.id}" for each in about), "or")
        raise Refused(f"There are several disputes about #{number}: choose {numbers}.")
    return about[0]


def speaker(by: str) -> str:
    return "The GM" if by == "gm" else by


class DisputeOpened(Event, frozen=True):
    category = "dispute"

    event: int
    by: str
    reason: str

    def fold(self, state: State) -> None:
        opening = _record(state, self.by, "opened", self.reason)
        state.add(Dispute(state.seq, self.event, opening, latest=state.seq))
        state.get(Disputed, self.event).disputes.append(state.seq)
        # The order to take off comes one event before its sortie.
        if sortie := sortie_begun_by(state, self.event + 1):
            state.get(SortieDisputed, sortie.id).disputes.append(state.seq)

    def words(self, state: State) -> str:
        return f"{self.enemy_words(state)}: {self.reason}"

    def enemy_words(self, state: State) -> str:
        return f"{speaker(self.by)} disputes #{self.event}"


class DisputeCommented(Event, frozen=True):
    category = "dispute"

    dispute: int
    by: str
    text: str

    def fold(self, state: State) -> None:
        state.get(Dispute, self.dispute).note(state, self.by, "commented", self.text)

    def words(self, state: State) -> str:
        return f"{speaker(self.by)} on dispute #{self.dispute}: {self.text}"

    def enemy_words(self, state: State) -> str:
        return f"{speaker(self.by)} comments on dispute #{self.dispute}"


class DisputeWithdrawn(Event, frozen=True):
    category = "dispute"

    dispute: int
    by: str
    reason: str | None

    def fold(self, state: State) -> None:
        state.get(Dispute, self.dispute).close(state, self.by, "withdrawn", self.reason or "")

    def words(self, state: State) -> str:
        return self.enemy_words(state) + because(self.reason)

    def enemy_words(self, state: State) -> str:
        return f"{speaker(self.by)} withdraws dispute #{self.dispute}"


class DisputeRuled(Event, frozen=True):
    category = "dispute"
    public = True

    dispute: int
    event: int
    by: str
    ruling: Ruling
    reason: str

    def fold(self, state: State) -> None:
        dispute = state.get(Dispute, self.dispute)
        dispute.close(state, self.by, self.ruling, self.reason)
        dispute.corrections = []

    def words(self, state: State) -> str:
        fate = "stands" if self.ruling == "stands" else "is corrected"
        return (
            f"{speaker(self.by)} rules on dispute #{self.dispute} that #{self.event} {fate}:"
            f" {self.reason}"
        )


class CorrectionMade(Event, frozen=True):
    """The GM corrects some figures.

    It comes first in its command, and is the `cause` of the changes that follow. It amends the
    record of the `sorties`, and of any in which its dispute's event came about.
    """

    category = "dispute"
    public = True

    dispute: int | None
    reason: str
    sorties: tuple[int, ...] = ()

    def fold(self, state: State) -> None:
        state.get(CampaignInfo).correction = state.seq
        amended = [state.get(Sortie, id) for id in self.sorties]
        dates = {sortie.id: sortie.date for sortie in amended}
        if self.dispute is not None:
            dispute = state.get(Dispute, self.dispute)
            dispute.corrections.append(state.seq - 1)
            amended += filter(None, [sortie_at(state, dispute.event)])
        state.add(Correcting(0, {id: each.id for each in amended for id in each.members}, dates))
        for sortie in amended:
            note_amendment(state, sortie.id)

    def words(self, state: State) -> str:
        occasion = f" for dispute #{self.dispute}" if self.dispute else ""
        return f"A correction{occasion}: {self.reason}"
