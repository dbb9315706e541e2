"""Before the fight: the approach, spotting and initiative."""

from collections.abc import Sequence
from itertools import cycle
from typing import Annotated, Any, Self

from msgspec.structs import replace

from tracker.core.ask import Ask, Flyer, Reason
from tracker.core.command import Command, Events, Run, unless_overridden
from tracker.core.dice.lookahead import Lookahead
from tracker.core.dice.rolling import Check, Dice
from tracker.core.errors import NothingToDo, Refused
from tracker.core.event import AircraftId, Event, PilotId
from tracker.core.names import plain, surname_of
from tracker.core.phrasing import listed
from tracker.core.remedy import Advice, Draft
from tracker.core.rulebook import Modifier
from tracker.core.state import State
from tracker.gamelib.events import PilotEvent
from tracker.games.dogfight.rules import rulebook
from tracker.games.dogfight.rules.contact.position import check_not_joined
from tracker.games.dogfight.rules.fight import Altitude, Approach, Contact, live_pairings, the_fight
from tracker.games.dogfight.rules.manoeuvring.intents import APPROACHES, bar_to_manoeuvre, intent_of
from tracker.games.dogfight.rules.manoeuvring.pairings import (
    STARTING_RANGE,
    PairingFormed,
    StartingRange,
    wins_initiative,
)
from tracker.games.dogfight.rules.plane import FlightView, plane_of, planes_flying
from tracker.squadron.model.sortie import Camp, flight_of, opposing, sortie_under_way
from tracker.squadron.model.turn import ask_everyone

HOME_ADVANTAGE: dict[Altitude | None, int] = {"below": 2, "level": 0, "above": -2, None: 0}

_WITHOUT_CONTACT = (
    Run("set up a fight", Draft("engage")),
    Run("end the sortie", Draft("sortie end")),
)


class SunTaken(PilotEvent, frozen=True):
    category = "action"

    cause: int

    def fold(self, state: State) -> None:
        the_fight(state).sun = flight_of(state, self.pilot).camp

    def words(self, state: State) -> str:
        return f"{surname_of(state, self.pilot)} leads in with the sun behind"


class ApproachFlown(PilotEvent, frozen=True):
    """A leader takes the time to seek the sun or to climb.

    `altitude` is the enemy's after it, and `head_start` the rounds that it gives their bombers.
    """

    category = "action"

    how: Approach
    altitude: Altitude | None
    head_start: int

    def fold(self, state: State) -> None:
        fight = the_fight(state)
        fight.head_start = max(fight.head_start, self.head_start)
        if self.how == "climb":
            fight.altitude, fight.placed = self.altitude, state.seq

    def words(self, state: State) -> str:
        does = "climbs for the height" if self.how == "climb" else "works round towards the sun"
        return f"{surname_of(state, self.pilot)} {does}"


class SkySearched(Event, frozen=True):
    """Who saw the enemy, who was told by radio, and the aircraft that know nothing."""

    contact: Contact
    spotted: tuple[PilotId, ...]
    warned: tuple[PilotId, ...]
    unaware: tuple[AircraftId, ...]
    cause: int

    owned_by = ("spotted", "warned", "unaware")
    category = "action"
    public = True

    def fold(self, state: State) -> None:
        fight = the_fight(state)
        fight.contact = self.contact
        if self.contact == "none":
            ask_everyone(state)
        for flyer in fight.flyers.values():
            flyer.unaware = False
        for aircraft in self.unaware:
            fight.enter(aircraft).unaware = True

    def words(self, state: State) -> str:
        if not self.spotted:
            return "Nobody sees anything: no contact"
        spotted = listed(surname_of(state, pilot) for pilot in self.spotted)
        warned = listed(surname_of(state, pilot) for pilot in self.warned)
        return f"The enemy is spotted by {spotted}" + (
            f", with a warning to {warned}" if warned else ""
        )


class Spot(Command, frozen=True):
    """Roll who sees whom. A side that alone does so attacks."""

    verb = "spot"
    title = "Spot"
    noun = "spotting"
    button = "Roll"
    shown_on = ("board",)
    conduct = "play"
    purposes = (rulebook.SUN, rulebook.CAMOUFLAGE, rulebook.SPOT)

    sun: Annotated[
        tuple[Flyer, ...], Ask("Tries to come in out of the sun.", label="Who tries for the sun")
    ] = ()
    range: StartingRange = STARTING_RANGE
    reason: Reason = None
    climb: Annotated[
        tuple[Flyer, ...], Ask("A leader climbs first.", label="Who climbs first")
    ] = ()

    def resolved(self, state: State) -> Self:
        """An approach that was chosen with `intend` is added, unless its pilot is named here."""
        chosen = {p.pilot.id: intent_of(p) for p in planes_flying(state)}
        sun, climb = (
            tuple(p for p in chosen if chosen[p] == how and p not in self.sun + self.climb)
            for how in APPROACHES
        )
        return replace(self, sun=self.sun + sun, climb=self.climb + climb)

    def decide(self, state: State, dice: Dice) -> Events:
        check_not_joined(state)
        if the_fight(state).contact == "mutual":
            bar = Advice(
                "Both sides have seen each other", Run("roll who attacks", RollInitiative())
            )
            yield from unless_overridden(bar, self.reason)
        home, enemy = _camps(state)
        yield from self._approach(state)
        sun = _best_placed(dice, [plane_of(state, pilot) for pilot in dict.fromkeys(self.sun)])
        dazzled: dict[Camp, Modifier] = {}
        if sun:
            yield SunTaken(sun[0].pilot.id, sun[1].seq)
            dazzled[opposing(sun[0].flight.camp)] = rulebook.SUN_IN_EYES(-3, state.seq)
        looks = {
            **_look(state, dice, home, enemy, dazzled),
            **_look(state, dice, enemy, home, dazzled),
        }
        spotted = [plane for plane, look in looks.items() if look.success]
        calling = {plane.flight.camp for plane in spotted if plane.radio_works}
        blind = [plane for plane in looks if plane not in spotted]
        warned = [plane for plane in blind if plane.radio_works and plane.flight.camp in calling]
        seeing = {plane.flight.camp for plane in spotted}
        # Bombers that alone see the enemy slip away.
        contact: Contact = "joined" if any(not p.is_bomber for p in spotted + warned) else "none"
        yield SkySearched(
            "mutual" if len(seeing) > 1 else contact,
            tuple(plane.pilot.id for plane in spotted),
            tuple(plane.pilot.id for plane in warned),
            tuple(plane.id for plane in blind if plane not in warned),
            looks[spotted[0]].seq if spotted else state.seq,
        )
        if len(seeing) == 1:
            attackers, targets = (home, enemy) if "home" in seeing else (enemy, home)
            yield from _pounce(attackers, targets, self.range, state.seq)

    def _approach(self, state: State) -> Events:
        """H: a side that climbs has the height, unless the other climbs too."""
        climbing = {plane_of(state, pilot).flight.camp: pilot for pilot in self.climb}
        altitude: Altitude = (
            "level" if len(climbing) > 1 else "below" if "home" in climbing else "above"
        )
        for pilot in self.climb:
            if bar := bar_to_manoeuvre(state, plane_of(state, pilot), "climb"):
                raise Refused(bar)
        for pilot in dict.fromkeys(self.sun) if rulebook.APPROACHES.is_on(state) else ():
            if (plane := plane_of(state, pilot)).flight.camp in climbing:
                raise Refused(f"{plane.name}'s side cannot both climb and seek the sun: choose.")
            yield ApproachFlown(
                plane.pilot.id, "sun", the_fight(state).altitude, int(faces_bombers(plane))
            )
        for plane in (plane_of(state, pilot) for pilot in climbing.values()):
            yield ApproachFlown(plane.pilot.id, "climb", altitude, int(faces_bombers(plane)))

    def look_ahead(self, ahead: Lookahead) -> None:
        ahead.same_rolls_always()

    def result(self, state: State, events: Sequence[Event]) -> dict[str, Any]:
        return {"contact": the_fight(state).contact}


class RollInitiative(Command, frozen=True):
    """Roll which side attacks, and pair the aircraft off."""

    verb = "initiative"
    title = "Initiative"
    noun = "initiative"
    button = "Roll"
    shown_on = ("board",)
    conduct = "play"
    purposes = (rulebook.INITIATIVE,)

    range: StartingRange = STARTING_RANGE

    def decide(self, state: State, dice: Dice) -> Events:
        if live_pairings(state):
            raise NothingToDo("The Attackers are already settled, so there is nothing to roll.")
        if the_fight(state).contact == "none":
            raise Refused(
                "No fighter has spotted the enemy",
                Run("allow another pass", Spot()),
                *_WITHOUT_CONTACT,
            )
        home, enemy = _camps(state)
        if not hunters(home) and not hunters(enemy):
            raise Refused("No fighter knows of the enemy", *_WITHOUT_CONTACT)
        if hunters(home) and hunters(enemy):
            home_attacks, cause = wins_initiative(dice, home, enemy)
        else:
            home_attacks, cause = bool(hunters(home)), None
        attackers, targets = (home, enemy) if home_attacks else (enemy, home)
        yield from _pounce(attackers, targets, self.range, cause)


def faces_bombers(plane: FlightView) -> bool:
    return any(
        p.is_bomber and p.flight.camp != plane.flight.camp for p in planes_flying(plane.state)
    )


def _camps(state: State) -> tuple[list[FlightView], list[FlightView]]:
    planes = planes_flying(state)
    home = [plane for plane in planes if plane.flight.camp == "home"]
    enemy = [plane for plane in planes if plane.flight.camp == "enemy"]
    if not home or not enemy:
        raise Refused("Only one side is in the air", Run("add the other", Draft("sortie join")))
    return home, enemy


def _best_placed(dice: Dice, trying: list[FlightView]) -> tuple[FlightView, Check] | None:
    """The best success has the sun, unless the other side equals it."""
    tries = [
        (p, dice.check(p.pilot.id, rulebook.SUN, p.pilot.profile.piloting, *p.on_piloting()))
        for p in trying
    ]
    margin = max((roll.margin for _, roll in tries), default=-1)
    best = [(plane, roll) for plane, roll in tries if roll.success and roll.margin == margin]
    return best[0] if len({plane.flight.camp for plane, _ in best}) == 1 else None


def _look(
    state: State,
    dice: Dice,
    side: list[FlightView],
    other: list[FlightView],
    dazzled: dict[Camp, Modifier],
) -> dict[FlightView, Check]:
    sortie, fight, camp = sortie_under_way(state), the_fight(state), side[0].flight.camp
    height = HOME_ADVANTAGE[fight.altitude] * (1 if camp == "home" else -1)
    # R: a formation is only as well hidden as its worst paint.
    plainest = min(other, key=lambda plane: plane.design.camouflage)
    rating = plainest.design.camouflage
    paint = dice.check(plainest.pilot.id, rulebook.CAMOUFLAGE, rating) if rating else None
    looks = {}
    for plane in side:
        who, profile = plane.pilot.id, plane.pilot.profile
        eyes = rulebook.ACUTE_VISION(profile.acute_vision)
        guided = plane.radio_works and plain(plane.flight.side) in map(plain, sortie.briefing.radar)
        modifiers = [
            eyes,
            rulebook.COCKPIT_VIEW(plane.design.view, plane.design_record.drawn),
            rulebook.RADAR(3 * guided, sortie.id),
            rulebook.WEATHER(sortie.briefing.penalty, sortie.id),
            rulebook.HEIGHT(height, fight.placed),
            *([dazzled[camp]] if camp in dazzled else []),
        ]
        if paint:
            eye = dice.check(who, rulebook.CAMOUFLAGE, profile.per, eyes, cause=paint.seq)
            modifiers.append(rulebook.PAINT(min(eye.margin - paint.margin, 0), eye.seq))
        looks[plane] = dice.check(who, rulebook.SPOT, profile.per, *modifiers)
    return looks


def hunters(side: list[FlightView]) -> list[FlightView]:
    return [plane for plane in side if not plane.is_bomber and not plane.flyer.unaware]


def _pounce(
    side: list[FlightView], other: list[FlightView], yards: int, cause: int | None
) -> Events:
    """H: the Attackers spread over the enemy in order, bombers first."""
    targets = sorted(other, key=lambda plane: not plane.is_bomber)
    for attacker, target in zip(hunters(side), cycle(targets)):
        yield PairingFormed(attacker.pilot.id, target.pilot.id, yards, cause)
