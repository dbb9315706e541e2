"""stats and recap."""

import datetime
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click
import msgspec

from tracker.cli import screen
from tracker.cli.decorators import json_option
from tracker.cli.root import opened, tracker
from tracker.core.phrasing import counted, listed, some, spaced
from tracker.importers.dates import parse_date
from tracker.reports.stats.figures import LEAK_FATES, SideStats, decimal, extremes

if TYPE_CHECKING:
    from tracker.campaign.recap import Changed, Recap

_BEST_SHOTS, _LUCKIEST, _MOST_MUSTERS = 5, 3, 8
_MOST_LINES = 12
# For each kind of thing that waits, its heading and the command that deals with it.
_WAITING = {
    "claims": ("Open claims", "tracker debrief N"),
    "honours": ("Honours due", "tracker honours grant WHO"),
    "disputes": ("Open disputes", "tracker dispute list --open"),
    "hangar": ("Damaged, and not in the repair queue", "tracker hangar queue --all"),
    "missing": ("Missing", "tracker advance"),
}

eyes_option = click.option("--side", help="Only this side, without the enemy's figures.")


@tracker.command()
@eyes_option
@click.option("--since", metavar="DATE", help="Only from this day of the campaign on.")
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path, allow_dash=True),
    metavar="FILE",
    help="Also write them as a page of charts. With -, show only that page.",
)
@click.option("--gm", is_flag=True, help="Put every side on that page, not only the players'.")
@json_option
def stats(
    side: str | None, since: str | None, output: Path | None, gm: bool, as_json: bool
) -> None:
    """Show the best shots, exchange ratios, losses, leaks, serviceability and luck.

    \b
    How each is counted:
    - Best shots: hits for each burst, and those with under five bursts come last.
      Without --since, a record includes what was brought forward.
    - Exchange ratios: a type's confirmed victories, its gunners' included, for
      each time that one was brought down.
    - Losses: by cause, as in `odds`. A miniatures game puts all down to gunfire.
    - Leaks: each once, by the first time that its aircraft came down with it,
      or else by its state today.
    - Serviceability: aircraft with nothing to repair, before each day's first
      take-off and today, at 40 points at most. Stock enemies are left out.
    - Luck: success rolls made, against their exact odds. Undone ones are left out.
    """
    from tracker.reports.stats.gathering import gather_stats

    if as_json and output == Path("-"):
        raise click.UsageError("With --json the charts need a file: name one after -o.")
    with opened() as campaign:
        state, day = campaign.state(), None if since is None else parse_date(since)
        found = gather_stats(campaign, side, day)
        if output:
            from tracker.reports.audience import audience
            from tracker.reports.files import write_atomically
            from tracker.reports.stats.charts import stats_page

            page = stats_page(state, gather_stats(campaign, audience(state, side, gm=gm), day))
            if output == Path("-"):
                screen.say_document(page)
                return
            write_atomically(output, page)
            screen.notice(f"The charts are written to {output}")
    if as_json:
        screen.say_json(msgspec.to_builtins(found))
        return
    start = f" from {found.since}" if found.since else ""
    screen.say(f"{counted(found.sorties, 'sortie')}{start}, up to {found.date}", bold=True)
    for each in found.sides:
        if each.exchanges or each.shots or each.leaks:
            _show_side(each)


def _show_side(side: SideStats) -> None:
    screen.say()
    screen.say(side.side, bold=True, underline=True)
    _table(
        ["Best shots", ">Sorties", ">Victories", ">Bursts", ">Hits", ">Hits a burst"],
        [
            (s.name, s.sorties, decimal(s.victories), s.bursts, s.hits, _fixed(s.hits_per_burst))
            for s in side.shots[:_BEST_SHOTS]
        ],
    )
    _table(
        ["Type", ">Flights", ">Victories", ">Down", ">Ratio"],
        [
            (row.type, row.flights, decimal(row.victories), row.losses, _fixed(row.ratio))
            for row in side.exchanges
        ],
    )
    _table(
        ["Brought down by", ">Down", ">Share"],
        [(row.words, row.losses, f"{row.share:.0%}") for row in side.loss_causes],
    )
    for leaks in side.leaks:
        fates = listed(f"{n} {LEAK_FATES[fate]}" for fate, n in leaks.fates.items() if n)
        again = f"; {leaks.flown_again} flown again unrepaired" if leaks.flown_again else ""
        screen.say(f"{counted(leaks.count, spaced(leaks.kind))}: {fates}{again}")
    if side.leaks:
        screen.say()
    stride = -(-len(side.serviceability) // _MOST_MUSTERS) or 1
    musters = side.serviceability[::-stride][::-1]
    days = [muster.date for muster in musters[:-1]] + ["today"]
    _table(
        ["Serviceable", ">Aircraft", ""],
        [
            (day, f"{m.serviceable} of {m.in_service}", _bar(m.serviceable, m.in_service))
            for day, m in zip(days, musters, strict=False)
        ],
    )
    _table(
        ["Luck", ">Rolls", ">Made", ">Par", ""],
        [
            (row.name, row.rolls, row.made, f"{row.expected:.1f}", row.verdict)
            for row in extremes(side.luck, _LUCKIEST)
        ],
    )


def _table(headings: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    if rows:
        screen.table(headings, rows)
        screen.say()


def _fixed(value: float | None) -> str:
    return "–" if value is None else f"{value:.2f}"


def _bar(part: int, whole: int) -> str:
    length = min(whole, 24)
    filled = round(length * part / whole) if whole else 0
    return "█" * filled + "░" * (length - filled)


@tracker.command("recap")
@eyes_option
@click.option("--since", metavar="SEQ|DATE", help="From this event or day, and not the evening.")
@click.option("--all", "everything", is_flag=True, help="Leave nothing out, as with --json.")
@json_option
def show_recap(side: str | None, since: str | None, everything: bool, as_json: bool) -> None:
    """Show what changed in the last evening's play, and what waits for the GM.

    An evening ends where six hours pass without a command.
    """
    from tracker.campaign.recap import recap
    from tracker.service.since import event_meant

    with opened() as campaign:
        found = recap(campaign, side, None if since is None else event_meant(campaign, since))
    if as_json:
        screen.say_json(msgspec.to_builtins(found))
    else:
        _show_recap(found, most=None if everything else _MOST_LINES)


def _show_recap(found: "Recap", *, most: int | None) -> None:
    evening = found.evening
    began = datetime.datetime.fromisoformat(evening.began).astimezone()
    screen.say(f"Since {began:%Y-%m-%d %H:%M}, event #{evening.first}: {evening.words}", bold=True)
    sorties = [f"{s.number}. {s.name}, {s.date}: {s.words}" for s in found.sorties]
    _section("Sorties", sorties, most)
    for what, changed in ("pilots", found.pilots), ("aircraft", found.aircraft):
        for side in dict.fromkeys(each.side for each in changed):
            _show_changes(f"{side} {what}", [each for each in changed if each.side == side], most)
    undone = [f"{counted(found.undone, 'command')} undone"] if found.undone else []
    _section("Put right", found.corrections + undone, most)
    waiting = {kind: getattr(found.outstanding, kind) for kind in _WAITING}
    screen.say()
    screen.say("Waiting for the GM" if any(waiting.values()) else "Nothing waits.", bold=True)
    for kind, (heading, line) in _WAITING.items():
        lines = [f"Sortie {m.sortie}: {m.words}" if m.sortie else m.words for m in waiting[kind]]
        _section(f"{heading} (`{line}`)", lines, most)


def _show_changes(heading: str, changed: "list[Changed]", most: int | None) -> None:
    """Those who changed most. Newcomers with nothing else to tell share a line."""
    new = [each.name for each in changed if each.is_only_new]
    others = [each for each in changed if not each.is_only_new]
    notable = {each.id for each in sorted(others, key=lambda each: -len(each.changes))[:most]}
    lines = [f"{each.name}: {'; '.join(each.changes)}" for each in others if each.id in notable]
    if new:
        lines.insert(0, f"New: {some(new) if most else listed(new)}")
    _section(heading, lines, None)
    if len(others) > len(notable):
        screen.say(f"  and {len(others) - len(notable):,} more, which --all lists", dim=True)


def _section(heading: str, lines: list[str], most: int | None) -> None:
    if not lines:
        return
    screen.say(heading)
    shown = lines[-most:] if most else lines
    if len(shown) < len(lines):
        screen.say(f"  {len(lines) - len(shown):,} earlier, which --all lists", dim=True)
    for line in shown:
        screen.say("  " + " ".join(line.split()))
