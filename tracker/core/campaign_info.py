"""The campaign itself: its name, its calendar and its switches."""

from msgspec import Struct

from tracker.core.errors import UPGRADE, DamagedLog
from tracker.core.event import Event
from tracker.core.log.line import FORMAT
from tracker.core.phrasing import listed
from tracker.core.state import Implicit, State


class Moment(Struct, frozen=True, order=True):
    """A point in play. The era counts take-offs, landings and moves of the calendar."""

    era: int = 0
    round: int = 0


class CampaignInfo(Implicit, array_like=True):
    kind = "chronicle"

    campaign: str = ""
    name: str = ""
    began: str = ""
    date: str = ""
    seeded: bool = False
    # The latest sortie's number, which is their count only if none was skipped.
    sorties: int = 0
    sortie: int | None = None
    era: int = 0
    round: int = 0
    # Set once any pilot rolls real dice. Until then no command has to look ahead for them.
    table_dice: bool = False
    # Today's date, while `date` is that of a paper sortie that is being recorded.
    resumes: str | None = None
    # The latest correction, so that a fold can tell that it is an event's cause.
    correction: int = 0

    @property
    def moment(self) -> Moment:
        return Moment(self.era, self.round)

    def begin_era(self) -> None:
        self.era += 1
        self.round = 0


class Switches(Implicit):
    kind = "switches"

    values: dict[str, str] = {}


class CampaignBegan(Event, frozen=True):
    category = "campaign"
    public = True

    format: int
    campaign: str
    name: str
    date: str
    seeded: bool

    def fold(self, state: State) -> None:
        if self.format != FORMAT:
            raise DamagedLog(f"The log is in format {self.format}: {UPGRADE}.")
        state.add(CampaignInfo(0, self.campaign, self.name, self.date, self.date, self.seeded))

    def words(self, state: State) -> str:
        dice = ", with seeded dice" if self.seeded else ""
        return f"{self.name} begins on {self.date}{dice}"


class SwitchesSet(Event, frozen=True):
    category = "campaign"
    public = True

    values: dict[str, str]

    def fold(self, state: State) -> None:
        state.get(Switches).values.update(self.values)

    def words(self, state: State) -> str:
        return "Rules: " + listed(f"{name} {value}" for name, value in self.values.items())


class DateReached(Event, frozen=True):
    category = "campaign"
    public = True

    date: str

    def fold(self, state: State) -> None:
        info = state.get(CampaignInfo)
        info.date = self.date
        info.begin_era()

    def words(self, state: State) -> str:
        return f"It is {self.date}"


class RuleOverridden(Event, frozen=True):
    """The GM did something that the rules would have refused."""

    category = "bookkeeping"
    public = True
    wording = ("rule",)

    rule: str
    reason: str

    def words(self, state: State) -> str:
        return f"The GM overrides “{self.rule}”: {self.reason}"
