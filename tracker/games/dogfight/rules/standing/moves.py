"""Standing orders, by which `auto` flies (H)."""

from collections import Counter, defaultdict

from tracker.core.command import Command
from tracker.core.state import State
from tracker.games.dogfight.rules import rulebook
from tracker.games.dogfight.rules.contact.approach import RollInitiative, Spot, hunters
from tracker.games.dogfight.rules.contact.position import Position
from tracker.games.dogfight.rules.damage.coming_down import HOME, by_parachute
from tracker.games.dogfight.rules.damage.leaks import Throttle, oil_leaks
from tracker.games.dogfight.rules.damage.wounds import chance_to_stay_conscious
from tracker.games.dogfight.rules.fight import (
    Manoeuvre,
    Pairing,
    is_fought_on,
    live_pairings,
    run_in_left,
    the_fight,
)
from tracker.games.dogfight.rules.guns.bombing import Bomb, carries_bombs, drop_of
from tracker.games.dogfight.rules.guns.firing import Fire, bar_to_firing
from tracker.games.dogfight.rules.home.choices import BailOut
from tracker.games.dogfight.rules.home.legs import FlyLeg
from tracker.games.dogfight.rules.home.trouble import limping
from tracker.games.dogfight.rules.manoeuvring.intents import APPROACHES, intent_of
from tracker.games.dogfight.rules.manoeuvring.pairings import (
    Engage,
    Leave,
    foes_in_reach,
    is_out_of_reach,
)
from tracker.games.dogfight.rules.manoeuvring.rounds import Round
from tracker.games.dogfight.rules.plane import FlightView, plane_of, planes_flying
from tracker.games.dogfight.rules.standing.contest_odds import best_manoeuvre, getaway_odds
from tracker.games.dogfight.rules.standing.judgement import approach_for, attack_for, shot_for
from tracker.games.dogfight.rules.standing.orders import orders_of
from tracker.games.dogfight.rules.standing.plans import plan_of
from tracker.squadron.model.sortie import sortie_under_way

# From this round on everyone tries for home, and at twice this they get there.
ENDURANCE = 25


def planned_shot(state: State, pilot: int, pairing: Pairing) -> Fire | None:
    """The shot that the pilot's plan, or else their standing orders, would take at this range."""
    orders, plan = orders_of(state, pilot), plan_of(state, pilot)
    within = orders.fire_within if plan.fire_within is None else plan.fire_within
    plane = plane_of(state, pilot)
    if plan.hold_fire or (pairing.range > within and not plane.marks("dive-through")):
        return None
    half, aim_at = orders.half_rate or plan.half, plan.aim_at or orders.aim_at
    return shot_for(plane, pairing, Fire(pilot, pairing.defender, half, aim_at))


def wants_out(plane: FlightView) -> bool:
    """Hurt, out of ammunition or bombs, or at the end of its endurance."""
    orders = orders_of(plane.state, plane.pilot.id)
    # The counter rises with every round, and there is the way home to think of.
    leaking = rulebook.WAY_HOME.is_on(plane.state) and bool(oil_leaks(plane))
    hurt = not plan_of(plane.state, plane.pilot.id).press_on and (
        leaking
        or 100 * plane.airframe.hp <= orders.leave_at * plane.design.hp
        or 100 * plane.pilot.hp <= orders.leave_at * plane.pilot.profile.hp
    )
    disarmed = bool(drop_of(plane)) if plane.is_bomber else not plane.fixed_guns()
    return hurt or disarmed or sortie_under_way(plane.state).rounds >= ENDURANCE


def throttles_back(state: State, plane: FlightView) -> bool:
    """On an oil leak, unless full throttle is the likelier way to shake off a pursuer."""
    pilot = plane.pilot.id
    if plane.flyer.throttled or not oil_leaks(plane):
        return False
    if not orders_of(state, pilot).throttle_back or plan_of(state, pilot).press_on:
        return False
    chase = min(plane.pursuers(), key=lambda pairing: pairing.range, default=None)
    if chase is None:
        # With legs to fly, he leaves before the next roll, and chooses his pace then.
        return not rulebook.WAY_HOME.is_on(state)
    if not wants_out(plane):
        return True
    attacker = plane_of(state, chase.attacker)
    half, full = (getaway_odds(attacker, plane, chase, half=each) for each in (True, False))
    return half >= full


def jumps(state: State, plane: FlightView) -> bool:
    """A pilot at 0 HP who is being chased will hardly stay awake until he is clear."""
    pilot = plane.pilot
    if pilot.hp > 0 or orders_of(state, pilot.id).bail_out == "never":
        return False
    awake = chance_to_stay_conscious(plane)
    flying_on = round(awake * awake * HOME.worth, 9)
    chased = bool(plane.pursuers())
    return chased and by_parachute(plane, plane.ground_below).worth > flying_on


def manoeuvre_for(plane: FlightView, chases: list[Pairing]) -> Manoeuvre | None:
    """What a pilot would declare for the next round. `chases` are those with him as Defender."""
    if wants_out(plane):
        return "break-off"
    if not chases:
        return attack_for(plane)
    if len(chases) != 1 or not orders_of(plane.state, plane.pilot.id).manoeuvres:
        return None
    return best_manoeuvre(plane_of(plane.state, chases[0].attacker), plane, chases[0])


def opening_move(state: State) -> Command | None:
    """The next step towards a fight, while there has been none."""
    fight = the_fight(state)
    if fight.contact not in ("unsought", "mutual"):
        return None
    planes = planes_flying(state)
    if len({plane.flight.camp for plane in planes}) < 2:
        return None
    if fight.contact == "unsought":
        return Spot() if fight.placed else Position()
    return RollInitiative() if hunters(planes) else None


def fresh_attack(state: State, plane: FlightView) -> Engage | None:
    """A free fighter goes for the least-chased enemy, and of those one on a friend's tail."""
    if plane.is_bomber or wants_out(plane) or the_fight(state).contact != "joined":
        return None
    if is_out_of_reach(plane) or plane.is_paired:
        return None
    pairings = live_pairings(state)
    # One who saw nothing joins in once the shooting has had a round to start.
    if plane.flyer.unaware and not (pairings and sortie_under_way(state).rounds):
        return None
    chasers = Counter(pairing.defender for pairing in pairings)
    hunting = {pairing.attacker for pairing in pairings}
    foes = [foe.pilot.id for foe in foes_in_reach(plane)]
    quarry = min(foes, key=lambda foe: (chasers[foe], foe not in hunting), default=None)
    return None if quarry is None else Engage(plane.pilot.id, quarry)


def is_at_the_target(state: State) -> bool:
    """Whether the bombers have flown their run-in, or nobody is left to hinder them."""
    if run_in_left(state) <= 0:
        return True
    hindered = is_fought_on(state) or opening_move(state)
    return not (hindered or any(fresh_attack(state, plane) for plane in planes_flying(state)))


def bomb_run(state: State, plane: FlightView) -> Bomb | None:
    """A bomber that does not want out holds straight and level."""
    going_on = carries_bombs(plane) and not wants_out(plane)
    return Bomb(plane.pilot.id) if going_on and is_at_the_target(state) else None


def next_command(state: State) -> Command | None:
    """What the standing orders call for, or None when nobody has anything left to fly."""
    if opening := opening_move(state):
        return as_led(planes_flying(state)) if isinstance(opening, Spot) else opening
    planes = planes_flying(state)
    # Sorted out once, since in a crowded sky each pilot's own search would cost the most.
    parts: dict[int, list[Pairing]] = defaultdict(list)
    for pairing in live_pairings(state):
        parts[pairing.attacker].append(pairing)
        parts[pairing.defender].append(pairing)
    for plane in planes:
        if command := _own_move(state, plane, parts[plane.pilot.id]):
            return command
    if is_fought_on(state):
        return next_round(state, planes)
    return FlyLeg() if limping(state) else None


def next_round(state: State, planes: list[FlightView]) -> Round:
    """The round in which these pilots follow standing orders, unless they chose a manoeuvre."""
    chases: dict[int, list[Pairing]] = defaultdict(list)
    for pairing in live_pairings(state):
        chases[pairing.defender].append(pairing)
    free = (plane for plane in planes if not intent_of(plane))
    return Round.trying({p.pilot.id: manoeuvre_for(p, chases[p.pilot.id]) for p in free})


def as_led(planes: list[FlightView]) -> Spot:
    """The spotting with these leaders on standing orders, unless they chose an approach."""
    chosen = {p.pilot.id: approach_for(p) for p in planes if not intent_of(p)}
    sun, climb = (tuple(p for p in chosen if chosen[p] == how) for how in APPROACHES)
    return Spot(sun=sun, climb=climb)


def _own_move(state: State, plane: FlightView, pairings: list[Pairing]) -> Command | None:
    """`pairings` are the pilot's own, on either end."""
    pilot = plane.pilot.id
    if jumps(state, plane):
        return BailOut(pilot)
    if throttles_back(state, plane):
        return Throttle(pilot, half=True)
    attacks = (pairing for pairing in pairings if pairing.attacker == pilot)
    for pairing in sorted(attacks, key=lambda pairing: pairing.range):
        shot = planned_shot(state, pilot, pairing)
        if shot and not bar_to_firing(state, plane, pairing) and plane.reaches(pairing.range):
            return shot
    if sortie_under_way(state).rounds >= 2 * ENDURANCE and plane.pursuers():
        return Leave(pilot, "everyone is short of fuel")
    return bomb_run(state, plane) or (None if pairings else fresh_attack(state, plane))
