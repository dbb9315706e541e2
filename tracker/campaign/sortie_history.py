"""One sortie's stretch of the log, as it was played and as rulings have left it."""

from collections.abc import Iterable, Iterator
from functools import cache, cached_property, partial
from itertools import takewhile

from tracker.audit.as_ruled import AsRuled, as_ruled, replay_as_ruled
from tracker.audit.derive_corrections import carried_into
from tracker.audit.differences import changed_figures, figures_in
from tracker.campaign.campaign import Campaign
from tracker.core.event import Entry, Event, evolve
from tracker.core.replay import by_command
from tracker.core.state import State
from tracker.core.undo import is_undone
from tracker.squadron.corrections.correcting import Amendment
from tracker.squadron.corrections.dispute import (
    CorrectionMade,
    Dispute,
    SortieDisputed,
    disputes_about,
)
from tracker.squadron.corrections.fields import Why
from tracker.squadron.corrections.rereading import ModifierCorrected, Rereadings, RollCorrected
from tracker.squadron.model.amended import Amended, Correcting, is_overturned
from tracker.squadron.model.raid import BombsDropped
from tracker.squadron.model.sortie import Sortie
from tracker.squadron.model.sortie_events import AircraftDowned, TimeLogged
from tracker.squadron.sorties.record import record_of


class SortieHistory:
    """It reads nothing of any other sortie, and so costs the same in a campaign of any length.

    `span` has its first and last events, and `then` is the state when it closed. `record` is how
    it stands `now`, with the damage and the counters of its aircraft.
    """

    def __init__(self, campaign: Campaign, now: State, sortie: Sortie) -> None:
        self._campaign, self._now, self._sortie = campaign, now, sortie
        self._replayed = cache(partial(replay_as_ruled, campaign))
        first = next(campaign.events(sortie.id, sortie.id)).command
        self.span, landing, self.then = (
            self._as_recorded(first) if sortie.recorded else self._as_played(first)
        )
        for correction in self.corrections:
            if correction[0].seq > self.then.seq:
                self._amend(landing, correction)
        self.record = record_of(now, sortie, landing)

    @cached_property
    def entries(self) -> list[Entry]:
        """As the log has them, undone ones included."""
        return list(self._campaign.events(*self.span))

    @cached_property
    def undone(self) -> set[int]:
        commands = {entry.command for entry in self.entries}
        return {command for command in commands if is_undone(self.then, command)}

    @cached_property
    def corrections(self) -> list[list[Entry]]:
        """The events of each standing command that amends its record."""
        made = self._now.get(Amended, self._sortie.id).corrections
        return [self._campaign.command_at(seq) for seq in made]

    @cached_property
    def disputes(self) -> list[Dispute]:
        """Those about its events, and about claims that were made after it."""
        now, (first, last) = self._now, self.span
        near = (now.get(Dispute, id) for id in now.get(SortieDisputed, self._sortie.id).disputes)
        later = (claim.id for claim in self.record.claims if claim.id > last)
        return [
            *(dispute for dispute in near if first <= dispute.event <= last),
            *(dispute for claim in later for dispute in disputes_about(now, claim)),
        ]

    @cached_property
    def reread(self) -> dict[int, AsRuled]:
        """The commands whose dice a ruling has changed."""
        first, last = self.span
        return {
            command: as_ruled(self._replayed(ruled))
            for command, ruled in self._now.get(Rereadings).commands.items()
            if first <= command <= last
        }

    @cached_property
    def standing(self) -> list[Entry]:
        """What is now held to have happened. A ruling on dice shows in the command it changed."""
        standing = []
        for command in by_command(self.entries):
            if command[0].command in self.reread:
                standing += self.reread[command[0].command].entries
            elif command[0].command not in self.undone and not is_rereading(command):
                standing += command
        return standing

    @cached_property
    def _ruled_falls(self) -> dict[int, int]:
        """The first place at which a ruling has brought each aircraft down."""
        ruled = (entry for each in self.reread.values() for entry in each.entries if not entry.body)
        falls = ((e.seq, e.event.aircraft) for e in ruled if isinstance(e.event, AircraftDowned))
        return {aircraft: seq for seq, aircraft in sorted(falls, reverse=True)}

    def is_overturned(self, seq: int, command: int, event: Event) -> bool:
        """Whether a correction that changed no dice has taken back a standing event."""
        if isinstance(event, AircraftDowned | BombsDropped):
            (flight,) = (each for each in self.record.flights if each.aircraft == event.aircraft)
            if isinstance(event, BombsDropped):
                return not self.record.has_bombed(flight)
            return flight.status != "downed" or self._ruled_falls.get(event.aircraft, seq) < seq
        return command not in self.reread and is_overturned(self._now, seq)

    def _as_played(self, first: int) -> tuple[tuple[int, int], State, State]:
        """Its span, and the states before and after landing.

        Landing rearms the guns and stops the counters, so damage is read from just before it.
        """
        campaign, ended = self._campaign, self._sortie.ended
        if not ended:
            return (first, self._now.seq), self._now, self._now
        closing = campaign.command_at(ended)
        landing, then = campaign.state(closing[0].seq - 1), campaign.state(closing[-1].seq)
        _fold_up_to_landing(landing, (entry.event for entry in closing))
        return (first, then.seq), landing, then

    def _as_recorded(self, command: int) -> tuple[tuple[int, int], State, State]:
        """The same of a paper sortie, which may be one of thousands in a single command."""
        landing, then = self._campaign.states_around(command)
        span = self._sortie.id, self._sortie.ended or self._now.seq
        landing.seq = self._sortie.id - 1
        _fold_up_to_landing(landing, (entry.event for entry in self._campaign.events(*span)))
        return span, landing, then

    def _amend(self, landing: State, correction: list[Entry]) -> None:
        """Give the aircraft, as they came down, what a later correction says of their damage."""
        made = next(each for each in correction if isinstance(each.event, CorrectionMade))
        assert isinstance(made.event, CorrectionMade)
        before, after = self._campaign.states_around(made.command)
        found = (*self._reread_by(landing, before, after), *self._set_by(landing, before, after))
        landing.seq = made.seq
        for (aircraft, key), value in {(a.owner, a.figure): a.value for a in found}.items():
            held = figures_in(landing, aircraft, self._sortie.id).get(key)
            if held and held.figure.system and held.figure.of == "aircraft" and held.value != value:
                for event in held.figure.correct(
                    held.spot, value, Why(made.event.reason, made.seq)
                ):
                    evolve(landing, event)

    def _reread_by(self, landing: State, before: State, after: State) -> Iterator[Amendment]:
        """Other dice change the damage, even if it has been repaired since."""
        for command, ruled in after.get(Rereadings).commands.items():
            earlier = before.get(Rereadings).commands.get(command)
            if ruled != earlier and self.span[0] <= command <= self.span[1]:
                replayed = self._replayed(ruled)
                was = [entry.event for entry in replayed.entries]
                if earlier:
                    was = self._replayed(earlier).events
                real, supposed = (self._in_the_air(command, e) for e in (was, replayed.events))
                yield from carried_into(
                    landing, replayed._replace(real=real, supposed=supposed), self._aircraft
                )

    def _in_the_air(self, command: int, events: Iterable[Event]) -> State:
        """The state after a command's events, or if it lands the sortie, just before that."""
        state = self._campaign.state(command - 1)
        _fold_up_to_landing(state, events)
        return state

    def _set_by(self, landing: State, before: State, after: State) -> Iterator[Amendment]:
        """A figure that still stood as the sortie left it is the sortie's to be corrected in."""
        for id in self._aircraft:
            if after.get(Correcting).sorties.get(id) != self._sortie.id:
                continue
            landed = figures_in(landing, id, None)
            for old, new in changed_figures(before, after, id, None):
                was = landed.get(new.key) if new and new.figure.carries != "derived" else None
                if new and (not old or (was and was.value == old.value)):
                    yield Amendment(id, new.key, new.value)

    @property
    def _aircraft(self) -> list[int]:
        return [flight.aircraft for flight in self._sortie.flights]


def is_rereading(command: Iterable[Entry]) -> bool:
    """Whether these are the events of a ruling that changes another command's dice."""
    return any(isinstance(entry.event, RollCorrected | ModifierCorrected) for entry in command)


def _fold_up_to_landing(state: State, events: Iterable[Event]) -> None:
    """The command that ends a sortie may first bomb a target, and fly the way home."""
    for event in takewhile(lambda each: not isinstance(each, TimeLogged), events):
        evolve(state, event)
