"""The manoeuvres and approaches that a pilot can choose, with what each gains and risks."""

from collections.abc import Iterable, Iterator

from tracker.core.dice.odds import percent
from tracker.core.dice.rollers import standing_bonus
from tracker.core.state import State
from tracker.games.dogfight.rules import rulebook
from tracker.games.dogfight.rules.contact.approach import faces_bombers
from tracker.games.dogfight.rules.fight import Manoeuvre
from tracker.games.dogfight.rules.manoeuvring.attacks import ATTACKS, DIVING_AIM, DIVING_RANGE
from tracker.games.dogfight.rules.manoeuvring.intents import (
    MANOEUVRES,
    Intend,
    bar_to_manoeuvre,
    intent_of,
)
from tracker.games.dogfight.rules.plane import FlightView, plane_of
from tracker.games.dogfight.rules.standing.contest_odds import (
    HitOdds,
    attackers_odds,
    defenders_odds,
)
from tracker.squadron.option import Option

# Each one's button, and what it gains and risks.
_APPROACHES: dict[Manoeuvre, tuple[str, str]] = {
    "straight": ("Straight in", "Loses no time"),
    "sun": ("Out of the sun", "If it comes off, they are at −3 to see you"),
    "climb": ("Climb first", "The height, to see and to dive from"),
}
_IN_A_ROUND: dict[Manoeuvre, tuple[str, str]] = {
    "steady": ("Steady", "The plain contest"),
    "press-in": ("Press in", "+2 to close. Lose, and you overshoot"),
    "hang-back": ("Hang back", "You keep the tail, but close by half. −2 to hit and be hit"),
    "dive-through": ("Dive through", "One sure shot, then a round to climb back"),
    "barrel-roll": ("Barrel Roll", "−6 for both. A success spoils the Attacker's aim"),
    "wing-over": ("Wing Over", "−4. Win, and you are the Attacker"),
    "break-off": ("Break off", "Leave the fight, once nobody is on your tail"),
}


def approaches(state: State, plane: FlightView) -> Iterator[Option]:
    costly = rulebook.APPROACHES.is_on(state)
    for name in _open(state, plane, _APPROACHES if costly else ["sun"]):
        label, hint = _APPROACHES[name]
        roll = plane.chances(rulebook.SUN, plane.pilot.profile.piloting, *plane.on_piloting())
        odds = f"{percent(roll.success)} to manage it" if name == "sun" else ""
        if costly and name == "sun":
            hint += ", and you have +2 to initiative"
        if costly and name != "straight" and faces_bombers(plane):
            hint += ". Their bombers gain a round"
        yield _option(plane, name, label, hint, odds)


def manoeuvres(state: State, plane: FlightView, *, for_gm: bool) -> Iterator[Option]:
    """The GM has the true odds. A player has those that rest on nothing that is hidden from her."""
    for name in _open(state, plane, _IN_A_ROUND):
        if name == "steady" or name in ATTACKS:
            odds = _as_attacker(state, plane, name, for_gm=for_gm)
        else:
            chasers = plane.pursuers() if for_gm else []
            wins = [defenders_odds(plane_of(state, each.attacker), plane, name) for each in chasers]
            odds = "/".join(map(percent, wins)) + (" to win" if wins else "")
        yield _option(plane, name, *_IN_A_ROUND[name], odds)


def _as_attacker(state: State, plane: FlightView, name: Manoeuvre, *, for_gm: bool) -> str:
    foe = next((plane_of(state, each.defender) for each in plane.attacks()), None)
    if foe is None:
        return ""
    if name == "dive-through":
        aim = DIVING_AIM + standing_bonus(state, plane.pilot.id, rulebook.ATTACK)
        return f"{percent(HitOdds(plane, foe).at(DIVING_RANGE, aim))} to hit"
    attack = next((each for each in ATTACKS if each == name), None)
    won, lost = map(percent, attackers_odds(plane, foe if for_gm else plane, attack))
    return f"{won} to win, {lost} to lose{'' if for_gm else ' against an equal'}"


def _open(state: State, plane: FlightView, names: Iterable[Manoeuvre]) -> Iterator[Manoeuvre]:
    """One that is chosen can always be taken back."""
    chosen = intent_of(plane)
    return (name for name in names if name == chosen or not bar_to_manoeuvre(state, plane, name))


def _option(plane: FlightView, name: Manoeuvre, label: str, hint: str, odds: str) -> Option:
    chosen, pilot = name == intent_of(plane), plane.pilot.id
    return Option(
        words=f"{plane.name} {'no longer plans' if chosen else 'plans'} to {MANOEUVRES[name]}",
        command=Intend(pilot, None if chosen else name),
        kind="spare",
        pilot=pilot,
        odds=odds,
        odds_are_own=True,
        label=label,
        heading="The approach" if name in _APPROACHES else "Next round",
        chosen=chosen,
        hint=hint,
    )
