"""The story of a sortie that was played on paper, which says no more than was recorded."""

from collections.abc import Iterator

from tracker.core.phrasing import capitalised, listed
from tracker.reports.chart import Mark, Track
from tracker.reports.narrators.memories import before_the_fight, leaks_of
from tracker.reports.narrators.plain import Narrator
from tracker.reports.plan import Plan
from tracker.reports.prose import Chapter, Sentence, formation
from tracker.reports.sortie import form, outcome
from tracker.squadron.model.claim import Claim, ClaimMade
from tracker.squadron.model.sortie import Flight
from tracker.squadron.model.sortie_events import AircraftDowned, SortieBegan
from tracker.squadron.sorties.paper.events import SortieDescribed, SortieRecorded


class PaperNarrator(Narrator):
    """It serves every game, since a paper sortie has no moves to tell."""

    def story(self) -> list[Chapter]:
        accounts = [
            [Sentence(line.strip(), (fact.seq,))]
            for fact, account in self.data.each(SortieDescribed)
            for line in account.text.splitlines()
            if line.strip()
        ]
        told = [
            [*self._flown(), *before_the_fight(self.data)],
            *accounts,
            list(self._claims()),
            list(self._harm()),
        ]
        return [Chapter("", [paragraph for paragraph in told if paragraph])]

    def headline(self) -> str:
        return outcome.headline(self.data) or "No aircraft recorded as lost"

    def tracks(self) -> list[Track]:
        return []

    def marks(self) -> list[Mark]:
        return []

    def plan(self, flight: Flight) -> Plan:
        """The game knows where on an aircraft each fault lies."""
        own = self.data.system.narrator
        narrator: Narrator = own.load()(self.data) if own else Narrator(self.data)
        return narrator.plan(flight)

    def _flown(self) -> Iterator[Sentence]:
        data = self.data
        force = form.our_force(data, data.ours)
        crews = listed(data.styled(flight.pilot) for flight in data.ours)
        yield self.say(f"{capitalised(force)} flew: {crews}", data.each(SortieBegan)[0][0])
        marked = data.each(SortieRecorded)[0][0]
        yield self.say("The sortie was played on paper, and this is its record", marked)

    def _claims(self) -> Iterator[Sentence]:
        """As they stand today."""
        data = self.data
        made = {fact.seq: fact for fact, _ in data.each(ClaimMade)}
        alike: dict[tuple[tuple[int, ...], str], list[Claim]] = {}
        for claim in data.our_claims:
            if claim.id in made and claim.pilots:
                alike.setdefault((claim.pilots, _deed(claim)), []).append(claim)
        for (pilots, deed), claims in alike.items():
            victims = formation(data.type_of(claim.victim) for claim in claims)
            text = f"{listed(map(self.who, pilots))} {deed.format(victims)}"
            note = outcome.credit(data, claims[0]) if claims[0].share else ""
            yield self.say(text, *(made[claim.id] for claim in claims), note=note)

    def _harm(self) -> Iterator[Sentence]:
        data = self.data
        began = data.each(SortieBegan)[0][0]
        falls = {downed.aircraft: fact for fact, downed in data.each(AircraftDowned)}
        for flight in data.record.downed(data.camp):
            fate = "was lost" if data.record.is_lost(flight) else "came down"
            text = f"{self.machine(flight.aircraft)} {fate} ({flight.out_how})"
            note = f"{data.name(flight.aircraft)} down"
            yield self.say(text, falls.get(flight.aircraft, began), note=note)
        for flight in data.ours:
            if flight.status == "landed" and (state := self.condition(flight)):
                causes = {fault.cause for fault in data.faults(flight)}
                hits = (fact for fact in data.facts if fact.seq in causes)
                yield self.say(state, next(hits, began))
            yield from leaks_of(data, flight)
            for member in flight.crew:
                lot = ["bailed out"] if member in flight.bailed_out else []
                lot += [f"was {fate}"] if (fate := data.fate_of(member)) else []
                standing = {each.seq for each in data.record.milestones(member)}
                facts = [fact for fact in data.facts if fact.seq in standing]
                if lot:
                    yield self.say(f"{self.who(member)} {listed(lot)}", *facts[-1:] or [began])


def _deed(claim: Claim) -> str:
    """What its pilots did, with a blank for the victims."""
    if claim.verdict != "confirmed":
        standing = "unconfirmed" if claim.verdict == "open" else "which was denied"
        return f"claimed {{}} as {claim.result}, {standing}"
    if claim.result != "destroyed":
        return "probably destroyed {}" if claim.result == "probable" else "damaged {}"
    if claim.outsiders:
        return "shared {} with others"
    return "destroyed {}" if claim.shared_among == 1 else "shared {}"
