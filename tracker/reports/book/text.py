"""The campaign book: a static site of the diary, the boards, the records and every report."""

from collections.abc import Container, Iterator, Mapping

from tracker.campaign import Campaign
from tracker.campaign.biography import Biography, biographies
from tracker.reports import checker
from tracker.reports.book.diary import Bookmark, Diary
from tracker.reports.book.edition import Edition, outdated, program
from tracker.reports.book.records import Records, WarLeaf
from tracker.reports.pages import page, stylesheet
from tracker.reports.sortie.report import Digest, Report, digest_of
from tracker.reports.sortie_data import SortieData
from tracker.reports.stats import gather_stats, stats_page
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.model.sortie import Sortie, numbered_sortie
from tracker.squadron.pilots.logbook import logbook
from tracker.squadron.sorties.record import mission_for, record_of
from tracker.war.model import forms_of, in_each_war
from tracker.war.situation import may_see_the_war

INDEX, WAR = "index.html", "war.html"
_STYLE, _STATS = "book.css", "stats.html"
# Each leaf's file, which is its template's name too, and its name in the menu.
_LEAVES = {
    INDEX: "Diary",
    WAR: "The war",
    "aces.html": "Aces",
    "losses.html": "Losses",
    "pilots.html": "Pilots",
    "aircraft.html": "Aircraft",
    _STATS: "Statistics",
}


def _file_of(member: Sortie | Pilot | Aircraft) -> str:
    return f"{member.kind}-{member.number if isinstance(member, Sortie) else member.id}.html"


class Book(Records):
    """The book's pages, and all that their templates draw on.

    Each page can be had alone. What still holds of an `earlier` edition is not worked out again.
    """

    def __init__(
        self, campaign: Campaign, side: str | None, earlier: Edition | None = None
    ) -> None:
        super().__init__(campaign, side)
        state = self.state
        self.checkpoint = campaign.checkpoint(state.seq)
        by_date = [each.number for each in sorted(self.sorties, key=lambda each: each.date)]
        self.neighbours = dict(
            zip(by_date, zip([0, *by_date], [*by_date[1:], 0], strict=False), strict=False)
        )
        self._digests: dict[int, Digest] = {}
        has_war = may_see_the_war(state, self.side)
        self.contents = {file: name for file, name in _LEAVES.items() if has_war or file != WAR}
        self.wars = [WarLeaf(each, self.side) for each in in_each_war(state)] if has_war else []
        self.war_pages = {war.file: war for war in self.wars}
        if len(self.wars) > 1:
            self.war_pages |= {war.stats: war for war in self.wars}
        self.forms = forms_of(state)
        members: list[Sortie | Pilot | Aircraft] = [*self.sorties, *self.pilots, *self.fleet]
        self._members = {_file_of(member): member for member in members}
        self.length = len(members) + len({*self.war_pages, *self.contents}) + 2
        self._frame = repr((program(), self.side, self.home, self.info.name, self.forms, has_war))
        self._settings = {
            each.id: repr(
                (self.neighbours[each.number], mission_for(record_of(state, each), self.side))
            )
            for each in self.sorties
        }
        self._bookmark: Bookmark | None = None
        self._outdated: set[int] | None = None
        self._diary: Diary | None = None
        if earlier:
            self._take_over(earlier)

    def _take_over(self, earlier: Edition) -> None:
        self._outdated = outdated(self.campaign, self.state, earlier, self._frame, self._settings)
        if self._outdated is not None:
            self._bookmark = earlier.diary
            self._digests = {id: d for id, d in earlier.digests.items() if id not in self._outdated}

    def edition(self) -> Edition:
        """All that has been worked out so far."""
        return Edition(
            checkpoint=self.checkpoint,
            frame=self._frame,
            settings=self._settings,
            digests=dict(sorted(self._digests.items())),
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

    def digest(self, number: int) -> Digest:
        """That of a sortie. It is worked out when it is first asked for."""
        id = numbered_sortie(self.state, number).id
        if id not in self._digests:
            self._digests[id] = digest_of(self._data_of(number))
        return self._digests[id]

    def pages(self, but: Container[str] = ()) -> Iterator[tuple[str, str]]:
        """Each file's name and text. The index comes last."""
        names = [
            _STYLE,
            checker.FILE_NAME,
            *self._members,
            *self.war_pages,
            *reversed(self.contents),
        ]
        fleet = [aircraft for aircraft in self.fleet if _file_of(aircraft) not in but]
        lives = biographies(self.campaign, self.state, fleet)
        for name in dict.fromkeys(names):
            if name not in but and (text := self.page(name, lives)):
                yield name, text

    def page(self, name: str, lives: Mapping[int, Biography] | None = None) -> str | None:
        """One file's text, if the book has it. `lives` can hold biographies that are at hand."""
        member = self._members.get(name)
        if isinstance(member, Sortie):
            report = Report(self._data_of(member.number))
            self._digests[member.id] = digest_of(report.data)
            return page("sortie.html", report=report, book=self, address_of="sortie-{}.html".format)
        if isinstance(member, Pilot):
            return page("logbook.html", log=logbook(self.state, member.id), book=self, here=None)
        if isinstance(member, Aircraft):
            life = (lives or biographies(self.campaign, self.state, [member]))[member.id]
            return page("biography.html", life=life, book=self, here=None)
        if (war := self.war_pages.get(name)) and name == war.file:
            return page(WAR, book=self, leaf=war, here=name)
        if war or name == _STATS:
            stats = gather_stats(self.campaign, self.side, war=war.number if war else None)
            return stats_page(self.state, stats, self)
        if name in self.contents:
            return page(name, book=self, here=name)
        if name == checker.FILE_NAME:
            return checker.checker_page()
        return str(stylesheet()) if name == _STYLE else None

    def _data_of(self, number: int) -> SortieData:
        data = SortieData(self.campaign, number, self.side, self.state)
        # Today's checkpoint is on the book's leaves. Here it would outdate every report each time.
        data.checkpoint = self.campaign.checkpoint(data.then.seq)
        return data
