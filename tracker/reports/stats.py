"""The statistics, worked out from the read tables and the rolls, and their page of charts."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterator

from tracker.campaign import Campaign
from tracker.campaign.when import command_of, first_event_in_play
from tracker.core.campaign_info import CampaignInfo
from tracker.core.dice.roll import GM, DiceRolled
from tracker.core.dice.success import SUCCESSES
from tracker.core.state import State
from tracker.core.undo import Voided
from tracker.reports.graph import Graph, Series
from tracker.reports.pages import page
from tracker.reports.sortie.luck import chance_of_success
from tracker.squadron.aircraft.condition import faults_of
from tracker.squadron.calendar.days import days_after, today
from tracker.squadron.model.aircraft import Aircraft
from tracker.squadron.model.pilot import Pilot, Record
from tracker.squadron.model.sides import side_key, side_then, side_today, sides_of
from tracker.squadron.model.sortie import Sortie
from tracker.squadron.secrecy import existing_side
from tracker.squadron.sorties.losses import LOSS_CAUSES
from tracker.store.read_tables import queries
from tracker.views.stats import (
    FEWEST_BURSTS,
    LEAK_FATES,
    Cause,
    Exchange,
    Fortune,
    Leaks,
    Muster,
    Shooting,
    SideStats,
    Stats,
    decimal,
    extremes,
    fortune,
)
from tracker.war.model import War, forms_of, in_war, the_theatre

# Each kind of leak, and the cause of loss that is its doing.
_LEAKS = {"oil-leak": "oil", "fuel-leak": "fuel"}
_MOST_MUSTERS = 40
BEST_SHOTS, LUCKIEST = 10, 5


def gather_stats(
    campaign: Campaign, side: str | None, since: datetime.date | None = None, war: int | None = None
) -> Stats:
    """With a `side`, only its own figures, since nearly all of them give a secret away.

    With the number of a `war`, they are of that war alone.
    """
    with campaign.database.held():
        state = now = campaign.state()
        side, days = existing_side(state, side), queries.Days(str(since or ""))
        if war is not None:
            the_theatre(now)
            chosen = in_war(now, war).get(War)
            days = queries.Days(max(days.since, chosen.began))
            if chosen.ended:
                days = days._replace(before=days_after(chosen.ended, 1))
                state = _at_the_end_of(campaign, chosen, days)
        side = side_then(now, state, side)
        period = _Period(campaign, state, days)
        spellings = {period.key(each): each for each in sides_of(state)[::-1]}
        names = [side] if side else [each for each in sides_of(state) if each in spellings.values()]
        return Stats(
            seq=state.seq,
            date=state.get(War).ended if days.before else today(state),
            since=days.since or None,
            side=side,
            sorties=len(period.sorties),
            sides=[period.of(name) for name in names],
        )


def _at_the_end_of(campaign: Campaign, war: War, days: queries.Days) -> State:
    """Just before the posting, or before the first sortie that was flown after the ending."""
    later = [id for id, *_ in queries.sorties(campaign.database, queries.Days(days.before))]
    first = min(filter(None, (war.put_by, *later)), default=0)
    return campaign.state(command_of(campaign, first) - 1) if first else campaign.state()


class _Period:
    """What is read once for all sides."""

    def __init__(self, campaign: Campaign, state: State, days: queries.Days) -> None:
        self._campaign, self._state, database = campaign, state, campaign.database
        self.since = days.since
        since = datetime.date.fromisoformat(days.since) if days.since else None
        self._first = first_event_in_play(campaign, state, since) if since else 1
        self._before = campaign.state(self._first - 1)
        self.sorties = [row for row in queries.sorties(database, days) if row[0] <= state.seq]
        self._services = queries.services(database, days)
        self._types = queries.type_records(database, days)
        self._causes = queries.loss_causes(database, days)
        self._leaks = queries.leaks(database, list(_LEAKS), days)
        self._tenures = queries.tenures(database)
        self._pilots = {pilot.id: pilot for pilot in state.all(Pilot)}
        self._fortunes = list(self._read_the_rolls())
        self._takeoffs = self._sampled_takeoffs()

    def key(self, side: str) -> str:
        """What a side's spellings, and its names in earlier wars, have in common."""
        return side_key(side_today(self._state, side))

    def of(self, side: str) -> SideStats:
        key = self.key(side)
        luck = [each for each in self._fortunes if self.key(self._pilots[each.id].side) == key]
        return SideStats(
            side=side,
            shots=sorted(self._shots(key), key=_best_first),
            exchanges=self._exchanges(key),
            loss_causes=self._loss_causes(key),
            leaks=list(self._leaks_of(key)),
            serviceability=list(self._musters(key)),
            luck=sorted(luck, key=lambda each: -each.deviations),
        )

    def _shots(self, side: str) -> Iterator[Shooting]:
        """Over the whole campaign a pilot's record counts, with all that was brought forward."""
        flown = {each.pilot: each for each in self._services}
        for pilot in self._pilots.values():
            if self.key(pilot.side) != side or pilot.stranger:
                continue
            sorties, victories, before = pilot.record.sorties, float(pilot.victories), Record()
            if self.since:
                if pilot.id not in flown:
                    continue
                sorties, victories = flown[pilot.id].sorties, flown[pilot.id].victories
                earlier = self._before.find(Pilot, pilot.id)
                before = earlier.record if earlier else before
            bursts = max(pilot.record.bursts - before.bursts, 0)
            hits = max(pilot.record.hits - before.hits, 0)
            if bursts or victories:
                yield Shooting(
                    id=pilot.id,
                    name=pilot.name,
                    sorties=sorties,
                    bursts=bursts,
                    hits=hits,
                    hits_per_burst=round(hits / bursts, 3) if bursts else None,
                    victories=round(victories, 3),
                )

    def _exchanges(self, side: str) -> list[Exchange]:
        records = defaultdict(list)
        for each in self._types:
            if self.key(each.side) == side:
                records[each.type].append(each)
        found = []
        for type, alike in records.items():
            victories, losses = sum(r.victories for r in alike), sum(r.losses for r in alike)
            exchange = Exchange(
                type=type,
                flights=sum(record.flights for record in alike),
                victories=round(victories, 3),
                losses=losses,
                ratio=round(victories / losses, 3) if losses else None,
            )
            found.append(exchange)
        return sorted(found, key=lambda each: (-each.flights, each.type))

    def _loss_causes(self, side: str) -> list[Cause]:
        counts: Counter[str] = Counter()
        for whose, cause, losses in sorted(self._causes):
            if self.key(whose) == side:
                counts[cause] += losses
        return [
            Cause(
                cause=cause,
                words=LOSS_CAUSES.get(cause, cause),
                losses=losses,
                share=round(losses / counts.total(), 3),
            )
            for cause, losses in counts.most_common()
        ]

    def _leaks_of(self, side: str) -> Iterator[Leaks]:
        for kind in _LEAKS:
            if own := [k for k in self._leaks if (k.kind, self.key(k.side)) == (kind, side)]:
                fates = Counter(_fates(own))
                yield Leaks(
                    kind=kind,
                    count=len(own),
                    flown_again=sum(leak.flown_again for leak in own),
                    fates={fate: fates[fate] for fate in LEAK_FATES},
                )

    def _musters(self, side: str) -> Iterator[Muster]:
        fleet = [each for each in self._tenures if self.key(each.side) == side]
        for state in (*self._takeoffs, self._state) if fleet else ():
            ids = (id for id, _, until in fleet if id <= state.seq < (until or state.seq + 1))
            found = filter(None, (state.find(Aircraft, id) for id in ids))
            serving = [aircraft for aircraft in found if aircraft.status == "in-service"]
            yield Muster(
                date=today(state),
                serviceable=sum(not faults_of(state, aircraft) for aircraft in serving),
                in_service=len(serving),
            )

    def _sampled_takeoffs(self) -> list[State]:
        """The state before each day's first sortie, or in a long campaign before some of them.

        Of a paper sortie's morning nothing is known.
        """
        mornings: dict[str, int] = {}
        for id, date, _ in self.sorties:
            if date not in mornings and not self._state.get(Sortie, id).recorded:
                mornings[date] = id
        ids = list(mornings.values())
        stride = -(-len(ids) // _MOST_MUSTERS) or 1
        commands = (command_of(self._campaign, id) for id in ids[::stride])
        return [self._campaign.state(command - 1) for command in commands]

    def _read_the_rolls(self) -> Iterator[Fortune]:
        undone = {each.id for each in self._state.all(Voided)}
        odds: dict[tuple[object, ...], float] = {}
        chances: defaultdict[int, Counter[float]] = defaultdict(Counter)
        made: Counter[int] = Counter()
        for entry in self._campaign.events(self._first, self._state.seq, types=[DiceRolled]):
            roll = entry.event
            assert isinstance(roll, DiceRolled)
            if roll.target is None or roll.who == GM or entry.command in undone:
                continue
            alike = (roll.target, roll.purpose, roll.dice, roll.sides, roll.add, roll.times)
            if alike not in odds:
                odds[alike] = float(chance_of_success(roll))
            chances[roll.who][odds[alike]] += 1
            made[roll.who] += roll.outcome in SUCCESSES
        for id in sorted(chances.keys() & self._pilots.keys()):
            yield fortune(id, self._pilots[id].name, made=made[id], chances=chances[id])


def _best_first(shot: Shooting) -> tuple[bool, float, float, int]:
    return shot.bursts < FEWEST_BURSTS, -(shot.hits_per_burst or 0), -shot.victories, shot.id


def _fates(leaks: list[queries.Leak]) -> Iterator[str]:
    blamed: set[queries.Loss] = set()
    for leak in leaks:
        if leak.loss and leak.loss.cause == _LEAKS[leak.kind] and leak.loss not in blamed:
            blamed.add(leak.loss)
            yield "brought_down"
        elif leak.loss:
            yield "lost_otherwise"
        elif leak.repaired:
            yield "repaired"
        else:
            yield "leaking" if leak.in_service else "out_of_service"


def stats_page(state: State, stats: Stats, book: object = None) -> str:
    return page(
        "stats.html",
        stats=stats,
        campaign=state.get(CampaignInfo).name,
        form=forms_of(state).book,
        book=book,
        here="stats.html",
        serviceability=_serviceability,
        width=_width,
        decimal=decimal,
        extremes=lambda luck: extremes(luck, LUCKIEST),
        best_shots=BEST_SHOTS,
        fewest_bursts=FEWEST_BURSTS,
        leak_fates=LEAK_FATES,
    )


def _serviceability(musters: list[Muster], style: str) -> Graph:
    serviceable = Series("serviceable", style, [each.serviceable for each in musters])
    damaged = Series("damaged", "unready", [each.in_service - each.serviceable for each in musters])
    return Graph("Aircraft", [each.date for each in musters], [serviceable, damaged])


def _width(value: float | None, whole: float) -> str:
    """A bar's style."""
    return f"width: {round(100 * min((value or 0) / whole, 1), 1) if whole else 0}%"
