"""The fire that a bomber's gunners return."""

from tracker.core.campaign_info import CampaignInfo
from tracker.core.command import Events
from tracker.core.dice.rolling import Dice
from tracker.core.state import State
from tracker.games.dogfight.rules.gunnery import AimedBurst, fire_burst
from tracker.games.dogfight.rules.pairings import on_the_tail_of
from tracker.games.dogfight.rules.plane import FlightView, GunGroup, plane_of
from tracker.squadron.model.pilot import Pilot


def return_fire(state: State, dice: Dice, plane: FlightView) -> Events:
    """H: one station bears on each pursuer, the nearest first, inside its guns' 1/2D range."""
    if plane.marks("dive"):
        return
    now = state.get(CampaignInfo).round
    pursuers = sorted(
        (pairing for pairing in on_the_tail_of(state, plane) if pairing.lull != now),
        key=lambda pairing: pairing.range,
    )
    for group in plane.gun_groups():
        bears = group.station and pursuers and pursuers[0].range < group.weapon.half_damage
        if bears and is_manned(plane, group):
            pairing = pursuers.pop(0)
            target = plane_of(state, pairing.attacker)
            shot = AimedBurst(plane, gunner_of(plane, group), target, pairing, group)
            yield from fire_burst(state, dice, shot)


def gunner_of(plane: FlightView, group: GunGroup) -> Pilot:
    """A gunner who is not on the roster shoots with the pilot's skill, and to his credit."""
    crew = plane.flight.crew
    return plane.state.get(Pilot, crew[group.seat - 1] if group.seat <= len(crew) else crew[0])


def is_manned(plane: FlightView, group: GunGroup) -> bool:
    return plane.is_awake(gunner_of(plane, group)) and group.seat not in plane.flyer.seats_hit
