"""pilot rename and show."""

import click
from msgspec.structs import replace

from tracker.cli import screen
from tracker.cli.board import show_notes
from tracker.cli.decorators import reads, reason_option, writes
from tracker.cli.root import pilot as group
from tracker.core.phrasing import counted, figure, spaced, tally
from tracker.core.state import State
from tracker.reports.sheets import pilot_sheet
from tracker.squadron.days import duration
from tracker.squadron.game import GAMES
from tracker.squadron.lookup import find_pilot
from tracker.squadron.model.career import Career
from tracker.squadron.pilot_form import form_in_full
from tracker.squadron.pilots import ChangePilot
from tracker.squadron.postings import posting_in_words


@group.command()
@click.argument("who")
@click.argument("new_name")
@reason_option
@writes
def rename(state: State, who: str, new_name: str, reason: str | None) -> ChangePilot:
    """Rename a pilot. The record stays, and the old name still works."""
    pilot = find_pilot(state, who)
    return ChangePilot(pilot.id, replace(pilot.profile, name=new_name.strip()), reason)


@group.command()
@click.argument("who")
@reads
def show(state: State, who: str, as_json: bool) -> None:
    """Show a pilot's sheet, wounds and record."""
    pilot = find_pilot(state, who)
    if as_json:
        screen.say_json(pilot_sheet(state, pilot))
        return
    sheet, record = pilot.profile, pilot.record
    title = " ".join(
        filter(None, [sheet.rank, sheet.name, sheet.callsign and f"“{sheet.callsign}”"])
    )
    unit = ", ".join(filter(None, [sheet.squadron, sheet.side]))
    screen.say(f"{title} (#{pilot.id}), {unit}: {spaced(pilot.standing)}", bold=True)
    screen.say(
        f"Piloting {sheet.piloting}  Tactics {sheet.tactics}  Gunner {sheet.gunner}"
        f"  Parachuting {sheet.parachuting}"
    )
    screen.say(
        f"DX {sheet.dx}  IQ {sheet.iq}  Per {sheet.per}  HT {sheet.ht}"
        f"  HP {figure(pilot.hp)}/{sheet.hp}  FP {sheet.fp}"
    )
    traits = [
        sheet.combat_reflexes and "Combat Reflexes",
        sheet.acute_vision and f"Acute Vision {sheet.acute_vision}",
        *form_in_full(state, pilot),
        sheet.player and f"Played by {sheet.player}",
        sheet.table_dice and "Rolls real dice",
        pilot.former_names and f"Formerly {', '.join(pilot.former_names)}",
    ]
    if any(traits):
        screen.say(". ".join(str(trait) for trait in traits if trait))
    screen.say(
        f"Record: {counted(record.sorties, 'sortie')}, {duration(record.minutes)} in the air,"
        f" {counted(record.bursts, 'burst')},"
        f" {counted(record.hits, 'hit')}, victories {tally(pilot.victories)},"
        f" {counted(record.losses, 'loss', 'losses')}"
    )
    if posting := posting_in_words(state, pilot):
        screen.say(posting)
    if honours := state.get(Career, pilot.id).distinctions:
        screen.say(f"Honours: {'; '.join(honour.title for honour in honours)}")
    for game in GAMES.values():
        for line in game.pilot_particulars(state, pilot.id):
            screen.say(line)
    for wound in pilot.wounds:
        screen.say(
            f"#{wound.id} Wound ({wound.place}) of {wound.date}: {wound.injury} HP", fg="red"
        )
    show_notes(state, pilot.id)
