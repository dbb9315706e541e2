"""The campaign book: a static site of the diary, the boards, the records and every report."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from itertools import groupby
from typing import NamedTuple, TypeVar

from tracker.campaign import Campaign
from tracker.campaign.biography import Biography, Happening, biographies
from tracker.core.campaign_info import CampaignInfo
from tracker.core.names import name_of, plain
from tracker.core.phrasing import figure, spaced, tally
from tracker.reports import checker
from tracker.reports.diary import Bookmark, Diary
from tracker.reports.edition import Edition, outdated, program
from tracker.reports.pages import page, stylesheet
from tracker.reports.prose import gathered, long_date, opening, stopped
from tracker.reports.report import Digest, Report, digest_of
from tracker.reports.sortie_data import SortieData
from tracker.reports.stats.charts import stats_page
from tracker.reports.stats.gathering import gather_stats
from tracker.reports.war_leaf import WarLeaf
from tracker.squadron.days import duration
from tracker.squadron.game import game_called
from tracker.squadron.logbook import LogbookLine, logbook
from tracker.squadron.model.aircraft import Aircraft, AircraftRenamed
from tracker.squadron.model.career import Career, Milestone
from tracker.squadron.model.claim import Claim
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sides import own_side
from tracker.squadron.model.sortie import Flight, Sortie
from tracker.squadron.paper.brought_forward import AircraftBroughtForward
from tracker.squadron.secrecy import has_heard_of, is_own, may_see, side_called, tell
from tracker.war.model import forms_of
from tracker.war.situation import may_see_the_war, objective_of

Member = TypeVar("Member", Pilot, Aircraft)

INDEX = "index.html"
_STYLE, _STATS = "book.css", "stats.html"
# Each leaf's file, its name in the menu, and its template.
LEAVES = (
    (INDEX, "Diary", "diary.html"),
    ("aces.html", "Aces", "aces.html"),
    ("losses.html", "Losses", "losses.html"),
    ("pilots.html", "Pilots", "pilots.html"),
    ("aircraft.html", "Aircraft", "hangar.html"),
    (_STATS, "Statistics", _STATS),
)
WAR_LEAF = ("war.html", "The war", "war.html")
_MOST_MARKS = 20

_ALSO_TOLD = (AircraftRenamed, AircraftBroughtForward)


class Score(NamedTuple):
    place: int
    pilot: Pilot
    probable: int
    damaged: int
    honours: list[str]

    @property
    def marks(self) -> str:
        whole, part = divmod(self.pilot.victories, 1)
        return "✚" * min(whole, _MOST_MARKS) + ("+" if part or whole > _MOST_MARKS else "")


def book_pages(campaign: Campaign, side: str | None = None) -> Iterator[tuple[str, str]]:
    """Each file's name and text. The index comes last."""
    return Book(campaign, side).pages()


def _file_of(member: Sortie | Pilot | Aircraft) -> str:
    return f"{member.kind}-{member.number if isinstance(member, Sortie) else member.id}.html"


class _Digests(dict[int, Digest]):
    """By a sortie's number. Each is worked out when it is first asked for."""

    def __init__(self, data_of: Callable[[int], SortieData]) -> None:
        self._data_of = data_of

    def __missing__(self, number: int) -> Digest:
        return self.setdefault(number, digest_of(self._data_of(number)))


class Book:
    """What the templates draw on. The `home` side is the reader's, or the campaign's own.

    Each page can be had alone. What still holds of an `earlier` edition is not worked out again.
    """

    def __init__(
        self, campaign: Campaign, side: str | None, earlier: Edition | None = None
    ) -> None:
        self.campaign = campaign
        self.state = state = campaign.state()
        self.side = side_called(state, side)
        self.info = state.get(CampaignInfo)
        self.checkpoint = campaign.checkpoint(state.seq)
        self.pilots = [p for p in state.all(Pilot) if has_heard_of(state, self.side, p.id)]
        self.fleet = [a for a in state.all(Aircraft) if has_heard_of(state, self.side, a.id)]
        self.sorties, self.claims = state.all(Sortie), state.all(Claim)
        self.home = self.side or own_side(state)
        by_date = [each.number for each in sorted(self.sorties, key=lambda each: each.date)]
        self.neighbours = dict(
            zip(by_date, zip([0, *by_date], [*by_date[1:], 0], strict=False), strict=False)
        )
        self.digests = _Digests(self._data_of)
        has_war = may_see_the_war(state, self.side)
        self.leaves = (LEAVES[0], WAR_LEAF, *LEAVES[1:]) if has_war else LEAVES
        self.contents = [(file, name) for file, name, _ in self.leaves]
        self.forms = forms_of(state)
        members: list[Sortie | Pilot | Aircraft] = [*self.sorties, *self.pilots, *self.fleet]
        self._members = {_file_of(member): member for member in members}
        self.length = len(members) + len(self.leaves) + 2
        self._frame = repr((program(), self.side, self.home, self.info.name, self.forms, has_war))
        self._settings = {
            each.id: repr((self.neighbours[each.number], objective_of(state, each.id, self.side)))
            for each in self.sorties
        }
        self._bookmark: Bookmark | None = None
        self._outdated: set[int] | None = None
        self._diary: Diary | None = None
        if earlier:
            self._take_over(earlier)

    def _take_over(self, earlier: Edition) -> None:
        self._outdated = outdated(self.campaign, self.state, earlier, self._frame, self._settings)
        if self._outdated is None:
            return
        self._bookmark = earlier.diary
        for sortie in self.sorties:
            if sortie.id in earlier.digests and sortie.id not in self._outdated:
                self.digests[sortie.number] = earlier.digests[sortie.id]

    def edition(self) -> Edition:
        """All that has been worked out so far."""
        known = (sortie for sortie in self.sorties if sortie.number in self.digests)
        return Edition(
            checkpoint=self.checkpoint,
            frame=self._frame,
            settings=self._settings,
            digests={sortie.id: self.digests[sortie.number] for sortie in known},
            diary=self._diary.bookmark if self._diary else self._bookmark,
        )

    def unchanged(self) -> list[str]:
        """The pages that are as they were in the earlier edition."""
        if self._outdated is None:
            return []
        return [name for name, each in self._members.items() if each.id not in self._outdated]

    @property
    def diary(self) -> Diary:
        if self._diary is None:
            self._diary = Diary(self.campaign, self.state, self.home, self.side, self._bookmark)
        return self._diary

    @cached_property
    def war(self) -> WarLeaf | None:
        return WarLeaf(self.state, self.side) if WAR_LEAF in self.leaves else None

    def pages(self, but: Container[str] = ()) -> Iterator[tuple[str, str]]:
        leaves = [file for file, *_ in reversed(self.leaves)]
        names = [_STYLE, checker.FILE_NAME, *self._members, *leaves]
        fleet = [aircraft for aircraft in self.fleet if _file_of(aircraft) not in but]
        lives = biographies(self.campaign, self.state, fleet)
        for name in names:
            if name not in but and (text := self.page(name, lives)):
                yield name, text

    def page(self, name: str, lives: Mapping[int, Biography] | None = None) -> str | None:
        """One file's text, if the book has it. `lives` can hold biographies that are at hand."""
        member = self._members.get(name)
        if isinstance(member, Sortie):
            report = Report(self._data_of(member.number))
            self.digests[member.number] = report.digest
            return page("sortie.html", report=report, book=self)
        if isinstance(member, Pilot):
            return page("logbook.html", log=logbook(self.state, member.id), book=self, here=None)
        if isinstance(member, Aircraft):
            life = (lives or biographies(self.campaign, self.state, [member]))[member.id]
            return page("biography.html", life=life, book=self, here=None)
        if name == _STATS:
            return stats_page(self.state, gather_stats(self.campaign, self.side), self)
        for file, _, template in self.leaves:
            if name == file:
                return page(template, book=self, here=file)
        if name == checker.FILE_NAME:
            return checker.checker_page()
        return str(stylesheet()) if name == _STYLE else None

    def _data_of(self, number: int) -> SortieData:
        data = SortieData(self.campaign, number, self.side, self.state)
        # Today's checkpoint is on the book's leaves. Here it would outdate every report each time.
        data.checkpoint = self.campaign.checkpoint(data.then.seq)
        return data

    def name(self, id: int) -> str:
        return name_of(self.state, id)

    def sees(self, id: int) -> bool:
        return may_see(self.state, self.side, id)

    def by_side(self, members: Iterable[Member]) -> dict[str, list[Member]]:
        """The home side comes first."""
        spellings, sides = {plain(self.home): self.home}, {self.home: list[Member]()}
        for member in members:
            side = spellings.setdefault(plain(member.side), member.side)
            sides.setdefault(side, []).append(member)
        return {side: members for side, members in sides.items() if members}

    def standing(self, pilot: Pilot) -> str:
        if pilot.stranger:
            return "Not known"
        return opening(spaced(pilot.standing if self.sees(pilot.id) else pilot.status))

    def condition(self, aircraft: Aircraft) -> str:
        if aircraft.status == "lost":
            return "Lost"
        if aircraft.stranger or not self.sees(aircraft.id):
            return "Not known"
        if aircraft.status != "in-service":
            return opening(spaced(aircraft.status))
        faulty = game_called(aircraft.system).faults(self.state, aircraft)
        return "Damaged" if faulty else "Serviceable"

    def totals(self) -> list[tuple[str, object]]:
        ours = self.by_side(self.pilots).get(self.home, [])
        victories = sum((pilot.victories for pilot in ours), Fraction())
        gone = sum(pilot.status in ("killed", "missing", "captured") for pilot in ours)
        return [
            ("Sorties", len(self.sorties)),
            (f"{self.home} victories".strip(), tally(victories)),
            ("Aircraft down", len(self.losses().get(self.home, []))),
            ("Aircrew lost", gone),
        ]

    def scores(self) -> dict[str, list[Score]]:
        """Pilots with equal victories share a place."""
        results = Counter(
            (pilot, claim.result)
            for claim in self.claims
            if claim.verdict == "confirmed"
            for pilot in claim.pilots
        )
        scorers = {pilot for pilot, _ in results}
        ranked = sorted(self.pilots, key=lambda pilot: -pilot.victories)
        sides = self.by_side(pilot for pilot in ranked if pilot.victories or pilot.id in scorers)
        return {
            side: [
                Score(
                    1 + bisect_left(pilots, -pilot.victories, key=lambda other: -other.victories),
                    pilot,
                    results[pilot.id, "probable"],
                    results[pilot.id, "damaged"],
                    [
                        h.title
                        for h in self.state.get(Career, pilot.id).honours
                        if h.kind == "award"
                    ],
                )
                for pilot in pilots
            ]
            for side, pilots in sides.items()
        }

    def losses(self) -> dict[str, list[tuple[Sortie, Flight, str]]]:
        downed = defaultdict(list)
        for sortie in self.sorties:
            for flight in sortie.flights:
                if flight.status == "downed":
                    downed[flight.aircraft].append((sortie, flight))
        sides = self.by_side(aircraft for aircraft in self.fleet if aircraft.id in downed)
        return {
            side: sorted(
                ((*loss, aircraft.type) for aircraft in fleet for loss in downed[aircraft.id]),
                key=lambda loss: (loss[0].date, loss[0].number),
            )
            for side, fleet in sides.items()
        }

    def particulars(self, pilot: Pilot) -> list[tuple[str, object]]:
        profile, record = pilot.profile, pilot.record
        known: list[tuple[str, object]] = [
            ("Status", self.standing(pilot)),
            ("Joined", long_date(pilot.joined)),
            ("Sorties", record.sorties),
            ("Victories", tally(pilot.victories)),
        ]
        if pilot.stranger or not self.sees(pilot.id):
            return known
        return [
            *known,
            ("Hours", duration(record.minutes)),
            ("Bursts fired", record.bursts),
            ("Hits scored", record.hits),
            ("Times brought down", record.losses),
            ("Piloting", profile.piloting),
            ("Tactics", profile.tactics),
            ("Gunner", profile.gunner),
            ("HP", f"{figure(pilot.hp)} of {profile.hp}"),
        ]

    def milestones(self, pilot: Pilot) -> list[Milestone]:
        everything = sorted(self.state.get(Career, pilot.id).milestones, key=lambda m: m.date)
        if self.sees(pilot.id):
            return everything
        entries = (next(self.campaign.events(each.seq, each.seq)) for each in everything)
        heard = {entry.seq for entry in entries if is_own(self.state, entry, self.side)}
        return [each for each in everything if each.seq in heard]

    def remarks(self, line: LogbookLine, pilot: Pilot) -> list[str]:
        if self.sees(pilot.id):
            return line.remarks
        everything = self.state.get(Career, pilot.id).milestones
        hidden = {each.text for each in everything} - {each.text for each in self.milestones(pilot)}
        return [remark for remark in line.remarks if remark not in hidden]

    def history(self, life: Biography) -> list[tuple[Happening, str]]:
        """A passage for each sortie, and for each day between. Single hits are in the reports."""
        told = [
            (each, words)
            for each in life.happenings
            if each.kind not in ("hit", "other") or isinstance(each.entry.event, _ALSO_TOLD)
            if (words := tell(self.state, each.entry, self.side))
        ]
        runs = (list(run) for _, run in groupby(told, lambda pair: (pair[0].date, pair[0].sortie)))
        return [(run[0][0], " ".join(map(stopped, gathered(w for _, w in run)))) for run in runs]
