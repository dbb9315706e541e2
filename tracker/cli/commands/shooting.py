"""shoot and hit-location, which work in or out of a sortie."""

import functools
from pathlib import Path
from typing import Any, get_args

import click

from tracker.cli import shot_sheets
from tracker.cli.decorators import Callback, given, rolls
from tracker.cli.root import location, opened, tracker
from tracker.core.limits import checked
from tracker.core.state import State
from tracker.gamelib.hit_location.locating import LocateHit
from tracker.gamelib.hit_location.places import parse_cover
from tracker.gamelib.shooting.firing import Shoot
from tracker.gamelib.shooting.legality import parse_terms
from tracker.gamelib.shooting.rulebook import OPTIONAL_RULES
from tracker.gamelib.shooting.shot import Ammo, Manoeuvre, Mode, Shot
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.typed_dice import find_roller, parse_modifier

for_option = click.option(
    "--for", "who", default="gm", metavar="WHO", help="Whose roll it is. Default: gm."
)
target_option = click.option("--target", metavar="NAME", help="What is shot at, for the log.")


def _described(
    state: State,
    who: str,
    target: str | None,
    hold_fire: bool,
    allow: tuple[str, ...],
    terms: tuple[str, ...],
    reason: str | None,
    **options: Any,
) -> Shoot:
    roller, figures = find_roller(state, who), given(**options)
    if isinstance(roller, int):
        profile = state.get(Pilot, roller).profile
        figures = {"skill": profile.gunner, "per": profile.per} | figures
    for needed in ("skill", "range"):
        if needed not in figures:
            raise click.UsageError(f"Missing option '--{needed}'.")
    for key in figures.keys() & {"cover", "partial_cover"}:
        figures[key] = parse_cover(figures[key])
    if "bulk" in figures:
        figures["bulk"] = -abs(figures["bulk"])
    shot = Shot(**figures, terms=parse_terms(terms))
    return Shoot(shot, roller, target, hold_fire, allow, reason)


def _or_without_rolling(rolling: Callback) -> Callback:
    """--list and --calculate come before `rolls`, which would open a campaign and write to it."""

    @functools.wraps(rolling)
    def callback(words: str | None, calculate: bool, **options: Any) -> None:
        if words is not None:
            shot_sheets.show_modifiers(words, as_json=options["as_json"])
        elif not calculate:
            rolling(**options)
        elif options["dice"] or options["declare"] or options["await_phrase"] or options["reroll"]:
            raise click.UsageError("--calculate rolls nothing: leave out the options for dice.")
        elif "://" in location() or Path(location()).exists():
            with opened() as campaign:
                _calculate(campaign.state(), options)
        else:
            _calculate(State(), options)

    return callback


def _calculate(state: State, options: dict[str, Any]) -> None:
    execution = ("as_json", "by", "dice", "mods", "declare", "await_phrase", "reroll")
    command = _described(state, **{k: v for k, v in options.items() if k not in execution})
    mods = [checked(parse_modifier(state, text), "The modifier") for text in options["mods"]]
    command = checked(command, "`shoot`").resolved(state)
    shot_sheets.show_calculation(state, command, mods, as_json=options["as_json"])


@tracker.command()
@click.option("--skill", type=int, help="Skill with the weapon. With --for, Gunner by default.")
@click.option("--range", type=int, metavar="YARDS", help="Already adjusted for elevation.")
@click.option("--speed", type=int, help="The target's, in yards per second. Default: 0.")
@click.option("--size", type=int, help="The target's Size Modifier. Default: 0.")
@click.option("--shots", type=int, help="Rounds fired in the attack. Default: 1.")
@click.option("--rcl", type=int, help="The weapon's Recoil. Default: 2.")
@click.option("--ammo", type=click.Choice(get_args(Ammo)), help="Default: dumb.")
@click.option(
    "--with", "terms", multiple=True, metavar="NAME[=N]", help="A modifier from --list. Repeat it."
)
@click.option(
    "--mode", type=click.Choice(get_args(Mode)), help="Default: aimed with --aim, else unsighted."
)
@click.option(
    "--manoeuvre",
    type=click.Choice(get_args(Manoeuvre)),
    help="Default: all-out with the sights, and attack without them or after a lock.",
)
@click.option("--aim", type=int, metavar="SECONDS", help="Seconds of Aim, counting any lock.")
@click.option("--lock/--no-lock", default=True, help="Whether homing rounds try for a lock.")
@click.option("--hold-fire", is_flag=True, help="Do not fire if the lock fails.")
@click.option("--acc", type=int, help="The weapon's base Accuracy. Default: 0.")
@click.option("--bulk", type=int, help="The weapon's Bulk.")
@click.option("--rof", type=int, help="The weapon's rate of fire, which limits the shots.")
@click.option("--malf", type=int, help="The roll from which the weapon malfunctions.")
@click.option("--min-st", type=int, help="The ST that the weapon takes.")
@click.option("--st", type=int, help="The shooter's ST.")
@click.option("--per", type=int, help="The shooter's Perception. Default: 10, or the pilot's.")
@click.option("--stability", type=int, help="The Stability Rating of the shooter's vehicle.")
@click.option("--cover", metavar="PLACES", help="Roll each hit's place, with these behind cover.")
@click.option("--partial-cover", metavar="PLACES", help="Places whose cover stops half the hits.")
@click.option(
    "--allow",
    multiple=True,
    type=click.Choice(list(OPTIONAL_RULES)),
    metavar="RULE",
    help=f"An optional rule for this shot alone: {', '.join(OPTIONAL_RULES)}.",
)
@for_option
@target_option
@click.option("--calculate", is_flag=True, help="Show the arithmetic and the odds. Roll nothing.")
@click.option(
    "--list",
    "words",
    is_flag=False,
    flag_value="",
    metavar="[WORDS]",
    help="List the modifiers, or those that match.",
)
@_or_without_rolling
@rolls
def shoot(state: State, reason: str | None, **options: Any) -> Shoot:
    """Resolve any GURPS ranged attack.

    --acc is needed for any Aim, --bulk for close combat, Move and Attack and a sling's time, --st
    and --min-st for too little ST and firing one-handed, --rof for fast firing, --stability for
    aiming from a vehicle without a stabilized mount, --per for unsighted shots in the dark, and
    --malf for malfunctions and so for `overheated`.

    \b
    With --json the result has:
    - skill: that of the first attack, or null if the shooter held fire
    - hits: before any defence or cover, or null with --calculate
    - lock_skill, locked: null without a lock
    - attacks: the roll, skill and hits of each. A Ranged Rapid Attack has two
    - recoil, malfunction, unready: the Rcl as used, and the weapon's state
    - locations: with --cover, each hit's location and whether it is blocked
    - rolls, remarks: with --calculate, each roll's base, modifiers, skill and odds
    """
    return _described(state, reason=reason, **options)


@tracker.command("hit-location")
@click.option(
    "--cover", default="none", metavar="low-wall|bunker|5,6", help="The places behind cover."
)
@for_option
@target_option
@rolls
def hit_location(state: State, cover: str, who: str, target: str | None) -> LocateHit:
    """Roll where a person is hit, and whether cover stops it.

    Places go by number or by name, as in 5,6 or 2-4 or head,chest. The roll's purpose is location,
    and nobody on the roster is changed. With --json the result has location, number, blocked and
    effect (stopped, wounded or killed).
    """
    return LocateHit(parse_cover(cover), find_roller(state, who), target)
