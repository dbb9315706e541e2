"""The attack and Dodge rolls that a `fire` could need. It follows `gunnery.fire_burst`."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from tracker.core.dice.faces import Wanted
from tracker.core.dice.lookahead import Lookahead
from tracker.core.dice.rolling import Check
from tracker.games.dogfight.rules import rulebook
from tracker.games.dogfight.rules.plane import FlightView

if TYPE_CHECKING:
    from tracker.games.dogfight.rules.gunnery import AimedBurst

_GENTLE_WHEN_HIGH = {rulebook.ATTACK.key, rulebook.OCCUPANT.key, rulebook.CREWMAN.key}
_IN_THE_BODY = (3, 3, 4)


def foresee_bursts(ahead: Lookahead, shots: "list[AimedBurst]") -> None:
    """One burst after another, for as long as the target may be flying."""
    unhurt, surely_hit, most = True, False, None
    for number, shot in enumerate(shots):
        shooter, target = shot.shooter.id, shot.target
        if surely_hit:
            most = most or _most_bursts(ahead, shooter, len(shots))
            if number >= most:
                return
        attacks = ahead.check(shooter, rulebook.ATTACK, [shot.target_number], sure=unhurt)
        # The first burst alerts an aircraft that was unaware.
        if may_dodge(target, attacks, alerted=number > 0):
            always = unhurt and all(map(_can_be_dodged, attacks))
            ahead.check(target.pilot.id, rulebook.DODGE, sure=always)
        surely_hit |= all(attack.success for attack in attacks)
        unhurt &= all(attack.failure for attack in attacks)


def may_dodge(target: FlightView, attacks: Iterable[Check], *, alerted: bool) -> bool:
    """Whether any of these attacks would call for a Dodge."""
    caught = target.is_caught_unaware and not alerted
    return not (caught or target.marks("blackout")) and any(map(_can_be_dodged, attacks))


def _can_be_dodged(attack: Check) -> bool:
    return attack.success and not attack.critical_success


def _most_bursts(ahead: Lookahead, shooter: int, bursts: int) -> int:
    """A target that goes down when every die is at its gentlest goes down on any dice."""
    if ahead.modifier(shooter, rulebook.LOCATION):
        return bursts
    return sum(roll.purpose == rulebook.ATTACK.key for roll in ahead.rehearse(_gentlest))


def _gentlest(wanted: Wanted) -> tuple[int, ...]:
    """Attacks miss, hits do the least damage and find nobody, and every other roll succeeds."""
    if wanted.purpose == rulebook.LOCATION.key:
        return _IN_THE_BODY
    return (wanted.sides if wanted.purpose in _GENTLE_WHEN_HIGH else 1,) * wanted.dice
