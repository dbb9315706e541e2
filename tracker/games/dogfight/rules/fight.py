"""The state of one sortie's fight, which ends with the sortie."""

from typing import Literal

from msgspec import Struct

from tracker.core.campaign_info import CampaignInfo
from tracker.core.event import Event, PilotId
from tracker.core.names import surname_of
from tracker.core.state import Implicit, State
from tracker.games.dogfight.rules.home.route import Course, Journey
from tracker.games.dogfight.rules.rulebook import NAME
from tracker.squadron.model.sortie import Camp, flight_of, sortie_under_way

Altitude = Literal["below", "level", "above"]
Heading = Literal["away", "towards"]
# "none" follows a pass in which no fighter saw anything, "mutual" one in which both sides did.
Contact = Literal["unsought", "none", "mutual", "joined"]
Defence = Literal["barrel-roll", "wing-over", "break-off"]
Attack = Literal["press-in", "hang-back", "dive-through"]
Approach = Literal["sun", "climb"]
# To choose "steady" or "straight" is to try nothing, whatever standing orders would.
Manoeuvre = Literal[Defence, Attack, "steady", Approach, "straight"]
MarkKind = Literal["fired", "shock", "hazard", "dive", "blackout", Attack, "climbing"]


class Pairing(Struct, omit_defaults=True):
    """One pilot chasing another, since the round in which it was `formed`.

    `start` is the range at which the chase begins. Nobody in it fires in the round `lull`.
    """

    id: int
    attacker: int
    defender: int
    start: int
    range: int
    lull: int | None = None
    spoiled: "Spoiled | None" = None
    formed: int = 0


class Spoiled(Struct, frozen=True):
    """A Barrel Roll's penalty on the Attacker's shot."""

    round: int
    penalty: int
    cause: int


class Mark(Struct, frozen=True, array_like=True):
    """Something that holds for one pilot in one round."""

    pilot: int
    kind: MarkKind
    round: int
    value: int
    cause: int


class Burst(Struct, frozen=True, array_like=True):
    """When an aircraft's fixed guns fired, and from how far. `id` is that event."""

    id: int
    round: int
    range: int


class Flyer(Struct, omit_defaults=True):
    """How one aircraft stands in this fight. `harm` is the injury that each shooter has done it."""

    unaware: bool = False
    throttled: bool = False
    fuel_rounds_left: int | None = None
    yards_fallen: int = 0
    # The manoeuvre that its pilot means to try, and in which round.
    intent: tuple[Manoeuvre, int] | None = None
    seats_hit: list[int] = []
    harm: dict[int, int] = {}
    wounders: dict[int, int] = {}
    journey: Journey | None = None
    # The way home that its pilot has chosen.
    course: Course | None = None
    # The aircraft that is seeing it home, and the one that it is seeing home.
    wingman: int | None = None
    stays_with: int | None = None


class Fight(Implicit, array_like=True):
    """The state of a dogfight.

    Its id is the sortie's. `fatigue` is keyed by pilot, and the other tables by aircraft. Those
    that `fought` have fired, been fired on, or flown a round against an enemy.
    """

    kind = "fight"

    altitude: Altitude | None = None
    heading: Heading | None = None
    placed: int | None = None
    contact: Contact = "unsought"
    pairings: list[Pairing] = []
    flyers: dict[int, Flyer] = {}
    marks: list[Mark] = []
    fatigue: dict[int, int] = {}
    last_bursts: dict[int, Burst] = {}
    fought: list[int] = []
    sun: Camp | None = None
    # The rounds of their run that bombers have gained, since their enemy did not come straight in.
    head_start: int = 0

    def pairing(self, id: int) -> Pairing:
        return next(pairing for pairing in self.pairings if pairing.id == id)

    def enter(self, aircraft: int) -> Flyer:
        """For folds: the aircraft's record, which is made if it has none yet.

        Claims are made in the order of entering, so a released event must not begin to call this.
        """
        return self.flyers.setdefault(aircraft, Flyer())


def the_fight(state: State) -> Fight:
    return state.get(Fight, sortie_under_way(state, NAME).id)


def this_round(state: State) -> int:
    return state.get(CampaignInfo).round


def live_pairings(state: State) -> list[Pairing]:
    """The pairings in which both have been flying ever since they were formed."""
    sortie = sortie_under_way(state, NAME)
    since = {f.crew[0]: f.returned for f in sortie.flights if f.status == "flying"}
    return [
        pairing
        for pairing in state.get(Fight, sortie.id).pairings
        if since.get(pairing.attacker, pairing.id) < pairing.id
        and since.get(pairing.defender, pairing.id) < pairing.id
    ]


def is_fought_on(state: State) -> bool:
    """Whether there is a round to fly: somebody is paired, or is climbing back to an enemy."""
    if live_pairings(state):
        return True
    now = this_round(state)
    flying = [flight for flight in sortie_under_way(state).flights if flight.flying]
    divers = {m.pilot for m in the_fight(state).marks if (m.kind, m.round) == ("dive-through", now)}
    return any(f.pilot in divers for f in flying) and len({f.camp for f in flying}) > 1


def run_in_left(state: State) -> int:
    """The rounds until the bombers are over their target, and below 0 those since."""
    sortie = sortie_under_way(state)
    return sortie.briefing.run_in - sortie.rounds - the_fight(state).head_start


def mark(state: State, pilot: int, kind: MarkKind, value: int = 0, *, later: int = 0) -> None:
    """For folds: note what the present event does to a pilot, this round or a `later` one."""
    fight, now = the_fight(state), this_round(state)
    fight.marks = [each for each in fight.marks if each.round >= now]
    fight.marks.append(Mark(pilot, kind, now + later, value, state.seq))


def alert(state: State, member: int) -> None:
    """For folds: an aircraft that attacks, or is fired on, knows of the enemy."""
    if flyer := the_fight(state).flyers.get(flight_of(state, member).aircraft):
        flyer.unaware = False


def note_fighting(state: State, *members: int) -> None:
    """For folds: the flights of these pilots or aircraft have fought."""
    fought = the_fight(state).fought
    for aircraft in (flight_of(state, member).aircraft for member in members):
        if aircraft not in fought:
            fought.append(aircraft)


class PairingEvent(Event, frozen=True):
    """Something that happens between the two pilots of a pairing, where both sides can see it."""

    attacker: PilotId
    defender: PilotId
    pairing: int

    abstract = True
    owned_by = "attacker"
    public = True

    def names(self, state: State) -> tuple[str, str]:
        """The Attacker's surname, and the Defender's."""
        return surname_of(state, self.attacker), surname_of(state, self.defender)
