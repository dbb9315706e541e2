"""What the campaign book says of pilots, aircraft and wars: scores, losses and histories."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property
from itertools import groupby
from typing import NamedTuple, TypeVar

from markupsafe import Markup
from msgspec.structs import replace

from tracker.campaign import Campaign
from tracker.campaign.biography import Biography, Happening
from tracker.core.campaign_info import CampaignInfo
from tracker.core.names import name_of, plain
from tracker.core.phrasing import capitalised, figure, spaced, tally
from tracker.core.state import State
from tracker.reports.prose import gathered, long_date, stopped
from tracker.reports.war_drawings import charts_html, map_html
from tracker.squadron.calendar.days import duration
from tracker.squadron.game import game_called
from tracker.squadron.model.aircraft import Aircraft, AircraftRenamed, HitPointsChanged
from tracker.squadron.model.career import Career, Milestone
from tracker.squadron.model.claim import Claim
from tracker.squadron.model.pilot import GONE, Pilot
from tracker.squadron.model.sides import Sides, own_side, side_today
from tracker.squadron.model.sortie import Flight, Sortie
from tracker.squadron.pilots.logbook import LogbookLine
from tracker.squadron.pilots.traits import LUCK_TITLES
from tracker.squadron.secrecy import existing_side, has_heard_of, is_own, may_see, tell
from tracker.squadron.sorties.losses import LOSS_CAUSES
from tracker.squadron.sorties.paper.brought_forward import AircraftBroughtForward
from tracker.squadron.sorties.record import record_of
from tracker.war.epilogue import Service, services
from tracker.war.model import War, the_theatre
from tracker.war.situation import Situation, situation

Member = TypeVar("Member", Pilot, Aircraft)

_MOST_MARKS = 20
# The causes that "ditched" or "abandoned" leaves unsaid.
_BEHIND_A_LOSS = ("airframe", "oil", "fuel")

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


class Records:
    """As one `side` may know them. The `home` side is the reader's, or the campaign's own."""

    def __init__(self, campaign: Campaign, side: str | None) -> None:
        self.campaign = campaign
        self.state = state = campaign.state()
        self.side = existing_side(state, side)
        self.info = state.get(CampaignInfo)
        self.pilots = [p for p in state.all(Pilot) if has_heard_of(state, self.side, p.id)]
        self.fleet = [a for a in state.all(Aircraft) if has_heard_of(state, self.side, a.id)]
        self.sorties, self.claims = state.all(Sortie), state.all(Claim)
        self.home = side_today(state, self.side or own_side(state))

    def name(self, id: int) -> str:
        return name_of(self.state, id)

    def sees(self, id: int) -> bool:
        return may_see(self.state, self.side, id)

    def by_side(self, members: Iterable[Member]) -> dict[str, list[Member]]:
        """The home side comes first."""
        spellings, sides = {plain(self.home): self.home}, {self.home: list[Member]()}
        for member in members:
            name = side_today(self.state, member.side)
            side = spellings.setdefault(plain(name), name)
            sides.setdefault(side, []).append(member)
        return {side: members for side, members in sides.items() if members}

    def standing(self, pilot: Pilot) -> str:
        if pilot.stranger:
            return "Not known"
        return capitalised(spaced(pilot.standing if self.sees(pilot.id) else pilot.status))

    def condition(self, aircraft: Aircraft) -> str:
        if aircraft.status == "lost":
            return "Lost"
        if aircraft.stranger or not self.sees(aircraft.id):
            return "Not known"
        if aircraft.status != "in-service":
            return capitalised(spaced(aircraft.status))
        faulty = game_called(aircraft.system).faults(self.state, aircraft)
        return "Damaged" if faulty else "Serviceable"

    def totals(self) -> list[tuple[str, object]]:
        ours = self.by_side(self.pilots).get(self.home, [])
        victories = sum((pilot.victories for pilot in ours), Fraction())
        was_posted = self.state.get(Sides).became and self.home == own_side(self.state)
        gone = sum(pilot.status in GONE for pilot in ours)
        return [
            ("Sorties", len(self.sorties)),
            ("Victories" if was_posted else f"{self.home} victories".strip(), tally(victories)),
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
                    self._awards(pilot),
                )
                for pilot in pilots
            ]
            for side, pilots in sides.items()
        }

    def _awards(self, pilot: Pilot) -> list[str]:
        return [h.title for h in self.state.get(Career, pilot.id).honours if h.kind == "award"]

    def losses(self) -> dict[str, list[tuple[Sortie, Flight, str]]]:
        downed = defaultdict(list)
        for sortie in self.sorties:
            for flight in record_of(self.state, sortie).downed():
                downed[flight.aircraft].append((sortie, flight))
        sides = self.by_side(aircraft for aircraft in self.fleet if aircraft.id in downed)
        return {
            side: sorted(
                ((*loss, aircraft.type) for aircraft in fleet for loss in downed[aircraft.id]),
                key=lambda loss: (loss[0].date, loss[0].number),
            )
            for side, fleet in sides.items()
        }

    def cause(self, flight: Flight) -> str:
        """How it came down, and what led to that if the reader may know and it says more."""
        traced = flight.lost_to in _BEHIND_A_LOSS and self.sees(flight.aircraft)
        return capitalised(flight.out_how) + (f" ({LOSS_CAUSES[flight.lost_to]})" if traced else "")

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
            *([("Advantage", LUCK_TITLES[pilot.luck])] if pilot.luck != "none" else []),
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
            for each in _with_patches_joined(life.happenings)
            if each.kind not in ("hit", "other") or isinstance(each.entry.event, _ALSO_TOLD)
            if (words := tell(self.state, each.entry, self.side))
        ]
        runs = (list(run) for _, run in groupby(told, lambda pair: (pair[0].date, pair[0].sortie)))
        return [(run[0][0], " ".join(map(stopped, gathered(w for _, w in run)))) for run in runs]


def _with_patches_joined(happenings: list[Happening]) -> list[Happening]:
    """A mechanic patches by the hour. A day of that is told as one repair."""
    joined: list[Happening] = []
    for each in happenings:
        last = joined[-1] if joined and joined[-1].date == each.date else None
        earlier, patch = last and _patch(last), _patch(each)
        if earlier and patch and (earlier.hp, earlier.reason) == (patch.before, patch.reason):
            whole = replace(patch, before=earlier.before)
            joined[-1] = replace(each, entry=replace(each.entry, event=whole))
        else:
            joined.append(each)
    return joined


def _patch(happening: Happening) -> HitPointsChanged | None:
    event = happening.entry.event
    return event if isinstance(event, HitPointsChanged) and happening.kind == "repair" else None


class WarLeaf:
    """What the templates draw on, through one side's eyes or the GM's.

    `file` is its own page, and `stats` that of its statistics.
    """

    def __init__(self, state: State, side: str | None) -> None:
        self._state, self._side, self.theatre = state, side, the_theatre(state)
        war = state.get(War)
        self.number = war.number
        self.file = f"war-{war.number}.html" if war.followed else "war.html"
        self.stats = f"stats-{war.number}.html"

    @cached_property
    def situation(self) -> Situation:
        return situation(self._state, self._side)

    def map(self) -> Markup:
        return map_html(self.theatre, self.situation)

    def charts(self) -> Markup:
        return charts_html(self.theatre, self.situation)

    def scorers(self) -> list[Service]:
        """Those of the squadron who scored in this war."""
        return [each for each in services(self._state) if each.ours and each.victories]
