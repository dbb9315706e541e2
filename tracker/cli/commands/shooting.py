"""shoot, which works in or out of a sortie."""

import functools
from typing import Any

import click

from tracker.cli import shot_sheets
from tracker.cli.decorators import rolls
from tracker.cli.options import Texts
from tracker.cli.parameters import asks
from tracker.cli.root import has_a_campaign, opened, tracker
from tracker.cli.showing import Callback, shared_value
from tracker.core.limits import checked
from tracker.core.state import State
from tracker.gamelib.hit_location.places import parse_cover
from tracker.gamelib.shooting.firing import Shoot
from tracker.gamelib.shooting.legality import parse_terms
from tracker.gamelib.shooting.rulebook import OPTIONAL_RULES
from tracker.gamelib.shooting.shot import Shot
from tracker.service.typed import given
from tracker.squadron.model.pilot import Pilot
from tracker.squadron.typed_dice import find_roller, parse_modifier


def _described(
    state: State,
    who: str,
    target: str | None,
    hold_fire: bool,
    allow: Texts,
    terms: Texts,
    reason: str | None,
    **options: Any,
) -> Shoot:
    roller, figures = find_roller(state, who), given(**options)
    if isinstance(roller, int):
        figures.setdefault("skill", state.get(Pilot, roller).profile.gunner)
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
            shot_sheets.show_modifiers(words)
        elif not calculate:
            rolling(**options)
        elif (
            options["dice"]
            or shared_value("declare")
            or options["await_phrase"]
            or options["reroll"]
        ):
            raise click.UsageError("--calculate rolls nothing: leave out the options for dice.")
        elif has_a_campaign():
            with opened() as campaign:
                _calculate(campaign.state(), options)
        else:
            _calculate(State(), options)

    return callback


def _calculate(state: State, options: dict[str, Any]) -> None:
    execution = ("dice", "mods", "await_phrase", "reroll")
    command = _described(state, **{k: v for k, v in options.items() if k not in execution})
    mods = [checked(parse_modifier(state, text), "The modifier") for text in options["mods"]]
    command = checked(command, "`shoot`").resolved(state)
    shot_sheets.show_calculation(state, command, mods)


@tracker.command()
@click.option("--skill", type=int, help="Skill with the weapon. With --for, Gunner by default.")
@click.option("--range", type=int, metavar="YARDS", help="Already adjusted for elevation.")
@asks(
    Shoot,
    "speed",
    "size",
    "shots",
    "rcl",
    "ammo",
    "mode",
    "manoeuvre",
    "aim",
    "hold_fire",
    "acc",
    "bulk",
    "rof",
    "malf",
    "min_st",
    "st",
    "per",
    "stability",
    "who",
    "target",
)
@click.option(
    "--with", "terms", multiple=True, metavar="NAME[=N]", help="A modifier from --list. Repeat it."
)
@click.option("--lock/--no-lock", default=True, help="Whether homing rounds try for a lock.")
@click.option("--cover", metavar="PLACES", help="Roll each hit's place, with these behind cover.")
@click.option("--partial-cover", metavar="PLACES", help="Places whose cover stops half the hits.")
@click.option(
    "--allow",
    multiple=True,
    type=click.Choice(list(OPTIONAL_RULES)),
    metavar="RULE",
    help=f"An optional rule for this shot alone: {', '.join(OPTIONAL_RULES)}.",
)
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
