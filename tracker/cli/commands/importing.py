"""pilot import, aircraft import and sortie import."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tracker.campaign import Outcome
from tracker.cli import event_output, screen
from tracker.cli.decorators import by_option, giver
from tracker.cli.options import NameIn, reason_option, together
from tracker.cli.root import aircraft, catalogue, opened, pilot, sortie
from tracker.cli.showing import json_option, show_view
from tracker.core.command import Command
from tracker.core.state import State
from tracker.service.submit import submit
from tracker.squadron.game import GAMES

if TYPE_CHECKING:
    from tracker.importers.plan import ImportPlan, Progress

Planning = Callable[[State, "Progress"], "ImportPlan"]

# Beyond this many, the lines of a long import would only bury its remarks.
_MOST_LINES = 200


def _matching(ctx: click.Context, param: click.Parameter, files: tuple[Path, ...]) -> list[Path]:
    """The shells of Windows leave *.gcs to the program."""
    found: list[Path] = []
    for file in files:
        is_pattern = screen.on_windows() and "*" in file.name and "**" not in file.name
        found += (is_pattern and sorted(file.parent.glob(file.name))) or [file]
    return found


_import_options = together(
    click.argument(
        "files", nargs=-1, required=True, metavar="FILE...", type=Path, callback=_matching
    ),
    click.option(
        "--hours",
        type=click.Choice(["hours-minutes", "decimal"]),
        help="Whether 1.25 is 1h25 or 1h15. Default: as the column shows.",
    ),
    click.option("--sheet", metavar="NAME", help="Which sheet of a workbook."),
    click.option("--encoding", metavar="NAME", help="Such as windows-1250. Default: detected."),
    click.option("--dry-run", is_flag=True, help="Show what would happen, and write nothing."),
    by_option,
    json_option,
)


_side_option = click.option("--side", help="The side of those who have none in the file.")
_record_option = click.option(
    "--record/--no-record",
    default=None,
    help="Whether sorties, victories, harm and status are brought forward. Default: yes, unless"
    " the file is from `tracker export`.",
)


@pilot.command("import")
@click.option("--update", is_flag=True, help="Give pilots who are there the file's values.")
@_side_option
@_record_option
@_import_options
def import_pilots(files: tuple[Path, ...], update: bool, dry_run: bool, **how: Any) -> None:
    """Add pilots from CSV, TSV, XLSX, ODS or GCS files.

    The columns are name, side, any option of `pilot add`, and what is brought forward: sorties,
    hours, victories, awards, wounds and status. It is all or nothing, and one undo takes it back.
    A pilot who is already there is left alone, and any difference is reported.

    \b
    Other headings that are understood:
    - name: pilot, pilot name, full name, character; or first name and surname
    - side: faction, team, air force, allegiance
    - skills: flying, pil, tac, gunnery, shooting, parachute
    - attributes: dexterity, intelligence, perception, health, hit points, fatigue
    - squadron: unit, sqn
    - player: played by
    - callsign: nickname

    Yes or no may also be true or false, 1 or 0, or x. A luck column holds yes, no, extraordinary or
    ridiculous. For quality, regular means blue and veteran orange. A short rank such as P/O or Flt
    Lt is promoted like the full one.

    With --json the result has added, updated, unchanged, differing, ignored_columns, defaults,
    notes and dry_run.
    """
    from tracker.importers.pilots import plan_pilots, read_pilots
    from tracker.importers.upload import Upload

    with opened() as campaign, screen.progress("Reading"):
        roster = read_pilots(map(Upload.from_path, files), state=campaign.state(), **how)

    def planned(state: State, progress: "Progress") -> "ImportPlan":
        return plan_pilots(state, roster, update=update, progress=progress)

    _carry_out(planned, dry_run)


@aircraft.command("import")
@click.option("--type", help="The type of those that have none in the file.")
@click.option(
    "--system",
    type=NameIn(GAMES),
    help="The rules of those that have none in the file. Default: dogfight.",
)
@_side_option
@_record_option
@_import_options
def import_aircraft(files: tuple[Path, ...], dry_run: bool, **how: Any) -> None:
    """Add aircraft from CSV, TSV, XLSX or ODS files.

    The columns are name, side, type, system, the figures of `aircraft add --set`, and what is
    brought forward: sorties, hours, damage and status. It is all or nothing, and one undo takes it
    back. An aircraft that is already there is left alone.

    The name may be headed serial, registration, tail number, code or aircraft. The type may be
    headed model or aircraft type, or aircraft if another column has the name. An empty cell keeps
    the type's figure, and one far above it is taken and pointed out. A dogfighter's guns, title and
    nation always come from its type.
    """
    from tracker.importers.aircraft import plan_aircraft, read_aircraft
    from tracker.importers.upload import Upload

    with screen.progress("Reading"):
        roster = read_aircraft(map(Upload.from_path, files), catalogue(), **how)
    _carry_out(lambda state, bar: plan_aircraft(state, roster, progress=bar), dry_run)


@sortie.command("import")
@click.option(
    "--dates",
    type=click.Choice(["day-first", "month-first"]),
    help="How to read 02/07/1940, if no date in the file shows it.",
)
@click.option("--enemy-side", metavar="SIDE", help="The victims' side. Default: their nation's.")
@reason_option
@_import_options
def import_sorties(
    files: tuple[Path, ...], enemy_side: str | None, reason: str | None, dry_run: bool, **how: Any
) -> None:
    """Record sorties from a squadron's log in CSV, TSV, XLSX or ODS files.

    Each row is a flight: date, sortie, pilot, aircraft, victories, damage, wounds, outcome and
    more. It is all or nothing, and one undo takes it back. A sortie that is there is left alone.

    \b
    Columns, of which only the date and the pilot are needed:
    - date: one such as 13.7.40 settles the order of day and month for all
    - pilot: a name or a word of it, with any rank or initials
    - aircraft: if empty, the pilot's last
    - sortie, number: numbers are kept if each is new and above the campaign's
    - victories, probables, damaged: counts, of which like shares make one claim
    - victim: their type, or one for each; with no count, these are the claims
    - claims: the same in words, as in `2 Me 109; He 111 probable; Ju 88 shared`
    - damage, wounds: as for `sortie record`
    - outcome: landed, shot down, forced down, bailed out, wounded, missing,
      captured or killed
    - lost: yes or no
    - up and down, or minutes or hours: take-off and landing, or the time aloft
    - duty, place, height, weather, account: of the sortie
    - met: all the enemies, claimed or not, as in `6 He 111; 4 Bf 109E`
    - raid, target: got through or beaten off, as for `sortie record`, and where
    - remarks: the pilot's own account

    A crew is `Bell + Reed`, or several rows with one aircraft. Rows with the same date and name are
    one sortie, unless they take off over 30 minutes apart. An empty date or name, or a ditto mark,
    repeats the row above.
    """
    from tracker.importers.paper.log import plan_log, read_log
    from tracker.importers.upload import Upload

    with screen.progress("Reading"):
        log, book = read_log(map(Upload.from_path, files), **how), catalogue()

    def planned(state: State, progress: "Progress") -> "ImportPlan":
        return plan_log(state, log, book, enemy_side=enemy_side, reason=reason, progress=progress)

    _carry_out(planned, dry_run)


def _carry_out(planning: Planning, dry_run: bool) -> None:
    """The plan is made under the campaign's lock, so that it still fits when it is carried out."""
    plans: list[ImportPlan] = []

    def planned(state: State) -> Iterator[Command]:
        with screen.progress("Checking") as progress:
            plans.append(plan := planning(state, progress))
        if plan.command:
            with screen.progress("Writing"):
                yield plan.command

    with opened(upgrade=not dry_run) as campaign:
        outcomes: list[Outcome] = []
        if dry_run:
            with screen.progress("Checking") as progress:
                plans.append(planning(campaign.state(), progress))
        else:
            outcomes = submit(campaign, giver(), planned)
        state, plan = campaign.state(), plans[0]
        result = event_output.result_of(state, outcomes, dry_run=dry_run, **plan.summary())
        show_view(result, lambda: _tell(state, plan, outcomes, dry_run=dry_run))


def _tell(state: State, plan: "ImportPlan", outcomes: list[Outcome], *, dry_run: bool) -> None:
    if dry_run:
        for line in plan.preview(state):
            screen.say(line)
    elif len(plan.added) <= _MOST_LINES:
        for line in plan.lines:
            screen.say(line)
        for outcome in [] if plan.lines else outcomes:
            event_output.show_entries(state, outcome.entries)
    for remark in plan.remarks():
        screen.say(remark, fg="yellow")
    screen.say(plan.headline(done=not dry_run), bold=True)
    if dry_run:
        screen.say("This was a dry run: nothing was written.")
    else:
        event_output.show_next(state)
