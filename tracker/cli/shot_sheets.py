"""The table of shooting modifiers, and a shot's arithmetic when nothing is rolled."""

from collections.abc import Sequence
from itertools import groupby

import click

from tracker.cli import screen
from tracker.cli.remedies import option_text
from tracker.cli.showing import show_view
from tracker.core.dice.odds import percent, success_odds
from tracker.core.dice.typed import TypedModifier
from tracker.core.errors import Refused
from tracker.core.phrasing import figure, listed, signed, spaced
from tracker.core.rulebook import BY_THE_GM, RULES
from tracker.core.state import State
from tracker.gamelib.shooting import effective_skill, weapon
from tracker.gamelib.shooting.effective_skill import EffectiveSkill
from tracker.gamelib.shooting.entry import ModifierEntry
from tracker.gamelib.shooting.firing import Shoot
from tracker.gamelib.shooting.modifiers import SECTIONS, search
from tracker.gamelib.shooting.shot import ROLL_NAMES
from tracker.views.blocks import Layout, Paragraph

_NAME_WIDTH, _VALUE_WIDTH = 23, 15


def show_modifiers(words: str) -> None:
    entries = search(words)
    show_view(map(_sheet, entries), lambda: _print_modifiers(entries, words))


def _print_modifiers(entries: Sequence[ModifierEntry], words: str) -> None:
    if not entries:
        raise Refused(f"No modifier matches {words[:60]!r}: `tracker shoot --list` shows them all.")
    for section, members in groupby(entries, key=lambda entry: entry.section):
        screen.say(f"{section} {SECTIONS[section]}", bold=True)
        for entry in members:
            rolls = "".join(kind[0].upper() if kind in entry.rolls else "-" for kind in ROLL_NAMES)
            usage = _options(entry) or entry.usage
            head = f"  {usage:{_NAME_WIDTH}}{entry.value_in_words:{_VALUE_WIDTH}}{rolls}  "
            optional = f" Needs the switch {entry.switch.name}." if entry.switch else ""
            wrapped = click.wrap_text(entry.text + optional, 100, head, " " * len(head))
            for line in wrapped.splitlines():
                screen.say(line)
    screen.say("S Shooting, L Aim and Lock, H Homing Attack. With a *, skill is at most 9.")


def _sheet(entry: ModifierEntry) -> dict[str, object]:
    return {
        "name": entry.name,
        "section": entry.section,
        "value": entry.value_in_words,
        "rolls": entry.rolls,
        "amount": entry.amount and entry.amount._asdict(),
        "option": _options(entry) or None,
        "switch": entry.switch and entry.switch.name,
        "origin": entry.rule.origin,
        "text": entry.text,
    }


def show_calculation(state: State, command: Shoot, mods: Sequence[TypedModifier]) -> None:
    shot, optional = command.shot, command.optional_rules(state)
    for mod in mods:
        if mod.who != command.who or mod.purpose not in ("attack", "lock"):
            raise Refused("A --mod here is for the shooter's attack or lock: change or drop it.")
    rolls = [_with_the_gms(roll, mods) for roll in effective_skill.every_roll(shot, optional)]
    remarks = list(effective_skill.remarks(shot, optional))
    figures = {
        "recoil": weapon.recoil(shot),
        "min_st": weapon.strength_needed(shot),
        "malf": weapon.malfunction(shot),
        "unready": weapon.left_unready(shot),
    }
    result = {
        "skill": next(roll.skill for roll in rolls if roll.roll != "lock"),
        "hits": None,
        "lock_skill": rolls[0].skill if shot.locks else None,
        "rolls": [_roll_sheet(roll) for roll in rolls],
        "remarks": remarks,
    }

    def layout() -> Layout:
        for roll in rolls:
            second = shot.locks and roll.roll == "shooting"
            yield from _arithmetic(roll, ", if the lock fails" if second else "")
        labels = {"recoil": "Rcl", "min_st": "ST needed", "malf": "Malf."}
        shown = listed(f"{label} {figures[key]}" for key, label in labels.items() if figures[key])
        yield Paragraph(f"{shown}{'; the weapon is left unready' if figures['unready'] else ''}.")
        yield from (Paragraph(f"{remark}.") for remark in remarks)

    show_view({"events": [], "result": result | figures}, layout())


def _with_the_gms(roll: EffectiveSkill, mods: Sequence[TypedModifier]) -> EffectiveSkill:
    purpose = "lock" if roll.roll == "lock" else "attack"
    return roll.finished(*(BY_THE_GM(m.value, label=m.label) for m in mods if m.purpose == purpose))


def _roll_sheet(roll: EffectiveSkill) -> dict[str, object]:
    return {
        "roll": roll.roll,
        "base": roll.base,
        "modifiers": roll.modifiers,
        "skill": roll.skill,
        "odds": str(success_odds(roll.skill)),
    }


def _arithmetic(roll: EffectiveSkill, when: str) -> Layout:
    yield Paragraph(f"{ROLL_NAMES[roll.roll]}{when}", "strong")
    yield Paragraph(f"{figure(roll.base):>6}  {'the round' if roll.roll == 'homing' else 'skill'}")
    for each in roll.modifiers:
        name = each.label or spaced(each.rule)
        yield Paragraph(f"{signed(each.value):>6}  {name} ({RULES[each.rule].origin})")
    odds = percent(success_odds(roll.skill))
    yield Paragraph(f"{f'= {figure(roll.skill)}':>6}  {odds} to succeed", "strong")


def _options(entry: ModifierEntry) -> str:
    """The options that an entry follows from."""
    return ", ".join(map(option_text, entry.follows))
